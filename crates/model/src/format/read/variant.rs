//! `--variant`: rules that the user adds to every puzzle of an input.

use std::str::FromStr;

use crate::puzzle::rule::{KINDS, Kind};
use crate::puzzle::{BoxSize, Grid, Layout, Plan, Puzzle, Regions, Rule, Shape};
use crate::words::listed;

const SHAPES: [Variant; 3] = [Variant::Latin, Variant::Samurai, Variant::Cube];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    /// Takes the boxes away.
    Latin,
    Samurai,
    Cube,
    Global(&'static Kind),
}

impl FromStr for Variant {
    type Err = String;

    fn from_str(name: &str) -> Result<Variant, String> {
        let all = KINDS.iter().copied().filter(|kind| kind.is_global()).map(Variant::Global).chain(SHAPES);
        let named = all.clone().find(|variant| variant.name().eq_ignore_ascii_case(name.trim()));
        let known = || listed(all.map(Variant::name));
        named.ok_or_else(|| format!("there are {}; other shapes and rules are written in JSON", known()))
    }
}

impl Variant {
    pub(super) fn name(self) -> &'static str {
        match self {
            Variant::Latin => "latin",
            Variant::Samurai => "samurai",
            Variant::Cube => "cube",
            Variant::Global(kind) => kind.name,
        }
    }

    /// The shape of several grids with these boxes, if `variants` name one.
    pub(super) fn large_shape(variants: &[Variant], boxes: BoxSize) -> Result<Option<Shape>, String> {
        let layout = match [Variant::Samurai, Variant::Cube].map(|variant| variants.contains(&variant)) {
            [false, false] => return Ok(None),
            [true, false] => Layout::samurai(boxes),
            [false, true] => Layout::Cube,
            [true, true] => return Err("--variant names both a samurai and a cube".to_owned()),
        };
        Shape::new(Plan { layout, ..Plan::of_boxes(boxes) }).map(Some).map_err(|error| error.to_string())
    }

    /// `puzzle` with all of `variants`, or why its shape cannot have one. Only an empty grid can grow.
    pub fn apply(variants: &[Variant], puzzle: &Puzzle) -> Result<Puzzle, String> {
        let (mut varied, plan) = (puzzle.clone(), puzzle.shape().plan());
        match Variant::large_shape(variants, plan.box_size().unwrap_or(BoxSize::CLASSIC))? {
            Some(large) if large.plan() == plan => {}
            Some(large) if puzzle.is_bare() && puzzle.givens().filled() == 0 => {
                varied = Puzzle::empty(&large)
            }
            Some(large) => return Err(format!("the puzzle is {plan}, and --variant asks for a {large}")),
            None => {}
        }
        if variants.contains(&Variant::Latin) {
            let shape = Shape::new(Plan { regions: Regions::None, ..varied.shape().plan().clone() });
            let unboxed = shape.and_then(|shape| Puzzle::new(shape, varied.givens().clone()));
            varied = unboxed.map_err(|error| error.to_string())?.with_only(varied.all_rules());
        }
        let rule = |variant: &Variant| {
            let Variant::Global(kind) = *variant else { return None };
            Some(
                Rule::new(kind, Vec::new(), Vec::new(), varied.shape())
                    .map_err(|cause| format!("--variant {}: {cause}", kind.name)),
            )
        };
        Ok(varied.with_rules(variants.iter().filter_map(rule).collect::<Result<Vec<_>, _>>()?))
    }
}

/// Applies the variants to puzzle after puzzle, and builds a shape and its rules only once.
pub(super) struct Varying {
    variants: Vec<Variant>,
    /// The shape last read, and what its empty grid became.
    latest: Option<(Shape, Puzzle)>,
}

impl Varying {
    pub fn new(variants: &[Variant]) -> Varying {
        Varying { variants: variants.to_vec(), latest: None }
    }

    /// Whether there is no variant to apply.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.variants.is_empty()
    }

    pub fn apply(&mut self, puzzle: Puzzle) -> Result<Puzzle, String> {
        if self.is_idle() {
            return Ok(puzzle);
        } else if !puzzle.is_plain() {
            return Variant::apply(&self.variants, &puzzle);
        }
        let varied = match self.latest.take().filter(|(shape, _)| shape == puzzle.shape()) {
            Some((_, varied)) => varied,
            None => Variant::apply(&self.variants, &puzzle.with_givens(Grid::empty(puzzle.shape())))?,
        };
        if varied.shape().cell_count() != puzzle.shape().cell_count() {
            return Err(format!(
                "the puzzle is {}, and --variant asks for a {}",
                puzzle.shape(),
                varied.shape()
            ));
        }
        Ok(self.latest.insert((puzzle.shape().clone(), varied)).1.with_givens(puzzle.givens().clone()))
    }
}
