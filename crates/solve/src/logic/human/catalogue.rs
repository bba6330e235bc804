//! The list of techniques, and the choice of some of them by name.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use unica_model::words::listed;

use super::{Flow, GO_ON, Hint, Offer, Position};
use super::{
    aligned, als, basic, cases, chains, colouring, fish, forcing, leftovers, rules, sums, turbots, unique,
    whips, wings,
};

#[derive(Clone, Copy)]
pub struct Technique {
    pub name: &'static str,
    pub family: &'static str,
    find: fn(&Position, Offer) -> Flow,
}

const fn entry(name: &'static str, family: &'static str, find: fn(&Position, Offer) -> Flow) -> Technique {
    Technique { name, family, find }
}

/// All the techniques, the simplest first.
pub const TECHNIQUES: &[Technique] = &[
    entry("full-house", "singles", basic::full_house),
    entry("hidden-single", "singles", basic::hidden_single),
    entry("naked-single", "singles", basic::naked_single),
    entry("rule", "rules", rules::narrowing),
    entry("pointing", "locked", basic::locked::<false>),
    entry("claiming", "locked", basic::locked::<true>),
    entry("innies-and-outies", "rules", sums::innies_and_outies),
    entry("leftovers", "rules", leftovers::law),
    entry("naked-pair", "subsets", basic::naked_subset::<2>),
    entry("hidden-pair", "subsets", basic::hidden_subset::<2>),
    entry("naked-triple", "subsets", basic::naked_subset::<3>),
    entry("hidden-triple", "subsets", basic::hidden_subset::<3>),
    entry("naked-quad", "subsets", basic::naked_subset::<4>),
    entry("hidden-quad", "subsets", basic::hidden_subset::<4>),
    entry("rule-pointing", "cases", cases::pointing),
    entry("x-wing", "fish", fish::plain::<2>),
    entry("swordfish", "fish", fish::plain::<3>),
    entry("skyscraper", "turbots", turbots::skyscraper),
    entry("kite", "turbots", turbots::kite),
    entry("turbot-fish", "turbots", turbots::turbot_fish),
    entry("empty-rectangle", "turbots", turbots::empty_rectangle),
    entry("xy-wing", "wings", wings::pivoted::<2>),
    entry("xyz-wing", "wings", wings::pivoted::<3>),
    entry("w-wing", "wings", wings::w_wing),
    entry("rule-cases", "cases", cases::interplay),
    entry("unique-rectangle", "uniqueness", unique::rectangle),
    entry("hidden-rectangle", "uniqueness", unique::hidden_rectangle),
    entry("avoidable-rectangle", "uniqueness", unique::avoidable_rectangle),
    entry("unique-loop", "uniqueness", unique::longer_loop),
    entry("bug", "uniqueness", unique::bug),
    entry("finned-x-wing", "finned-fish", fish::finned::<2>),
    entry("sashimi-x-wing", "finned-fish", fish::sashimi::<2>),
    entry("jellyfish", "fish", fish::plain::<4>),
    entry("squirmbag", "fish", fish::plain::<5>),
    entry("simple-colouring", "colouring", colouring::simple),
    entry("finned-swordfish", "finned-fish", fish::finned::<3>),
    entry("sashimi-swordfish", "finned-fish", fish::sashimi::<3>),
    entry("multi-colouring", "colouring", colouring::multiple),
    entry("x-chain", "chains", chains::x_chain),
    entry("finned-jellyfish", "finned-fish", fish::finned::<4>),
    entry("sashimi-jellyfish", "finned-fish", fish::sashimi::<4>),
    entry("finned-squirmbag", "finned-fish", fish::finned::<5>),
    entry("sashimi-squirmbag", "finned-fish", fish::sashimi::<5>),
    entry("xy-chain", "chains", chains::xy_chain),
    entry("aligned-pair", "aligned", aligned::exclusion::<2>),
    entry("aic", "chains", chains::plain),
    entry("grouped-aic", "chains", chains::grouped),
    entry("rule-chain", "chains", cases::chain),
    entry("aligned-triple", "aligned", aligned::exclusion::<3>),
    entry("als-xz", "als", als::xz),
    entry("als-xy-wing", "als", als::xy_wing),
    entry("als-chain", "als", chains::of_sets),
    entry("als-aic", "als", chains::with_sets),
    entry("bivalue-chain", "berthier", whips::bivalue_chain),
    entry("whip", "berthier", whips::whip),
    entry("braid", "berthier", whips::braid),
    entry("nishio", "forcing", forcing::nishio),
    entry("multiple-chains", "forcing", forcing::multiple),
    entry("dynamic-chain", "forcing", forcing::dynamic),
    entry("nested-chain", "forcing", forcing::nested),
    entry("trial-and-error", "berthier", whips::trial_and_error),
];

/// The families that make up the rule level `basic`.
const BASIC: [&str; 4] = ["singles", "rules", "locked", "subsets"];

/// These find nothing that the forcing chains do not, so they are used only on request.
const ON_REQUEST: [&str; 3] = ["bivalue-chain", "whip", "braid"];

impl Technique {
    /// Offers each find that has an effect.
    pub(super) fn search(&self, position: &Position, offer: Offer) -> Flow {
        (self.find)(position, &mut |hint: Hint| if hint.has_effect() { offer(hint) } else { GO_ON })
    }

    fn answers_to(&self, name: &str) -> bool {
        match name {
            "all" => true,
            "default" => !ON_REQUEST.contains(&self.name),
            "basic" => BASIC.contains(&self.family),
            _ => name == self.name || name == self.family,
        }
    }

    /// Each family with the names of its techniques.
    pub fn families() -> Vec<(&'static str, Vec<&'static str>)> {
        let members =
            |family| TECHNIQUES.iter().filter(|own| own.family == family).map(|own| own.name).collect();
        TECHNIQUES
            .iter()
            .map(|technique| technique.family)
            .unique()
            .map(|family| (family, members(family)))
            .collect()
    }
}

impl PartialEq for Technique {
    fn eq(&self, other: &Technique) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl FromStr for Technique {
    type Err = String;

    fn from_str(name: &str) -> Result<Technique, String> {
        TECHNIQUES.iter().copied().find(|technique| technique.name == name).ok_or_else(|| {
            format!(
                "there is no technique called {name:?}; there are {}",
                listed(TECHNIQUES.iter().map(|own| own.name))
            )
        })
    }
}

/// Some techniques, in the order of [`TECHNIQUES`].
#[derive(Clone, Debug, PartialEq)]
pub struct Repertoire(Vec<Technique>);

impl Repertoire {
    /// Chooses `last` and the default techniques that are simpler.
    pub fn up_to(last: Technique) -> Repertoire {
        let simpler = TECHNIQUES.iter().copied().take_while(|&technique| technique != last);
        Repertoire(simpler.filter(|technique| technique.answers_to("default")).chain([last]).collect())
    }

    /// Keeps the techniques that cost next to nothing, which are also the simplest.
    pub fn basics(&self) -> Repertoire {
        Repertoire(self.0.iter().copied().filter(|technique| technique.answers_to("basic")).collect())
    }

    pub fn has_singles(&self) -> bool {
        self.0.iter().any(|technique| technique.family == "singles")
    }

    pub fn techniques(&self) -> &[Technique] {
        &self.0
    }
}

impl Default for Repertoire {
    fn default() -> Repertoire {
        Repertoire(TECHNIQUES.iter().copied().filter(|technique| technique.answers_to("default")).collect())
    }
}

/// Parses names of techniques or families, separated by commas. `..NAME` stands for [`Repertoire::up_to`],
/// and `no-NAME` takes some away, from the default if it comes first.
impl FromStr for Repertoire {
    type Err = String;

    fn from_str(list: &str) -> Result<Repertoire, String> {
        let list = list.trim().to_lowercase();
        let mut chosen = if list.starts_with("no-") { Repertoire::default().0 } else { Vec::new() };
        for word in list.split(',').map(str::trim) {
            let name = word.strip_prefix("no-").or(word.strip_prefix("..")).unwrap_or(word);
            let named =
                TECHNIQUES.iter().copied().filter(|technique| technique.answers_to(name)).collect_vec();
            let Some(&hardest) = named.last() else {
                let families = listed(Technique::families().iter().map(|(family, _)| family));
                return Err(format!(
                    "there is no technique or family called {name:?}; the families are {families}, and --help lists their techniques"
                ));
            };
            match &word[..word.len() - name.len()] {
                "no-" => chosen.retain(|technique| !named.contains(technique)),
                ".." => chosen.extend([named, Repertoire::up_to(hardest).0].concat()),
                _ => chosen.extend(named),
            }
        }
        Ok(Repertoire(TECHNIQUES.iter().copied().filter(|technique| chosen.contains(technique)).collect()))
    }
}
