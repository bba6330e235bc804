//! A puzzle as the text of the Interactive Sudoku Solver (ISS), on one line that starts with its shape.

use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::foreign::{Inexpressible, own_regions, read_back, require_small_grid, rules};
use crate::format::iss_tables::{Nfa, write_pairs, write_pattern};
use crate::puzzle::rule::spelling::Iss;
use crate::puzzle::rule::{Argument, Rule, Scope};
use crate::puzzle::{Automaton, Cell, Constraint, Puzzle, Shape, Value, Values};

pub fn text(puzzle: &Puzzle) -> Result<String, Inexpressible> {
    let written =
        |by_name: bool| read_back(Writer { shape: puzzle.shape(), by_name }.puzzle(puzzle)?, puzzle);
    // A name may mean something else in ISS, where the constraints never do.
    let text = require_small_grid(puzzle).and_then(|()| written(true).or_else(|_| written(false)));
    text.map_err(|what| Inexpressible { format: "ISS text", what })
}

struct Writer<'a> {
    shape: &'a Shape,
    /// Whether rules that name no cells go by their names, and not by their constraints.
    by_name: bool,
}

fn coordinate(place: usize) -> char {
    char::from(Value::symbol(Value::new(place as u8 + 1))).to_ascii_lowercase()
}

fn number(value: Value) -> i64 {
    value.number().into()
}

impl Writer<'_> {
    fn puzzle(&self, puzzle: &Puzzle) -> Result<String, String> {
        let (shape, size) = (self.shape, self.shape.size());
        let mut text = format!(".Shape~{size}x{size}");
        match own_regions(shape).as_deref() {
            None => {}
            Some([]) => text += ".NoBoxes",
            Some(regions) => {
                text += &format!(".NoBoxes.Jigsaw~{}", regions.iter().copied().map(coordinate).format(""))
            }
        }
        let givens = puzzle.givens().placements().map(|given| (given.cell, Values::only(given.value)));
        let marks = puzzle.marked_cells().into_iter().map(|cell| (cell, puzzle.allowed(cell)));
        let listed: String =
            givens.chain(marks).map(|(cell, values)| self.candidates(cell, values)).collect();
        if !listed.is_empty() {
            text += &format!(".{listed}");
        }
        rules(puzzle)
            .try_fold(text, |text, rule| Ok(text + &self.rule(rule).ok_or_else(|| rule.describe(shape))?))
    }

    fn cell(&self, cell: Cell) -> String {
        let (row, column) = self.shape.position(cell);
        format!("~R{}C{}", coordinate(row), coordinate(column))
    }

    fn cells(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    /// A cell that allows nothing is given two values.
    fn candidates(&self, cell: Cell, values: Values) -> String {
        let cell = self.cell(cell);
        if values.is_empty() {
            format!("{cell}_1{cell}_2")
        } else {
            format!("{cell}_{}", values.iter().map(number).format("_"))
        }
    }

    /// Names a row or a column, and says whether the cells run from its left or its top.
    fn line(&self, rule: &Rule) -> Option<(String, bool)> {
        let (down, across) = Scope::Sightline.direction(rule.cells(), self.shape)?;
        let (row, column) = self.shape.position(rule.cells()[0]);
        let name =
            if down == 0 { format!("R{}", coordinate(row)) } else { format!("C{}", coordinate(column)) };
        Some((name, down + across > 0))
    }

    fn rule(&self, rule: &Rule) -> Option<String> {
        self.named(rule).or_else(|| self.constraints(rule.constraints()))
    }

    fn named(&self, rule: &Rule) -> Option<String> {
        let (cells, number) = (self.cells(rule.cells()), rule.number());
        match rule.kind().iss {
            Iss::None => None,
            Iss::Own("And") => rule.enclosed().iter().map(|inner| self.rule(inner)).collect(),
            Iss::Flags(_) | Iss::Cells("Entropic") if !self.by_name => None,
            Iss::Cells("PillArrow") if !self.is_pill_of_iss(&rule.cells()[..number as usize]) => None,
            Iss::Cells("Cage") if number == 0 => None,
            Iss::Cells("Between") if rule.cells().len() == 2 => None,
            Iss::Flags(flags) => Some(flags.iter().map(|flag| format!(".{flag}")).collect()),
            Iss::Cells(name) => {
                let argument = |argument: &Argument| match argument {
                    Argument::Numbers(numbers) if numbers.is_empty() => None,
                    Argument::Numbers(numbers) => Some(format!("~{}", numbers.iter().format("_"))),
                    _ => Some(format!("~{}", rule.first_argument())),
                };
                Some(format!(
                    ".{name}{}{cells}",
                    rule.arguments().iter().map(argument).collect::<Option<String>>()?
                ))
            }
            Iss::Marks(marks) => {
                let (name, _) = marks.iter().find(|mark| mark.1 == number)?;
                self.shape
                    .beside(rule.cells()[0])
                    .contains(&rule.cells()[1])
                    .then(|| format!(".{name}{cells}"))
            }
            Iss::Clue(name) => match self.line(rule).filter(|_| number > 0)? {
                (line, true) => Some(format!(".{name}~{line}~{number}~")),
                (line, false) => Some(format!(".{name}~{line}~~{number}")),
            },
            Iss::Own(name) => Some(format!(".{name}{}", self.own_arguments(name, rule)?)),
        }
    }

    /// ISS reads a pill to the right or downwards.
    fn is_pill_of_iss(&self, pill: &[Cell]) -> bool {
        pill.windows(2).all(|link| {
            [(0, 1), (1, 0), (1, 1)].iter().any(|&step| self.shape.step(link[0], step) == Some(link[1]))
        })
    }

    fn own_arguments(&self, name: &str, rule: &Rule) -> Option<String> {
        let (cells, number) = (self.cells(rule.cells()), rule.number());
        let own_name = format!("~_{}", utf8_percent_encode(rule.text("name"), NON_ALPHANUMERIC));
        let pairs = || rule.rows("pairs").iter().map(|pair| (pair[0], pair[1]));
        match name {
            "SumLine" => Some(format!("~{number}{cells}~LOOP")),
            "Sandwich" => self
                .line(rule)
                .filter(|line| line.1 || self.by_name)
                .map(|(line, _)| format!("~{number}~{line}")),
            "LittleKiller" => {
                // ISS names a diagonal by the end from which it runs clockwise round the grid.
                let (&[first, .., last], edge) = (rule.cells(), self.shape.size() - 1) else { return None };
                let is_start = match (
                    Scope::Diagonal.direction(rule.cells(), self.shape)?,
                    self.shape.position(first),
                ) {
                    ((1, 1), (_, column)) => column == 0,
                    ((1, -1), (row, _)) => row == 0,
                    ((-1, -1), (row, column)) => column == edge && row < edge,
                    (_, (row, column)) => row == edge && column > 0,
                };
                Some(format!("~{number}{}", self.cell(if is_start { first } else { last })))
            }
            "Sum" if rule.numbers("coefficients").is_empty() => Some(format!("~{number}{cells}")),
            "Sum" => Some(format!("~{number}_=_{}{cells}", rule.numbers("coefficients").iter().format("_"))),
            "EqualSum" => {
                let mut rest = rule.cells();
                let groups =
                    rule.numbers("lengths").iter().filter_map(|&length| rest.split_off(..length as usize));
                Some(groups.map(|group| self.cells(group)).join("~-"))
            }
            "PairX" if !pairs().all(|(a, b)| pairs().contains(&(b, a))) => None,
            "Pair" | "PairX" => {
                Some(format!("~{}{own_name}{cells}", write_pairs(pairs(), self.shape.size())))
            }
            "Regex" => Some(format!("~{}{cells}", write_pattern(rule.text("pattern")))),
            "NFA" => {
                let [start, accept] = ["start", "accept"].map(|name| rule.numbers(name).to_vec());
                let nfa = Nfa { start, accept, transitions: rule.rows("transitions").to_vec() };
                Some(format!("~{}{own_name}{cells}", nfa.write(self.shape.size())?))
            }
            "Or" => self.branches(rule.enclosed().iter().map(|inner| self.rule(inner))),
            _ => None,
        }
    }

    fn branches(&self, branches: impl Iterator<Item = Option<String>>) -> Option<String> {
        let enclosed =
            |items: String| if items.matches('.').count() > 1 { format!(".And{items}.End") } else { items };
        Some(branches.map(|items| items.map(enclosed)).collect::<Option<String>>()? + ".End")
    }

    fn constraints(&self, constraints: &[Constraint]) -> Option<String> {
        constraints.iter().map(|constraint| self.constraint(constraint)).collect()
    }

    fn constraint(&self, constraint: &Constraint) -> Option<String> {
        let (cells, size) = (self.cells(constraint.cells()), self.shape.size());
        Some(match constraint {
            Constraint::Limit { cell, values } => format!(".{}", self.candidates(*cell, *values)),
            Constraint::Sets { cells, sets } if cells.len() == 1 => {
                format!(".{}", self.candidates(cells[0], sets.iter().copied().collect()))
            }
            Constraint::House { .. } | Constraint::Distinct { sum: None, .. } => {
                format!(".AllDifferent{cells}")
            }
            Constraint::Distinct { .. } | Constraint::Counts { .. } => return None,
            Constraint::Pair { relation, .. } => {
                format!(
                    ".Pair~{}~_{cells}",
                    write_pairs(relation.pairs().map(|(a, b)| (number(a), number(b))), size)
                )
            }
            Constraint::Sets { sets, .. } => {
                let together = sets.iter().flat_map(|set| set.iter().map(number).permutations(2));
                format!(".PairX~{}~_{cells}", write_pairs(together.map(|pair| (pair[0], pair[1])), size))
            }
            Constraint::Linear { coefficients, total, .. } => {
                format!(".Sum~{total}_=_{}{cells}", coefficients.iter().format("_"))
            }
            Constraint::Automaton { automaton, .. } => {
                format!(".NFA~{}~_{cells}", self.unrolled(automaton).write(size)?)
            }
            Constraint::AnyOf { branches, .. } => {
                format!(".Or{}", self.branches(branches.iter().map(|branch| self.constraints(branch)))?)
            }
        })
    }

    fn unrolled(&self, automaton: &Automaton) -> Nfa {
        let (mut transitions, mut first) = (Vec::new(), 0);
        for place in 0..automaton.length() {
            let later = first + automaton.states(place);
            for (state, value) in itertools::iproduct!(0..automaton.states(place), self.shape.values().iter())
            {
                let transition = |next| vec![(first + state) as i64, number(value), (later + next) as i64];
                transitions.extend(automaton.step(place, state, value).map(transition));
            }
            first = later;
        }
        Nfa { start: vec![0], accept: vec![first as i64], transitions }
    }
}
