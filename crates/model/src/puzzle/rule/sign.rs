//! The signs by which setters show rules. A declaration picks one, and `render` draws it.

use super::Rule;
use crate::puzzle::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub name: &'static str,
    pub code: &'static str,
}

pub const BLACK: Colour = Colour { name: "black", code: "#1a1a1a" };
pub const GREY: Colour = Colour { name: "grey", code: "#808080" };
pub const SLATE: Colour = Colour { name: "slate", code: "#4f7cc9" };
pub const BLUE: Colour = Colour { name: "blue", code: "#0aa5e6" };
pub const TEAL: Colour = Colour { name: "teal", code: "#0b8f8f" };
pub const GREEN: Colour = Colour { name: "green", code: "#2eaa4a" };
pub const OLIVE: Colour = Colour { name: "olive", code: "#7d8216" };
pub const YELLOW: Colour = Colour { name: "yellow", code: "#e6c200" };
pub const ORANGE: Colour = Colour { name: "orange", code: "#f07f28" };
pub const BROWN: Colour = Colour { name: "brown", code: "#8a5a2b" };
pub const PINK: Colour = Colour { name: "pink", code: "#d6568f" };
pub const PURPLE: Colour = Colour { name: "purple", code: "#c42fd1" };
pub const LAVENDER: Colour = Colour { name: "lavender", code: "#8f74e0" };

#[derive(Clone, Copy, Debug)]
pub enum Sign {
    /// The rule is told in words below the grid.
    None,
    /// A dotted line shows the cells, and the rule is told in words.
    Trace,
    /// A stroke runs through each of its houses.
    Diagonals,
    /// Its houses are shaded. If it has none, its cells are in a cage without a label.
    Shading,
    /// A dashed outline has this label, in which `#` stands for the first argument.
    Cage(Colour, &'static str),
    /// The cells have one tint, and each of these groups has an outline with the rule's letter.
    Groups(Colour, fn(&Rule) -> Vec<&[Cell]>),
    Line(Colour, Ends),
    /// A mark stands between the cells.
    Mark(Mark),
    /// A figure stands in each cell.
    Figure(Figure),
    /// The rule's number stands outside the grid.
    Clue(Frame),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Plain,
    /// The last cell is joined to the first.
    Joined,
    /// The first cell has a filled disc.
    Bulb,
    /// The first cell has a ring.
    Ring,
    /// A circle, or a pill over as many cells as the rule's number, leads to an arrowhead.
    Arrow,
    Circles,
    Diamonds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    WhiteDot,
    BlackDot,
    /// V stands for 5 and X for 10, and other sums are written out.
    Sum,
    /// The point is towards the second cell.
    Chevron,
    /// A circle lists the rule's values.
    Quadruple,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Disc,
    Square,
    Ring,
    /// A grey cell has a chevron on each side, which points outwards.
    Peak,
    /// The same, with chevrons that point inwards.
    Pit,
    Tint(Colour),
    Segments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    Plain,
    /// An arrow points along the diagonal.
    Arrow,
    Circle,
    Square,
    DashedSquare,
    Diamond,
}

impl Sign {
    /// Says what the sign looks like, as the start of a sentence, unless it is not drawn.
    pub fn look(self) -> Option<String> {
        let words = match self {
            Sign::None | Sign::Trace => return None,
            Sign::Diagonals => "marked diagonal",
            Sign::Shading => "shaded region or bare cage",
            Sign::Cage(BLACK, _) => "cage",
            Sign::Cage(colour, _) => &format!("{} cage", colour.name),
            Sign::Groups(colour, _) => &format!("{} groups with one letter", colour.name),
            Sign::Line(colour, Ends::Plain) => &format!("{} line", colour.name),
            Sign::Line(colour, Ends::Joined) => &format!("{} loop", colour.name),
            Sign::Line(colour, Ends::Bulb) => &format!("{} thermometer", colour.name),
            Sign::Line(colour, Ends::Ring) => &format!("{} line from a circle", colour.name),
            Sign::Line(_, Ends::Arrow) => "arrow",
            Sign::Line(colour, Ends::Circles) => &format!("{} line between circles", colour.name),
            Sign::Line(_, Ends::Diamonds) => "line between diamonds",
            Sign::Mark(Mark::WhiteDot) => "white dot",
            Sign::Mark(Mark::BlackDot) => "black dot",
            Sign::Mark(Mark::Sum) => "X or V",
            Sign::Mark(Mark::Chevron) => "inequality sign",
            Sign::Mark(Mark::Quadruple) => "circle with digits",
            Sign::Figure(Figure::Disc) => "grey circle",
            Sign::Figure(Figure::Square) => "grey square",
            Sign::Figure(Figure::Ring) => "circled cells",
            Sign::Figure(Figure::Peak) => "cell with marks that point out",
            Sign::Figure(Figure::Pit) => "cell with marks that point in",
            Sign::Figure(Figure::Tint(colour)) => &format!("{} cell", colour.name),
            Sign::Figure(Figure::Segments) => "lit segments",
            Sign::Clue(Frame::Plain) => "number outside",
            Sign::Clue(Frame::Arrow) => "number outside with an arrow",
            Sign::Clue(Frame::Circle) => "number outside in a circle",
            Sign::Clue(Frame::Square) => "number outside in a square",
            Sign::Clue(Frame::DashedSquare) => "number outside in a dashed square",
            Sign::Clue(Frame::Diamond) => "number outside in a diamond",
        };
        Some(words[..1].to_uppercase() + &words[1..])
    }
}
