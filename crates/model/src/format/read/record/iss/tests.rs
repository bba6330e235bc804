use crate::format::read::Options;
use crate::format::read::options::InputFormat;
use crate::format::read::testing::*;
use crate::puzzle::Puzzle;
use crate::testing::reference_solutions;

fn count(text: &str) -> usize {
    let puzzle: Puzzle = text.parse().unwrap();
    reference_solutions(&puzzle, usize::MAX).iter().filter(|grid| puzzle.is_solved_by(grid)).count()
}

#[test]
fn items_become_rules() {
    let cases = [
        (".AntiKnight", "the anti-knight rule"),
        ("..Diagonal~1.", "the rising diagonal"),
        (".Whisper~r1c1~r1c2", "the whisper of 5 at r1c1 and r1c2"),
        (".Cage~0~R1C1~R2C2", "the group of different values at r1c1 and r2c2"),
        (".X~R1C1~R2C2~R1C2", "the sum of 10 at r1c1 and r1c2; the sum of 10 at r2c2 and r1c2"),
        (".XSum~R3~7~.XSum~R3~8~9", "the X-sum of 8 from r3c1 to r3c9; the X-sum of 9 from r3c9 to r3c1"),
        (
            ".LittleKiller~9~R1C3.LittleKiller~9~R9C1",
            "the little killer of 9 from r1c3 to r3c1; the little killer of 9 from r9c1 to r1c9",
        ),
        (".PillArrow~2~R1C2~R1C1~R2C1~R3C1", "the pill arrow at r1c1, r1c2, r2c1 and r3c1"),
        (".Quad~R2C2~7~1", "the quadruple of 1 and 7 at r2c2, r2c3, r3c2 and r3c3"),
        (
            ".Pair~CAE~_My%20rule~R1C1~R1C2~~R2C1~R2C2",
            "the rule 'My rule' at r1c1 and r1c2; the rule 'My rule' at r2c1 and r2c2",
        ),
        (
            ".Or.~R1C1_5.And.Thermo~R1C1~R1C2.Renban~R1C1~R1C2.End.End",
            "(the candidates 5 at r1c1, or (the thermometer at r1c1 and r1c2, and the renban at r1c1 and r1c2))",
        ),
        (".Shape~16x16.~RgCa_16_1.SearchPriority~3~R1C1", "the candidates 1 and 16 at r16c10"),
    ];
    for (text, rules) in cases {
        assert_eq!(rules_of(text).join("; "), rules);
    }
}

/// The counts are those that ISS gives.
#[test]
fn small_grids_have_the_counts_of_iss() {
    let cases = [
        ("", 288),
        (".NoBoxes", 576),
        (".Windoku", 168),
        (".DisjointSets", 168),
        (".Diagonal~-1", 48),
        (".~R1C1_1~R1C1_2", 0),
        (".Cage~7~R1C1~R2C3~R2C3", 24),
        (".Jigsaw~AAABCABBCCDBCDDD", 72),
        (".NoBoxes.Jigsaw~AAABCABBCCDBCDDD", 96),
        (".NoBoxes.Jigsaw~AAA00A0000000000", 192),
        (".SumLine~5~R1C1~R1C2~R2C2~R2C1~LOOP", 192),
        (".Binary~_w~~R1C1~R2C3", 132),
        (".And.Sandwich~0~C1.XSum~C1~3~.End", 12),
        (".Or.CountDistinct~R1C3~R2C3.Between~R2C1~R3C2~R2C3~R1C3~R1C4.XSum~R3~4~5.End", 72),
        (".Or.NumberedRoom~R3~~3.Pair~_dF~_a~R3C2~R3C3~R2C3~R2C2~_b~R4C4~R4C3~R4C2.End", 80),
    ];
    assert_eq!(cases.map(|(text, _)| count(&format!(".Shape~4x4{text}"))), cases.map(|(_, count)| count));
}

#[test]
fn what_is_left_out_or_malformed_is_refused_by_name() {
    for (text, cause) in [
        (".ChaosConstruction.NoBoxes", "the rule 'ChaosConstruction'"),
        (".Shape~9x9~0-8", "the rule 'values 0-8'"),
        (".Shape~6x8", "not square"),
        (".Shape~9x9~~Raw", "'grid Raw'"),
        (".Replicate~B~R1C1.Thermo~R1C1~R1C2.End", "the rule 'Replicate'"),
        (".Thermo~R1C1~VA1", r#"the item '.Thermo~R1C1~VA1': "VA1" is not a cell"#),
        (".Or.Thermo~R1C1~R1C2", "it has no .End"),
        (".Thermo~R1C1~R1C2.End", "nothing is open"),
        (".Or.AntiKing.End", "cannot enclose anti-king"),
        (".Shape~4x4.PairX~--4~_a~R2C2~R1C3", "must be symmetric"),
        (".Or.V~R5C2~R4C2.Renban~R1C1~R1C2.End.StrictXV", "ambiguous with a mark inside .Or"),
        (".Diagonal~2", "its arguments are not known"),
        (".WhiteDot~R1C1~R3C3", "side by side"),
        (".~R1C1_10", "not a value"),
        (".Cage~x~R1C1", "not a number"),
        (".NFA~Vg~_~R1C1", "its table is damaged"),
        (".Regex~KA~R1C1", "malformed"),
        (&".Or".repeat(17).replace("r.", "r~.").replace('~', ""), "nested over 16 deep"),
    ] {
        assert_unreadable(text, cause);
    }
}

#[test]
fn lines_are_one_puzzle_or_several_or_else_refused() {
    let (thermo, cage) = (".Thermo~R1C1~R1C2", ".Cage~9~R2C1~R2C2");
    for one in [
        format!("{thermo}\n{cage}\n"),
        format!("# Its title\n.Shape~9x9\n{thermo}\r\n# A cage\n{cage}"),
        format!("\n  .Shape~9x9{thermo}\n  {cage}.\n  "),
        format!("{thermo}.Cage~9\n~R2C1~R2C2"),
        format!("https://example.org/iss/?q={thermo}{cage}"),
        format!("id,puzzle\na,{thermo}{cage}"),
        serde_json::json!({"puzzle": format!("{thermo}.\n\n{cage}")}).to_string(),
    ] {
        assert_eq!(rules_of(&one).len(), 2, "{one}");
    }
    for two in [
        format!(".Shape~9x9{thermo}\n.Shape~9x9{cage}"),
        format!("{thermo}\n\n\n{cage}"),
        format!("{thermo}\n{GRID}"),
    ] {
        let read = records(&two, &Options::default());
        assert!(read.len() == 2 && read.iter().all(|record| record.puzzle.is_ok()), "{two}");
    }
    let declared = Options { format: Some(InputFormat::Iss), ..Options::default() };
    for either in [
        format!("{thermo}{cage}\n{thermo}"),
        format!("{thermo}\n\n{cage}"),
        ".~R1C1_1~R2C2_2\n.~R1C1_1".to_owned(),
    ] {
        assert_unreadable(&either, "one puzzle or several");
        assert!(matches!(&records(&either, &declared)[..], [only] if only.puzzle.is_ok()));
    }
}

#[test]
fn a_row_of_letters_is_no_item() {
    for text in ["..E..K..MI....P.", ".a.b", "..Ab.Cd..", ".~~~~", ". . 5"] {
        assert!(!super::is_one(text), "{text}");
    }
}

#[test]
fn a_map_beside_a_grid_gives_its_regions() {
    let text = format!("{} {}", "1".to_owned() + &".".repeat(35), "111222111222333444353464355466555666");
    assert_eq!(text.parse::<Puzzle>().unwrap().shape().to_string(), "6x6 with jigsaw regions");
}
