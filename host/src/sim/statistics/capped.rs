//! A map that stays small whatever keys a game makes up.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Merge;

/// A map that keeps only the `MAX` smallest keys. A key that is kept in the end was never dropped on the way, so its
/// value is complete in whatever order the keys arrived.
#[derive(Debug, Clone, PartialEq)]
pub struct Capped<Key, Value, const MAX: usize> {
    pub entries: BTreeMap<Key, Value>,
    /// Whether some keys were dropped.
    pub is_cut: bool,
}

impl<Key, Value, const MAX: usize> Default for Capped<Key, Value, MAX> {
    fn default() -> Self {
        Capped { entries: BTreeMap::new(), is_cut: false }
    }
}

impl<Key: Ord, Value: Default, const MAX: usize> Capped<Key, Value, MAX> {
    pub fn update<Borrowed>(&mut self, key: &Borrowed, change: impl FnOnce(&mut Value))
    where
        Borrowed: Ord + ToOwned<Owned = Key> + ?Sized,
        Key: Borrow<Borrowed>,
    {
        match self.entries.get_mut(key) {
            Some(value) => change(value),
            None => {
                change(self.entries.entry(key.to_owned()).or_default());
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        while self.entries.len() > MAX {
            self.entries.pop_last();
            self.is_cut = true;
        }
    }
}

impl<Key: Ord, Value: Default + Merge, const MAX: usize> Merge for Capped<Key, Value, MAX> {
    fn merge(&mut self, later: Self) {
        self.is_cut |= later.is_cut;
        later.entries.into_iter().for_each(|(key, value)| self.entries.entry(key).or_default().merge(value));
        self.trim();
    }
}

/// The map as a list of pairs, because JSON has only strings for keys.
#[derive(Serialize, Deserialize)]
struct Stored<Key, Value> {
    entries: Vec<(Key, Value)>,
    cut: bool,
}

impl<Key: Serialize, Value: Serialize, const MAX: usize> Serialize for Capped<Key, Value, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { entries: self.entries.iter().collect(), cut: self.is_cut }.serialize(serializer)
    }
}

impl<'de, Key: Ord + Deserialize<'de>, Value: Deserialize<'de>, const MAX: usize> Deserialize<'de>
    for Capped<Key, Value, MAX>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { entries, cut } = Stored::deserialize(deserializer)?;
        Ok(Capped { entries: entries.into_iter().collect(), is_cut: cut })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(keys: &[u8]) -> Capped<u8, u64, 3> {
        let mut counts = Capped::default();
        keys.iter().for_each(|key| counts.update(key, |count| *count += 1));
        counts
    }

    #[test]
    fn every_cut_of_the_input_gives_the_same_map() {
        let keys = [9, 5, 9, 7, 8, 2, 7, 5, 1, 9, 5];
        assert_eq!(count(&keys), Capped { entries: [(1, 1), (2, 1), (5, 3)].into(), is_cut: true });
        for cut in 0..keys.len() {
            let mut sum = count(&keys[..cut]);
            sum.merge(count(&keys[cut..]));
            assert_eq!(sum, count(&keys));
        }
    }
}
