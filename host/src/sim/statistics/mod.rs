//! The mathematics of a run. What is counted is exact, and becomes floating point only when it is shown.

pub mod capped;
pub mod difference;
pub mod estimate;
pub mod ratings;
pub mod spread;
pub mod sprt;
pub mod variety;

/// Adds in what was counted over later seeds. However the seeds are cut into parts, the sum is the same.
pub trait Merge {
    fn merge(&mut self, later: Self);
}

impl Merge for u64 {
    fn merge(&mut self, later: u64) {
        *self += later;
    }
}

/// Merges two lists of the same length, item by item.
impl<Item: Merge> Merge for Vec<Item> {
    fn merge(&mut self, later: Vec<Item>) {
        self.iter_mut().zip(later).for_each(|(own, later)| own.merge(later));
    }
}

/// Stores an integer as a string, because JavaScript would round it.
pub mod decimal {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(number: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}
