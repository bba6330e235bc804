//! From a plan to the tables that solvers read: cells, houses, peers and overlaps.

use itertools::{Itertools, iproduct};

use super::{
    BoxSize, Cell, Constraint, House, HouseKind, Layout, Overlap, PerCell, Plan, Position, Regions, Rule,
};

pub(super) struct Geometry {
    pub plan: Plan,
    /// The rules that add houses to those of the plan.
    pub rules: Vec<Rule>,
    /// The box size, if the shape has nothing but the rows, columns and boxes of one square.
    pub plain_boxes: Option<BoxSize>,
    pub canvas: Canvas,
    /// The rows come first, then the columns, the boxes and all other houses.
    pub houses: Vec<House>,
    pub houses_of: PerCell<Vec<usize>>,
    pub peers: PerCell<Vec<Cell>>,
    pub overlaps: Vec<Overlap>,
}

/// The rectangle in which the squares lie. A place in none of them is a hole.
pub(super) struct Canvas {
    pub width: usize,
    /// The cell at each place in reading order. A hole is `None`.
    pub places: Vec<Option<Cell>>,
    pub positions: PerCell<Position>,
}

impl Canvas {
    fn new(plan: &Plan) -> Canvas {
        let corners = plan.corners();
        let width = plan.size + corners.iter().map(|corner| corner.1).max().unwrap_or(0);
        let height = plan.size + corners.iter().map(|corner| corner.0).max().unwrap_or(0);
        let is_cell = |&(row, column): &Position| {
            let covers = |start: usize, at: usize| (start..start + plan.size).contains(&at);
            corners.iter().any(|&(top, left)| covers(top, row) && covers(left, column))
        };
        let positions: PerCell<Position> = iproduct!(0..height, 0..width).filter(is_cell).collect();
        let mut places = vec![None; width * height];
        for (index, &(row, column)) in positions.iter().enumerate() {
            places[row * width + column] = Some(Cell::at(index));
        }
        Canvas { width, places, positions }
    }

    #[inline]
    pub fn cell_at(&self, (row, column): Position) -> Option<Cell> {
        if column >= self.width {
            return None;
        }
        *self.places.get(row.checked_mul(self.width)?.checked_add(column)?)?
    }
}

impl Geometry {
    #[cold]
    pub fn new(plan: Plan, rules: Vec<Rule>) -> Geometry {
        let canvas = Canvas::new(&plan);
        let mut houses = Houses { plan: &plan, canvas: &canvas, list: Vec::new() };
        houses.add_squares();
        houses.add_depth();
        rules.iter().for_each(|rule| houses.add_rule(rule));
        let houses = houses.list;

        let mut houses_of: PerCell<Vec<usize>> = canvas.positions.iter().map(|_| Vec::new()).collect();
        for house in &houses {
            house.cells.iter().for_each(|&cell| houses_of[cell].push(house.index));
        }
        let peers_of = |(place, around): (usize, &Vec<usize>)| {
            let cells = around.iter().flat_map(|&house| houses[house].cells.iter().copied());
            cells.filter(|cell| cell.index() != place).sorted_unstable().dedup().collect()
        };
        let peers = houses_of.iter().enumerate().map(peers_of).collect();
        let mut overlaps = Vec::new();
        for first in &houses {
            let crossing =
                first.cells.iter().flat_map(|&cell| &houses_of[cell]).filter(|&&other| other > first.index);
            let shared_twice = crossing.sorted_unstable().dedup_with_count().filter(|&(cells, _)| cells > 1);
            overlaps.extend(shared_twice.filter_map(|(_, &second)| Overlap::between(first, &houses[second])));
        }
        let plain_boxes =
            if plan.layout == Layout::Square && rules.is_empty() { plan.box_size() } else { None };
        Geometry { plan, rules, plain_boxes, canvas, houses, houses_of, peers, overlaps }
    }
}

struct Houses<'a> {
    plan: &'a Plan,
    canvas: &'a Canvas,
    list: Vec<House>,
}

impl Houses<'_> {
    /// Adds a house. One that is there already, as a samurai's shared boxes are, keeps its first name.
    fn add(&mut self, kind: HouseKind, number: usize, name: String, mut cells: Vec<Cell>) {
        cells.sort_unstable();
        if self.list.iter().all(|house| house.cells != cells) {
            self.list.push(House { index: self.list.len(), kind, number, name, cells });
        }
    }

    /// Divides a square into houses: `house_at` numbers them, and `place` puts the square on the canvas.
    fn divide(
        &mut self,
        (kind, word): (HouseKind, &str),
        suffix: &str,
        house_at: impl Fn(Position) -> usize,
        place: impl Fn(Position) -> Position,
    ) {
        let size = self.plan.size;
        let mut parts = vec![Vec::new(); size];
        iproduct!(0..size, 0..size).for_each(|at| parts[house_at(at)].extend(self.canvas.cell_at(place(at))));
        for (number, cells) in (1..).zip(parts) {
            self.add(kind, number, format!("{word} {number}{suffix}"), cells);
        }
    }

    fn add_squares(&mut self) {
        let plan = self.plan;
        for (kind, (square, (top, left))) in iproduct!(
            [HouseKind::Row, HouseKind::Column, HouseKind::Box],
            plan.corners().into_iter().enumerate()
        ) {
            let (suffix, place) = (&plan.square_suffix(square), |(row, column)| (top + row, left + column));
            match (kind, &plan.regions) {
                (HouseKind::Row, _) => self.divide((kind, "row"), suffix, |at| at.0, place),
                (HouseKind::Column, _) => self.divide((kind, "column"), suffix, |at| at.1, place),
                (_, Regions::Boxes(boxes)) => {
                    self.divide((kind, "box"), suffix, |at| boxes.number_at(at), place)
                }
                (_, Regions::Jigsaw(regions)) => self.divide(
                    (kind, "region"),
                    suffix,
                    |(row, column)| regions[row * plan.size + column].into(),
                    place,
                ),
                (_, Regions::None) => {}
            }
        }
    }

    /// Adds the houses that run through the layers, if the shape is a cube.
    fn add_depth(&mut self) {
        if self.plan.layout != Layout::Cube {
            return;
        }
        let size = self.plan.size;
        for slice in 0..size {
            let in_row = |(layer, column)| (layer * size + slice, column);
            let in_column = |(layer, row)| (layer * size + row, slice);
            let suffix = |line| format!(" of the slice through {line} {}", slice + 1);
            self.divide((HouseKind::Pillar, "pillar"), &suffix("row"), |at| at.1, in_row);
            if let Some(boxes) = self.plan.box_size() {
                self.divide((HouseKind::Extra, "box"), &suffix("row"), |at| boxes.number_at(at), in_row);
                self.divide(
                    (HouseKind::Extra, "box"),
                    &suffix("column"),
                    |at| boxes.number_at(at),
                    in_column,
                );
            }
        }
    }

    fn add_rule(&mut self, rule: &Rule) {
        for constraint in rule.constraints() {
            if let Constraint::House { name, cells } = constraint {
                let number = 1 + self.list.iter().filter(|house| house.kind == HouseKind::Extra).count();
                self.add(HouseKind::Extra, number, name.clone(), cells.clone());
            }
        }
    }
}
