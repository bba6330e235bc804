//! Audits a formula, and checks a proof that it has no model.

use std::io::{BufReader, Read};

use unica_model::puzzle::Clock;

use super::audit::Audit;
use super::text::{Line, Lines, Step};
use super::{Literal, Rejection, Timed, lrat, rup};

/// The most literals kept at once, for each cell and value: 24 MB for 9x9. This bounds the work
/// for each line too, so the time grows no faster than the file.
const ROOM_PER_PLACEMENT: usize = 1 << 13;
/// Each defined variable gets this room more, since lemmas about the diagram of a long sum name thousands of nodes.
const ROOM_PER_DEFINED: usize = 1 << 11;
/// The blocking clause of each solution of a count gets this room more, for each cell.
const ROOM_PER_BLOCKED_CELL: usize = 4;
/// The room for any shape: 768 MB.
const LARGEST_ROOM: usize = 3 << 26;
const NO_UNIT_PROPAGATION: &str = "the lemma does not follow by unit propagation";

/// A formula or a proof, with the name that a rejection gives it.
pub(super) struct Text<'a>(pub &'static str, pub &'a mut dyn Read);

/// The clauses that a proof of some format starts from and adds to.
pub(super) trait Store {
    fn new(variables: Literal) -> Self;

    /// Adds the next clause of the formula.
    fn add(&mut self, clause: &[Literal]);

    /// Checks the next line of the proof.
    fn check(&mut self, lines: &mut Lines) -> Result<Option<Progress>, String>;

    /// The memory that the clauses take, in literals.
    fn size(&self) -> usize;
}

pub(super) enum Progress {
    Lemma { is_empty: bool },
    Deletion,
}

impl Store for rup::Database {
    fn new(variables: Literal) -> Self {
        rup::Database::new(variables)
    }

    fn add(&mut self, clause: &[Literal]) {
        self.add(clause);
    }

    fn check(&mut self, lines: &mut Lines) -> Result<Option<Progress>, String> {
        match lines.next()? {
            Some(Line::Clause(lemma)) if self.implies(lemma) => {
                self.add(lemma);
                Ok(Some(Progress::Lemma { is_empty: lemma.is_empty() }))
            }
            Some(Line::Clause(_)) => Err(NO_UNIT_PROPAGATION.to_owned()),
            Some(Line::Deletion(clause)) => {
                self.forget(clause);
                Ok(Some(Progress::Deletion))
            }
            Some(Line::Header { .. }) => Err("a proof has no header".to_owned()),
            None => Ok(None),
        }
    }

    fn size(&self) -> usize {
        self.size
    }
}

impl Store for lrat::Database {
    fn new(variables: Literal) -> Self {
        lrat::Database::new(variables)
    }

    fn add(&mut self, clause: &[Literal]) {
        self.insert(self.last + 1, clause);
    }

    fn check(&mut self, lines: &mut Lines) -> Result<Option<Progress>, String> {
        match lines.next_step()? {
            Some(Step::Lemma { number, .. }) if number <= self.last => {
                Err(format!("the lemma's number is not above {}", self.last))
            }
            Some(Step::Lemma { number, clause, hints }) => {
                self.derive(clause, &hints).map_err(|cause| format!("{NO_UNIT_PROPAGATION}: {cause}"))?;
                self.insert(number, clause);
                Ok(Some(Progress::Lemma { is_empty: clause.is_empty() }))
            }
            Some(Step::Deletion(numbers)) => {
                self.forget(&numbers);
                Ok(Some(Progress::Deletion))
            }
            None => Ok(None),
        }
    }

    fn size(&self) -> usize {
        self.size
    }
}

pub(super) struct Refutation<'a> {
    clock: &'a Clock,
    audit: &'a Audit<'a>,
    room: usize,
}

impl<'a> Refutation<'a> {
    pub fn new(certificate: &super::Certificate, audit: &'a Audit, clock: &'a Clock) -> Refutation<'a> {
        let shape = certificate.puzzle.shape();
        let per_cell =
            ROOM_PER_PLACEMENT * shape.size() + ROOM_PER_BLOCKED_CELL * certificate.solutions.len();
        let defined = audit.variables as usize - shape.cell_count() * shape.size();
        let room = per_cell * shape.cell_count() + ROOM_PER_DEFINED * defined;
        Refutation { clock, audit, room: room.min(LARGEST_ROOM) }
    }

    /// Returns the numbers of clauses and of lemmas.
    pub fn check<S: Store>(&self, formula: Text, proof: Text) -> Result<(u64, u64), Rejection> {
        let mut store = S::new(self.audit.variables);
        Ok((self.load(&mut store, formula)?, self.follow(&mut store, proof)?))
    }

    /// Audits and stores the formula. Returns the number of clauses.
    fn load(&self, store: &mut impl Store, formula: Text) -> Result<u64, Rejection> {
        let (name, known, mut announced, mut found) = (formula.0, self.audit.variables, None, 0);
        self.for_each_line(formula, store, |store, lines| {
            match (lines.next()?, announced) {
                (None, _) => return Ok(false),
                (Some(Line::Header { variables, .. }), None) if variables != known as u64 => {
                    return Err(format!("the header has {variables} variables, and the puzzle has {known}"));
                }
                (Some(Line::Header { clauses, .. }), None) => announced = Some(clauses),
                (Some(Line::Clause(clause)), Some(_)) if self.audit.accepts(clause) => {
                    store.add(clause);
                    found += 1;
                }
                (Some(Line::Clause(_)), Some(_)) => {
                    return Err(
                        "the clause is not a rule of the puzzle, a given or a blocking clause".to_owned()
                    );
                }
                _ => return Err("a formula is one header and then clauses".to_owned()),
            }
            Ok(true)
        })?;
        match announced {
            Some(announced) if announced == found => Ok(found),
            Some(announced) => {
                Err(Rejection::unsound(name, format!("it announces {announced} clauses and has {found}")))
            }
            None => Err(Rejection::unsound(name, "it has no header")),
        }
    }

    /// Checks each lemma of the proof. Returns the number of lemmas.
    fn follow(&self, store: &mut impl Store, proof: Text) -> Result<u64, Rejection> {
        let (name, mut lemmas, mut is_complete) = (proof.0, 0, false);
        self.for_each_line(proof, store, |store, lines| {
            let progress = store.check(lines)?;
            if let Some(Progress::Lemma { is_empty }) = progress {
                lemmas += 1;
                is_complete |= is_empty;
            }
            Ok(progress.is_some())
        })?;
        if is_complete {
            Ok(lemmas)
        } else {
            Err(Rejection::unsound(name, "it ends before the empty clause"))
        }
    }

    /// Has `take` read one line after another, until it says that there was none.
    fn for_each_line<S: Store>(
        &self,
        Text(name, input): Text,
        store: &mut S,
        mut take: impl FnMut(&mut S, &mut Lines) -> Result<bool, String>,
    ) -> Result<(), Rejection> {
        let mut input = BufReader::new(Timed(input, self.clock));
        let mut lines = Lines::new(&mut input, self.audit.variables);
        let rejection = loop {
            match take(store, &mut lines) {
                Ok(false) => return Ok(()),
                Err(cause) if lines.is_overlong() => break Rejection::too_large(name, cause),
                Err(cause) => break Rejection::unsound(name, cause),
                Ok(true) if store.size() > self.room => {
                    break Rejection::too_large(
                        name,
                        "it keeps more clauses than a proof for this shape may",
                    );
                }
                Ok(true) => {}
            }
            if let Err(stop) = self.clock.check() {
                break Rejection::unsound(name, stop);
            }
        };
        Err(rejection.at(lines.number))
    }
}
