//! Estimates of counts that are too large to list.
//!
//! The estimate is the mean of independent runs of the [`Sampler`], each of which is unbiased. Their spread gives
//! the interval.

use std::ffi::OsStr;
use std::fmt;

use rayon::prelude::*;
use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Clock, Effort, Puzzle, Stop};
use unica_model::words::counted;
use unica_solve::engine::native::Sampler;
use unica_solve::engine::{AUTO, End, Engine, Goal, NATIVE, Witnesses};

use super::split::has_helpers;
use crate::generate::rng_at;
use crate::options::Value;

const RUNS: usize = 40;
/// The 97.5% quantile of Student's t with 39 degrees of freedom.
const QUANTILE: f64 = 2.0227;
/// If the mean rests on fewer runs than this, by Kish's effective size, their spread says little about its error.
const FEWEST_EFFECTIVE_RUNS: f64 = 8.0;
/// A count below this is listed, and not estimated.
const MOST_LISTED: u64 = 10_000;
const MOST_NODES_OF_LISTING: u64 = 50_000;

/// The number of search nodes that are followed abreast, over all runs.
#[derive(Clone, Copy, Debug)]
pub struct Samples(usize);

impl Samples {
    /// These give the first digit of most counts.
    pub const FEW: Samples = Samples(1000);
}

impl Default for Samples {
    fn default() -> Samples {
        Samples(20_000)
    }
}

impl Value for Samples {
    fn parse(text: &OsStr) -> Result<Samples, Refusal> {
        match usize::parse(text) {
            Ok(samples @ 400..=2_000_000) => Ok(Samples(samples)),
            _ => Err(Refusal::usage("give a number from 400 to 2000000")),
        }
    }
}

/// A number that may be beyond a float, as the count of 25x25 grids is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Exact(u64),
    /// The number is 10 to this power.
    Power(f64),
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Quantity::Exact(count) => write!(f, "{count}"),
            Quantity::Power(power) => {
                let (digits, exponent) = (10_f64.powf(power - power.floor() + 3.0).round(), power.floor());
                let (digits, exponent) =
                    if digits < 1e4 { (digits, exponent) } else { (1e3, exponent + 1.0) };
                write!(f, "{:.3}e{}", digits / 1e3, exponent as i64)
            }
        }
    }
}

impl From<Quantity> for Field<'_> {
    fn from(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Exact(count) => Field::Number(count),
            Quantity::Power(_) => Field::Scientific(quantity.to_string()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: Option<Quantity>,
    /// The 95% interval, if the runs support one.
    pub interval: Option<[Quantity; 2]>,
    pub stopped: Option<Stop>,
    /// So many solutions were found by listing.
    pub listed: u64,
}

impl Estimate {
    pub fn is_exact(&self) -> bool {
        matches!(self.value, Some(Quantity::Exact(_)))
    }

    /// Says why there is no interval.
    pub fn shortfall(&self) -> Option<String> {
        match (self.stopped, self.value, self.interval) {
            (Some(stop), ..) => Some(format!("the estimate {stop}")),
            (_, None, _) => {
                Some("no sample reached a solution; try more --samples, or a count with --limit".to_owned())
            }
            (.., None) => Some(
                "a few samples outweigh the rest, so there is no interval; try more --samples".to_owned(),
            ),
            _ => None,
        }
    }

    pub fn in_words(&self) -> String {
        match (self.value, self.interval, self.shortfall().unwrap_or_default()) {
            (Some(Quantity::Exact(count)), ..) => counted(count, "solution"),
            (Some(value), Some([low, high]), _) => {
                format!("about {value} solutions; the 95% interval is {low} to {high}")
            }
            (Some(value), None, shortfall) => format!("perhaps {value} solutions; {shortfall}"),
            (None, _, shortfall) => format!("an unknown number of solutions; {shortfall}"),
        }
    }
}

pub struct Estimator {
    seed: u64,
    samples: Samples,
    native: Box<dyn Engine>,
    auto: Box<dyn Engine>,
}

impl Estimator {
    pub fn new(seed: u64, samples: Samples) -> Estimator {
        Estimator { seed, samples, native: NATIVE.by_default(), auto: AUTO.by_default() }
    }

    /// The result depends on the puzzle, the seed and the samples alone, unless the clock runs out.
    pub fn estimate(&self, puzzle: &Puzzle, clock: &Clock) -> Estimate {
        let count = |engine: &dyn Engine, limit, most_nodes| {
            let effort = &mut Effort { most_nodes, ..Effort::within(clock.clone()) };
            engine.decide(puzzle, Goal { limit, witnesses: Witnesses::None }, effort)
        };
        let mut answer = count(&*self.native, MOST_LISTED, Some(MOST_NODES_OF_LISTING));
        // Samples hardly ever reach the one solution of a hard puzzle.
        if answer.end == Stop::NodeLimit.into() && answer.found < 2 {
            answer = count(&*self.auto, 2, None);
        }
        let unknown = Estimate { value: None, interval: None, stopped: None, listed: answer.found };
        if answer.end == End::Exhausted {
            let count = Quantity::Exact(answer.found);
            return Estimate { value: Some(count), interval: Some([count; 2]), ..unknown };
        }
        match self.runs(puzzle, clock) {
            Ok(runs) => {
                let (value, interval) = summarise(&runs).unzip();
                Estimate { value, interval: interval.flatten(), ..unknown }
            }
            Err(stop) => Estimate { stopped: Some(stop), ..unknown },
        }
    }

    /// Gives the decimal logarithm of each run's estimate.
    fn runs(&self, puzzle: &Puzzle, clock: &Clock) -> Result<Vec<f64>, Stop> {
        let sampler = Sampler::new(puzzle);
        let run =
            |number| sampler.run(self.samples.0 / RUNS, &mut rng_at(self.seed, number as u64, 0), clock);
        if has_helpers() {
            (0..RUNS).into_par_iter().map(run).collect()
        } else {
            (0..RUNS).map(run).collect()
        }
    }
}

/// Gives the mean and its interval, unless all runs found nothing. The runs are skewed, so the interval is
/// symmetric in the logarithm.
fn summarise(logarithms: &[f64]) -> Option<(Quantity, Option<[Quantity; 2]>)> {
    let largest = logarithms.iter().copied().reduce(f64::max).filter(|largest| largest.is_finite())?;
    let runs = Vec::from_iter(logarithms.iter().map(|logarithm| 10_f64.powf(logarithm - largest)));
    let (count, sum) = (runs.len() as f64, runs.iter().sum::<f64>());
    let variance = runs.iter().map(|run| (run - sum / count).powi(2)).sum::<f64>() / (count - 1.0);
    let margin = QUANTILE * (variance / count).sqrt() / (sum / count) * std::f64::consts::LOG10_E;
    let (mean, effective) =
        (largest + (sum / count).log10(), sum * sum / runs.iter().map(|run| run * run).sum::<f64>());
    let interval = [mean - margin, mean + margin].map(Quantity::Power);
    Some((Quantity::Power(mean), (effective >= FEWEST_EFFECTIVE_RUNS).then_some(interval)))
}

#[cfg(test)]
mod tests {
    use unica_model::testing::variants::{arbitrary, described};
    use unica_model::testing::*;

    use super::*;

    fn number(quantity: Quantity) -> f64 {
        quantity.to_string().parse().unwrap()
    }

    #[test]
    fn the_interval_covers_known_counts_19_times_in_20() {
        let known = [
            (empty("2x3"), 28_200_960.0),
            (described(r#""size":5"#, &".".repeat(25)), 161_280.0),
            (puzzle(&format!("{:.<81}", "123456789456789123789123456")), 7_802_998_272.0),
            (empty("3x3"), 6.670_903_752e21),
        ];
        let mut covered = 0;
        for (place, (puzzle, count)) in (0..).zip(&known) {
            let mut total = 0.0;
            for seed in 0..50 {
                let runs = Estimator::new(100 * place + seed, Samples(400)).runs(puzzle, &Clock::default());
                let (value, interval) = summarise(&runs.unwrap()).unwrap();
                let [low, high] = interval.unwrap().map(number);
                covered += u32::from((low..=high).contains(count));
                total += number(value) / count;
            }
            assert!((total / 50.0 - 1.0).abs() < 0.05, "{count}: {total}");
        }
        assert!((180..=198).contains(&covered), "{covered} of 200");
    }

    #[test]
    fn the_sampler_is_exact_with_room_for_all_and_unbiased_without() {
        let (rng, clock) = (&mut seeded(1), Clock::default());
        let mut ratios = Vec::new();
        for (puzzle, solutions) in (0..150).map(arbitrary) {
            let sampler = Sampler::new(&puzzle);
            let mut run = |width| 10_f64.powf(sampler.run(width, rng, &clock).unwrap());
            assert_eq!(run(1 << 20).round() as usize, solutions.len());
            if solutions.len() > 4 {
                ratios.extend((0..200).map(|_| run(2) / solutions.len() as f64));
            }
        }
        let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
        assert!(ratios.len() >= 2000 && (mean - 1.0).abs() < 0.05, "{mean} of {}", ratios.len());
    }

    #[test]
    fn runs_that_one_outweighs_have_no_interval_and_empty_ones_no_estimate() {
        let mut runs = [f64::NEG_INFINITY; RUNS];
        assert_eq!(summarise(&runs), None);
        runs[0] = 400.0;
        let (value, interval) = summarise(&runs).unwrap();
        assert_eq!((value.to_string(), interval), ("2.500e398".to_owned(), None));
        assert_eq!(Quantity::Power(4.999_999_9).to_string(), "1.000e5");
    }
}
