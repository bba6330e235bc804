//! Look-and-say cages. The clue "2103" says two 1s and no 3.

use super::*;

pub const LOOK_AND_SAY: Kind = Kind {
    name: "look-and-say",
    noun: "look-and-say cage of #",
    meaning: "Its clue goes in pairs of a count and a digit, and that digit is in it exactly so often.",
    scope: Scope::Cells(1),
    parameters: &[Form::Text.called("clue")],
    holds: |rule| pairs(rule).into_iter().flatten().all(|(count, value)| rule.count(value) == count as i64),
    constraints: |rule, shape| {
        let is_value = |&(_, value): &(usize, i64)| (1..=shape.size() as i64).contains(&value);
        let pairs = pairs(rule).filter(|pairs| !pairs.is_empty() && pairs.iter().all(is_value));
        let pairs = pairs.ok_or("`clue` must be pairs of digits, each a count and then a value of the grid")?;
        counting(shape, &rule.cells, |value, count| pairs.iter().all(|&(said, own)| own != value || said == count))
    },
    sign: Sign::Cage(SLATE, "#"),
    words: "look and say,killer,cage",
    iss: Iss::Cells("LookAndSay"),
    ..DEFAULTS
};

fn pairs(rule: &Rule) -> Option<Vec<(usize, i64)>> {
    let digits: Vec<u32> = rule.text("clue").chars().map(|digit| digit.to_digit(10)).collect::<Option<_>>()?;
    digits.chunks(2).map(|pair| Some((pair[0] as usize, (*pair.get(1)?).into()))).collect()
}
