//! The jobs that give a row for each puzzle.

use std::num::NonZeroU64;

use pyo3::prelude::*;
use rayon::prelude::*;
use unica::{
    Checker, Diagnoser, Explainer, Puzzle, Rater, Scale, Score, Solver, Status, Step, Stop, Undecided,
};

use crate::puzzles::{Puzzles, Reading};
use crate::refused;
use crate::table::{Field, Table};
use crate::work::Limits;

/// Enough to fill the vector lanes.
const LARGEST_BATCH: usize = 1024;
/// So that a stretch of slow puzzles is shared among the threads.
const BATCHES_FOR_A_THREAD: usize = 16;

/// What a row is about. The puzzle is made only for the fields that need it.
struct Subject<'a>(&'a Puzzles, usize);

impl Subject<'_> {
    fn grid(&self, grid: Option<&unica::Grid>) -> Field {
        grid.and_then(|grid| Some(Field::grid(&*self.0.get(self.1).ok()?, Some(grid)))).into()
    }
}

/// `work` gives a finding for each puzzle of a batch.
fn tabulate<T: Send + Sync + 'static>(
    py: Python,
    puzzles: &Puzzles,
    limits: &Limits,
    work: impl Fn(&[&Puzzle]) -> Vec<T> + Sync,
    field: fn(&T, &str, Subject) -> Field,
) -> PyResult<Table> {
    let rows = puzzles.__len__();
    let size = (rows / (limits.threads.get() * BATCHES_FOR_A_THREAD)).clamp(1, LARGEST_BATCH);
    let batch = |start: usize| {
        let places = start..rows.min(start + size);
        let mut readable = Vec::with_capacity(size);
        readable.extend(places.clone().filter_map(|place| puzzles.get(place).ok()));
        let mut findings = work(&Vec::from_iter(readable.iter().map(AsRef::as_ref))).into_iter();
        places.map(|place| if puzzles.is_readable(place) { findings.next() } else { None }).collect()
    };
    let all = || {
        let starts = (0..rows).into_par_iter().step_by(size).with_max_len(1);
        starts.map(|start| if limits.is_cancelled() { Vec::new() } else { batch(start) }).collect()
    };
    // One large count is shared among the threads too.
    let batches: Vec<Vec<Option<T>>> = limits.run_in_pool(py, usize::MAX, all)?;
    let puzzles = puzzles.clone();
    Ok(Table::new(rows, move |place, name| match (name, &batches[place / size][place % size]) {
        ("puzzle", _) => puzzles.get(place).ok().map(|puzzle| puzzle.to_string()).into(),
        (_, Some(finding)) => field(finding, name, Subject(&puzzles, place)),
        ("status", None) => Field::Word(Status::Unreadable.name()),
        ("reason", None) => puzzles.get(place).err().map(|cause| cause.to_string()).into(),
        (_, None) => Field::None,
    }))
}

#[pyfunction]
pub fn check(
    py: Python,
    puzzles: &Puzzles,
    engines: Vec<String>,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Table> {
    let limits = Limits::new(timeout, threads)?;
    let checker =
        Checker::with_engines(&Vec::from_iter(engines.iter().map(String::as_str))).map_err(refused)?;
    let checker = checker.with_budget(limits.budget.clone());
    let work = |batch: &[&Puzzle]| checker.check_all(batch.iter().copied());
    tabulate(py, puzzles, &limits, work, |verdict, name, subject| {
        let solution =
            |place| subject.grid(verdict.solutions.get(place).filter(|_| verdict.status != Status::Unknown));
        let grade = || subject.0.record(subject.1).grade(verdict);
        match name {
            "status" => Field::Word(verdict.status.name()),
            "claimed" => grade().claimed.map(Field::Word).into(),
            "correct_cells" => grade().correct_cells.map(|cells| Field::Number(cells as u64)).into(),
            "claimed_reason" => grade().claimed_reason.into(),
            "timed_out" => Field::Flag(verdict.undecided == Some(Undecided::Stopped(Stop::TimedOut))),
            "solution" => solution(0),
            "other_solution" => solution(1),
            _ => verdict.reason.clone().into(),
        }
    })
}

#[pyfunction]
pub fn count(
    py: Python,
    puzzles: &Puzzles,
    engine: &str,
    limit: Option<u64>,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Table> {
    let limits = Limits::new(timeout, threads)?;
    let limit = limit
        .map(|limit| NonZeroU64::new(limit).ok_or_else(|| refused("limit is at least 1")))
        .transpose()?;
    let solver = Solver::with_engine(engine).map_err(refused)?.with_budget(limits.budget.clone());
    let work = |batch: &[&Puzzle]| solver.count_all(batch.iter().copied(), limit);
    tabulate(py, puzzles, &limits, work, |count, name, _| match name {
        "solutions" => Field::Number(count.solutions),
        "exact" => Field::Flag(count.exact),
        _ => count.stopped.map(|stop| format!("the engine {stop}")).into(),
    })
}

#[pyfunction]
pub fn diagnose(
    py: Python,
    puzzles: &Puzzles,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Table> {
    let limits = Limits::new(timeout, threads)?;
    let diagnoser = Diagnoser::default().with_budget(limits.budget.clone());
    let work = |batch: &[&Puzzle]| batch.iter().map(|puzzle| diagnoser.diagnose(puzzle)).collect();
    tabulate(py, puzzles, &limits, work, |found, name, subject| match name {
        "status" => Field::Word(found.verdict.status.name()),
        "clashes" => Field::Tuple(found.clashes.iter().map(|pair| Field::texts(pair)).collect()),
        "core" => subject.grid(found.core.as_ref()),
        "core_rules" => Field::texts(&found.core_rules),
        "forced" => subject.grid(found.forced.as_ref()),
        "repairs" => Field::texts(&found.repairs),
        "additions" => Field::texts(&found.additions),
        "redundant" => Field::texts(&found.redundant),
        "complete" => Field::Flag(found.complete),
        "text" => found.text.clone().into(),
        _ => found.dispute.as_ref().or(found.verdict.reason.as_ref()).cloned().into(),
    })
}

#[pyfunction]
pub fn explain(
    py: Python,
    puzzles: &Puzzles,
    techniques: &str,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Table> {
    let limits = Limits::new(timeout, threads)?;
    let explainer =
        Explainer::default().with_techniques(techniques).map_err(refused)?.with_budget(limits.budget.clone());
    let work = |batch: &[&Puzzle]| batch.iter().map(|puzzle| explainer.explain(puzzle)).collect();
    tabulate(py, puzzles, &limits, work, |path, name, _| {
        let step = |Step { technique, placements, eliminations, text, .. }: &Step| {
            Field::Tuple(vec![
                Field::Word(technique),
                Field::texts(placements),
                Field::texts(eliminations),
                text.clone().into(),
            ])
        };
        match name {
            "status" => Field::Word(path.status.name()),
            "steps" => Field::Tuple(path.steps.iter().map(step).collect()),
            "outcome" => Field::Word(path.end.technique),
            _ => path.verdict.dispute().unwrap_or(&path.end.text).to_owned().into(),
        }
    })
}

#[pyfunction]
pub fn rate(
    py: Python,
    puzzles: &Puzzles,
    scales: Vec<String>,
    canonical: bool,
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Table> {
    let limits = Limits::new(timeout, threads)?;
    let scales: Vec<Scale> =
        scales.iter().map(|name| name.parse()).collect::<Result<_, _>>().map_err(refused)?;
    let rater = Rater::default().with_scales(&scales).with_budget(limits.budget.clone());
    let rater = if canonical { rater.canonical() } else { rater };
    let work = |batch: &[&Puzzle]| rater.rate_all(batch.iter().copied());
    tabulate(py, puzzles, &limits, work, |ratings, name, _| {
        let whole = |score: Option<Score<usize>>| score.map(|score| score.map(|level| level as f64));
        let scores = [
            ("ser", ratings.ser),
            ("ep", ratings.ep),
            ("ed", ratings.ed),
            ("w", whole(ratings.w)),
            ("b", whole(ratings.b)),
            ("te_depth", whole(ratings.te_depth)),
        ];
        match (name, scores.iter().find(|(scale, _)| *scale == name).map(|(_, score)| *score)) {
            (_, Some(Some(Score::Exactly(value)))) => Field::Real(value),
            (_, Some(Some(Score::Infinite))) => Field::Real(f64::INFINITY),
            // A bound is no number, so that no program can take it for a rating.
            (_, Some(_)) => Field::None,
            ("status", _) => Field::Word(ratings.status.name()),
            ("hardest", _) => ratings.hardest.map(Field::Word).into(),
            ("type", _) => ratings.type_number.map(|number| Field::Number(number as u64)).into(),
            _ => {
                let bounds = scores.iter().filter_map(|(scale, score)| match score {
                    Some(Score::AtLeast(least)) => Some(format!("{scale} >= {least}")),
                    _ => None,
                });
                let parts: Vec<String> = ratings.reason.iter().cloned().chain(bounds).collect();
                (!parts.is_empty()).then(|| parts.join("; ")).into()
            }
        }
    })
}

#[pyfunction]
pub fn canon(py: Python, puzzles: &Puzzles, threads: Option<usize>) -> PyResult<Table> {
    let work = |batch: &[&Puzzle]| batch.iter().map(|puzzle| puzzle.canonical()).collect();
    tabulate(py, puzzles, &Limits::new(None, threads)?, work, |form, name, _| match name {
        "form" => form.as_ref().ok().map(Puzzle::to_string).into(),
        _ => form.as_ref().err().map(ToString::to_string).into(),
    })
}

/// For a shuffle: `form` is the same for all the records that an audit could call duplicates, and
/// `solution_form` for all that it could find to share a solution.
#[pyfunction]
pub fn keys(py: Python, puzzles: &Puzzles, timeout: Option<f64>) -> PyResult<Table> {
    let limits = Limits::new(timeout, Some(1))?;
    let checker = Checker::with_engines(&["native"]).map_err(refused)?.with_budget(limits.budget.clone());
    let form = |puzzle: &Puzzle| puzzle.canonical().as_ref().unwrap_or(puzzle).givens().to_string();
    let work = |batch: &[&Puzzle]| {
        let keys = |(puzzle, verdict): (&&Puzzle, unica::Verdict)| {
            let solved = verdict
                .solutions
                .first()
                .and_then(|grid| Puzzle::new(puzzle.shape().clone(), grid.clone()).ok());
            (form(puzzle), solved.filter(|_| verdict.status == Status::Unique).as_ref().map(form))
        };
        batch.iter().zip(checker.check_all(batch.iter().copied())).map(keys).collect()
    };
    tabulate(py, puzzles, &limits, work, |(form, solution_form), name, _| match name {
        "form" => form.clone().into(),
        _ => solution_form.clone().into(),
    })
}

/// `numbers` are those of a grid to show in place of the givens.
#[pyfunction]
pub fn draw(puzzle: &str, numbers: Option<Vec<u8>>) -> PyResult<String> {
    let puzzle = Reading(Default::default()).puzzle(puzzle)?;
    let filled = numbers.map(|numbers| puzzle.with_numbers(&numbers)).transpose().map_err(refused)?;
    puzzle.to_svg(filled.as_ref().map(Puzzle::givens)).map_err(refused)
}
