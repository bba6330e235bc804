//! Knuth's Algorithm X with dancing links, smallest column first.
//!
//! The matrix has a row for each placement, and a column for each cell and for each value of each
//! house. A solution is a set of rows with exactly one 1 in each column. A node that is unlinked keeps
//! its own links, so undoing in reverse order puts it back.

use unica_model::puzzle::{Counter, Effort, Grid, Placement, Puzzle};

use super::{End, Engine, Searched, Visitor, end_of, show};

pub(super) struct DancingLinks;

const ROOT: usize = 0;

/// A node of the matrix. The root comes first, then a header for each column, then the 1s.
#[derive(Clone, Copy)]
struct Node {
    left: usize,
    right: usize,
    up: usize,
    down: usize,
    header: usize,
    row: Option<Placement>,
}

struct Matrix {
    nodes: Vec<Node>,
    /// For each header, the number of 1s below it.
    sizes: Vec<usize>,
    chosen: Grid,
}

impl Engine for DancingLinks {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        end_of(Matrix::new(puzzle).search(effort, visit))
    }
}

impl Matrix {
    fn new(puzzle: &Puzzle) -> Matrix {
        let shape = puzzle.shape();
        let count = 1 + shape.cell_count() + shape.houses().len() * shape.size();
        let header = |own| Node {
            left: (own + count - 1) % count,
            right: (own + 1) % count,
            up: own,
            down: own,
            header: own,
            row: None,
        };
        let mut matrix = Matrix {
            nodes: (0..count).map(header).collect(),
            sizes: vec![0; count],
            chosen: Grid::empty(shape),
        };
        for row in shape.placements().filter(|at| puzzle.candidates(at.cell).contains(at.value)) {
            let in_houses = shape
                .houses_of(row.cell)
                .map(|house| shape.cell_count() + house.index * shape.size() + row.value.index());
            matrix.add_row(row, &in_houses.chain([row.cell.index()]).collect::<Vec<_>>());
        }
        matrix
    }

    fn add_row(&mut self, row: Placement, columns: &[usize]) {
        let (first, length) = (self.nodes.len(), columns.len());
        for (place, column) in columns.iter().enumerate() {
            let (own, header) = (first + place, column + 1);
            let (left, right, up) =
                (first + (place + length - 1) % length, first + (place + 1) % length, self.nodes[header].up);
            self.nodes.push(Node { left, right, up, down: header, header, row: Some(row) });
            (self.nodes[up].down, self.nodes[header].up) = (own, own);
            self.sizes[header] += 1;
        }
    }

    /// Calls `act` on the other nodes of the ring that `link` leads along.
    #[inline]
    fn around(
        &mut self,
        start: usize,
        link: impl Fn(&Node) -> usize,
        mut act: impl FnMut(&mut Matrix, usize),
    ) {
        let mut node = link(&self.nodes[start]);
        while node != start {
            act(self, node);
            node = link(&self.nodes[node]);
        }
    }

    fn cover(&mut self, header: usize) {
        let Node { left, right, .. } = self.nodes[header];
        (self.nodes[left].right, self.nodes[right].left) = (right, left);
        let unlink = |matrix: &mut Matrix, node: usize| {
            let Node { up, down, header, .. } = matrix.nodes[node];
            (matrix.nodes[up].down, matrix.nodes[down].up) = (down, up);
            matrix.sizes[header] -= 1;
        };
        self.around(header, |node| node.down, |matrix, row| matrix.around(row, |node| node.right, unlink));
    }

    fn uncover(&mut self, header: usize) {
        let relink = |matrix: &mut Matrix, node: usize| {
            let Node { up, down, header, .. } = matrix.nodes[node];
            (matrix.nodes[up].down, matrix.nodes[down].up) = (node, node);
            matrix.sizes[header] += 1;
        };
        self.around(header, |node| node.up, |matrix, row| matrix.around(row, |node| node.left, relink));
        let Node { left, right, .. } = self.nodes[header];
        (self.nodes[left].right, self.nodes[right].left) = (header, header);
    }

    /// Returns the header of the smallest column. The scan stops at a column with at most one row, since no
    /// other can beat it by enough to be worth looking further.
    fn smallest_column(&self) -> Option<usize> {
        let (mut smallest, mut header) = (None, self.nodes[ROOT].right);
        while header != ROOT && smallest.is_none_or(|smallest: usize| self.sizes[smallest] > 1) {
            smallest =
                smallest.filter(|&smallest| self.sizes[smallest] <= self.sizes[header]).or(Some(header));
            header = self.nodes[header].right;
        }
        smallest
    }

    fn search(&mut self, effort: &mut Effort, visit: Visitor) -> Searched {
        effort.visit_node()?;
        let Some(header) = self.smallest_column() else { return show(visit, self.chosen.clone()) };
        self.cover(header);
        let mut node = self.nodes[header].down;
        while let Some(Placement { cell, value }) = self.nodes[node].row {
            *effort.of(Counter::Guesses) += u64::from(self.sizes[header] > 1);
            self.chosen[cell] = Some(value);
            self.around(node, |node| node.right, |matrix, other| matrix.cover(matrix.nodes[other].header));
            self.search(effort, visit)?;
            self.around(node, |node| node.left, |matrix, other| matrix.uncover(matrix.nodes[other].header));
            node = self.nodes[node].down;
        }
        self.uncover(header);
        Ok(())
    }
}
