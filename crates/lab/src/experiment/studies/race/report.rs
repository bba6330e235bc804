//! The plots of a race, and a page with them and the summary.

use unica_jobs::plot::{self, Axis, Scale, Series};
use unica_jobs::stats::rounded;
use unica_model::words::{counted, duration};
use unica_solve::logic::Level;

use super::Race;
use super::keys::Task;
use super::speed_up::SpeedUp;
use super::summary::{Line, Summary};
use crate::experiment::findings::{Findings, Rows, aligned};

const METHOD: &str = "The contestants take turns on each puzzle, on one thread. A puzzle's time is the median of its repeats. \
    A run that times out or stalls has no time: a dash is a figure that would rest on one, and PAR-2 is the mean with twice the \
    timeout in its place. The speed-up is a geometric mean over all puzzles, with a 95% bootstrap interval. \
    If the contestant or the baseline left puzzles unsolved, those count as the timeout and the figure is only a bound; \
    if both did, there is none. A long-lived solver starts anew for each set and each repeat. \
    A batch gets all puzzles at once, and is charged their mean time.";

impl Race<'_> {
    pub(super) fn report(&self, summary: &Summary) -> Findings {
        let mut page = Findings::default();
        page.text(&summary.verdict());
        for lines in summary.lines.chunk_by(|a, b| a.set == b.set) {
            page.heading(&lines[0].set);
            page.show(table(lines));
            for (line, shares) in lines.iter().filter_map(|line| Some((line, line.level_shares?))) {
                let names = ["share solved by the rules"]
                    .into_iter()
                    .chain(Level::ALL.map(Level::name))
                    .map(String::from);
                page.show(vec![
                    names.collect(),
                    [label(line)]
                        .into_iter()
                        .chain(shares.map(|share| format!("{:.1}%", 100.0 * share)))
                        .collect(),
                ]);
            }
            for (kind, svg) in self.plots(lines) {
                page.figure(&format!("{kind}-{}", lines[0].set), svg);
            }
        }
        page.heading("Method");
        page.text(METHOD);
        let (baseline, timeout) = (&self.contestants[self.baseline].label, duration(self.manifest.timeout));
        page.text(&format!("The baseline is {baseline}, and the timeout {timeout}."));
        page
    }

    fn plots(&self, lines: &[Line]) -> Vec<(&'static str, String)> {
        let (set, count) = (&lines[0].set, self.contestants.len());
        let of = |contestant: usize| lines.iter().skip(contestant).step_by(count);
        let pooled = |contestant: usize| Series {
            name: self.contestants[contestant].label.clone(),
            values: of(contestant).flat_map(|line| line.times.clone()).collect(),
        };
        let series: Vec<Series<f64>> = (0..count).map(pooled).collect();
        let title = format!("{set}: {}", counted(series[0].values.len() as u64, "puzzle"));
        let mut plots =
            vec![("cactus", plot::cactus(&title, &series)), ("box", plot::boxes(&title, &series))];

        // A batch has one time for all puzzles, which would only be a line.
        let rivals =
            (0..count).filter(|&rival| rival != self.baseline && !self.contestants[rival].is_batched);
        let cost = |contestant: &usize| of(*contestant).map(|line| line.par2).sum::<f64>();
        if let Some(best) = rivals.min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            plots.push((
                "scatter",
                plot::scatter(
                    &format!("{set}: the baseline and its best rival"),
                    &series[self.baseline],
                    &series[best],
                ),
            ));
        }
        if lines.len() > count {
            let x =
                Axis::new("givens", Scale::Linear, lines.iter().filter_map(|line| Some(line.group? as f64)));
            let against_givens = |title: &str, scale, curves: Vec<Series<(f64, f64)>>| {
                let y = Axis::new(
                    title,
                    scale,
                    curves.iter().flat_map(|curve| &curve.values).map(|&(_, value)| value),
                );
                plot::lines(&format!("{set}: {title}"), &x, &y, &curves)
            };
            let time = |line: &Line| Some((line.group? as f64, line.quantile(0.5).unwrap_or(f64::INFINITY)));
            let curve = |place: usize| Series {
                name: series[place].name.clone(),
                values: of(place).filter_map(time).collect(),
            };
            plots.push((
                "time",
                against_givens("median time", Scale::LogTime, (0..count).map(curve).collect()),
            ));
            if self.keys.task == Task::Count {
                let solutions = |group: &[Line]| {
                    let median = group.iter().find_map(|line| line.median_solutions);
                    Some((group[0].group? as f64, median.unwrap_or(f64::INFINITY)))
                };
                let curve = Series {
                    name: "solutions".to_owned(),
                    values: lines.chunks(count).filter_map(solutions).collect(),
                };
                plots.push(("solutions", against_givens("median solutions", Scale::LogCount, vec![curve])));
            }
        }
        plots
    }
}

fn label(line: &Line) -> String {
    line.group.map_or(line.contestant.clone(), |givens| format!("{}, {givens} givens", line.contestant))
}

/// The header, and a row for each line.
fn table(lines: &[Line]) -> Rows {
    let row = |line: &Line| {
        let [median, p90] = [0.5, 0.9].map(|share| line.quantile(share).map_or("–".to_owned(), duration));
        let speed_up = match line.speed_up {
            SpeedUp::Measured { factor, interval: Some([low, high]) } => {
                format!("{} ({} to {})", rounded(factor, 2), rounded(low, 2), rounded(high, 2))
            }
            SpeedUp::Measured { factor, interval: None } => rounded(factor, 2).to_string(),
            SpeedUp::AtLeast(bound) => format!("at least {}", rounded(bound, 2)),
            SpeedUp::AtMost(bound) => format!("at most {}", rounded(bound, 2)),
            SpeedUp::Unknown => "–".to_owned(),
        };
        vec![
            label(line),
            format!("{} of {}", line.solved(), line.times.len()),
            median,
            p90,
            duration(line.par2),
            speed_up,
            line.disagreements.to_string(),
        ]
    };
    let header = ["contestant", "solved", "median", "p90", "PAR-2", "speed-up", "disagreements"]
        .map(String::from)
        .into();
    [header].into_iter().chain(lines.iter().map(row)).collect()
}

impl Summary {
    pub fn verdict(&self) -> String {
        match self.disputed {
            0 => "No answers disagree.".to_owned(),
            puzzles => format!(
                "The answers disagree on {}; see the column agree in rows.csv.",
                counted(puzzles as u64, "puzzle")
            ),
        }
    }

    /// The tables of the report, in aligned columns.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for lines in self.lines.chunk_by(|a, b| a.set == b.set) {
            let mut rows = table(lines);
            rows[0][0].clone_from(&lines[0].set);
            text += &aligned(&rows);
            text.push('\n');
        }
        text
    }
}
