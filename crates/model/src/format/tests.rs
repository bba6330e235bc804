//! Properties of the readers and the writers together.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::read::Options;
use super::read::testing::*;
use super::write::table::{Field, Table, TableFormat};
use super::write::{text, xlsx};
use crate::puzzle::{Puzzle, Spec};

const IDS: [&str; 8] = ["=1+1", "a,\"b\";c", "<b>é</b>", "123456789", "# 1", "[Puzzle]", "007", "puzzle"];

fn puzzles() -> Vec<Puzzle> {
    let shapes = ["3x3", "2x2", "2x3", "3x2", "2x4", "2x5", "3x4", "4x4", "5x5"];
    (0..)
        .zip(shapes)
        .flat_map(|(seed, boxes)| assorted(seed, boxes, 0.0..1.0, 24).into_iter().chain([empty(boxes)]))
        .collect()
}

/// Equal puzzles may differ in whether a cell with one candidate is called a given.
fn assert_same(bytes: &[u8], written: &[(&Puzzle, Option<&str>)]) {
    let records = records(bytes, &Options::default());
    let meaning = |puzzle: &Puzzle| {
        (
            puzzle.shape().clone(),
            puzzle.shape().cells().map(|cell| puzzle.candidates(cell)).collect::<Vec<_>>(),
        )
    };
    for (record, &(puzzle, id)) in records.iter().zip(written) {
        assert_eq!(
            (record.puzzle.as_ref().map(meaning), record.id()),
            (Ok(meaning(puzzle)), id),
            "{}",
            puzzle.givens()
        );
    }
    assert_eq!(records.len(), written.len());
}

fn table(format: TableFormat, rows: &[(&Puzzle, Option<&str>)]) -> Vec<u8> {
    let table = Table { format, names: ["id", "puzzle", "spec"].map(String::from).into() };
    let fields = rows.iter().map(|&(puzzle, id)| {
        [id.into(), puzzle.givens().into(), Field::Json(Spec::of(puzzle).to_json())].into_iter()
    });
    let mut bytes = [table.header(), table.rows(fields)].concat();
    if format == TableFormat::Xlsx {
        xlsx::pack(&table.names, &mut &std::mem::take(&mut bytes)[..], &mut bytes).unwrap();
    }
    bytes
}

#[test]
fn each_writers_output_reads_back_the_same() {
    let puzzles = puzzles();
    let named: Vec<_> = puzzles.iter().zip(IDS.map(Some).into_iter().chain([None]).cycle()).collect();
    for format in [TableFormat::Csv, TableFormat::JsonLines, TableFormat::Xlsx] {
        assert_same(&table(format, &named), &named);
    }
    let (mut lines, mut drawings) = (Vec::new(), Vec::new());
    let drawn: Vec<_> = named
        .iter()
        .copied()
        .filter(|&(puzzle, id)| text::drawing(puzzle, id, &mut drawings).is_ok())
        .collect();
    let usual = puzzles
        .iter()
        .filter(|puzzle| !["3x2", "2x5"].contains(&&*puzzle.shape().boxes().unwrap().to_string()));
    let listed: Vec<_> =
        usual.filter(|puzzle| text::line(puzzle, &mut lines).is_ok()).map(|puzzle| (puzzle, None)).collect();
    assert!(drawn.len() > 200 && listed.len() > 140);
    assert_same(&drawings, &drawn);
    assert_same(&lines, &listed);
}

/// Files that each hold the same puzzle twice.
fn samples() -> Vec<Vec<u8>> {
    let monster = puzzle(GRID);
    let mut drawing = Vec::new();
    text::drawing(&monster, Some("a"), &mut drawing).unwrap();
    let block: String = rows(GRID).iter().map(|row| separated(row, ";", "") + "\n").collect();
    let texts = [
        format!("{GRID}\nid {GRID} {SOLUTION}\n"),
        format!("Grid 01\n{}\n", rows(GRID).join("\n")).repeat(2),
        String::from_utf8(drawing.clone()).unwrap().replace('.', " ").repeat(2),
        format!("T\n{block}").repeat(2),
        format!("[{0:?},\n{0:?}]", rows(GRID)),
        format!("<opensudoku><game data='{GRID}'/><game data='{GRID}'/></opensudoku>"),
        format!("https://example.org/?p={GRID}\n").repeat(2),
    ];
    let tables = [TableFormat::Csv, TableFormat::JsonLines, TableFormat::Xlsx]
        .map(|format| table(format, &[(&monster, Some("a")); 2]));
    texts.map(String::into_bytes).into_iter().chain([drawing.repeat(2)]).chain(tables).collect()
}

#[test]
fn no_bytes_make_a_reader_panic() {
    let (rng, samples) = (&mut seeded(4), samples());
    let patches: Vec<&[u8]> = "\n \r \n\n | # 0 \" , ; [ ] { } : - e │ ９ u4 \t \0"
        .split(' ')
        .map(str::as_bytes)
        .chain([&b""[..], b" ", b"\xFF"])
        .collect();
    let mut readable = 0;
    for _ in 0..6000 {
        let mut bytes = samples.choose(rng).unwrap().clone();
        for _ in 0..rng.random_range(1..5) {
            let at = rng.random_range(0..bytes.len() - 2);
            bytes.splice(at..at + rng.random_range(0..3), patches.choose(rng).unwrap().iter().copied());
        }
        readable += try_reading(&bytes, &Options::default())
            .map_or(0, |(records, _)| records.iter().filter(|record| record.puzzle.is_ok()).count());
    }
    assert!(readable > 1000);
}

#[test]
fn losing_any_byte_or_line_changes_no_puzzle_in_silence() {
    for sample in samples().into_iter().filter(|sample| sample.len() < 2000) {
        assert_eq!(read(&sample).iter().map(|reading| &reading[..81]).collect::<Vec<_>>(), [GRID; 2]);
        let ends: Vec<usize> = (0..sample.len()).filter(|&at| sample[at] == b'\n').collect();
        let short_lines = ends.windows(2).map(|pair| pair[0]..pair[1]).filter(|line| line.len() < 40);
        // Where an empty cell is no text, a lost digit leaves a sound file of another puzzle.
        let bytes = (0..sample.len())
            .filter(|&at| !sample.starts_with(b"T") || !sample[at].is_ascii_digit())
            .map(|at| at..at + 1);
        for lost in bytes.chain(short_lines) {
            let damaged = [&sample[..lost.start], &sample[lost.end..]].concat();
            let Ok((records, warnings)) = try_reading(&damaged, &Options::default()) else { continue };
            let grids: Vec<String> = records
                .iter()
                .flat_map(|record| &record.puzzle)
                .map(|puzzle| puzzle.givens().to_string())
                .collect();
            let is_loud = grids.len() < records.len() || !warnings.is_empty();
            assert!(
                grids.iter().all(|grid| grid == GRID) && (grids.len() == 2 || is_loud),
                "{grids:?} from\n{}",
                String::from_utf8_lossy(&damaged)
            );
        }
    }
}
