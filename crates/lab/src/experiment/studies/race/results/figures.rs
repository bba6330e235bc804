//! The plots of a race. A batch is in none that shows times.

use std::collections::BTreeMap;

use itertools::Itertools;
use unica_jobs::plot::{self, Axis, Curve, MOST_CURVES, MOST_DOTS, Reading, Scale, Series};
use unica_jobs::stats::median;
use unica_model::words::{duration, grouped};

use super::captions::puzzles;
use super::groups::{Group, Instance};
use super::measure::{FORCED, Measure, SOLUTIONS, TIME};
use super::summary::{Line, Role};
use super::{Results, Task};
use crate::experiment::findings::Findings;

/// The instances at each place along the horizontal axis, from the left.
type Steps<'a> = Vec<(f64, Vec<&'a Instance<'a>>)>;

fn steps_by<'a>(groups: &'a [Group<'a>], place: fn(&Instance) -> Option<usize>) -> Steps<'a> {
    let mut steps: BTreeMap<usize, Vec<&Instance>> = BTreeMap::new();
    for instance in groups.iter().flat_map(|group| &group.instances) {
        if let Some(place) = place(instance) {
            steps.entry(place).or_default().push(instance);
        }
    }
    steps.into_iter().map(|(place, instances)| (place as f64, instances)).collect()
}

/// A group stands at the givens that it has, which may be more than were asked for.
fn steps_by_givens<'a>(groups: &'a [Group<'a>]) -> Steps<'a> {
    if groups.len() == 1 {
        return steps_by(groups, |instance| Some(instance.row().givens));
    }
    let step = |group: &'a Group<'a>| {
        let givens = median(group.instances.iter().map(|instance| instance.row().givens as f64))?;
        Some((givens, group.instances.iter().collect()))
    };
    groups.iter().filter_map(step).sorted_by(|a, b| a.0.total_cmp(&b.0)).collect()
}

impl Results<'_> {
    /// Says what the grey strips of a plot of these times hold, if it has any.
    fn strips<'a>(&self, series: impl IntoIterator<Item = &'a Series<Reading>>, what: &str) -> String {
        let unsolved =
            series.into_iter().flat_map(|series| &series.values).filter(|time| time.known().is_none());
        match unsolved.map(|&time| time == Reading::TIMEOUT).max() {
            None => String::new(),
            Some(false) => format!(" {what} in grey, beyond the scale."),
            Some(true) => format!(
                " {what} beyond the dashed line, the timeout of {}.",
                duration(self.conditions.timeout)
            ),
        }
    }

    /// Adds the plots of the distributions of times on one set.
    pub(super) fn distributions(&self, page: &mut Findings, groups: &[Group], lines: &[Line]) {
        let (set, timeout, puzzles) = (groups[0].set, self.conditions.timeout, puzzles(groups));
        let stride = lines.len() / groups.len();
        let of = |place: usize| lines.iter().skip(place).step_by(stride);
        let pooled = |place: usize| Series {
            name: lines[place].label.to_owned(),
            values: of(place).flat_map(|line| line.times.clone()).collect(),
        };
        let singles = self.presentation.singles();
        let series = singles.iter().copied().map(pooled).collect_vec();
        if series.is_empty() {
            return;
        }
        let best = (lines[stride - 1].role == Role::VirtualBest).then(|| pooled(stride - 1));
        let caption = format!(
            "Each contestant's times on {puzzles}, in ascending order.{}",
            self.strips(&series, "Unsolved runs stand")
        );
        page.figure(&format!("cactus-{set}"), &plot::cactus(&series, best.as_ref(), timeout), caption);

        let mut caption = format!("Times on {puzzles}: the extremes, the quartiles and the median.");
        let strips = self.strips(&series, "Unsolved runs are counted");
        if !strips.is_empty() {
            caption += &strips;
            caption += " They rank as the slowest, and a quartile that rests on one is not drawn.";
        }
        page.figure(&format!("box-{set}"), &plot::boxes(&series, timeout), caption);

        let baseline =
            Some(self.presentation.baseline()).filter(|place| singles.contains(place)).unwrap_or(singles[0]);
        let cost = |place: usize| of(place).map(|line| line.par2).sum::<f64>();
        let rival = singles
            .iter()
            .copied()
            .filter(|&place| place != baseline)
            .min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
        if let Some(pair) = self.presentation.scatter().or(rival.map(|rival| [baseline, rival])) {
            let [across, up] = pair.map(pooled);
            let sample = match across.values.len().div_ceil(MOST_DOTS) {
                1 => String::new(),
                step => format!(" One puzzle in {} is drawn.", grouped(step as u64)),
            };
            let caption = format!(
                "{} against {} on {puzzles}. Below the diagonal, {0} is faster; any dotted lines mark a factor of ten.{}{sample}",
                up.name,
                across.name,
                self.strips([&across, &up], "Unsolved runs are crosses")
            );
            page.figure(&format!("scatter-{set}"), &plot::scatter(&across, &up, timeout), caption);
        }
    }

    pub(super) fn by_givens(&self, page: &mut Findings, groups: &[Group]) {
        let (set, steps) = (groups[0].set, steps_by_givens(groups));
        let usual = || {
            let has_forced_cells =
                groups.iter().flat_map(|group| &group.instances).any(|one| one.row().forced_low.is_some());
            let is_count = groups[0].instances[0].row().task == Task::Count;
            let wanted = [(&TIME, true), (&SOLUTIONS, is_count), (&FORCED, has_forced_cells)];
            wanted
                .into_iter()
                .filter(|&(_, is_wanted)| is_wanted && groups.len() > 1)
                .map(|(measure, _)| measure)
                .collect()
        };
        let x = Axis::of_values("givens", Scale::Linear, steps.iter().map(|step| step.0));
        for measure in self.presentation.by_givens().unwrap_or_else(usual) {
            let subject = format!("against the givens, on {}", puzzles(groups));
            self.trend(page, &format!("{}-{set}", measure.name), measure, (&x, &steps), &subject);
        }
    }

    /// Adds the plots against the size, in which sets of one size count as one.
    pub(super) fn by_size(&self, page: &mut Findings) {
        let (steps, measures) =
            (steps_by(&self.groups, |instance| instance.row().size), self.presentation.by_size());
        if !measures.is_empty() {
            page.heading("By size");
        }
        let x = Axis::of_values("size of the grid, n for n×n", Scale::Sizes, steps.iter().map(|step| step.0));
        let counts = match steps.iter().map(|(_, instances)| instances.len()).all_equal_value() {
            Ok(count) => format!(", on {} puzzles of each", grouped(count as u64)),
            Err(_) => String::new(),
        };
        for measure in measures {
            let subject = format!("against the size{counts}");
            self.trend(page, &format!("size-{}", measure.name), measure, (&x, &steps), &subject);
        }
    }

    /// Adds the plot of a measure's median at each step, or says why there is none.
    fn trend(
        &self,
        page: &mut Findings,
        name: &str,
        measure: &Measure,
        (x, steps): (&Axis, &Steps),
        subject: &str,
    ) {
        let curves = self.curves(measure, steps);
        if steps.len() < 2 || curves.is_empty() {
            let cause =
                if steps.len() < 2 { "it would have only one point" } else { "no row has that measure" };
            return page.remark(format!("There is no plot {name}, since {cause}."));
        }
        let (title, readings) = (
            format!("median {}", measure.title),
            curves.iter().flat_map(|curve| &curve.values).map(|point| point.1),
        );
        let y = match measure.scale {
            Scale::Times => Axis::of_times(&title, self.conditions.timeout, readings.clone()),
            Scale::Linear => Axis::of_values(&title, Scale::Linear, [0.0, 100.0]),
            scale => Axis::new(&title, scale, readings.clone()),
        };
        let mut caption = format!("The {title} {subject}.");
        if measure.name == FORCED.name {
            caption += " An empty cell is forced if it holds the same value in every solution.";
        }
        if readings.clone().any(|reading| reading.known().is_none()) {
            caption += " A median that rests on unsolved runs stands in grey, beyond the scale.";
        }
        let baseline = &self.presentation.contestants[self.presentation.baseline()].label;
        let reference = curves.iter().find(|curve| curves.len() > MOST_CURVES && curve.name == *baseline);
        page.figure(name, &plot::curves(x, &y, &curves, reference), caption);
    }

    /// Gives a curve for each contestant that tells the measure, or those of a measure of the puzzles.
    fn curves(&self, measure: &Measure, steps: &Steps) -> Vec<Curve> {
        let curve = |name: &str, reading: &dyn Fn(&[&Instance]) -> Option<Reading>| Series {
            name: name.to_owned(),
            values: steps
                .iter()
                .filter_map(|(place, instances)| Some((*place, reading(instances)?)))
                .collect(),
        };
        let mut curves = if measure.name == SOLUTIONS.name {
            vec![curve("", &|instances| measure.median_of_puzzles(instances))]
        } else if measure.name == FORCED.name {
            let bound = |name, end: usize| {
                curve(name, &|instances| Some(Reading::Known(100.0 * measure.of_puzzles(instances)?[end])))
            };
            let [low, high] = [bound("at least", 0), bound("at most", 1)];
            if low.values == high.values { vec![bound("", 0)] } else { vec![low, high] }
        } else {
            let of = |place: usize| {
                let median = |instances: &[&Instance]| {
                    measure.median(&instances.iter().map(|one| one.of(place)).collect_vec())
                };
                curve(&self.presentation.contestants[place].label, &median)
            };
            self.presentation.singles().into_iter().map(of).collect()
        };
        curves.retain(|curve| !curve.values.is_empty());
        curves
    }
}
