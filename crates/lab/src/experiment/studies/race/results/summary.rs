//! One line for each contestant on each group of puzzles, and one for the virtual best of them.

use itertools::Itertools;
use unica_jobs::plot::{Reading, Scale};
use unica_jobs::stats::paired::holm;
use unica_jobs::stats::{mean, quantile, sorted};
use unica_solve::engine::RULES;
use unica_solve::logic::Level;

use super::comparison::{SpeedUp, Tests};
use super::groups::{Group, Instance, Repeats, time};
use super::measure::{Bounds, FORCED, Measure};
use super::presentation::VIRTUAL_BEST;
use super::{Conditions, Presentation};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Baseline,
    Rival,
    /// It has one time for all puzzles. That is no distribution, so it has no quantile, rank or comparison.
    Batch,
    /// It has the run of the fastest contestant on each instance.
    VirtualBest,
}

pub(super) struct Line<'a> {
    pub group: &'a Group<'a>,
    pub contestant: &'a str,
    pub label: &'a str,
    pub role: Role,
    runs: Vec<&'a Repeats<'a>>,
    /// There is one time for each instance.
    pub times: Vec<Reading>,
    /// The mean time, with twice the timeout for each unsolved run.
    pub par2: f64,
    pub speed_up: SpeedUp,
    /// The instances that both it and the baseline solved.
    pub compared: usize,
    pub tests: Option<Tests>,
    /// The instances that it solved faster than all the others did.
    pub fastest_on: Option<usize>,
}

fn par2(runs: &Repeats, timeout: f64) -> f64 {
    mean(&runs.iter().map(|row| row.seconds.unwrap_or(2.0 * timeout)).collect_vec()).unwrap_or_default()
}

/// Orders the lines by group and then by contestant.
pub(super) fn lines<'a>(
    groups: &'a [Group<'a>],
    presentation: &'a Presentation,
    conditions: &Conditions,
) -> Vec<Line<'a>> {
    let (singles, baseline, mut lines) = (presentation.singles(), presentation.baseline(), Vec::new());
    for group in groups {
        let runs_of = |place: usize| group.instances.iter().map(|instance| instance.of(place)).collect_vec();
        let base = singles.contains(&baseline).then(|| runs_of(baseline));
        let fastest = |instance: &Instance| (singles.len() > 1).then(|| instance.fastest(&singles));
        let winners: Option<Vec<usize>> = group.instances.iter().map(fastest).collect();
        for (place, entrant) in presentation.contestants.iter().enumerate() {
            let role = match entrant.is_batch {
                true => Role::Batch,
                false if place == baseline => Role::Baseline,
                false => Role::Rival,
            };
            let mut line =
                Line::new(group, [&entrant.contestant, &entrant.label], role, runs_of(place), conditions);
            line.compare(base.as_deref(), conditions);
            if let Some(winners) = winners.as_ref().filter(|_| role != Role::Batch) {
                let has_won =
                    |&(&winner, time): &(&usize, &Reading)| winner == place && time.known().is_some();
                line.fastest_on = Some(winners.iter().zip(&line.times).filter(has_won).count());
            }
            lines.push(line);
        }
        if let Some(winners) = winners {
            let runs =
                group.instances.iter().zip(winners).map(|(instance, winner)| instance.of(winner)).collect();
            let mut line = Line::new(group, [VIRTUAL_BEST; 2], Role::VirtualBest, runs, conditions);
            // The contestant with the least median of its repeats may not have the least mean.
            let least = |instance: &Instance| {
                singles
                    .iter()
                    .map(|&place| par2(instance.of(place), conditions.timeout))
                    .fold(f64::INFINITY, f64::min)
            };
            line.par2 = mean(&group.instances.iter().map(least).collect_vec()).unwrap_or_default();
            line.compare(base.as_deref(), conditions);
            lines.push(line);
        }
    }
    let mut tests = lines.iter_mut().filter_map(|line| line.tests.as_mut()).collect_vec();
    for kind in [0, 1] {
        let corrected = holm(&tests.iter().map(|tests| tests.p[kind]).collect_vec());
        tests.iter_mut().zip(corrected).for_each(|(tests, p)| tests.corrected[kind] = p);
    }
    lines
}

impl<'a> Line<'a> {
    fn new(
        group: &'a Group<'a>,
        [contestant, label]: [&'a str; 2],
        role: Role,
        runs: Vec<&'a Repeats<'a>>,
        conditions: &Conditions,
    ) -> Line<'a> {
        let times = runs.iter().map(|repeats| time(repeats)).collect();
        let par2 = par2(&runs.concat(), conditions.timeout);
        let (speed_up, compared, tests, fastest_on) = Default::default();
        Line { group, contestant, label, role, runs, times, par2, speed_up, compared, tests, fastest_on }
    }

    fn compare(&mut self, baseline: Option<&[&Repeats]>, conditions: &Conditions) {
        let Some(baseline) = baseline.filter(|_| self.role != Role::Batch) else { return };
        let both_solved = |(own, base): &(&Reading, &&Repeats)| own.known().and(time(base).known()).is_some();
        self.compared = self.times.iter().zip(baseline).filter(both_solved).count();
        self.speed_up = SpeedUp::of([baseline, &self.runs], conditions);
        if self.role == Role::Rival {
            self.tests = Tests::of([baseline, &self.runs], conditions.timeout);
        }
    }

    pub fn engine(&self) -> &str {
        &self.runs[0][0].engine
    }

    pub fn is_ranked(&self) -> bool {
        matches!(self.role, Role::Baseline | Role::Rival)
    }

    pub fn solved(&self) -> usize {
        self.times.iter().filter(|time| time.known().is_some()).count()
    }

    pub fn has_solved_all(&self) -> bool {
        self.runs.iter().copied().flatten().all(|row| row.seconds.is_some())
    }

    pub fn timeouts(&self) -> usize {
        self.times.iter().filter(|&&time| time == Reading::TIMEOUT).count()
    }

    /// Gives a quantile of the times, or `None` if it rests on an unsolved instance or on a batch.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let time = quantile(&sorted(self.times.iter().map(|time| time.value())), share)?;
        (time.is_finite() && self.role != Role::Batch).then_some(time)
    }

    pub fn median(&self, measure: &Measure) -> Option<Reading> {
        if self.role == Role::Batch && measure.scale == Scale::Times {
            None
        } else {
            measure.median(&self.runs)
        }
    }

    pub fn forced(&self) -> Option<Bounds> {
        FORCED.of_puzzles(&self.group.instances.iter().collect_vec())
    }

    pub fn disagreements(&self) -> usize {
        self.runs.iter().filter(|repeats| repeats.iter().any(|row| row.agree == Some(false))).count()
    }

    /// Gives the share of the instances that the rules solve up to this level, if the contestant is the rules.
    pub fn share_solved(&self, level: Level) -> Option<f64> {
        let is_within = |repeats: &&&Repeats| {
            Level::ALL
                .iter()
                .any(|easier| *easier <= level && repeats[0].rules_level.as_deref() == Some(easier.name()))
        };
        (self.role != Role::VirtualBest && self.engine() == RULES.name)
            .then(|| self.runs.iter().filter(is_within).count() as f64 / self.runs.len() as f64)
    }
}
