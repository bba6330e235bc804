//! SAT solvers behind one small interface, a file each.

mod batsat;
mod outside;
mod varisat;

use ::varisat::{ExtendFormula, Lit};

pub(crate) use self::batsat::Batsat;
pub(crate) use self::outside::Outside;
pub(super) use self::varisat::Alarm;
pub(crate) use self::varisat::Varisat;
use crate::puzzle::{Effort, Stop};

/// Clauses may be added between calls. After a [`Stop`], the solver is of no further use.
pub(crate) trait Backend: ExtendFormula {
    /// A model in which `assumptions` hold, if there is one. It may leave out false variables.
    fn solve(&mut self, assumptions: &[Lit], effort: &mut Effort) -> Result<Option<Vec<Lit>>, Stop>;
}
