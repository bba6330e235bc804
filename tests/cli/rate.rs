use super::*;

pub(super) const NAKED_SINGLES: &str =
    ".....32.....8....723..4...8.2.7...9..712.465..9...8.4.5...3..769....5.....49.....";
pub(super) const SINGLES: &str =
    ".73...5..6.....9......7..2..3.9....8...16....94.3....6..8...63.2....5.....9..128.";
pub(super) const CHAINS: &str =
    ".5...48.3.......57.789....6......6.5.9.....24..52...3...21.8......3.6..8.......4.";

fn solution_of(grid: &str) -> String {
    unica(&["solve", grid]).stdout.trim().to_owned()
}

#[test]
fn the_default_columns_have_one_decimal_and_a_full_grid_gets_zero() {
    let full = solution_of(SINGLES);
    assert_eq!(
        unica(&["rate", SINGLES, CHAINS, &full]).stdout,
        format!(
            "puzzle,ser,ep,ed,hardest,type,reason\n\
             {SINGLES},1.2,1.2,1.2,hidden-single,1,\n\
             {CHAINS},7.2,1.2,1.2,forcing-chain,4,\n\
             {full},0.0,0.0,0.0,,0,\n"
        )
    );
    let json = unica(&["rate", &full, "--columns", "ser,w,b,te_depth", "--format", "jsonl"]);
    assert_eq!(json.stdout, "{\"ser\":0.0,\"w\":0,\"b\":0,\"te_depth\":0}\n");
}

#[test]
fn a_grid_that_is_not_unique_gets_a_reason_and_no_rating() {
    let run = unica(&["rate", SAMPLE, "--columns", "status,ser,type,w,b,te_depth,reason"]);
    assert_eq!(run.exit, 2);
    for row in run.rows() {
        let is_unique = row["status"] == "unique";
        assert!(["ser", "type", "w", "b", "te_depth"].iter().all(|&name| row[name].is_empty() != is_unique));
        assert_eq!(row["reason"].is_empty(), is_unique, "{row:?}");
    }
    assert_eq!(run.column("reason")[5], "it has several solutions");
    let ambiguous = CHAINS.replacen('5', ".", 1);
    unica(&["rate", &ambiguous, "--columns", "ser"]).assert_fails(0, "it has several solutions");
}

#[test]
fn other_shapes_have_berthiers_ratings_but_no_ser() {
    let run = unica(&["rate", SMALL, "--columns", "ser,type,w,te_depth,reason"]);
    assert_eq!(["ser", "type", "w", "te_depth"].map(|name| run.column(name).remove(0)), ["", "", "0", "0"]);
    assert!(run.column("reason")[0].starts_with("SER and the type are for the classic 9x9 grid"));
}

#[test]
fn a_timeout_gives_a_bound_that_is_no_number() {
    let run = unica(&["rate", EASTER_MONSTER, "--timeout", "0.5", "--format", "jsonl"]);
    let row: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let bound: f64 = row["ser"].as_str().unwrap().strip_prefix(">=").unwrap().parse().unwrap();
    assert!(run.exit == 0 && (1.0..=11.6).contains(&bound) && row["hardest"].is_null(), "{row}");
    assert_eq!(row["reason"], "SER ran out of time");
}

#[test]
fn only_the_scales_that_are_asked_for_are_worked_out() {
    let run = unica(&["rate", EASTER_MONSTER, "--columns", "type,w,b,te_depth"]);
    assert_eq!(run.stdout, "type,w,b,te_depth\n5,inf,inf,2\n");
}

#[test]
fn the_steps_place_the_solution() {
    let mut grid = CHAINS.as_bytes().to_vec();
    let steps = unica(&["rate", CHAINS, "--columns", "ser_steps"]).column("ser_steps").remove(0);
    for (_, placement) in steps.split(' ').filter_map(|step| step.split_once('+')) {
        let &[row, column, digit] = placement.as_bytes() else { panic!("{placement}") };
        grid[usize::from(9 * (row - b'1') + column - b'1')] = digit;
    }
    assert_eq!(grid, solution_of(CHAINS).as_bytes());
}

#[test]
fn canonical_gives_equivalent_puzzles_one_rating() {
    let grid = "...9........7.8.51.4.523.7..8.......7.......5...37.68...8..4.....6.3..1.45.8.....";
    let isomorph = "....73..8.7.514.3..4..2.7...3..416..1....6....9.........3.8..1.......9.34......8.";
    let rate = |more: &[&str]| unica(&[&["rate", grid, isomorph], more].concat());
    let (plain, canonical) = (rate(&[]).column("ser"), rate(&["--canonical"]));
    assert_eq!(plain, ["7.8", "7.7"]);
    let of_the_form = unica_reading(&unica(&["canon", grid]).stdout, &["rate"]).column("ser").remove(0);
    assert_eq!(canonical.column("ser"), [&*of_the_form; 2]);
    assert_eq!(canonical.column("puzzle"), [grid, isomorph]);
}

#[test]
fn each_word_comes_with_the_hardest_technique_that_is_needed() {
    let pointing = ".....3...79246......68....5..1.2.8.3.........4.5.7.6..2....83......52719...7.....";
    let hard = "....675...36.1..7....3....84...9.8.5...4.5...5.7.8...93....6....6..5.79...913....";
    let grids = [SMALL_SOLVED, SINGLES, pointing, hard, CHAINS, EASTER_MONSTER, SKY_ONE];
    assert_eq!(
        unica(&[&["rate", "--columns=difficulty,technique,reason"], &grids[..]].concat()).stdout,
        "difficulty,technique,reason\neasy,,\neasy,hidden-single,\nmedium,pointing,\nhard,skyscraper,\n\
         expert,xy-chain,\nextreme,forcing,\n,,it has several solutions\n"
    );
}

#[test]
fn every_sample_of_a_shape_or_a_rule_has_a_difficulty() {
    let samples = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/variants")).unwrap();
    let paths = Vec::from_iter(samples.map(|entry| entry.unwrap().path().display().to_string()));
    let mut arguments = vec!["rate", "--columns=source,difficulty"];
    arguments.extend(paths.iter().map(String::as_str));
    let rows = unica(&arguments).rows();
    assert_eq!(rows.len(), paths.len());
    for row in rows {
        assert!(row["difficulty"].parse::<unica::Difficulty>().is_ok(), "{row:?}");
    }
}
