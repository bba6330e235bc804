//! Difficulty in words, for every shape and rule: the band of the hardest technique that a puzzle needs.
//!
//! A technique is needed if the simpler ones get stuck. All the finds of a technique are played at once, so the
//! path makes no choice that could depend on how the puzzle is written.

use std::ffi::OsStr;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use unica_model::Refusal;
use unica_model::puzzle::{Clock, Grid, Puzzle, Status, Stop, Verdict};
use unica_model::refusal::named;
use unica_solve::logic::human::{Knowledge, Repertoire, Technique, Walk};

use super::Score;
use crate::options::{Choice, Value};

/// How hard a puzzle is for a player. It prints as its word, and parses from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// Singles are enough, with what each rule allows by itself.
    Easy,
    /// It needs locked candidates, subsets, or sums across rules.
    Medium,
    /// It needs fish, wings, colouring, uniqueness patterns, or the ways to fill a rule.
    Hard,
    /// It needs chains, almost locked sets, or two rules at once.
    Expert,
    /// It needs forcing chains, or trial and error.
    Extreme,
}

/// One word of the scale.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    pub difficulty: Difficulty,
    pub word: &'static str,
    /// What the word means, as a phrase that starts in lower case.
    pub meaning: &'static str,
    /// The band has the default techniques from this one up to the first of the next band.
    first_technique: &'static str,
}

/// The scale, from easy to extreme.
pub const SCALE: [Band; 5] = [
    Band {
        difficulty: Difficulty::Easy,
        word: "easy",
        meaning: "singles are enough, with what each rule allows by itself",
        first_technique: "full-house",
    },
    Band {
        difficulty: Difficulty::Medium,
        word: "medium",
        meaning: "it needs pointing, pairs, triples or the like",
        first_technique: "pointing",
    },
    Band {
        difficulty: Difficulty::Hard,
        word: "hard",
        meaning: "it needs fish, wings, a similar pattern, or the ways to fill a rule",
        first_technique: "rule-pointing",
    },
    Band {
        difficulty: Difficulty::Expert,
        word: "expert",
        meaning: "it needs chains, almost locked sets, or two rules at once",
        first_technique: "x-chain",
    },
    Band {
        difficulty: Difficulty::Extreme,
        word: "extreme",
        meaning: "it needs forcing chains, or trial and error",
        first_technique: "nishio",
    },
];

/// The default techniques, the simplest first, each with its band.
static LADDER: LazyLock<Vec<(Technique, Difficulty)>> = LazyLock::new(|| {
    let (mut ladder, mut difficulty) = (Vec::new(), Difficulty::Easy);
    for &technique in Repertoire::default().techniques() {
        if let Some(band) = SCALE.iter().find(|band| band.first_technique == technique.name) {
            difficulty = band.difficulty;
        }
        // A path tries this one early, since its steps read well. But it finds most of what chains would.
        ladder
            .push((technique, if technique.name == "rule-cases" { Difficulty::Expert } else { difficulty }));
    }
    ladder.sort_by_key(|&(_, difficulty)| difficulty);
    ladder
});

impl Difficulty {
    /// Gives the band of a technique. Those that are used only on request are as hard as forcing chains.
    pub(crate) fn of(technique: Technique) -> Difficulty {
        LADDER.iter().find(|rung| rung.0 == technique).map_or(Difficulty::Extreme, |rung| rung.1)
    }

    /// The word, such as `hard`.
    pub fn name(self) -> &'static str {
        SCALE[self as usize].word
    }

    /// What the word means, as a phrase that starts in lower case.
    pub fn meaning(self) -> &'static str {
        SCALE[self as usize].meaning
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = Refusal;

    fn from_str(word: &str) -> Result<Difficulty, Refusal> {
        Ok(named("difficulty", word, SCALE, |band| band.word)?.difficulty)
    }
}

impl Value for Difficulty {
    fn parse(text: &OsStr) -> Result<Difficulty, Refusal> {
        text.to_string_lossy().parse()
    }

    fn choices() -> Vec<Choice> {
        SCALE.map(|band| Choice::new(band.word, band.meaning)).into()
    }
}

/// The place of one puzzle on the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// The difficulty is a bound if the work was stopped, or ended at a ceiling.
    pub difficulty: Score<Difficulty>,
    /// The hardest technique that is needed, or for an extreme puzzle the family `forcing`. A full grid and a
    /// bound have none.
    pub technique: Option<&'static str>,
    pub stop: Option<Stop>,
}

impl Assessment {
    /// Rates a puzzle whose only solution is `solution`. No technique above `ceiling` is tried.
    pub fn of_unique(puzzle: &Puzzle, solution: &Grid, ceiling: Difficulty, clock: &Clock) -> Assessment {
        let exactly =
            |word, technique| Assessment { difficulty: Score::Exactly(word), technique, stop: None };
        let at_least = |word, stop| Assessment { difficulty: Score::AtLeast(word), technique: None, stop };
        let verdict = Verdict::new(Status::Unique, vec![solution.clone()], None, None);
        let mut walk = Walk::new(puzzle, Knowledge::of(&verdict, puzzle), clock.clone());
        if walk.candidates().is_complete() {
            return exactly(Difficulty::Easy, None);
        }
        let (mut rung, mut highest) = (0, 0);
        while !walk.candidates().is_complete() {
            let (technique, difficulty) = LADDER[rung];
            highest = highest.max(rung);
            // These searches can take minutes, and could not change the word.
            if difficulty == Difficulty::Extreme {
                return exactly(difficulty, Some(technique.family));
            } else if difficulty > ceiling {
                return at_least(difficulty, None);
            }
            match walk.take_all(technique) {
                Ok(true) => rung = 0,
                Ok(false) => rung += 1,
                Err(stop) => return at_least(LADDER[highest].1, Some(stop)),
            }
        }
        let (technique, difficulty) = LADDER[highest];
        exactly(difficulty, Some(technique.name))
    }

    /// Says the difficulty in a sentence or two.
    pub fn sentence(&self) -> String {
        let place = |word: Difficulty| format!("{word} ({} of {})", word as usize + 1, SCALE.len());
        match (self.difficulty, self.technique) {
            (Score::Exactly(word @ Difficulty::Extreme), _) => {
                format!("Difficulty: {}; {}.", place(word), word.meaning())
            }
            (Score::Exactly(word), Some(technique)) => {
                format!("Difficulty: {}. The hardest technique that it needs is {technique}.", place(word))
            }
            (Score::Exactly(word), None) => format!("Difficulty: {}, since the grid is full.", place(word)),
            (Score::AtLeast(word), _) if word > Difficulty::Easy => {
                format!("Difficulty: at least {}.", place(word))
            }
            _ => "Difficulty: not known.".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use itertools::Itertools;
    use unica_model::puzzle::Budget;
    use unica_model::testing::{puzzle, seeded, shuffled};

    use super::*;
    use crate::check::Checker;
    use crate::generate::{Generator, Request};

    const SKYSCRAPER: &str =
        "....675...36.1..7....3....84...9.8.5...4.5...5.7.8...93....6....6..5.79...913....";

    fn assessed(puzzle: &Puzzle, ceiling: Difficulty, clock: &Clock) -> Assessment {
        Assessment::of_unique(puzzle, &Checker::default().check(puzzle).solutions[0], ceiling, clock)
    }

    #[test]
    fn the_scale_is_in_order_and_each_band_has_techniques() {
        assert!(SCALE.iter().enumerate().all(|(place, band)| band.difficulty as usize == place));
        assert!(SCALE.iter().all(|band| band.word.parse() == Ok(band.difficulty)));
        let bands = LADDER.iter().map(|&(_, difficulty)| difficulty).dedup().collect_vec();
        assert_eq!(bands, SCALE.map(|band| band.difficulty));
    }

    #[test]
    fn equivalent_puzzles_get_one_word_and_one_technique() {
        let generator = Generator::new(Request::default(), Budget::default()).unwrap();
        let (mut rng, mut seen) = (seeded(1), Vec::new());
        let rated = |puzzle: &Puzzle| assessed(puzzle, Difficulty::Extreme, &Clock::default());
        for made in generator.puzzles(0..60).into_iter().flatten() {
            let own = rated(&made.puzzle);
            assert_eq!(rated(&shuffled(&mut rng, &made.puzzle)), own, "{}", made.puzzle);
            seen.extend(own.difficulty.exact());
        }
        assert!(seen.into_iter().unique().count() >= 4);
    }

    #[test]
    fn a_ceiling_or_a_stop_gives_a_bound_and_no_technique() {
        let (hard, clock) = (puzzle(SKYSCRAPER), Clock::default());
        assert_eq!(assessed(&hard, Difficulty::Hard, &clock).technique, Some("skyscraper"));
        let cut = assessed(&hard, Difficulty::Medium, &clock);
        assert_eq!((cut.difficulty, cut.technique), (Score::AtLeast(Difficulty::Hard), None));
        assert_eq!(cut.sentence(), "Difficulty: at least hard (3 of 5).");

        let cancelled = Budget::default().with_cancellation(Arc::new(true.into())).start();
        let stopped = assessed(&hard, Difficulty::Extreme, &cancelled);
        assert_eq!(stopped.difficulty, Score::AtLeast(Difficulty::Easy));
        assert_eq!((stopped.technique, stopped.stop), (None, Some(Stop::Cancelled)));
    }
}
