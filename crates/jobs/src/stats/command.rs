//! `stats`: figures about the columns of a report.

use std::path::PathBuf;

use serde_json::{Value as Json, json};
use unica_model::Refusal;
use unica_model::format::read::Report;
use unica_model::format::write::table::{Field, Table, TableFormat, to_json_text};
use unica_model::words::listed;

use super::censoring::Censoring;
use super::table::{Aggregator, Figure};
use crate::command::Command;
use crate::plot::{self, Series};
use crate::run::{Context, Destination, Exit, Source};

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

pub const COMMAND: Command = Command::new::<Options>(
    "stats",
    "Summarise the columns of a report: counts, quantiles, histograms and correlations",
    "Example:\n  unica stats report.csv --by rules_level -o levels.svg",
    run,
);

crate::options! {
    struct Options {
        /// A table in CSV or JSON Lines; `-` reads standard input
        #[option(positional, value = "FILE", default = "-")]
        report: PathBuf,
        /// Summarise the rows of each value of these columns apart
        #[option(value = "COLUMN")]
        by: Vec<String>,
        /// The columns to summarise [default: all but ids and grids]
        #[option(value = "LIST")]
        columns: Vec<String>,
        /// [default: by the extension of the output, or else csv]
        format: Option<Format>,
        destination: Destination,
    }
}

crate::choices! {
    enum Format {
        /// A row for each figure: group,column,statistic,key,value
        Csv = "csv",
        /// The same rows with tabs
        Tsv = "tsv",
        /// The figures by group and column
        Json = "json",
        /// The counts and histograms as bars
        Svg = "svg",
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let options: Options = context.options()?;
    let format = match (options.format, options.destination.extension().as_deref()) {
        (Some(format), _) => format,
        (None, Some("json")) => Format::Json,
        (None, Some("svg")) => Format::Svg,
        (None, Some("tsv")) => Format::Tsv,
        (None, _) => {
            options.destination.require_among(&["csv", "tsv", "json", "svg"]).map(|()| Format::Csv)?
        }
    };
    let source = Source::from_path(&options.report);
    let figures =
        options.figures(&source, context).map_err(|error| Refusal::unreadable(source.name(), error))?;
    let text = match format {
        Format::Csv => as_table(&figures, TableFormat::Csv),
        Format::Tsv => as_table(&figures, TableFormat::Tsv),
        Format::Json => format!("{}\n", to_json_text(&as_json(&figures))).into_bytes(),
        Format::Svg => {
            let mut panels = as_panels(&figures);
            if panels.len() > MOST_PANELS {
                context.console.warn(&format!(
                    "only {MOST_PANELS} of {} panels are drawn; choose with --columns",
                    panels.len()
                ));
            }
            panels.truncate(MOST_PANELS);
            plot::bars(&panels, 2).to_svg().into_bytes()
        }
    };
    let output = options.destination.open(&[source], context)?;
    if figures.is_empty() && output.would_replace() {
        return Err(output.leave_earlier("the table has no row"));
    }
    output.complete(&text).map(|()| Exit::Done)
}

impl Options {
    fn figures(&self, source: &Source, context: &Context) -> std::io::Result<Vec<Figure>> {
        let mut report = Report::open(source.open(&*context.console)?)?;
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
        let censoring = Censoring::new(&names);
        while let Some(row) = report.next_row()? {
            let group = by
                .iter()
                .map(|&column| if row[column].is_empty() { "(empty)" } else { &row[column] })
                .collect::<Vec<_>>()
                .join(", ");
            let fields = columns.iter().map(|&column| (&*row[column], censoring.standing(&row, column)));
            tally.add(&group, fields).map_err(std::io::Error::other)?;
        }
        if !tally.has_correlations() {
            context
                .console
                .remark("There are too many columns for correlations; choose some with --columns.");
        }
        Ok(tally.figures())
    }
}

fn as_table(figures: &[Figure], format: TableFormat) -> Vec<u8> {
    let table = Table::new(format, &["group", "column", "statistic", "key", "value"]);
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
        let bars = bars.map(|figure| (figure.key.clone(), figure.value));
        let unsolved = figures.iter().filter(|figure| figure.statistic == "unsolved");
        let Figure { group, column, .. } = &figures[0];
        let name = if group.is_empty() { column.clone() } else { format!("{column} ({group})") };
        Series {
            name,
            values: bars.chain(unsolved.map(|figure| ("unsolved".to_owned(), figure.value))).collect(),
        }
    };
    figures
        .chunk_by(|a, b| (&a.group, &a.column) == (&b.group, &b.column))
        .map(panel)
        .filter(|panel| !panel.values.is_empty())
        .collect()
}
