//! What a shape is made from: a size, an arrangement of grids, and their regions.

use super::{BoxSize, ModelError, Value};

/// Cells are numbered in 16 bits, and a canvas must stay drawable.
const LARGEST_CANVAS: usize = 100;
const MOST_CELLS: usize = 4096;

/// A row and a column of the canvas, both from 0.
pub type Position = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub size: usize,
    pub layout: Layout,
    pub regions: Regions,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    Square,
    /// Squares start at these positions, and share the cells where they overlap.
    Overlapping(Vec<Position>),
    /// A cube has as many layers as values. On the canvas they lie one below the other.
    Cube,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Regions {
    /// There are no regions, as in a Latin square.
    None,
    Boxes(BoxSize),
    /// The region of each cell, numbered from 0 in the order of their first cells.
    Jigsaw(Vec<u8>),
}

impl Layout {
    /// Lays out four squares that each share a corner box with a fifth.
    pub fn samurai(boxes: BoxSize) -> Layout {
        let (down, across) = (boxes.size() - boxes.height(), boxes.size() - boxes.width());
        let steps = [(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)];
        Layout::Overlapping(steps.map(|(row, column)| (row * down, column * across)).into())
    }
}

impl Regions {
    /// Makes the regions from a label for each cell. Labels that describe boxes give [`Regions::Boxes`].
    pub fn labelled<T: PartialEq + ToString>(size: usize, labels: &[T]) -> Result<Regions, ModelError> {
        if labels.len() != size * size {
            let (found, cells) = (labels.len(), size * size);
            return Err(ModelError::Shape(format!(
                "the regions name {found} cells, and the grid has {cells}"
            )));
        }
        let (mut seen, mut numbers) = (Vec::new(), Vec::new());
        for label in labels {
            if !seen.contains(&label) {
                let cells = labels.iter().filter(|&other| other == label).count();
                if cells != size {
                    let (label, cells) = (label.to_string(), crate::words::counted(cells as u64, "cell"));
                    return Err(ModelError::Shape(format!(
                        "the region {label:?} has {cells}, and needs {size}"
                    )));
                }
                seen.push(label);
            }
            numbers.extend(seen.iter().position(|&known| known == label).map(|number| number as u8));
        }
        let is_tiled_by = |boxes: &BoxSize| {
            let number_at = |place: usize| boxes.number_at((place / size, place % size));
            boxes.size() == size
                && numbers.iter().enumerate().all(|(place, &own)| usize::from(own) == number_at(place))
        };
        let boxes = (2..size).filter_map(|height| BoxSize::new(height, size / height).ok()).find(is_tiled_by);
        Ok(boxes.map_or(Regions::Jigsaw(numbers), Regions::Boxes))
    }
}

impl Plan {
    pub fn of_boxes(boxes: BoxSize) -> Plan {
        Plan { size: boxes.size(), layout: Layout::Square, regions: Regions::Boxes(boxes) }
    }

    pub(super) fn validate(&self) -> Result<(), ModelError> {
        let size = self.size;
        let refuse = |cause: String| Err(ModelError::Shape(cause));
        match (&self.layout, &self.regions) {
            _ if !(1..=Value::MAX).contains(&size) => {
                refuse(format!("the size is {size}, and must be from 1 to {}", Value::MAX))
            }
            (_, Regions::Boxes(boxes)) if boxes.size() != size => {
                refuse(format!("{boxes} boxes do not fit size {size}"))
            }
            (Layout::Square, _) => Ok(()),
            (_, Regions::Jigsaw(_)) => refuse("only a single square can have jigsaw regions".to_owned()),
            (Layout::Cube, Regions::Boxes(boxes)) if boxes.height() != boxes.width() => {
                refuse(format!("a cube needs square boxes, and these are {boxes}"))
            }
            (Layout::Overlapping(corners), _) if corners.is_empty() => {
                refuse("the layout names no grid".to_owned())
            }
            (Layout::Overlapping(corners), _)
                if corners.iter().any(|&(row, column)| row.max(column) > LARGEST_CANVAS - size) =>
            {
                refuse(format!("the grids must lie within {LARGEST_CANVAS} rows and columns"))
            }
            _ if self.corners().len() * size * size > MOST_CELLS => {
                refuse(format!("the grids together have over {MOST_CELLS} cells"))
            }
            _ => Ok(()),
        }
    }

    /// The first cell of each square on the canvas.
    pub fn corners(&self) -> Vec<Position> {
        match &self.layout {
            Layout::Square => vec![(0, 0)],
            Layout::Overlapping(corners) => corners.clone(),
            Layout::Cube => (0..self.size).map(|layer| (layer * self.size, 0)).collect(),
        }
    }

    /// The words that tell a house of one square from those of the others.
    pub fn square_suffix(&self, square: usize) -> String {
        match self.layout {
            Layout::Square => String::new(),
            Layout::Overlapping(_) => format!(" of grid {}", square + 1),
            Layout::Cube => format!(" of layer {}", square + 1),
        }
    }

    pub fn box_size(&self) -> Option<BoxSize> {
        if let Regions::Boxes(boxes) = self.regions { Some(boxes) } else { None }
    }

    pub fn is_samurai(&self) -> bool {
        self.box_size().is_some_and(|boxes| self.layout == Layout::samurai(boxes))
    }
}

impl std::fmt::Display for Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let size = self.size;
        match &self.layout {
            Layout::Square => write!(f, "{size}x{size}"),
            Layout::Overlapping(_) if self.is_samurai() => write!(f, "samurai of {size}x{size} grids"),
            Layout::Overlapping(corners) => write!(f, "{} overlapping {size}x{size} grids", corners.len()),
            Layout::Cube => write!(f, "{size}x{size}x{size} cube"),
        }?;
        match self.regions {
            Regions::None if self.layout == Layout::Square => write!(f, " Latin square"),
            Regions::None => write!(f, " without boxes"),
            Regions::Boxes(boxes) => write!(f, " with {boxes} boxes"),
            Regions::Jigsaw(_) => write!(f, " with jigsaw regions"),
        }
    }
}
