//! The kinds of offending record.

use unica_model::puzzle::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Multiple,
    Contradictory,
    Inconsistent,
    Unknown,
    Unreadable,
    WrongSolution,
    ExactDuplicate,
    /// The puzzle is equivalent to that of an earlier record, and is no exact copy of one.
    Equivalent,
    Overlap,
    SharedSolution,
    /// The solution is equivalent to that of an earlier record, and is not the very same grid.
    EquivalentSolution,
    /// Its solution is equivalent to one in the other collection, though the puzzle is to none.
    SolutionOverlap,
}

impl Fault {
    /// Each fault stands at the index of its discriminant.
    pub const ALL: [Fault; 12] = [
        Fault::Multiple,
        Fault::Contradictory,
        Fault::Inconsistent,
        Fault::Unknown,
        Fault::Unreadable,
        Fault::WrongSolution,
        Fault::ExactDuplicate,
        Fault::Equivalent,
        Fault::Overlap,
        Fault::SharedSolution,
        Fault::EquivalentSolution,
        Fault::SolutionOverlap,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Fault::Multiple => Status::Multiple.name(),
            Fault::Contradictory => Status::Contradictory.name(),
            Fault::Inconsistent => Status::Inconsistent.name(),
            Fault::Unknown => Status::Unknown.name(),
            Fault::Unreadable => Status::Unreadable.name(),
            Fault::WrongSolution => "wrong-solution",
            Fault::ExactDuplicate => "exact-duplicate",
            Fault::Equivalent => "equivalent",
            Fault::Overlap => "overlap",
            Fault::SharedSolution => "shared-solution",
            Fault::EquivalentSolution => "equivalent-solution",
            Fault::SolutionOverlap => "solution-overlap",
        }
    }

    pub(super) fn of_status(status: Status) -> Option<Fault> {
        match status {
            Status::Unique => None,
            Status::Multiple => Some(Fault::Multiple),
            Status::Contradictory => Some(Fault::Contradictory),
            Status::Inconsistent => Some(Fault::Inconsistent),
            Status::Unreadable => Some(Fault::Unreadable),
            _ => Some(Fault::Unknown),
        }
    }
}

/// A set of faults, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faults(u16);

impl Faults {
    /// The default is every fault but a solution in common, which does not make two puzzles the same.
    pub const DEFAULT: Faults = Faults((1 << Fault::SharedSolution as u16) - 1);

    /// A clean copy keeps by default a puzzle that is only undecided, since it may well be sound.
    pub const DROPPED: Faults = Faults(Faults::DEFAULT.0 & !(1 << Fault::Unknown as u16));

    pub fn contains(self, fault: Fault) -> bool {
        self.0 >> fault as u16 & 1 == 1
    }

    pub fn meets(self, other: Faults) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Fault> {
        Fault::ALL.into_iter().filter(move |&fault| self.contains(fault))
    }
}

impl FromIterator<Fault> for Faults {
    fn from_iter<I: IntoIterator<Item = Fault>>(faults: I) -> Faults {
        Faults(faults.into_iter().fold(0, |set, fault| set | 1 << fault as u16))
    }
}
