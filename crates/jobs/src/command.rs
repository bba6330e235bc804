//! A job as the front ends see it: its name, its options, and functions that run it.

use std::sync::Arc;

use unica_model::Refusal;

use crate::job::{self, Job, Limits, Records, Rows, Selection};
use crate::options::{Common, Declaration, Options, Settings};
use crate::run::{Context, Exit};

#[derive(Clone, Copy)]
pub struct Command {
    pub name: &'static str,
    pub alias: Option<&'static str>,
    /// One line for the list of commands.
    pub about: &'static str,
    /// The end of the help, with at least one example.
    pub details: &'static str,
    /// Makes any help that comes before the details.
    pub preface: Option<fn() -> String>,
    pub has_shards: bool,
    pub action: Action,
    /// A job with a table can also run on records in memory.
    pub table: Option<Tabulator>,
}

#[derive(Clone, Copy)]
pub enum Action {
    Run {
        declarations: fn() -> Vec<Declaration>,
        run: Runner,
    },
    /// The command only groups these.
    Choose(&'static [Command]),
}

type Runner = fn(&Context) -> Result<Exit, Refusal>;

impl Command {
    /// Makes a command whose options are `O`.
    pub const fn new<O: Options>(
        name: &'static str,
        about: &'static str,
        details: &'static str,
        run: Runner,
    ) -> Command {
        let action = Action::Run { declarations: O::declarations, run };
        Command { name, alias: None, about, details, preface: None, has_shards: false, action, table: None }
    }

    pub const fn group(
        name: &'static str,
        about: &'static str,
        details: &'static str,
        all: &'static [Command],
    ) -> Command {
        let action = Action::Choose(all);
        Command { name, alias: None, about, details, preface: None, has_shards: false, action, table: None }
    }

    pub const fn of<J: Job>() -> Command {
        let run: Runner = |context| job::stream::<J>(context, context.options()?);
        Command {
            action: Action::Run { declarations: job::declarations::<J>, run },
            table: Some(Tabulator::of::<J>()),
            ..Command::new::<()>(J::NAME, J::ABOUT, J::DETAILS, run)
        }
    }

    /// Allows `--shard`. The command must write one line for each unit of work.
    pub const fn with_shards(self) -> Command {
        Command { has_shards: true, ..self }
    }

    pub const fn or(self, alias: &'static str) -> Command {
        Command { alias: Some(alias), ..self }
    }

    pub const fn with_preface(self, preface: fn() -> String) -> Command {
        Command { preface: Some(preface), ..self }
    }

    /// Declares its options, with those that every command has.
    pub fn declarations(&self) -> Vec<Declaration> {
        let own = match self.action {
            Action::Run { declarations, .. } => declarations(),
            Action::Choose(_) => Vec::new(),
        };
        own.into_iter().filter(|option| !option.is_common).chain(Common::declarations()).collect()
    }
}

/// Runs a job on records in memory.
#[derive(Clone, Copy)]
pub struct Tabulator {
    /// Declares the job's own options, and `columns`.
    pub declarations: fn() -> Vec<Declaration>,
    pub(crate) run: Tabulate,
}

type Tabulate = fn(&Settings, Arc<dyn Records>, &Limits) -> Result<Rows, Refusal>;

impl Tabulator {
    pub const fn of<J: Job>() -> Tabulator {
        let declarations = || [J::Options::declarations(), vec![Selection::declaration(J::COLUMNS)]].concat();
        Tabulator { declarations, run: Rows::of::<J> }
    }

    pub fn columns(&self) -> Vec<&'static str> {
        let columns = (self.declarations)().into_iter().filter(|option| option.name == "columns");
        columns.flat_map(|option| option.choices).map(|choice| choice.name).collect()
    }

    pub fn run(
        &self,
        settings: &Settings,
        records: Arc<dyn Records>,
        limits: &Limits,
    ) -> Result<Rows, Refusal> {
        settings.check(&(self.declarations)())?;
        (self.run)(settings, records, limits)
    }
}
