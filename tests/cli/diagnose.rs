use serde_json::{Value, json};

use super::*;

fn diagnosis(grid: &str) -> Value {
    serde_json::from_str(&unica(&["diagnose", grid, "--format", "jsonl"]).stdout).unwrap()
}

#[test]
fn each_status_gets_its_own_fields() {
    let clash = diagnosis("11....1..3.....2");
    assert_eq!(clash["clashes"], json!([["r1c1", "r1c2"]]));
    assert!(clash["repairs"].as_array().unwrap().contains(&json!("r1c2=.")));

    let rectangle = diagnosis("..343412..434321");
    assert_eq!((&rectangle["solutions"], &rectangle["forced"]), (&json!(2), &json!("..343412..434321")));
    assert_eq!(rectangle["possible"], json!(["r1c1=12", "r1c2=12", "r3c1=12", "r3c2=12"]));
    assert_eq!(rectangle["repairs"].as_array().unwrap().len(), 8);

    let blocked = diagnosis("12.....3...4....");
    assert_eq!((&blocked["status"], &blocked["core"]), (&json!("inconsistent"), &json!("12.....3........")));
    assert_eq!(blocked["chain"], json!(["By the givens alone, no value is left for r1c4."]));

    assert_eq!(
        (&diagnosis(SMALL)["minimal"], &diagnosis(SMALL_SOLVED)["minimal"]),
        (&json!(true), &json!(false))
    );
}

#[test]
fn a_file_gets_a_row_for_each_record_and_lists_are_words_in_csv() {
    let run = unica(&["diagnose", SAMPLE, "--columns", "status,clashes,repairs,complete"]);
    assert_eq!((run.exit, run.rows().len()), (2, 10));
    assert_eq!(run.column("clashes")[6], "r1c7+r3c7");
    assert!(run.column("repairs")[7].starts_with("r4c2=6"));
    assert_eq!(run.column("complete")[8..], ["true", ""]);
}

#[test]
fn text_and_svg_say_the_same() {
    let scratch = Scratch::new();
    let text = unica(&["diagnose", "samples/miscopied.txt", "--format", "text"]).stdout;
    unica(&["diagnose", "samples/miscopied.txt", "-o", &scratch.path("picture.svg")]);
    for output in [&text, &scratch.read("picture.svg")] {
        assert!(output.contains("change r4c2 from 5 to 6 (they look alike)"), "{output}");
    }
    assert!(text.contains("[5]") && !text.contains('\x1b'));
    unica(&["diagnose", SMALL, SKY_ONE, "--format", "svg"]).assert_fails(2, "more than one puzzle");
}

#[test]
fn the_count_stops_at_its_limit() {
    assert_eq!(
        unica(&["diagnose", SKY_ONE, "--limit", "9", "--columns", "solutions,exact"]).stdout,
        "solutions,exact\n9,false\n"
    );
}
