//! `unica stats`

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::options::Common;
use super::output::Destination;
use super::source::{Source, unreadable};
use super::{Exit, Failure, console};
use crate::format::read::Report;
use crate::format::write::table::{Field, Table, TableFormat, to_json_text};
use crate::render::plot::{self, Series};
use crate::stats::table::{Aggregator, Figure, MOST_GROUPS};
use crate::words::listed;

const MOST_PANELS: usize = 40;
/// They tell rows apart, so there is nothing to say about them unless the user asks.
const NAMES_OF_ROWS: [&str; 10] = [
    "index",
    "id",
    "puzzle",
    "solution",
    "other_solution",
    "partial",
    "spec",
    "reason",
    "repeat",
    "solution_hash",
];

/// Summarise the columns of a report: counts, quantiles, histograms and correlations
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unica stats report.csv --by rules_level -o levels.svg")]
pub(super) struct Args {
    /// A table in CSV or JSON Lines; `-` reads standard input
    #[arg(value_name = "FILE", default_value = "-")]
    report: PathBuf,
    /// Summarise the rows of each value of these columns apart
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    by: Vec<String>,
    /// The columns to summarise [default: all but ids and grids]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    columns: Vec<String>,
    /// [default: by the extension of the output, or else csv]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A row for each figure: group,column,statistic,key,value
    Csv,
    /// The figures by group and column
    Json,
    /// The counts and histograms as bars
    Svg,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let format = match (args.format, args.destination.extension().as_deref()) {
        (Some(format), _) => format,
        (None, Some("json")) => Format::Json,
        (None, Some("svg")) => Format::Svg,
        (None, Some(other @ ("xlsx" | "jsonl" | "png"))) => {
            return Err(format!("cannot write a .{other} file; name it .csv, .json or .svg").into());
        }
        (None, _) => Format::Csv,
    };
    let source = Source::from_path(&args.report);
    let figures = args.figures(&source).map_err(|error| unreadable(&source.name(), &error))?;
    let text = match format {
        Format::Csv => as_csv(&figures),
        Format::Json => format!("{}\n", to_json_text(&as_json(&figures))).into_bytes(),
        Format::Svg => {
            let mut panels = as_panels(&figures);
            if panels.len() > MOST_PANELS && !common.quiet {
                console::warning(&format!(
                    "only {MOST_PANELS} of {} panels are drawn; choose with --columns",
                    panels.len()
                ));
            }
            panels.truncate(MOST_PANELS);
            plot::bars(&panels).into_bytes()
        }
    };
    args.destination.open(&[source])?.complete(&text)?;
    Ok(Exit::Done)
}

impl Args {
    fn figures(&self, source: &Source) -> std::io::Result<Vec<Figure>> {
        let mut report = Report::open(source.open()?)?;
        let names = report.names.clone();
        let place = |wanted: &String| {
            let place = names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
            place.ok_or_else(|| {
                std::io::Error::other(format!("it has no column {wanted}, but {}", listed(&names)))
            })
        };
        let by: Vec<usize> = self.by.iter().map(place).collect::<Result<_, _>>()?;
        let mut columns: Vec<usize> = self.columns.iter().map(place).collect::<Result<_, _>>()?;
        if columns.is_empty() {
            columns.extend(
                (0..names.len())
                    .filter(|column| !by.contains(column) && !NAMES_OF_ROWS.contains(&&*names[*column])),
            );
        }
        let mut tally = Aggregator::new(columns.iter().map(|&column| names[column].clone()).collect());
        while let Some(row) = report.next_row()? {
            let group = by
                .iter()
                .map(|&column| if row[column].is_empty() { "(empty)" } else { &row[column] })
                .collect::<Vec<_>>()
                .join(", ");
            if !tally.add(&group, columns.iter().map(|&column| &*row[column])) {
                return Err(std::io::Error::other(format!("--by makes over {MOST_GROUPS} groups of it")));
            }
        }
        Ok(tally.figures())
    }
}

fn as_csv(figures: &[Figure]) -> Vec<u8> {
    let table = Table {
        format: TableFormat::Csv,
        names: ["group", "column", "statistic", "key", "value"].map(String::from).into(),
    };
    let rows = figures.iter().map(|figure| {
        [
            (*figure.group).into(),
            (*figure.column).into(),
            Field::Word(figure.statistic),
            (*figure.key).into(),
            Field::Real(figure.value),
        ]
        .into_iter()
    });
    [table.header(), table.rows(rows)].concat()
}

fn as_json(figures: &[Figure]) -> Json {
    let of_group = |figures: &[Figure]| {
        let mut group = json!({"group": figures[0].group, "rows": 0, "columns": {}});
        for Figure { column, statistic, key, value, .. } in figures {
            *match (*statistic, key.is_empty()) {
                ("rows", _) => &mut group["rows"],
                (_, true) => &mut group["columns"][column][statistic],
                (_, false) => &mut group["columns"][column][statistic][key],
            } = Field::Real(*value).into_json();
        }
        group
    };
    figures.chunk_by(|a, b| a.group == b.group).map(of_group).collect()
}

fn as_panels(figures: &[Figure]) -> Vec<Series<(String, f64)>> {
    let panel = |figures: &[Figure]| {
        let bars = figures.iter().filter(|figure| ["count", "histogram"].contains(&figure.statistic));
        let Figure { group, column, .. } = &figures[0];
        let name = if group.is_empty() { column.clone() } else { format!("{column} ({group})") };
        Series { name, values: bars.map(|figure| (figure.key.clone(), figure.value)).collect() }
    };
    figures
        .chunk_by(|a, b| (&a.group, &a.column) == (&b.group, &b.column))
        .map(panel)
        .filter(|panel| !panel.values.is_empty())
        .collect()
}
