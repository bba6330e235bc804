//! The links of a grid that does not change, as hops from one ON node to the next.

use std::ops::Range;

use super::super::board::Board;
use super::super::geometry::{CANDIDATES, Candidate, GROUPS, Group, Mask, count, lowest};
use super::Node;

/// The links that may be used, as ranges of a candidate's seats.
pub(super) struct Links {
    pub weak: Range<usize>,
    pub strong: Range<usize>,
    /// Whether a candidate without a strong link gets hops too. No cycle needs them.
    pub from_anywhere: bool,
}

/// `off` is false, so `on` is true, being the only other candidate of `group`.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    pub off: Candidate,
    pub on: Candidate,
    pub group: Group,
}

pub(super) struct Graph {
    hops: Vec<Hop>,
    /// The hops from each candidate being false, and from its being true.
    from_off: [Range<u16>; CANDIDATES],
    from_on: [Range<u16>; CANDIDATES],
}

impl Graph {
    pub fn new(board: &Board, links: &Links) -> Graph {
        let none = || [const { 0..0 }; CANDIDATES];
        let (mut hops, mut from_off, mut from_on) = (Vec::<Hop>::with_capacity(1024), none(), none());
        let mut linked: [Mask; GROUPS] = [0; GROUPS];
        for off in board.candidates() {
            let start = hops.len();
            for seat in &off.seats()[links.strong.clone()] {
                let others = board.left(seat.group) & !seat.bit;
                if count(others) == 1 {
                    let on = seat.group.member(lowest(others));
                    if hops[start..].iter().all(|hop| hop.on != on) {
                        hops.push(Hop { off, on, group: seat.group });
                    }
                }
            }
            if hops.len() > start {
                from_off[off.index()] = start as u16..hops.len() as u16;
                off.seats().iter().for_each(|seat| linked[seat.group.index()] |= seat.bit);
            }
        }
        for on in board.candidates().filter(|on| links.from_anywhere || !from_off[on.index()].is_empty()) {
            let start = hops.len();
            for seat in &on.seats()[links.weak.clone()] {
                for off in seat.group.members(linked[seat.group.index()] & seat.rivals) {
                    for index in from_off[off.index()].clone() {
                        let hop = hops[usize::from(index)];
                        if hop.on != on {
                            hops.push(hop);
                        }
                    }
                }
            }
            from_on[on.index()] = start as u16..hops.len() as u16;
        }
        Graph { hops, from_off, from_on }
    }

    pub fn after(&self, node: Node) -> &[Hop] {
        let range = &if node.is_on() { &self.from_on } else { &self.from_off }[node.candidate().index()];
        &self.hops[usize::from(range.start)..usize::from(range.end)]
    }
}
