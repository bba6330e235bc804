use std::collections::BTreeSet;
use std::time::Duration;

use unica_model::puzzle::{Effort, Stop, Value};
use unica_model::testing::*;
use unica_solve::engine::{End, Visitor};

use super::slips::Slip;
use super::*;

const LIMIT: NonZeroU64 = NonZeroU64::new(300).unwrap();
/// This puzzle is unique, and a half turn keeps its pattern.
const SYMMETRIC: &str = ".4....5...31.2...8....476...6.38...1.8..9..6.3...76.2...671....9...3.15...3....7.";

fn diagnose(puzzle: &Puzzle) -> Diagnosis {
    let diagnosis = Diagnoser::new(&Aspect::ALL, LIMIT, Budget::default()).diagnose(puzzle);
    assert!(diagnosis.halt.is_none(), "{diagnosis:?}");
    diagnosis
}

fn count(puzzle: &Puzzle) -> usize {
    if puzzle.is_contradictory() { 0 } else { reference_solutions(puzzle, 2).len() }
}

fn emptied(puzzle: &Puzzle, cell: Cell) -> Puzzle {
    puzzle.edited(&[Edit { cell, content: None }])
}

fn cases(status: Status) -> Vec<(Puzzle, Diagnosis)> {
    let kinds = [("2x2", 0.15..0.6, 80), ("2x3", 0.3..0.55, 60), ("3x3", 0.42..0.55, 32)];
    let puzzles =
        kinds.into_iter().flat_map(|(boxes, densities, count)| assorted(3, boxes, densities, count));
    let wanted = puzzles.filter(|puzzle| Checker::default().check(puzzle).status == status);
    let cases: Vec<_> = wanted.map(|puzzle| (puzzle.clone(), diagnose(&puzzle))).collect();
    assert!(cases.len() >= 5, "too few are {status}");
    cases
}

#[test]
fn each_core_is_refuted_and_minimal() {
    for (puzzle, diagnosis) in cases(Status::Inconsistent) {
        let core = puzzle.with_givens(diagnosis.core.unwrap());
        // A core is too sparse for plain backtracking.
        let status = |puzzle: &Puzzle| Checker::default().check(puzzle).status;
        assert_eq!(status(&core), Status::Inconsistent);
        for given in core.givens().placements() {
            assert_eq!(puzzle.givens()[given.cell], Some(given.value));
            assert!(matches!(status(&emptied(&core, given.cell)), Status::Unique | Status::Multiple));
        }
    }
}

#[test]
fn the_repairs_are_all_the_single_edits_that_give_unique() {
    for (puzzle, diagnosis) in
        [Status::Multiple, Status::Inconsistent, Status::Contradictory].into_iter().flat_map(cases)
    {
        let removals = puzzle.shape().cells().map(|cell| Edit { cell, content: None });
        let edits = puzzle.shape().placements().map(Edit::from).chain(removals);
        let mut expected: Vec<Edit> = edits.filter(|&edit| count(&puzzle.edited(&[edit])) == 1).collect();
        let mut found: Vec<Edit> = diagnosis.repairs.unwrap().iter().map(|repair| repair.edit).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{}", puzzle.givens());
        assert!(diagnosis.moves.unwrap().iter().all(|edits| count(&puzzle.edited(edits)) == 1));
    }
}

#[test]
fn an_ambiguous_grid_gets_its_count_its_values_and_givens_that_are_all_needed() {
    for (puzzle, diagnosis) in cases(Status::Multiple) {
        let solutions = reference_solutions(&puzzle, usize::MAX);
        let counted = diagnosis.count.unwrap();
        assert_eq!(
            (counted.solutions, counted.exact),
            (LIMIT.get().min(solutions.len() as u64), solutions.len() < 300)
        );
        let held = |cell| solutions.iter().filter_map(|solution| solution[cell]).collect::<Values>();
        assert_eq!(diagnosis.possible.unwrap(), PerCell::new(puzzle.shape(), held));

        let additions = diagnosis.additions.unwrap();
        let mended = puzzle.edited(&additions);
        assert_eq!(count(&mended), 1);
        assert!(
            additions
                .iter()
                .all(|edit| puzzle.givens()[edit.cell].is_none() && count(&emptied(&mended, edit.cell)) == 2)
        );
    }
}

#[test]
fn the_redundant_givens_are_those_that_can_go() {
    for (puzzle, diagnosis) in cases(Status::Unique) {
        let givens = puzzle.givens().placements().map(|given| given.cell);
        let expected: Vec<Cell> = givens.filter(|&cell| count(&emptied(&puzzle, cell)) == 1).collect();
        assert_eq!(diagnosis.forced().as_ref(), diagnosis.verdict.solutions.first());
        assert_eq!(diagnosis.redundant.unwrap(), expected);
    }
}

#[test]
fn the_slip_that_was_made_comes_first() {
    let sound = puzzle(SYMMETRIC);
    let slips = [
        ("r9c8", 1, Slip::LookAlike),
        ("r4c2", 5, Slip::LookAlike),
        ("r1c2", 0, Slip::BrokenSymmetry),
        ("r1c1", 2, Slip::BrokenSymmetry),
    ];
    for (name, number, slip) in slips {
        let cell = sound.shape().cell_named(name).unwrap();
        let repairs = diagnose(&sound.edited(&[Edit { cell, content: Value::new(number) }])).repairs.unwrap();
        assert_eq!((repairs[0].edit.cell, repairs[0].slip), (cell, Some(slip)));
    }
}

#[test]
fn a_moved_given_and_swapped_neighbours_are_found() {
    for (wrong, right, undo) in [(".4....5", "4.....5", "r1c1=. r1c2=4"), (".31.2", ".13.2", "r2c2=3 r2c3=1")]
    {
        let miscopied = puzzle(&SYMMETRIC.replacen(wrong, right, 1));
        let name = |edits: [Edit; 2]| edits.map(|edit| edit.name(miscopied.shape())).join(" ");
        let moves: BTreeSet<String> = diagnose(&miscopied).moves.unwrap().into_iter().map(name).collect();
        assert!(moves.contains(undo), "{moves:?}");
    }
}

#[test]
fn sparse_and_large_grids_are_diagnosed() {
    let impossible = diagnose(&puzzle(NORVIG_IMPOSSIBLE));
    assert!(impossible.core.is_some() && impossible.repairs.unwrap().is_empty());
    for ambiguous in [empty("3x3"), random_puzzle(&mut seeded(2), "4x4", 0.55)] {
        let mended = ambiguous.edited(&diagnose(&ambiguous).additions.unwrap());
        assert_eq!(Checker::default().check(&mended).status, Status::Unique);
    }
}

#[test]
fn a_diagnosis_out_of_time_claims_nothing_more() {
    let mut diagnoser = Diagnoser::new(&Aspect::ALL, LIMIT, Budget::default());
    diagnoser.budget = Budget::default().with_timeout(Duration::ZERO);
    let diagnosis = diagnoser.diagnose(&puzzle(SKY_ONE));
    assert!(matches!(diagnosis.halt, Some(Incomplete::Stopped(Stop::TimedOut))));
    assert!(diagnosis.repairs.is_none() && diagnosis.possible.is_none() && !diagnosis.count.unwrap().exact);
}

#[test]
fn an_edit_that_is_not_confirmed_is_a_dispute() {
    struct Blind;
    impl Engine for Blind {
        fn enumerate(&self, _: &Puzzle, _: &mut Effort, _: Visitor) -> End {
            End::Exhausted
        }
    }
    let diagnoser =
        Diagnoser { confirmer: Box::new(Blind), ..Diagnoser::new(&Aspect::ALL, LIMIT, Budget::default()) };
    let diagnosis = diagnoser.diagnose(&puzzle("..343412..434321"));
    assert!(matches!(diagnosis.halt, Some(Incomplete::Dispute(_))) && diagnosis.repairs.is_none());
}

#[test]
fn a_core_names_the_rules_at_fault_and_no_others() {
    let rules = r#"[{"type":"diagonal"},{"type":"cage","sum":7,"cells":["r4c1","r4c2"]},
        {"type":"cage","sum":3,"cells":["r1c1","r1c2"]},{"type":"thermo","cells":["r2c3","r2c4"]}]"#;
    let core = |givens| {
        let puzzle = variants::described(&format!(r#""size":4,"box":[2,2],"rules":{rules}"#), givens);
        let found = diagnose(&puzzle);
        let rules: Vec<String> =
            found.core_rules.unwrap().iter().map(|rule| rule.describe(puzzle.shape())).collect();
        format!("{} {}", found.core.unwrap(), rules.join("; "))
    };
    assert_eq!(core("...1............"), "...1............ the cage of 3 at r1c1 and r1c2");
    assert_eq!(core(".......1........"), ".......1........ the thermometer at r2c3 and r2c4");
}

#[test]
fn every_variant_is_diagnosed_and_its_repairs_work() {
    let mut blamed = BTreeSet::new();
    for (puzzle, solutions) in (0..150).map(variants::arbitrary) {
        let found = diagnose(&puzzle);
        assert_eq!(found.count.unwrap().solutions, solutions.len().min(300) as u64);
        for repair in found.repairs.unwrap() {
            let mended = puzzle.edited(&[repair.edit]);
            let fillings = reference_solutions(&mended, usize::MAX);
            assert_eq!(fillings.iter().filter(|filling| mended.is_solved_by(filling)).count(), 1);
        }
        blamed.extend(found.core_rules.unwrap().iter().map(|rule| rule.kind().name));
    }
    assert!(blamed.len() > 5, "{blamed:?}");
}

#[test]
fn rules_that_can_go_or_that_mend_are_named_by_their_places() {
    let places = |givens: &str, rules: &str| {
        let puzzle = variants::described(&format!(r#""size":4,"box":[2,2],"rules":[{rules}]"#), givens);
        let found = Diagnoser::new(&Aspect::ALL, NonZeroU64::MAX, Budget::default()).diagnose(&puzzle);
        [found.redundant_rules, found.mending_rules]
            .map(|own| Vec::from_iter(own.unwrap().iter().map(|own| own.place)))
    };
    let cell = |value: u8| format!(r#"{{"type":"candidates","cells":["r4c4"],"values":[{value}]}}"#);
    let cage = r#"{"type":"cage","sum":5,"cells":["r1c1","r1c2"]}"#;
    // The places are those of the input, although a spec that unica writes has the candidates last.
    assert_eq!(places("1.....1..3......", &format!("{},{cage}", cell(2))), [vec![2], vec![]]);
    assert_eq!(places("1.....1..3......", &format!("{0},{cage},{0}", cell(2))), [vec![1, 2, 3], vec![]]);
    assert_eq!(places("1.....1..3.....2", &format!("{cage},{}", cell(3))), [vec![], vec![2]]);
}

#[test]
fn the_rules_that_can_go_and_that_mend_are_those_of_a_plain_search() {
    let mut named = 0;
    for (puzzle, solutions) in (0..300).map(variants::arbitrary).filter(|(_, solutions)| solutions.len() < 2)
    {
        let (rules, parts) = (puzzle.stated_rules(), [Aspect::RedundantRules, Aspect::MendingRules]);
        let is_named = |&place: &usize| {
            let without = puzzle.stating([&rules[..place - 1], &rules[place..]].concat());
            let mut left = reference_solutions(&without, usize::MAX);
            left.retain(|grid| without.is_solved_by(grid));
            if solutions.is_empty() { !left.is_empty() } else { left == solutions }
        };
        let found = Diagnoser::new(&parts, NonZeroU64::MAX, Budget::default()).diagnose(&puzzle);
        let places = found.redundant_rules.iter().chain(&found.mending_rules).flatten().map(|own| own.place);
        assert!(places.clone().eq((1..=rules.len()).filter(is_named)), "{puzzle}");
        named += places.count();
    }
    assert!(named > 100, "{named}");
}

fn text(givens: &str, rules: &str) -> String {
    let fields = format!(r#""size":4,"box":[2,2],"rules":[{rules}]"#);
    let puzzle = variants::described(&fields, &format!("{givens:.<16}"));
    diagnose(&puzzle).sentences(&puzzle).join("\n")
}

#[test]
fn the_sentences_suit_no_one_and_many() {
    let cage = |sum: u8, cells: &str| format!(r#"{{"type":"cage","sum":{sum},"cells":[{cells}]}}"#);
    let (left, pair) = (r#""r1c1""#, r#""r1c1","r1c2""#);
    let limit = |cell: usize, values: &str| {
        format!(
            r#"{{"type":"candidates","cells":["r{}c{}"],"values":[{values}]}}"#,
            cell / 4 + 1,
            cell % 4 + 1
        )
    };
    let three = [limit(6, "1"), limit(9, "3"), limit(15, "2")].join(",");
    for (givens, rules, sentence) in [
        ("", format!("{},{three}", limit(0, "1")), "It needs no givens.\nIt needs each of its 4 rules."),
        ("1", three.clone(), "It is minimal: its one given is needed."),
        ("1.....1..3", limit(15, "2"), "each of its 3 givens is needed.\nIt needs its one rule."),
        (
            "",
            cage(9, pair),
            "it has no givens, yet there is no solution.\nThe rule below leaves none by itself:",
        ),
        ("", limit(0, ""), "  - the candidates at r1c1\n"),
        ("", limit(0, ""), "From the start, no value is left for r1c1."),
        ("", format!("{},{}", cage(1, left), cage(7, pair)), "The 2 rules below have no solution together"),
        ("...1", cage(3, pair), "its one given breaks no rule, yet there is no solution."),
        (
            "...1",
            cage(3, pair),
            "The marked given and the rule below have no solution together, and have one if either",
        ),
        ("12.....3", String::new(), "The 3 marked givens have no solution together"),
        ("12.....3...4", String::new(), "The 3 marked givens of the 4 have no solution together"),
        (
            "",
            String::new(),
            "They differ in all 16 empty cells.\nNo single edit makes it unique.\nIt is unique with",
        ),
        ("3.33", String::new(), "Contradictory: row 1 has 3 in 3 cells (r1c1, r1c3 and r1c4); box 2"),
    ] {
        let text = text(givens, &rules);
        assert!(text.contains(sentence), "{sentence}\n\n{text}");
    }
}

#[test]
fn no_sentence_counts_nothing_or_puts_a_plural_after_one() {
    for (puzzle, _) in (0..300).map(variants::arbitrary) {
        let text = diagnose(&puzzle).sentences(&puzzle).join("\n").replace(['.', ',', ':'], " ");
        for noun in ["givens", "marked givens", "rules", "edits", "solutions", "empty cells", "more"] {
            assert!([0, 1].iter().all(|count| !text.contains(&format!(" {count} {noun}"))), "{text}");
        }
    }
}

#[test]
fn each_number_in_the_text_is_that_of_a_repair_which_gives_unique() {
    let mut kinds = BTreeSet::new();
    for (puzzle, _) in (0..200).map(variants::arbitrary) {
        let found = diagnose(&puzzle);
        let mends = found.mends();
        for line in found.sentences(&puzzle).iter().filter_map(|line| line.strip_prefix("  [")) {
            let (number, item) = line.split_once("] ").unwrap();
            let mend = mends[number.parse::<usize>().unwrap() - 1];
            assert!(
                mend.describe(&puzzle).ends_with(item.trim_end_matches(" (it is then unique)")),
                "{line}"
            );
            let mended = mend.applied_to(&puzzle);
            let fillings = reference_solutions(&mended, usize::MAX);
            assert_eq!(fillings.iter().filter(|filling| mended.is_solved_by(filling)).count(), 1);
            kinds.insert(item.split(' ').next().unwrap().to_owned());
        }
    }
    assert!(["add", "change", "swap", "move", "rule"].iter().all(|kind| kinds.contains(*kind)), "{kinds:?}");
}
