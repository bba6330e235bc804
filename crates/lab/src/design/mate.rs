//! Orthogonal mates, by Parker's method. A *transversal* has one cell in each row and column and of
//! each symbol. The cells of a mate's symbol are a transversal, so a square has a mate just when it
//! splits into transversals: list them all, and look for an exact cover.

use itertools::Itertools;
use unica_model::puzzle::{Clock, Stop};

use super::{DesignError, Square};

/// Larger orders are not searched in full, since each has about five times the transversals of the one before.
pub(super) const LARGEST_SEARCHED: usize = 12;
/// The search for one transversal of a square that is too large to search in full ends after this many steps.
const MOST_STEPS: usize = 20_000_000;

/// A set of cells, as the bits of their places in reading order.
type Cells = [u64; (LARGEST_SEARCHED * LARGEST_SEARCHED).div_ceil(64)];

/// What an exhaustive search went through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchCounts {
    pub squares: u64,
    pub transversals: u64,
    /// The sets of disjoint transversals that were tried as the start of a cover.
    pub partial_covers: u64,
}

pub(super) fn find(
    square: &Square,
    tally: &mut SearchCounts,
    clock: &Clock,
) -> Result<Option<Square>, DesignError> {
    let order = square.order();
    if order > LARGEST_SEARCHED {
        let first = transversals(square, 1, MOST_STEPS, clock)?.pop();
        let mate = first.map(|first| translates(square, &first)).filter(|mate| mate.is_mate_of(square));
        return mate.map(Some).ok_or(DesignError::TooLargeToSearch);
    }
    let as_cells = |columns: Vec<usize>| {
        let mut cells = Cells::default();
        (0..order)
            .map(|row| row * order + columns[row])
            .for_each(|cell| cells[cell / 64] |= 1 << (cell % 64));
        cells
    };
    let all = transversals(square, usize::MAX, usize::MAX, clock)?.into_iter().map(as_cells).collect_vec();
    tally.squares += 1;
    tally.transversals += all.len() as u64;
    let Some(cover) = cover(order, order, &all, tally, clock)? else { return Ok(None) };
    let mut mate = Square::new(order, |_, _| 0);
    for (symbol, cells) in cover.iter().sorted_by_key(|cells| members(cells).next()).enumerate() {
        members(cells).for_each(|cell| mate[(cell / order, cell % order)] = symbol);
    }
    Ok(Some(mate))
}

/// Finds up to `most` transversals within this many `steps`, each as its column in each row.
fn transversals(square: &Square, most: usize, steps: usize, clock: &Clock) -> Result<Vec<Vec<usize>>, Stop> {
    let order = square.order();
    let (mut found, mut columns, mut from) = (Vec::new(), Vec::new(), 0);
    let (mut has_column, mut has_symbol) = (vec![false; order], vec![false; order]);
    for step in 0..steps {
        if step % 4096 == 0 {
            clock.check()?;
        }
        let row = columns.len();
        if row == order {
            found.push(columns.clone());
        }
        let next = (from..order).find(|&column| !has_column[column] && !has_symbol[square[(row, column)]]);
        let (row, column) = match next {
            _ if found.len() == most => break,
            Some(column) => {
                columns.push(column);
                from = 0;
                (row, column)
            }
            None => {
                let Some(column) = columns.pop() else { break };
                from = column + 1;
                (row - 1, column)
            }
        };
        has_column[column] ^= true;
        has_symbol[square[(row, column)]] ^= true;
    }
    Ok(found)
}

/// Finds `wanted` disjoint transversals in `pool`, if there are so many. The pool's cells are those of `wanted`
/// transversals at most.
fn cover(
    order: usize,
    wanted: usize,
    pool: &[Cells],
    tally: &mut SearchCounts,
    clock: &Clock,
) -> Result<Option<Vec<Cells>>, Stop> {
    if wanted == 0 || pool.len() < wanted {
        return Ok((wanted == 0).then(Vec::new));
    }
    clock.check()?;
    let mut through = [0_u32; LARGEST_SEARCHED * LARGEST_SEARCHED];
    pool.iter().flat_map(members).for_each(|cell| through[cell] += 1);
    let covered = (0..order * order).filter(|&cell| through[cell] > 0);
    let is_whole = covered.clone().count() == wanted * order;
    let Some(scarcest) = covered.min_by_key(|&cell| through[cell]).filter(|_| is_whole) else {
        return Ok(None);
    };
    for chosen in pool.iter().filter(|cells| cells[scarcest / 64] >> (scarcest % 64) & 1 == 1) {
        tally.partial_covers += 1;
        let is_apart = |other: &Cells| chosen.iter().zip(other).fold(0, |shared, (a, b)| shared | a & b) == 0;
        let rest = pool.iter().copied().filter(is_apart).collect_vec();
        if let Some(mut cover) = cover(order, wanted - 1, &rest, tally, clock)? {
            cover.push(*chosen);
            return Ok(Some(cover));
        }
    }
    Ok(None)
}

fn members(cells: &Cells) -> impl Iterator<Item = usize> {
    cells.iter().enumerate().flat_map(|(place, &word)| {
        let rests = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
        rests.take_while(|&word| word != 0).map(move |word| 64 * place + word.trailing_zeros() as usize)
    })
}

/// If the square is a group's table, in any order, multiplying a transversal by each element in
/// turn splits the square. For another square the result is no mate.
fn translates(square: &Square, transversal: &[usize]) -> Square {
    let order = square.order();
    let (mut row_starting, mut column_starting) = (vec![0; order], vec![0; order]);
    for line in 0..order {
        row_starting[square[(line, 0)]] = line;
        column_starting[square[(0, line)]] = line;
    }
    let mut mate = Square::new(order, |_, _| 0);
    for (factor, row) in square.cells() {
        let product = row_starting[square[(factor, column_starting[square[(row, 0)]])]];
        mate[(product, transversal[row])] = factor;
    }
    mate
}
