use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Workbook, Worksheet};

use crate::format::read::Options;
use crate::format::read::testing::*;
use crate::puzzle::Claim;

fn with_column(name: &str) -> Options {
    Options { column: Some(name.to_owned()), ..Options::default() }
}

fn block(grid: &str, separator: &str) -> String {
    rows(grid).iter().map(|row| separated(row, separator, "") + "\r\n").collect()
}

/// A grid whose first row and last column are empty.
fn with_empty_edges() -> String {
    SOLUTION
        .chars()
        .enumerate()
        .map(|(place, cell)| if place < 9 || place % 9 == 8 { '.' } else { cell })
        .collect()
}

fn workbook(fill: impl FnOnce(&mut Workbook)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(&mut workbook);
    workbook.save_to_buffer().unwrap()
}

fn put(sheet: &mut Worksheet, grid: &str, top: u32, left: u16) {
    for (place, value) in
        grid.chars().enumerate().filter_map(|(place, cell)| Some((place, cell.to_digit(10)?)))
    {
        sheet.write(top + place as u32 / 9, left + place as u16 % 9, value).unwrap();
    }
}

fn zip(name: &str, content: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let parts = [
        ("mimetype", &b"application/vnd.oasis.opendocument.spreadsheet"[..]),
        ("META-INF/manifest.xml", b"<manifest/>"),
        (name, content),
    ];
    for (name, content) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn ods(rows: &str) -> Vec<u8> {
    zip(
        "content.xml",
        format!(
            "<office:spreadsheet><table:table table:name=\"S\">{rows}</table:table></office:spreadsheet>"
        )
        .as_bytes(),
    )
}

#[test]
fn columns_are_found_by_name_or_by_content() {
    let tables = [
        format!("id,quizzes,solutions\n7,{GRID},{SOLUTION}\n"),
        format!("Export 3\n\nsep=;\n;;\n Answer ;QUESTION;Id\n;;\n\"{SOLUTION}\"; \"{GRID}\";7;\n;;\n"),
        format!("# made today\nGroup\tGrids\nname\tstart\tend\tnote\n7\t{GRID}\t{SOLUTION}\t5\" disk\n"),
        format!("id|puzzle|solution\n7|'{GRID}|{SOLUTION}\nid|puzzle|solution\n"),
        format!(
            "id,puzzle,note,solution\n7,\"{}\",\"a \"\"b\"\",\nc\",\"{}\"\n",
            rows(GRID).join("\r\n"),
            rows(SOLUTION).join("\n")
        ),
        format!("puzzle,grid,solution,title\n1,{GRID},1.{}E+80,7\n", &SOLUTION[1..]),
    ];
    for table in tables {
        assert_eq!(read(&table), [format!("{GRID} id=7 {SOLUTION}")], "{table}");
    }
}

#[test]
fn two_columns_of_grids_need_a_choice() {
    let table = format!("easy,hard,by\n{SKY_ONE},{GRID},=me\n");
    assert!(refusal_of(&table).contains("'easy' and 'hard' each hold a grid; choose one with --column"));
    assert_eq!(
        [read_with(&table, &with_column("HARD")), read_with(format!("{SKY_ONE} {GRID}"), &with_column("2"))]
            .concat(),
        [GRID; 2]
    );
    assert!(
        try_reading(&table, &with_column("medium"))
            .unwrap_err()
            .contains("there are 'easy', 'hard' and 'by'")
    );
    let keeping = Options { keep: vec!["by".to_owned()], ..with_column("1") };
    assert_eq!(records(&table, &keeping)[0].details().kept, [Some("=me".into())]);
}

#[test]
fn a_bad_row_loses_no_other() {
    let cases = [
        (format!("2,,{SOLUTION}"), "the column 'puzzle' is empty here"),
        ("2,n/a,".to_owned(), "'n/a' is not a grid"),
        (format!("\"2,{GRID},"), "a quotation mark on this line is never closed"),
        (format!("{GRID},{SOLUTION}"), "the row has 2 fields"),
    ];
    for (bad, cause) in cases {
        let read = read(format!("id,puzzle,solution\n,{GRID},\n{bad}\n,{SKY_ONE},\n\"\",{GRID},"));
        assert!(
            matches!(&read[..], [a, fault, b, c] if [a, b, c] == [GRID, SKY_ONE, GRID] && fault.starts_with(&format!("3: {cause}"))),
            "{read:?}"
        );
    }
    assert_unreadable(
        format!("puzzle,variant\n{GRID},killer"),
        "the field 'variant' names the rule 'killer'",
    );
}

#[test]
fn digits_that_a_spreadsheet_destroyed_are_reported_as_that() {
    let zeros = format!("00{}", &GRID.replace('.', "0")[2..]);
    let short = format!("puzzle,level\n{},1\n", zeros.trim_start_matches('0'));
    assert_unreadable(&short, "--pad-zeros");
    assert_eq!(
        read_with(&short, &Options { pad_zeros: true, ..Options::default() }),
        [zeros.replace('0', ".")]
    );
    for lost in ["4.3E+80", "4,30000E+80", "1e+80", &format!("{:0<81}", "500020000130007")] {
        assert_unreadable(format!("puzzle;level\n{lost};1\n"), "its digits are lost");
    }
    assert_eq!(
        records(format!("puzzle,solution\n{GRID},1.7E+80"), &Options::default())[0].details().claim,
        Some(Claim::Destroyed)
    );
    let as_number = workbook(|workbook| _ = workbook.add_worksheet().write(0, 0, 5.0002e77));
    assert_unreadable(as_number, "its digits are lost");
}

#[test]
fn a_block_keeps_its_empty_rows_and_columns() {
    let grid = with_empty_edges();
    for separator in [",", ";", "\t"] {
        assert_eq!(read(block(&grid, separator)), [&*grid]);
        assert_eq!(
            read(format!("Sudoku\n\n{}", block(&grid, separator).replacen("\r\n", "\r\n\r\n", 3))),
            [format!("{grid} id=Sudoku")]
        );
    }
    let with_index: String = (0..)
        .zip(rows(GRID))
        .map(|(index, row)| format!("{index},{}\n", separated(&row, ",", "0")))
        .collect();
    assert_eq!(read(format!(",0,1,2,3,4,5,6,7,8\n{with_index}")), [GRID]);
    assert_eq!(read([GRID, SKY_ONE].map(|grid| block(grid, ",")).join(",,,,,,,,\n")), [GRID, SKY_ONE]);
    assert_eq!(read(separated(GRID, ",", "")), [GRID]);
    assert_eq!(read(block(GRID, ",").replace(",,,,7,,,,", "")), [GRID.replace("....7....", ".........")]);
    let spaced = |row: &String| {
        [&row[..3], &row[3..6], &row[6..]].map(|part| separated(part, ",", "")).join(",,") + "\n"
    };
    let bands: Vec<String> = rows(GRID).chunks(3).map(|band| band.iter().map(spaced).collect()).collect();
    assert_eq!(read(bands.join(",,,,,,,,,,\n")), [GRID]);
    let hollow: String = rows(GRID).iter().map(|row| format!("{}.{}", &row[..4], &row[5..])).collect();
    let hollow = hollow.replace(".........", "...1.....");
    assert_eq!(read(block(&hollow, ",").replacen("\r\n", "\r\n,,,,,,,,\r\n", 1)), [hollow]);
}

#[test]
fn a_damaged_block_is_never_shifted() {
    let whole = block(SKY_ONE, ",");
    assert_unreadable(whole.replacen(",,8", ",8", 1), "the row has 8 fields");
    assert_unreadable(whole.split_once('\n').unwrap().1, "8 rows and 9 columns");
    assert_unreadable(whole.replacen('8', "n/a", 1), "r2c3 is 'n/a'");
}

#[test]
fn a_sheet_shows_where_a_grid_starts_or_the_user_does() {
    let grid = with_empty_edges();
    let bare = workbook(|workbook| put(workbook.add_worksheet(), &grid, 2, 1));
    assert_unreadable(&bare, "could start at A3 or at B3; choose with --corner");
    assert_eq!(read_with(&bare, &Options { corner: "B3".parse().ok(), ..Options::default() }), [grid]);

    let sparse = "1..........2...........3.....4...........5.....6...........7.....8...........9...";
    let unclear = |sheet: &mut Worksheet| put(sheet, sparse, 2, 3);
    assert_unreadable(workbook(|workbook| unclear(workbook.add_worksheet())), "choose with --corner");
    let at_d3 = Options { corner: "D3".parse().ok(), ..Options::default() };
    assert_eq!(read_with(workbook(|workbook| unclear(workbook.add_worksheet())), &at_d3), [sparse]);
    let framed = workbook(|workbook| {
        let sheet = workbook.add_worksheet();
        (0..81).for_each(|place| {
            _ = sheet.write_blank(2 + place / 9, 3 + place as u16 % 9, &Format::new().set_bold())
        });
        unclear(sheet);
    });
    assert_eq!(read(framed), [sparse]);
}

#[test]
fn a_map_on_another_sheet_keeps_the_givens_from_being_judged_alone() {
    let map: String = (0..81).map(|place| char::from(b'1' + place / 27 * 3 + place % 9 / 3)).collect();
    let bytes = workbook(|workbook| {
        put(workbook.add_worksheet(), GRID, 0, 0);
        put(workbook.add_worksheet(), &map, 0, 0);
    });
    let all = read(&bytes);
    assert!(all.len() == 2 && all.iter().all(|record| record.contains("a map of jigsaw regions")), "{all:?}");
    assert_eq!(read_with(&bytes, &Options { sheet: Some("1".into()), ..Options::default() }), [GRID]);
}

#[test]
fn all_sheets_with_grids_are_read_unless_one_is_chosen() {
    let bytes = workbook(|workbook| {
        workbook.add_worksheet().write(0, 0, "Notes").unwrap();
        put(workbook.add_worksheet(), GRID, 0, 0);
        workbook
            .add_worksheet()
            .set_name("List")
            .unwrap()
            .write_column(3, 2, ["Puzzle", SKY_ONE, "oops"])
            .unwrap();
    });
    assert_eq!(read(&bytes)[..2], [GRID, SKY_ONE]);
    let on_sheet =
        |name: &str| try_reading(&bytes, &Options { sheet: Some(name.to_owned()), ..Options::default() });
    assert_eq!(on_sheet("list").unwrap().0[1].locate("bad"), "f, sheet List, row 6: bad");
    assert_eq!(on_sheet("1").unwrap_err(), "no sheet holds a grid");
    assert!(on_sheet("4").unwrap_err().contains("'Sheet1', 'Sheet2' and 'List'"));
}

#[test]
fn ods_is_read_with_its_repeats() {
    let cell = |cell| match cell {
        '.' => "<table:table-cell/>".to_owned(),
        value => format!("<table:table-cell office:value-type=\"float\" office:value=\"{value}\"/>"),
    };
    let filled: String = rows(GRID)
        .iter()
        .map(|row| {
            format!("<table:table-row>{}</table:table-row>", row.chars().map(cell).collect::<String>())
        })
        .collect();
    let rest = "<table:table-row table:number-rows-repeated=\"1048000\"><table:table-cell table:number-columns-repeated=\"1024\"/></table:table-row>";
    assert_eq!(read(ods(&format!("{filled}{rest}"))), [GRID]);
    assert!(
        refusal_of(ods(&rest.replace("/>", " office:value-type=\"float\" office:value=\"1\"/>")))
            .contains("unpacks to over")
    );
}

#[test]
fn an_archive_that_is_no_sound_workbook_is_refused() {
    assert!(refusal_of(zip("[Content_Types].xml", &vec![b' '; 40 << 20])).contains("unpacks to over"));
    assert!(refusal_of(zip("puzzles.csv", GRID.as_bytes())).contains("unpack it first"));
    assert!(refusal_of(&ods("")[..100]).contains("damaged"));
}

#[test]
fn dates_and_long_numbers_of_a_workbook_keep_their_values() {
    let cells = [
        (45_351.0, "yyyy-mm-dd", "2024-02-29"),
        (45_351.75, "yyyy-mm-dd hh:mm", "2024-02-29T18:00:00"),
        (0.5, "hh:mm", "12:00:00"),
        (9_007_199_254_740_992.0, "0", "9007199254740992"),
        (-1.5, "0.0", "-1.5"),
    ];
    let bytes = workbook(|workbook| {
        let sheet = workbook.add_worksheet();
        sheet.write_row(0, 0, ["puzzle", "note"]).unwrap();
        for (row, (number, format, _)) in (1..).zip(cells) {
            sheet.write_string(row, 0, SOLUTION).unwrap();
            sheet.write_number_with_format(row, 1, number, &Format::new().set_num_format(format)).unwrap();
        }
    });
    let records = records(bytes, &Options { keep: vec!["note".to_owned()], ..Options::default() });
    let kept: Vec<_> = records.iter().map(|record| record.details().kept[0].as_deref().unwrap()).collect();
    assert_eq!(kept, cells.map(|cell| cell.2));
}
