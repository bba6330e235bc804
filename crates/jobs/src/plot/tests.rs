use itertools::Itertools;
use rand::RngExt;
use unica_model::testing::seeded;

use super::Reading::{Known, Unsolved};
use super::facets::Facets;
use super::figure::{Mark, Outline, Point, TEXT_SIZE, fitted, width_of};
use super::*;

const STALLED: Reading = Unsolved("stalled");

fn series(name: &str, values: &[Reading]) -> Series<Reading> {
    Series { name: name.to_owned(), values: values.to_vec() }
}

fn place_of(figure: &Figure, wanted: &str) -> Point {
    let found = figure.marks.iter().find_map(|mark| match mark {
        Mark::Text { text, at, .. } if text == wanted => Some(*at),
        _ => None,
    });
    found.unwrap_or_else(|| panic!("no text {wanted}"))
}

/// Lists the points of the shapes that `is_wanted` picks by their pen and their fill.
fn points(
    figure: &Figure,
    is_wanted: impl Fn(Option<figure::Pen>, Option<[u8; 3]>) -> bool,
) -> Vec<Vec<Point>> {
    let of = |mark: &Mark| match mark {
        Mark::Shape { outline, pen, fill } if is_wanted(*pen, *fill) => Some(match outline {
            Outline::Line(points) | Outline::Polygon(points) => points.clone(),
            Outline::Circle { centre, .. } => vec![*centre],
        }),
        _ => None,
    };
    figure.marks.iter().filter_map(of).collect()
}

fn timeout_lines(figure: &Figure) -> Vec<Vec<Point>> {
    points(figure, |pen, _| pen.is_some_and(|pen| pen.dashes == [2.5, 1.5]))
}

fn in_style(figure: &Figure, style: usize) -> Vec<Vec<Point>> {
    points(figure, |pen, _| pen.is_some_and(|pen| pen.colour == style::Style::SERIES[style].pen.colour))
}

#[test]
fn unsolved_runs_stand_beyond_the_line_of_the_timeout_and_a_stall_apart_from_a_timeout() {
    let (a, b) = (series("a", &[Known(0.001); 3]), series("b", &[Known(0.1), Reading::TIMEOUT, STALLED]));
    let figure = scatter(&b, &a, 0.15);
    let line = timeout_lines(&figure)[0][0].0;
    let solved = in_style(&figure, 0)[0][0].0;
    let crosses = in_style(&figure, 1).iter().map(|ends| ends[0].0.midpoint(ends[1].0)).dedup().collect_vec();
    assert!(solved < line && place_of(&figure, "150 ms").0 == line);
    let labels = ["timeout", "stalled"].map(|word| place_of(&figure, word).0);
    assert!(
        crosses.len() == 2 && line < crosses[0] && (0..2).all(|at| (crosses[at] - labels[at]).abs() < 2.0)
    );

    let figure = cactus(&[a, b], None, 0.15);
    let line = timeout_lines(&figure)[0][0].1;
    // The first two shapes are the legend's, and no line joins the three runs.
    let heights = in_style(&figure, 1)[2..].iter().map(|marker| marker[0].1).collect_vec();
    assert!(heights.len() == 3 && heights[0] > line && line > heights[1] && heights[1] > heights[2]);
}

#[test]
fn a_box_ends_at_the_slowest_solved_run() {
    let stalling = series("rules", &[Known(1e-5), Known(2e-5), Known(5e-5), STALLED, STALLED]);
    let figure = boxes(&[stalling, series("slow", &[Known(1e-4), Known(1.0)])], 10.0);
    let bodies = points(&figure, |_, fill| fill == Some(style::LIGHT_BLUE));
    assert!(bodies[0].iter().all(|&(x, _)| x < place_of(&figure, "100 µs").0));
    assert!((place_of(&figure, "2").0 - place_of(&figure, "stalled").0).abs() < 2.0);
    assert!(timeout_lines(&figure).is_empty());
}

#[test]
fn many_series_become_small_multiples_by_their_settings() {
    let shape = |names: Vec<String>| {
        let Facets { kinds, panels } = Facets::of(&names.iter().map(String::as_str).collect_vec());
        format!("{} in {} like {:?}", kinds.join("/"), panels.len(), panels[0].title)
    };
    let crossed = |firsts: &[&str], lasts: &[&str]| {
        firsts.iter().cartesian_product(lasts).map(|(first, last)| format!("{first} {last}")).collect()
    };
    let many = ["a", "b", "c", "d", "e", "f", "g"];
    assert_eq!(shape(crossed(&["x"], &many[..2])), "x a/x b in 1 like \"\"");
    assert_eq!(shape(crossed(&many, &["x", "y"])), "x/y in 7 like \"a\"");
    assert_eq!(shape(crossed(&["x", "y"], &many)), "x/y in 7 like \"a\"");
    assert_eq!(shape(crossed(&["x"], &many)), " in 7 like \"x a\"");
}

#[test]
fn whatever_the_data_all_is_on_the_page_and_no_two_texts_touch() {
    let rng = &mut seeded(1);
    let endings = ["timeout", "stalled", "node-limit", "unsupported", "failed", "wrong"].map(Unsolved);
    for round in 0..200 {
        let timeout = 10_f64.powf(rng.random_range(-9.0..4.0));
        let (count, spread, kinds) = (
            rng.random_range(1..40) * [1, 10][round % 2],
            rng.random_range(0.0..8.0),
            rng.random_range(0..=3),
        );
        let mut reading = || match rng.random_range(0..10) {
            pick if pick < kinds => endings[(pick + round) % endings.len()],
            _ => Known((timeout / 10_f64.powf(spread * rng.random::<f64>())).max(1e-9)),
        };
        let name = |index: usize| format!("{index}{}", " word".repeat(round % 13));
        let all = (0..2 + round % 9)
            .map(|index| series(&name(index), &(0..count).map(|_| reading()).collect_vec()));
        let all = all.collect_vec();
        let counts = (0..count)
            .map(|at| (f64::from(at * at), Known((spread * f64::from(at)).exp2().min(1e19).floor() - 1.0)));
        let counts = Series { name: name(0), values: counts.collect_vec() };
        let x = Axis::of_values("x", Scale::Linear, counts.values.iter().map(|point| point.0));
        let y = Axis::new("y", Scale::Counts, counts.values.iter().map(|point| point.1));
        let figures = [
            cactus(&all[1..], Some(&all[0]), timeout),
            boxes(&all, timeout),
            scatter(&all[0], &all[1], timeout),
            curves(&x, &y, &[counts], None),
        ];
        figures.iter().for_each(|figure| assert_is_tidy(figure, round));
    }
}

fn assert_is_tidy(figure: &Figure, round: usize) {
    let is_on_page =
        |&(x, y): &Point| (0.0..=figure.width).contains(&x) && (0.0..=figure.height).contains(&y);
    assert!(points(figure, |_, _| true).concat().iter().all(is_on_page), "round {round}");
    let extent = |mark: &Mark| {
        let &Mark::Text { ref text, at: (x, y), anchor, is_turned } = mark else { return None };
        let (lead, width, height) = (anchor.lead(text), width_of(text), 0.75 * TEXT_SIZE);
        Some(match is_turned {
            true => (text.clone(), [(x - height, y + lead - width), (x, y + lead)]),
            false => (text.clone(), [(x - lead, y - height), (x - lead + width, y)]),
        })
    };
    let texts = figure.marks.iter().filter_map(extent).collect_vec();
    for (index, (text, [start, end])) in texts.iter().enumerate() {
        assert!(is_on_page(start) && is_on_page(end), "round {round}: {text}");
        for (other, [from, to]) in &texts[..index] {
            let touch = start.0 < to.0 + 1.5 && from.0 < end.0 + 1.5 && start.1 < to.1 && from.1 < end.1;
            assert!(!touch, "round {round}: {text} and {other}");
        }
    }
}

#[test]
fn a_name_stays_text_and_a_long_one_keeps_both_ends() {
    let figure = boxes(&[series("<b>\u{1b}\u{ffff}", &[Known(1.0)])], 10.0);
    assert!(figure.to_svg().contains("&lt;b&gt;\\u{1b}?"));
    let short = fitted("varisat with a long name and fresh-reduced", 60.0);
    assert!(
        short.starts_with("varisat") && short.ends_with("reduced") && width_of(&short) <= 60.0,
        "{short}"
    );
}

#[test]
fn a_pdf_is_one_column_wide_and_holds_only_the_glyphs_that_it_uses() {
    let pdf = cactus(&[series("Мир 数", &[Known(1e-5), Known(1.0)])], None, 10.0).to_pdf();
    let text = String::from_utf8_lossy(&pdf);
    assert!(
        text.starts_with("%PDF-1.4") && text.contains("/MediaBox [0 0 228 ") && text.contains("/FontFile2")
    );
    // The codes of the Cyrillic letter and of the µ can be turned back into text.
    assert!(text.contains("<041C>") && text.contains("<00B5>") && pdf.len() < 20_000, "{}", pdf.len());
}
