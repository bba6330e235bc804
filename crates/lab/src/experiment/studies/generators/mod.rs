//! The bias of the three generators in givens and rating, and the number of minimal 9x9 puzzles.

mod estimate;

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use unica_jobs::generate::{Generated, Generator, Method, Request, attempts_on_a_grid, sets_of, weight};
use unica_jobs::plot::{self, Axis, Reading, Scale, Series};
use unica_jobs::rate::{Rater, Scales, Until};
use unica_model::puzzle::{Budget, Shape};
use unica_model::words::grouped;

use self::estimate::{Estimate, Observation};
use super::Kind;
use super::out_of_time;
use crate::experiment::ExperimentError;
use crate::experiment::findings::{Findings, Rows};
use crate::experiment::job::Job;

pub(super) const KIND: Kind = Kind {
    name: "generators",
    keys: &["generate", "grids"],
    files: &[
        "givens.csv",
        "givens.svg",
        "ser.csv",
        "ser.svg",
        "w.csv",
        "w.svg",
        "count.csv",
        "count-by-givens.csv",
    ],
    run,
};

/// These are the figures that `census grids` and `census classes` give.
const GRIDS: f64 = 6.670_903_752_021_073e21;
const CLASSES_OF_GRIDS: f64 = 5_472_730_538.0;
/// Berthier's mean givens, SER and W, for the rows of the summary.
const PUBLISHED_MEANS: [[f64; 3]; 4] =
    [[24.38, 3.77, 1.94], [23.87, 3.50, 1.80], [25.667, 4.29, 2.217], [26.577, 4.73, 2.449]];
/// Berthier's numbers of minimal puzzles: for one grid, in all, and up to equivalence.
const PUBLISHED_COUNTS: [f64; 3] = [4.66e15, 3.1055e37, 2.5477e25];
/// Berthier's means come out only if a puzzle that needs just singles has this W, and not 0.
const W_OF_SINGLES: f64 = 0.9;
/// Controlled-bias finds one puzzle in about this many grids.
const GRIDS_FOR_A_PUZZLE: u64 = 128;
const PUZZLES_IN_A_UNIT: u64 = 16;

const ON_THE_BIAS: &str = "Each error is one standard error, by full grid. The unbiased row is the controlled-bias sample with \
    each puzzle of n givens weighted by C(81, n). The published figures are Berthier's; as in those, a puzzle that singles solve \
    counts as W = 0.9.";
const ON_THE_COUNT: &str = "An attempt gives any one minimal puzzle of n givens of its grid with the chance 1 / C(81, n), so each \
    success stands for C(81, n) puzzles. The full grids are drawn uniformly. Puzzles with more than 32 givens are not looked for.";

#[derive(Deserialize)]
struct Keys {
    generate: Option<Spanned<u32>>,
    grids: Option<Spanned<u32>>,
}

#[derive(Serialize, Deserialize)]
struct Specimen {
    grid: u64,
    givens: usize,
    /// The SER is in tenths.
    ser: Option<u8>,
    w: Option<usize>,
    #[serde(default)]
    is_out_of_time: bool,
}

struct Sample<'a> {
    name: &'static str,
    specimens: &'a [Specimen],
    is_weighted: bool,
}

impl Sample<'_> {
    fn observe(&self, value: impl Fn(&Specimen) -> Option<f64>) -> Vec<Observation> {
        let weight = |givens| if self.is_weighted { weight(givens, &Shape::classic()) } else { 1.0 };
        let observation = |one: &Specimen| {
            Some(Observation { grid: one.grid, weight: weight(one.givens), value: value(one)? })
        };
        self.specimens.iter().filter_map(observation).collect()
    }

    /// Gives the share in percent.
    fn share(&self, has: impl Fn(&Specimen) -> Option<bool>) -> f64 {
        estimate::mean(&self.observe(|one| Some(100.0 * f64::from(has(one)?))))
            .map_or(0.0, |share| share.value)
    }
}

fn run(job: &mut Job) -> Result<Findings, ExperimentError> {
    let Keys { generate, grids } = job.manifest.own_keys()?;
    let size = |number: Option<Spanned<u32>>, for_a_puzzle: u64| match number {
        Some(number) if *number.get_ref() < 2 => {
            Err(job.manifest.mistake(&number, "give a number of 2 or more"))
        }
        _ => {
            let most = job.first.map_or(u64::MAX, |first| for_a_puzzle.saturating_mul(first as u64));
            Ok(most.min(number.map_or(100 * for_a_puzzle, |number| number.into_inner().into())))
        }
    };
    let (count, grids) = (size(generate, 1)?, size(grids, GRIDS_FOR_A_PUZZLE)?);
    let specimens = specimens(job, count, grids)?;
    let mut samples =
        Vec::from_iter((Method::ALL.iter().zip(&specimens)).map(|(method, specimens)| Sample {
            name: method.name(),
            specimens,
            is_weighted: false,
        }));
    samples.push(Sample { name: "unbiased", is_weighted: true, ..samples[Method::ControlledBias as usize] });

    let mut findings = Findings::default();
    findings.table("summary", means(&samples));
    findings.text(ON_THE_BIAS);
    distribution(&mut findings, &samples, "givens", "givens", |one| Some(one.givens));
    distribution(&mut findings, &samples, "ser", "SER, rounded down", |one| Some(usize::from(one.ser? / 10)));
    distribution(&mut findings, &samples, "w", "W", |one| one.w);
    findings.heading("The number of minimal puzzles");
    count_puzzles(&mut findings, &specimens[Method::ControlledBias as usize], grids);
    out_of_time::report(&mut findings, specimens.iter().flatten().filter(|one| one.is_out_of_time).count());
    Ok(findings)
}

/// Makes `count` puzzles by each method or, for controlled-bias, all that it finds on this many `grids`.
fn specimens(job: &mut Job, count: u64, grids: u64) -> Result<[Vec<Specimen>; 3], ExperimentError> {
    let generator = |method| {
        Generator::new(Request { method, seed: job.manifest.seed, ..Request::default() }, Budget::default())
    };
    let generators: Vec<Generator> = Method::ALL
        .into_iter()
        .map(generator)
        .try_collect()
        .map_err(|refusal| ExperimentError::Failed(refusal.to_string()))?;
    let rater = Rater::new(Scales { ser: Some(Until::Solved), w: true, ..Scales::default() }, job.budget());
    let specimen = |(grid, one): (u64, Generated)| {
        let ratings = rater.rate_all(&[&one.puzzle]).swap_remove(0);

        let ser = ratings.explained.and_then(|explained| explained.er().exact()).map(|ser| ser.0);
        Specimen {
            grid,
            givens: one.puzzle.givens().filled(),
            ser,
            w: ratings.w.and_then(|w| w.exact()),
            is_out_of_time: ratings.is_stopped,
        }
    };
    let units = Method::ALL.into_iter().flat_map(|method| {
        let (end, step) = if method == Method::ControlledBias {
            (grids, GRIDS_FOR_A_PUZZLE)
        } else {
            (count, PUZZLES_IN_A_UNIT)
        };
        (0..end).step_by(step as usize).map(move |start| (method, start..end.min(start + step)))
    });
    let units = units.collect_vec();
    let results: Vec<Vec<Specimen>> = job.divide(&units, |(method, numbers): &(Method, Range<u64>)| {
        const ENDS: &str = "a generator without a budget is never stopped";
        let generator = &generators[*method as usize];
        if *method == Method::ControlledBias {
            let found =
                |grid| generator.successes_on_grid(grid).expect(ENDS).into_iter().map(move |one| (grid, one));
            numbers.clone().flat_map(found).map(specimen).collect()
        } else {
            let made = generator.puzzles(numbers.clone()).into_iter().map(|one| one.expect(ENDS));
            numbers.clone().zip(made).map(specimen).collect()
        }
    })?;
    let mut specimens: [Vec<Specimen>; 3] = Default::default();
    units.iter().zip(results).for_each(|((method, _), found)| specimens[*method as usize].extend(found));
    if specimens.iter().flatten().any(|one| one.is_out_of_time) {
        specimens.iter_mut().flatten().for_each(|one| (one.ser, one.w) = (None, None));
    }
    Ok(specimens)
}

fn words(names: &str) -> Vec<String> {
    names.split_whitespace().map(String::from).collect()
}

fn means(samples: &[Sample]) -> Rows {
    let measures: [fn(&Specimen) -> Option<f64>; 3] = [
        |one| Some(one.givens as f64),
        |one| Some(f64::from(one.ser?) / 10.0),
        |one| Some(W_OF_SINGLES.max(one.w? as f64)),
    ];
    let row = |(sample, published): (&Sample, [f64; 3])| {
        let rated = sample.specimens.iter().filter(|one| one.ser.is_some() && one.w.is_some()).count();
        let figures = measures.iter().zip(published).flat_map(|(measure, published)| {
            let mean = estimate::mean(&sample.observe(measure));
            let [value, error] = mean
                .map(|mean| [mean.value, mean.error].map(|figure| format!("{figure:.3}")))
                .unwrap_or_default();
            [value, error, published.to_string()]
        });
        [sample.name.to_owned(), sample.specimens.len().to_string(), rated.to_string()]
            .into_iter()
            .chain(figures)
            .collect()
    };
    let header = "generator puzzles rated givens givens_error givens_published ser ser_error ser_published w w_error w_published";
    [words(header)].into_iter().chain(samples.iter().zip(PUBLISHED_MEANS).map(row)).collect()
}

fn distribution(
    findings: &mut Findings,
    samples: &[Sample],
    name: &str,
    axis: &str,
    class: fn(&Specimen) -> Option<usize>,
) {
    let all = samples.iter().flat_map(|sample| sample.specimens).filter_map(class);
    let Some((least, most)) = all.minmax().into_option() else { return };
    let line = |sample: &Sample| Series {
        name: sample.name.to_owned(),
        values: (least..=most)
            .map(|own| (own as f64, Reading::Known(sample.share(|one| Some(class(one)? == own)))))
            .collect(),
    };
    let series = samples.iter().map(line).collect_vec();
    let x = Axis::of_values(axis, Scale::Linear, [least as f64, most as f64]);
    let y = Axis::new(
        "percent of the puzzles",
        Scale::Linear,
        series.iter().flat_map(|line| &line.values).map(|point| point.1).chain([Reading::Known(0.0)]),
    );
    let caption = format!("The minimal puzzles of each generator, by {axis}.");
    findings.figure(name, &plot::curves(&x, &y, &series, None), caption);
    let header =
        [name].into_iter().chain(samples.iter().map(|sample| sample.name)).map(|name| name.replace('-', "_"));
    let row = |own: usize| {
        [own.to_string()]
            .into_iter()
            .chain(series.iter().map(|line| format!("{:.2}", line.values[own - least].1.value())))
            .collect()
    };
    findings.data(name, [header.collect()].into_iter().chain((least..=most).map(row)).collect());
}

fn count_puzzles(findings: &mut Findings, specimens: &[Specimen], grids: u64) {
    let (shape, attempts) = (Shape::classic(), attempts_on_a_grid(&Shape::classic()));
    let for_a_grid = |givens: Option<usize>| {
        let chosen = specimens.iter().filter(|one| givens.is_none_or(|givens| one.givens == givens));
        let observation = |one: &Specimen| Observation {
            grid: one.grid,
            weight: sets_of(one.givens, &shape),
            value: 1.0 / attempts as f64,
        };
        estimate::total_for_a_grid(&chosen.map(observation).collect_vec(), grids)
    };
    let times = |estimate: Estimate, factor: f64| {
        [format!("{:.3e}", factor * estimate.value), format!("{:.1e}", factor * estimate.error)]
    };
    let (grids, attempts, found) =
        (grouped(grids), grouped(grids * attempts), grouped(specimens.len() as u64));
    findings.text(&format!("Full grids: {grids}. Attempts: {attempts}. Successes: {found}. {ON_THE_COUNT}"));
    let Some(total) = for_a_grid(None) else { return };

    let scopes = [("for a grid", 1.0), ("in all", GRIDS), ("up to equivalence", CLASSES_OF_GRIDS)];
    let row = |((scope, factor), published): ((&str, f64), f64)| {
        [scope.to_owned()].into_iter().chain(times(total, factor)).chain([format!("{published:e}")]).collect()
    };
    let rows = scopes.into_iter().zip(PUBLISHED_COUNTS).map(row);
    findings.table(
        "count",
        [words("minimal_puzzles estimate error published")].into_iter().chain(rows).collect(),
    );
    let row = |(givens, successes): (usize, usize)| {
        let figures = for_a_grid(Some(givens)).into_iter().flat_map(|estimate| times(estimate, 1.0));
        [givens.to_string(), successes.to_string()].into_iter().chain(figures).collect()
    };
    let rows = specimens.iter().map(|one| one.givens).counts().into_iter().sorted().map(row);
    findings.table(
        "count-by-givens",
        [words("givens successes for_a_grid error")].into_iter().chain(rows).collect(),
    );
    let [value, error] = times(total, GRIDS);
    findings.conclusion.verdict =
        format!("There are about {value} minimal puzzles, with a standard error of {error}.");
}
