//! An argument from an assumption, and how it is told and drawn. It states only what is placed and
//! what is refuted; that a placed value removes its rivals goes without saying.

use std::rc::Rc;

use super::super::links::Subject;
use super::super::{Figure, LinkKind, Position, Role};

pub(super) struct Proof {
    /// The lines of the argument, beginning with the assumption.
    pub lines: Vec<Line>,
    pub dead_end: Option<DeadEnd>,
    /// A pair for each candidate that the argument is about: the candidate of the line that decides it, then
    /// itself.
    pub ends: Vec<(usize, usize)>,
    /// The candidates that were decided before the assumption, and that it relies on.
    pub borrowed: Vec<usize>,
}

pub(super) struct Line {
    pub candidate: usize,
    pub reason: Reason,
    /// The candidates of the lines that this one follows from.
    pub sources: Vec<usize>,
}

#[derive(Clone)]
pub(super) enum Reason {
    Assumed,
    /// The candidate is true, as the last member of this choice.
    Last(usize),
    /// The candidate is false, by this inner argument.
    Refuted(Rc<Proof>),
    /// The candidate is false, by this rule and these other false candidates.
    Rule(usize, Rc<[usize]>),
}

#[derive(Clone)]
pub(super) enum DeadEnd {
    /// This choice has no member left.
    Empty(usize),
    /// This rule cannot be kept without these candidates.
    Rule(usize, Rc<[usize]>),
}

impl Proof {
    /// The number of lines, with those of the inner arguments.
    pub fn length(&self) -> usize {
        let length = |line: &Line| if let Reason::Refuted(inner) = &line.reason { inner.length() } else { 1 };
        self.runs().map(|run| length(&run[0])).sum()
    }

    pub fn describe_dead_end(&self, position: &Position) -> Option<String> {
        Some(match *self.dead_end.as_ref()? {
            DeadEnd::Empty(choice) => {
                position.links().choices[choice].subject.left_empty().describe(position.shape())
            }
            DeadEnd::Rule(rule, _) => {
                format!("{} cannot be kept", position.parts()[rule].describe(position.shape()))
            }
        })
    }

    /// The lines, with those that one rule gives at once put together.
    fn runs(&self) -> impl Iterator<Item = &[Line]> {
        self.lines.chunk_by(
            |a, b| matches!((&a.reason, &b.reason), (Reason::Rule(a, _), Reason::Rule(b, _)) if a == b),
        )
    }

    /// A sentence for each thing that follows, and one for the dead end.
    pub fn tell(&self, position: &Position) -> Vec<String> {
        let tell = |run: &[Line]| match &run[0].reason {
            Reason::Assumed => format!("Suppose {}.", phrase(position, run)),
            Reason::Last(_) | Reason::Rule(..) => format!("Then {}.", phrase(position, run)),
            Reason::Refuted(inner) => format!("  {}", inner.in_one_line(position)),
        };
        let end = self.describe_dead_end(position).map(|end| format!("Now {end}."));
        self.runs().map(tell).chain(end).collect()
    }

    fn in_one_line(&self, position: &Position) -> String {
        let end = self.describe_dead_end(position).unwrap_or_default();
        let comma = if self.lines.len() > 1 { ", and then" } else { ", then" };
        format!(
            "{}{comma} {end}. So {} is ruled out.",
            self.relay(position),
            phrase(position, &self.lines[..1])
        )
    }

    /// Writes `If a, then b, then c` for an argument that refutes nothing on its way.
    pub fn relay(&self, position: &Position) -> String {
        let names: Vec<String> = self.runs().map(|run| phrase(position, run)).collect();
        format!("If {}", names.join(", then "))
    }

    pub fn draw(&self, position: &Position, mut figure: Figure) -> Figure {
        let links = position.links();
        let at = |candidate: usize| [links.candidates[candidate]];
        for line in &self.lines {
            let role = match line.reason {
                Reason::Assumed => Role::Extra,
                Reason::Last(_) => Role::Main,
                Reason::Refuted(_) | Reason::Rule(..) => Role::Second,
            };
            figure = figure.marks(at(line.candidate), role);
            // The sources of an inner argument are too many to draw.
            for &source in line.sources.iter().filter(|_| role == Role::Main) {
                figure = figure.link(&at(source), &at(line.candidate), LinkKind::Forces);
            }
        }
        for &(source, end) in self.ends.iter().filter(|(source, end)| source != end) {
            figure = figure.link(&at(source), &at(end), LinkKind::Weak).marks(at(end), Role::Second);
        }
        match self.dead_end {
            Some(DeadEnd::Empty(choice)) => figure.subject(links.choices[choice].subject, Role::Second),
            Some(DeadEnd::Rule(rule, _)) => figure.cells(position.parts()[rule].cells.clone(), Role::Second),
            None => figure,
        }
    }
}

/// Writes a placement as `r1c2=5`, with the reason if it is forced, or else says what a rule removes.
fn phrase(position: &Position, run: &[Line]) -> String {
    let (shape, links) = (position.shape(), position.links());
    let candidates = links.named(run.iter().map(|line| line.candidate));
    match run[0].reason {
        Reason::Last(choice) => links.choices[choice].subject.forcing(shape, candidates[0]),
        Reason::Rule(rule, _) => {
            format!("{} removes {}", position.parts()[rule].describe(shape), position.spell(&candidates))
        }
        Reason::Assumed | Reason::Refuted(_) => shape.placement_name(candidates[0]),
    }
}

impl Figure {
    pub(in super::super) fn subject(self, subject: Subject, role: Role) -> Figure {
        match subject {
            Subject::Cell(cell) => self.cells([cell], role),
            Subject::Place(_, house) => self.houses([house], role),
        }
    }
}
