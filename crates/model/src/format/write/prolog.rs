//! A puzzle as a CLP(FD) program for SWI-Prolog.

use crate::puzzle::{Cell, Constraint, Puzzle, Value, Values};

/// `swipl FILE [LIMIT]` prints up to LIMIT solutions, a line each; the default of two shows uniqueness.
pub fn program(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    let name = |cell: &Cell| shape.cell_name(*cell).to_uppercase();
    let names = |cells: &[Cell]| cells.iter().map(name).collect::<Vec<_>>().join(", ");
    let rows: Vec<String> = shape.cells().collect::<Vec<_>>().chunks(shape.size()).map(names).collect();
    let mut goals = vec![
        format!("Cells = [{}]", rows.join(",\n             ")),
        format!("Cells ins 1..{}", shape.size()),
    ];
    goals.extend(
        puzzle
            .givens()
            .placements()
            .map(|given| format!("{} #= {}", name(&given.cell), given.value.number())),
    );
    goals.extend(puzzle.forbidden().map(|at| format!("{} #\\= {}", name(&at.cell), at.value.number())));
    goals.extend(shape.houses().iter().map(|house| format!("all_distinct([{}])", names(&house.cells))));
    let sum_of = |cells: &[Cell], total: String| format!("sum([{}], #=, {total})", names(cells));
    goals.extend(puzzle.constraints().flat_map(|constraint| match constraint {
        Constraint::Pair { cells, relation } => {
            let pairs = shape.values().iter().flat_map(|first| {
                let partners = relation.partners(0, Values::only(first));
                partners.iter().map(move |second| format!("[{},{}]", first.number(), second.number()))
            });
            vec![format!("tuples_in([[{}]], [{}])", names(cells), pairs.collect::<Vec<_>>().join(","))]
        }
        Constraint::Distinct { cells, sum } => {
            let distinct = format!("all_distinct([{}])", names(cells));
            [distinct].into_iter().chain(sum.map(|sum| sum_of(cells, sum.to_string()))).collect()
        }
        Constraint::Addition { cells } => vec![sum_of(&cells[1..], name(&cells[0]))],
        Constraint::House { .. } | Constraint::Limit { .. } => Vec::new(),
    }));
    let (givens, goals) = (puzzle.givens(), goals.join(",\n    "));
    let symbols: String = shape.values().iter().map(|value| char::from(Value::symbol(Some(value)))).collect();
    format!(
        "% {givens}
% Run as `swipl FILE [LIMIT]` to print up to LIMIT solutions, or else two.
:- use_module(library(clpfd)).
:- initialization(main, main).

solution(Cells) :-
    {goals},
    labeling([ff], Cells).

symbol(Value, Symbol) :-
    Before is Value - 1,
    sub_atom('{symbols}', Before, 1, _, Symbol).

main([]) :- main(['2']).
main([Argument]) :-
    atom_number(Argument, Limit),
    forall(limit(Limit, solution(Cells)),
           (maplist(symbol, Cells, Symbols), atomic_list_concat(Symbols, Line), writeln(Line))).
"
    )
}
