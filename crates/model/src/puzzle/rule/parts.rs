//! The pieces from which the kinds build their constraints.

use std::hash::Hash;

use itertools::{Itertools, iproduct};

use super::Rule;
use super::kind::Parts;
use crate::puzzle::{Automaton, Cell, Constraint, Layout, Relation, Shape, Value, Values};
use crate::words::grouped;

/// A step counts rows down and columns across. The opposite steps would give the same pairs.
pub(super) const SIDE_BY_SIDE: [(isize, isize); 2] = [(0, 1), (1, 0)];
/// A longer list of sets would make clauses that the checker refuses.
const MOST_SETS: usize = 4096;
/// The sets are found by testing every choice of values, but not if there are more choices than this.
const MOST_CHOICES: u64 = 60_000;
/// The SAT encoding of a sum has a variable for each cell and each step of slack.
const MOST_SLACK: i64 = 4096;

pub(super) fn number(value: Value) -> i64 {
    value.number().into()
}

/// The set of the values whose numbers pass the test.
pub(super) fn values_where(shape: &Shape, test: impl Fn(i64) -> bool) -> Values {
    shape.values().iter().filter(|&value| test(number(value))).collect()
}

pub(super) fn pairs_apart(shape: &Shape, steps: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
    iproduct!(shape.cells(), steps).filter_map(|(cell, &step)| Some([cell, shape.step(cell, step)?]))
}

/// Pairs each cell with the next.
pub(super) fn links(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.windows(2).map(|link| [link[0], link[1]])
}

impl Rule {
    /// Whether one of the rules that this one heeds stands between the two cells.
    pub(super) fn is_marked(&self, [a, b]: [Cell; 2]) -> bool {
        self.heeded.iter().any(|mark| mark.cells == [a, b] || mark.cells == [b, a])
    }
}

pub(super) fn require_single_grid(shape: &Shape) -> Result<(), String> {
    if shape.plan().layout == Layout::Square { Ok(()) } else { Err("it needs a single grid".to_owned()) }
}

/// Limits what the cells allow from the start, as pencil marks do.
pub(super) fn limit(cells: &[Cell], values: Values) -> Parts {
    Ok(cells.iter().map(|&cell| Constraint::Limit { cell, values }).collect())
}

/// Limits a cell by a constraint that solvers must apply, so that an explanation can name its rule.
pub(super) fn only(cell: Cell, values: Values) -> Constraint {
    Constraint::Sets { cells: vec![cell], sets: values.iter().map(Values::only).collect() }
}

/// Makes a constraint for each of `pairs`. They share one relation, which `allows` states on numbers.
pub(super) fn relate(
    shape: &Shape,
    pairs: impl IntoIterator<Item = [Cell; 2]>,
    allows: impl Fn(i64, i64) -> bool,
) -> Parts {
    let relation = Relation::new(shape.values(), &allows);
    let constraint = |cells @ [a, b]: [Cell; 2]| {
        if a == b {
            only(a, values_where(shape, |value| allows(value, value)))
        } else {
            Constraint::Pair { cells, relation: relation.clone() }
        }
    };
    Ok(pairs.into_iter().map(constraint).collect())
}

/// Relates the cells side by side that no heeded rule marks.
pub(super) fn relate_unmarked(rule: &Rule, shape: &Shape, allows: impl Fn(i64, i64) -> bool) -> Parts {
    relate(shape, pairs_apart(shape, &SIDE_BY_SIDE).filter(|&pair| !rule.is_marked(pair)), allows)
}

/// Relates each cell to every later one. Where that makes them differ, a list of sets says more to a solver.
pub(super) fn relate_all(shape: &Shape, cells: &[Cell], allows: impl Fn(i64, i64) -> bool) -> Parts {
    let numbers = || shape.values().iter().map(number);
    let is_for_sets = iproduct!(numbers(), numbers()).all(|(a, b)| allows(a, b) == (a != b && allows(b, a)));
    let is_clique = |set: &[i64]| set.iter().array_combinations().all(|[&a, &b]| allows(a, b));
    if is_for_sets
        && cells.len() > 2
        && let Ok(sets) = differing(shape, cells, is_clique)
    {
        return Ok(sets);
    } else if cells.len() > Value::MAX * 4 {
        return Err(format!("it takes at most {} cells", Value::MAX * 4));
    }
    relate(shape, cells.iter().copied().array_combinations(), allows)
}

/// Says that the cells differ, and that their numbers in ascending order pass the test.
pub(super) fn differing(shape: &Shape, cells: &[Cell], test: impl Fn(&[i64]) -> bool) -> Parts {
    let (size, count) = (shape.size() as u64, cells.len() as u64);
    let refusal = || format!("it has too many sets of values to list on a {size}x{size} grid");
    if (0..count.min(size + 1)).fold(1, |choices, taken| choices * (size - taken) / (taken + 1))
        > MOST_CHOICES
    {
        return Err(refusal());
    }
    let passing = (1..=size as i64).combinations(cells.len()).filter(|set| test(set));
    let sets = passing.map(|set| values_where(shape, |value| set.contains(&value))).collect_vec();
    if sets.len() > MOST_SETS {
        return Err(refusal());
    }
    Ok(vec![Constraint::Sets { cells: cells.to_vec(), sets: sets.into() }])
}

/// Gives each cell the coefficient.
pub(super) fn times(coefficient: i64, cells: &[Cell]) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, coefficient))
}

/// Says that the cells, each times its coefficient, make the total. A cell may come several times.
pub(super) fn linear(shape: &Shape, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> Parts {
    let mut merged: Vec<(Cell, i64)> = Vec::new();
    for (cell, coefficient) in terms {
        match merged.iter_mut().find(|(known, _)| *known == cell) {
            Some((_, known)) => *known += coefficient,
            None => merged.push((cell, coefficient)),
        }
    }
    let Some(&(first, _)) = merged.first() else { return Err("it has no cells to add".to_owned()) };
    merged.retain(|&(_, coefficient)| coefficient != 0);
    match merged[..] {
        [] if total == 0 => return Ok(Vec::new()),
        [] => return Ok(vec![only(first, Values::NONE)]),
        [(cell, by)] => return Ok(vec![only(cell, values_where(shape, |value| by * value == total))]),
        [(a, by_a), (b, by_b)] => return relate(shape, [[a, b]], |a, b| by_a * a + by_b * b == total),
        _ => {}
    }
    let size = shape.size() as i64;
    let extreme = |pick: fn(i64, i64) -> i64| merged.iter().map(|&(_, by)| pick(by, by * size)).sum::<i64>();
    if (total - extreme(i64::min)).min(extreme(i64::max) - total) > MOST_SLACK {
        let most = grouped(MOST_SLACK as u64);
        return Err(format!(
            "its sum is over {most} away from both the least and the greatest that is possible"
        ));
    }
    let (cells, coefficients) = merged.into_iter().unzip();
    Ok(vec![Constraint::Linear { cells, coefficients, total }])
}

/// Says that all the groups have one sum. Each is held to the two shortest, which tell the most.
pub(super) fn equal_sums(shape: &Shape, mut groups: Vec<&[Cell]>) -> Parts {
    groups.sort_by_key(|group| group.len());
    let pairs = (0..2).flat_map(|short| (short + 1..groups.len()).map(move |other| (short, other)));
    let equal = |(short, other): (usize, usize)| {
        linear(shape, times(1, groups[other]).chain(times(-1, groups[short])), 0)
    };
    pairs.map(equal).flatten_ok().collect()
}

/// Says that the automaton of [`Automaton::new`] accepts the cells.
pub(super) fn accepted<S: Clone + Eq + Hash>(
    shape: &Shape,
    cells: &[Cell],
    start: S,
    step: impl Fn(usize, &S, i64) -> Option<S>,
    accepts: impl Fn(&S) -> bool,
) -> Parts {
    let automaton = Automaton::new(shape.size(), cells.len(), start, step, accepts)?;
    Ok(vec![Constraint::Automaton { cells: cells.to_vec(), automaton }])
}

/// Says how often each value may be among the cells. `allows` takes the value and its count.
pub(super) fn counting(shape: &Shape, cells: &[Cell], allows: impl Fn(i64, usize) -> bool) -> Parts {
    if cells.len() >= u128::BITS as usize {
        return Err(format!("it takes at most {} cells", u128::BITS - 1));
    }
    let counts =
        |value| (0..=cells.len()).map(|count| u128::from(allows(number(value), count)) << count).sum();
    Ok(vec![Constraint::Counts {
        cells: cells.to_vec(),
        allowed: shape.values().iter().map(counts).collect(),
    }])
}

/// Counts the times that a rule's `values` list this one.
pub(super) fn times_listed(rule: &Rule, value: i64) -> usize {
    rule.numbers("values").iter().filter(|&&own| own == value).count()
}

/// Gives the constraints of a rule that need not hold, or that holds within another, and so makes no house.
pub(super) fn as_enclosed(rule: &Rule) -> impl Iterator<Item = Constraint> {
    rule.constraints.iter().map(|constraint| match constraint {
        Constraint::House { cells, .. } => Constraint::Distinct { cells: cells.clone(), sum: None },
        &Constraint::Limit { cell, values } => only(cell, values),
        other => other.clone(),
    })
}
