//! Finds the first exact copy and the first equivalent of a puzzle, in under 27 bytes a record.
//!
//! A general hash map would take up to three times its content. Here each record has one entry, at its
//! own number, and the entries of a bucket are chained. The first of a class of equivalents is filed
//! under the class, any other form under itself, and a copy not at all.

use unica_model::puzzle::Puzzle;
use unica_model::symmetry::Fingerprint;

const END: u32 = u32::MAX;
/// The buckets are doubled when the mean length of their chains exceeds this.
const LONGEST_CHAIN: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Key {
    exact: Fingerprint,
    pub class: Fingerprint,
    /// A puzzle with more than givens and boxes has no form, and is matched only with its copies.
    pub has_form: bool,
}

impl Key {
    pub fn of(puzzle: &Puzzle) -> Key {
        let exact = Fingerprint::of(puzzle);
        let class = Fingerprint::of_class(puzzle);
        Key { exact, class: class.unwrap_or(exact), has_form: class.is_some() }
    }

    /// Gives the fingerprint under which a later form of a class is filed. Its bits are inverted, since a
    /// puzzle may be its own form.
    fn of_later_form(self) -> Fingerprint {
        Fingerprint(self.exact.0.map(|word| !word))
    }

    /// Gives enough of the exact fingerprint to tell the forms of one class apart.
    fn short(self) -> [u32; 2] {
        [self.exact.0[0], self.exact.0[1]]
    }
}

struct Entry {
    filed_under: Fingerprint,
    form: [u32; 2],
    next: u32,
}

/// The numbers of the first records that are like a given one, which may be that one itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Firsts {
    pub copy: u32,
    pub equivalent: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Match {
    pub number: u32,
    pub is_exact: bool,
}

impl Firsts {
    /// Gives the best earlier match for the record with this number.
    pub fn before(self, number: u32) -> Option<Match> {
        let is_exact = self.copy < number;
        (self.equivalent < number)
            .then_some(Match { number: if is_exact { self.copy } else { self.equivalent }, is_exact })
    }
}

pub(super) struct Index {
    entries: Vec<Entry>,
    /// The number of buckets is a power of two.
    buckets: Vec<u32>,
}

impl Default for Index {
    fn default() -> Index {
        Index { entries: Vec::new(), buckets: vec![END] }
    }
}

impl Index {
    /// Gives the number of the next record, or `None` if the index is full.
    pub fn next_number(&self) -> Option<u32> {
        u32::try_from(self.entries.len()).ok().filter(|&number| number != END)
    }

    pub fn find(&self, key: Key) -> Option<Match> {
        self.firsts(key, END).before(END)
    }

    /// A record without a key only takes up its number.
    pub fn add(&mut self, key: Option<Key>) -> Option<Firsts> {
        if self.entries.len() > LONGEST_CHAIN * self.buckets.len() {
            self.grow();
        }
        let (number, blank) = (self.entries.len() as u32, Fingerprint([0; 3]));
        let firsts = key.map(|key| self.firsts(key, number));
        self.entries.push(Entry { filed_under: blank, form: [0; 2], next: END });
        if let Some((key, firsts)) = key.zip(firsts).filter(|(_, firsts)| firsts.copy == number) {
            let filed_under = if firsts.equivalent == number { key.class } else { key.of_later_form() };
            self.entries[number as usize] = Entry { filed_under, form: key.short(), next: END };
            self.link(number);
        }
        firsts
    }

    /// Finds the first copy and the first equivalent, and gives `absent` for one that is not there.
    fn firsts(&self, key: Key, absent: u32) -> Firsts {
        match self.filed_under(key.class) {
            None => Firsts { copy: absent, equivalent: absent },
            Some(first) if self.entries[first as usize].form == key.short() => {
                Firsts { copy: first, equivalent: first }
            }
            Some(equivalent) => {
                Firsts { copy: self.filed_under(key.of_later_form()).unwrap_or(absent), equivalent }
            }
        }
    }

    fn bucket(&self, fingerprint: Fingerprint) -> usize {
        fingerprint.0[0] as usize & (self.buckets.len() - 1)
    }

    fn filed_under(&self, fingerprint: Fingerprint) -> Option<u32> {
        let mut number = self.buckets[self.bucket(fingerprint)];
        while self.entries.get(number as usize)?.filed_under != fingerprint {
            number = self.entries[number as usize].next;
        }
        Some(number)
    }

    fn link(&mut self, number: u32) {
        let bucket = self.bucket(self.entries[number as usize].filed_under);
        self.entries[number as usize].next = std::mem::replace(&mut self.buckets[bucket], number);
    }

    fn grow(&mut self) {
        let doubled = vec![END; 2 * self.buckets.len()];
        for mut number in std::mem::replace(&mut self.buckets, doubled) {
            while let Some(&Entry { next, .. }) = self.entries.get(number as usize) {
                self.link(number);
                number = next;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::RngExt;
    use unica_model::testing::*;

    use super::*;

    #[test]
    fn it_finds_what_two_plain_maps_find() {
        let (rng, mut index) = (&mut seeded(1), Index::default());
        let (mut copies, mut classes) = (HashMap::new(), HashMap::new());
        let print = |word: u32| Fingerprint([word.wrapping_mul(0x9E37_79B9) >> 8, word, 0]);
        for number in 0..20_000 {
            // The first form of each class is its own minlex form.
            let (class, form) = (4 * rng.random_range(0..3000), rng.random_range(0..4));
            let key = Key { exact: print(class + form), class: print(class), has_form: true };
            if number % 7 == 0 {
                assert_eq!(index.add(None), None);
                continue;
            }
            let (copy, equivalent) =
                (*copies.entry(class + form).or_insert(number), *classes.entry(class).or_insert(number));
            let expected = Firsts { copy, equivalent };
            assert_eq!((index.find(key), index.add(Some(key))), (expected.before(number), Some(expected)));
        }
    }
}
