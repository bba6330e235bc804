//! How other programs spell a kind of rule. The readers and the writers both go by these declarations.

/// A rule in the JSON of f-puzzles. A rule of the whole grid that has several spellings is all of them together.
#[derive(Clone, Copy, Debug)]
pub struct Fpuzzles {
    pub key: &'static str,
    pub form: Item,
    pub value: ItemValue,
    /// The editor lacks the rule. The add-on that has it saves a drawing too, as coming from a constraint whose name
    /// contains this.
    pub add_on: Option<&'static str>,
}

/// What stands under a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// The key is `true`.
    Switch,
    /// The key is a word in the list `negative`.
    Negative,
    /// Each item has a `cell`.
    Cell,
    /// Each item has a `cell`, and those that touch make one rule.
    Area,
    /// Each item has `cells`, and `values` if the rule takes them.
    Cells,
    /// Each item has `cells`, which are as many as a house has.
    House,
    /// Each item has `cells` and `cloneCells`.
    Clone,
    /// Each item has `lines`, each of which is a rule.
    Lines,
    /// Each item has a circle in `cells`, and `lines` that start in it.
    Arrow,
    /// The same, with several cells in place of the circle.
    Pill,
    /// Each item has a `cell` in the margin, and a `direction` if it looks along a diagonal.
    Clue,
}

/// What the `value` of an item may be, and the rule's number for it.
#[derive(Clone, Copy, Debug)]
pub enum ItemValue {
    /// It is one of these words, where the empty one stands for none.
    Words(&'static [(&'static str, i64)]),
    /// It is the number, from this one up.
    From(i64),
    /// It is the number. Without it, the number follows from the grid's size.
    NumberOr(fn(i64) -> i64),
    /// There is none, and the number follows from the grid's size.
    Implied(fn(i64) -> i64),
}

impl Item {
    pub const fn under(self, key: &'static str) -> Fpuzzles {
        Fpuzzles { key, form: self, value: ItemValue::Words(&[("", 0)]), add_on: None }
    }
}

impl Fpuzzles {
    pub const fn with(self, value: ItemValue) -> Fpuzzles {
        Fpuzzles { value, ..self }
    }

    pub const fn by_add_on(self, name: &'static str) -> Fpuzzles {
        Fpuzzles { add_on: Some(name), ..self }
    }
}

/// A rule in the text of the Interactive Sudoku Solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Iss {
    /// The rule is written as its constraints.
    None,
    /// The rule is all of these items together.
    Flags(&'static [&'static str]),
    /// The name is followed by the rule's arguments, and then its cells.
    Cells(&'static str),
    /// Each name binds all neighbours among its cells, by a rule with this number.
    Marks(&'static [(&'static str, i64)]),
    /// The name is followed by a row or a column, and a number for each end.
    Clue(&'static str),
    /// The item has a syntax of its own, which the reader and the writer know by this name.
    Own(&'static str),
}
