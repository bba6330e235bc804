//! The words that name a rule, and so must not stand beside a puzzle that lacks it.
//!
//! A strong word counts anywhere. A weak one is an everyday word too, and counts only beside a word
//! such as "sudoku" or "rule", or in a place that is meant for the kind of puzzle.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::format::read::options::Options;
use crate::format::read::variant::Variant;
use crate::puzzle::rule::{KINDS, Kind};
use crate::puzzle::{Layout, Puzzle, Regions, Rule};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct RuleWord {
    pub name: &'static str,
    /// Phrases of up to three words, between commas. Each may also be written as one word.
    strong: &'static str,
    weak: &'static str,
    /// The shape that the word may stand for. A kind of rule answers to it by having `name` among its words.
    shape: &'static str,
}

const fn word(name: &'static str, strong: &'static str, weak: &'static str, shape: &'static str) -> RuleWord {
    RuleWord { name, strong, weak, shape }
}

/// The names that have several spellings, or are everyday words. Any other word that a kind of rule declares is
/// strong as it stands.
#[rustfmt::skip]
static SPELLED: [RuleWord; 29] = [
    word("anti-knight", "anti knight,knight,antispringer", "chess", ""),
    word("anti-king", "anti king,touchless,no touch", "king", ""),
    word("non-consecutive", "non consecutive", "", ""),
    word("diagonal", "diagonal,diagonale,diagonaal", "x,diag", ""),
    word("windoku", "windoku", "hyper,window,nrc", ""),
    word("killer", "killer,sumdoku,samunamupure", "sum", ""),
    word("jigsaw", "jigsaw,squiggly,nonomino,gerechte", "irregular", "jigsaw"),
    word("samurai", "samurai,gattai,twodoku,multidoku", "overlapping,butterfly,windmill,flower,twin", "overlapping"),
    word("cube", "roxdoku,dion cube", "cube", "cube"),
    word("latin", "latin square,quasigroup,no boxes", "latin", "latin"),
    word("thermo", "thermo,thermometer", "", ""),
    word("kropki", "kropki,white dot,black dot", "consecutive,ratio,dot", ""),
    word("negative", "", "", ""),
    word("xv", "", "xv", ""),
    word("odd-even", "odd even,even odd", "odd,even,parity", ""),
    word("disjoint", "disjoint group,disjoint set,extra region", "disjoint,offset,asterisk,girandola,color,colour", ""),
    word("inequality", "futoshiki,greater than sudoku", "inequality,comparison,greater than", ""),
    word("entropic", "entropic line,entropy line", "entropic", ""),
    word("modular", "modular line,parity line", "modular", ""),
    word("outside-clue", "", "frame,outside", ""),
    word("x-sum", "x sums", "x sum", ""),
    word("skyscraper", "skyscraper clue", "skyscraper", ""),
    word("indexer", "indexer,indexing cell", "indexing", ""),
    word("quadruple", "quadruple clue", "quadruple", ""),
    word("clone", "", "clone", ""),
    word("fortress", "", "fortress", ""),
    word("miracle", "", "miracle", "any"),
    word("unknown-rule", "anti queen,argyle,chaos construction,full rank,doppelganger", "chaos,queen,toroidal,magic", ""),
    word("another-puzzle", "kenken,calcudoku,mathdoku,kakuro,str 8 ts,suguru", "", ""),
];

static WORDS: LazyLock<Vec<RuleWord>> = LazyLock::new(|| {
    let declared = KINDS.iter().flat_map(|kind| kind.words.split_terminator(',')).unique();
    let further = declared.filter(|name| SPELLED.iter().all(|known| known.name != *name));
    SPELLED.iter().cloned().chain(further.map(|name| word(name, name, "", ""))).collect()
});

/// Stands for a rule that a text states without a name. Any further rule or shape may be that one.
static DESCRIBED: RuleWord = word("prose", "", "", "any");

/// Beside one of these, a weak word names a rule.
const CONTEXT: [&str; 7] = ["sudoku", "rule", "constraint", "move", "variant", "restriction", "doku"];
/// Shortly after one of these, a word is a person's name.
const CREDITS: [&str; 3] = ["by", "author", "setter"];
/// After `x`, these make the name of a solving technique.
const TECHNIQUES: [&str; 3] = ["wing", "chain", "cycle"];
pub(super) const NOTHING: [&str; 12] =
    ["", "false", "no", "none", "off", "0", "null", "nan", "na", "n", "f", "00"];

/// The words of a statement of the classic rules. Such a statement uses no other.
const CLASSIC: &str = "normal standard classic classical regular usual ordinary basic traditional vanilla plain default \
    sudoku rule apply only fill place put enter complete solve the a an grid puzzle so such that with without each \
    every all any row column box boxes block subgrid sub square region cell empty digit number value from to of in \
    into and or x by exactly once one nine must should contain has have appear occur repeat repeating repetition \
    no not use using through is are";

/// Each phrase, spaced and joined, with its rule and whether it is strong.
static PHRASES: LazyLock<FxHashMap<String, (&RuleWord, bool)>> = LazyLock::new(|| {
    let mut phrases = FxHashMap::default();
    for rule in WORDS.iter() {
        for (list, is_strong) in [(rule.strong, true), (rule.weak, false)] {
            for phrase in list.split_terminator(',') {
                phrases.insert(phrase.to_owned(), (rule, is_strong));
                phrases.insert(phrase.replace(' ', ""), (rule, is_strong));
            }
        }
    }
    phrases
});

/// A text in lower case, with one space between words. `killerCages2` has three.
pub(super) fn words_of(text: &str) -> String {
    let (mut words, mut previous) = (String::with_capacity(text.len() + 8), ' ');
    for character in text.chars() {
        if character.is_alphanumeric() {
            let starts_word = !previous.is_alphanumeric()
                || previous.is_numeric() != character.is_numeric()
                || previous.is_lowercase() && character.is_uppercase();
            if starts_word && !words.is_empty() {
                words.push(' ');
            }
            words.extend(character.to_lowercase());
        }
        previous = character;
    }
    // Addresses and file names join words to this one.
    if words.contains("sudoku") {
        words = words.replace("sudoku", " sudoku ").split_whitespace().collect::<Vec<_>>().join(" ");
    }
    words
}

pub(super) fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// A rule that a text names, and the words with which it does.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mention {
    pub rule: &'static RuleWord,
    pub words: String,
}

/// The rules that a text names. Weak words count anywhere if the text `names_a_kind` of puzzle.
pub(super) fn mentions(text: &str, names_a_kind: bool) -> Vec<Mention> {
    let mut found = Vec::new();
    for clause in
        text.split([',', ';', '\n', '\t', '|', '(']).filter(|clause| clause.contains(char::is_alphabetic))
    {
        let is_switched_off = clause.rsplit_once([':', '=']).is_some_and(|(name, value)| {
            let value = value.trim().to_lowercase();
            !value.is_empty() && NOTHING.contains(&&*value) && name.split_whitespace().count() <= 3
        });
        if !is_switched_off {
            add_mentions(&words_of(clause), names_a_kind, &mut found);
        }
    }
    found
}

fn add_mentions(clause: &str, names_a_kind: bool, found: &mut Vec<Mention>) {
    // The empty word at the end lets a word look at the next without a test.
    let words: Vec<&str> = clause.split(' ').chain([""]).collect();
    let offset = |word: &str| word.as_ptr().addr() - clause.as_ptr().addr();
    let mut at = 0;
    while at + 1 < words.len() {
        let lookup = |end: usize| {
            let phrase = &clause[offset(words[at])..offset(words[end - 1]) + words[end - 1].len()];
            Some((end, phrase, *PHRASES.get(phrase).or_else(|| PHRASES.get(singular(phrase)))?))
        };
        let Some((end, phrase, (rule, is_strong))) = (at + 1..words.len().min(at + 4)).rev().find_map(lookup)
        else {
            at += 1;
            continue;
        };
        let before = if at == 0 { "" } else { words[at - 1] };
        // An apostrophe leaves an s, as in "king's move".
        let after = if words[end] == "s" { words[end + 1] } else { words[end] };
        let has_context = [before, after].iter().any(|word| CONTEXT.contains(&singular(word)));
        let is_number = |word: &str| word.starts_with(char::is_numeric);
        let is_other_x =
            phrase == "x" && (TECHNIQUES.contains(&singular(after)) || is_number(before) && is_number(after));
        let is_symmetry = rule.name == "diagonal"
            && after != "sudoku"
            && before != "variant"
            && words.iter().any(|word| word.starts_with("sym") || word.starts_with("mirror"));
        let is_surname = phrase == "knight"
            && !has_context
            && words[at.saturating_sub(3)..at].iter().any(|word| CREDITS.contains(word));
        if (is_strong || has_context || names_a_kind) && !is_other_x && !is_symmetry && !is_surname {
            found.push(Mention { rule, words: phrase.replace(' ', "-") });
        }
        // The sums of "sandwich sums" are the sandwich's, and no killer's.
        at = end + usize::from(is_strong && singular(words[end]) == "sum");
    }
}

/// Whether a text says no more than that the classic rules hold.
pub(super) fn is_classic(text: &str) -> bool {
    let words = words_of(text);
    let is_known =
        |word: &str| CLASSIC.split_whitespace().any(|known| known == word || known == singular(word));
    let has = |stems: &[&str]| stems.iter().any(|stem| words.contains(stem));
    let lacks_boxes = has(&["row"]) && !has(&["box", "block", "sub", "region", "sudoku", "3 x 3"]);
    let denies = has(&["no box", "without box", "only row"]);
    words.contains(char::is_alphabetic)
        && words != "x"
        && words.split(' ').all(|word| word.starts_with(char::is_numeric) || is_known(word))
        && !lacks_boxes
        && !denies
        && mentions(text, false).is_empty()
}

impl Mention {
    pub fn in_prose() -> Mention {
        Mention { rule: &DESCRIBED, words: DESCRIBED.name.to_owned() }
    }

    /// The variant that gives the rule, if there is one.
    pub fn variant(&self) -> Option<Variant> {
        self.rule.name.parse().ok()
    }

    pub fn is_ignored(&self, options: &Options) -> bool {
        options.ignores(&self.words) || options.ignores(self.rule.name)
    }

    /// Whether the puzzle has the rule, or is about to get it from `--variant`.
    pub fn is_met(&self, puzzle: &Puzzle, options: &Options) -> bool {
        let plan = puzzle.shape().plan();
        let has_shape = match self.rule.shape {
            "any" => !puzzle.is_bare() || !options.variants.is_empty(),
            "jigsaw" => matches!(plan.regions, Regions::Jigsaw(_)),
            "latin" => plan.regions == Regions::None || options.is_latin(),
            "overlapping" => matches!(plan.layout, Layout::Overlapping(_)),
            "cube" => plan.layout == Layout::Cube,
            _ => false,
        };
        let is_asked_for = |variant: &Variant| match variant {
            Variant::Global(kind) => self.is_answered_by(kind),
            _ => variant.name() == self.rule.name,
        };
        has_shape || options.variants.iter().any(is_asked_for) || self.is_among(&puzzle.all_rules())
    }

    fn is_among(&self, rules: &[Rule]) -> bool {
        rules.iter().any(|rule| self.is_answered_by(rule.kind()) || self.is_among(rule.enclosed()))
    }

    fn is_answered_by(&self, kind: &Kind) -> bool {
        kind.words.split(',').contains(&self.rule.name)
    }

    /// Stands for a sentence that says that all marks of some kind are shown.
    pub fn negative_rule(sentence: &str) -> Option<Mention> {
        let words = words_of(sentence);
        let has = |wanted: &str| words.split(' ').any(|word| wanted.split(' ').contains(&singular(word)));
        let says_all = has("all") && has("dot kropki xv v") && has("given shown marked");
        let is_stated = says_all || words.contains("negative constraint");
        let rule = WORDS.iter().find(|rule| rule.name == "negative")?;
        (is_stated && !has("no not t without necessarily non none may"))
            .then(|| Mention { rule, words: "negative".to_owned() })
    }

    /// What would give the puzzle this rule.
    pub fn remedy(&self) -> String {
        match self.variant() {
            Some(variant) => format!("use --variant {} to apply it", variant.name()),
            None if self.rule.shape.is_empty() && !KINDS.iter().any(|kind| self.is_answered_by(kind)) => {
                "unica does not know it; leave the puzzle out".to_owned()
            }
            None => "write the puzzle with its rules in JSON".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_found_however_it_is_spelled() {
        for (text, rule) in [
            ("ANTI-KNIGHT #3", "anti-knight"),
            ("antiKing", "anti-king"),
            ("no equal digits a king's move apart", "anti-king"),
            ("Sudoku X", "diagonal"),
            ("xsudoku_07", "diagonal"),
            ("diagonal sudoku with rotational symmetry", "diagonal"),
            ("symmetry: none, variant: diagonal", "diagonal"),
            ("diagonals: no repeats", "diagonal"),
            ("killersudokuonline", "killer"),
            ("Hypersudoku", "windoku"),
            ("nonconsecutive", "non-consecutive"),
            ("Str8ts", "another-puzzle"),
        ] {
            assert_eq!(mentions(text, false).first().map(|found| found.rule.name), Some(rule), "{text}");
        }
    }

    #[test]
    fn the_sums_of_a_rule_are_not_those_of_a_killer() {
        for (text, rule) in
            [("Little Killer Sums rule", "little killer"), ("sandwich sum constraint", "sandwich")]
        {
            assert_eq!(Vec::from_iter(mentions(text, false).iter().map(|found| found.rule.name)), [rule]);
        }
    }

    #[test]
    fn everyday_words_and_techniques_name_no_rule() {
        for text in [
            "symmetry: diagonal",
            "anti-diagonal symmetric clues",
            "diagonal=false",
            "Sudoku X-Wing practice",
            "9 x 9 Sudoku",
            "Skyscraper, Naked Quadruple, Simple Colouring",
            "by Stephen King, saved in Latin-1",
            "Cells with an X sum to 10",
            "Set by Ann Knight",
            "sudokuexchange",
        ] {
            assert_eq!(mentions(text, false), [], "{text}");
        }
    }

    #[test]
    fn only_the_classic_rules_pass_for_them() {
        let classic = [
            "Normal sudoku rules apply.",
            "9x9",
            "Each row, column and 3x3 box must contain 1-9 exactly once.",
        ];
        let others =
            ["X", "3", "Each row and column has 1-9 once.", "Normal rules apply. Grey cells are prime."];
        assert!(classic.into_iter().all(is_classic) && !others.into_iter().any(is_classic));
    }
}
