//! What the columns of a table hold: counts of words, and the distribution of numbers.

use std::collections::HashMap;

use super::bins::Bins;
use super::censoring::{Standing, is_time};
use super::{mean, pearson, quantile, rounded, sorted, spearman, standard_deviation};

/// A column with more different words than this is names or grids, and is only counted.
const MOST_WORDS: usize = 50;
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
    /// The times that are only the mean of a batch, which count as empty in `numbers`.
    batch_means: Vec<f64>,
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

    /// Adds a row, each of whose fields comes with its standing. It refuses to start one group too many.
    pub fn add<'a>(
        &mut self,
        group: &str,
        fields: impl Iterator<Item = (&'a str, Standing)>,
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
                batch_means: Vec::new(),
                words: Some(HashMap::new()),
            };
            self.groups.push((group.to_owned(), 0, vec![empty; self.names.len()]));
        }
        let (_, rows, columns) = &mut self.groups[self.places[group]];
        *rows += 1;
        for (column, (field, standing)) in columns.iter_mut().zip(fields) {
            column.add(field.trim(), standing);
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

    /// A column is numbers only if it is so in every group, and all groups share its bins.
    fn bins(&self, place: usize) -> Option<Bins> {
        let parts: Vec<&[f64]> = self
            .groups
            .iter()
            .map(|(.., columns)| columns[place].numbers.as_deref())
            .collect::<Option<_>>()?;
        let values = parts.into_iter().flatten().copied().filter(|value| !value.is_nan());
        let logarithmic = if is_time(&self.names[place]) { Bins::logarithmic(values.clone()) } else { None };
        logarithmic.or_else(|| Bins::linear(values))
    }

    pub fn figures(&self) -> Vec<Figure> {
        let bins = Vec::from_iter((0..self.names.len()).map(|place| self.bins(place)));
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
                put(name, "batch_mean", "", mean(&column.batch_means).filter(|_| !is_censored));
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
    fn add(&mut self, field: &str, standing: Standing) {
        let mut number = if field.is_empty() { Some(f64::NAN) } else { as_number(field) };
        if standing != Standing::Measured
            && let Some(value) = number
        {
            if standing == Standing::Censored {
                self.bounds.push(if value.is_nan() { f64::INFINITY } else { value });
            } else if !value.is_nan() {
                self.batch_means.push(value);
            }
            number = Some(f64::NAN);
        }
        match (&mut self.numbers, number) {
            (Some(numbers), Some(number)) => numbers.push(number),
            _ => self.numbers = None,
        }
        self.filled += u64::from(!field.is_empty());
        if let Some(words) =
            self.words.as_mut().filter(|_| !field.is_empty() && standing != Standing::BatchMean)
        {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(rows: &[(&str, [&str; 3])]) -> Vec<String> {
        let mut tally = Aggregator::new(["a", "b", "c"].map(String::from).into());
        rows.iter().for_each(|(group, fields)| {
            tally.add(group, fields.iter().map(|&field| (field, Standing::Measured))).unwrap()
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
