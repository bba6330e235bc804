//! Givens as unit clauses in the numbering of SAT courses, where 352 says that r3c5 holds 2.
//!
//! Other clauses are accounted for too: they must be the rules of the grid, and all of them.

use std::io;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::entry::{Entry, Reading};
use super::fault::Fault;
use super::grid::spelling::shape_for;
use super::input::lines::{LONGEST_LINE, Lines};
use super::input::{Bytes, refusal};
use super::options::Options;
use super::record::notes::Notes;
use super::sink::{Decoder, Sink};
use crate::puzzle::{BoxSize, Grid, Layout, Placement, Plan, Puzzle, Regions, Shape, Symbols, Value};

/// The rules of a 9x9 grid take 12,000 clauses, or twice that if each pair is written both ways.
const MOST_LITERALS: usize = 200_000;

struct Clause {
    line: u64,
    literals: Vec<i32>,
}

pub(super) struct Dimacs {
    lines: Lines,
    options: Arc<Options>,
}

impl Dimacs {
    pub fn new(text: Bytes, options: Arc<Options>) -> Dimacs {
        Dimacs { lines: Lines::new(text, LONGEST_LINE), options }
    }
}

impl Decoder for Dimacs {
    fn advance(&mut self, sink: &mut Sink) -> io::Result<bool> {
        let (mut notes, mut clauses, mut open, mut literals) = (Notes::default(), Vec::new(), Vec::new(), 0);
        let mut stated_size = None;
        while let Some((line, text)) = self.lines.next_text()? {
            let at_line = |cause: &str| refusal(format!("line {line}: {cause}"));
            let text = text.ok_or_else(|| at_line("it is over 1 MB long"))?.trim();
            if text.starts_with('%') {
                break;
            } else if let Some(header) = text.strip_prefix("p cnf") {
                let variables =
                    header.split_whitespace().next().and_then(|count| count.parse::<usize>().ok());
                stated_size = variables
                    .filter(|count| count % 111 == 0)
                    .map(|count| count / 111)
                    .filter(|size| (4..=9).contains(size));
                continue;
            } else if text.starts_with(['c', '#']) {
                notes.add(line, text, &self.options);
                continue;
            }
            for word in text.split_whitespace() {
                match word.parse::<i32>() {
                    Ok(0) => clauses.push(Clause { line, literals: std::mem::take(&mut open) }),
                    Ok(literal) if digits(literal).is_some() => open.push(literal),
                    Ok(_) => {
                        return Err(at_line(&format!(
                            "{word} is no row, column and digit from 111 to 999; `unica decode` reads the solutions of other formulas"
                        )));
                    }
                    Err(_) => {
                        return Err(at_line(&format!(
                            "'{}' is no literal",
                            word.chars().take(40).collect::<String>()
                        )));
                    }
                }
                literals += 1;
                if literals > MOST_LITERALS {
                    return Err(at_line("the formula is larger than the rules of any grid"));
                }
            }
        }
        if !open.is_empty() {
            return Err(refusal("the last clause does not end in 0, so the file may be cut short"));
        }
        let line = clauses.first().map_or(1, |clause| clause.line);
        notes.emit(Entry::new(line, puzzle(&clauses, stated_size, &self.options)), &self.options, sink);
        Ok(false)
    }
}

/// The row, the column and the value of a literal, each from 1.
fn digits(literal: i32) -> Option<[usize; 3]> {
    let number = literal.unsigned_abs() as usize;
    Some([number / 100, number / 10 % 10, number % 10])
        .filter(|digits| digits.iter().all(|digit| (1..=9).contains(digit)))
}

fn placement(literal: i32, shape: &Shape) -> Result<Placement, Fault> {
    let placement = digits(literal).and_then(|[row, column, value]| {
        let value = Value::new(value as u8).filter(|&value| shape.values().contains(value))?;
        Some(shape.cell_at(row - 1, column - 1)?.holding(value))
    });
    placement.ok_or_else(|| Fault::Other(format!("{literal} is outside a {0}x{0} grid", shape.size())))
}

fn puzzle(clauses: &[Clause], stated_size: Option<usize>, options: &Options) -> Reading {
    let (units, rules): (Vec<&Clause>, Vec<&Clause>) =
        clauses.iter().partition(|clause| clause.literals.len() == 1);
    let largest = |clauses: &[&Clause]| {
        clauses
            .iter()
            .flat_map(|clause| &clause.literals)
            .filter_map(|&literal| digits(literal))
            .flatten()
            .max()
    };
    let size = match options.boxes.map(BoxSize::size).or(largest(&rules)).or(stated_size).or(largest(&units))
    {
        Some(size) if options.boxes.is_some() || !rules.is_empty() || stated_size.is_some() || size == 9 => {
            size
        }
        // Givens that fill the top left of a larger grid would hardly be a puzzle, but they could be.
        Some(size @ (4 | 6)) if units.len() >= size => size,
        _ => {
            return Err(Fault::Other(
                "the givens do not show the size of the grid; name its boxes with --box".to_owned(),
            ));
        }
    };
    let shape =
        if rules.is_empty() { shape_for(size, None, options)? } else { shape_of(&rules, size, options)? };
    let (mut givens, mut excluded) = (Grid::empty(&shape), Vec::new());
    for literal in units.iter().map(|unit| unit.literals[0]) {
        let at = placement(literal, &shape)?;
        match givens[at.cell] {
            None if literal > 0 => givens[at.cell] = Some(at.value),
            Some(given) if literal > 0 && given == at.value => {}
            // A second value for a cell rules out the first.
            Some(given) if literal > 0 => excluded.push(at.cell.holding(given)),
            _ => excluded.push(at),
        }
    }
    let mut puzzle = Puzzle::new(shape.clone(), givens)?;
    for at in excluded {
        puzzle.restrict(at.cell, shape.values().iter().filter(|&value| value != at.value));
    }
    Ok((puzzle, Symbols::STANDARD))
}

/// The shape whose rules the clauses are.
fn shape_of(rules: &[&Clause], size: usize, options: &Options) -> Result<Shape, Fault> {
    let all_boxes = (2..size)
        .filter_map(|height| BoxSize::new(height, size / height).ok())
        .filter(|boxes| boxes.size() == size);
    let mut causes = Vec::new();
    for regions in options
        .boxes
        .into_iter()
        .chain(BoxSize::default_for(size))
        .chain(all_boxes)
        .map(Regions::Boxes)
        .chain([Regions::None])
    {
        let shape = Shape::new(Plan { size, layout: Layout::Square, regions })?;
        match are_its_rules(rules, &shape) {
            Ok(()) => return Ok(shape),
            Err(cause) => causes.push(cause),
        }
    }
    Err(causes.swap_remove(0))
}

/// A cell has one value, and a house has each value once. So each group is one placement exactly.
fn groups(shape: &Shape) -> impl Iterator<Item = Vec<Placement>> {
    let of_cells = shape.cells().map(|cell| shape.values().iter().map(|value| cell.holding(value)).collect());
    let in_house = |(house, value): (&crate::puzzle::House, Value)| {
        house.cells.iter().map(|cell| cell.holding(value)).collect()
    };
    of_cells.chain(shape.houses().iter().cartesian_product(shape.values().iter()).map(in_house))
}

/// The clauses must each follow from the rules, and together imply them.
fn are_its_rules(rules: &[&Clause], shape: &Shape) -> Result<(), Fault> {
    let key = |at: &Placement| at.cell.index() * shape.size() + at.value.index();
    let groups: Vec<Vec<usize>> =
        groups(shape).map(|group| group.iter().map(key).sorted().collect()).collect();
    let pairs_of =
        |group: &[usize]| group.iter().copied().array_combinations::<2>().map(Vec::from).collect_vec();
    let known: FxHashSet<(bool, Vec<usize>)> = groups
        .iter()
        .flat_map(|group| {
            pairs_of(group).into_iter().map(|pair| (false, pair)).chain([(true, group.clone())])
        })
        .collect();
    let mut seen = FxHashSet::default();
    for Clause { line, literals } in rules {
        let placements: Vec<Placement> =
            literals.iter().map(|&literal| placement(literal, shape)).try_collect()?;
        let is_positive = literals.iter().map(|&literal| literal > 0).all_equal_value().ok();
        let clause =
            is_positive.map(|is_positive| (is_positive, placements.iter().map(key).sorted().collect()));
        let cause = || Fault::Other(format!("the clause on line {line} is no rule of the classic puzzle"));
        seen.insert(clause.filter(|clause| known.contains(clause)).ok_or_else(cause)?);
    }
    let has_at_least = |group: &Vec<usize>| seen.contains(&(true, group.clone()));
    let has_at_most =
        |group: &Vec<usize>| pairs_of(group).into_iter().all(|pair| seen.contains(&(false, pair)));
    // By counting, either half of the cells' rule and the other half of the houses' imply the rest.
    let (cells, houses) = groups.split_at(shape.cell_count());
    if cells.iter().all(has_at_least) && houses.iter().all(has_at_most)
        || cells.iter().all(has_at_most) && houses.iter().all(has_at_least)
    {
        Ok(())
    } else {
        Err(Fault::Other(
            "the clauses are only some of the rules; give all of them, or the givens alone".to_owned(),
        ))
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use crate::format::read::Options;
    use crate::format::read::testing::*;

    const SMALL: &str = "1.....1..3.....2";

    fn units(grid: &str) -> String {
        let size = grid.len().isqrt();
        let givens = grid.chars().enumerate().filter(|&(_, cell)| cell != '.');
        givens.map(|(place, value)| format!("{}{}{value} 0\n", place / size + 1, place % size + 1)).collect()
    }

    fn rules(has_boxes: bool) -> String {
        let cells = || iproduct!(1..=4, 1..=4);
        let sees = |&[(r, c), (s, d)]: &[(u8, u8); 2]| {
            r == s || c == d || has_boxes && (r.div_ceil(2), c.div_ceil(2)) == (s.div_ceil(2), d.div_ceil(2))
        };
        let filled = cells().map(|(r, c)| format!("{r}{c}1 {r}{c}2 {r}{c}3 {r}{c}4 0\n"));
        let differing = iproduct!(cells().array_combinations().filter(sees), 1..=4);
        filled
            .chain(differing.map(|([(r, c), (s, d)], value)| format!("-{r}{c}{value} -{s}{d}{value} 0\n")))
            .collect()
    }

    #[test]
    fn givens_are_read_alone_or_with_all_the_rules() {
        assert_eq!(read(units(GRID)), [GRID]);
        assert_eq!(read(format!("c a puzzle\np cnf 999 21\n{}", units(GRID).replace('\n', " "))), [GRID]);
        let read_one = |text: String| records(text, &Options::default()).remove(0).puzzle.unwrap();
        assert_eq!(read_one(rules(true) + &units(SMALL)), puzzle(SMALL));
        assert_eq!(read_one(rules(false) + &units(SMALL)).shape().boxes(), None);
        let limited = read_one(units(SMALL) + "-122 0\n112 0\n");
        assert_eq!(
            limited.forbidden().map(|at| limited.shape().placement_name(at)).join(" "),
            "r1c1=1 r1c2=2"
        );
    }

    #[test]
    fn any_other_formula_is_refused() {
        assert_unreadable(rules(true) + "-111 -331 0\n", "is no rule of the classic puzzle");
        assert_unreadable(rules(true).split_once('\n').unwrap().1, "only some of the rules");
        assert_unreadable("111 0\n222 0\n", "--box");
        assert_unreadable(format!("c diagonal\n{}", units(GRID)), "--variant diagonal");
        assert!(refusal_of("p cnf 729 1\n1 2 3 0\n").contains("from 111 to 999"));
        assert!(refusal_of(units(GRID) + "123").contains("cut short"));
    }
}
