//! Plain lines take a short way through `check`, `solve` and `count`. Empty lines between them bar it.

use unica_model::testing::assorted;

use super::*;

/// Puzzles of every status, with a few lines among them that are not plain.
fn lines() -> Vec<String> {
    let mut lines =
        Vec::from_iter(assorted(3, "3x3", 0.34..0.6, 5000).iter().map(|it| it.givens().to_string()));
    for (place, odd) in
        [(700, "bad".to_owned()), (2500, SMALL.to_owned()), (2501, format!("{SKY_ONE} named"))]
    {
        lines[place] = odd;
    }
    lines
}

/// Writes the lines as they are and spaced out, under one name in two folders.
fn both_ways() -> [Scratch; 2] {
    let lines = lines();
    ["\n", "\n\n"].map(|between| {
        let scratch = Scratch::new();
        scratch.write("in.txt", lines.join(between));
        scratch
    })
}

fn run_in(scratch: &Scratch, args: &str) -> Finished {
    let args = Vec::from_iter(args.split(' ').chain(["in.txt"]));
    command(&args).current_dir(scratch.path("")).output().unwrap().into()
}

#[test]
fn every_output_is_that_of_the_ordinary_way() {
    let [short, ordinary] = both_ways();
    for args in [
        "check --engines native --columns status",
        "check --engines auto --columns status,undecided --threads 3",
        "check --engines native --columns index,status,clues --format tsv",
        "check --engines native --columns source,id,puzzle,solution,other_solution,agree,spec --threads 1",
        "check --engines native --columns status,solution --format jsonl --expect unique",
        "solve",
        "solve --columns status",
        "count --limit 1 --columns solutions,exact",
        "count --limit 2 --columns solutions,exact",
        "count --limit 30",
        "count --limit 30 --columns index",
    ] {
        let [short, ordinary] = [&short, &ordinary].map(|scratch| run_in(scratch, args));
        assert!(short.stdout.lines().count() >= 5000, "{args}: {}", short.stderr);
        assert!(short.stdout == ordinary.stdout && short.exit == ordinary.exit, "{args}");
        assert_eq!(short.stderr.lines().count(), ordinary.stderr.lines().count(), "{args}");
        assert_eq!(short.stderr.lines().last(), ordinary.stderr.lines().last(), "{args}");
    }
}

#[test]
fn reasons_and_messages_name_the_right_line() {
    let [short, _] = both_ways();
    let rows = run_in(&short, "check --engines native --columns status,reason").rows();
    assert!(rows[700]["reason"].starts_with("in.txt, line 701: "));
    let warnings = run_in(&short, "solve").stderr;
    let warned = |place: usize| warnings.contains(&format!("in.txt, line {}: ", place + 1));
    for (place, row) in rows.iter().enumerate().skip(4800) {
        assert_eq!(warned(place), row["status"] != "unique", "{row:?}");
        assert_eq!(row["reason"].is_empty(), ["unique", "multiple"].contains(&&*row["status"]));
    }
}

/// A shard's label holds a digest of the input's records, which is also what a resumed run is known by.
#[test]
fn shards_of_either_way_merge_to_the_whole() {
    let ways = both_ways().map(|scratch| {
        scratch.write("in.txt", scratch.read("in.txt").replace("bad", SKY_ONE));
        scratch
    });
    let check = "check --engines native --columns index,puzzle,status";
    let parts = [1, 2, 3].map(|number| {
        let scratch = &ways[number % 2];
        assert_eq!(run_in(scratch, &format!("{check} --shard {number}/3 -o {number}.csv")).exit, 0);
        scratch.path(&format!("{number}.csv"))
    });
    let merged = unica(&["merge", &parts[0], &parts[1], &parts[2]]);
    assert!(merged.stdout == run_in(&ways[1], check).stdout, "{}", merged.stderr);
}
