//! What follows from an assumption, with the cause of each fact, so that the argument can be cut down
//! to what it needs.
//!
//! A true candidate makes its rivals false at once. So a dead end is a choice without a member, or a
//! broken rule.

use std::collections::VecDeque;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::super::Position;
use super::super::links::{Links, Subject};
use super::extras::Extras;
use super::proof::{DeadEnd, Line, Proof, Reason};

/// Which choices may force a candidate.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Only the choices that had two members before the assumption may force.
    Static,
    /// Only the places of the assumption's value may force.
    OneValue,
    /// All choices may force, and so may the rules beyond the houses.
    Dynamic,
}

#[derive(Clone)]
enum Cause {
    /// The fact's candidate is false because this one is true.
    Rival(usize),
    Own(Reason),
}

pub(super) struct Net<'p, 'a> {
    links: &'p Links<'a>,
    extras: Option<Extras<'p, 'a>>,
    reach: Reach,
    /// For each candidate that is decided, whether it is true and its place in `facts`.
    state: Vec<Option<(bool, usize)>>,
    facts: Vec<(usize, Cause)>,
    /// For each choice, the number of its members that are not false.
    left: Vec<usize>,
    /// Choices that are down to one member.
    ripe: VecDeque<usize>,
    dead_end: Option<DeadEnd>,
}

impl<'p, 'a> Net<'p, 'a> {
    pub fn new(position: &'p Position<'a>, reach: Reach) -> Net<'p, 'a> {
        let links = position.links();
        let extras = (reach == Reach::Dynamic && position.puzzle.has_rules()).then(|| Extras::new(position));
        let left = links.choices.iter().map(|choice| choice.members.len()).collect();
        let state = vec![None; links.candidates.len()];
        Net { links, extras, reach, state, facts: Vec::new(), left, ripe: VecDeque::new(), dead_end: None }
    }

    /// Lets `look` see the net with `candidate` assumed and at most `steps` others forced. Cages
    /// and the like are too slow for inner assumptions, so only the outermost hears of them.
    pub fn supposing<T>(
        &mut self,
        candidate: usize,
        steps: usize,
        look: impl FnOnce(&mut Self, usize) -> T,
    ) -> T {
        let start = self.facts.len();
        self.affirm(candidate, Reason::Assumed);
        self.propagate(steps);
        if start == 0 {
            self.obey_rules();
        }
        let seen = look(self, start);
        for (candidate, _) in self.facts.drain(start..) {
            if let Some((false, _)) = self.state[candidate].take() {
                self.links.choices_of[candidate].iter().for_each(|&choice| self.left[choice] += 1);
            }
        }
        self.dead_end = None;
        seen
    }

    pub fn refute(&mut self, candidate: usize, steps: usize) -> Option<Proof> {
        self.supposing(candidate, steps, |net, start| net.proof_of_dead_end(start))
    }

    /// Refutes `candidate` by a chain under which other candidates may be refuted, in at most `steps` each.
    pub fn refute_nested(&mut self, candidate: usize, steps: usize) -> Option<Proof> {
        self.supposing(candidate, usize::MAX, |net, start| {
            // Short inner chains are preferred, so a longer one is allowed only when they have run out.
            let mut allowed = 1;
            while net.dead_end.is_none() {
                if !net.deny_all_refutable(allowed) {
                    if allowed >= steps {
                        return None;
                    }
                    allowed = steps.min(if allowed < 16 { 2 * allowed } else { usize::MAX });
                }
            }
            net.proof_of_dead_end(start)
        })
    }

    /// Denies each candidate that can be refuted in at most `steps`, and returns whether anything followed.
    fn deny_all_refutable(&mut self, steps: usize) -> bool {
        let before = self.facts.len();
        for inner in 0..self.state.len() {
            if self.dead_end.is_none()
                && self.state[inner].is_none()
                && let Some(proof) = self.refute(inner, steps)
            {
                self.deny(inner, Cause::Own(Reason::Refuted(Rc::new(proof))));
                self.propagate(usize::MAX);
            }
        }
        self.obey_rules();
        self.facts.len() > before
    }

    fn obey_rules(&mut self) {
        let count = self.extras.as_ref().map_or(0, |extras| extras.scopes.len());
        let (mut rules, mut idle) = ((0..count).cycle(), 0);
        while idle < count
            && self.dead_end.is_none()
            && let Some(rule) = rules.next()
        {
            idle = if self.obey(rule) { 0 } else { idle + 1 };
        }
    }

    /// Applies one rule beyond the houses, and returns whether anything followed.
    fn obey(&mut self, rule: usize) -> bool {
        let (Some(extras), before) = (&mut self.extras, self.facts.len()) else { return false };
        if extras.scopes[rule].is_empty() {
            return false;
        }
        let scope = extras.scopes[rule].iter().copied();
        let gone: Rc<[usize]> = scope.filter(|&own| matches!(self.state[own], Some((false, _)))).collect();
        for &excluded in extras.excluded(rule, &gone).iter() {
            match self.links.number(excluded).filter(|&own| self.state[own].is_none()) {
                Some(own) => self.deny(own, Cause::Own(Reason::Rule(rule, gone.clone()))),
                None => _ = self.dead_end.get_or_insert(DeadEnd::Rule(rule, gone.clone())),
            }
        }
        self.propagate(usize::MAX);
        self.facts.len() > before
    }

    fn uses(&self, choice: usize) -> bool {
        self.reach != Reach::OneValue || matches!(self.links.choices[choice].subject, Subject::Place(..))
    }

    fn affirm(&mut self, candidate: usize, reason: Reason) {
        let links = self.links;
        self.state[candidate] = Some((true, self.facts.len()));
        self.facts.push((candidate, Cause::Own(reason)));
        for &choice in &links.choices_of[candidate] {
            for &rival in &links.choices[choice].members {
                if self.state[rival].is_none() && self.uses(choice) {
                    self.deny(rival, Cause::Rival(candidate));
                }
            }
        }
        for conflict in
            self.extras.as_ref().map(|extras| extras.conflicts[candidate].clone()).unwrap_or_default()
        {
            if self.state[conflict].is_none() {
                self.deny(conflict, Cause::Rival(candidate));
            }
        }
    }

    fn deny(&mut self, candidate: usize, cause: Cause) {
        self.state[candidate] = Some((false, self.facts.len()));
        self.facts.push((candidate, cause));
        for &choice in &self.links.choices_of[candidate] {
            self.left[choice] -= 1;
            if self.left[choice] > 1
                || !self.uses(choice)
                || self.reach == Reach::Static && self.links.choices[choice].members.len() > 2
            {
                continue;
            }
            match self.left[choice] {
                0 => _ = self.dead_end.get_or_insert(DeadEnd::Empty(choice)),
                _ => self.ripe.push_back(choice),
            }
        }
    }

    fn propagate(&mut self, mut steps: usize) {
        while self.dead_end.is_none()
            && steps > 0
            && let Some(choice) = self.ripe.pop_front()
        {
            let members = &self.links.choices[choice].members;
            if let Some(&last) = members.iter().find(|&&member| self.state[member].is_none()) {
                self.affirm(last, Reason::Last(choice));
                steps -= 1;
            }
        }
        self.ripe.clear();
    }

    /// The candidates whose state the fact about `candidate` rests on.
    fn premises(&self, candidate: usize) -> Vec<usize> {
        match self.cause(candidate) {
            Cause::Rival(rival) => vec![*rival],
            Cause::Own(Reason::Assumed) => Vec::new(),
            Cause::Own(Reason::Last(choice)) => self.links.choices[*choice]
                .members
                .iter()
                .copied()
                .filter(|&other| other != candidate)
                .collect(),
            Cause::Own(Reason::Refuted(proof)) => proof.borrowed.clone(),
            Cause::Own(Reason::Rule(_, gone)) => gone.to_vec(),
        }
    }

    fn place(&self, candidate: usize) -> usize {
        self.state[candidate].expect("a premise is decided").1
    }

    fn cause(&self, candidate: usize) -> &Cause {
        &self.facts[self.place(candidate)].1
    }

    /// Each candidate that is decided, whether it is true, and roughly how many lines it takes to say why.
    pub fn consequences(&self) -> Vec<(usize, bool, usize)> {
        let mut found: Vec<(usize, bool, usize)> = Vec::new();
        for (candidate, cause) in &self.facts {
            let own = usize::from(matches!(cause, Cause::Own(_)));
            let lines = self.premises(*candidate).into_iter().map(|premise| found[self.place(premise)].2);
            let is_true = matches!(self.state[*candidate], Some((true, _)));
            found.push((*candidate, is_true, lines.fold(own, usize::saturating_add)));
        }
        found
    }

    fn proof_of_dead_end(&self, start: usize) -> Option<Proof> {
        let goals: &[usize] = match self.dead_end.as_ref()? {
            DeadEnd::Empty(choice) => &self.links.choices[*choice].members,
            DeadEnd::Rule(_, gone) => gone,
        };
        Some(Proof { dead_end: self.dead_end.clone(), ..self.proof(goals, start) })
    }

    /// The facts from `start` on that `goals` rest on.
    pub fn proof(&self, goals: &[usize], start: usize) -> Proof {
        let (mut needed, mut pending) = (FixedBitSet::with_capacity(self.facts.len()), goals.to_vec());
        needed.insert(start);
        while let Some(candidate) = pending.pop() {
            if !needed.put(self.place(candidate)) && self.place(candidate) > start {
                pending.extend(self.premises(candidate));
            }
        }
        let stated =
            |candidate| if let Cause::Rival(rival) = self.cause(candidate) { *rival } else { candidate };
        let line = |(candidate, cause): &(usize, Cause)| match cause {
            Cause::Rival(_) => None,
            Cause::Own(reason) => Some(Line {
                candidate: *candidate,
                reason: reason.clone(),
                sources: self.premises(*candidate).into_iter().map(stated).collect(),
            }),
        };
        Proof {
            lines: needed
                .ones()
                .filter(|&place| place >= start)
                .filter_map(|place| line(&self.facts[place]))
                .collect(),
            dead_end: None,
            ends: goals.iter().map(|&goal| (stated(goal), goal)).collect(),
            borrowed: needed
                .ones()
                .take_while(|&place| place < start)
                .map(|place| self.facts[place].0)
                .collect(),
        }
    }
}
