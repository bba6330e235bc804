//! The corpora, and timing in turns.

use std::path::Path;
use std::time::Instant;

use crate::Outcome;

pub struct Corpus {
    pub name: String,
    pub grids: Vec<String>,
}

impl Corpus {
    pub fn all(folder: &Path) -> Outcome<Vec<Corpus>> {
        let mut corpora = Vec::new();
        for entry in folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))? {
            let path = entry?.path();
            if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt")) {
                let grids = std::fs::read_to_string(&path)?.split_whitespace().map(String::from).collect();
                corpora.push(Corpus { name: name.to_owned(), grids });
            }
        }
        corpora.retain(|corpus| !corpus.grids.is_empty());
        corpora.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(corpora)
    }

    pub fn is_counted(&self) -> bool {
        self.name.starts_with("count")
    }

    /// As many grids as the `sudoku` crate decides in about this time, repeated if they are too few.
    pub fn lasting(&self, seconds: f64) -> Outcome<Vec<&str>> {
        let (started, mut grids) = (Instant::now(), Vec::new());
        for grid in self.grids.iter().cycle() {
            std::hint::black_box(crate::library::by_crate(&crate::library::parse(grid)?, self.is_counted()));
            grids.push(&**grid);
            if started.elapsed().as_secs_f64() > seconds {
                break;
            }
        }
        Ok(grids)
    }
}

/// Does the work once, and gives its answers.
pub type Contestant<'a, T> = Box<dyn Fn() -> Outcome<T> + 'a>;

/// Each contestant's best time in seconds.
pub fn best_times<T: PartialEq>(
    corpus: &Corpus,
    contestants: &[Contestant<T>],
    rounds: usize,
) -> Outcome<Vec<f64>> {
    let (mut best, mut expected) = (vec![f64::INFINITY; contestants.len()], None);
    for _ in 0..rounds {
        for (place, contestant) in contestants.iter().enumerate() {
            let started = Instant::now();
            let answers = contestant()?;
            best[place] = best[place].min(started.elapsed().as_secs_f64());
            match &expected {
                Some(expected) if *expected != answers => {
                    return Err(format!(
                        "on {}, contestant {} answers differently from the first",
                        corpus.name,
                        place + 1
                    )
                    .into());
                }
                Some(_) => {}
                None => expected = Some(answers),
            }
        }
    }
    Ok(best)
}

pub fn print_header(title: &str, columns: &[String]) {
    println!("\n{title}\n\n| corpus | {} |\n|---|{}", columns.join(" | "), "---:|".repeat(columns.len()));
}

/// The first contestant's microseconds a grid, and how many times as fast each of the others is.
pub fn print_row(corpus: &Corpus, grids: usize, times: &[f64]) {
    let ratios: String = times[1..].iter().map(|time| format!(" {:.2} |", times[0] / time)).collect();
    println!("| {} | {:.1} |{ratios}", corpus.name, 1e6 * times[0] / grids as f64);
}
