//! How the results of a race are shown: whose, under which names, against which baseline, and in which plots.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unica_model::words::listed;
use unica_solve::engine::Listing;

use super::measure::{FORCED, Measure};
use super::{Mode, Row};

pub(super) const VIRTUAL_BEST: &str = "virtual best";

/// A contestant as the results know it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name in the rows.
    pub contestant: String,
    /// Its name in tables and figures.
    pub label: String,
    /// Its name with each of its engine's names, the one for figures last.
    #[serde(skip)]
    names: Vec<String>,
    #[serde(skip)]
    pub is_batch: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Presentation {
    pub contestants: Vec<Entrant>,
    /// This and the scatter plots' pair are names in the rows.
    baseline: Option<String>,
    scatter: Option<[String; 2]>,
    /// Without a list, a set that was made for several numbers of givens gets the usual plots.
    by_givens: Option<Vec<String>>,
    by_size: Vec<String>,
}

impl Entrant {
    /// `contestant` starts with the name of its `engine`, unless the rows were edited.
    pub fn new(contestant: &str, engine: &str, is_outside: bool, is_batch: bool) -> Entrant {
        let mut names = vec![contestant.to_owned()];
        // A manifest may give its own program the name of an engine.
        if let (Some(listing), Some(settings), false) =
            (Listing::named(engine), contestant.strip_prefix(engine), is_outside)
        {
            names.extend(
                [&listing.name]
                    .into_iter()
                    .chain(listing.aliases.first())
                    .map(|name| format!("{name}{settings}")),
            );
        }
        Entrant { contestant: contestant.to_owned(), label: names[names.len() - 1].clone(), names, is_batch }
    }

    /// Whether the two are one contestant under two names, or have one name.
    pub fn is_twin_of(&self, other: &Entrant) -> bool {
        self.contestant == other.contestant || self.names.len() > 1 && self.names[1..] == other.names[1..]
    }

    fn is_called(&self, words: &str) -> bool {
        self.label == words || self.names.iter().any(|name| name == words)
    }

    fn has_words(&self, words: &str) -> bool {
        let has =
            |word: &str| self.names.iter().chain([&self.label]).any(|name| name.split(' ').contains(&word));
        !words.trim().is_empty() && words.split_whitespace().all(has)
    }
}

impl Presentation {
    pub fn new(mut contestants: Vec<Entrant>) -> Presentation {
        let taken = Vec::from_iter(contestants.iter().map(|entrant| entrant.contestant.clone()));
        for entrant in contestants.iter_mut().filter(|entrant| taken.contains(&entrant.label)) {
            entrant.label.clone_from(&entrant.contestant);
        }
        Presentation { contestants, baseline: None, scatter: None, by_givens: None, by_size: Vec::new() }
    }

    /// Presents the contestants of `rows` as the race did. Those that `stored` lacks come last, by name.
    pub fn of_rows(rows: &[Row], stored: Option<Presentation>) -> Presentation {
        let entrant = |row: &Row| {
            Entrant::new(&row.contestant, &row.engine, row.startup_seconds.is_some(), row.mode == Mode::Batch)
        };
        let firsts = rows.iter().unique_by(|row| &row.contestant).sorted_by_key(|row| &row.contestant);
        let mut contestants = Presentation::new(firsts.map(entrant).collect()).contestants;
        let Some(stored) = stored else {
            return Presentation { contestants, ..Presentation::new(Vec::new()) };
        };
        contestants.sort_by_key(|entrant| stored.place(&entrant.contestant).unwrap_or(usize::MAX));
        for entrant in &mut contestants {
            if let Some(place) = stored.place(&entrant.contestant) {
                entrant.label.clone_from(&stored.contestants[place].label);
            }
        }
        Presentation { contestants, ..stored }
    }

    pub fn place(&self, contestant: &str) -> Option<usize> {
        self.contestants.iter().position(|entrant| entrant.contestant == contestant)
    }

    /// Lists the contestants that have a time for each puzzle.
    pub(super) fn singles(&self) -> Vec<usize> {
        self.contestants.iter().positions(|entrant| !entrant.is_batch).collect()
    }

    pub(super) fn baseline(&self) -> usize {
        let named = self.baseline.as_ref().and_then(|name| self.place(name));
        named.or(self.singles().first().copied()).unwrap_or(0)
    }

    pub(super) fn scatter(&self) -> Option<[usize; 2]> {
        let [across, up] = self.scatter.as_ref()?;
        Some([self.place(across)?, self.place(up)?])
            .filter(|pair| pair.iter().all(|&one| !self.contestants[one].is_batch))
    }

    pub(super) fn by_givens(&self) -> Option<Vec<&'static Measure>> {
        self.by_givens.as_deref().map(measures)
    }

    pub(super) fn by_size(&self) -> Vec<&'static Measure> {
        measures(&self.by_size)
    }

    /// Names the plots that it adds to those of every race, with `*` for each set.
    pub fn files(&self, has_forced_cells: bool) -> Vec<String> {
        let by_givens = self.by_givens().unwrap_or(Vec::from_iter(has_forced_cells.then_some(&FORCED)));
        let by_givens = by_givens.into_iter().map(|measure| format!("{}-*.svg", measure.name));
        by_givens
            .chain(self.by_size().into_iter().map(|measure| format!("size-{}.svg", measure.name)))
            .collect()
    }

    /// Finds the contestant that is called so, or else all whose names have these words. `role` is for the message.
    fn find(&self, words: &str, role: &str) -> Result<Vec<usize>, String> {
        let tests = [
            |entrant: &Entrant, words: &str| entrant.contestant == words,
            Entrant::is_called,
            Entrant::has_words,
        ];
        let passing = |test: fn(&Entrant, &str) -> bool| {
            self.contestants.iter().positions(|one| test(one, words.trim())).collect_vec()
        };
        tests.into_iter().map(passing).find(|places| !places.is_empty()).ok_or_else(|| {
            let names = listed(self.contestants.iter().map(|entrant| format!("{:?}", entrant.contestant)));
            format!("{role} is one of {names}, or some words of one, and {words:?} is not")
        })
    }

    pub fn keep(&mut self, wanted: &[String]) -> Result<(), String> {
        let places: Vec<Vec<usize>> =
            wanted.iter().map(|words| self.find(words, "a contestant")).try_collect()?;
        self.contestants =
            places.concat().into_iter().unique().map(|place| self.contestants[place].clone()).collect();
        Ok(())
    }

    pub fn set_baseline(&mut self, words: &str) -> Result<(), String> {
        let place = self.find(words, "the baseline")?[0];
        self.baseline = Some(self.contestants[place].contestant.clone());
        Ok(())
    }

    pub fn set_scatter(&mut self, pair: &[String]) -> Result<(), String> {
        let single = |words: &String| {
            let mut found = self
                .find(words, "a side of the scatter plot")?
                .into_iter()
                .map(|place| &self.contestants[place]);
            let single = found.find(|entrant| !entrant.is_batch).map(|entrant| entrant.contestant.clone());
            single.ok_or_else(|| format!("{words} is a batch, which has no time for each puzzle to plot"))
        };
        match &pair.iter().map(single).collect::<Result<Vec<String>, _>>()?[..] {
            [across, up] if across != up => self.scatter = Some([across.clone(), up.clone()]),
            _ => return Err("a scatter plot takes two different contestants".to_owned()),
        }
        Ok(())
    }

    /// Puts `text` in place of a contestant's whole name, or in place of these words wherever a label has them.
    pub fn relabel(&mut self, words: &str, text: &str) -> Result<(), String> {
        let (words, mut is_used) = (words.trim(), false);
        // An engine's name stands in the labels as figures have it.
        let shown =
            words.split_whitespace().map(|word| Entrant::new(word, word, false, false).label).join(" ");
        let named = self.place(words);
        for (place, entrant) in self.contestants.iter_mut().enumerate() {
            let padded = format!(" {} ", entrant.label);
            let old = [words, &shown]
                .into_iter()
                .map(|words| format!(" {words} "))
                .find(|old| padded.contains(old));
            let label = match old {
                _ if named == Some(place) => text.to_owned(),
                Some(old) => padded.replace(&old, &format!(" {text} ")),
                None => continue,
            };
            (entrant.label, is_used) = (label.split_whitespace().join(" "), true);
        }
        let mut labels = self.contestants.iter().map(|entrant| &*entrant.label);
        if !is_used {
            Err(format!(
                "no label has the words {words:?}; they are {}",
                listed(labels.map(|label| format!("{label:?}")))
            ))
        } else if labels.clone().any(str::is_empty) || !labels.by_ref().chain([VIRTUAL_BEST]).all_unique() {
            Err(format!("with {text:?} for {words:?}, a contestant would have no label of its own"))
        } else {
            Ok(())
        }
    }

    pub fn set_by_givens(&mut self, names: &[String]) -> Result<(), String> {
        self.by_givens = Some(known(names)?);
        Ok(())
    }

    pub fn set_by_size(&mut self, names: &[String]) -> Result<(), String> {
        self.by_size = known(names)?;
        Ok(())
    }
}

fn known(names: &[String]) -> Result<Vec<String>, String> {
    names.iter().map(|name| Ok(Measure::named(name)?.name.to_owned())).collect()
}

fn measures(names: &[String]) -> Vec<&'static Measure> {
    names.iter().unique().filter_map(|name| Measure::named(name).ok()).collect()
}
