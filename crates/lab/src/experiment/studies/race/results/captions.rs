//! The method in words. A caption says only what applies to its table.

use itertools::Itertools;
use unica_jobs::stats::median;
use unica_model::words::{counted, duration, listed};

use super::comparison::SpeedUp;
use super::groups::{Group, Instance};
use super::measure::START_UP;
use super::summary::{Line, Role};
use super::table::{Cell, Column, Table};
use super::{Results, Task};

/// Names the puzzles, as in "200 puzzles of size 9×9 (set “minimal”)".
pub(super) fn puzzles(groups: &[Group]) -> String {
    let instances = groups.iter().flat_map(|group| &group.instances).collect_vec();
    let count = instances.iter().map(|instance| instance.row().puzzle).unique().count();
    let size = match instances.iter().map(|instance| instance.row().size).all_equal_value() {
        Ok(Some(size)) => format!(" of size {size}×{size}"),
        _ => String::new(),
    };
    let isomorphs = match instances.len() - count {
        0 => String::new(),
        more => format!(" and {}", counted(more as u64, "isomorph")),
    };
    let each = match groups.iter().map(|group| group.instances.len()).all_equal_value() {
        Ok(count) if groups.len() > 1 => format!(", {count} for each number of givens"),
        _ => String::new(),
    };
    format!("{}{size}{isomorphs} (set “{}”{each})", counted(count as u64, "puzzle"), groups[0].set)
}

impl Results<'_> {
    /// `unit` is that of the table's times, if they do not each have their own.
    pub(super) fn main_caption(
        &self,
        groups: &[Group],
        table: &Table,
        tests: usize,
        unit: Option<&str>,
    ) -> String {
        let first = groups[0].instances[0].row();
        let task = match first.task {
            Task::Solve => "Finding one solution of",
            Task::Uniqueness => "Deciding the uniqueness of",
            Task::Count => "Counting the solutions of",
        };
        let has = |is_it: fn(Cell) -> bool| table.cells().any(is_it);
        let has_role = |role: Role| table.lines.iter().any(|line| line.role == role);
        let mut sentences =
            vec![format!("{task} {}.", puzzles(groups)), self.timing(&groups[0].instances[0], unit)];
        let mut say = |applies: bool, sentence: &str| sentences.extend(applies.then(|| sentence.to_owned()));

        let are_all_solved = table.lines.iter().all(|line| line.has_solved_all());
        say(are_all_solved, "Every run is solved, so PAR-2 is the mean.");
        say(!are_all_solved, "PAR-2 is the mean, with twice the timeout for an unsolved run.");
        let baseline = &self.presentation.contestants[self.presentation.baseline()].label;
        say(
            !has_role(Role::Baseline) && has_role(Role::Rival),
            &format!("Nothing is compared, since the baseline {baseline} is a batch."),
        );
        let has_interval =
            has(|cell| matches!(cell, Cell::SpeedUp(SpeedUp::Measured { interval: Some(_), .. })));
        let interval = if has_interval { ", with its 95% bootstrap interval" } else { "" };
        say(
            has_role(Role::Baseline),
            &format!("The speed-up over {baseline} is a geometric mean{interval}."),
        );
        say(
            has(|cell| matches!(cell, Cell::SpeedUp(SpeedUp::AtLeast(_) | SpeedUp::AtMost(_)))),
            "Where it is a bound, unsolved runs count as the timeout.",
        );
        let penalty = if are_all_solved { "" } else { ", penalised as in PAR-2" };
        let correction =
            if tests > 1 { format!(", with Holm's correction for {tests} tests") } else { String::new() };
        say(
            table.columns.iter().any(|column| matches!(column, Column::P)),
            &format!(
                "The p-value is that of Wilcoxon's signed-rank test on the paired log times{penalty}{correction}."
            ),
        );
        say(
            has(|cell| matches!(cell, Cell::Unknown | Cell::SpeedUp(SpeedUp::Unknown)))
                && has_role(Role::Baseline),
            DASH,
        );
        say(
            has_role(Role::VirtualBest),
            "The virtual best has the fastest contestant's time on each puzzle.",
        );
        say(
            has_role(Role::Batch),
            "A batch takes all puzzles at once, so it has only a mean and is not ranked.",
        );
        let start_ups = start_ups(&table.lines);
        say(
            !start_ups.is_empty(),
            &format!("Times include the start-up of outside programs, in the median {}.", listed(start_ups)),
        );
        say(unit.is_some() && has_role(Role::Rival), "The best is in bold.");
        say(
            table.lines.iter().any(|line| line.disagreements() > 0),
            "SOME ANSWERS DISAGREE, so a contestant is wrong and its times mean nothing.",
        );
        sentences.join(" ")
    }

    fn timing(&self, instance: &Instance, unit: Option<&str>) -> String {
        let unit = unit.map(|unit| format!(" in {unit}")).unwrap_or_default();
        let processor =
            self.conditions.processor.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let repeats = match instance.of(0).len() {
            1 => String::new(),
            count => format!(", each the median of {count} runs"),
        };
        let timeout = duration(self.conditions.timeout);
        format!("Times are wall-clock{unit}{repeats}, on one thread{processor}, with a timeout of {timeout}.")
    }
}

const DASH: &str = "A dash would rest on an unsolved run.";

/// Gives what a run of each outside program spends on starting, as in "4.1 ms for cadical".
fn start_ups(lines: &[&Line]) -> Vec<String> {
    let ranked = lines.iter().filter(|line| line.is_ranked());
    let said = |engine: &str| {
        let own = ranked.clone().filter(|line| line.engine() == engine);
        let seconds = median(own.filter_map(|line| line.median(&START_UP)?.known()))?;
        (seconds > 0.0).then(|| format!("{} for {engine}", duration(seconds)))
    };
    ranked.clone().map(|line| line.engine()).unique().filter_map(said).collect()
}

fn dash(table: &Table) -> String {
    if table.cells().any(|cell| matches!(cell, Cell::Unknown)) { format!(" {DASH}") } else { String::new() }
}

pub(super) fn parts_of_time(groups: &[Group], table: &Table, unit: Option<&str>) -> String {
    let has = |title: &str| table.columns.iter().any(|column| column.title() == title);
    let unit = unit.map(|unit| format!(" in {unit}")).unwrap_or_default();
    let mut text = format!("Median times{unit} on {}.", puzzles(groups));
    if has("encode") {
        text += " To encode is to make the formula and hand it to the solver, and to solve is all the rest.";
    }
    if has("start-up") {
        text += " Start-up is a part of that: the time of an outside program on a grid with one empty cell, for each launch.";
    }
    text + &dash(table)
}

pub(super) fn counters(groups: &[Group], table: &Table) -> String {
    let meaning = "Each solver counts in its own way, and one that does not tell a counter has a blank.";
    format!("Median work on {}. {meaning}{}", puzzles(groups), dash(table))
}
