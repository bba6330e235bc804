//! Every engine and encoding on other shapes and on rules, against the rules in plain arithmetic.

use itertools::Itertools;
use unica_model::testing::variants::{arbitrary, described, of_every_kind};

use super::*;

fn cases(count: u64) -> (Vec<Puzzle>, Vec<u64>) {
    (0..count).map(arbitrary).map(|(puzzle, solutions)| (puzzle, solutions.len() as u64)).unzip()
}

#[test]
fn engines_count_what_the_rules_mean_or_refuse_the_puzzle() {
    let (puzzles, counts) = cases(400);
    assert!([0, 1, 2].iter().all(|few| counts.iter().filter(|&count| count == few).count() > 10));
    for subject in engines().into_iter().filter(|subject| subject.listing.name != "brute") {
        let ends = subject.answers(&puzzles, ALL).into_iter().map(|answer| answer.end);
        let taken = puzzles.iter().cloned().zip(counts.iter().copied()).zip(ends);
        let (taken, counts): (Vec<Puzzle>, Vec<u64>) =
            taken.filter(|(_, end)| *end != Stop::Unsupported.into()).map(|(case, _)| case).unzip();
        assert!(taken.len() == puzzles.len() || !STRONG.contains(&subject.listing.name), "{}", subject.name);
        assert!(taken.len() > 5 || subject.listing.name == "prime", "{}", subject.name);
        subject.assert_counts(&taken, &counts, u64::MAX);
    }
}

#[test]
fn the_engines_for_every_rule_count_each_kind_on_each_size() {
    let (puzzles, counts): (Vec<Puzzle>, Vec<u64>) =
        of_every_kind(20).map(|(puzzle, solutions)| (puzzle, solutions.len() as u64)).unzip();
    let takes_all = |subject: &Subject| ["native", "sat", "rules"].contains(&subject.listing.name);
    for subject in engines().into_iter().filter(takes_all).unique_by(|subject| subject.listing.name) {
        subject.assert_counts(&puzzles, &counts, u64::MAX);
    }
}

#[test]
fn the_rules_engine_deduces_from_cages_and_lines() {
    let rules = r#"[{"type":"thermo","cells":["r1c1","r1c2","r1c3","r1c4"]},{"type":"renban","cells":["r2c1","r1c2"]},
        {"type":"cage","sum":3,"cells":["r2c3","r3c1"]},{"type":"x-sum","sum":10,"cells":["r4c1","r4c2","r4c3","r4c4"]}]"#;
    let puzzle =
        described(&format!(r#""size":4,"box":[2,2],"rules":{rules}"#).replace('\n', ""), "..........4..3..");
    let answer = crate::engine::RULES.by_default().decide(&puzzle, ALL, &mut Effort::default());
    assert_eq!((answer.found, answer.end), (1, End::Exhausted));
}

#[test]
fn encodings_count_what_the_rules_mean() {
    let (puzzles, counts) = cases(40);
    encodings().for_each(|subject| subject.assert_counts(&puzzles, &counts, u64::MAX));
}

#[test]
fn shapes_have_their_known_numbers_of_grids() {
    let shapes = [
        (r#""size":1"#, 1, 1),
        (r#""size":4"#, 16, 576),
        (r#""size":4,"box":[2,2],"rules":[{"type":"diagonal"}]"#, 16, 48),
        (r#""size":3,"layout":"cube""#, 27, 24),
        // Each filling of the shared box has 288 / 4! ways to finish either grid.
        (r#""size":4,"box":[2,2],"layout":["r1c1","r3c3"]"#, 28, 24 * 12 * 12),
    ];
    let empty = |(fields, cells, count): (&str, usize, u64)| (described(fields, &".".repeat(cells)), count);
    let (puzzles, counts): (Vec<Puzzle>, Vec<u64>) = shapes.map(empty).into_iter().unzip();
    let complete = |subject: &Subject| !subject.may_stall && subject.listing.name != "brute";
    for subject in engines().into_iter().filter(complete) {
        subject.assert_counts(&puzzles, &counts, u64::MAX);
    }
    encodings().for_each(|subject| subject.assert_counts(&puzzles[..4], &counts[..4], u64::MAX));
}

#[test]
fn a_cage_with_too_many_sets_to_list_keeps_its_sum() {
    let full = random_puzzle(&mut seeded(3), "4x5", 1.0);
    let cells: Vec<_> = full.shape().cells().take(10).collect();
    let sum: u32 = cells.iter().map(|&cell| u32::from(full.givens()[cell].unwrap().number())).sum();
    assert_eq!(unica_model::puzzle::sets_adding_up(full.shape().values(), 10, sum, 600), None);
    let givens = format!("{}{}", ".".repeat(20), &full.givens().to_string()[20..]);
    let names: Vec<_> = cells.iter().map(|&cell| full.shape().cell_name(cell)).collect();
    let caged = |sum| {
        described(
            &format!(r#""size":20,"box":[4,5],"rules":[{{"type":"cage","sum":{sum},"cells":{names:?}}}]"#),
            &givens,
        )
    };
    let subjects = strong_engines().chain(with_recipe(&Recipe::default()));
    subjects.for_each(|subject| subject.assert_counts(&[caged(sum), caged(sum + 1)], &[1, 0], 2));
}
