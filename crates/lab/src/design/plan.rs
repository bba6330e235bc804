//! A design as it is handed over: a list of plots, or a grid of names.

use itertools::Itertools;
use textwrap::core::display_width;
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_model::puzzle::BoxSize;
use unica_model::words::printable;

use super::Square;

/// A square and the name of each symbol. Without names, the symbols are numbered from 1.
pub struct Labelled {
    pub square: Square,
    pub labels: Vec<String>,
}

/// One or two squares laid over each other.
pub struct Plan {
    /// The name of each square's column in the plot list.
    pub names: &'static [&'static str],
    /// This is empty if there is no such design.
    pub layers: Vec<Labelled>,
    pub boxes: Option<BoxSize>,
}

impl Plan {
    pub fn table(&self, format: TableFormat) -> Table {
        let names = ["plot", "row", "column"]
            .into_iter()
            .chain(self.boxes.map(|_| "box"))
            .chain(self.names.iter().copied());
        Table { format, names: names.map(String::from).collect() }
    }

    pub fn plot_list(&self, table: &Table) -> Vec<u8> {
        let cells = self.layers.first().into_iter().flat_map(|layer| layer.square.cells());
        let rows = cells.enumerate().map(|(plot, cell)| {
            let places =
                [plot, cell.0, cell.1].into_iter().chain(self.boxes.map(|boxes| boxes.number_at(cell)));
            let treatments = self.layers.iter().map(move |Labelled { square, labels }| {
                labels.get(square[cell]).map_or(Field::from(square[cell] + 1), |label| label.as_str().into())
            });
            places.map(|place| Field::from(place + 1)).chain(treatments)
        });
        [table.header(), table.rows(rows)].concat()
    }

    pub fn grid(&self) -> String {
        let Some(first) = self.layers.first() else { return String::new() };
        let text = |cell| {
            let label = |Labelled { square, labels }: &Labelled| {
                labels
                    .get(square[cell])
                    .map_or_else(|| (square[cell] + 1).to_string(), |label| printable(label).into())
            };
            self.layers.iter().map(label).join("/")
        };
        let texts = first.square.cells().map(text).collect_vec();
        let width = texts.iter().map(|text| display_width(text)).max().unwrap_or(0);
        let order = first.square.order();
        let (box_height, box_width) =
            self.boxes.map_or((order, order), |boxes| (boxes.height(), boxes.width()));
        let padded = |text: &String| " ".repeat(width - display_width(text)) + text;
        let line = |row: &[String]| {
            row.chunks(box_width).map(|part| part.iter().map(padded).join(" ")).join("   ") + "\n"
        };
        texts
            .chunks(box_height * order)
            .map(|band| band.chunks(order).map(line).collect::<String>())
            .join("\n")
    }
}
