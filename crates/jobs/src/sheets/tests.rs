use unica_model::testing::{empty, puzzle, random_puzzle, seeded, variants};

use super::figure::{LINE_HEIGHT, TEXT_SIZE, lines};
use super::layout::{PADDING, Page};
use super::*;
use crate::options::{Options as _, Settings};
use crate::pdf::font;

const SMALL: &str = "1.....1..3.....2";

fn filled(medium: Medium, options: &Options, puzzles: &[Puzzle]) -> Result<Sheets, Refusal> {
    let mut sheets = Sheets::new(options, medium)?;
    for (number, puzzle) in (1..).zip(puzzles) {
        let solution = Some(puzzle.givens().clone());
        sheets.add(number, Entry { puzzle: puzzle.clone(), solution, caption: String::new() })?;
    }
    Ok(sheets)
}

fn per_page(count: usize) -> Options {
    Settings::default().with("per_page", count).read().unwrap()
}

fn counts(pages: &[Page]) -> Vec<usize> {
    pages.iter().map(|page| page.figures.len()).collect()
}

fn page_count(pdf: &[u8]) -> usize {
    String::from_utf8_lossy(pdf).matches("/MediaBox").count()
}

#[test]
fn a_page_takes_as_many_puzzles_as_suit_their_size() {
    let pages = |boxes: &[&str], options: &Options| {
        let sheets = filled(Medium::Pdf, options, &Vec::from_iter(boxes.iter().copied().map(empty))).unwrap();
        let Sheets { layout, puzzles, solutions, .. } = &sheets;
        [counts(&layout.pages_of_puzzles(puzzles)), counts(&layout.pages_of_solutions(solutions))]
    };
    let defaults = &Options::defaults();
    assert_eq!(pages(&["2x3"; 17], defaults), [vec![9, 8], vec![16, 1]]);
    assert_eq!(pages(&["3x3"; 10], defaults), [vec![4, 4, 2], vec![9, 1]]);
    assert_eq!(pages(&["4x4"; 5], defaults), [vec![1; 5], vec![4, 1]]);
    assert_eq!(pages(&["2x2", "3x3", "2x2", "5x5", "3x3"], defaults)[0], [3, 1, 1]);
    assert_eq!(pages(&["3x3"; 10], &per_page(6))[0], [6, 4]);
}

#[test]
fn every_rule_is_printed_and_each_figure_stays_in_its_slot() {
    let puzzles = Vec::from_iter(variants::of_every_kind(1).map(|(puzzle, _)| puzzle));
    for options in [Options::defaults(), Settings::default().with("paper", "letter").read().unwrap()] {
        let sheets = filled(Medium::Pdf, &options, &puzzles).unwrap();
        let pages = sheets.layout.pages_of_puzzles(&sheets.puzzles);
        assert_eq!(counts(&pages).iter().sum::<usize>(), puzzles.len());
        for (page, placed) in pages.iter().flat_map(|page| page.figures.iter().map(move |own| (page, own))) {
            let (figure, (width, height)) = (placed.figure, page.slot);
            assert!(
                figure
                    .rules
                    .iter()
                    .all(|rule| [&page.common, &placed.rules].iter().any(|own| own.contains(&&**rule)))
            );
            let rows = 1 + placed.rules.iter().map(|rule| lines(rule, width).len()).sum::<usize>();
            let taken = figure.frame.1 * placed.scale + 2.0 * PADDING + LINE_HEIGHT * rows as f64;
            assert!(figure.frame.0 * placed.scale < width + 1e-6);
            assert!(taken < height + 1e-6 || page.figures.len() == 1, "puzzle {}", figure.number);
        }
    }
    // The writer refuses any part of a drawing that it does not know.
    let printed = filled(Medium::Pdf, &Options::defaults(), &puzzles).unwrap().print().unwrap();
    assert_eq!(printed.warnings, [""; 0]);
}

#[test]
fn what_could_not_be_read_is_refused() {
    let refusal = |options: &Options, puzzle: Puzzle| {
        filled(Medium::Html, options, &[puzzle]).err().unwrap().to_string()
    };
    assert!(refusal(&per_page(6), empty("5x5")).ends_with("give --per-page 4"));
    assert!(refusal(&per_page(25), empty("2x2")).contains("from 1 to 24"));
    let rules = vec![r#"{"type":"odd","cells":["r1c1"]}"#; 5001].join(",");
    let crowded = puzzle(&format!(r#"{{"size":4,"box":[2,2],"rules":[{rules}]}}"#));
    assert!(refusal(&Options::defaults(), crowded).ends_with("over 5,000 rules"));
}

#[test]
fn a_puzzle_that_is_too_large_for_the_paper_is_whole_and_gets_a_warning() {
    let far_apart = puzzle(r#"{"size":4,"box":[2,2],"layout":["r1c1","r90c90"]}"#);
    let printed = filled(Medium::Pdf, &Options::defaults(), &[far_apart]).unwrap().print().unwrap();
    assert_eq!(printed.warnings, ["puzzle 1 has cells of only 2.0 mm; enlarge it to larger paper"]);
    assert_eq!(page_count(&printed.bytes), 2);
}

#[test]
fn long_words_go_on_overleaf_up_to_a_limit() {
    let printed = |length: usize| {
        to_pdf(&[(puzzle(SMALL), Some("W".repeat(length)))], &Options::defaults(), Budget::default())
    };
    assert_eq!([10, 10_000].map(|length| page_count(&printed(length).unwrap().bytes)), [2, 4]);
    assert!(printed(50_001).unwrap_err().to_string().contains("over 50,000 characters"));
}

#[test]
fn lines_lose_nothing_but_the_spaces_between_them() {
    let paragraph = format!("Мир  and {} end ", "x".repeat(50));
    for width in [1.0, 30.0, 100.0, 1000.0] {
        let lines = lines(&paragraph, width);
        assert_eq!(lines.concat().replace(' ', ""), paragraph.replace(' ', ""));
        assert!(lines.iter().all(|line| line.chars().count() == 1 || font::width(line, TEXT_SIZE) <= width));
    }
}

#[test]
fn only_a_unique_puzzle_gets_a_solution() {
    let records = [SMALL, "1...............", "11.............."].map(|text| Record::alone(Ok(puzzle(text))));
    let mut sheets = Sheets::new(&Options::defaults(), Medium::Html).unwrap();
    sheets.add_records(&records, Budget::default(), |_| {}).unwrap();
    assert_eq!(Vec::from_iter(sheets.solutions.iter().map(|figure| &*figure.number)), ["1"]);
    assert_eq!(sheets.puzzles[1].caption, "1 given · It has several solutions.");
    assert_eq!(sheets.warnings[1], "puzzle 3 cannot be solved, so it is printed without a solution");

    let hard = random_puzzle(&mut seeded(1), "4x4", 0.3);
    let hurried = Budget::default().with_timeout(std::time::Duration::ZERO);
    let printed = to_pdf(&[(hard, None)], &Options::defaults(), hurried).unwrap();
    assert!(printed.warnings[0].contains("is not known to be unique") && page_count(&printed.bytes) == 1);
}

#[test]
fn a_character_that_the_font_cannot_set_is_spelled_out_with_a_warning() {
    let caption = |medium| Figure::of_puzzle(1, &puzzle(SMALL), "Мир 数א\u{202E}\n", medium).unwrap().caption;
    assert_eq!(caption(Medium::Pdf), "Мир [U+6570][U+05D0][U+202E]\\n");
    assert_eq!(caption(Medium::Html), "Мир 数א\u{202E}\\n");
    let warnings = |id: &str| {
        to_pdf(&[(puzzle(SMALL), Some(id.to_owned()))], &Options::defaults(), Budget::default())
            .unwrap()
            .warnings
    };
    assert_eq!([warnings("Мир").len(), warnings("数").len()], [0, 1]);
    assert!(to_pdf(&[], &Options::defaults(), Budget::default()).is_err());
}
