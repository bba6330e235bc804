//! The kinds of rule, a file for each. The shared suite holds the constraints of each to its plain meaning.

use itertools::{Itertools, iproduct};

use super::kind::{DEFAULTS, Parts};
use super::parts::*;
use super::sign::*;
use super::spelling::{Iss, Item, ItemValue};
use super::{Argument, Filled, Form, Kind, Parameter, Rule, Scope};
use crate::puzzle::{Automaton, Cell, Constraint, Shape, Values};

const SUM_FROM_0: Parameter = Form::From(0).called("sum");
const NAME: Parameter = Form::Name.called("name");

/// Declares the files, and lists the kinds that each has.
macro_rules! kinds {
    ($($file:ident: $($kind:ident),+;)+) => {
        $(mod $file; pub use self::$file::{$($kind),+};)+
        pub const KINDS: &[&Kind] = &[$($(&$kind),+),+];
    };
}

kinds! {
    diagonal: DIAGONAL, FALLING_DIAGONAL, RISING_DIAGONAL;
    windoku: WINDOKU;
    disjoint_groups: DISJOINT_GROUPS;
    anti_knight: ANTI_KNIGHT;
    anti_king: ANTI_KING;
    anti_taxicab: ANTI_TAXICAB;
    non_consecutive: NON_CONSECUTIVE;
    negative: KROPKI_NEGATIVE, NEGATIVE_DIFFERENCE, NEGATIVE_RATIO, NEGATIVE_XV;
    blocks: GLOBAL_ENTROPY, GLOBAL_MOD;
    dutch_flatmates: DUTCH_FLATMATES;

    candidates: CANDIDATES;
    parity: ODD, EVEN;
    segments: SEGMENTS;
    extremes: MAXIMUM, MINIMUM;
    indexer: ROW_INDEXER, COLUMN_INDEXER, BOX_INDEXER;

    difference: KROPKI_WHITE, DIFFERENCE;
    ratio: KROPKI_BLACK, RATIO;
    sum: SUM;
    greater_than: GREATER_THAN;
    quadruple: QUADRUPLE;

    thermo: THERMO;
    slow_thermo: SLOW_THERMO;
    arrow: ARROW;
    pill_arrow: PILL_ARROW;
    double_arrow: DOUBLE_ARROW;
    whisper: WHISPER;
    renban: RENBAN;
    nabner: NABNER;
    palindrome: PALINDROME;
    between: BETWEEN;
    lockout: LOCKOUT;
    region_sum_line: REGION_SUM_LINE;
    zipper: ZIPPER;
    entropic: ENTROPIC;
    modular: MODULAR;
    sum_line: SUM_LINE, SUM_LOOP;
    value_indexing: VALUE_INDEXING;

    cage: CAGE;
    all_different: ALL_DIFFERENT;
    equal_sums: EQUAL_SUMS;
    clone: CLONE;
    same_values: SAME_VALUES;
    contains_exactly: CONTAINS_EXACTLY;
    look_and_say: LOOK_AND_SAY;
    lunchbox: LUNCHBOX;
    rellik_cage: RELLIK_CAGE;
    equality_cage: EQUALITY_CAGE;
    counting_circles: COUNTING_CIRCLES;
    count_distinct: COUNT_DISTINCT;

    little_killer: LITTLE_KILLER;
    sandwich: SANDWICH;
    x_sum: X_SUM;
    skyscraper: SKYSCRAPER;
    hidden_skyscraper: HIDDEN_SKYSCRAPER;
    numbered_room: NUMBERED_ROOM;

    pair_table: PAIR_TABLE, ALL_PAIRS_TABLE;
    linear_sum: LINEAR_SUM;
    automaton: AUTOMATON;
    regex: REGEX;
    connectives: OR, AND;
}

pub(crate) use self::segments::SEGMENT_NAMES;
