use std::io::Read;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Reader;
use super::lines::LONGEST_LINE;
use crate::puzzle::Record;
use crate::testing::*;

const GRID: &str = EASTER_MONSTER;

fn records(input: impl Read, boxes: &str) -> Vec<Record> {
    let (mut reader, mut records) = (Reader::new("f", input, boxes.parse().ok()), Vec::new());
    while reader.read_into(&mut records).unwrap() {}
    records
}

/// Each record as its grid, or as its line and cause.
fn readings(records: &[Record]) -> Vec<String> {
    let reading = |record: &Record| match &record.puzzle {
        Ok(puzzle) => puzzle.givens().to_string(),
        Err(cause) => format!("{}: {cause}", record.line),
    };
    records.iter().map(reading).collect()
}

fn read(text: &str) -> Vec<String> {
    readings(&records(text.as_bytes(), ""))
}

fn rows(grid: &str) -> Vec<String> {
    let size = grid.len().isqrt();
    (0..size).map(|row| grid[row * size..][..size].to_owned()).collect()
}

/// Gives its bytes one at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn a_grid_a_line_is_read_whatever_its_blanks_and_line_ends() {
    let text = format!(
        "\u{FEFF}{GRID}\r\n# a comment\r\n\r\n  {}  # hard\r{}\n{}\n{}\nbad",
        GRID.replace('.', "0"),
        GRID.replace('.', "-"),
        GRID.replace('.', "_"),
        rows(GRID).join(" ")
    );
    for records in [records(text.as_bytes(), ""), records(Trickle(text.as_bytes()), "")] {
        assert_eq!(readings(&records)[..5], [GRID; 5]);
        assert_eq!(
            records.iter().map(|record| (record.index, record.line)).collect::<Vec<_>>(),
            [(1, 1), (2, 4), (3, 5), (4, 6), (5, 7), (6, 8)]
        );
    }
}

#[test]
fn a_bad_line_is_one_record_and_shifts_no_other() {
    let cases = [
        (GRID[1..].to_owned(), "2: 80 cells, but a 9x9 grid has 81"),
        (format!("{GRID}1"), "2: 82 cells, but a 9x9 grid has 81"),
        (GRID.replacen('9', "?", 1), "2: character 11 is '?', which is neither a value nor a blank"),
        (GRID.replacen('9', "A", 1), "2: r2c2 holds A, which is not a value of a 9x9 grid"),
        (GRID[..9].to_owned(), "2: 9 cells: not a whole grid"),
        (format!("{GRID},{GRID}"), "2: character 82 is ','"),
        (format!("{GRID} {GRID}"), "2: 162 cells"),
        (format!("{}  1 2", ".".repeat(34)), "2: the cells are spaced unevenly"),
        ("1".repeat(3 * LONGEST_LINE), "2: the line is longer"),
    ];
    for (bad, cause) in cases {
        let read = read(&format!("{GRID}\n{bad}\n{SKY_ONE}\n"));
        assert!(
            matches!(&read[..], [first, fault, last] if first == GRID && fault.starts_with(cause) && last == SKY_ONE),
            "{read:?}"
        );
    }
}

#[test]
fn drawings_are_read_with_or_without_borders() {
    let bands = |row: fn(&str) -> String, between: &str| {
        let rows: Vec<String> = rows(GRID).iter().map(|cells| row(cells) + "\n").collect();
        rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(between)
    };
    let barred = |row: &str| format!("| {} | {} | {} |", &row[..3], &row[3..6], &row[6..]);
    let spaced = |row: &str| row.chars().flat_map(|cell| [cell, ' ']).collect();
    for drawing in [
        bands(str::to_owned, ""),
        bands(spaced, "\n"),
        format!("*-----*\n{}*-----*\n", bands(barred, "|--+--|\n")),
    ] {
        assert_eq!(
            read(&format!("{drawing}{drawing}\n{drawing}{SKY_ONE}")),
            [GRID, GRID, GRID, SKY_ONE],
            "{drawing}"
        );
    }
}

#[test]
fn a_title_or_a_leading_word_is_the_id() {
    let drawing = rows(GRID).join("\n");
    let records =
        records(format!("Grid 01\n{drawing}\nGrid 02\n{drawing}\nmonster\t{GRID}\n{GRID}").as_bytes(), "");
    assert_eq!(readings(&records), [GRID; 4]);
    assert_eq!(
        records.iter().map(|record| record.id.as_deref()).collect::<Vec<_>>(),
        [Some("Grid 01"), Some("Grid 02"), Some("monster"), None]
    );
}

#[test]
fn a_damaged_drawing_is_one_unreadable_record() {
    type Damage = fn(&mut Vec<String>);
    let cases: [(Damage, &str); 7] = [
        (|rows| rows.insert(0, "[State]".into()), "1: character 1 is '['"),
        (|rows| drop(rows.remove(4)), "1: the drawing has 8 rows of 9 cells"),
        (|rows| rows.insert(0, "123456789".into()), "1: the drawing has 10 rows of 9 cells"),
        (|rows| rows[4].push('.'), "5: this row of the drawing has 10 cells, and the others have 9"),
        (|rows| rows[8].truncate(8), "9: this row of the drawing has 8 cells"),
        (|rows| rows[0].replace_range(1..2, "z"), "1: character 2 is 'z'"),
        (|rows| rows[2].insert(2, '|'), "3: the bars in this row"),
    ];
    for (damage, cause) in cases {
        let mut damaged = rows(GRID);
        damage(&mut damaged);
        let read = read(&format!("{}\n\n{}", damaged.join("\n"), rows(SKY_ONE).join("\n")));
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
    assert_eq!(read(&bands.join("\n\n")), [GRID, SKY_ONE]);
    assert_eq!(read(&bands[1..].join("\n\n")), ["1: the drawing has 15 rows of 9 cells, and a grid needs 9"]);
    assert_eq!(read(&bands.join("\n\n").replacen('9', "?", 1)).len(), 1);
}

#[test]
fn lines_of_sixteen_cells_are_told_apart_by_their_values() {
    let large = random_puzzle(&mut seeded(1), "4x4", 0.5).givens().to_string();
    assert_eq!(read(&rows(&large).join("\n")), [large]);
    for count in [1, 16, 100] {
        assert_eq!(read(&"1.....1..3.....2\n".repeat(count)), vec!["1.....1..3.....2"; count]);
    }
    let with_typo = read(&format!("{}A...............\n", "1.....1..3.....2\n".repeat(15)));
    assert_eq!((with_typo.len(), &with_typo[15][..16]), (16, "16: r1c1 holds A"));
    assert_eq!(readings(&records("................\n".repeat(16).as_bytes(), "4x4")), [".".repeat(256)]);
}

#[test]
fn a_drawing_shows_its_boxes_unless_they_are_given() {
    let boxes = |text: &str, given| {
        records(text.as_bytes(), given)[0].puzzle.as_ref().unwrap().shape().boxes().to_string()
    };
    assert_eq!(boxes(&"......\n".repeat(6), ""), "2x3");
    assert_eq!(boxes(&"..|..|..\n".repeat(6), ""), "3x2");
    assert_eq!(boxes(&". .  . .  . .\n".repeat(6), ""), "3x2");
    assert_eq!(boxes(&"......\n......\n......\n\n".repeat(2), ""), "3x2");
    assert_eq!(boxes(&".".repeat(36), "3x2"), "3x2");
    assert_eq!(readings(&records(GRID.as_bytes(), "2x3")), ["1: 81 cells, but a 6x6 grid has 36"]);
}

#[test]
fn a_zero_that_may_be_a_value_is_refused() {
    assert!(read(&format!("{:.<256}", "0123456789ABCDEF"))[0].contains("0 could be a blank or a value"));
    assert!(read(&format!("{:0<256}", "123456789ABCDEF"))[0].contains("0 could be a blank or a value"));
    assert_eq!(read(&format!("{:0<256}", "123456789abcdefg")), [format!("{:.<256}", "123456789ABCDEFG")]);
}

#[test]
fn no_bytes_make_the_reader_panic() {
    let rng = &mut seeded(4);
    let seeds = [
        format!("{GRID}\nid {GRID}\n"),
        rows(GRID).join("\n"),
        "T\n1.|..\n..|1.\n--+--\n.3|..\n\n..|.2\n".repeat(3),
    ];
    let mut readable = 0;
    for _ in 0..20_000 {
        let mut bytes = seeds.choose(rng).unwrap().clone().into_bytes();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(2..bytes.len() - 2);
            let patch: &[u8] =
                [&b""[..], b"\n", b"\r", b" ", b"|", b"#", b"0", b"\xFF", "│".as_bytes(), b"\n\n"]
                    .choose(rng)
                    .unwrap();
            bytes.splice(at..at + rng.random_range(0..3), patch.iter().copied());
        }
        let records = records(&bytes[..], "");
        assert!(records.windows(2).all(|pair| pair[0].line < pair[1].line));
        readable += records.iter().filter(|record| record.puzzle.is_ok()).count();
    }
    assert!(readable > 1000);
}
