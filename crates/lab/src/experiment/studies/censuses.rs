//! The famous counts, each computed and set beside the figure that was published for it.

use num_bigint::BigUint;
use serde::Deserialize;
use toml::Spanned;
use unica_model::puzzle::{BoxSize, Clock};
use unica_model::words::{counted, listed};

use super::Kind;
use crate::census::{self, Census, CensusError};
use crate::experiment::ExperimentError;
use crate::experiment::findings::Findings;
use crate::experiment::job::Job;

pub(super) const KIND: Kind = Kind { name: "censuses", keys: &["counts"], files: &[], run };

#[derive(Deserialize)]
struct Keys {
    counts: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    of: String,
    #[serde(rename = "box")]
    boxes: Option<String>,
    order: Option<usize>,
    givens: Option<usize>,
    /// The published figure is text, since it may be too large for a number of TOML.
    published: Option<String>,
}

enum Subject {
    Whole(Census),
    /// The unique puzzles with so many givens.
    Puzzles(BoxSize, usize),
}

struct Count {
    name: String,
    subject: Subject,
    published: Option<BigUint>,
}

impl Count {
    fn new(entry: &Entry) -> Result<Count, String> {
        let boxes = entry.boxes.as_deref().map(str::parse).transpose().map_err(|error| format!("{error}"))?;
        let (name, subject) = match (entry.of.as_str(), boxes, entry.order, entry.givens) {
            ("grids", Some(boxes), None, None) => {
                (format!("grids {boxes}"), Subject::Whole(Census::Grids(boxes)))
            }
            ("classes", Some(boxes), None, None) => {
                (format!("classes {boxes}"), Subject::Whole(Census::Classes(boxes)))
            }
            ("fewest-givens", Some(boxes), None, None) => {
                (format!("fewest-givens {boxes}"), Subject::Whole(Census::FewestGivens(boxes)))
            }
            ("latin", None, Some(order), None) => {
                (format!("latin {order}"), Subject::Whole(Census::Latin(order)))
            }
            ("magic", None, Some(order), None) => {
                (format!("magic {order}"), Subject::Whole(Census::Magic(order)))
            }
            ("puzzles", Some(boxes), None, Some(givens)) => {
                (format!("puzzles {boxes} with {givens} givens"), Subject::Puzzles(boxes, givens))
            }
            _ => {
                let forms = "grids, classes or fewest-givens with a box, latin or magic with an order, or puzzles with a box and givens";
                return Err(format!("a count is of {forms}"));
            }
        };
        match subject {
            Subject::Whole(census) => census.check_reach(),
            Subject::Puzzles(boxes, _) => census::check_reach_of_puzzles(boxes),
        }
        .map_err(|error| error.to_string())?;
        let published = entry.published.as_ref().map(|text| text.replace(',', "").parse()).transpose();
        Ok(Count { name, subject, published: published.map_err(|_| "`published` must be a whole number")? })
    }

    fn compute(&self, clock: &Clock) -> Result<BigUint, CensusError> {
        match self.subject {
            Subject::Whole(census) => census.count(clock, &|_| {}),
            Subject::Puzzles(boxes, givens) => {
                Ok(census::puzzles(boxes, clock)?.get(givens).map_or(0, |count| count.unique).into())
            }
        }
    }
}

fn run(job: &mut Job) -> Result<Findings, ExperimentError> {
    let Keys { counts } = job.manifest.own_keys()?;
    let read = |entry: &Spanned<Entry>| {
        Count::new(entry.get_ref()).map_err(|cause| job.manifest.mistake(entry, cause))
    };
    let mut counts = counts.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    counts.truncate(job.first.unwrap_or(usize::MAX));

    let budget = job.budget();
    let mut rows = vec![["census", "computed", "published", "equal"].map(String::from).into()];
    let mut differing = Vec::new();
    let work = |count: &Count| match count.compute(&budget.start()) {
        Ok(number) => Ok(number.to_string()),
        Err(error) => Err(format!("{}: {error}", count.name)),
    };
    for (count, computed) in counts.iter().zip(job.divide(&counts, work)?) {
        let computed = computed.map_err(ExperimentError::Failed)?;
        let published = count.published.as_ref().map(BigUint::to_string);
        let is_equal = published.as_ref().map(|published| *published == computed);
        differing.extend((is_equal == Some(false)).then_some(&count.name));
        let equal = is_equal.map(|is_equal| is_equal.to_string()).unwrap_or_default();
        rows.push(vec![count.name.clone(), computed, published.unwrap_or_default(), equal]);
    }
    let verdict = match differing.len() {
        0 => "No count differs from its published figure.".to_owned(),
        number => format!(
            "The published figure differs for {}: {}.",
            counted(number as u64, "count"),
            listed(differing)
        ),
    };
    let mut findings = Findings::default();
    findings.table("summary", rows);
    findings.text(&verdict);
    findings.conclusion.verdict = verdict;
    Ok(findings)
}
