use serde_json::{Value as Json, json};

use crate::format::read::Options;
use crate::format::read::testing::*;

fn nested(grid: &str, cell: impl Fn(char) -> Json) -> Json {
    rows(grid).iter().map(|row| row.chars().map(&cell).collect::<Json>()).collect()
}

fn numbers(grid: &str) -> Json {
    nested(grid, |cell| json!(cell.to_digit(10).unwrap_or(0)))
}

#[test]
fn a_grid_is_read_in_every_form_and_every_container() {
    let forms = [
        json!(GRID),
        numbers(GRID),
        nested(GRID, |cell| json!(cell.to_digit(10).map(f64::from))),
        nested(GRID, |cell| json!(cell.to_string().replace('.', ""))),
        json!(rows(GRID)),
        json!(rows(GRID).join("\n")),
        GRID.chars().map(|cell| json!(cell.to_digit(10))).collect(),
    ];
    for form in forms {
        for one in [
            json!([form]),
            json!({"Board": form, "level": 3}),
            json!({"data": {"grids": [{"puzzle": form}]}, "count": 1}),
        ] {
            for text in [one.to_string(), format!("// made today\n{one:#}\n")] {
                assert_eq!(read(&text), [GRID], "{text}");
            }
        }
        assert_eq!(read(json!([form, form]).to_string()), [GRID; 2], "{form}");
    }
    assert_eq!(read(format!("{0}\n{0}\n", numbers(GRID))), [GRID; 2]);
    assert_eq!(read(format!("{:#}", numbers(GRID)).replace("\n  ]", ", // row\n  ]")), [GRID]);
}

#[test]
fn a_record_brings_its_id_and_its_solution() {
    let lines = [
        json!({"solution": numbers(SOLUTION), "puzzle": numbers(GRID), "id": 7}),
        json!({"name": "7", "puzzle": 3, "givens": GRID, "answer": SOLUTION}),
    ];
    assert_eq!(
        read(lines.map(|line| line.to_string()).join("\n")),
        vec![format!("{GRID} id=7 {SOLUTION}"); 2]
    );
    let two = json!({"first": GRID, "second": SKY_ONE}).to_string();
    assert_eq!(read(&two), [format!("{GRID} id=first"), format!("{SKY_ONE} id=second")]);
    assert_eq!(
        read_with(&two, &Options { column: Some("second".to_owned()), ..Options::default() }),
        [SKY_ONE]
    );
}

#[test]
fn a_bad_record_loses_no_other() {
    let cases = [
        (format!("{{\"puzzle\": \"{GRID}\","), "the JSON is not valid"),
        (format!("{{\"puzzle\": \"{}", &GRID[..40]), "the JSON is not valid"),
        (json!({"puzzle": &GRID[1..]}).to_string(), "80 cells"),
        (json!({"puzzle": null, "solution": SOLUTION}).to_string(), "'null' is not a grid"),
        (json!({"solution": SOLUTION}).to_string(), "no field holds a puzzle beside 'solution'"),
        (format!("{{\"puzzle\": {SOLUTION}}}"), "written as a number"),
        (json!({"puzzle": numbers(GRID)}).to_string().replacen("9,", "", 1), "row 2 does not have 9 cells"),
        (json!({"puzzle": GRID, "cages": [[1, 2]]}).to_string(), "--ignore 'cages'"),
        (
            json!({"size": 9, "box": [3, 3], "givens": GRID, "rules": [{"type": "quantum"}]}).to_string(),
            "quantum",
        ),
        (json!({"size": 8, "box": [2, 4], "givens": GRID}).to_string(), "81 c"),
    ];
    for (bad, cause) in cases {
        let good = json!({"puzzle": GRID});
        let read = read(format!("{good}\n{bad}\n{good}\n"));
        assert!(
            matches!(&read[..], [a, fault, b] if a == GRID && b == GRID && fault.contains(cause)),
            "{read:?}"
        );
    }
}

#[test]
fn a_large_document_is_read_piece_by_piece() {
    let document =
        json!({"title": "t", "puzzles": vec![numbers(GRID); 8000], "solutions": vec![SOLUTION; 100_000]})
            .to_string();
    let found = read(&document);
    assert_eq!(found[..8000], vec![GRID; 8000]);
    assert!(found.len() == 8001 && found[8000].contains("solutions cannot be matched"));
    let without_solutions = Options { ignore: vec!["solutions".to_owned()], ..Options::default() };
    assert_eq!(read_with(&document, &without_solutions), vec![GRID; 8000]);
    assert!(refusal_of(&document[..document.len() - 1]).contains("cut short"));
}

#[test]
fn endless_nesting_and_endless_strings_are_refused() {
    for text in ["[".repeat(1_000_000), "{\"a\":".repeat(1000), "[{\"a\":".repeat(1000)] {
        assert!(refusal_of(text).contains("nested over 64"));
    }
    assert!(refusal_of(format!("{{\"puzzle\": \"{}", "1".repeat(9 << 20))).contains("over 8 MB"));
}
