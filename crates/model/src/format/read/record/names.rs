//! What the name of a column or field says about its content.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::vocabulary::{Mention, mentions, words_of};
use crate::format::read::options::Options;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Role {
    /// The whole puzzle as JSON.
    Spec,
    Puzzle,
    Solution,
    /// Another field that has to do with solutions, and is the claim only if it is a grid and no other is.
    OtherSolution,
    Id,
    Size,
    Boxes,
    BoxHeight,
    BoxWidth,
    Regions,
    /// The field marks the cells that are given.
    Mask,
    /// The field is meant for rules, so all of its content must be understood.
    Rules,
    /// The field has the name of one rule.
    Switch,
    /// The field says what kind of puzzle it is.
    Kind,
    /// Prose about the puzzle, which may name cells without setting a rule on them.
    Remark,
    /// Cannot change the puzzle, whatever it holds: credits, play, a model's reasoning, derived grids.
    Harmless,
    Unknown,
}

/// The names of each role without spaces or punctuation, the likeliest first.
const NAMES: [(Role, &str); 13] = [
    (Role::Spec, "spec"),
    (
        Role::Puzzle,
        "puzzle puzzles quizzes quiz question questions givens problem mission unsolved initial initialboard \
         initialgrid sudoku board grid input inputs puzzlestring clues",
    ),
    (
        Role::Solution,
        "solution solutions answer answers solved solvedboard solvedsudoku target solutionstring groundtruth ideal \
         expected output response reply completion prediction modelanswer modeloutput",
    ),
    (Role::Id, "id puzzleid uid name title label no number"),
    (Role::Size, "size gridsize boardsize n rows cols columns width height shape order dimension"),
    (Role::Boxes, "box boxes boxsize boxshape blocksize blockshape subgrid subgridsize boxdims"),
    (Role::BoxHeight, "boxheight boxrows boxh blockheight blockrows subgridheight subgridrows"),
    (Role::BoxWidth, "boxwidth boxcols boxcolumns boxw blockwidth blockcols subgridwidth subgridcols"),
    (Role::Regions, "regions region regionmap jigsaw jigsawmap jigsawregions"),
    (
        Role::Rules,
        "rules rule ruleset constraints constraint extrarules extraconstraints variant variants variation layout visualelements",
    ),
    (Role::Kind, "type kind mode category family genre puzzletype gametype sudokutype tags"),
    (
        Role::Remark,
        "source prompt instruction system reason claimedreason clashes core corerules chain forced possible \
         additions repairs redundant redundantrules mendingrules removed hint hints explanation",
    ),
    (
        Role::Harmless,
        "author authors setter by user username creator symmetry symmetries hardest technique techniques \
         reasoning thinking thought thoughts cot chainofthought rationale scratchpad reasoningtrace solvingsteps \
         trace steps sersteps moves history undo state current currentboard currentgrid \
         progress usergrid userboard index schema file filename path rating ratings ser ep ed partial minlex \
         roworder columnorder labels original weight certificate definitions inputids tokens embedding",
    ),
];

static ROLES: LazyLock<FxHashMap<&str, (Role, usize)>> = LazyLock::new(|| {
    let ranked = |(role, names): (Role, &'static str)| {
        names.split_whitespace().enumerate().map(move |(rank, name)| (name, (role, rank)))
    };
    NAMES.into_iter().flat_map(ranked).collect()
});

#[derive(Clone, Debug)]
pub(in super::super) struct Name {
    pub text: String,
    pub role: Role,
    /// Of two fields with one role, the one with the lower rank is preferred.
    pub(super) rank: usize,
    /// The rules that the name itself names.
    pub(super) mentions: Vec<Mention>,
}

impl Name {
    pub fn new(text: &str, options: &Options) -> Name {
        let mut name = Name::plain(text);
        if options.ignores(text) {
            (name.role, name.mentions) = (Role::Harmless, Vec::new());
        }
        name
    }

    fn plain(text: &str) -> Name {
        let words = words_of(text);
        let known = ROLES.get(&*words.replace(' ', "")).copied();
        let mut mentions = if known.is_some() { Vec::new() } else { mentions(text, true) };
        // These are as often a coordinate, a statistic or the count of a technique.
        let is_everyday = |mention: &Mention| {
            ["x", "sum", "ratio", "offset", "color", "colour", "frame", "window", "skyscraper", "quadruple"]
                .contains(&mention.words.trim_end_matches('s'))
        };
        mentions.retain(|mention| !is_everyday(mention) || words.contains("sudoku"));
        let has = |wanted: &[&str]| words.split(' ').any(|word| wanted.contains(&word));
        let (role, rank) = known.unwrap_or(match mentions.is_empty() {
            _ if has(&["solution", "solutions", "solved", "answer"]) => (Role::OtherSolution, 0),
            false => (Role::Switch, 0),
            true if has(&["mask", "fixed", "editable"]) => (Role::Mask, 0),
            true => (Role::Unknown, 0),
        });
        Name { text: text.trim().to_owned(), role, rank, mentions }
    }

    pub fn is(&self, wanted: &str) -> bool {
        are_equal(&self.text, wanted)
    }
}

pub(in super::super) fn role_of(name: &str) -> Role {
    Name::plain(name).role
}

/// Whether a record gives a cell by its row and its column. `has` says whether it has a field of that name.
pub(in super::super) fn has_coordinates(has: impl Fn(&str) -> bool) -> bool {
    ["row", "r"].into_iter().any(&has) && ["col", "column", "c"].into_iter().any(&has)
}

pub(in super::super) fn are_equal(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}
