//! The board: cells, values and houses. Solvers learn all their geometry from here.

use std::fmt;
use std::sync::OnceLock;

use super::{BoxSize, Cell, House, HouseKind, Overlap, PerCell, Placement, Value, Values};

/// The cells, values and houses of a kind of grid. Cloning one is free.
#[derive(Clone)]
pub struct Shape(&'static Geometry);

struct Geometry {
    boxes: BoxSize,
    /// Rows, then columns, then boxes.
    houses: Vec<House>,
    houses_of: PerCell<Vec<usize>>,
    peers: PerCell<Vec<Cell>>,
    overlaps: Vec<Overlap>,
}

impl Shape {
    /// The 9x9 grid with 3x3 boxes.
    #[inline]
    pub fn classic() -> Shape {
        Shape::with_boxes(BoxSize::CLASSIC)
    }

    /// The square grid that is tiled by these boxes.
    #[inline]
    pub fn with_boxes(boxes: BoxSize) -> Shape {
        const SIDES: usize = BoxSize::LONGEST_SIDE + 1;
        static BUILT: [[OnceLock<Geometry>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        Shape(BUILT[boxes.height()][boxes.width()].get_or_init(|| Geometry::new(boxes)))
    }

    /// The number of values, which is also the number of cells in a house.
    #[inline]
    pub fn size(&self) -> usize {
        self.0.boxes.size()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.cell_count()).map(Cell::at)
    }

    /// The name of a cell, such as `r3c5`.
    pub fn cell_name(&self, cell: Cell) -> String {
        let (row, column) = self.position(cell);
        format!("r{}c{}", row + 1, column + 1)
    }

    /// The cell with a name such as `r3c5`.
    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        let place = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        self.cell_at(place(row)?, place(column)?)
    }

    /// The name of a placement, such as `r3c5=7`.
    pub(crate) fn placement_name(&self, Placement { cell, value }: Placement) -> String {
        format!("{}={value}", self.cell_name(cell))
    }

    pub(crate) fn placement_named(&self, name: &str) -> Option<Placement> {
        let (cell, symbol) = name.split_once('=')?;
        let value =
            Value::from_symbol(symbol.parse().ok()?).filter(|&value| self.values().contains(value))?;
        Some(self.cell_named(cell)?.holding(value))
    }

    /// The cell in this row and column, both from 0.
    pub(crate) fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        (row < self.size() && column < self.size()).then(|| Cell::at(row * self.size() + column))
    }

    /// A cell's row and column, both from 0.
    pub(crate) fn position(&self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.size(), cell.index() % self.size())
    }

    #[inline]
    pub(crate) fn boxes(&self) -> BoxSize {
        self.0.boxes
    }

    #[inline]
    pub(crate) fn is_classic(&self) -> bool {
        self.0.boxes == BoxSize::CLASSIC
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.0.peers.len()
    }

    pub(crate) fn values(&self) -> Values {
        Values::up_to(self.size())
    }

    pub(crate) fn houses(&self) -> &[House] {
        &self.0.houses
    }

    pub(crate) fn houses_of(&self, cell: Cell) -> impl Iterator<Item = &House> {
        self.0.houses_of[cell].iter().map(|&index| &self.0.houses[index])
    }

    /// The houses that contain both cells.
    pub(crate) fn common_houses(&self, a: Cell, b: Cell) -> impl Iterator<Item = &House> {
        let of_b = &self.0.houses_of[b];
        self.houses_of(a).filter(|house| of_b.contains(&house.index))
    }

    /// The other cells that share a house with this one, in reading order.
    pub(crate) fn peers(&self, cell: Cell) -> &[Cell] {
        &self.0.peers[cell]
    }

    pub(crate) fn overlaps(&self) -> &[Overlap] {
        &self.0.overlaps
    }

    /// Every x_i_j_k, in the order of their DIMACS numbers.
    pub(crate) fn placements(&self) -> impl Iterator<Item = Placement> + use<> {
        let values = self.values();
        self.cells().flat_map(move |cell| values.iter().map(move |value| cell.holding(value)))
    }
}

impl Geometry {
    #[cold]
    fn new(boxes: BoxSize) -> Geometry {
        let size = boxes.size();
        let cells = (0..size * size).map(Cell::at);
        let place_in = |kind, cell: Cell| {
            let (row, column) = (cell.index() / size, cell.index() % size);
            match kind {
                HouseKind::Row => row,
                HouseKind::Column => column,
                HouseKind::Box => row / boxes.height() * boxes.height() + column / boxes.width(),
            }
        };
        let mut houses = Vec::new();
        for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box] {
            for place in 0..size {
                let cells = cells.clone().filter(|&cell| place_in(kind, cell) == place).collect();
                houses.push(House { index: houses.len(), kind, number: place + 1, cells });
            }
        }

        let around = |cell| houses.iter().filter(move |house| house.contains(cell));
        let houses_of = cells.clone().map(|cell| around(cell).map(|house| house.index).collect()).collect();
        let peers_of = |cell| {
            let mut peers: Vec<Cell> = around(cell).flat_map(|house| &house.cells).copied().collect();
            peers.sort_unstable();
            peers.dedup();
            peers.retain(|&peer| peer != cell);
            peers
        };
        let peers = cells.map(peers_of).collect();
        let pairs = houses
            .iter()
            .flat_map(|first| houses[first.index + 1..].iter().map(move |second| (first, second)));
        let overlaps = pairs.filter_map(|(first, second)| Overlap::between(first, second)).collect();
        Geometry { boxes, houses, houses_of, peers, overlaps }
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Shape) -> bool {
        self.boxes() == other.boxes()
    }
}

impl Eq for Shape {}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0} with {1} boxes", self.size(), self.boxes())
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_shape_has_the_known_counts() {
        let shape = Shape::classic();
        assert_eq!((shape.houses().len(), shape.overlaps().len()), (27, 54));
        assert!(shape.cells().all(|cell| shape.peers(cell).len() == 20));
    }

    #[test]
    fn boxes_are_numbered_in_reading_order() {
        let fourth_box = |boxes: &str| {
            let shape = Shape::with_boxes(boxes.parse().unwrap());
            let names: Vec<_> = shape.houses()[15].cells.iter().map(|&cell| shape.cell_name(cell)).collect();
            format!("{}: {}", shape.houses()[15], names.join(" "))
        };
        assert_eq!(fourth_box("2x3"), "box 4: r3c4 r3c5 r3c6 r4c4 r4c5 r4c6");
        assert_eq!(fourth_box("3x2"), "box 4: r4c1 r4c2 r5c1 r5c2 r6c1 r6c2");
    }

    #[test]
    fn names_off_the_grid_are_no_cells() {
        let shape = Shape::classic();
        assert_eq!(shape.cell_named("r3c5").map(Cell::index), Some(22));
        assert_eq!(["r0c1", "r1c10", "r10c1", "c1r1", ""].map(|name| shape.cell_named(name)), [None; 5]);
    }
}
