//! SER against W: the distribution of each, and how far they agree.

use itertools::Itertools;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use unica_jobs::plot::{self, Figure, Series};
use unica_jobs::rate::{Rater, Ratings, Scales, Until};
use unica_jobs::stats::{mean, pearson, quantile, sorted, spearman};
use unica_model::words::counted;
use unica_solve::logic::ser::Ser;

use super::Kind;
use super::out_of_time;
use crate::experiment::ExperimentError;
use crate::experiment::findings::{Findings, Rows, share};
use crate::experiment::job::Job;
use crate::experiment::sets::{Instance, rng_for};

pub(super) const KIND: Kind = Kind {
    name: "ratings",
    keys: &["puzzles"],
    files: &["rows.csv", "distribution-*.svg", "w-*.csv", "ser-*.csv"],
    run,
};

/// Berthier's figures of 2009 come out only if a puzzle that needs just singles has this W, and not 0.
const W_OF_SINGLES_IN_2009: f64 = 0.9;
const RESAMPLES: usize = 1000;

const METHOD: &str = "A puzzle is rated if it is unique and has an exact, finite SER and W. Each set has two rows, \
    which differ in the W of a puzzle that singles solve: 0 as it is defined, and 0.9, with which the figures that Berthier \
    published in 2009 come out. The interval of Pearson's r is the middle 95% of 1,000 resamples of the puzzles.";

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Rated {
    ser: Ser,
    w: usize,
}

/// What became of a puzzle. A shard stores it without a tag.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
    /// A puzzle that is not unique, or beyond a scale, has no ratings.
    Done(Option<Rated>),
    OutOfTime {
        reason: String,
    },
}

impl Entry {
    fn of(ratings: Ratings) -> Entry {
        if ratings.is_stopped {
            return Entry::OutOfTime { reason: ratings.reason().unwrap_or_default() };
        }
        let ser = ratings.explained.and_then(|explained| explained.er().exact());
        Entry::Done(ser.zip(ratings.w.and_then(|w| w.exact())).map(|(ser, w)| Rated { ser, w }))
    }

    fn rated(&self) -> Option<Rated> {
        if let Entry::Done(rated) = self { *rated } else { None }
    }
}

fn run(job: &mut Job) -> Result<Findings, ExperimentError> {
    let sets = job.sets()?;
    let rater = Rater::new(Scales { ser: Some(Until::Solved), w: true, ..Scales::default() }, job.budget());
    let rate = |instance: &&Instance| Entry::of(rater.rate_all(&[&instance.puzzle]).swap_remove(0));
    let mut summary =
        header("set w_of_singles puzzles rated mean_ser mean_w pearson pearson_low pearson_high spearman");
    let (mut rows, mut samples) = (header("set puzzle grid ser w"), Vec::new());
    let instances: Vec<&Instance> = sets.iter().flat_map(|set| &set.instances).collect();
    let mut all_ratings = job.divide(&instances, rate)?.into_iter();
    let mut all_late = 0;
    for set in &sets {
        let entries: Vec<Entry> = all_ratings.by_ref().take(set.instances.len()).collect();
        let ratings: Vec<Option<Rated>> = entries.iter().map(Entry::rated).collect();
        let late = entries.iter().filter(|entry| matches!(entry, Entry::OutOfTime { .. })).count();
        all_late += late;
        for (instance, rated) in set.instances.iter().zip(&ratings) {
            let [ser, w] =
                rated.map(|rated| [rated.ser.to_string(), rated.w.to_string()]).unwrap_or_default();
            rows.push(vec![
                set.name.clone(),
                instance.number.to_string(),
                instance.puzzle.givens().to_string(),
                ser,
                w,
            ]);
        }
        let rated = ratings.iter().flatten().count();
        let sample: Vec<Rated> = if late == 0 { ratings.into_iter().flatten().collect() } else { Vec::new() };
        for singles in [0.0, W_OF_SINGLES_IN_2009] {
            let lead =
                [set.name.clone(), singles.to_string(), set.instances.len().to_string(), rated.to_string()];
            let figures = figures(&sample, singles, job.manifest.seed);
            let figures =
                figures.map(|figure| figure.map(|figure| format!("{figure:.3}")).unwrap_or_default());
            summary.push(lead.into_iter().chain(figures).collect());
        }
        samples.push(sample);
    }

    let mut findings = Findings::default();
    findings.table("summary", summary);
    out_of_time::report(&mut findings, all_late);
    findings.text(METHOD);
    for (set, sample) in sets.iter().zip(&samples).filter(|(_, sample)| !sample.is_empty()) {
        findings.heading(&set.name);
        let caption = format!(
            "The {} of the set “{}”, by each rating.",
            counted(sample.len() as u64, "rated puzzle"),
            set.name
        );
        findings.figure(&format!("distribution-{}", set.name), &distributions(sample), caption);
        findings.table(&format!("w-{}", set.name), by_w(sample));
        findings.table(&format!("ser-{}", set.name), by_ser(sample));
    }
    findings.data("rows", rows);
    Ok(findings)
}

fn header(names: &str) -> Rows {
    vec![names.split(' ').map(String::from).collect()]
}

/// The means, Pearson's r with its interval, and Spearman's.
fn figures(sample: &[Rated], singles: f64, seed: u64) -> [Option<f64>; 6] {
    let pair = |rated: &Rated| (rated.ser.value(), if rated.w == 0 { singles } else { rated.w as f64 });
    let (ser, w): (Vec<f64>, Vec<f64>) = sample.iter().map(pair).unzip();
    let rng = &mut rng_for(seed, "bootstrap");
    let resampled = (0..RESAMPLES).filter_map(|_| {
        let drawn = sample.iter().map(|_| pair(&sample[rng.random_range(0..sample.len() as u32) as usize]));
        let (ser, w): (Vec<f64>, Vec<f64>) = drawn.unzip();
        pearson(&ser, &w)
    });
    let resampled = sorted(resampled);
    let [low, high] = [0.025, 0.975].map(|share| quantile(&resampled, share));
    [mean(&ser), mean(&w), pearson(&ser, &w), low, high, spearman(&ser, &w)]
}

/// A row for each value of one rating, with the mean and the range of the other.
fn breakdown<K: Ord + ToString>(sample: &[Rated], names: &str, split: fn(&Rated) -> (K, f64)) -> Rows {
    let mut rows = header(names);
    let pairs: Vec<(K, f64)> = sample.iter().map(split).sorted_by(|a, b| a.0.cmp(&b.0)).collect();
    for group in pairs.chunk_by(|a, b| a.0 == b.0) {
        let others = sorted(group.iter().map(|pair| pair.1));
        rows.push(vec![
            group[0].0.to_string(),
            group.len().to_string(),
            share(group.len(), sample.len()),
            format!("{:.2}", mean(&others).unwrap_or_default()),
            others[0].to_string(),
            others[others.len() - 1].to_string(),
        ]);
    }
    rows
}

fn by_w(sample: &[Rated]) -> Rows {
    breakdown(sample, "w puzzles percent mean_ser least_ser most_ser", |rated| (rated.w, rated.ser.value()))
}

fn by_ser(sample: &[Rated]) -> Rows {
    breakdown(sample, "ser puzzles percent mean_w least_w most_w", |rated| (rated.ser, rated.w as f64))
}

/// Plots both distributions, that of SER by half points. Empty classes between the extremes are shown.
fn distributions(sample: &[Rated]) -> Figure {
    let panel = |name: &str, class: fn(&Rated) -> usize, label: fn(usize) -> String| {
        let counts = sample.iter().map(class).counts();
        let (least, most) = counts.keys().copied().minmax().into_option().unwrap_or_default();
        let bar = |class| (label(class), counts.get(&class).copied().unwrap_or(0) as f64);
        Series { name: name.to_owned(), values: (least..=most).map(bar).collect() }
    };
    let half_point = |class: usize| format!("{} to {}", Ser(5 * class as u8), Ser(5 * class as u8 + 4));
    let panels = [
        panel("Puzzles by SER", |rated| usize::from(rated.ser.0 / 5), half_point),
        panel("Puzzles by W", |rated| rated.w, |w| w.to_string()),
    ];
    plot::bars(&panels, 1)
}
