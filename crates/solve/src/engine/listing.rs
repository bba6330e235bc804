//! The engines by name, and the choices that change how they work.

use super::auto::Auto;
use super::bdd::{Bdd, Order};
use super::houses_only::HousesOnly;
use super::inference::Inferring;
use super::native::{Native, Simd};
use super::origin::{CADICAL, CRYPTOMINISAT, MINISAT, Origin};
use super::sat::Sat;
use super::{Engine, backtrack, brute, colouring, dlx, mrv, prime, rules, safe_cells};
use crate::program::Program;
use crate::sat::{Batsat, Outside, Recipe, Strength, Varisat};

/// The engines that `check` runs by default, in the order in which it runs them.
pub const DEFAULT_ENGINES: [Listing; 3] = [SAT, NATIVE, RULES];

pub const SAT: Listing = Listing::new("sat", Family::Sat, "CNF and the varisat solver", |settings| {
    Ok(Sat::boxed(settings, Strategy::Propagated, Varisat::new))
})
.or(&["varisat"])
.built_on(Origin::Crate("varisat", "0.2.2"));
pub const NATIVE: Listing =
    Listing::new("native", Family::Batch, "Propagating search, on vectors for 9x9", |settings| {
        Ok(Box::new(Native(settings.simd)))
    });
pub const RULES: Listing =
    Listing::new("rules", Family::Deduction, "Deduction without guessing, which may stall", |_| {
        Ok(Box::new(rules::Rules))
    });
pub const AUTO: Listing =
    Listing::new("auto", Family::Batch, "native, or sat where a short trial finds that lost", |settings| {
        Ok(Box::new(Auto { native: (NATIVE.build)(settings)?, sat: (SAT.build)(settings)? }))
    });
/// The engine that runs the outside SAT solver named in [`Settings::solver`].
pub const DIMACS: Listing =
    Listing::new("dimacs", Family::OutsideSat, "CNF and the program that --solver names", |settings| {
        outside_sat(settings, settings.solver.clone().ok_or("the engine dimacs needs --solver")?)
    });

pub const ENGINES: [Listing; 19] = [
    SAT,
    NATIVE,
    RULES,
    AUTO,
    Listing::new("batsat", Family::Sat, "CNF and the batsat solver", |settings| {
        Ok(Sat::boxed(settings, Strategy::Propagated, |_| Batsat::default()))
    })
    .built_on(Origin::Crate("batsat", "0.6.0")),
    Listing::new("dlx", Family::Search, "Exact cover by dancing links", |_| {
        Ok(Box::new(HousesOnly(dlx::DancingLinks)))
    }),
    Listing::new("backtrack", Family::Search, "The first empty cell, values ascending", |_| {
        Ok(Box::new(HousesOnly(backtrack::Backtrack)))
    }),
    Listing::new("mrv", Family::Search, "Safe cells, then the cell with the fewest candidates", |_| {
        Ok(Box::new(HousesOnly(mrv::FewestCandidates)))
    }),
    Listing::new("brute", Family::Search, "Every filling of the empty cells", |_| Ok(Box::new(brute::Brute))),
    Listing::new("colouring", Family::Search, "Graph colouring in DSATUR order", |_| {
        Ok(Box::new(HousesOnly(colouring::Colouring)))
    }),
    Listing::new("bdd", Family::Diagram, "One decision diagram of all solutions", |settings| {
        Ok(Box::new(HousesOnly(Bdd { order: settings.order, node_limit: settings.node_limit })))
    })
    .built_on(Origin::Crate("biodivine-lib-bdd", "0.6.3")),
    Listing::new("safe-cells", Family::Deduction, "Cells with one candidate, which may stall", |_| {
        Ok(Box::new(HousesOnly(safe_cells::SafeCells)))
    }),
    Listing::new("prime", Family::Deduction, "Products of primes, up to 9x9, which may stall", |_| {
        Ok(Box::new(prime::Prime))
    }),
    Listing::new("units", Family::Inference, "Unit propagation on the CNF, which may stall", |settings| {
        Ok(Inferring::boxed(settings, Strength::Units))
    }),
    Listing::new("probing", Family::Inference, "Failed literals on the CNF, which may stall", |settings| {
        Ok(Inferring::boxed(settings, Strength::Probing))
    }),
    Listing::new("cadical", Family::OutsideSat, "CNF and CaDiCaL, if it is installed", |settings| {
        outside_sat(settings, CADICAL.program()?)
    })
    .built_on(Origin::Installed(CADICAL)),
    Listing::new("minisat", Family::OutsideSat, "CNF and MiniSat, likewise", |settings| {
        outside_sat(settings, MINISAT.program()?)
    })
    .built_on(Origin::Installed(MINISAT)),
    Listing::new("cryptominisat", Family::OutsideSat, "CNF and CryptoMiniSat, likewise", |settings| {
        outside_sat(settings, CRYPTOMINISAT.program()?)
    })
    .built_on(Origin::Installed(CRYPTOMINISAT)),
    DIMACS,
];

type Built = Result<Box<dyn Engine>, String>;

fn outside_sat(settings: &Settings, program: Program) -> Built {
    if settings.strategy == Some(Strategy::LongLived) {
        return Err(format!("{} starts anew for each formula, so it cannot be long-lived", program.name()));
    }
    // Whoever names a program means it to do the work.
    Ok(Sat::boxed(settings, Strategy::FreshReduced, move |_| Outside::new(program.clone())))
}

/// An engine as users choose it.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    pub name: &'static str,
    /// Its other names. Figures use the first.
    pub aliases: &'static [&'static str],
    /// The solver that does its work, if that is not a part of unica.
    pub origin: Option<Origin>,
    pub family: Family,
    pub summary: &'static str,
    /// Builds the engine. This can fail only for an engine that needs an outside program.
    pub build: fn(&Settings) -> Built,
}

/// Says which of the [`Settings`] matter to an engine, and how it is to be timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Sat,
    OutsideSat,
    Search,
    /// The engine is faster on many puzzles at once.
    Batch,
    Diagram,
    Deduction,
    /// The engine deduces from the formula of an encoding.
    Inference,
}

impl Family {
    /// Whether its engines may stall, and then give a partial grid.
    pub fn may_stall(self) -> bool {
        matches!(self, Family::Deduction | Family::Inference)
    }
}

impl Listing {
    pub const fn new(
        name: &'static str,
        family: Family,
        summary: &'static str,
        build: fn(&Settings) -> Built,
    ) -> Listing {
        Listing { name, aliases: &[], origin: None, family, summary, build }
    }

    const fn or(self, aliases: &'static [&'static str]) -> Listing {
        Listing { aliases, ..self }
    }

    const fn built_on(self, origin: Origin) -> Listing {
        Listing { origin: Some(origin), ..self }
    }

    pub fn named(name: &str) -> Option<Listing> {
        ENGINES.into_iter().find(|listing| listing.name == name || listing.aliases.contains(&name))
    }

    /// Builds the engine with the default settings. Panics if it needs an outside program that is missing.
    pub fn by_default(self) -> Box<dyn Engine> {
        (self.build)(&Settings::default()).expect("the usual engines need no outside program")
    }
}

/// Choices that change how engines work, but never what they conclude.
#[derive(Clone, Debug)]
pub struct Settings {
    pub recipe: Recipe,
    /// Without a strategy, each engine takes its own default.
    pub strategy: Option<Strategy>,
    pub solver: Option<Program>,
    pub order: Order,
    pub node_limit: usize,
    pub simd: Simd,
}

impl Settings {
    pub const NODE_LIMIT: usize = 2_000_000;
}

impl Default for Settings {
    fn default() -> Settings {
        let (recipe, strategy, order, simd) = Default::default();
        Settings { recipe, strategy, solver: None, order, node_limit: Settings::NODE_LIMIT, simd }
    }
}

/// How puzzles reach a SAT solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Unit propagation and failed literals come first, and a new solver gets what they leave of the formula.
    Propagated,
    /// Each puzzle gets a new solver, with a formula that is simplified by the givens.
    FreshReduced,
    /// Each puzzle gets a new solver, with all the rules and the givens as unit clauses.
    FreshFull,
    /// One solver holds all the rules, and takes the givens as assumptions. It grows slower as it learns.
    LongLived,
}

impl Strategy {
    pub const ALL: [Strategy; 4] =
        [Strategy::Propagated, Strategy::FreshReduced, Strategy::FreshFull, Strategy::LongLived];

    pub fn name(self) -> &'static str {
        match self {
            Strategy::Propagated => "propagated",
            Strategy::FreshReduced => "fresh-reduced",
            Strategy::FreshFull => "fresh-full",
            Strategy::LongLived => "long-lived",
        }
    }
}
