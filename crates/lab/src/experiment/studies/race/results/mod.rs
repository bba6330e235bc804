//! From the rows of a race to its tables, plots and report. Nothing here needs the puzzles or the engines.
//!
//! ```text
//!   rows -> groups -> summary -> csv
//!             |          |-----> table -> tabular      with the words of captions
//!             `----------`-----> figures
//! ```

mod agreement;
mod captions;
mod comparison;
mod csv;
mod figures;
mod groups;
mod measure;
mod presentation;
mod summary;
mod table;
mod tabular;

use itertools::Itertools;
use serde_json::Value as Json;
use unica_model::words::counted;

pub(super) use self::agreement::cross_check;
use self::groups::Group;
pub(super) use self::measure::FORCED;
pub(super) use self::presentation::{Entrant, Presentation};
use self::summary::{Line, Role};
use self::table::Table;
use self::tabular::Unit;
use super::keys::Task;
use super::row::{Mode, Outcome, Row};
use crate::experiment::findings::{Findings, aligned};
use crate::experiment::manifest::plain;

const METHOD: &str = "The contestants take turns on each puzzle, in an order that is drawn anew. A long-lived solver starts \
    anew for each set and each repeat. All answers about a puzzle and its isomorphs are checked against each other.";

/// What the rows do not say of the run that made them.
pub(super) struct Conditions {
    /// The study's name, which goes into the labels for LaTeX.
    name: String,
    timeout: f64,
    seed: u64,
    processor: Option<String>,
}

pub(super) struct Results<'a> {
    rows: &'a [Row],
    groups: Vec<Group<'a>>,
    presentation: &'a Presentation,
    conditions: Conditions,
}

impl Conditions {
    /// Takes the rest from a `run.json`, as far as that has it.
    pub fn of(provenance: &Json, name: &str, timeout: f64) -> Conditions {
        let processor = provenance["processor"].as_str().map(String::from);
        Conditions { name: plain(name), timeout, seed: provenance["seed"].as_u64().unwrap_or(1), processor }
    }
}

impl<'a> Results<'a> {
    /// The rows must have been cross-checked. It refuses them unless each contestant has a run on each instance.
    pub fn new(
        rows: &'a [Row],
        presentation: &'a Presentation,
        conditions: Conditions,
    ) -> Result<Results<'a>, String> {
        Ok(Results { rows, groups: groups::arrange(rows, presentation)?, presentation, conditions })
    }

    pub fn findings(&self) -> Findings {
        let lines = summary::lines(&self.groups, self.presentation, &self.conditions);
        let tests = lines.iter().filter(|line| line.tests.is_some()).count();
        let mut page = Findings::default();
        self.conclude(&mut page, &lines);

        let [mut main, mut details] = [(); 2].map(|()| tabular::HEAD.to_owned());
        for (groups, lines) in
            self.groups.chunk_by(|a, b| a.set == b.set).zip(lines.chunk_by(|a, b| a.group.set == b.group.set))
        {
            let (set, table) = (groups[0].set, Table::main(lines));
            page.conclusion.text += &(aligned(&table.to_rows(set)) + "\n");
            page.heading(set);
            page.text(&self.main_caption(groups, &table, tests, None));
            page.show(table.to_rows("contestant"));

            let (table, label) = (Table::for_print(lines), format!("{}-{set}", self.conditions.name));
            let unit = Unit::of(&table);
            main += &tabular::floats(
                &table,
                unit,
                &label,
                &self.main_caption(groups, &table, tests, Some(unit.name)),
            );
            details += &add_details(&mut page, groups, lines, &label);
            self.distributions(&mut page, groups, lines);
            self.by_givens(&mut page, groups);
        }
        self.by_size(&mut page);
        page.heading("Method");
        page.text(METHOD);
        page.file("summary.tex".to_owned(), main);
        page.file("details.tex".to_owned(), details);
        page
    }

    /// Adds the verdict and the tables for programs.
    fn conclude(&self, page: &mut Findings, lines: &[Line]) {
        let disputed =
            self.rows.iter().filter(|row| row.agree == Some(false)).map(|row| (&row.set, row.puzzle));
        let verdict = match disputed.unique().count() {
            0 => "No answers disagree.".to_owned(),
            count => {
                page.conclusion.has_dispute = true;
                format!(
                    "The answers disagree on {}; see the column agree in rows.csv.",
                    counted(count as u64, "puzzle")
                )
            }
        };
        page.text(&verdict);
        page.conclusion.verdict = verdict;
        page.conclusion.has_failure = self.rows.iter().any(|row| row.outcome == Outcome::Failed);

        let (best, contestants): (Vec<&Line>, _) =
            lines.iter().partition(|line| line.role == Role::VirtualBest);
        page.conclusion.csv = csv::of_contestants(&contestants);
        page.file("summary.csv".to_owned(), page.conclusion.csv.clone());
        if !best.is_empty() {
            page.file("virtual-best.csv".to_owned(), csv::of_virtual_best(&best));
        }
    }
}

/// Adds a set's further tables to the page, and returns those of times and counters for LaTeX.
fn add_details(page: &mut Findings, groups: &[Group], lines: &[Line], label: &str) -> String {
    let (times, counters, levels) =
        (Table::parts_of_time(lines), Table::counters(lines), Table::rule_levels(lines));
    let (unit, mut latex) = (Unit::of(&times), String::new());
    if !times.lines.is_empty() {
        page.text(&captions::parts_of_time(groups, &times, None));
        page.show(times.to_rows("contestant"));
        let caption = captions::parts_of_time(groups, &times, Some(unit.name));
        latex += &tabular::floats(&times, unit, &format!("{label}-times"), &caption);
    }
    if !counters.lines.is_empty() {
        let caption = captions::counters(groups, &counters);
        page.text(&caption);
        page.show(counters.to_rows("contestant"));
        latex += &tabular::floats(&counters, unit, &format!("{label}-counters"), &caption);
    }
    if !levels.lines.is_empty() {
        page.show(levels.to_rows("share solved by the rules"));
    }
    latex
}
