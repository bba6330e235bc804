//! Every job gives the same rows on the command line, in the library and on the page. Python's tests do the same.

use serde_json::{Value as Json, json};
use unica::{Job, Reader, Refusal};

use super::*;

/// A puzzle of each status, one with a claimed solution, and one that is more than its givens.
fn input(scratch: &Scratch) -> String {
    let records = [
        json!({"id": "a", "puzzle": SMALL, "solution": SMALL_SOLVED}),
        json!({"puzzle": "1.3...1.21.....1"}),
        json!({"puzzle": "11.............."}),
        json!({"puzzle": "12.....3...4...."}),
        json!({"puzzle": ".....3.96.3.4.....45..8.1...72.....11.......59.....32...1.2..39.....5.6.72.8....."}),
        json!({"version": 1, "size": 6, "box": [3, 2], "givens": format!("{:.<36}", "123456456123")}),
    ];
    scratch.write("in.jsonl", records.map(|record| format!("{record}\n")).concat())
}

/// The options without which the job would not be repeatable.
fn needed(job: &str) -> Vec<(&'static str, &'static str)> {
    let table = Job::named(job).unwrap().with("seed", 1).run([SMALL.parse::<unica::Puzzle>().unwrap()]);
    match table {
        Err(Refusal::UnknownName { noun: "option", .. }) => Vec::new(),
        _ if job == "generate" => vec![("seed", "1"), ("method", "controlled-bias"), ("size", "4")],
        _ => vec![("seed", "1")],
    }
}

/// The SER of a new puzzle is only for 9x9, which would make the test slow.
fn all_columns(job: &str) -> Vec<&'static str> {
    Vec::from_iter(
        Job::named(job).unwrap().columns().into_iter().filter(|&column| (job, column) != ("generate", "ser")),
    )
}

fn by_command(job: &str, input: &str, options: &[&str]) -> String {
    let needed = Vec::from_iter(needed(job).into_iter().map(|(name, value)| format!("--{name}={value}")));
    let mut arguments = [&[job], options].concat();
    arguments.extend(needed.iter().map(String::as_str).chain((job != "generate").then_some(input)));
    let finished = unica(&arguments);
    assert!(finished.exit == 0 && !finished.stdout.is_empty(), "{arguments:?}: {}", finished.stderr);
    finished.stdout
}

fn rows_by_command(job: &str, input: &str, columns: &[&str]) -> Vec<Json> {
    let lines = by_command(job, input, &["--format=jsonl", "--columns", &columns.join(",")]);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_library_gives_the_commands_rows_for_every_job_and_column() {
    let scratch = Scratch::new();
    let input = input(&scratch);
    assert!(Job::names().count() >= 11);
    for name in Job::names() {
        let job = needed(name)
            .into_iter()
            .fold(Job::named(name).unwrap(), |job, (option, value)| job.with(option, value));
        let records = Reader::default().open(&input).unwrap().map(Result::unwrap);
        let records = Vec::from_iter(records.take(if name == "generate" { 0 } else { usize::MAX }));
        let columns = all_columns(name);
        let table = job.clone().with_columns(columns.clone()).run(records.clone()).unwrap();
        assert_eq!(Vec::from_iter(table.rows()), rows_by_command(name, &input, &columns), "{name}");
        assert_eq!(
            table.to_csv(),
            by_command(name, &input, &["--format=csv", "--columns", &columns.join(",")]),
            "{name}"
        );

        let first = scratch.write("first.txt", format!("{SMALL}\n"));
        let records = Reader::default().open(&first).unwrap().map(Result::unwrap).take(records.len());
        assert_eq!(job.run(records).unwrap().to_csv(), by_command(name, &first, &["--format=csv"]), "{name}");
    }
}

#[test]
fn a_column_has_the_same_values_whichever_others_are_asked_for() {
    let scratch = Scratch::new();
    let input = input(&scratch);
    for name in Job::names() {
        let job = needed(name)
            .into_iter()
            .fold(Job::named(name).unwrap(), |job, (option, value)| job.with(option, value));
        let records = Reader::default().open(&input).unwrap().map(Result::unwrap);
        let records = Vec::from_iter(records.take(if name == "generate" { 0 } else { usize::MAX }));
        let all = job.clone().with_columns(all_columns(name)).run(records.clone()).unwrap();
        // The reason of `rate` is about the ratings that are asked for.
        for column in all_columns(name).into_iter().filter(|&column| (name, column) != ("rate", "reason")) {
            let alone = job.clone().with_columns([column]).run(records.clone()).unwrap();
            assert_eq!(alone.column(column), all.column(column), "{name}, {column}");
        }
    }
}

#[test]
fn partial_is_the_solution_of_a_puzzle_that_a_lone_engine_solves() {
    assert_eq!(
        unica(&["check", SMALL, "--engines=prime", "--columns=partial"]).column("partial"),
        [SMALL_SOLVED]
    );
}

#[test]
#[cfg(feature = "web")]
fn the_page_gives_the_commands_rows_for_every_job() {
    let server = serve::Server::start();
    let spec = json!({"version": 1, "size": 4, "box": [2, 2], "givens": SMALL});
    for job in Job::names() {
        // A puzzle on the page has no source.
        let columns = Vec::from_iter(all_columns(job).into_iter().filter(|&column| column != "source"));
        let mut options: Json = needed(job).into_iter().collect();
        options["columns"] = json!(columns);
        let question =
            json!({"job": job, "puzzle": (job != "generate").then_some(&spec), "options": options});
        let answer: Vec<Json> =
            serde_json::from_str(&server.ask("POST /api/rows", &question.to_string())).unwrap();
        assert_eq!(answer, rows_by_command(job, SMALL, &columns), "{job}");
    }
}

#[test]
fn the_library_refuses_by_kind_and_drops_no_puzzle_in_silence() {
    let small: unica::Puzzle = SMALL.parse().unwrap();
    let refusal = |job: Job, puzzle: &unica::Puzzle| job.run([puzzle.clone()]).err().unwrap();
    let named = |name| Job::named(name).unwrap();
    assert!(matches!(Job::named("chek"), Err(Refusal::UnknownName { noun: "job", .. })));
    assert!(matches!(
        refusal(named("check").with_columns(["ser"]), &small),
        Refusal::UnknownName { noun: "column", .. }
    ));
    assert!(matches!(
        refusal(named("count").with("limit", 0), &small),
        Refusal::BadValue { option: "limit", .. }
    ));
    assert_eq!(refusal(named("minimise"), &small), Refusal::Usage("--seed is needed".to_owned()));
    assert!(matches!(refusal(named("check").with("expect", "multiple"), &small), Refusal::Rejected(_)));
    assert!(matches!(unica::Generator::new(1).with_givens(16..=16).generate(1), Err(Refusal::Impossible(_))));

    let killer = &unica::read("samples/variants/killer.json").unwrap()[0];
    assert!(matches!(refusal(named("shuffle").with("seed", 1), killer), Refusal::Unsupported(_)));
    let kept = named("convert").run([killer.clone()]).unwrap().puzzles("puzzle").unwrap();
    assert_eq!(kept[0].puzzle(), Ok(killer));
}

#[test]
fn a_formula_in_any_encoding_is_solved_and_decoded_and_a_blocked_one_has_no_model() {
    use varisat::{ExtendFormula, Lit};
    let model = |cnf: &unica::Cnf| {
        let mut solver = varisat::Solver::new();
        for clause in cnf.clauses() {
            solver.add_clause(&Vec::from_iter(
                clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)),
            ));
        }
        solver.solve().unwrap();
        Some(Vec::from_iter(solver.model()?.iter().map(|literal| literal.to_dimacs() as i32)))
    };
    for puzzle in [SMALL.parse().unwrap(), unica::read("samples/variants/samurai.json").unwrap().remove(0)] {
        for (encoding, is_reduced) in [("compact", false), ("commander", false), ("extended", true)] {
            let encoder = unica::Encoder::default().with_encoding(encoding);
            let encoder = if is_reduced { encoder.reduced() } else { encoder };
            let cnf = encoder.encode(&puzzle).unwrap();
            let solution = cnf.decode(&model(&cnf).unwrap()).unwrap();
            assert!(puzzle.is_solved_by(&solution));
            assert!(cnf.variables().all(|(number, it)| cnf.variable(
                it.location.row,
                it.location.column,
                it.value.number()
            ) == Some(number)));
            assert_eq!(model(&encoder.blocking(&solution).encode(&puzzle).unwrap()), None);
        }
    }
    let text = unica::Encoder::default().encode(&SMALL.parse().unwrap()).unwrap().to_dimacs();
    assert_eq!(text, unica(&["encode", SMALL]).stdout);
}
