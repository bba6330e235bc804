//! Which grids the titles and comments of a file speak of.
//!
//! A note holds for all the grids below it, until a title calls one classic. It also holds for the grid
//! above it, if it is attached to that one and is no title of the next, or if no grid follows. Below
//! a list it may speak of all the grids, which have left by then, so the source is refused.

use super::terms::Terms;
use super::vocabulary::words_of;
use crate::format::read::entry::Entry;
use crate::format::read::options::Options;
use crate::format::read::sink::Sink;
use crate::puzzle::{Puzzle, Shape};

#[derive(Default)]
pub(in super::super) struct Notes {
    /// What was said above the last grid.
    standing: Terms,
    /// What was said since, and the line of the first of it.
    recent: Terms,
    line: u64,
    has_recent: bool,
    /// Whether no empty line has come since the last grid.
    is_attached: bool,
    was_titled: bool,
    /// The last puzzle that was added here. The plain ones that pass are like it.
    last: Option<Puzzle>,
}

impl Notes {
    /// Whether the next grid is held to nothing.
    pub fn are_idle(&self) -> bool {
        self.standing.is_empty() && !self.has_recent
    }

    /// Takes in a line that stands between grids.
    pub fn add(&mut self, line: u64, text: &str, options: &Options) {
        if !self.standing.is_empty() && words_of(text).split(' ').any(|word| word == "classic") {
            self.standing = Terms::default();
        }
        self.add_remark(line, text, options);
    }

    /// Takes in words that stand within the next grid's lines.
    pub fn add_remark(&mut self, line: u64, text: &str, options: &Options) {
        if self.recent.is_empty() {
            self.line = line;
        }
        self.has_recent = true;
        self.recent.add_text(text, false, || format!("line {line}"), options);
    }

    /// Takes in what holds for the whole of a sheet.
    pub fn add_terms(&mut self, terms: Terms) {
        self.standing.append(terms);
    }

    pub fn add_gap(&mut self, options: &Options, sink: &mut Sink) {
        if std::mem::take(&mut self.is_attached) {
            self.amend(options, sink);
        }
    }

    /// Records that grids have passed with nothing beside them.
    pub fn pass(&mut self) {
        (self.is_attached, self.was_titled) = (true, false);
    }

    /// Adds a record, which stays provisional until the next.
    pub fn emit(&mut self, entry: Entry, options: &Options, sink: &mut Sink) {
        if self.is_attached && !self.was_titled {
            self.amend(options, sink);
        }
        self.standing.append(std::mem::take(&mut self.recent));
        (self.is_attached, self.was_titled) = (true, std::mem::take(&mut self.has_recent));
        let entry = self.standing.applied_to(entry, options);
        self.last = entry.puzzle.as_ref().ok().cloned().or(self.last.take());
        sink.push(entry);
        sink.provisional = 1;
    }

    /// Holds the last grid to the notes below it.
    pub fn finish(&mut self, options: &Options, sink: &mut Sink) {
        if sink.count > 1
            && !self.was_titled
            && let Some(last) = &self.last
            && let Err(fault) = self.recent.hold(last.clone(), options)
        {
            sink.late_refusal = Some(format!("a note at its end may hold for all the grids above: {fault}"));
        }
        if sink.count > 0 {
            self.amend(options, sink);
        }
        sink.provisional = 0;
    }

    fn amend(&mut self, options: &Options, sink: &mut Sink) {
        if self.recent.is_empty() {
            return;
        } else if sink.provisional > 0 {
            return sink.amend(|puzzle| self.recent.hold(puzzle, options));
        }
        // A slow writer has had its answer already, so the note becomes a record of its own.
        if let Err(fault) = self.recent.hold(Puzzle::empty(&Shape::classic()), options) {
            sink.push_fault(self.line, fault);
        }
    }
}
