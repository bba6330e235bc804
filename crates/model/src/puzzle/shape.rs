//! The board: cells, values and houses. Solvers learn all their geometry from here.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::geometry::Geometry;
use super::{
    BoxSize, Cell, Grid, House, HouseKind, Layout, ModelError, Overlap, Placement, Plan, Position, Regions,
    Rule, Value, Values,
};
use crate::words::listed;

/// The cells, values and houses of a kind of grid. Cloning one is cheap.
#[derive(Clone)]
pub struct Shape(Tables);

#[derive(Clone)]
enum Tables {
    /// The tables of plain boxes are built once and never freed, so that threads share no reference count.
    Plain(&'static Geometry),
    Other(Arc<Geometry>),
}

impl std::ops::Deref for Tables {
    type Target = Geometry;

    #[inline]
    fn deref(&self) -> &Geometry {
        match self {
            Tables::Plain(geometry) => geometry,
            Tables::Other(geometry) => geometry,
        }
    }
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
        let build = || Geometry::new(Plan::of_boxes(boxes), Vec::new());
        Shape(Tables::Plain(BUILT[boxes.height()][boxes.width()].get_or_init(build)))
    }

    #[doc(hidden)]
    pub fn new(plan: Plan) -> Result<Shape, ModelError> {
        plan.validate()?;
        Ok(Shape::build(plan, Vec::new()))
    }

    fn build(plan: Plan, rules: Vec<Rule>) -> Shape {
        match plan.box_size() {
            Some(boxes) if plan.layout == Layout::Square && rules.is_empty() => Shape::with_boxes(boxes),
            _ => Shape(Tables::Other(Geometry::new(plan, rules).into())),
        }
    }

    /// Returns the shape that has this plan, the houses of these rules, and those of no other rule.
    pub(super) fn with_rules(&self, rules: Vec<Rule>) -> Shape {
        if rules == self.0.rules { self.clone() } else { Shape::build(self.plan().clone(), rules) }
    }

    #[doc(hidden)]
    #[inline]
    pub fn plan(&self) -> &Plan {
        &self.0.plan
    }

    /// The rules that add houses, such as the diagonals.
    #[doc(hidden)]
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        &self.0.rules
    }

    /// The number of values, which is also the number of cells in a house.
    #[inline]
    pub fn size(&self) -> usize {
        self.0.plan.size
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.cell_count()).map(Cell::at)
    }

    /// The name of a cell, such as `r3c5`, or `l2r3c5` in a cube.
    pub fn cell_name(&self, cell: Cell) -> String {
        let ((row, column), size) = (self.position(cell), self.size());
        match self.plan().layout {
            Layout::Cube => format!("l{}r{}c{}", row / size + 1, row % size + 1, column + 1),
            _ => format!("r{}c{}", row + 1, column + 1),
        }
    }

    /// Finds the cell with a name such as `r3c5`, in upper or lower case.
    pub fn cell_named(&self, name: &str) -> Option<Cell> {
        let (layer, row, column) = match self.plan().layout {
            Layout::Cube => {
                let start = name.find(['r', 'R'])?;
                let layer = place_named(name[..start].strip_prefix(['l', 'L'])?)?;
                let (row, column) = position_named(&name[start..]).filter(|at| at.0 < self.size())?;
                (layer, row, column)
            }
            _ => position_named(name).map(|(row, column)| (0, row, column))?,
        };
        self.cell_at(layer * self.size() + row, column)
    }

    /// Writes `grid` as one line in reading order, with a space for each hole between overlapping grids.
    ///
    /// # Panics
    /// If the grid belongs to a smaller shape.
    pub fn line(&self, grid: &Grid) -> String {
        let symbol = |place: &Option<Cell>| place.map_or(' ', |cell| Value::symbol(grid[cell]).into());
        self.0.canvas.places.iter().map(symbol).collect()
    }

    /// Reads what [`Self::line`] writes, or the same without any of the holes.
    #[doc(hidden)]
    pub fn read_line(&self, line: &str) -> Result<Grid, ModelError> {
        let (places, found) = (&self.0.canvas.places, line.chars().count());
        let refuse = |cause: String| Err(ModelError::Line(cause));
        let has_holes = found != self.cell_count();
        if has_holes && found != places.len() {
            return refuse(format!(
                "{found} characters, but the shape ({}) takes {}",
                self.plan(),
                places.len()
            ));
        }
        let mut grid = Grid::empty(self);
        for (index, symbol) in line.chars().enumerate() {
            let value = Value::from_symbol(symbol).filter(|&value| self.values().contains(value));
            match if has_holes { places[index] } else { Some(Cell::at(index)) } {
                Some(cell) if value.is_some() || matches!(symbol, '.' | '0') => grid[cell] = value,
                Some(cell) => {
                    return refuse(format!(
                        "{} is {symbol:?}, which is neither a value nor '.'",
                        self.cell_name(cell)
                    ));
                }
                None if matches!(symbol, ' ' | '.' | '0') => {}
                None => {
                    return refuse(format!(
                        "character {} is {symbol:?}, but no grid has a cell there",
                        index + 1
                    ));
                }
            }
        }
        Ok(grid)
    }

    #[doc(hidden)]
    #[inline]
    pub fn has_holes(&self) -> bool {
        self.0.canvas.places.len() != self.cell_count()
    }

    /// The numbers of rows and of columns on the canvas.
    #[doc(hidden)]
    #[inline]
    pub fn extent(&self) -> (usize, usize) {
        (self.0.canvas.places.len() / self.0.canvas.width, self.0.canvas.width)
    }

    /// The name of a placement, such as `r3c5=7`.
    #[doc(hidden)]
    pub fn placement_name(&self, Placement { cell, value }: Placement) -> String {
        format!("{}={value}", self.cell_name(cell))
    }

    #[doc(hidden)]
    pub fn placement_named(&self, name: &str) -> Option<Placement> {
        let (cell, symbol) = name.split_once('=')?;
        let value =
            Value::from_symbol(symbol.parse().ok()?).filter(|&value| self.values().contains(value))?;
        Some(self.cell_named(cell)?.holding(value))
    }

    /// The cell in this row and column of the canvas, both from 0.
    #[doc(hidden)]
    #[inline]
    pub fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        self.0.canvas.cell_at((row, column))
    }

    /// A cell's row and column on the canvas, both from 0.
    #[doc(hidden)]
    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        self.0.canvas.positions[cell]
    }

    /// The cell that lies so many rows down and columns across. No step leaves a cube's layer.
    #[doc(hidden)]
    #[inline]
    pub fn step(&self, cell: Cell, (down, across): (isize, isize)) -> Option<Cell> {
        let (row, column) = self.position(cell);
        let layer = |row: usize| (self.plan().layout == Layout::Cube).then(|| row / self.size());
        let other_row = row.checked_add_signed(down).filter(|&other| layer(other) == layer(row))?;
        self.cell_at(other_row, column.checked_add_signed(across)?)
    }

    /// Lists `first` and the cells that further steps reach from it, up to an edge.
    #[doc(hidden)]
    pub fn ray(&self, first: Cell, step: (isize, isize)) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(first), move |&cell| self.step(cell, step))
    }

    /// The cells that share a side with this one.
    #[doc(hidden)]
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Parts the cells into areas whose cells are joined by their sides, each in reading order.
    #[doc(hidden)]
    pub fn areas(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let (mut left, mut areas): (BTreeSet<Cell>, _) = (cells.iter().copied().collect(), Vec::new());
        while let Some(first) = left.pop_first() {
            let (mut area, mut done) = (vec![first], 0);
            while let Some(&cell) = area.get(done) {
                area.extend(self.beside(cell).filter(|other| left.remove(other)));
                done += 1;
            }
            area.sort_unstable();
            areas.push(area);
        }
        areas
    }

    /// Finds the first of `cells` that is nearest to `to`, or gives `to` if there are none.
    #[doc(hidden)]
    pub fn nearest(&self, cells: &[Cell], to: Cell) -> Cell {
        let (row, column) = self.position(to);
        let distance =
            |&cell: &Cell| self.position(cell).0.abs_diff(row) + self.position(cell).1.abs_diff(column);
        cells.iter().copied().min_by_key(distance).unwrap_or(to)
    }

    /// The box or jigsaw region of a cell, or the refusal of a rule that needs one. A region that is also a row or a
    /// column is listed as that.
    pub(crate) fn region_of(&self, cell: Cell) -> Result<&House, &'static str> {
        let is_its_region = |house: &&House| match &self.plan().regions {
            Regions::Jigsaw(labels) => {
                house.cells.iter().all(|own| labels[own.index()] == labels[cell.index()])
            }
            _ => house.kind == HouseKind::Box,
        };
        self.houses_of(cell).find(is_its_region).ok_or("it needs boxes or regions")
    }

    /// The boxes, if the shape is one square of rows, columns and boxes, and nothing more.
    #[inline]
    #[doc(hidden)]
    pub fn boxes(&self) -> Option<BoxSize> {
        self.0.plain_boxes
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_classic(&self) -> bool {
        matches!(self.0, Tables::Plain(geometry) if geometry.plain_boxes == Some(BoxSize::CLASSIC))
    }

    #[inline]
    #[doc(hidden)]
    pub fn cell_count(&self) -> usize {
        self.0.peers.len()
    }

    #[doc(hidden)]
    #[inline]
    pub fn values(&self) -> Values {
        Values::up_to(self.size())
    }

    #[doc(hidden)]
    #[inline]
    pub fn houses(&self) -> &[House] {
        &self.0.houses
    }

    #[doc(hidden)]
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = &House> {
        self.0.houses_of[cell].iter().map(|&index| &self.0.houses[index])
    }

    /// The houses that contain both cells.
    #[doc(hidden)]
    #[inline]
    pub fn common_houses(&self, a: Cell, b: Cell) -> impl Iterator<Item = &House> {
        let of_b = &self.0.houses_of[b];
        self.houses_of(a).filter(|house| of_b.contains(&house.index))
    }

    /// The other cells that share a house with this one, in reading order.
    #[doc(hidden)]
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.0.peers[cell]
    }

    #[doc(hidden)]
    #[inline]
    pub fn overlaps(&self) -> &[Overlap] {
        &self.0.overlaps
    }

    /// Lists every placement (x_i_j_k), in the order of their DIMACS numbers.
    #[doc(hidden)]
    #[inline]
    pub fn placements(&self) -> impl Iterator<Item = Placement> + use<> {
        let values = self.values();
        self.cells().flat_map(move |cell| values.iter().map(move |value| cell.holding(value)))
    }
}

/// Parses a number that counts from 1 into a place that counts from 0.
fn place_named(text: &str) -> Option<usize> {
    Some(text).filter(|text| !text.starts_with('+'))?.parse::<u16>().ok()?.checked_sub(1).map(usize::from)
}

/// The position that a name such as `r3c5` stands for.
pub(super) fn position_named(name: &str) -> Option<Position> {
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((place_named(row)?, place_named(column)?))
}

impl PartialEq for Shape {
    #[inline]
    fn eq(&self, other: &Shape) -> bool {
        std::ptr::eq(&*self.0, &*other.0) || self.plan() == other.plan() && self.rules() == other.rules()
    }
}

impl Eq for Shape {}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut kinds: Vec<&str> = self.rules().iter().map(|rule| rule.kind().name).collect();
        kinds.dedup();
        match kinds[..] {
            [] => self.plan().fmt(f),
            _ => write!(f, "{} ({})", self.plan(), listed(kinds)),
        }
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
