//! The names that columns and fields go by.

/// The likeliest first.
const PUZZLE: [&str; 18] = [
    "spec",
    "puzzle",
    "puzzles",
    "quizzes",
    "quiz",
    "question",
    "questions",
    "givens",
    "problem",
    "mission",
    "unsolved",
    "initial",
    "sudoku",
    "board",
    "grid",
    "input",
    "puzzlestring",
    "clues",
];
const SOLUTION: [&str; 9] = [
    "solution",
    "solutions",
    "answer",
    "answers",
    "solved",
    "solvedboard",
    "solvedsudoku",
    "target",
    "solutionstring",
];
const ID: [&str; 8] = ["id", "puzzleid", "uid", "name", "title", "label", "no", "number"];
/// A record with anything in one of these is more than its grid.
const RULES: [&str; 12] = [
    "rules",
    "constraints",
    "regions",
    "layout",
    "cages",
    "killercage",
    "variant",
    "diagonal",
    "thermos",
    "arrows",
    "antiknight",
    "antiking",
];
const NO_RULE: [&str; 12] =
    ["", "false", "null", "none", "no", "0", "classic", "standard", "normal", "sudoku", "vanilla", "9x9"];

/// In lower case, and without spaces or punctuation.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn rank(name: &str, among: &[&str]) -> Option<usize> {
    let name = plain(name);
    among.iter().position(|&known| known == name)
}

pub(super) fn are_equal(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

pub(super) fn rank_as_puzzle(name: &str) -> Option<usize> {
    rank(name, &PUZZLE)
}

pub(super) fn rank_as_solution(name: &str) -> Option<usize> {
    rank(name, &SOLUTION)
}

pub(super) fn rank_as_id(name: &str) -> Option<usize> {
    rank(name, &ID)
}

pub(super) fn is_for_rules(name: &str) -> bool {
    rank(name, &RULES).is_some()
}

/// Whether the content of a place for rules says that there are none.
pub(super) fn is_no_rule(content: &str) -> bool {
    rank(content, &NO_RULE).is_some()
}

/// The place of the best of `names` by `rank`.
pub(super) fn best<'a>(
    names: impl Iterator<Item = &'a str>,
    rank: fn(&str) -> Option<usize>,
) -> Option<usize> {
    names.enumerate().filter_map(|(place, name)| Some((rank(name)?, place))).min().map(|(_, place)| place)
}
