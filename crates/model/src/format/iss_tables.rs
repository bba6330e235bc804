//! The tables that the Interactive Sudoku Solver packs into its text, in URL-safe Base64.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use itertools::{Itertools, iproduct};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Lists the pairs that a key allows. Each character has six of the table's bits, the lowest first.
pub(super) fn read_pairs(key: &str, size: usize) -> Option<Vec<Vec<i64>>> {
    let sixes: Vec<usize> = key.chars().map(|own| URL_SAFE.as_str().find(own)).collect::<Option<_>>()?;
    let is_set = |bit: usize| sixes.get(bit / 6).is_some_and(|six| six >> (bit % 6) & 1 == 1);
    let allowed = iproduct!(0..size, 0..size).filter(|&(a, b)| is_set(a * size + b));
    (sixes.len() <= (size * size).div_ceil(6))
        .then(|| allowed.map(|(a, b)| vec![a as i64 + 1, b as i64 + 1]).collect())
}

pub(super) fn write_pairs(pairs: impl Iterator<Item = (i64, i64)>, size: usize) -> String {
    let mut sixes = vec![0; (size * size).div_ceil(6)];
    for bit in pairs.map(|(a, b)| (a as usize - 1) * size + b as usize - 1) {
        sixes[bit / 6] |= 1 << (bit % 6);
    }
    sixes.into_iter().map(|six: usize| char::from(URL_SAFE.as_str().as_bytes()[six])).collect()
}

pub(super) fn read_pattern(text: &str) -> Option<String> {
    String::from_utf8(BASE64.decode(text).ok()?).ok()
}

pub(super) fn write_pattern(pattern: &str) -> String {
    BASE64.encode(pattern)
}

/// A nondeterministic automaton. A transition is a state, a value and the next state.
///
/// It is packed as fields of bits, the highest first. The states of the start have the lowest numbers, and the other
/// accepting states come next.
///
/// ```text
///  2 bits   0 for lists of transitions, 1 for masks
///  4, 4     the bits of a state, and the number of values, each less one
///  a state  the number of states in the start; then the same for the other accepting states
///  a mask   which states of the start accept
///  4        only for lists: the bits of a list's length
///  then for each state: a length, and so many values less one, each with its target;
///                   or: a mask of values, and a target for each
/// ```
#[derive(Debug, Default, PartialEq)]
pub(super) struct Nfa {
    pub start: Vec<i64>,
    pub accept: Vec<i64>,
    pub transitions: Vec<Vec<i64>>,
}

fn width(largest: usize) -> usize {
    (usize::BITS - largest.leading_zeros()) as usize
}

impl Nfa {
    pub fn read(text: &str) -> Option<Nfa> {
        let bytes = BASE64.decode(text).ok()?;
        let bits = &mut bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| i64::from(byte >> bit & 1)));
        let mut field = |width: i64| (0..width).try_fold(0, |field: i64, _| Some(field << 1 | bits.next()?));
        let (form, state_bits, values) = (field(2)?, field(4)? + 1, field(4)? + 1);
        let (starts, accepting) = (field(state_bits)?, field(state_bits)?);
        let accepting_starts: Vec<i64> = (0..starts).map(|_| field(1)).collect::<Option<_>>()?;
        let accept = accepting_starts.iter().rev().positions(|&bit| bit == 1).map(|state| state as i64);
        let accept = accept.chain(starts..starts + accepting).collect();
        let head_bits = match form {
            0 => field(4)?,
            1 => values,
            _ => return None,
        };
        let (mut transitions, value_bits) = (Vec::new(), width(values as usize - 1) as i64);
        let mut state = 0;
        while head_bits > 0
            && let Some(head) = field(head_bits)
        {
            for entry in 0..if form == 0 { head } else { values } {
                if form == 0 || head >> entry & 1 == 1 {
                    let value = if form == 0 { field(value_bits)? } else { entry };
                    transitions.push(vec![state, value + 1, field(state_bits)?]);
                }
            }
            state += 1;
        }
        Some(Nfa { start: (0..starts).collect(), accept, transitions })
    }

    /// Packs it with lists of transitions, or gives `None` if a field would overflow.
    pub fn write(&self, size: usize) -> Option<String> {
        let start = self.start.iter().copied().unique().collect_vec();
        let marked = start.iter().chain(&self.accept).unique().count();
        let others = self.transitions.iter().flat_map(|own| [own[0], own[2]]);
        let states = start.iter().chain(&self.accept).copied().chain(others).unique().collect_vec();
        let number_of: rustc_hash::FxHashMap<i64, usize> = states.iter().copied().zip(0..).collect();
        let lists = self.transitions.iter().into_group_map_by(|own| own[0]);
        let (state_bits, length_bits) =
            (width(states.len()), width(lists.values().map(Vec::len).max().unwrap_or(0)));
        if state_bits > 16 || length_bits > 15 || start.len() > 31 || size < 2 {
            return None;
        }
        let mut fields = vec![(0, 2), (state_bits - 1, 4), (size - 1, 4)];
        fields.extend([(start.len(), state_bits), (marked - start.len(), state_bits)]);
        fields.extend(start.iter().rev().map(|state| (usize::from(self.accept.contains(state)), 1)));
        fields.push((length_bits, 4));
        for list in states.iter().map(|state| lists.get(state).map_or(&[][..], Vec::as_slice)) {
            fields.push((list.len(), length_bits));
            for own in list {
                fields.extend([(own[1] as usize - 1, width(size - 1)), (number_of[&own[2]], state_bits)]);
            }
        }
        let bits = fields
            .into_iter()
            .flat_map(|(field, bits)| (0..bits).rev().map(move |bit| (field >> bit & 1) as u8));
        let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, shift)| bit << shift).sum::<u8>();
        Some(BASE64.encode(bits.collect_vec().chunks(8).map(byte).collect_vec()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_its_pairs() {
        // On a 4x4 grid, (1, 2) is bit 1 and (4, 3) is bit 14.
        assert_eq!(write_pairs([(1, 2), (4, 3)].into_iter(), 4), "CAE");
        assert_eq!(read_pairs("CAE", 4), Some(vec![vec![1, 2], vec![4, 3]]));
        assert_eq!([read_pairs("CAEA", 4), read_pairs("C!", 4)], [None, None]);
    }

    #[test]
    fn an_automaton_survives_packing_and_one_that_is_cut_short_is_refused() {
        let transitions = vec![vec![0, 1, 1], vec![0, 1, 2], vec![1, 9, 3], vec![3, 4, 2]];
        let nfa = Nfa { start: vec![0, 1], accept: vec![1, 2], transitions };
        let text = nfa.write(9).unwrap();
        assert_eq!((Nfa::read(&text), Nfa::read(&text[..6])), (Some(nfa), None));
    }
}
