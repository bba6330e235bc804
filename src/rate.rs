//! How hard a puzzle is.

use std::str::FromStr;

use unica_jobs::options::Options as _;
use unica_jobs::rate::job::{Need, Options, default_columns};
use unica_jobs::rate::{self, Explained, Until};
use unica_model::refusal::named;
use unica_solve::logic::ser::Ser;

use crate::{Budget, Difficulty, Puzzle, Refusal, Score, Status};

/// Rates unique puzzles. The default works out [`Scale::Ser`] and [`Scale::Type`].
///
/// ```
/// let puzzle = "5.6.2.9.3..8...5...........6..285..9...9.3...8..761..4...........4...3..2.1.5.6.7";
/// assert_eq!(unica::Rater::default().rate(&puzzle.parse()?).reason.unwrap(), "it has several solutions");
///
/// let hard = unica::Generator::new(1).with_ser(4.2..=4.2)?.generate(1)?.remove(0).puzzle;
/// assert_eq!(unica::Rater::default().rate(&hard).ser, Some(unica::Score::Exactly(4.2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rater {
    options: Options,
    needs: Vec<Need>,
    budget: Budget,
}

/// A measure of difficulty. It parses from `ser`, `type`, `w`, `b`, `te_depth`, `difficulty` and `backdoors`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Sudoku Explainer 1.2.1's SER, EP and ED, with the hardest technique. It covers only the classic grid.
    Ser,
    /// The type runs from 1 (singles) to 5 (needs a hypothesis). It covers only the classic grid.
    Type,
    /// Berthier's rating by the length of the longest whip that is needed.
    W,
    /// Berthier's rating by the length of the longest braid that is needed.
    B,
    /// The depth of trial and error.
    TeDepth,
    /// The [`Difficulty`] in a word, with the hardest technique that is needed. It covers every shape and rule.
    ///
    /// ```
    /// use unica::{Difficulty, Generator, Rater, Scale, Score};
    ///
    /// let killer = Generator::new(1).with_cages(3).with_difficulty(Difficulty::Medium).generate(1)?.remove(0);
    /// let ratings = Rater::default().with_scales(&[Scale::Difficulty]).rate(&killer.puzzle);
    /// assert_eq!(ratings.difficulty, Some(Score::Exactly("medium".parse()?)));
    /// # Ok::<(), unica::Refusal>(())
    /// ```
    Difficulty,
    /// The smallest sets of cells that let singles solve the puzzle, once their values are told.
    Backdoors,
}

/// The ratings of one puzzle. A rating is `None` if it was not asked for, or if `reason` says why it is missing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratings {
    /// The status of the puzzle. Only a unique puzzle is rated.
    pub status: Status,
    /// The rating on [`Scale::Difficulty`].
    pub difficulty: Option<Score<Difficulty>>,
    /// The hardest technique that is needed, by its name in an [`Explanation`](crate::Explanation). For an extreme
    /// puzzle it is the family `forcing`.
    pub technique: Option<&'static str>,
    /// The value of the hardest step.
    pub ser: Option<Score<f64>>,
    /// The value of the hardest step up to the first placement.
    pub ep: Option<Score<f64>>,
    /// The value of the first step.
    pub ed: Option<Score<f64>>,
    /// The technique that gives the SER.
    pub hardest: Option<&'static str>,
    /// The rating on [`Scale::Type`], which is 0 for a full grid.
    pub type_number: Option<usize>,
    /// The rating on [`Scale::W`].
    pub w: Option<Score<usize>>,
    /// The rating on [`Scale::B`].
    pub b: Option<Score<usize>>,
    /// The rating on [`Scale::TeDepth`].
    pub te_depth: Option<Score<usize>>,
    /// The size of the sets on [`Scale::Backdoors`].
    pub backdoor_size: Option<Score<usize>>,
    /// The number of those sets, if their size is exact.
    pub backdoors: Option<u64>,
    /// Why a rating is missing or only a bound.
    pub reason: Option<String>,
}

impl FromStr for Scale {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Scale, Refusal> {
        let all = [
            (Scale::Ser, "ser"),
            (Scale::Type, "type"),
            (Scale::W, "w"),
            (Scale::B, "b"),
            (Scale::TeDepth, "te_depth"),
            (Scale::Difficulty, "difficulty"),
            (Scale::Backdoors, "backdoors"),
        ];
        Ok(named("scale", name, all, |scale| scale.1)?.0)
    }
}

impl Default for Rater {
    fn default() -> Rater {
        Rater {
            options: Options::defaults(),
            needs: default_columns().all_needs().copied().collect(),
            budget: Budget::default(),
        }
    }
}

impl Rater {
    /// Works out just these scales.
    pub fn with_scales(self, scales: &[Scale]) -> Rater {
        let need = |scale: &Scale| match scale {
            Scale::Ser => Need::Path(Until::Solved),
            Scale::Type => Need::Type,
            Scale::W => Need::W,
            Scale::B => Need::B,
            Scale::TeDepth => Need::TeDepth,
            Scale::Difficulty => Need::Difficulty,
            Scale::Backdoors => Need::Backdoors,
        };
        Rater { needs: scales.iter().map(need).collect(), ..self }
    }

    /// Rates each puzzle's minlex form, so that equivalent puzzles get one SER.
    pub fn canonical(self) -> Rater {
        Rater { options: Options { canonical: true }, ..self }
    }

    /// Limits the work on each scale for each puzzle; past the limit a rating is a lower bound.
    pub fn with_budget(self, budget: Budget) -> Rater {
        Rater { budget, ..self }
    }

    /// The ratings of one puzzle.
    pub fn rate(&self, puzzle: &Puzzle) -> Ratings {
        self.rate_all([puzzle]).swap_remove(0)
    }

    /// The ratings of each puzzle, in order.
    pub fn rate_all<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Ratings> {
        let rater = self.options.rater(&self.needs, self.budget.clone());
        rater.rate_all(&Vec::from_iter(puzzles)).into_iter().map(Ratings::of).collect()
    }
}

impl Ratings {
    fn of(ratings: rate::Ratings) -> Ratings {
        let reason = ratings.reason();
        let rate::Ratings {
            status,
            assessment,
            explained,
            five_types,
            w,
            b,
            te_depth,
            backdoor_size,
            backdoors,
            ..
        } = ratings;
        let ser = |read: fn(&Explained) -> Score<Ser>| explained.as_ref().map(|it| read(it).map(Ser::value));
        Ratings {
            status,
            difficulty: assessment.map(|it| it.difficulty),
            technique: assessment.and_then(|it| it.technique),
            ser: ser(Explained::er),
            ep: ser(Explained::ep),
            ed: ser(Explained::ed),
            hardest: explained.as_ref().and_then(Explained::hardest),
            type_number: five_types,
            w,
            b,
            te_depth,
            backdoor_size,
            backdoors,
            reason,
        }
    }
}
