//! The steps that lead to the next cell.
//!
//! A path takes every simple step that it sees, and most have no bearing on the cell that it fills next. A step is
//! dropped if the later ones are all found again without it, so what is left is still an argument.

use unica_solve::logic::human::{Hint, Stage, Technique, Walk};

use crate::explain::Explanation;
use crate::rate::Difficulty;

/// A hint has at most so many steps. The next hint goes on from there.
const MOST_STEPS: usize = 8;

/// Gives steps of which only the last may fill a cell, or a `mistake`, or none if the path has ended.
pub(super) fn steps(explanation: &mut Explanation) -> Vec<Stage> {
    let start = explanation.walk().clone();
    let mut stages = Vec::new();
    for stage in explanation.by_ref() {
        let Ok(technique) = stage.technique.parse::<Technique>() else { return vec![stage] };
        let has_placement = !stage.hint.placements.is_empty();
        stages.push((technique, stage));
        // A forcing chain is hint enough, and takes too long to be looked for again.
        if Difficulty::of(technique) == Difficulty::Extreme {
            break;
        } else if has_placement {
            stages = without_needless(&start, stages);
            break;
        }
    }
    stages.into_iter().take(MOST_STEPS).map(|(_, stage)| stage).collect()
}

fn without_needless(start: &Walk, mut goals: Vec<(Technique, Stage)>) -> Vec<(Technique, Stage)> {
    let mut best = goals.clone();
    for place in (0..goals.len() - 1).rev() {
        let mut walk = start.clone();
        for (_, stage) in &goals[..place] {
            walk.take(&stage.hint);
        }
        if let Some(found) = found_again(walk, &goals[place + 1..]) {
            goals.remove(place);
            best = [&goals[..place], &found].concat();
        }
    }
    best
}

/// Finds, for each goal in turn, a step of its technique that does as much.
fn found_again(mut walk: Walk, goals: &[(Technique, Stage)]) -> Option<Vec<(Technique, Stage)>> {
    let mut found = Vec::new();
    for (technique, Stage { hint: goal, .. }) in goals {
        let mut left = goal.eliminations.clone();
        left.retain(|candidate| walk.candidates().of(candidate.cell).contains(candidate.value));
        if left.is_empty() && goal.placements.is_empty() {
            continue;
        }
        let does_as_much = |hint: &Hint| {
            hint.placements == goal.placements && left.iter().all(|own| hint.eliminations.contains(own))
        };
        let stage = Stage::new(technique.name, walk.find(*technique, does_as_much)?, walk.candidates());
        walk.take(&stage.hint);
        found.push((*technique, stage));
    }
    Some(found)
}

#[cfg(test)]
mod tests {
    use unica_model::puzzle::Budget;
    use unica_solve::logic::human::Repertoire;

    use super::*;
    use crate::generate::{Generator, Request};

    #[test]
    fn the_steps_hold_in_the_solution_and_are_fewer_than_those_of_the_path() {
        let generator = Generator::new(Request { cages: Some(3), ..Request::default() }, Budget::default());
        let (repertoire, mut kept, mut walked) = (Repertoire::default(), 0, 0);
        for made in generator.unwrap().puzzles(0..4).into_iter().flatten() {
            let start = || Explanation::new(&made.puzzle, &[], &repertoire, Budget::default());
            let steps = steps(&mut start());
            for Stage { hint, .. } in &steps {
                assert!(hint.placements.iter().all(|at| made.solution[at.cell] == Some(at.value)));
                assert!(hint.eliminations.iter().all(|at| made.solution[at.cell] != Some(at.value)));
            }
            let (last, earlier) = steps.split_last().unwrap();
            assert!(earlier.iter().all(|stage| stage.hint.placements.is_empty()));
            if !last.hint.placements.is_empty() {
                kept += earlier.len();
                walked += start().take_while(|stage| stage.hint.placements.is_empty()).count();
            }
        }
        assert!(0 < kept && 2 * kept < walked, "{kept} of {walked}");
    }
}
