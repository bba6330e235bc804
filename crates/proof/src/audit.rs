//! Whether a clause is true in every solution that a certificate does not list.
//!
//! The formula is never rebuilt and compared. Each clause is read back as a statement about cells
//! and judged by what the rules say, so this is no second encoder, and it holds for any encoder.

use std::collections::HashSet;

use unica_model::puzzle::{Clock, Grid, Placement, Puzzle, Stop};

use super::diagram::Diagram;
use super::entailment::Supposition;
use super::premises::Premises;
use super::statement::Statement;
use super::{Certificate, Definition, Literal};

/// These two limits bound the work between two looks at the clock.
const WIDEST_DEFINITION: usize = 1 << 12;
const LONGEST_ENTAILED_CLAUSE: usize = 1 << 13;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AuditError {
    #[error("definition {0} does not define the next variable from earlier ones")]
    NotFresh(usize),
    #[error("definition {0} is malformed, or is about cells, rules or sums that the puzzle lacks")]
    Unfounded(usize),
    #[error("definition {0} has over {WIDEST_DEFINITION} inputs")]
    TooWide(usize),
    #[error("the check {0}")]
    Stopped(#[from] Stop),
}

pub struct Audit<'a> {
    clock: Clock,
    puzzle: &'a Puzzle,
    /// The number of variables: one for each placement (x_i_j_k), and one for each definition.
    pub variables: Literal,
    /// The blocking clauses and the clauses of the definitions, each sorted.
    declared: HashSet<Vec<Literal>>,
    /// The statement that each variable makes.
    statements: Vec<Statement>,
    premises: Premises<'a>,
}

impl<'a> Audit<'a> {
    /// Prepares the audit. Once `clock` has run out, it may refuse a clause that is sound.
    pub fn new(certificate: &'a Certificate, clock: &Clock) -> Result<Audit<'a>, AuditError> {
        let puzzle = &certificate.puzzle;
        let shape = puzzle.shape();
        let statements: Vec<Statement> = shape.placements().map(Statement::Holds).collect();
        let mut audit = Audit {
            clock: clock.clone(),
            puzzle,
            variables: statements.len() as Literal,
            declared: HashSet::new(),
            statements,
            premises: Premises::of(puzzle, clock)?,
        };
        for (number, definition) in (1..).zip(&certificate.definitions) {
            clock.check()?;
            if definition.width() > WIDEST_DEFINITION {
                return Err(AuditError::TooWide(number));
            } else if !definition.follows(audit.variables) {
                return Err(AuditError::NotFresh(number));
            }
            audit.define(definition).ok_or(AuditError::Unfounded(number))?;
            audit.variables = audit.statements.len() as Literal;
            definition.clauses().into_iter().for_each(|clause| audit.declare(clause));
        }
        for solution in &certificate.solutions {
            clock.check()?;
            audit.declare_blocked(solution);
        }
        Ok(audit)
    }

    /// Adds what a definition's variables say, or gives `None` if it is about something that the puzzle lacks.
    fn define(&mut self, definition: &Definition) -> Option<()> {
        let shape = self.puzzle.shape();
        let named =
            |names: &[String]| names.iter().map(|name| shape.cell_named(name)).collect::<Option<Vec<_>>>();
        match definition {
            Definition::Any { .. } | Definition::All { .. } => {
                self.statements.push(Statement::of_gate(definition, &self.statements))
            }
            Definition::Sum { cells, total, .. } => {
                self.statements.push(Statement::Sum { cells: named(cells)?, total: *total })
            }
            Definition::Branch { number, .. } => self
                .statements
                .push((*number < self.premises.branches).then_some(Statement::Branch(*number))?),
            Definition::Diagram { cells, runs, nodes, .. } => {
                let read = Diagram::read(named(cells)?, runs, nodes, shape)?;
                let nodes: Vec<_> = read.nodes().collect();
                let diagram = self.premises.add_diagram(read, &self.clock);
                self.statements.extend(nodes.into_iter().map(|(place, node)| Statement::Node {
                    diagram,
                    place,
                    node,
                }));
            }
            Definition::Implied { by } => self
                .premises
                .add_sum_of(by.iter().map(|summand| summand.read(shape)).collect::<Option<_>>()?)?,
        }
        Some(())
    }

    /// Declares the blocking clause. Another solution differs in some cell, and so in some cell that is not given.
    fn declare_blocked(&mut self, solution: &Grid) {
        let (size, givens) = (self.puzzle.shape().size(), self.puzzle.givens());
        let denial = |Placement { cell, value }| -((cell.index() * size + value.index() + 1) as Literal);
        self.declare(solution.placements().map(denial).collect());
        self.declare(solution.placements().filter(|held| givens[held.cell].is_none()).map(denial).collect());
    }

    fn declare(&mut self, mut clause: Vec<Literal>) {
        clause.sort_unstable();
        clause.dedup();
        self.declared.insert(clause);
    }

    /// Whether the clause may stand in the formula. It must be sorted, and repeat no literal.
    pub fn accepts(&self, clause: &[Literal]) -> bool {
        let placements: Option<Vec<Placement>> =
            clause.iter().map(|&literal| self.meaning(literal)).collect();
        let is_rule = match placements {
            Some(placements) if clause.first() > Some(&0) => self.one_must_hold(&placements),
            Some(placements) if clause.last() < Some(&0) => self.cannot_all_hold(&placements),
            _ => false,
        };
        is_rule || self.declared.contains(clause) || self.follows_from_a_constraint(clause)
    }

    fn statement(&self, literal: Literal) -> &Statement {
        &self.statements[literal.unsigned_abs() as usize - 1]
    }

    /// The x_i_j_k of a literal, unless its variable is auxiliary.
    fn meaning(&self, literal: Literal) -> Option<Placement> {
        if let Statement::Holds(placement) = self.statement(literal) { Some(*placement) } else { None }
    }

    fn follows_from_a_constraint(&self, clause: &[Literal]) -> bool {
        if clause.len() > LONGEST_ENTAILED_CLAUSE {
            return false;
        }
        let statements = clause.iter().map(|&literal| (self.statement(literal), literal < 0)).collect();
        let supposition = Supposition { shape: self.puzzle.shape(), statements };
        self.premises.contradict(&supposition, &self.clock)
    }

    /// Whether the placements are a given, every value of a cell, or every place of a value in a house.
    fn one_must_hold(&self, placements: &[Placement]) -> bool {
        let (shape, first) = (self.puzzle.shape(), placements[0]);
        let is = |group: &mut dyn Iterator<Item = Placement>| group.eq(placements.iter().copied());
        is(&mut self.puzzle.givens()[first.cell].into_iter().map(|given| first.cell.holding(given)))
            || is(&mut shape.values().iter().map(|value| first.cell.holding(value)))
            || (shape.houses_of(first.cell))
                .any(|house| is(&mut house.cells.iter().map(|cell| cell.holding(first.value))))
    }

    /// Whether the placements are a value that its cell forbids, two values in a cell, or a value twice in a house.
    fn cannot_all_hold(&self, placements: &[Placement]) -> bool {
        match *placements {
            [only] => !self.puzzle.allowed(only.cell).contains(only.value),
            [a, b] if a.cell == b.cell => true,
            [a, b] => {
                a.value == b.value && self.puzzle.shape().common_houses(a.cell, b.cell).next().is_some()
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use unica_model::puzzle::Status;
    use unica_model::testing::*;

    use super::*;

    fn certificate(definitions: &str) -> Certificate {
        let certificate =
            Certificate::new(None, &puzzle("1..............."), Status::Inconsistent, Vec::new());
        Certificate { definitions: serde_json::from_str(definitions).unwrap(), ..certificate }
    }

    #[test]
    fn of_all_short_clauses_only_the_given_and_the_rules_pass() {
        let certificate = certificate("[]");
        let audit = Audit::new(&certificate, &Clock::default()).unwrap();
        let literals = || (-64..=64).filter(|&literal| literal != 0);
        assert_eq!(literals().filter(|&a| audit.accepts(&[a])).collect::<Vec<_>>(), [1]);
        let pairs = literals().flat_map(|a| literals().filter(move |&b| a < b).map(move |b| [a, b]));
        // Six pairs of values in each of 16 cells, and four values for each of 56 pairs of peers.
        assert_eq!(pairs.filter(|pair| audit.accepts(pair)).count(), 16 * 6 + 56 * 4);
        assert!(!audit.accepts(&[]));
    }

    #[test]
    fn a_group_passes_only_whole() {
        let certificate = certificate("[]");
        let audit = Audit::new(&certificate, &Clock::default()).unwrap();
        for group in [[5, 6, 7, 8], [2, 6, 10, 14], [2, 18, 34, 50], [2, 6, 18, 22]] {
            assert!(audit.accepts(&group) && !audit.accepts(&group[..3]) && !audit.accepts(&group[1..]));
        }
        assert!(!audit.accepts(&[2, 6, 10, 15]) && !audit.accepts(&[2, 22, 42, 62]));
    }

    #[test]
    fn a_definition_brings_its_own_clauses_and_no_others() {
        let certificate =
            certificate(r#"[{"variable":65,"is":"any","of":[2,6]},{"variable":66,"is":"all","of":[-65,9]}]"#);
        let audit = Audit::new(&certificate, &Clock::default()).unwrap();
        for clause in [&[-2, 65][..], &[-65, 2, 6], &[-66, -65], &[-66, 9], &[-9, 65, 66]] {
            assert!(audit.accepts(clause), "{clause:?}");
        }
        for clause in [&[65][..], &[-65, 2], &[-9, 66], &[-66, -2]] {
            assert!(!audit.accepts(clause), "{clause:?}");
        }
    }

    #[test]
    fn only_a_fresh_variable_can_be_defined() {
        for (variable, input) in [(64, 1), (66, 1), (65, -65), (65, 0), (65, Literal::MIN)] {
            let certificate =
                certificate(&format!(r#"[{{"variable":{variable},"is":"any","of":[{input}]}}]"#));
            assert_eq!(Audit::new(&certificate, &Clock::default()).err(), Some(AuditError::NotFresh(1)));
        }
    }
}
