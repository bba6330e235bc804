//! One of several equal parts of a run.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Items are dealt to the shards in turn, so each gets its share of a stretch of slow ones, and
/// none needs to know how many there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// The number counts from 1.
    pub number: u32,
    pub count: u32,
}

impl Shard {
    /// Whether the shard has the item at this place, counting from 0.
    pub fn has(self, place: u64) -> bool {
        place % u64::from(self.count) == u64::from(self.number - 1)
    }

    /// Counts the items from this place on that come before one of the shard's.
    pub fn distance_from(self, place: u64) -> u64 {
        let count = u64::from(self.count);
        (u64::from(self.number - 1) + count - place % count) % count
    }

    /// Lists the shard's places among `total` items.
    pub fn places(self, total: u64) -> impl Iterator<Item = u64> {
        (u64::from(self.number - 1)..total).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let parse = |(number, count): (&str, &str)| Some((number.parse().ok()?, count.parse().ok()?));
        match text.split_once('/').and_then(parse) {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Shard { number, count }),
            _ => Err("write K/N with K from 1 to N, as in 2/8"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Shard, &'static str> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_is_in_one_shard() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        assert_eq!(shards.map(|shard| Vec::from_iter(shard.places(4))), [vec![0, 3], vec![1], vec![2]]);
        assert_eq!(shards.map(|shard| shard.has(4)), [false, true, false]);
        for wrong in ["0/3", "4/3", "0/0", "2", "1/", "-1/2", "a/b"] {
            assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
        }
    }
}
