//! Graph colouring: a vertex for each cell, an edge between peers, and the givens as a colouring
//! to extend. The order is Brélaz's DSATUR: next comes the vertex that sees the most colours, and of
//! those the one with the most uncoloured neighbours.

use unica_model::puzzle::{Cell, Counter, Effort, Grid, PerCell, Placement, Puzzle, Shape, Value, Values};

use super::{End, Engine, Searched, Visitor, end_of, show};

pub(super) struct Colouring;

struct Graph<'a> {
    shape: &'a Shape,
    colours: Grid,
    vertices: PerCell<Vertex>,
}

struct Vertex {
    /// For each colour, the neighbours that have it. A colour that is not allowed counts as one.
    seen: [u8; Value::MAX],
    saturation: Values,
    uncoloured_neighbours: usize,
}

impl Engine for Colouring {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        let shape = puzzle.shape();
        let vertex = |cell| {
            let (mut seen, saturation) = ([0; Value::MAX], shape.values() - puzzle.allowed(cell));
            saturation.iter().for_each(|colour| seen[colour.index()] = 1);
            Vertex { seen, saturation, uncoloured_neighbours: shape.peers(cell).len() }
        };
        let mut graph = Graph { shape, colours: Grid::empty(shape), vertices: PerCell::new(shape, vertex) };
        for given in puzzle.givens().placements() {
            if graph.vertices[given.cell].saturation.contains(given.value) {
                return End::Exhausted;
            }
            graph.colour(given);
        }
        end_of(graph.extend(effort, visit))
    }
}

impl Graph<'_> {
    fn extend(&mut self, effort: &mut Effort, visit: Visitor) -> Searched {
        effort.visit_node()?;
        let urgency =
            |&cell: &Cell| (self.vertices[cell].saturation.len(), self.vertices[cell].uncoloured_neighbours);
        let Some(cell) = self.shape.cells().filter(|&cell| self.colours[cell].is_none()).max_by_key(urgency)
        else {
            return show(visit, self.colours.clone());
        };
        let free = self.shape.values() - self.vertices[cell].saturation;
        for colour in free.iter() {
            *effort.of(Counter::Guesses) += u64::from(free.has_several());
            self.colour(cell.holding(colour));
            self.extend(effort, visit)?;
            self.uncolour(cell.holding(colour));
        }
        Ok(())
    }

    fn colour(&mut self, Placement { cell, value }: Placement) {
        self.colours[cell] = Some(value);
        for &peer in self.shape.peers(cell) {
            let neighbour = &mut self.vertices[peer];
            neighbour.seen[value.index()] += 1;
            neighbour.saturation |= Values::only(value);
            neighbour.uncoloured_neighbours -= 1;
        }
    }

    fn uncolour(&mut self, Placement { cell, value }: Placement) {
        self.colours[cell] = None;
        for &peer in self.shape.peers(cell) {
            let neighbour = &mut self.vertices[peer];
            neighbour.seen[value.index()] -= 1;
            if neighbour.seen[value.index()] == 0 {
                neighbour.saturation = neighbour.saturation - Values::only(value);
            }
            neighbour.uncoloured_neighbours += 1;
        }
    }
}
