//! The techniques that players use, on any shape. Each find is a [`Hint`]: an effect, the reason in
//! words, and a figure of the pattern.
//!
//! A technique offers its finds one by one, the simplest first, until it is told to stop. So a
//! [`Walk`] pays for one, and the tests can look at all. Every hint holds in every solution. Those
//! of the family `uniqueness` do so because there is only one, and need a [`Uniqueness`].

mod aligned;
mod als;
mod basic;
mod cases;
mod catalogue;
mod chains;
mod colouring;
mod fish;
mod forcing;
mod hint;
mod leftovers;
mod links;
mod position;
mod rules;
mod sets;
mod sums;
mod turbots;
mod unique;
mod walk;
mod whips;
mod wings;

use std::ops::ControlFlow;

pub use catalogue::{Repertoire, TECHNIQUES, Technique};
pub use hint::{Figure, Hint, Link, LinkKind, Role};
pub use position::Knowledge;
use position::Position;
use unique::Uniqueness;
pub use walk::{End, Stage, Walk};

/// A search breaks off when its caller has had enough, or when the clock runs out.
type Flow = ControlFlow<()>;
const GO_ON: Flow = ControlFlow::Continue(());

/// Receives a technique's finds. Those without an effect are dropped on the way.
type Offer<'o> = &'o mut dyn FnMut(Hint) -> Flow;

#[cfg(test)]
mod tests;
