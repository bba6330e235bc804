//! Killers as SumoCue and JSudoku write them: `3x3::k:` and a number for each cell.

use itertools::Itertools;

use crate::format::read::entry::Reading;
use crate::format::read::fault::Fault;
use crate::puzzle::rule::{CAGE, DIAGONAL};
use crate::puzzle::{Cell, Puzzle, Rule, Shape, Symbols};

pub(in super::super) fn is_one(text: &str) -> bool {
    text.starts_with("3x3:") && text.contains(":k:")
}

/// A cell's number is 256 times the sum of its cage, plus a label for the cage. A sum of 0 means no cage.
pub(super) fn read(text: &str) -> Reading {
    let refusal = |cause: String| Fault::Other(format!("the killer {cause}"));
    let fields = text.trim().trim_end_matches(':').split(':').collect_vec();
    let (shape, mut rules) = (Shape::classic(), Vec::new());
    let numbers = match fields[..] {
        [_, "" | "d", "k", ref numbers @ ..] if numbers.len() == 81 => numbers,
        [_, "" | "d", "k", ref numbers @ ..] => {
            return Err(refusal(format!("has {} numbers, and needs 81", numbers.len())));
        }
        _ => return Err(Fault::UnknownRule((*fields[..fields.len().min(3)].join(":")).into())),
    };
    let number = |(cell, word): (Cell, &&str)| {
        word.parse().map_err(|_| refusal(format!("has no number for {}", shape.cell_name(cell))))
    };
    let numbers: Vec<u16> = shape.cells().zip(numbers).map(number).try_collect()?;
    let cages = numbers.iter().filter(|&number| number / 256 > 0).unique().collect_vec();
    if let Some(label) = cages.iter().map(|&number| number % 256).duplicates().next() {
        return Err(refusal(format!("gives cage {label} two different sums")));
    }
    if fields[1] == "d" {
        rules.push(Rule::new(&DIAGONAL, Vec::new(), Vec::new(), &shape));
    }
    for cage in cages {
        let cells = numbers.iter().positions(|own| own == cage).map(Cell::at).collect();
        rules.push(Rule::numbered(&CAGE, cells, (cage / 256).into(), &shape));
    }
    let rules: Vec<Rule> = rules.into_iter().try_collect().map_err(refusal)?;
    Ok((Puzzle::empty(&shape).with_rules(rules), Symbols::STANDARD))
}

#[cfg(test)]
mod tests {
    use crate::format::read::testing::*;

    fn killer(flag: &str, first: [u32; 3]) -> String {
        let numbers = first.into_iter().chain(3..81).map(|number| format!("{number}:"));
        format!("3x3:{flag}:k:{}", numbers.collect::<String>())
    }

    #[test]
    fn it_has_its_cages_and_its_diagonals() {
        let cages = [9 * 256 + 1, 9 * 256 + 1, 4 * 256];
        assert_eq!(rules_of(killer("", cages)), ["the cage of 9 at r1c1 and r1c2", "the cage of 4 at r1c3"]);
        assert_eq!(rules_of(format!("id,puzzle\na,{}", killer("d", cages)))[0], "the diagonals");
    }

    #[test]
    fn a_damaged_one_is_refused() {
        assert_unreadable(killer("", [9 * 256, 8 * 256, 0]), "cage 0 two different sums");
        assert_unreadable(killer("", [0; 3]).replace(":80:", ""), "has 80 numbers");
        assert_unreadable(killer("", [0; 3]).replace(":9:", ":x:"), "no number for r2c1");
        assert_unreadable(killer("w", [0; 3]), "'3x3:w:k'");
    }
}
