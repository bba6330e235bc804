use crate::puzzle::{Puzzle, Spec, Values};
use crate::testing::variants::{arbitrary, described};

fn refusal(fields: &str) -> String {
    format!(r#"{{"version":1,{fields},"givens":"................"}}"#)
        .parse::<Puzzle>()
        .unwrap_err()
        .to_string()
}

#[test]
fn what_is_malformed_is_refused_by_name() {
    let rules = [
        (r#"{"type":"quantum"}"#, r#"rule 2 has the unknown type "quantum""#),
        (r#"{"cells":[]}"#, "rule 2 has no `type`"),
        (r#"{"type":"cage","sum":3,"cells":["r1c1","r1c5"]}"#, r#"rule 2 (cage): "r1c5" is not a cell"#),
        (r#"{"type":"cage","sum":3,"cells":["r1c1","R1C1"]}"#, "names r1c1 twice"),
        (r#"{"type":"cage","cells":["r1c1"]}"#, "it has no `sum`"),
        (r#"{"type":"cage","sum":-3,"cells":["r1c1"]}"#, "`sum` is -3"),
        (r#"{"type":"cage","sum":2.5,"cells":["r1c1"]}"#, "`sum` is 2.5"),
        (r#"{"type":"cage","sum":3,"cells":[]}"#, "names 0 cells, and takes 1 or more"),
        (r#"{"type":"thermo","cells":["r1c1","r1c2"],"slow":true}"#, r#"no field "slow""#),
        (r#"{"type":"sum","sum":5,"cells":["r1c1","r1c2","r1c3"]}"#, "names 3 cells, and takes 2"),
        (r#"{"type":"anti-king","cells":["r1c1"]}"#, "names 1 cell, and takes 0"),
        (r#"{"type":"candidates","cells":["r1c1"],"values":[5]}"#, "5 is not a value"),
        (r#"{"type":"segments","cells":["r1c1"],"segments":"ah"}"#, "letters abcdefg"),
    ];
    let shapes = [
        (r#""size":4,"regions":"AAAAABBBCCCCDDDD""#, r#"the region "A" has 5 cells, and needs 4"#),
        (r#""size":4,"regions":"AAAA""#, "the regions name 4 cells"),
        (r#""size":4,"box":[2,2],"regions":"AAAABBBBCCCCDDDD""#, "both `box` and `regions`"),
        (r#""size":4,"box":[2,3]"#, "2x3 boxes do not fit size 4"),
        (r#""size":4,"box":"2x2""#, "`box` must be a height and a width"),
        (r#""size":4,"layout":"torus""#, r#"the layout "torus""#),
        (r#""size":4,"box":[2,2],"layout":"samurai""#, "16 characters"),
        (r#""size":4,"layout":["r1c1","r9000c1"]"#, "within 100 rows"),
        (r#""size":25,"layout":"cube""#, "over 4096 cells"),
        (r#""size":0"#, "from 1 to 25"),
    ];
    let rules =
        rules.map(|(rule, cause)| (format!(r#""size":4,"rules":[{{"type":"diagonal"}},{rule}]"#), cause));
    for (fields, cause) in rules.into_iter().chain(shapes.map(|(fields, cause)| (fields.to_owned(), cause))) {
        assert!(refusal(&fields).contains(cause), "{}", refusal(&fields));
    }
}

#[test]
fn givens_that_break_a_rule_as_they_stand_are_named() {
    let clashes = |rule: &str, givens: &str| {
        let fields =
            format!(r#""size":4,"box":[2,2],"rules":[{{"type":{rule},"cells":["r1c1","r1c2","r2c3"]}}]"#);
        described(&fields, &format!("{givens:.<16}")).describe_clashes().join("; ")
    };
    assert_eq!(
        clashes(r#""cage","sum":9"#, "13....1"),
        "r1c1=1 and r2c3=1 break the cage of 9 at r1c1, r1c2 and r2c3"
    );
    assert_eq!(
        clashes(r#""cage","sum":6"#, "34"),
        "r1c1=3 and r1c2=4 break the cage of 6 at r1c1, r1c2 and r2c3"
    );
    assert_eq!(
        clashes(r#""thermo""#, "3.....2"),
        "r1c1=3 and r2c3=2 break the thermometer at r1c1, r1c2 and r2c3"
    );
    assert_eq!(clashes(r#""arrow""#, "23"), "r1c1=2 and r1c2=3 break the arrow at r1c1, r1c2 and r2c3");
    assert_eq!([clashes(r#""cage","sum":99"#, "12"), clashes(r#""thermo""#, "2.....3")], ["", ""]);
}

#[test]
fn rules_survive_json_and_narrow_away_no_solution() {
    let mut narrowed = 0;
    for (puzzle, solutions) in (0..200).map(arbitrary) {
        let again: Puzzle = Spec::of(&puzzle).to_json().to_string().parse().unwrap();
        assert_eq!((again.shape(), again.all_rules()), (puzzle.shape(), puzzle.all_rules()));
        for gone in puzzle.rules().iter().flat_map(|rule| rule.narrow(|cell| puzzle.unseen(cell))) {
            assert!(solutions.iter().all(|solution| solution[gone.cell] != Some(gone.value)));
            narrowed += 1;
        }
        let ones = Values::up_to(1);
        let breaks = |rule: &&super::Rule| ["cage", "thermo", "arrow", "whisper"].contains(&rule.kind().name);
        assert!(
            puzzle
                .rules()
                .iter()
                .filter(breaks)
                .all(|rule| rule.cells().len() < 3 || !rule.narrow(|_| ones).is_empty())
        );
    }
    assert!(narrowed > 500);
}

#[test]
fn a_samurai_and_a_cube_have_their_cells_and_houses() {
    let samurai = described(r#""size":9,"box":[3,3],"layout":"samurai""#, &".".repeat(369));
    let cube = described(r#""size":9,"box":[3,3],"layout":"cube""#, &".".repeat(729));
    let (samurai, cube) = (samurai.shape(), cube.shape());
    assert_eq!([samurai.houses().len(), cube.houses().len()], [5 * 27 - 4, 3 * 81 + 27 * 9]);
    assert_eq!(
        ["r1c10", "r1c13", "r21c21"].map(|name| samurai.cell_named(name).map(|cell| cell.index())),
        [None, Some(9), Some(368)]
    );
    assert_eq!(
        ["l2r3c5", "l1r10c1", "r1c1"].map(|name| cube.cell_named(name).map(|cell| cell.index())),
        [Some(103), None, None]
    );
    assert!(cube.cells().all(|cell| cube.peers(cell).len() == 3 * 8 + 3 * 4));
}
