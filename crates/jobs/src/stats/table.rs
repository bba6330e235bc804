//! What the columns of a table hold: counts of words, and the distribution of numbers.

use std::collections::HashMap;

use super::{mean, pearson, quantile, rounded, sorted, spearman, standard_deviation};

/// A column with more different words than this is names or grids, and is only counted.
const MOST_WORDS: usize = 50;
const MOST_BINS: f64 = 20.0;
const MOST_GROUPS: usize = 1000;
/// Each column has some thirty figures in each group, and all are held in memory.
const MOST_COLUMNS_IN_ALL_GROUPS: usize = 100_000;
/// The correlations grow with the square of the columns.
const MOST_CORRELATED: usize = 50;
const MOST_PAIRS_IN_ALL_GROUPS: usize = 200_000;
const QUANTILES: [(&str, f64); 7] =
    [("min", 0.0), ("p10", 0.1), ("p25", 0.25), ("median", 0.5), ("p75", 0.75), ("p90", 0.9), ("max", 1.0)];

/// One figure about one column in one group of rows.
#[derive(Debug, PartialEq)]
pub struct Figure {
    pub group: String,
    pub column: String,
    pub statistic: &'static str,
    /// The word, the bin or the other column that it is about.
    pub key: String,
    pub value: f64,
}

#[derive(Clone)]
struct Column {
    filled: u64,
    /// There is a number for each row, with NaN for an empty field. This is `None` once a field is no number.
    numbers: Option<Vec<f64>>,
    /// The lower bounds of the censored fields, which count as empty in `numbers`.
    bounds: Vec<f64>,
    /// This is `None` once there are too many different words.
    words: Option<HashMap<String, u64>>,
}

pub struct Aggregator {
    names: Vec<String>,
    /// The groups are in the order first met, each with its number of rows.
    groups: Vec<(String, u64, Vec<Column>)>,
    places: HashMap<String, usize>,
}

/// A grid of digits is no number, and neither is a word such as `inf`.
fn as_number(field: &str) -> Option<f64> {
    let is_grid = field.len() >= 16
        && field.bytes().filter(|byte| !byte.is_ascii_digit()).count() <= usize::from(field.len() >= 36);
    field.parse().ok().filter(|number: &f64| number.is_finite() && !is_grid)
}

impl Aggregator {
    pub fn new(names: Vec<String>) -> Aggregator {
        Aggregator { names, groups: Vec::new(), places: HashMap::new() }
    }

    /// Adds a row, each of whose fields says whether it is censored. It refuses to start one group too many.
    pub fn add<'a>(
        &mut self,
        group: &str,
        fields: impl Iterator<Item = (&'a str, bool)>,
    ) -> Result<(), String> {
        if !self.places.contains_key(group) {
            if self.groups.len() == MOST_GROUPS {
                return Err(format!("--by makes over {MOST_GROUPS} groups of it"));
            } else if (self.groups.len() + 1) * self.names.len() > MOST_COLUMNS_IN_ALL_GROUPS {
                return Err(format!(
                    "its columns times its groups are over {MOST_COLUMNS_IN_ALL_GROUPS}; choose with --columns"
                ));
            }
            self.places.insert(group.to_owned(), self.groups.len());
            let empty = Column {
                filled: 0,
                numbers: Some(Vec::new()),
                bounds: Vec::new(),
                words: Some(HashMap::new()),
            };
            self.groups.push((group.to_owned(), 0, vec![empty; self.names.len()]));
        }
        let (_, rows, columns) = &mut self.groups[self.places[group]];
        *rows += 1;
        for (column, (field, is_censored)) in columns.iter_mut().zip(fields) {
            column.add(field.trim(), is_censored);
        }
        Ok(())
    }

    /// Whether the columns of numbers are few enough for the figures to have their correlations.
    pub fn has_correlations(&self) -> bool {
        let is_numbers = |&place: &usize| {
            let mut columns = self.groups.iter().map(|(.., columns)| &columns[place]);
            columns.clone().all(|column| column.numbers.is_some()) && columns.any(|column| column.filled > 0)
        };
        let count = (0..self.names.len()).filter(is_numbers).count();
        count <= MOST_CORRELATED && self.groups.len() * count * count / 2 <= MOST_PAIRS_IN_ALL_GROUPS
    }

    pub fn figures(&self) -> Vec<Figure> {
        // A column is numbers only if it is so in every group, and all groups share its bins.
        let bins: Vec<Option<Bins>> = (0..self.names.len())
            .map(|place| {
                Bins::over(
                    self.groups
                        .iter()
                        .map(|(.., columns)| columns[place].numbers.as_deref())
                        .collect::<Option<_>>()?,
                )
            })
            .collect();
        let (mut figures, has_correlations) = (Vec::new(), self.has_correlations());
        for (group, rows, columns) in &self.groups {
            let mut put = |column: &str, statistic, key: &str, value: Option<f64>| {
                let figure = |value| Figure {
                    group: group.clone(),
                    column: column.to_owned(),
                    statistic,
                    key: key.to_owned(),
                    value,
                };
                figures.extend(
                    value
                        .filter(|value| value.is_finite())
                        .map(|value| figure(if value.fract() == 0.0 { value } else { rounded(value, 8) })),
                );
            };
            put("", "rows", "", Some(*rows as f64));
            let numbers = |place: usize| columns[place].numbers.as_deref().filter(|_| bins[place].is_some());
            for (place, (name, column)) in self.names.iter().zip(columns).enumerate() {
                put(name, "filled", "", Some(column.filled as f64));
                let is_censored = !column.bounds.is_empty();
                put(name, "unsolved", "", is_censored.then_some(column.bounds.len() as f64));
                let (Some(all), Some(bins)) = (numbers(place), &bins[place]) else {
                    column
                        .commonest()
                        .into_iter()
                        .for_each(|(word, count)| put(name, "count", word, Some(count as f64)));
                    continue;
                };
                let values = sorted(all.iter().copied().filter(|value| !value.is_nan()));
                if !is_censored {
                    put(name, "mean", "", mean(&values));
                    put(name, "sd", "", standard_deviation(&values));
                }
                // A quantile is known if it is the same however far the censored values lie above their bounds.
                let least = sorted(values.iter().chain(&column.bounds).copied());
                let most = [&values[..], &vec![f64::INFINITY; column.bounds.len()]].concat();
                for (statistic, share) in QUANTILES {
                    let value = quantile(&least, share);
                    put(name, statistic, "", if value == quantile(&most, share) { value } else { None });
                }
                bins.counts(&values).for_each(|(bin, count)| {
                    put(name, "histogram", &bin, Some(count as f64).filter(|_| !values.is_empty()))
                });
                if is_censored || !has_correlations {
                    continue;
                }
                let others = (place + 1..columns.len()).filter(|&other| columns[other].bounds.is_empty());
                for (other, theirs) in others.filter_map(|other| Some((&self.names[other], numbers(other)?)))
                {
                    let (a, b): (Vec<f64>, Vec<f64>) =
                        all.iter().zip(theirs).filter(|(a, b)| !a.is_nan() && !b.is_nan()).unzip();
                    put(name, "pearson", other, pearson(&a, &b));
                    put(name, "spearman", other, spearman(&a, &b));
                }
            }
        }
        figures
    }
}

impl Column {
    fn add(&mut self, field: &str, is_censored: bool) {
        let mut number = if field.is_empty() { Some(f64::NAN) } else { as_number(field) };
        if is_censored && let Some(bound) = number {
            self.bounds.push(if bound.is_nan() { f64::INFINITY } else { bound });
            number = Some(f64::NAN);
        }
        match (&mut self.numbers, number) {
            (Some(numbers), Some(number)) => numbers.push(number),
            _ => self.numbers = None,
        }
        self.filled += u64::from(!field.is_empty());
        if let Some(words) = self.words.as_mut().filter(|_| !field.is_empty()) {
            match words.get_mut(field) {
                Some(count) => *count += 1,
                None => _ = words.insert(field.to_owned(), 1),
            }
        }
        self.words.take_if(|words| words.len() > MOST_WORDS);
    }

    fn commonest(&self) -> Vec<(&str, u64)> {
        let mut words: Vec<(&str, u64)> =
            self.words.iter().flatten().map(|(word, &count)| (&**word, count)).collect();
        words.sort_by_key(|&(word, count)| (std::cmp::Reverse(count), word));
        words
    }
}

/// Equal bins with round edges. Each holds its lower edge.
struct Bins {
    edges: Vec<f64>,
    /// Whether each bin holds one whole number.
    are_single: bool,
}

impl Bins {
    fn over(parts: Vec<&[f64]>) -> Option<Bins> {
        let values = parts.into_iter().flatten().copied().filter(|value| !value.is_nan());
        let (low, high) = (values.clone().reduce(f64::min)?, values.clone().reduce(f64::max)?);
        let are_whole = values.clone().all(|value| value.fract() == 0.0);
        let least = ((high - low) / MOST_BINS).max(high.abs().max(low.abs()) * 1e-9).max(if are_whole {
            1.0
        } else {
            1e-12
        });
        let power = 10_f64.powf(least.log10().floor());
        let width = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .map(|factor| factor * power)
            .find(|&width| width >= least)
            .filter(|width| width.is_finite())?;
        let first = (low / width).floor() - 1.0;
        let mut edges: Vec<f64> =
            (0..MOST_BINS as u32 + 5).map(|bin| rounded((first + f64::from(bin)) * width, 13)).collect();
        edges.truncate(edges.partition_point(|&edge| edge <= high) + 1);
        edges.drain(..edges.partition_point(|&edge| edge <= low).saturating_sub(1));
        Some(Bins { edges, are_single: are_whole && width == 1.0 })
    }

    fn counts(&self, sorted: &[f64]) -> impl Iterator<Item = (String, usize)> {
        let below = |edge: f64| sorted.partition_point(|&value| value < edge);
        self.edges.windows(2).map(move |bin| {
            (
                if self.are_single { bin[0].to_string() } else { format!("[{}, {})", bin[0], bin[1]) },
                below(bin[1]) - below(bin[0]),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(rows: &[(&str, [&str; 3])]) -> Vec<String> {
        let mut tally = Aggregator::new(["a", "b", "c"].map(String::from).into());
        rows.iter().for_each(|(group, fields)| {
            tally.add(group, fields.iter().map(|&field| (field, false))).unwrap()
        });
        tally
            .figures()
            .iter()
            .map(|f| format!("{} {} {} {} = {}", f.group, f.column, f.statistic, f.key, f.value))
            .collect()
    }

    #[test]
    fn words_are_counted_and_numbers_described_in_each_group() {
        let grid = "1234341221434321";
        let found = figures(&[
            ("x", ["1", "0.5", grid]),
            ("x", ["3", "0.1", grid]),
            ("x", ["3", "", ""]),
            ("y", ["2", "0.3", ""]),
        ]);
        let expected = [
            "x  rows  = 3",
            "x a median  = 3",
            "x a histogram 2 = 0",
            "x a histogram 3 = 2",
            "x a pearson b = -1",
            "x b filled  = 2",
            "x b histogram [0.1, 0.12) = 1",
            "x b histogram [0.5, 0.52) = 1",
            "x c count 1234341221434321 = 2",
            "y b histogram [0.3, 0.32) = 1",
        ];
        for figure in expected {
            assert!(found.contains(&figure.to_owned()), "{figure} is not in {found:#?}");
        }
    }

    #[test]
    fn one_word_anywhere_makes_a_column_words_and_extremes_do_no_harm() {
        let found = figures(&[("x", ["1", "1e308", "0.5"]), ("y", ["inf", "-1e308", "0.5"])]);
        assert!(
            found.contains(&"x a count 1 = 1".to_owned()) && found.contains(&"y c median  = 0.5".to_owned()),
            "{found:#?}"
        );
    }
}
