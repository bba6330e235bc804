//! DIMACS, the text form in which SAT solvers take formulas and give answers.

use std::io::{self, Write};

use unica_model::words::printable;
use varisat::CnfFormula;

/// The text of `formula`, after one comment line for each of `comments`.
pub fn text(comments: &[String], formula: &CnfFormula) -> Vec<u8> {
    let mut text = Vec::new();
    write(comments, formula, &mut text).expect("writing to memory does not fail");
    text
}

/// Writes the [`text`] piece by piece.
pub fn write(comments: &[String], formula: &CnfFormula, target: &mut impl Write) -> io::Result<()> {
    for comment in comments {
        writeln!(target, "c {}", printable(comment))?;
    }
    varisat::dimacs::write_dimacs(target, formula)
}

/// A clause of a formula that was read.
#[derive(Debug, PartialEq, Eq)]
pub struct Clause {
    /// The line on which the clause ends.
    pub line: usize,
    pub literals: Vec<isize>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClauseError {
    #[error("line {line}: {word:?} is not a literal")]
    NotALiteral { line: usize, word: String },
    #[error("the last clause does not end with 0, so it was cut short")]
    CutShort,
}

/// Reads the clauses of a formula. The `p` line may stand anywhere and its counts are not checked, since
/// people join a file of rules to a file of givens and leave that line as it was.
pub fn read_clauses(text: &str) -> Result<Vec<Clause>, ClauseError> {
    let (mut clauses, mut literals) = (Vec::new(), Vec::new());
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.trim();
        // SATLIB's files end with this sign and a stray 0.
        if content == "%" {
            break;
        }
        if content.starts_with('c') || content.split_whitespace().next() == Some("p") {
            continue;
        }
        for word in content.split_whitespace() {
            match word.parse() {
                Ok(0) => clauses.push(Clause { line, literals: std::mem::take(&mut literals) }),
                Ok(literal) => literals.push(literal),
                Err(_) => {
                    return Err(ClauseError::NotALiteral { line, word: word.chars().take(20).collect() });
                }
            }
        }
    }
    if literals.is_empty() { Ok(clauses) } else { Err(ClauseError::CutShort) }
}

/// What a SAT solver said about a formula.
#[derive(Debug, PartialEq, Eq)]
pub enum SolverAnswer {
    /// The DIMACS numbers of the variables that are true.
    Satisfiable(Vec<usize>),
    Unsatisfiable,
    Unknown,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    #[error("line {line}: {word:?} is not a literal")]
    NotALiteral { line: usize, word: String },
    #[error("line {0}: a second answer begins; give one at a time")]
    SecondAnswer(usize),
    #[error("there is no line that says SATISFIABLE or UNSATISFIABLE")]
    NoAnswer,
    #[error(
        "it says satisfiable but holds no model; have the solver print one (minisat writes it to its second argument)"
    )]
    NoModel,
    #[error("the model does not end with 0, so it was cut short")]
    CutShort,
}

/// Reads the SAT competition's output (`s` and `v` lines) or MiniSat's result file.
pub fn read_answer(text: &str) -> Result<SolverAnswer, AnswerError> {
    let mut answer = None;
    let mut literals: Vec<isize> = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.trim();
        let said = match content.strip_prefix("s ").unwrap_or(content).trim() {
            "SATISFIABLE" | "SAT" => Some(SolverAnswer::Satisfiable(Vec::new())),
            "UNSATISFIABLE" | "UNSAT" => Some(SolverAnswer::Unsatisfiable),
            "UNKNOWN" | "INDETERMINATE" | "INDET" => Some(SolverAnswer::Unknown),
            _ => None,
        };
        if let Some(said) = said {
            if answer.replace(said).is_some() {
                return Err(AnswerError::SecondAnswer(line));
            }
            continue;
        }
        let is_bare_model = answer.is_some() && content.starts_with(|c: char| c == '-' || c.is_ascii_digit());
        let Some(numbers) = content.strip_prefix("v ").or(is_bare_model.then_some(content)) else {
            continue;
        };
        for word in numbers.split_whitespace() {
            literals
                .push(word.parse().map_err(|_| AnswerError::NotALiteral { line, word: word.to_owned() })?);
        }
    }
    match (answer.ok_or(AnswerError::NoAnswer)?, literals.last()) {
        (SolverAnswer::Satisfiable(_), None) => Err(AnswerError::NoModel),
        (SolverAnswer::Satisfiable(_), Some(0)) => {
            let positive = literals.into_iter().filter(|&literal| literal > 0);
            Ok(SolverAnswer::Satisfiable(positive.map(isize::unsigned_abs).collect()))
        }
        (SolverAnswer::Satisfiable(_), Some(_)) => Err(AnswerError::CutShort),
        (other, _) => Ok(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_are_read_across_lines_and_around_the_header() {
        let clauses = read_clauses("121 0\r\nc rules\np cnf 9 9\n1 -2\n 3 0 4 0\n%\n0\n").unwrap();
        let clauses: Vec<_> = clauses.into_iter().map(|clause| (clause.line, clause.literals)).collect();
        assert_eq!(clauses, [(1, vec![121]), (5, vec![1, -2, 3]), (5, vec![4])]);
        assert_eq!(read_clauses("1 0\n2"), Err(ClauseError::CutShort));
        assert_eq!(read_clauses("1 0\n2 x 0"), Err(ClauseError::NotALiteral { line: 2, word: "x".into() }));
    }

    #[test]
    fn both_styles_of_answer_are_read() {
        let model = Ok(SolverAnswer::Satisfiable(vec![1, 3]));
        assert_eq!(read_answer("c 12 restarts\ns SATISFIABLE\nv 1 -2\nv 3 0\nc done\n"), model);
        assert_eq!(read_answer("SAT\r\n1 -2 3 0\r\n"), model);
        assert_eq!(read_answer("UNSAT\n"), Ok(SolverAnswer::Unsatisfiable));
        assert_eq!(read_answer("s UNKNOWN\n"), Ok(SolverAnswer::Unknown));
    }

    #[test]
    fn a_damaged_answer_is_refused() {
        assert_eq!(read_answer(""), Err(AnswerError::NoAnswer));
        assert_eq!(read_answer("SATISFIABLE\n"), Err(AnswerError::NoModel));
        assert_eq!(read_answer("s SATISFIABLE\nv 1 -2"), Err(AnswerError::CutShort));
        assert_eq!(read_answer("UNSAT\nSAT\n1 0"), Err(AnswerError::SecondAnswer(2)));
        assert_eq!(read_answer("SAT\n1 x 0"), Err(AnswerError::NotALiteral { line: 2, word: "x".into() }));
    }
}
