use std::io::{Cursor, Read};
use std::sync::atomic::AtomicBool;

use itertools::Itertools;
use serde_json::json;
use unica_model::format::read::{Bytes, Options, Reader};
use unica_model::testing::*;

use super::clean::Selection;
use super::*;
use crate::generate::{Generated, Generator, Minimiser, Request, Symmetry};

fn bytes(text: &str) -> Bytes {
    Box::new(Cursor::new(text.to_owned()))
}

fn source(name: &str, text: &str) -> impl FnMut(usize) -> Option<Vec<Record>> + Send + use<> {
    let mut reader = Reader::open(name, bytes(text), &Arc::default()).unwrap();
    move |most| {
        let mut records = Vec::new();
        reader.read_into(&mut records, most).unwrap().then_some(records)
    }
}

fn audit(text: &str, other: &str, settings: Settings, mut visit: impl FnMut(&Finding) + Send) -> Summary {
    let mut auditor = Auditor::new(settings);
    auditor.compare_with(source("other", other)).unwrap();
    let deliver = |findings: &[Finding]| {
        findings.iter().for_each(&mut visit);
        Ok::<(), AuditError>(())
    };
    auditor.examine(source("own", text), deliver).unwrap();
    auditor.finish(|_, _| ()).unwrap()
}

fn made(count: u64) -> Vec<Generated> {
    Generator::new(Request::default(), Budget::default())
        .unwrap()
        .puzzles(0..count)
        .into_iter()
        .flatten()
        .collect()
}

fn lines(puzzles: impl IntoIterator<Item = Puzzle>) -> String {
    puzzles.into_iter().map(|puzzle| format!("{}\n", puzzle.givens())).collect()
}

fn cleaned(text: &str, kinds: Faults) -> Option<String> {
    let mut selection = Selection::new(kinds);
    audit(text, "", Settings::default(), |finding| selection.add(finding));
    let (mut filter, mut clean) =
        (selection.sift("own", || Ok(bytes(text)), Options::default()).unwrap()?, String::new());
    filter.read_to_string(&mut clean).unwrap();
    Some(clean)
}

#[test]
fn each_planted_fault_is_found_with_its_original() {
    let (rng, made) = (&mut seeded(1), made(3));
    let [a, b, c] = [0, 1, 2].map(|place| made[place].puzzle.clone());
    let (image, full) = (shuffled(rng, &a), a.with_givens(made[0].solution.clone()));
    let sibling = Minimiser::new(Budget::default())
        .minimise(&[(1, &full)], Symmetry::None, 9)
        .remove(0)
        .unwrap()
        .puzzle;
    let own = [a, b.clone(), image.clone(), image, sibling, shuffled(rng, &full), c.clone(), puzzle(SKY_ONE)];
    let text = lines(own) + &format!("{} {}\n{}\n", b.givens(), made[0].solution, &SKY_ONE[1..]);
    let mut found = Vec::new();
    let summary = audit(&text, &lines([b, shuffled(rng, &c)]), Settings::default(), |finding| {
        let places = [&finding.duplicate_of, &finding.overlaps, &finding.solution_of].into_iter().flatten();
        let places = places.map(|(source, index)| format!("{source}:{index}"));
        found.push(finding.faults.iter().map(|fault| fault.name().to_owned()).chain(places).join(" "));
    });
    let expected = [
        "",
        "overlap other:1",
        "equivalent own:1",
        "exact-duplicate own:3",
        "shared-solution own:1",
        "equivalent-solution own:1",
        "overlap other:2",
        "multiple",
        "wrong-solution exact-duplicate overlap own:2 other:1",
        "unreadable",
    ];
    assert_eq!(found, expected);
    let counts = json!({
        "puzzles": 10, "unique": 8, "offenders": 7, "wrong_solutions": 1, "duplicates": 3, "exact_duplicates": 2,
        "against": 2, "overlap": 3, "exact_overlap": 2, "shared_solutions": 1, "equivalent_solutions": 2,
    });
    let json = summary.to_json();
    counts.as_object().unwrap().iter().for_each(|(key, count)| assert_eq!(json[key], *count, "{key}"));
    assert_eq!([&json["profile"]["minimal"], &json["profile"]["not_minimal"]], [7, 1]);
}

#[test]
fn a_solution_of_the_other_collection_is_found_and_is_no_offence() {
    let (rng, made) = (&mut seeded(1), made(3));
    let full = |place: usize| made[place].puzzle.with_givens(made[place].solution.clone());
    let ambiguous = puzzle(SKY_ONE);
    let one_of_many = ambiguous.with_givens(Checker::default().check(&ambiguous).solutions[0].clone());
    let other =
        format!("{}\n", &SKY_ONE[1..]) + &lines([ambiguous, made[0].puzzle.clone(), made[1].puzzle.clone()]);
    let own = lines([full(0), shuffled(rng, &full(1)), full(2), one_of_many, made[0].puzzle.clone()]);
    let mut found = Vec::new();
    let summary = audit(&own, &other, Settings::default(), |finding| {
        let index = finding.overlaps.as_ref().map(|(_, index)| *index);
        found.push((finding.faults.contains(Fault::SolutionOverlap), index));
    });
    assert_eq!(found, [(true, Some(3)), (true, Some(4)), (false, None), (false, None), (false, Some(3))]);
    let json = summary.to_json();
    let keys =
        ["against", "against_unique", "overlap", "solution_overlap", "exact_solution_overlap", "offenders"];
    assert_eq!(keys.map(|key| json[key].clone()), [3, 2, 1, 2, 1, 1]);
    for report in [summary.to_text(), summary.to_html()] {
        let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            report.contains("exact solution overlap") && report.contains("1 puzzle not known"),
            "{report}"
        );
    }
}

#[test]
fn a_sample_depends_on_its_seed_alone_and_comes_from_everywhere() {
    let made = made(100);
    let full = made.iter().map(|one| one.puzzle.with_givens(one.solution.clone()));
    let text = lines(full.chain(made.iter().map(|one| one.puzzle.clone())));
    let summary = |sample, seed, threads| {
        let threads = NonZeroUsize::new(threads).unwrap();
        audit(&text, "", Settings { sample, seed, threads, ..Settings::default() }, |_| ())
    };
    let sampled = summary(Sample::AtMost(40), 1, 1);
    assert_eq!(sampled, summary(Sample::AtMost(40), 1, 3));
    assert_ne!(sampled.profile, summary(Sample::AtMost(40), 2, 1).profile);
    assert!(sampled.profile.puzzles == 40 && (11..30).contains(&sampled.profile.minimal));
    assert!(sampled.to_text().contains("SER (sample)"));
    let all = summary(Sample::All, 1, 2);
    assert!(all.profile.minimal == 100 && !all.to_text().contains("sample"));
}

#[test]
fn a_cancelled_audit_has_no_result() {
    let budget = Budget::default().with_cancellation(Arc::new(AtomicBool::new(true)));
    let mut auditor = Auditor::new(Settings { budget, ..Settings::default() });
    assert_eq!(auditor.examine(source("own", SKY_ONE), |_| Ok(())), Err(AuditError::Cancelled));
}

#[test]
fn cleaning_leaves_all_else_byte_for_byte() {
    let [a, b] = [0, 1].map(|place| made(2)[place].puzzle.givens().to_string().replace('.', "0"));
    for end in ["\n", "\r\n", "\r"] {
        let rows = [
            "note;puzzle;score".to_owned(),
            format!("=1;{a};-1"),
            format!("\"two{end}lines\";{SKY_ONE};2"),
            "# a comment".to_owned(),
            format!("\"é;{end}x\";{b};3"),
            format!("again;{a};4"),
        ];
        let expected = [0, 1, 3, 4].map(|place| format!("{}{end}", rows[place])).concat();
        assert_eq!(cleaned(&rows.join(end), Faults::DEFAULT), Some(expected));
    }
}

#[test]
fn a_puzzle_is_not_lost_with_the_wrong_solution_of_its_first_record() {
    let (made, rng) = (made(2), &mut seeded(1));
    let (first, image) = (&made[0].puzzle, shuffled(rng, &made[0].puzzle));
    let text = format!("{} {}\n", first.givens(), made[1].solution)
        + &lines([first, &image, first, &image].map(Puzzle::clone));
    assert_eq!(cleaned(&text, Faults::DEFAULT), Some(lines([first.clone()])));
    let keeping_images = [Fault::WrongSolution, Fault::ExactDuplicate].into_iter().collect();
    assert_eq!(cleaned(&text, keeping_images), Some(lines([first.clone(), image])));
}

#[test]
fn lines_are_not_cut_from_a_layout_that_would_suffer() {
    let drawn =
        |title, grid: &str| format!("{title}\n{}\n\n", (0..9).map(|row| &grid[9 * row..][..9]).join("\n"));
    assert_eq!(cleaned(&(drawn("Sky", SKY_ONE) + &drawn("Monster", EASTER_MONSTER)), Faults::DEFAULT), None);
    assert_eq!(cleaned(&format!("[\n\"{EASTER_MONSTER}\",\n\"{SKY_ONE}\"\n]"), Faults::DEFAULT), None);
}
