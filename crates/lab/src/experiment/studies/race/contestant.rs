//! The manifest's engines, crossed with the settings that matter to each.

use unica_jobs::engines::engine_named;
use unica_model::words::listed;
use unica_solve::engine::bdd::Order;
use unica_solve::engine::outside::OutsideSolver;
use unica_solve::engine::{DIMACS, Engine, Family, Listing, Settings, Strategy};
use unica_solve::program::Program;
use unica_solve::sat::Recipe;

use super::keys::{Keys, Prints, ProgramEntry};
use super::results::Entrant;
use crate::experiment::ExperimentError;
use crate::experiment::manifest::{Manifest, Word, plain};

pub(super) struct Contestant {
    /// The engine's name, and those settings in which it differs from other contestants.
    pub label: String,
    pub engine_name: String,
    pub encoding: Option<String>,
    pub strategy: Option<&'static str>,
    pub order: Option<&'static str>,
    /// Whether it gets a whole set at once, and is charged the mean time for each puzzle.
    pub is_batched: bool,
    /// All that its work depends on beyond the manifest's text.
    pub settings: String,
    pub engine: Box<dyn Engine>,
    /// What a new engine is built from, if the engine learns from the puzzles that it meets.
    pub renewal: Option<(Listing, Settings)>,
    /// The same outside program with the least to read, on which its start-up is measured.
    pub starter: Option<Box<dyn Engine>>,
}

/// The settings that the manifest lists.
struct Choices {
    recipes: Vec<Recipe>,
    strategies: Vec<Strategy>,
    orders: Vec<Order>,
}

impl Contestant {
    pub fn all(manifest: &Manifest, keys: &Keys) -> Result<Vec<Contestant>, ExperimentError> {
        // A race is about the solvers, so by default they do all the work.
        let strategy = |name: &str| one_of(Strategy::ALL, Strategy::name, name);
        let choices = Choices {
            recipes: manifest
                .each(&keys.encodings, |name| manifest.recipe(name))?
                .unwrap_or(vec![Recipe::default()]),
            strategies: manifest.each(&keys.strategies, strategy)?.unwrap_or(vec![Strategy::FreshReduced]),
            orders: (manifest.each(&keys.orders, |name| one_of(Order::ALL, Order::name, name))?)
                .unwrap_or(vec![Order::default()]),
        };
        let mut all: Vec<Contestant> = Vec::new();
        for name in keys.engines.get_ref() {
            for contestant in Contestant::of_engine(manifest, keys, name, &choices)? {
                if all.iter().any(|known| known.entrant().is_twin_of(&contestant.entrant())) {
                    return Err(manifest.mistake(name, format!("{} would run twice", contestant.label)));
                }
                all.push(contestant);
            }
        }
        let lists = [
            (&keys.encodings, all.iter().any(|one| one.encoding.is_some())),
            (&keys.strategies, all.iter().any(|one| one.strategy.is_some())),
            (&keys.orders, all.iter().any(|one| one.order.is_some())),
        ];
        let is_idle = |program: &&ProgramEntry| !keys.engines.get_ref().contains(&program.name);
        if all.is_empty() {
            Err(manifest.mistake(&keys.engines, "name at least one engine"))
        } else if let Some(list) = lists.iter().find_map(|(list, is_used)| list.as_ref().filter(|_| !is_used))
        {
            Err(manifest.mistake(list, "none of the engines has this setting"))
        } else if let Some(program) = keys.programs.iter().find(is_idle) {
            Err(manifest.mistake(&program.name, "add this program to `engines`, or take it out"))
        } else {
            Ok(all)
        }
    }

    pub fn entrant(&self) -> Entrant {
        Entrant::new(&self.label, &self.engine_name, self.starter.is_some(), self.is_batched)
    }

    fn new(name: &str, differences: &[(&str, bool)], engine: Box<dyn Engine>) -> Contestant {
        let words = differences.iter().filter(|(_, differs)| *differs).map(|(word, _)| *word);
        let label = [name].into_iter().chain(words).collect::<Vec<_>>().join(" ");
        Contestant {
            label,
            engine_name: name.to_owned(),
            encoding: None,
            strategy: None,
            order: None,
            is_batched: false,
            settings: String::new(),
            engine,
            renewal: None,
            starter: None,
        }
    }

    fn of_engine(
        manifest: &Manifest,
        keys: &Keys,
        word: &Word,
        choices: &Choices,
    ) -> Result<Vec<Contestant>, ExperimentError> {
        let name = word.get_ref();
        let mut settings =
            Settings { node_limit: keys.node_limit.unwrap_or(Settings::NODE_LIMIT), ..Settings::default() };
        let listing = match keys.programs.iter().find(|program| program.name == *word) {
            None => engine_named(name).map_err(|error| manifest.mistake(word, error))?,
            Some(entry) => {
                let (name, program) = (manifest.plain_name(&entry.name)?, manifest.program(&entry.command)?);
                let outside = |program: Program, lists_all| {
                    let engine = || Box::new(OutsideSolver { program: program.clone(), lists_all });
                    Ok(vec![Contestant { starter: Some(engine()), ..Contestant::new(&name, &[], engine()) }])
                };
                match entry.prints {
                    Prints::OneSolution => return outside(program, false),
                    Prints::AllSolutions => return outside(program, true),
                    Prints::Model => settings.solver = Some(program),
                }
                DIMACS
            }
        };
        Contestant::crossed(name, listing, settings, choices).map_err(|cause| manifest.mistake(word, cause))
    }

    fn crossed(
        name: &str,
        listing: Listing,
        settings: Settings,
        choices: &Choices,
    ) -> Result<Vec<Contestant>, String> {
        let Choices { recipes, strategies, orders } = choices;
        let starter =
            || (listing.family == Family::OutsideSat).then(|| (listing.build)(&settings)).transpose();
        let by_recipe = |recipe: &Recipe, strategy: Option<Strategy>| {
            let encoding = plain(recipe.name().trim_end_matches(".toml"));
            let settings = Settings { recipe: recipe.clone(), strategy, ..settings.clone() };
            let strategy_name = strategy.map(Strategy::name);
            let differences = [
                (&*encoding, recipes.len() > 1),
                (strategy_name.unwrap_or_default(), strategy.is_some() && strategies.len() > 1),
            ];
            let contestant = Contestant::new(name, &differences, (listing.build)(&settings)?);
            Ok(Contestant {
                encoding: Some(encoding),
                strategy: strategy_name,
                settings: recipe.text().to_owned(),
                renewal: (strategy == Some(Strategy::LongLived)).then_some((listing, settings)),
                starter: starter()?,
                ..contestant
            })
        };
        let by_order = |&order: &Order| {
            let engine = (listing.build)(&Settings { order, ..settings.clone() })?;
            Ok(Contestant {
                order: Some(order.name()),
                ..Contestant::new(name, &[(order.name(), orders.len() > 1)], engine)
            })
        };
        let by_mode = |(mode, is_batched)| {
            Ok(Contestant {
                is_batched,
                ..Contestant::new(name, &[(mode, true)], (listing.build)(&settings)?)
            })
        };
        let applies = |(_, strategy): &(&Recipe, &Strategy)| {
            listing.family == Family::Sat || **strategy != Strategy::LongLived || strategies.len() == 1
        };
        match listing.family {
            Family::Sat | Family::OutsideSat => recipes
                .iter()
                .flat_map(|recipe| strategies.iter().map(move |strategy| (recipe, strategy)))
                .filter(applies)
                .map(|(recipe, &strategy)| by_recipe(recipe, Some(strategy)))
                .collect(),
            Family::Inference => recipes.iter().map(|recipe| by_recipe(recipe, None)).collect(),
            Family::Diagram => orders.iter().map(by_order).collect(),
            Family::Batch => [("single", false), ("batch", true)].into_iter().map(by_mode).collect(),
            Family::Search | Family::Deduction => {
                Ok(vec![Contestant::new(name, &[], (listing.build)(&settings)?)])
            }
        }
    }
}

fn one_of<T: Copy, const N: usize>(
    all: [T; N],
    name_of: fn(T) -> &'static str,
    name: &str,
) -> Result<T, String> {
    all.into_iter()
        .find(|&choice| name_of(choice) == name)
        .ok_or_else(|| format!("{name:?} is not one of {}", listed(all.map(name_of))))
}
