//! Sheets to print, from `convert` and `generate`.

use super::*;

fn pdf(scratch: &Scratch, arguments: &[&str]) -> Vec<u8> {
    let run = unica(&[arguments, &["-o", &scratch.path("sheets.pdf")]].concat());
    assert_eq!(run.exit, 0, "{}", run.stderr);
    std::fs::read(scratch.path("sheets.pdf")).unwrap()
}

fn count(pdf: &[u8], part: &str) -> usize {
    String::from_utf8_lossy(pdf).matches(part).count()
}

#[test]
fn every_sample_is_printed_with_its_solution_and_gives_the_same_bytes_again() {
    let samples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/variants")).unwrap();
    let paths = Vec::from_iter(samples.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned()));
    let convert = Vec::from_iter(["convert"].into_iter().chain(paths.iter().map(String::as_str)));
    let page = unica(&[&convert[..], &["--format", "html"]].concat());
    assert_eq!((page.exit, &*page.stderr, page.stdout.matches("<svg").count()), (0, "", 2 * paths.len()));

    let scratch = Scratch::new();
    let first = pdf(&scratch, &convert);
    assert!(first.starts_with(b"%PDF-") && count(&first, "/FontFile2") == 1);
    assert!(first == pdf(&scratch, &[&convert[..], &["--threads", "1"]].concat()));
}

#[test]
fn the_options_set_the_paper_and_the_pages() {
    let scratch = Scratch::new();
    let generated = |options: &[&str]| pdf(&scratch, &[&["generate", "-n6", "--seed=1"], options].concat());
    assert_eq!(count(&generated(&[]), "/MediaBox [0 0 595.28 841.89]"), 3);
    assert_eq!(count(&generated(&["--paper=letter", "--per-page=6"]), "/MediaBox [0 0 612 792]"), 2);
    assert_eq!(count(&generated(&["--per-page=1", "--no-solutions"]), "/MediaBox"), 6);
    assert!(unica(&["convert", SMALL, "--format=html", "--paper=letter"]).stdout.contains("size: letter"));
}

#[test]
fn puzzles_keep_their_numbers_and_ids_stay_text() {
    let input = format!("id,puzzle\na,nonsense\n<script>&,{SMALL}\nopen,1...............\n");
    let run = unica_reading(&input, &["convert", "--format=html"]);
    run.assert_fails(2, "line 4: puzzle 3 has several solutions, so it is printed without a solution");
    let (puzzles, solutions) = run.stdout.split_once("<h1>Solutions").unwrap();
    assert!(puzzles.contains("<b>2</b><span>&lt;script&gt;&amp; ") && puzzles.contains("<b>3</b>"));
    assert!(solutions.contains("<b>2</b>") && !solutions.contains("<b>3</b>"));
}

#[test]
fn a_refusal_leaves_the_earlier_file_and_no_other() {
    let scratch = Scratch::new();
    let (output, many) = (scratch.write("out.pdf", "earlier"), format!("{SMALL}\n").repeat(1001));
    for (arguments, input, message) in [
        (&["convert", "samples/variants/cube.json", "--per-page=4"][..], "", "give --per-page 2"),
        (&["generate", "--killer", "--per-page=24"], "", "puzzle 1 cannot be printed"),
        (&["convert"], &many, "at most 1000 puzzles"),
        (&["generate", "-n1001"], "", "at most 1000 puzzles"),
        (&["convert"], "", "holds no puzzle"),
        (&["convert", SMALL, "--format=html"], "", "cannot write a .pdf file"),
        (&["convert", SMALL, "--columns=id"], "", "apply only to tables"),
    ] {
        unica_reading(input, &[arguments, &["-o", &output]].concat()).assert_fails(2, message);
        assert_eq!(
            (scratch.read("out.pdf"), scratch.0.path().read_dir().unwrap().count()),
            ("earlier".into(), 1)
        );
    }
    unica(&["convert", SMALL, "--format=pdf", "-o", &scratch.path("a.html")]).assert_fails(2, "name it .pdf");
    for arguments in [&["convert", SMALL][..], &["convert", SMALL, "--format=svg"], &["generate"]] {
        unica(&[arguments, &["--paper=a4"]].concat()).assert_fails(2, "apply only to sheets");
    }
}
