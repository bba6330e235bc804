//! SAT solvers behind one small interface, a file each.

mod batsat;
mod outside;
mod varisat;

use unica_model::puzzle::{Counter, Effort, Stop};

pub(crate) use self::batsat::Batsat;
pub(crate) use self::outside::Outside;
pub(super) use self::varisat::Alarm;
pub use self::varisat::Varisat;
use ::varisat::{ExtendFormula, Lit};

/// What SAT solvers tell of their search.
const COUNTERS: [Counter; 3] = [Counter::Conflicts, Counter::Decisions, Counter::Propagations];

/// An incremental SAT solver. Clauses may be added between calls. After a [`Stop`], it is of no further use.
pub trait Backend: ExtendFormula {
    /// A model in which `assumptions` hold, if there is one. It may leave out false variables.
    fn solve(&mut self, assumptions: &[Lit], effort: &mut Effort) -> Result<Option<Vec<Lit>>, Stop>;
}
