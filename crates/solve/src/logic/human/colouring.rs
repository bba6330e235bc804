//! Colouring. Where a value has two places in a house, exactly one is true. Such pairs join into
//! clusters of two colours, of which one is all true and the other all false.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use unica_model::puzzle::{Cell, Value};

use super::links::Subject;
use super::{Figure, Flow, GO_ON, LinkKind, Offer, Position, Role};

struct Cluster {
    value: Value,
    colours: [Colour; 2],
    pairs: Vec<[usize; 2]>,
}

struct Colour {
    members: FixedBitSet,
    /// The rivals of any member.
    seen: FixedBitSet,
}

impl Colour {
    fn sees(&self, other: &Colour) -> bool {
        !self.seen.is_disjoint(&other.members)
    }

    fn cells(&self, position: &Position) -> String {
        let cells: Vec<Cell> =
            self.members.ones().map(|member| position.links().candidates[member].cell).collect();
        position.all_of(&cells)
    }
}

impl Cluster {
    fn all(position: &Position) -> Vec<Cluster> {
        let links = position.links();
        let count = links.candidates.len();
        let (mut clusters, mut coloured) = (Vec::new(), FixedBitSet::with_capacity(count));
        for first in 0..count {
            if coloured.put(first) {
                continue;
            }
            let (mut members, mut pairs, mut next) = (vec![(first, 0)], Vec::new(), 0);
            while let Some(&(member, colour)) = members.get(next) {
                for choice in links.choices_of[member].iter().map(|&choice| &links.choices[choice]) {
                    if let (Subject::Place(..), &[a, b]) = (choice.subject, &choice.members[..])
                        && let other = if a == member { b } else { a }
                        && !coloured.put(other)
                    {
                        members.push((other, 1 - colour));
                        pairs.push([member, other]);
                    }
                }
                next += 1;
            }
            let colour = |wanted| {
                let none = FixedBitSet::with_capacity(count);
                let mut colour = Colour { members: none.clone(), seen: none };
                for &(member, _) in members.iter().filter(|&&(_, own)| own == wanted) {
                    colour.members.insert(member);
                    colour.seen.union_with(&links.rivals[member]);
                }
                colour
            };
            if !pairs.is_empty() {
                clusters.push(Cluster {
                    value: links.candidates[first].value,
                    colours: [0, 1].map(colour),
                    pairs,
                });
            }
        }
        clusters.sort_by_key(|cluster| cluster.pairs.len());
        clusters
    }

    fn describe(&self, position: &Position) -> String {
        let [one, other] = self.colours.each_ref().map(|colour| colour.cells(position));
        format!("{} is either in {one}, or in {other}", self.value)
    }

    fn draw(&self, position: &Position, mut figure: Figure) -> Figure {
        let links = position.links();
        for (place, colour) in self.colours.iter().enumerate() {
            figure = figure.marks(links.named(colour.members.ones()), Role::alternating(place));
        }
        let join = |figure: Figure, &[a, b]: &[usize; 2]| {
            figure.link(&links.named([a]), &links.named([b]), LinkKind::Strong)
        };
        self.pairs.iter().fold(figure, join)
    }
}

const LEAD: &str = "By the houses in which it has two places,";

/// A colour that sees itself is false, and so is a candidate that sees both colours.
pub(super) fn simple(position: &Position, offer: Offer) -> Flow {
    for cluster in Cluster::all(position) {
        let [one, other] = &cluster.colours;
        let wrapped = [(one, "first"), (other, "second")].into_iter().find(|(colour, _)| colour.sees(colour));
        let (removed, reason) = match wrapped {
            Some((colour, which)) => {
                (colour.members.clone(), format!(". Two of the {which} set share a house"))
            }
            None => (&one.seen & &other.seen, String::new()),
        };
        if !removed.is_clear() {
            let grounds = format!("{LEAD} {}{reason}", cluster.describe(position));
            let figure = cluster.draw(position, Figure::default());
            offer(position.removing(position.links().named(removed.ones()), grounds, figure))?;
        }
    }
    GO_ON
}

/// Finds two clusters of a value where a colour of one sees a colour of the other.
pub(super) fn multiple(position: &Position, offer: Offer) -> Flow {
    let clusters = Cluster::all(position);
    for [a, b] in clusters.iter().array_combinations().filter(|[a, b]| a.value == b.value) {
        for ([a, b], (own, other)) in
            [[a, b], [b, a]].into_iter().cartesian_product([(0, 0), (0, 1), (1, 0), (1, 1)])
        {
            let [seer, opposite] = [own, 1 - own].map(|colour| &a.colours[colour]);
            let [seen, unseen] = [other, 1 - other].map(|colour| &b.colours[colour]);
            let removed = match (seer.sees(seen), seer.sees(unseen)) {
                (true, true) => seer.members.clone(),
                (true, false) => &opposite.seen & &unseen.seen,
                (false, _) => continue,
            };
            if removed.is_clear() {
                continue;
            }
            let reason = if seer.sees(unseen) {
                format!("In {} it would leave room for neither of the last two sets", seer.cells(position))
            } else {
                let [seer, seen, opposite, unseen] =
                    [seer, seen, opposite, unseen].map(|colour| colour.cells(position));
                format!("It cannot be in {seer} as well as in {seen}. So it is in {opposite}, or in {unseen}")
            };
            let grounds = format!("{LEAD} {}; and {}. {reason}", a.describe(position), b.describe(position));
            let second = b.colours.iter().flat_map(|colour| position.links().named(colour.members.ones()));
            let figure = Figure::default().cells(second.map(|member| member.cell), Role::Extra);
            let figure = b.draw(position, a.draw(position, figure));
            offer(position.removing(position.links().named(removed.ones()), grounds, figure))?;
        }
    }
    GO_ON
}
