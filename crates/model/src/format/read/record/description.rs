//! Text that states a rule without naming it: in a sentence, or as a list of clues.

use super::vocabulary::{NOTHING, is_classic, singular, words_of};

/// The classic rules need none of these words, and most other rules are told with one.
const FEATURES: &str = "adjacent neighboring neighbouring orthogonally touching apart along consecutive shaded grey gray \
    circled bulb";
const BOXES: [&str; 3] = ["box", "block", "subgrid"];
const PARTS: &str = "cell digit number value line box boxes region square";

pub(super) fn states_a_rule(text: &str) -> bool {
    // This is the length of the shortest clue, `a1<a2`.
    text.len() >= 5
        && (has_a_variants_label(text)
            || text.split(['\n', ';']).any(is_clue)
            || text.split(['.', '\n']).any(is_rule))
}

/// Whether the text names a variant under a label, as in "Variant: prime pairs".
fn has_a_variants_label(text: &str) -> bool {
    text.split_once([':', '=']).is_some_and(|(label, name)| {
        singular(&words_of(label)) == "variant"
            && name.contains(char::is_alphabetic)
            && !is_classic(name)
            && !NOTHING.contains(&&*words_of(name))
    })
}

/// Whether the sentence states a rule, as in "Digits along a grey line increase".
fn is_rule(sentence: &str) -> bool {
    if !sentence.trim().contains(' ') {
        return false;
    }
    let words = words_of(sentence);
    let has = |wanted: &str| {
        words
            .split(' ')
            .any(|word| wanted.split_whitespace().any(|wanted| wanted == word || wanted == singular(word)))
    };
    let is_further =
        ["extra rule", "additional rule", "extra constraint", "additional constraint", "special rule"]
            .iter()
            .any(|phrase| words.contains(phrase) && !has("no without"));
    is_further || has(FEATURES) && has(PARTS)
}

/// Whether the line is a clue, such as `10 r1c2 r1c3` or `A1 < A2`.
/// A step of a solution, such as `r1c2=5` or `r1c2,r1c3<>7`, is not a clue.
fn is_clue(line: &str) -> bool {
    let (mut cells, mut numbers) = (0, 0);
    for word in line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        match word.as_bytes() {
            [b'a'..=b'i' | b'A'..=b'J', b'1'..=b'9'] => cells += 1,
            _ if word.len() == 4 && cell_names(word) == 1 => cells += 1,
            digits if digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit) => numbers += 1,
            _ => return false,
        }
    }
    let compares = line.contains(['<', '>']);
    cells >= 2
        && line.contains([' ', '+', ',', '<', '>'])
        && !line.contains("<>")
        && numbers == usize::from(!compares)
}

/// The sides of the boxes in a text such as "3x2 boxes" or "block size: 3 by 2".
pub(super) fn stated_boxes(text: &str) -> Option<[usize; 2]> {
    let has_stem = |stem: &str| {
        text.as_bytes().windows(stem.len()).any(|part| part.eq_ignore_ascii_case(stem.as_bytes()))
    };
    if !BOXES.into_iter().any(has_stem) {
        return None;
    }
    let words = words_of(&text.replace('×', "x"));
    let words: Vec<&str> = words.split(' ').filter(|word| !["size", "of", "are"].contains(word)).collect();
    let is_box = |word: &str| BOXES.iter().any(|stem| word.starts_with(stem));
    words.windows(4).find_map(|four| match *four {
        [first, "x" | "by", second, noun] | [noun, first, "x" | "by", second] if is_box(noun) => {
            Some([first.parse().ok()?, second.parse().ok()?])
        }
        _ => None,
    })
}

/// The number of words such as `r1c2`.
pub(super) fn cell_names(text: &str) -> usize {
    let is_name = |four: &&[u8]| matches!(four, [b'r' | b'R', b'0'..=b'9', b'c' | b'C', b'0'..=b'9']);
    text.as_bytes().windows(4).filter(is_name).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_told_from_instructions_and_steps() {
        for rule in [
            "Normal rules apply. Digits along a grey line increase.",
            "Orthogonally adjacent cells cannot add up to ten",
            "Sudoku with four shaded boxes",
            "Extra rule: see the picture",
            "# Variant: prime pairs",
            "15=r2c1+r3c1",
            "A1 A2 = 10",
            "r1c2<r1c3 r2c1>r3c1",
        ] {
            assert!(states_a_rule(rule), "{rule}");
        }
        for harmless in [
            "Each row, column and box must contain the digits 1-9. Separate the numbers by spaces.",
            "Empty cells are marked with 0. There are no extra rules.",
            "Variant: classic",
            "r1c2=5 r3c4=7",
            "r1c2,r1c3<>7",
            "Naked pair in r1c2 r1c3",
            "a1-b2-33",
        ] {
            assert!(!states_a_rule(harmless), "{harmless}");
        }
    }
}
