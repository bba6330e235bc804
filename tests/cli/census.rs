use super::*;

#[test]
fn the_number_is_alone_on_standard_output_for_any_thread_count() {
    for threads in ["1", "3"] {
        let run = unica(&["census", "classes", "--box", "2x3", "--threads", threads]);
        assert_eq!((run.exit, &*run.stdout, &*run.stderr), (0, "49\n", ""));
    }
    assert_eq!(unica(&["census", "latin", "--order", "4"]).stdout, "576\n");
}

#[test]
fn small_puzzles_are_counted_by_their_givens() {
    let run = unica(&["census", "puzzles", "--box", "2x2"]);
    assert!(run.stdout.starts_with("clues,unique,minimal\n0,0,0\n"));
    assert_eq!(run.column("unique")[3..7], ["0", "25728", "284160", "1041408"]);
    assert_eq!(run.column("minimal")[4..8], ["25728", "58368", "1536", "0"]);
    assert_eq!(run.column("unique")[15..], ["4608", "288"]);
}

#[test]
fn what_is_out_of_reach_is_refused_and_leaves_no_file() {
    let scratch = Scratch::new();
    for (args, message) in [
        ("grids --box 4x4", "grids with 4x4 boxes are beyond"),
        ("classes --box 2x5", "grids with 2x5 boxes are beyond"),
        ("puzzles --box 2x3", "those with 2x2"),
        ("latin --order 8", "orders 1 to 7"),
        ("latin --order 0", "orders 1 to 7"),
        ("magic --order 5", "orders 1 to 4"),
        ("magic --order 4 --box 2x2", "no boxes"),
        ("grids --variant diagonal", "leave out --variant"),
        ("classes --timeout 0.001", "ran out of time"),
    ] {
        let path = scratch.path("count.txt");
        unica(&[vec!["census"], args.split(' ').collect(), vec!["-o", &path]].concat())
            .assert_fails(2, message);
        assert_eq!(scratch.0.path().read_dir().unwrap().count(), 0);
    }
}

fn study(manifest: &str) -> Finished {
    let scratch = Scratch::new();
    unica(&["experiment", &scratch.write("study.toml", manifest), "-o", &scratch.path("results")])
}

#[test]
fn a_study_sets_each_count_beside_its_published_figure() {
    let counts = |entries: &str| study(&format!("study = 'censuses'\ncounts = [{entries}]"));
    let run = counts(
        "{of='latin', order=5, published='161,280'}, {of='magic', order=3, published='1'}, {of='grids', box='2x2'}",
    );
    assert_eq!(run.column("computed"), ["161280", "8", "288"]);
    assert_eq!(run.column("equal"), ["true", "false", ""]);
    counts("{of='latin', order=8}").assert_fails(2, "line 2: Latin squares of order 8 are beyond");
    counts("{of='grids', order=4}").assert_fails(2, "grids, classes or fewest-givens with a box");
}

#[test]
fn a_claim_holds_only_if_its_puzzle_bears_out_every_part() {
    let parts = [
        "givens=4, status='unique'",
        "givens=5, status='unique'",
        "givens=4, status='multiple'",
        "givens=4, status='unique', symmetric=false",
    ];
    let claims = parts.map(|parts| format!("{{name='small', grid='{SMALL}', {parts}}}")).join(", ");
    let run = study(&format!("study = 'witnesses'\nclaims = [{claims}]"));
    assert_eq!(run.column("holds"), ["true", "false", "false", "false"]);
    run.assert_fails(2, "Not borne out");
}
