//! What each technique is, for a player who has not heard of it.

use unica_solve::logic::human::Technique;

/// Each entry is a technique or a family. A technique's own entry goes before its family's.
const MEANINGS: &[(&str, &str)] = &[
    ("full-house", "a row, column or box has just one empty cell"),
    ("hidden-single", "one of the missing values fits in only one cell there"),
    ("naked-single", "one cell there has only one value left, since all the others are ruled out"),
    ("rule", "a rule by itself leaves no room for some candidates"),
    (
        "innies-and-outies",
        "the total of whole rows, columns or boxes, less the sums in them, fixes what is left",
    ),
    (
        "leftovers",
        "where lines and regions nearly match, the cells left over on both sides hold the same values",
    ),
    (
        "locked",
        "a value fits only where this crosses another line or box, so the rest of that one cannot have it",
    ),
    ("naked-pair", "two cells have the same two candidates, so no other cell there can have those"),
    ("hidden-pair", "two values fit only in the same two cells, so those can hold nothing else"),
    ("naked-triple", "three cells have only three candidates in all, so no other cell there can have those"),
    ("hidden-triple", "three values fit only in the same three cells, so those can hold nothing else"),
    ("naked-quad", "four cells have only four candidates in all, so no other cell there can have those"),
    ("hidden-quad", "four values fit only in the same four cells, so those can hold nothing else"),
    (
        "rule-pointing",
        "list the ways to fill a rule or to place a value; all of them rule out the same candidate",
    ),
    (
        "rule-cases",
        "list the ways to fill a rule or to place a value, and drop those that leave none for another",
    ),
    (
        "fish",
        "in some lines a value fits only in as many crossing lines, so the rest of those cannot have it",
    ),
    ("finned-fish", "but for a few cells, a value in some lines fits only in as many crossing lines"),
    ("turbots", "one value has two options in each of two places, and what both far ends see cannot have it"),
    (
        "wings",
        "a few cells with few candidates put a value in one of them, so what sees them all cannot have it",
    ),
    ("uniqueness", "a pattern of candidates would allow a second solution, so it must be avoided"),
    ("colouring", "give two colours to the places of a value wherever it has just two; one colour is true"),
    ("chains", "follow either-or links from one candidate to another; one of the two ends is true"),
    ("aligned", "list the ways to fill a few cells, and drop those that leave another cell without a value"),
    ("als", "some cells have one candidate more than their number; if they lose one, they hold all the rest"),
    ("forcing", "suppose a candidate and follow it, until it fails or all the cases agree"),
    ("berthier", "suppose a candidate and follow it until it fails"),
];

pub(super) fn meaning(name: &str) -> Option<&'static str> {
    let family = name.parse::<Technique>().ok()?.family;
    let entry = |key: &str| MEANINGS.iter().find(|entry| entry.0 == key);
    Some(entry(name).or(entry(family))?.1)
}

#[cfg(test)]
mod tests {
    use unica_solve::logic::human::TECHNIQUES;

    use super::*;

    #[test]
    fn every_technique_has_a_meaning_and_every_meaning_a_technique() {
        assert!(TECHNIQUES.iter().all(|technique| meaning(technique.name).is_some()));
        for (key, _) in MEANINGS {
            assert!(TECHNIQUES.iter().any(|own| own.name == *key || own.family == *key), "{key}");
        }
    }
}
