use crate::format::read::input::lines::LONGEST_LINE;
use crate::format::read::testing::*;
use crate::format::read::{InputFormat, Options, Reader};
use crate::puzzle::Puzzle;

/// A drawing of `grid` with `between` after its first two bands.
fn drawn(grid: &str, row: impl Fn(&str) -> String, between: &str) -> String {
    let rows: Vec<String> = rows(grid).iter().map(|cells| row(cells) + "\n").collect();
    rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(between)
}

fn barred(row: &str) -> String {
    [&row[..3], &row[3..6], &row[6..]].map(|part| separated(part, " ", ".")).join(" | ")
}

fn boxes_of(text: &str, given: &str) -> String {
    records(text, &with_boxes(given))[0].puzzle.as_ref().unwrap().shape().boxes().unwrap().to_string()
}

#[test]
fn a_grid_a_line_is_read_whatever_its_blanks_and_line_ends() {
    let mut lines: Vec<String> =
        ["0", "_", "*", "x", "X", "-", " ", "?"].map(|blank| GRID.replace('.', blank)).into();
    lines.extend([" ", "|", "/"].map(|gap| rows(GRID).join(gap)));
    lines.extend([
        separated(GRID, " ", "0"),
        format!("[{}]", separated(GRID, ", ", "0")),
        format!("  \"{GRID}\","),
    ]);
    lines.extend([GRID.replace("...", "…"), GRID.replace('1', "１"), format!("\x1b[1;32m{GRID}\x1b[0m\x1A")]);
    for end in ["\n", "\r\n", "\r", " \n\n# a comment\n\u{FEFF}"] {
        assert_eq!(read(lines.join(end)), vec![GRID; lines.len()]);
    }
    let places = records(format!("{GRID}\r\n\r\n{GRID}\rbad"), &Options::default());
    assert_eq!(
        places.iter().map(|record| (record.index, record.line)).collect::<Vec<_>>(),
        [(1, 1), (2, 3), (3, 4)]
    );
}

#[test]
fn what_stands_before_a_grid_is_its_id_and_what_follows_is_a_remark_or_its_solution() {
    let small = "1.....1..3.....2";
    let cases = [
        (format!("{GRID}  11.9 11.9 11.3"), GRID.to_owned()),
        (format!("{GRID} ED=11.9/11.9/9.9 # 3 of 12"), GRID.to_owned()),
        (format!("{GRID},name;tag,95532,,,4674"), GRID.to_owned()),
        (format!("Puzzle #7: {GRID}#hard"), format!("{GRID} id=Puzzle #7")),
        (format!("#12 {GRID}"), format!("{GRID} id=#12")),
        (
            format!("{} {GRID} 1.2", "9f86d081884c7d65".repeat(4)),
            format!("{GRID} id={}", "9f86d081884c7d65".repeat(4)),
        ),
        (format!("7\t{}", GRID.replace('.', " ")), format!("{GRID} id=7")),
        (format!("Grid 1: {}", rows(GRID).join(" ")), format!("{GRID} id=Grid 1")),
        (format!("{GRID}:1:{SOLUTION}"), format!("{GRID} {SOLUTION}")),
        (format!("a,{SOLUTION},{GRID}"), format!("{GRID} id=a {SOLUTION}")),
        (format!("tiny {small} 1423321423414132"), format!("{small} id=tiny 1423321423414132")),
    ];
    for (line, expected) in cases {
        assert_eq!(read(&line), [expected], "{line}");
    }
}

#[test]
fn a_bad_line_is_one_record_and_shifts_no_other() {
    let zeros = GRID.replace('.', "0");
    let cases = [
        (GRID[1..].to_owned(), "80 cells, but a 9x9 grid has 81"),
        (format!("{GRID}1"), "82 cells, but a 9x9 grid has 81"),
        (format!("{} {SOLUTION}", &GRID[1..]), "80 cells"),
        (GRID.replacen('9', "?", 1), "r2c2 is '?', which is neither a value nor a blank"),
        (GRID.replacen('9', "A", 1), "r2c2 is 'A'"),
        (GRID[..9].to_owned(), "9 cells: not a whole grid"),
        (format!("{GRID},{SKY_ONE}"), "2 grids on one line"),
        (format!("{} {}", &zeros.replace('9', "0")[..64], &zeros[64..]), "the cells are spaced unevenly"),
        (format!("{} {}", &GRID[..36], &GRID[36..]), "the cells are spaced unevenly"),
        (GRID.replace('.', " ")[..75].to_owned(), "if the spaces are blanks"),
        (format!("4.3E+80,{SOLUTION}"), "a spreadsheet took the grid for a number"),
        ("not a grid".to_owned(), "'not a grid' is not a grid"),
        ("1".repeat(3 * LONGEST_LINE), "the line is over 1 MB"),
    ];
    for (bad, cause) in cases {
        let read = read(format!("{GRID}\n{bad}\n{SKY_ONE}\n"));
        assert!(
            matches!(&read[..], [first, fault, last] if first == GRID && fault.starts_with(&format!("2: {cause}")) && last == SKY_ONE),
            "{read:?}"
        );
    }
    assert_unreadable("Dear reader,\nthere is no grid here.", "'Dear reader,' is not a grid");
}

#[test]
fn a_list_may_have_titles_and_qqwings_remarks() {
    let (records, warnings) = try_reading(
        format!("My puzzles\n{GRID}\nNumber of Givens: 21\nDifficulty: Expert\n{GRID}"),
        &Options::default(),
    )
    .unwrap();
    assert_eq!(
        (records.len(), warnings),
        (2, vec!["f, line 1: 'My puzzles' is skipped as a title".to_owned()])
    );
    assert_eq!(
        read(format!("Puzzle 9\n{GRID}\nPuzzle 10\n{GRID}")),
        [9, 10].map(|number| format!("{GRID} id=Puzzle {number}"))
    );
}

#[test]
fn drawings_are_read_in_every_style() {
    let frame = "+-------+-------+-------+\n";
    let lattice = "+---+---+---+---+---+---+---+---+---+\n";
    let drawings = [
        drawn(GRID, str::to_owned, ""),
        drawn(GRID, |row| separated(row, " ", "0"), "\n"),
        drawn(GRID, |row| format!("> {}", barred(row)), ""),
        drawn(GRID, barred, "------+-------+------\n").replace(". 1\n", ". 1   ED=2.3/1.2/1.2\n"),
        format!("{frame}{}{frame}", drawn(GRID, |row| format!("| {} |", barred(row)), frame)),
        drawn(GRID, |row| barred(row).replace(' ', "").replace('|', "!"), "---!---!---\n"),
        drawn(GRID, |row| separated(row, "\t", "-1") + "\t", "").replace("\t\n", " # row\n"),
        format!(
            "board = [\n{}]\n",
            drawn(GRID, |row| format!("    [{}],", separated(row, ", ", "None")), "")
        ),
        format!("[{}]\n", drawn(GRID, |row| format!(" [{}.]", separated(row, ". ", "0")), "").trim()),
    ];
    for drawing in drawings {
        let readings = read(format!("{drawing}{drawing}\n{drawing}{SKY_ONE}"));
        assert_eq!(
            readings.iter().map(|reading| &reading[..81.min(reading.len())]).collect::<Vec<_>>(),
            [GRID, GRID, GRID, SKY_ONE],
            "{drawing}"
        );
    }
    let with_spaces = [
        format!("{frame}{}{frame}", drawn(GRID, |row| format!("| {} |", barred(row)), frame)),
        drawn(GRID, |row| barred(row).replace('.', " ").trim_end().to_owned(), "------+-------+------\n"),
        drawn(GRID, |row| format!("{lattice}| {} |", separated(row, " | ", ".")), "") + lattice,
        drawn(GRID, str::to_owned, ""),
        format!(
            "{}|\n|---|\n{}",
            "| ".repeat(9),
            drawn(GRID, |row| format!("| {} |", separated(row, " | ", ".")), "")
        ),
    ];
    for drawing in with_spaces.map(|drawing| drawing.replace('.', " ")) {
        assert_eq!(read(format!("{drawing}\n{drawing}")), [GRID; 2], "{drawing}");
    }
}

#[test]
fn labels_and_empty_rows_of_dashes_are_understood() {
    let labelled: String = rows(GRID)
        .iter()
        .zip("ABCDEFGHJ".chars())
        .map(|(row, label)| format!("{label} | {} |\n", barred(row)))
        .collect();
    assert_eq!(read(format!("    1 2 3   4 5 6   7 8 9\n{labelled}")), [GRID]);
    let with_empty_row = format!("{}{}", ".".repeat(9), &GRID[9..]);
    assert_eq!(
        read(drawn(&with_empty_row, |row| barred(row).replace('.', "-"), "------+-------+------\n")),
        [with_empty_row]
    );
}

#[test]
fn prose_around_drawings_gives_only_their_titles() {
    let drawing = rows(GRID).join("\n");
    let post = format!(
        "Hi all, 2 from 2024:\n\nCode: Select all\n[code]{drawing}[/code]\nGrid 02\n{drawing}\nDifficulty: Easy\n{drawing}\n3\n{drawing}\nI3407\n11.9/1.2/1.2\n12.05.2024\nThanks!"
    );
    assert_eq!(
        read(post),
        [GRID.to_owned(), format!("{GRID} id=Grid 02"), GRID.to_owned(), format!("{GRID} id=3")]
    );
}

#[test]
fn a_players_entries_and_marks_are_not_givens() {
    let [puzzle, solution] = [GRID, SOLUTION].map(|grid| rows(grid).join("\n"));
    assert_eq!(
        read(format!(
            "#Aauthor\n[Puzzle]\n{puzzle}\n[State]\n{solution}\n[Colours]\n12\n[Solution]\n{solution}"
        )),
        [format!("{GRID} {SOLUTION}")]
    );
    let marked = drawn(GRID, |row| separated(row, " ", "347"), "");
    let as_sdx = Options { format: Some(InputFormat::Sdx), ..Options::default() };
    for (text, options) in [(marked.replacen("347", "u7", 1), Options::default()), (marked, as_sdx)] {
        assert_eq!(records(text, &options)[0].puzzle, Ok(GRID.parse().unwrap()));
    }
}

#[test]
fn pencil_marks_limit_their_cells() {
    let mut expected = puzzle(GRID);
    for cell in expected.shape().cells().filter(|&cell| puzzle(GRID).givens()[cell].is_none()) {
        expected.restrict(cell, [3, 4, 7].into_iter().filter_map(crate::puzzle::Value::new));
    }
    let candidates = |cell: char| {
        ('1'..='9')
            .map(|digit| if digit == cell || cell == '.' && "347".contains(digit) { digit } else { '.' })
            .collect::<String>()
    };
    let in_columns =
        |row: &str| row.chars().map(|cell| format!("{:9}", cell.to_string().replace('.', "347"))).collect();
    for text in [drawn(GRID, in_columns, "\n"), GRID.chars().map(candidates).collect()] {
        assert_eq!(text.parse::<Puzzle>(), Ok(expected.clone()));
    }
    assert_unreadable(drawn(GRID, barred, "").replacen('9', "19", 1), "r2c2 has several digits");
    assert_unreadable("2".repeat(729), "character 1 of 729");
}

#[test]
fn a_damaged_drawing_is_one_unreadable_record() {
    type Damage = fn(&mut Vec<String>);
    let cases: [(Damage, &str); 6] = [
        (|rows| drop(rows.remove(4)), "1: the drawing has 8 rows of 9 cells"),
        (|rows| rows.insert(0, "123456789".into()), "1: the drawing has 10 rows of 9 cells"),
        (|rows| rows[4].push('.'), "5: this row of the drawing has 10 cells, and the others have 9"),
        (|rows| rows[8].truncate(8), "9: this row of the drawing has 8 cells"),
        (|rows| rows[0].replace_range(1..2, "z"), "1: r1c2 is 'z'"),
        (|rows| rows[2].insert(2, '|'), "3: the bars in this row"),
    ];
    for (damage, cause) in cases {
        let mut damaged = rows(GRID);
        damage(&mut damaged);
        let read = read(format!("{}\n\n{}", damaged.join("\n"), rows(SKY_ONE).join("\n")));
        assert!(
            matches!(&read[..], [fault, last] if fault.starts_with(cause) && last == SKY_ONE),
            "{read:?}"
        );
    }
}

#[test]
fn bands_of_different_grids_are_never_joined() {
    let bands: Vec<String> = [GRID, SKY_ONE]
        .iter()
        .flat_map(|grid| rows(grid).chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>())
        .collect();
    assert_eq!(read(bands.join("\n\n")), [GRID, SKY_ONE]);
    assert_unreadable(bands[1..].join("\n\n"), "the drawing has 15 rows of 9 cells");
}

#[test]
fn lines_of_sixteen_cells_are_told_apart_by_their_values() {
    let large = random_puzzle(&mut seeded(1), "4x4", 0.5).givens().to_string();
    assert_eq!(read(rows(&large).join("\n")), [large]);
    for count in [1, 16, 100] {
        assert_eq!(read("1.....1..3.....2\n".repeat(count)), vec!["1.....1..3.....2"; count]);
    }
    let with_typo = read(format!("{}A1..............\n", "1.....1..3.....2\n".repeat(15)));
    assert_eq!((with_typo.len(), &with_typo[15][..15]), (16, "16: r1c1 is 'A'"));
    assert_eq!(read_with("................\n".repeat(16), &with_boxes("4x4")), [".".repeat(256)]);
}

#[test]
fn a_drawing_shows_its_boxes_unless_they_are_given() {
    assert_eq!(boxes_of(&"......\n".repeat(6), ""), "2x3");
    assert_eq!(boxes_of(&"..|..|..\n".repeat(6), ""), "3x2");
    assert_eq!(boxes_of(&". .  . .  . .\n".repeat(6), ""), "3x2");
    assert_eq!(boxes_of(&"......\n......\n......\n\n".repeat(2), ""), "3x2");
    assert_eq!(boxes_of(&".".repeat(36), "3x2"), "3x2");
    assert_eq!(read_with(GRID, &with_boxes("2x3")), ["1: 81 cells, but a 6x6 grid has 36"]);
}

/// `try_reading` holds the short way to the ordinary one. The odd line comes before, at and after a buffer's end.
#[test]
fn any_line_among_plain_ones_is_read_alike_on_the_short_way() {
    let map = "111222333111222333111222333444555666444555666444555666777888999777888999777888999";
    let odd = [
        String::new(),
        "# diagonal".to_owned(),
        "Solution".to_owned(),
        map.to_owned(),
        SOLUTION.to_owned(),
        GRID.replace('.', "0"),
        GRID.replacen('.', "0", 1),
        GRID.replacen('.', "/", 1),
        GRID.replacen('.', ":", 1),
        GRID[1..].to_owned(),
        format!("{GRID}1"),
        format!("{GRID} name"),
        format!("{GRID}\r"),
    ];
    for (line, end) in odd.iter().flat_map(|line| ["\n", "\r\n", "\r"].map(|end| (line, end))) {
        for before in [1, 2, 5, 98, 99, 100] {
            let plain = |count| format!("{SKY_ONE}{end}").repeat(count);
            let text = format!("{}{line}{end}{}{GRID}", plain(before), plain(30));
            assert!(read(text).len() >= before + 30);
        }
    }
}

#[test]
fn a_long_list_is_taken_as_one_stretch_of_plain_records() {
    for end in ["\n", "\r\n"] {
        let text = format!("{GRID}{end}").repeat(3000) + "no puzzle";
        let mut reader =
            Reader::open("f", Box::new(std::io::Cursor::new(text)), &Default::default()).unwrap();
        let lengths = [(); 3].map(|()| reader.read_plain(2000).map(|plain| plain.grids.len()));
        assert_eq!(lengths, [Some(2000), Some(1000), None]);
    }
}
