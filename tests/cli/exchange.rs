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
    for options in [
        &[][..],
        &["--reduce"],
        &["--encoding", "rapin"],
        &["--encoding", "triads", "--reduce"],
        &["--numbering", "rcd"],
        &["--numbering", "rcd", "--encoding", "triads"],
    ] {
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
    unica_reading(&other, &["decode", &scratch.write("h.cnf", "c unica-cnf 3\n")])
        .assert_fails(2, "version 3");
}

/// The rules of a Latin square of order 4 as a course would write them, without a header.
fn latin_rules() -> String {
    let mut text = String::new();
    for (a, b) in (1..=4).flat_map(|a| (1..=4).map(move |b| (a, b))) {
        for (first, second, third) in [(100, 10, 1), (100, 1, 10), (10, 1, 100)] {
            let group = [1, 2, 3, 4].map(|c| a * first + b * second + c * third);
            text += &format!("{} {} {} {} 0\n", group[0], group[1], group[2], group[3]);
            for (place, one) in group.iter().enumerate() {
                for other in &group[..place] {
                    text += &format!("-{one} -{other} 0\n");
                }
            }
        }
    }
    text
}

/// A model of this 4x4 grid, in which some numbers that stand for nothing are true as well.
fn rcd_model(grid: &str) -> String {
    let literals =
        grid.chars().enumerate().map(|(cell, digit)| format!("{}{}{digit} ", cell / 4 + 1, cell % 4 + 1));
    format!("SAT\n1 110 115 151 {}0\n", literals.collect::<String>())
}

#[test]
fn the_numbering_rcd_spells_the_placements_and_keeps_auxiliary_variables_above_them() {
    let encode =
        |options: &[&str]| unica(&[&["encode", SMALL, "--numbering", "rcd"], options].concat()).stdout;
    let plain = encode(&[]);
    assert!(plain.starts_with("c unica-cnf 2\n") && plain.contains("\np cnf 444 "), "{plain}");
    assert!(plain.contains("\n111 112 113 114 0\n") && plain.ends_with("\n111 0\n231 0\n323 0\n442 0\n"));
    let sequential = encode(&["--encoding", "sequential"]);
    let words =
        sequential.lines().filter(|line| !line.starts_with(['c', 'p'])).flat_map(str::split_whitespace);
    let numbers = words.map(|word| word.parse::<i32>().unwrap().abs());
    assert_eq!(numbers.filter(|&number| number > 444).min(), Some(1000));
    for name in ["killer", "jigsaw", "arrow"] {
        let file = format!("samples/variants/{name}.json");
        assert_eq!(round_trip(&[&file, "--numbering", "rcd"]).stdout, unica(&["solve", &file]).stdout);
    }
}

#[test]
fn what_the_numbering_rcd_cannot_hold_is_refused() {
    for option in ["--numbering=rcd", "--givens-only"] {
        unica(&["encode", &".".repeat(256), option]).assert_fails(2, "up to 9x9");
        unica(&["encode", "samples/variants/samurai.json", option]).assert_fails(2, "samurai");
        unica(&["encode", SMALL, "--reduce", option]).assert_fails(2, "--reduce");
        unica(&["encode", SMALL, "--format=prolog", option]).assert_fails(2, "only to DIMACS");
    }
    unica(&["encode", SMALL, "--givens-only", "--numbering=dense"]).assert_fails(2, "rcd");
}

#[test]
fn the_givens_alone_are_bare_lines_only_where_nothing_is_lost() {
    let givens = |puzzle: &str| unica(&["encode", puzzle, "--givens-only"]).stdout;
    assert_eq!(givens(&format!(".1{:.>79}", 5)), "121 0\n995 0\n");
    let corner = givens(&format!("{:.<81}", ".1"));
    assert!(corner.starts_with("c puzzle {") && corner.ends_with("}\n121 0\n"), "{corner}");
    assert!(givens("samples/variants/diagonal.json").contains("diagonal"));
}

#[test]
fn a_courses_formula_is_decoded_and_its_model_checked() {
    let scratch = Scratch::new();
    let decode = |formula: &str, grid: &str, options: &[&str]| {
        unica_reading(&rcd_model(grid), &[&["decode", &scratch.write("f.cnf", formula)], options].concat())
    };
    let (rules, latin) = (latin_rules(), "1234234134124123");
    let formula = format!("111 0\np cnf 444 336\n{rules}");
    assert_eq!(decode(&formula, SMALL_SOLVED, &[]).stdout.trim(), SMALL_SOLVED);
    decode(&formula, "2134341212434321", &[]).assert_fails(2, "the clause on line 1");
    decode(&formula, latin, &[]).assert_fails(2, "box 1 has 2 twice");
    assert_eq!(decode(&formula, latin, &["--variant", "latin"]).stdout.trim(), latin);
    decode(&formula, latin, &["--box", "3x3"]).assert_fails(2, "its grid is 4x4");
    decode("111 0\n442 0\n", SMALL_SOLVED, &[]).assert_fails(2, "no clause has variable 112");
    decode(&format!("{rules}111 x 0"), SMALL_SOLVED, &[]).assert_fails(2, "line 337");
}

#[test]
fn givens_that_are_joined_to_our_rules_are_checked_too() {
    let scratch = Scratch::new();
    let rules = unica(&["encode", "................", "--numbering", "rcd"]).stdout;
    let formula = scratch.write("f.cnf", rules + &unica(&["encode", SMALL, "--givens-only"]).stdout);
    assert_eq!(unica_reading(&rcd_model(SMALL_SOLVED), &["decode", &formula]).stdout.trim(), SMALL_SOLVED);
    unica_reading(&rcd_model("1234341221434321"), &["decode", &formula]).assert_fails(2, "does not satisfy");
}

#[test]
fn the_rules_that_joined_givens_name_are_not_lost() {
    let scratch = Scratch::new();
    let decode = |formula: String, grid: &str| {
        unica_reading(&rcd_model(grid), &["decode", &scratch.write("f.cnf", formula)])
    };
    let givens =
        |variant| unica(&["encode", "1...............", "--givens-only", "--variant", variant]).stdout;
    let ours = unica(&["encode", "................", "--numbering", "rcd"]).stdout;
    for rules in [latin_rules(), ours] {
        for formula in [rules.clone() + &givens("diagonal"), givens("diagonal") + &rules] {
            decode(formula, SMALL_SOLVED).assert_fails(2, "lacks a rule of the puzzle on line");
        }
    }
    let latin = "1234234134124123";
    assert_eq!(decode(latin_rules() + "c puzzle 17\n" + &givens("latin"), latin).stdout.trim(), latin);
    let larger = unica(&["encode", &".".repeat(36), "--givens-only"]).stdout;
    decode(latin_rules() + &larger, SMALL_SOLVED).assert_fails(2, "line 337: this puzzle is not 4x4");
}

#[test]
fn stored_formulas_of_each_version_are_decoded() {
    for version in [1, 2] {
        let [formula, answer] =
            ["formula.cnf", "answer.txt"].map(|name| format!("tests/stored/cnf-{version}/{name}"));
        assert_eq!(unica(&["decode", &formula, &answer]).stdout.trim(), SMALL_SOLVED);
    }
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
