use varisat::Solver;

use super::*;

/// What a solver that knows nothing of Sudoku prints for this DIMACS text.
fn answer_to(formula: &str) -> String {
    let mut solver = Solver::new();
    solver.add_dimacs_cnf(formula.as_bytes()).unwrap();
    solver.solve().unwrap();
    match solver.model() {
        Some(model) => format!(
            "s SATISFIABLE\nv {} 0\n",
            model.iter().map(|literal| literal.to_string()).collect::<Vec<_>>().join(" ")
        ),
        None => "s UNSATISFIABLE\n".to_owned(),
    }
}

fn round_trip(encode: &[&str]) -> Finished {
    let scratch = Scratch::new();
    assert_eq!(unica(&[&["encode", "-o", &scratch.path("f.cnf")], encode].concat()).exit, 0);
    unica_reading(&answer_to(&scratch.read("f.cnf")), &["decode", &scratch.path("f.cnf")])
}

#[test]
fn a_solvers_answer_decodes_to_the_solution_and_a_blocked_one_to_none() {
    let solution = unica(&["solve", EASTER_MONSTER]).stdout;
    for options in [&[][..], &["--reduce"], &["--encoding", "rapin"], &["--encoding", "triads", "--reduce"]] {
        assert_eq!(round_trip(&[&[EASTER_MONSTER], options].concat()).stdout, solution);
        let blocked = round_trip(&[&[EASTER_MONSTER, "--block", solution.trim()], options].concat());
        assert!(blocked.stdout == "\n" && blocked.stderr.contains("no solution but those blocked"));
    }
}

#[test]
fn reduction_hides_no_clash_and_copes_with_a_full_grid() {
    assert_eq!(round_trip(&["1..1............", "--reduce"]).stdout, "\n");
    assert_eq!(round_trip(&[SMALL_SOLVED, "--reduce"]).stdout.trim(), SMALL_SOLVED);
}

#[test]
fn decode_refuses_the_answer_to_another_formula() {
    let scratch = Scratch::new();
    let formula = scratch.write("f.cnf", unica(&["encode", SMALL]).stdout);
    let other = answer_to(&unica(&["encode", "2..............."]).stdout);
    unica_reading(&other, &["decode", &formula]).assert_fails(2, "not a solution of the puzzle");
    unica_reading("SAT\n1 2 0", &["decode", &formula]).assert_fails(2, "two values in r1c1");
    unica_reading(&other, &["decode", &scratch.write("g.cnf", "p cnf 1 1\n1 0\n")])
        .assert_fails(2, "`unica encode`");
    unica_reading(&other, &["decode", &scratch.write("h.cnf", "c unica-cnf 2\n")])
        .assert_fails(2, "version 2");
}

#[test]
fn only_a_solution_can_be_blocked() {
    unica(&["encode", SMALL, "--block", "1234341221434321"])
        .assert_fails(2, "is not a solution of this puzzle");
}

#[test]
fn several_puzzles_go_into_a_folder_under_their_numbers() {
    let scratch = Scratch::new();
    let encode = || {
        unica_reading(&format!("{SKY_ONE}\nbad\n{EASTER_MONSTER}\n"), &["encode", "-o", &scratch.path("out")])
    };
    encode().assert_fails(2, "line 2");
    assert!(
        scratch.read("out/1.cnf").contains(SKY_ONE)
            && !scratch.has("out/2.cnf")
            && scratch.read("out/3.cnf").contains(EASTER_MONSTER)
    );
    encode().assert_fails(2, "is already there");
    unica(&["encode", SMALL, SKY_ONE]).assert_fails(2, "give a folder");
}

#[test]
fn a_users_own_recipe_is_used_or_refused_with_its_cause() {
    let scratch = Scratch::new();
    let houses = ["rows", "columns", "boxes"].map(|name| format!("[{name}]\nat-least-one = \"clause\"\n"));
    let dual =
        scratch.write("dual.toml", format!("[cells]\nat-most-one = \"pairwise\"\n{}", houses.concat()));
    assert!(
        unica(&["encode", SMALL, "--encoding", &dual])
            .stdout
            .contains(&format!("p cnf 64 {}\n", 16 * 6 + 48 + 4))
    );
    assert_eq!(
        unica(&["check", SMALL, "--encoding", &dual, "--no-reduce"]).column("solution"),
        [SMALL_SOLVED]
    );

    let incomplete = scratch.write("rows.toml", &houses[0]);
    unica(&["check", SMALL, "--encoding", &incomplete])
        .assert_fails(2, "nothing constrains [cells], [columns] and [boxes]");
    unica(&["check", SMALL, "--encoding", "compakt"]).assert_fails(2, "compact, minimal");
}
