use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;
use unica_model::testing::*;

use super::*;

/// Pearson's statistic, in standard deviations above its mean. `shares` is proportional to how
/// often each outcome should come.
fn misfit<T: Hash + Eq>(drawn: impl Iterator<Item = T>, shares: &HashMap<T, usize>) -> f64 {
    let (drawn, whole) = (drawn.counts(), shares.values().sum::<usize>() as f64);
    assert!(drawn.keys().all(|outcome| shares.contains_key(outcome)));
    let term = |(outcome, &share)| {
        let expected = drawn.values().sum::<usize>() as f64 * share as f64 / whole;
        (drawn.get(outcome).map_or(0.0, |&count| count as f64) - expected).powi(2) / expected
    };
    let freedom = (shares.len() - 1) as f64;
    (shares.iter().map(term).sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

/// The number of 2x2 Latin squares within, which no shuffling of lines or symbols changes.
fn intercalates(square: &Square) -> usize {
    let pairs = (0..square.order()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let is_latin =
        |&((a, b), (c, d)): &_| square[(a, c)] == square[(b, d)] && square[(a, d)] == square[(b, c)];
    pairs.clone().cartesian_product(pairs).filter(is_latin).count()
}

/// All the Sudoku squares that complete these givens.
fn sudoku_squares(givens: &str) -> Vec<Square> {
    let (puzzle, order) = (puzzle(givens), givens.len().isqrt());
    let square = |grid: &unica_model::puzzle::Grid| {
        Square::new(order, |row, column| grid.contents()[row * order + column].unwrap().index())
    };
    reference_solutions(&puzzle, usize::MAX).iter().map(square).collect()
}

#[test]
fn latin_squares_are_drawn_uniformly() {
    let rng = &mut seeded(1);
    let mut draw =
        |order, count| (0..count).map(|_| latin_square(order, rng, &Clock::default()).unwrap()).collect_vec();
    let drawn = draw(4, 6000);
    let all = drawn.iter().map(|square| (square.clone(), 1)).collect();
    assert!(misfit(drawn.into_iter(), &all) < 3.0 && all.len() == 576);
    for order in [5, 6] {
        let exact = graeco::reduced_squares(order).iter().map(intercalates).counts();
        assert!(misfit(draw(order, 2000).iter().map(intercalates), &exact) < 3.0);
    }
}

#[test]
fn sudoku_squares_are_drawn_uniformly() {
    let rng = &mut seeded(1);
    let mut draw = |boxes: &str, count| {
        (0..count)
            .map(|_| sudoku_square(boxes.parse().unwrap(), rng, &Clock::default()).unwrap())
            .collect_vec()
    };
    let all = sudoku_squares(&".".repeat(16)).into_iter().counts();
    assert!(misfit(draw("2x2", 3000).into_iter(), &all) < 3.0);
    let exact = sudoku_squares(&format!("{:.<36}", 123456)).iter().map(intercalates).counts();
    assert!(misfit(draw("2x3", 1500).iter().map(intercalates), &exact) < 3.0);
}

#[test]
fn the_checks_turn_down_near_misses() {
    let cyclic = |step| Square::new(4, move |row, column| (row * step + column) % 4);
    assert!(cyclic(1).is_latin() && !cyclic(2).is_latin());
    assert!(!cyclic(1).is_sudoku("2x2".parse().unwrap()));
    assert!(!cyclic(1).is_mate_of(&cyclic(3)));
    let lo_shu = magic::square(3);
    assert!(lo_shu.is_magic() && !Square::new(3, |row, column| lo_shu[((row + 1) % 3, column)]).is_magic());
    assert!(!Square::new(3, |_, _| 4).is_magic());
}

#[test]
fn there_is_a_magic_square_of_every_order_but_2() {
    for order in 1..=42 {
        assert_eq!(magic_square(order, &Clock::default()).unwrap().is_some(), order != 2);
    }
}

#[test]
fn there_is_a_graeco_latin_square_of_every_order_but_2_and_6() {
    let impossible = (1..=LARGEST_LATIN).filter_map(|order| {
        match graeco_latin_square(order, &mut seeded(1), &Clock::default()).unwrap() {
            Finding::Found(_) => None,
            Finding::Impossible(tally) => Some((order, tally.squares)),
        }
    });
    assert_eq!(impossible.collect_vec(), [(2, 1), (6, 9408)]);
}

#[test]
fn mates_are_found_just_where_they_exist() {
    let has_mate = |square: &Square| {
        orthogonal_mate(square, &Clock::default()).map(|mate| matches!(mate, Finding::Found(_)))
    };
    let with_mates =
        |order| graeco::reduced_squares(order).iter().filter(|square| has_mate(square) == Ok(true)).count();
    // Only the tables of the Klein group and of the cyclic group of order 5 have mates.
    assert_eq!([4, 5].map(with_mates), [1, 6]);

    let cyclic = |order| Square::new(order, |row, column| (row + column) % order);
    let rng = &mut seeded(1);
    let [rows, columns] = [(); 2].map(|()| square::shuffled_lines(15, 1, rng));
    assert_eq!(
        [cyclic(7), cyclic(8), cyclic(15).rearranged(&rows, &columns, rng)].each_ref().map(has_mate),
        [Ok(true), Ok(false), Ok(true)]
    );
    assert_eq!(
        has_mate(&latin_square(15, rng, &Clock::default()).unwrap()),
        Err(DesignError::TooLargeToSearch)
    );
}

#[test]
fn a_square_is_read_in_any_of_its_forms() {
    let plots = "Row,Column,Treatment\n2,2,a\n1,1,a\n1,2,b\n2,1,b\n";
    for text in
        ["ab\nba", "a b\r\n\r\nb a\r\n", "\u{feff}a, b\n\"b\",a", "a\tb\nb\ta", "abba", "a b b a", plots]
    {
        let Labelled { square, labels } = Labelled::read(text.as_bytes()).unwrap();
        assert_eq!(
            (square, labels.concat()),
            (Square::new(2, |row, column| row ^ column), "ab".into()),
            "{text}"
        );
    }
}

#[test]
fn what_is_no_latin_square_is_refused_by_place() {
    for (text, cause) in [
        ("", "it has 0 rows"),
        ("ab\nb", "row 2 has 1 symbol, but the square has 2 rows"),
        ("ab\nab", "r1c1 and r2c1 both hold a"),
        ("aa\nbb", "r1c1 and r1c2 both hold a"),
        ("ab\nbc", "r2c2 holds c, which row 1 lacks"),
        ("a.\n.a", "r1c2 is empty"),
        ("row,column\n1,1", "a column called treatment"),
        ("row,column,treatment\n1,1,a\n1,1,b", "r1c1 is listed twice"),
        ("row,column,treatment\n1,0,a", "plot 1 has column \"0\""),
        ("row,column,treatment\n2,2,a", "r1c1 is empty"),
    ] {
        let error = Labelled::read(text.as_bytes()).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
