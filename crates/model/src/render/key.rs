//! What the signs in a drawing mean, in words.

use itertools::Itertools;

use crate::puzzle::rule::Argument;
use crate::puzzle::rule::sign::{BLACK, Ends, Figure, Frame, GREY, Mark, Sign};
use crate::puzzle::{Puzzle, Rule};

/// Whether a drawing tells all about the rule, given its key.
pub fn has_sign(rule: &Rule) -> bool {
    rule.kind().sign.look().is_some()
}

/// Whether every player of variants knows the sign.
pub(super) fn is_familiar(sign: Sign) -> bool {
    matches!(
        sign,
        Sign::Diagonals
            | Sign::Shading
            | Sign::Cage(BLACK, _)
            | Sign::Line(GREY, Ends::Bulb | Ends::Arrow)
            | Sign::Mark(Mark::WhiteDot | Mark::BlackDot | Mark::Sum | Mark::Chevron)
            | Sign::Figure(Figure::Segments)
            | Sign::Clue(Frame::Arrow)
    )
}

/// Whether a line must carry its number, because other lines of its kind have another.
pub(super) fn needs_a_tag<'a>(rule: &Rule, all: impl IntoIterator<Item = &'a Rule>) -> bool {
    let differs = |other: &Rule| other.kind() == rule.kind() && other.number() != rule.number();
    matches!(rule.kind().sign, Sign::Line(_, ends) if ends != Ends::Arrow) && all.into_iter().any(differs)
}

/// Says what a picture of the puzzle leaves out, and which rule each of its less familiar signs stands for.
pub fn caption(puzzle: &Puzzle) -> Option<String> {
    let entry = |rule: &Rule| {
        let (kind, sign) = (rule.kind(), rule.kind().sign);
        let has_number = matches!(sign, Sign::Line(..)) && !needs_a_tag(rule, puzzle.rules());
        let noun = if has_number { rule.noun() } else { kind.noun.replace(" of #", "") };
        sign.look().filter(|_| !is_familiar(sign)).map(|look| format!("{look}: {noun}."))
    };
    let key = puzzle.rules().iter().unique_by(|rule| rule.kind().name).filter_map(entry);
    Some(super::legend(puzzle, has_sign).into_iter().chain(key).join(" ")).filter(|text| !text.is_empty())
}

/// Gives a sentence or two for each kind of rule, and for each number that its sign does not show.
pub fn rules_in_words(rules: &[Rule]) -> Vec<String> {
    let sentence = |rule: &Rule| match sign_in_words(rule) {
        Some(sign) => format!("{sign}: {}", meaning(rule)),
        None => meaning(rule),
    };
    rules.iter().map(sentence).unique().collect()
}

/// Names the sign of a rule that has cells, and the rule too unless every player knows that sign.
pub(super) fn sign_in_words(rule: &Rule) -> Option<String> {
    let kind = rule.kind();
    let look = kind.sign.look().filter(|_| !kind.is_global())?;
    Some(if is_familiar(kind.sign) { look } else { format!("{look} ({})", kind.noun.replace(" of #", "")) })
}

pub(super) fn meaning(rule: &Rule) -> String {
    match rule.arguments().first() {
        // A message shortens a long text, but a player needs all of it.
        Some(Argument::Text(text)) => rule.kind().meaning.replace('#', text),
        _ => rule.kind().meaning.replace('#', &rule.first_argument()),
    }
}
