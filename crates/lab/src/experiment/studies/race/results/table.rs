//! The tables of one set, for a page, a terminal and a paper alike.

use itertools::Itertools;
use unica_jobs::plot::{Reading, Scale};
use unica_jobs::stats::rounded;
use unica_model::words::{duration, grouped, printable};
use unica_solve::logic::Level;

use super::comparison::SpeedUp;
use super::measure::{COUNTERS, Measure, PARTS_OF_TIME};
use super::summary::{Line, Role};
use crate::experiment::findings::Rows;

#[derive(Clone, Copy)]
pub(super) enum Column {
    Solved,
    Median,
    P90,
    Par2,
    SpeedUp,
    P,
    Disagreements,
    MedianOf(&'static Measure),
    ShareSolved(Level),
}

#[derive(Clone, Copy)]
pub(super) enum Cell {
    /// The column does not apply.
    Blank,
    /// The figure would rest on an unsolved run.
    Unknown,
    Solved {
        count: usize,
        of: usize,
    },
    Count(f64),
    Time(f64),
    Share(f64),
    SpeedUp(SpeedUp),
    P(f64),
}

/// It has only those lines and columns that are not all blank.
pub(super) struct Table<'a> {
    pub columns: Vec<Column>,
    pub lines: Vec<&'a Line<'a>>,
}

impl Column {
    pub fn title(self) -> &'static str {
        match self {
            Column::Solved => "solved",
            Column::Median => "median",
            Column::P90 => "p90",
            Column::Par2 => "PAR-2",
            Column::SpeedUp => "speed-up",
            Column::P => "p",
            Column::Disagreements => "disagreements",
            Column::MedianOf(measure) => {
                measure.title.trim_start_matches("time to ").trim_end_matches(" time")
            }
            Column::ShareSolved(level) => level.name(),
        }
    }

    pub fn cell(self, line: &Line) -> Cell {
        let quantile = |share: f64| line.quantile(share).map_or(Cell::Unknown, Cell::Time);
        match (self, line.role) {
            (Column::Solved, _) => Cell::Solved { count: line.solved(), of: line.times.len() },
            (Column::Par2, _) => Cell::Time(line.par2),
            (Column::Disagreements | Column::MedianOf(_), Role::VirtualBest) => Cell::Blank,
            (Column::Disagreements, _) => Cell::Count(line.disagreements() as f64),
            (_, Role::Batch) => Cell::Blank,
            (Column::Median, _) => quantile(0.5),
            (Column::P90, _) => quantile(0.9),
            (Column::SpeedUp, Role::Baseline) => {
                Cell::SpeedUp(SpeedUp::Measured { factor: 1.0, interval: None })
            }
            (Column::SpeedUp, _) => Cell::SpeedUp(line.speed_up),
            (Column::P, _) => line.tests.map_or(Cell::Blank, |tests| Cell::P(tests.corrected[1])),
            (Column::MedianOf(measure), _) => match line.median(measure) {
                None => Cell::Blank,
                Some(Reading::Unsolved(_)) => Cell::Unknown,
                Some(Reading::Known(value)) if measure.scale == Scale::Times => Cell::Time(value),
                Some(Reading::Known(value)) => Cell::Count(value),
            },
            (Column::ShareSolved(level), _) => line.share_solved(level).map_or(Cell::Blank, Cell::Share),
        }
    }
}

/// Writes so many significant digits, without an exponent.
pub(super) fn significant(value: f64, digits: usize) -> String {
    let value = rounded(value, digits);
    let decimals = if value > 0.0 { digits as i32 - 1 - value.log10().floor() as i32 } else { 0 };
    if decimals > 0 { format!("{value:.0$}", decimals as usize) } else { grouped(value as u64) }
}

impl Cell {
    pub fn is_blank(self) -> bool {
        matches!(self, Cell::Blank)
    }

    pub fn to_text(self) -> String {
        let factor = |factor: f64| significant(factor, 2);
        match self {
            Cell::Blank => String::new(),
            Cell::Unknown | Cell::SpeedUp(SpeedUp::Unknown) => "–".to_owned(),
            Cell::Solved { count, of } => format!("{} of {}", grouped(count as u64), grouped(of as u64)),
            Cell::Count(count) if count.fract() == 0.0 => grouped(count as u64),
            Cell::Count(count) => format!("{}.{}", grouped(count as u64), (10.0 * count.fract()) as u8),
            Cell::Time(0.0) => "0".to_owned(),
            Cell::Time(seconds) => duration(seconds),
            Cell::Share(share) => format!("{:.1}%", 100.0 * share),
            Cell::SpeedUp(SpeedUp::Measured { factor: 1.0, interval: None }) => "1".to_owned(),
            Cell::SpeedUp(SpeedUp::Measured { factor: measured, interval: None }) => factor(measured),
            Cell::SpeedUp(SpeedUp::Measured { factor: measured, interval: Some([low, high]) }) => {
                format!("{} ({}–{})", factor(measured), factor(low), factor(high))
            }
            Cell::SpeedUp(SpeedUp::AtLeast(bound)) => format!("≥{}", factor(bound)),
            Cell::SpeedUp(SpeedUp::AtMost(bound)) => format!("≤{}", factor(bound)),
            Cell::P(p) if p < 0.001 => "<0.001".to_owned(),
            Cell::P(p) => format!("{p:.3}"),
        }
    }
}

impl<'a> Table<'a> {
    fn new(lines: &'a [Line<'a>], columns: impl IntoIterator<Item = Column>) -> Table<'a> {
        let is_filled = |column: &Column, line: &Line| !column.cell(line).is_blank();
        let columns = columns
            .into_iter()
            .filter(|column| lines.iter().any(|line| is_filled(column, line)))
            .collect_vec();
        Table {
            lines: lines.iter().filter(|line| columns.iter().any(|column| is_filled(column, line))).collect(),
            columns,
        }
    }

    pub fn main(lines: &'a [Line<'a>]) -> Table<'a> {
        use Column::*;
        Table::new(lines, [Solved, Median, P90, Par2, SpeedUp, P, Disagreements])
    }

    /// A column of a paper has room for less.
    pub fn for_print(lines: &'a [Line<'a>]) -> Table<'a> {
        use Column::*;
        let solved = lines.iter().any(|line| !line.has_solved_all()).then_some(Solved);
        Table::new(lines, solved.into_iter().chain([Median, Par2, SpeedUp, P]))
    }

    pub fn parts_of_time(lines: &'a [Line<'a>]) -> Table<'a> {
        Table::new(lines, PARTS_OF_TIME.iter().map(Column::MedianOf))
    }

    pub fn counters(lines: &'a [Line<'a>]) -> Table<'a> {
        Table::new(lines, COUNTERS.iter().map(Column::MedianOf))
    }

    pub fn rule_levels(lines: &'a [Line<'a>]) -> Table<'a> {
        Table::new(lines, Level::ALL.map(Column::ShareSolved))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.lines.iter().flat_map(|line| self.columns.iter().map(|column| column.cell(line)))
    }

    /// `corner` heads the column of names.
    pub fn to_rows(&self, corner: &str) -> Rows {
        let row = |line: &&Line| {
            let givens = line.group.givens.map(|givens| format!(", {givens} givens")).unwrap_or_default();
            let cells = self.columns.iter().map(|column| column.cell(line).to_text());
            [format!("{}{givens}", printable(line.label))].into_iter().chain(cells).collect()
        };
        let header = [corner].into_iter().chain(self.columns.iter().map(|column| column.title()));
        [header.map(String::from).collect()].into_iter().chain(self.lines.iter().map(row)).collect()
    }
}
