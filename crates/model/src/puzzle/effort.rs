//! What an engine spends on one puzzle: its time, and its work in the units of its own method.

use std::time::Duration;

use super::{Clock, Stop};

const STEPS_BETWEEN_CLOCK_CHECKS: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    /// Counts the nodes of the search tree. Brute force counts the finished grids that it tested.
    Nodes,
    /// Counts the choices that were made while another choice was open.
    Guesses,
    Passes,
    /// Counts the nodes of the largest decision diagram.
    PeakNodes,
    Variables,
    Clauses,
    Conflicts,
    Decisions,
    Propagations,
}

impl Counter {
    /// The names of the counters, in the order of the variants.
    pub const NAMES: [&str; 9] = [
        "nodes",
        "guesses",
        "passes",
        "peak_nodes",
        "variables",
        "clauses",
        "conflicts",
        "decisions",
        "propagations",
    ];
}

#[derive(Clone, Debug, Default)]
pub struct Effort {
    pub clock: Clock,
    /// A bound on a search that does not depend on the machine. The 9x9 vector paths ignore it.
    pub most_nodes: Option<u64>,
    /// The value of each counter. It is `None` if the engine does not keep that counter.
    pub counts: [Option<u64>; Counter::NAMES.len()],
    /// The time spent on making a formula and handing it to a solver. It is `None` for an engine that has no solver.
    pub encoding_time: Option<Duration>,
    /// How many times an outside program was started.
    pub launches: u32,
    /// Why an outside program failed.
    pub failure: Option<String>,
}

impl Effort {
    #[inline]
    pub fn within(clock: Clock) -> Effort {
        Effort { clock, ..Effort::default() }
    }

    #[inline]
    pub fn of(&mut self, counter: Counter) -> &mut u64 {
        self.counts[counter as usize].get_or_insert(0)
    }

    pub fn add_encoding_time(&mut self, time: Duration) {
        *self.encoding_time.get_or_insert_default() += time;
    }

    /// Counts a node, and looks at the clock at the first and then now and again.
    #[inline]
    pub fn visit_node(&mut self) -> Result<(), Stop> {
        *self.of(Counter::Nodes) += 1;
        if self.most_nodes.is_some_and(|most| *self.of(Counter::Nodes) > most) {
            return Err(Stop::NodeLimit);
        }
        if *self.of(Counter::Nodes) % STEPS_BETWEEN_CLOCK_CHECKS == 1 { self.clock.check() } else { Ok(()) }
    }

    pub fn fail(&mut self, cause: impl ToString) -> Stop {
        self.failure = Some(cause.to_string());
        Stop::Failed
    }
}
