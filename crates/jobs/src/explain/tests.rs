use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use unica_model::puzzle::{Symbols, Values};
use unica_model::testing::*;

use super::*;

const SMALL: &str = "1.....1..3.....2";
const TRICKY: &str = ".....3.96.3.4.....45..8.1...72.....11.......59.....32...1.2..39.....5.6.72.8.....";
const HARD: &str = "....675...36.1..7....3....84...9.8.5...4.5...5.7.8...93....6....6..5.79...913....";

fn moves(text: &str, puzzle: &Puzzle) -> Result<Vec<Move>, String> {
    Move::read(text, puzzle, &Symbols::STANDARD)
}

/// Gives the steps of a path and its closing stage.
fn path(puzzle: &Puzzle, played: &str, techniques: &str) -> (Vec<Stage>, Stage) {
    let repertoire = techniques.parse().unwrap();
    let mut explanation =
        Explanation::new(puzzle, &moves(played, puzzle).unwrap(), &repertoire, Budget::default());
    (explanation.by_ref().collect(), explanation.closing())
}

#[test]
fn a_path_ends_with_just_what_the_solutions_have_in_common() {
    let puzzles = [assorted(1, "3x3", 0.45..0.55, 16), assorted(2, "2x3", 0.35..0.5, 32)].concat();
    let mut endings = Vec::new();
    for puzzle in puzzles {
        let solutions = reference_solutions(&puzzle, usize::MAX);
        let (_, closing) = path(&puzzle, "", "default");
        assert_eq!(closing.technique, ["contradiction", "solved", "ambiguous"][solutions.len().min(2)]);
        for cell in puzzle.shape().cells().filter(|_| !solutions.is_empty()) {
            let held: Values = solutions.iter().filter_map(|solution| solution[cell]).collect();
            assert_eq!((closing.candidates[cell], closing.placed[cell]), (held, held.single()));
        }
        endings.push(closing.technique);
    }
    assert!(["contradiction", "solved", "ambiguous"].iter().all(|ending| endings.contains(ending)));
}

#[test]
fn each_kind_of_chain_solves_a_hard_puzzle_with_singles_alone() {
    let hard = puzzle(HARD);
    for technique in ["whip", "braid", "trial-and-error", "dynamic-chain", "nested-chain"] {
        let (stages, closing) = path(&hard, "", &format!("singles,{technique}"));
        assert!(hard.is_solved_by(&closing.placed), "{technique}");
        assert!(stages.iter().any(|stage| stage.technique == technique));
    }
    assert_eq!(path(&hard, "", "basic").1.technique, "stuck");
    assert!(path(&hard, "", "fish").1.hint.text.ends_with("They do not include `singles`."));
}

#[test]
fn easter_monster_needs_trials_within_trials() {
    let (monster, repertoire) = (puzzle(EASTER_MONSTER), "singles,trial-and-error".parse().unwrap());
    let mut explanation = Explanation::new(&monster, &[], &repertoire, Budget::default());
    let nested = explanation.find(|stage| !stage.hint.details.is_empty()).unwrap();
    assert!(nested.hint.details[1].starts_with("  Trials rule out"));
    let (solution, gone) = (&reference_solutions(&monster, 1)[0], nested.hint.eliminations[0]);
    assert_ne!(solution[gone.cell], Some(gone.value));
}

#[test]
fn wrong_moves_are_named_and_the_right_ones_kept() {
    let (stages, closing) = path(&puzzle(SMALL), "r1c2=4 r1c3=3 r2c1-3 r4c1=1", "default");
    assert_eq!(stages[0].technique, "mistake");
    assert_eq!(
        stages[0].hint.details,
        [
            "r1c3=3 leaves the puzzle without a solution.",
            "r2c1-3 removes a candidate that is needed.",
            "r4c1=1 clashes with the 1 in r1c1."
        ]
    );
    assert_eq!(stages[0].placed.to_string(), "14....1..3.....2");
    assert_eq!(closing.placed.to_string(), "1423321423414132");
}

#[test]
fn moves_may_choose_among_several_solutions() {
    let open = puzzle("1.3...1.21.....1");
    assert_eq!(path(&open, "", "default").1.technique, "ambiguous");
    for solution in reference_solutions(&open, usize::MAX) {
        let (stages, closing) = path(&open, &solution.to_string(), "default");
        assert_eq!((stages.len(), closing.technique, closing.placed), (0, "solved", solution));
    }
}

#[test]
fn moves_are_read_as_a_list_or_as_a_grid() {
    let small = puzzle(SMALL);
    assert_eq!(moves("R1C2=4, r1c1=1", &small), moves("14 | ..\n..1.\n---+--\n03__ ...2", &small));
    assert_eq!(moves("r1c2-23", &small), moves("r1c2<>2;r1c2!=3", &small));
    for (text, cause) in [
        ("r1c1=2", "given as 1"),
        ("r1c1-1", "given as 1"),
        ("r1c2=5", "not a value"),
        ("r5c1=1", "no such cell"),
        ("r1c2=12", "write r3c5=7"),
        ("r1c2=4 oops", "oops: write r3c5=7"),
        ("14....1..3", "it has 10"),
    ] {
        assert!(moves(text, &small).unwrap_err().contains(cause), "{text}");
    }
    let (large, numbers) = (empty("4x4"), Symbols { are_numbers: true, ..Symbols::STANDARD });
    assert_eq!(Move::read("r1c1=12 r1c2-12", &large, &numbers), moves("r1c1=C r1c2-C", &large));
}

#[test]
fn a_technique_is_needed_just_if_it_is_the_hardest_of_the_path() {
    for puzzle in [TRICKY, HARD].map(puzzle) {
        let (stages, _) = path(&puzzle, "", "default");
        let all = Repertoire::default();
        let mut techniques = all.techniques().iter().copied();
        let needed: Vec<_> =
            techniques.clone().filter(|&own| needs(&puzzle, own, &Budget::default()).unwrap()).collect();
        let hardest = techniques.rfind(|own| stages.iter().any(|stage| stage.technique == own.name));
        assert_eq!(needed, [hardest.unwrap()]);
    }
    assert_eq!(needs(&puzzle(SKY_ONE), "hidden-single".parse().unwrap(), &Budget::default()), Ok(false));
}

#[test]
fn a_cancelled_search_says_so() {
    let (hard, repertoire) = (puzzle(HARD), Repertoire::default());
    let budget = Budget::default().with_cancellation(Arc::new(AtomicBool::new(true)));
    let mut explanation = Explanation::new(&hard, &[], &repertoire, budget.clone());
    assert_eq!((explanation.next(), explanation.closing().technique), (None, "stopped"));
    assert_eq!(needs(&hard, "aic".parse().unwrap(), &budget), Err(Stop::Cancelled));
}
