//! The lines of the summary as CSV. New columns go at the end.

use unica_jobs::stats::rounded;
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_solve::logic::Level;

use super::comparison::SpeedUp;
use super::measure::{COUNTERS, Measure, PARTS_OF_TIME, SOLUTIONS};
use super::summary::Line;

/// The columns up to the speed-up's interval, and its bounds, are all that the virtual best has.
const OF_VIRTUAL_BEST: [&str; 2] = ["speed_up_at_least", "speed_up_at_most"];
const FIRST_COLUMNS: usize = 11;

type Named<'a> = (String, Field<'a>);

fn real<'a>(value: Option<f64>) -> Field<'a> {
    value.map(|value| Field::Real(rounded(value, 3))).into()
}

/// A p-value may have hundreds of zeros.
fn probability<'a>(p: Option<f64>) -> Field<'a> {
    match p {
        Some(p) if p < 1e-4 => Field::Scientific(format!("{p:.2e}")),
        _ => real(p),
    }
}

fn named<'a, const N: usize>(fields: [(&str, Field<'a>); N]) -> [Named<'a>; N] {
    fields.map(|(name, field)| (name.to_owned(), field))
}

fn fields<'a>(line: &'a Line) -> Vec<Named<'a>> {
    let (factor, interval, at_least, at_most) = match line.speed_up {
        SpeedUp::Measured { factor, interval } => (Some(factor), interval, None, None),
        SpeedUp::AtLeast(bound) => (None, None, Some(bound), None),
        SpeedUp::AtMost(bound) => (None, None, None, Some(bound)),
        SpeedUp::Unknown => (None, None, None, None),
    };
    let median = |measure: &Measure| line.median(measure).and_then(|median| median.known());
    let count =
        |measure: &Measure| (format!("median_{}", measure.name), median(measure).map(Field::Real).into());
    let share =
        |level: Level| (format!("share_{}", level.name().replace('-', "_")), real(line.share_solved(level)));
    let (propagations, counters) = COUNTERS.split_last().expect("there are counters");
    let (tests, forced) = (line.tests, line.forced());

    let mut all = Vec::from(named([
        ("set", line.group.set.into()),
        ("givens", line.group.givens.into()),
        ("contestant", line.contestant.into()),
        ("instances", line.times.len().into()),
        ("solved", line.solved().into()),
        ("median", real(line.quantile(0.5))),
        ("p90", real(line.quantile(0.9))),
        ("par2", real(Some(line.par2))),
        ("speed_up", real(factor)),
        ("speed_up_low", real(interval.map(|[low, _]| low))),
        ("speed_up_high", real(interval.map(|[_, high]| high))),
        ("compared", line.compared.into()),
        ("disagreements", line.disagreements().into()),
    ]));
    all.extend([&SOLUTIONS].into_iter().chain(counters).map(count));
    all.extend(Level::ALL.map(share));
    all.extend(named([
        ("speed_up_at_least", real(at_least)),
        ("speed_up_at_most", real(at_most)),
        ("label", line.label.into()),
        ("timeouts", line.timeouts().into()),
        ("fastest_on", line.fastest_on.into()),
        ("wins", tests.map(|tests| tests.wins).into()),
        ("losses", tests.map(|tests| tests.losses).into()),
        ("p_sign", probability(tests.map(|tests| tests.p[0]))),
        ("p_sign_holm", probability(tests.map(|tests| tests.corrected[0]))),
        ("p_wilcoxon", probability(tests.map(|tests| tests.p[1]))),
        ("p_wilcoxon_holm", probability(tests.map(|tests| tests.corrected[1]))),
    ]));
    all.push(count(propagations));
    all.extend(PARTS_OF_TIME.iter().map(|part| (format!("median_{}", part.name), real(median(part)))));
    all.extend(named([
        ("median_forced_low", real(forced.map(|[low, _]| low))),
        ("median_forced_high", real(forced.map(|[_, high]| high))),
    ]));
    all
}

/// There must be at least one line.
fn table(lines: &[&Line], has_column: fn(usize, &str) -> bool) -> String {
    let row = |line| {
        fields(line).into_iter().enumerate().filter(move |(place, (name, _))| has_column(*place, name))
    };
    let table = Table { format: TableFormat::Csv, names: row(lines[0]).map(|(_, (name, _))| name).collect() };
    let rows = table.rows(lines.iter().map(|line| row(line).map(|(_, (_, field))| field)));
    String::from_utf8_lossy(&[table.header(), rows].concat()).into_owned()
}

pub(super) fn of_contestants(lines: &[&Line]) -> String {
    table(lines, |_, _| true)
}

pub(super) fn of_virtual_best(lines: &[&Line]) -> String {
    table(lines, |place, name| place < FIRST_COLUMNS || OF_VIRTUAL_BEST.contains(&name))
}
