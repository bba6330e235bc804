//! Reading a Latin square whose symbols may be any words: as rows of symbols, or as a plot list.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use itertools::Itertools;
use unica_model::charset::read_text;
use unica_model::format::read::Report;
use unica_model::words::counted;

use super::{LARGEST_LATIN, Labelled, Square};

const LONGEST_INPUT: u64 = 4 << 20;

impl Labelled {
    pub fn read(input: impl Read) -> Result<Labelled, String> {
        let mut input = input.take(LONGEST_INPUT + 1);
        let text = &*read_text(&mut input).map_err(|error| error.to_string())?;
        if input.limit() == 0 {
            return Err("it is too long to be one square".to_owned());
        } else if text.contains(char::REPLACEMENT_CHARACTER) {
            // Two symbols that differ only in such letters would pass for one.
            return Err("it is not text in UTF-8; save a workbook as CSV".to_owned());
        }
        let header = text.trim_start().lines().next().unwrap_or_default().to_lowercase();
        let is_plot_list = header.contains("row") && header.contains("column");
        Labelled::new(if is_plot_list { plot_list(text)? } else { drawing(text)? })
    }

    fn new(rows: Vec<Vec<String>>) -> Result<Labelled, String> {
        let order = rows.len();
        if !(1..=LARGEST_LATIN).contains(&order) {
            return Err(format!("it has {order} rows, and a square may have from 1 to {LARGEST_LATIN}"));
        }
        if let Some((row, cells)) = rows.iter().find_position(|cells| cells.len() != order) {
            let [cells, rows] =
                [(cells.len(), "symbol"), (order, "row")].map(|(n, noun)| counted(n as u64, noun));
            return Err(format!("row {} has {cells}, but the square has {rows}", row + 1));
        }
        let name = |(row, column): (usize, usize)| format!("r{}c{}", row + 1, column + 1);
        let mut square = Square::new(order, |_, _| 0);
        for cell @ (row, column) in square.cells() {
            let label = &rows[row][column];
            if ["", "."].contains(&label.as_str()) {
                return Err(format!("{} is empty, and the square must be full", name(cell)));
            }
            square[cell] = rows[0].iter().position(|first| first == label).ok_or_else(|| {
                format!("it is not a Latin square: {} holds {label}, which row 1 lacks", name(cell))
            })?;
            let mut earlier =
                (0..column).map(|left| (row, left)).chain((0..row).map(|above| (above, column)));
            if let Some(other) = earlier.find(|&other| square[other] == square[cell]) {
                return Err(format!(
                    "it is not a Latin square: {} and {} both hold {label}",
                    name(other),
                    name(cell)
                ));
            }
        }
        Ok(Labelled { square, labels: rows[0].clone() })
    }
}

/// Symbols are parted by commas, semicolons, tabs or spaces, or else are single characters. A whole
/// square may be on one line.
fn drawing(text: &str) -> Result<Vec<Vec<String>>, String> {
    let mut rows: Vec<Vec<String>> =
        match [b'\t', b';', b','].into_iter().find(|byte| text.as_bytes().contains(byte)) {
            Some(delimiter) => {
                let mut builder = csv::ReaderBuilder::new();
                builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
                builder
                    .from_reader(text.as_bytes())
                    .deserialize()
                    .try_collect()
                    .map_err(|error| error.to_string())?
            }
            None => text.lines().map(|line| line.split_whitespace().map(str::to_owned).collect()).collect(),
        };
    rows.retain(|row| row.iter().any(|symbol| !symbol.is_empty()));
    if rows.iter().all(|row| row.len() == 1) {
        rows = rows.iter().map(|row| row[0].chars().map(String::from).collect()).collect();
    }
    Ok(match &rows[..] {
        [all] if all.len().isqrt().pow(2) == all.len() => {
            all.chunks(all.len().isqrt()).map(<[_]>::to_vec).collect()
        }
        _ => rows,
    })
}

fn plot_list(text: &str) -> Result<Vec<Vec<String>>, String> {
    let mut report =
        Report::open(Box::new(Cursor::new(text.to_owned()))).map_err(|error| error.to_string())?;
    let [row, column, treatment] = ["row", "column", "treatment"].map(|wanted| {
        let place = report.names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        place.ok_or_else(|| format!("a plot list needs a column called {wanted}"))
    });
    let (row, column, treatment, mut plots) = (row?, column?, treatment?, BTreeMap::new());
    while let Some(fields) = report.next_row().map_err(|error| error.to_string())? {
        let number = |place: usize| {
            let number =
                fields[place].trim().parse().ok().filter(|number| (1..=LARGEST_LATIN).contains(number));
            number.ok_or_else(|| {
                let (plot, name) = (plots.len() + 1, &report.names[place]);
                format!("plot {plot} has {name} {:?}, not a number from 1 to {LARGEST_LATIN}", fields[place])
            })
        };
        let (row, column) = (number(row)?, number(column)?);
        if plots.insert((row, column), fields[treatment].trim().to_owned()).is_some() {
            return Err(format!("r{row}c{column} is listed twice"));
        }
    }
    let order = plots.keys().map(|&(row, column)| row.max(column)).max().unwrap_or(0);
    let label = |row, column| plots.get(&(row, column)).cloned().unwrap_or_default();
    Ok((1..=order).map(|row| (1..=order).map(|column| label(row, column)).collect()).collect())
}
