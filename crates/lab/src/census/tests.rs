use std::time::Duration;

use unica_model::puzzle::Budget;

use super::*;

fn boxes(text: &str) -> BoxSize {
    text.parse().unwrap()
}

fn count(census: Census) -> String {
    census.count(&Clock::default(), &|_| {}).unwrap().to_string()
}

#[test]
fn grids_have_the_published_counts() {
    assert_eq!(
        ["2x2", "2x3", "3x2", "2x4", "3x3"].map(|text| count(Census::Grids(boxes(text)))),
        ["288", "28200960", "28200960", "29136487207403520", "6670903752021072936960"]
    );
}

#[test]
fn classes_have_the_published_counts() {
    assert_eq!(["2x2", "2x3", "3x2"].map(|text| count(Census::Classes(boxes(text)))), ["2", "49", "49"]);
}

#[test]
fn the_classic_symmetries_fall_into_275_classes() {
    let classes = classes::symmetries(BoxSize::CLASSIC);
    let order: u64 = classes.iter().map(|(_, conjugates)| conjugates).sum();
    assert_eq!((classes.len(), order), (275, 2 * 6_u64.pow(8)));
}

#[test]
fn covers_by_templates_agree_with_the_bands_and_with_russell_and_jarvis() {
    let fixed = |symmetry: Vec<usize>, text| {
        classes::fixed_partitions(&symmetry, &classes::templates(boxes(text)), &Clock::default()).unwrap()
    };
    assert_eq!((fixed((0..36).collect(), "2x3") * 720).to_string(), count(Census::Grids(boxes("2x3"))));
    let quarter_turn = (0..81).map(|cell| cell % 9 * 9 + 8 - cell / 9).collect();
    assert_eq!(fixed(quarter_turn, "3x3"), 13_056);
}

#[test]
fn latin_and_magic_squares_have_the_published_counts() {
    let latin = [1, 2, 3, 4, 5, 6, 7].map(|order| count(Census::Latin(order)));
    assert_eq!(latin, ["1", "2", "12", "576", "161280", "812851200", "61479419904000"]);
    assert_eq!([1, 2, 3, 4].map(|order| count(Census::Magic(order))), ["1", "0", "8", "7040"]);
}

#[test]
fn every_census_obeys_the_clock() {
    let (clock, small) = (&Budget::default().with_timeout(Duration::ZERO).start(), boxes("2x2"));
    let stopped = CensusError::Stopped(Stop::TimedOut);
    for census in [Census::Grids(small), Census::Classes(small), Census::Latin(3), Census::Magic(3)] {
        assert_eq!(census.count(clock, &|_| {}), Err(stopped.clone()));
    }
    assert_eq!(puzzles(small, clock), Err(stopped));
}
