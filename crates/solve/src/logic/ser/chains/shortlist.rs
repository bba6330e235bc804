//! The value of a chain, and the choice among chains.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::super::board::Board;
use super::super::geometry::{Group, count, lowest};
use super::super::step::{Effect, Eliminations, Ser, Step};
use super::{NODES, Node};

/// The kinds of chain, in the order that breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    OnOffAgreement,
    X,
    Y,
    Mixed,
    CellAgreement,
    HouseAgreement,
    Contradiction,
}

/// The rank of a chain. The least rank is the best.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Rank {
    /// The rating of the chain. Its rounding errors decide ties between kinds, so it must be summed just as
    /// it is here.
    value: f64,
    pub complexity: u32,
    kind: Kind,
    /// The place in the order of generation.
    order: u32,
}

impl Rank {
    /// A tenth is added for each of 4, 6, 8, 12, 16, 24, ... that is below the complexity less 2.
    pub fn new(base: f64, complexity: u32, kind: Kind, order: u32) -> Rank {
        let (mut added, mut threshold) = (0.0, 4_u32);
        while threshold + 2 < complexity {
            added += 0.1;
            threshold += threshold / if threshold & (threshold - 1) == 0 { 2 } else { 3 };
        }
        Rank { value: base + added, complexity, kind, order }
    }
}

/// What a nested chain must know about an inner one.
#[derive(Default)]
pub(super) struct Support {
    /// The groups in which the chain takes it that no other candidates are left.
    pub groups: Vec<Group>,
    nodes: FxHasher,
}

impl Support {
    pub fn add(&mut self, node: Node, forced_by: Option<Group>) {
        node.hash(&mut self.nodes);
        self.groups.extend(forced_by);
    }

    /// Returns a hash that is equal for chains of the same nodes.
    pub fn fingerprint(&self) -> u64 {
        self.nodes.finish()
    }
}

pub(super) struct Chain {
    pub rank: Rank,
    technique: &'static str,
    pub effect: Effect,
    pub support: Support,
}

/// The best chain so far, or the best for each conclusion.
pub(super) struct Shortlist<'a> {
    board: &'a Board,
    chains: Vec<Chain>,
    /// The place of each conclusion in `chains`, or `None` if only the best chain of all is kept.
    places: Option<Vec<u32>>,
}

impl<'a> Shortlist<'a> {
    pub fn of_the_best(board: &'a Board) -> Shortlist<'a> {
        Shortlist { board, chains: Vec::new(), places: None }
    }

    pub fn of_all(board: &'a Board) -> Shortlist<'a> {
        Shortlist { board, chains: Vec::new(), places: Some(vec![u32::MAX; NODES]) }
    }

    /// The rank that any chain must beat.
    pub fn bar(&self) -> Option<Rank> {
        self.chains.first().filter(|_| self.places.is_none()).map(|best| best.rank)
    }

    /// Whether a chain to `conclusion` with this complexity changes something and may yet be kept.
    /// All chains must have one base value.
    pub fn has_room_for(&self, conclusion: Node, complexity: u32) -> bool {
        let rival = self.key(conclusion).map(|key| self.chains.get(self.place(key)));
        rival.is_some_and(|rival| rival.is_none_or(|rival| complexity <= rival.rank.complexity))
    }

    pub fn offer(
        &mut self,
        rank: Rank,
        technique: &'static str,
        conclusion: Node,
        support: impl FnOnce() -> Support,
    ) {
        let Some(key) = self.key(conclusion) else { return };
        let effect = match conclusion.is_on() {
            true => Effect::Place(conclusion.candidate()),
            false => Effect::Remove(Eliminations::from_slice(&[conclusion.candidate()])),
        };
        let place = self.place(key).min(self.chains.len());
        self.put(place, rank, technique, effect, support);
        if let Some(places) = &mut self.places {
            places[key.index()] = place as u32;
        }
    }

    pub fn offer_cycle(
        &mut self,
        rank: Rank,
        technique: &'static str,
        eliminations: Eliminations,
        support: impl FnOnce() -> Support,
    ) {
        let place = if self.places.is_some() { self.chains.len() } else { 0 };
        self.put(place, rank, technique, Effect::Remove(eliminations), support);
    }

    fn put(
        &mut self,
        place: usize,
        rank: Rank,
        technique: &'static str,
        effect: Effect,
        support: impl FnOnce() -> Support,
    ) {
        if self.chains.get(place).is_some_and(|rival| rival.rank <= rank) {
            return;
        }
        let support = if self.places.is_some() { support() } else { Support::default() };
        let chain = Chain { rank, technique, effect, support };
        match self.chains.get_mut(place) {
            Some(rival) => *rival = chain,
            None => self.chains.push(chain),
        }
    }

    /// Returns a key that is equal for conclusions that remove the same candidates, or `None` for a
    /// conclusion that removes none.
    fn key(&self, conclusion: Node) -> Option<Node> {
        if !conclusion.is_on() {
            return Some(conclusion);
        }
        let cell = conclusion.candidate().seats()[0];
        let others = self.board.left(cell.group) & cell.rivals;
        (others != 0).then(|| {
            if count(others) == 1 { Node::off(cell.group.member(lowest(others))) } else { conclusion }
        })
    }

    fn place(&self, key: Node) -> usize {
        self.places.as_ref().map_or(0, |places| places[key.index()] as usize)
    }

    pub fn into_sorted(mut self) -> Vec<Chain> {
        self.chains.sort_by(|a, b| a.rank.partial_cmp(&b.rank).expect("values are finite"));
        self.chains
    }

    pub fn into_step(self) -> Option<Step> {
        let Chain { rank, technique, effect, .. } = self.into_sorted().into_iter().next()?;
        Some(Step { technique, value: Ser::nearest(rank.value), complexity: Some(rank.complexity), effect })
    }
}
