//! A puzzle as a CLP(FD) program for SWI-Prolog.

use itertools::{Itertools, iproduct};

use crate::puzzle::{Cell, Constraint, Puzzle, Shape, Value};

/// `swipl FILE [LIMIT]` prints up to LIMIT solutions, a line each; the default of two shows uniqueness.
pub fn program(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    let name = |cell: &Cell| names(&[*cell], shape);
    let names = |cells: &[Cell]| names(cells, shape);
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
    goals.extend(puzzle.constraints().map(|constraint| goal(constraint, shape)));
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

fn names(cells: &[Cell], shape: &Shape) -> String {
    cells.iter().map(|&cell| shape.cell_name(cell).to_uppercase()).join(", ")
}

fn goal(constraint: &Constraint, shape: &Shape) -> String {
    let cells = names(constraint.cells(), shape);
    let distinct = format!("all_distinct([{cells}])");
    match constraint {
        Constraint::House { .. } | Constraint::Distinct { sum: None, .. } => distinct,
        Constraint::Limit { values, .. } => {
            format!("member({cells}, [{}])", values.iter().map(Value::number).join(","))
        }
        Constraint::Pair { relation, .. } => {
            let pairs =
                relation.pairs().map(|(first, second)| format!("[{},{}]", first.number(), second.number()));
            format!("tuples_in([[{cells}]], [{}])", pairs.format(","))
        }
        Constraint::Distinct { sum: Some(sum), .. } => format!("{distinct},\n    sum([{cells}], #=, {sum})"),
        Constraint::Sets { sets, .. } if sets.is_empty() => "false".to_owned(),
        Constraint::Sets { cells: own, sets } => {
            // The values differ, so a sum of powers of two has a bit for each.
            let bits = own.iter().map(|&cell| format!("2^{}", names(&[cell], shape))).join(" + ");
            let wanted = sets.iter().map(|set| format!("{bits} #= {}", set.bits() << 1));
            format!("{distinct},\n    ({})", wanted.format(" #\\/ "))
        }
        Constraint::Linear { coefficients, total, .. } => {
            format!("scalar_product([{}], [{cells}], #=, {total})", coefficients.iter().format(","))
        }
        Constraint::Counts { cells: own, allowed } => {
            let counted = |(value, allowed): (usize, &u128)| {
                let holders = own
                    .iter()
                    .map(|&cell| format!("max(0, 1 - abs({} - {value}))", names(&[cell], shape)))
                    .join(" + ");
                let counts = (0..=own.len()).filter(|count| allowed >> count & 1 == 1);
                let choices = counts.map(|count| format!("{holders} #= {count}")).join(" #\\/ ");
                if choices.is_empty() { "false".to_owned() } else { format!("({choices})") }
            };
            let is_limited = |&(_, allowed): &(usize, &u128)| allowed.count_ones() as usize <= own.len();
            (1..).zip(allowed).filter(is_limited).map(counted).chain(["true".to_owned()]).join(",\n    ")
        }
        Constraint::Automaton { automaton, .. } => {
            let steps = (0..automaton.length())
                .flat_map(|place| iproduct!([place], 0..automaton.states(place), shape.values().iter()));
            let arc = |(place, state, value): (usize, usize, Value)| {
                let next = automaton.step(place, state, value)?;
                Some(format!("arc(s{place}_{state},{},s{}_{next})", value.number(), place + 1))
            };
            let (arcs, end) = (steps.filter_map(arc).join(","), automaton.length());
            format!("automaton([{cells}], [source(s0_0),sink(s{end}_0)], [{arcs}])")
        }
        // Trying the branches in turn would give a solution once for each that holds.
        Constraint::AnyOf { branches, .. } => {
            let all = |branch: &Vec<Constraint>| branch.iter().map(|inner| goal(inner, shape)).join(", ");
            format!("when(ground([{cells}]), once(({})))", branches.iter().map(all).join(" ; "))
        }
    }
}
