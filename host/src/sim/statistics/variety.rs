//! How many different matches a seating has had, for as long as they are few.
//!
//! Bots that search are often deterministic. Then a thousand seeds are one match a thousand times over.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Merge;

/// The matches of this many seeds, from the first of the whole run, are also told apart by their inputs.
pub const PROBED_SEEDS: u64 = 100;
/// More distinct matches than this are not counted.
const FEW: usize = 10;
/// With fewer seeds than this, or than [`SEEDS_FOR_EACH`] for each distinct match, a repeat says little.
const LEAST_SEEDS: u64 = 10;
const SEEDS_FOR_EACH: u64 = 5;

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Variety {
    /// The distinct *courses* among all seeds. A course is how a match ended and how long it took. Counting them costs
    /// nothing, and is usually enough to show that the matches vary.
    pub courses: Distinct,
    /// The distinct matches among the first seeds, told apart by their inputs too. Those seeds must be played again for
    /// this, so it is done only while there are few courses.
    pub matches: Distinct,
    /// How many seeds `matches` has seen.
    pub seeds: u64,
}

/// A set of hashes, which stops growing at one more than [`FEW`].
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Distinct(BTreeSet<u64>);

impl Distinct {
    #[inline]
    pub fn add(&mut self, hash: u64) {
        if !self.are_many() {
            // Only 53 bits are kept, so that JavaScript can read the number exactly.
            self.0.insert(hash % (1 << 53));
        }
    }

    #[inline]
    fn are_many(&self) -> bool {
        self.0.len() > FEW
    }
}

impl Variety {
    pub fn is_rich(&self) -> bool {
        self.courses.are_many() || self.matches.are_many()
    }

    /// The number of distinct matches among the first seeds, if it is small enough to tell.
    pub fn few(&self) -> Option<usize> {
        let count = self.matches.0.len();
        (!self.is_rich() && self.seeds >= LEAST_SEEDS.max(SEEDS_FOR_EACH * count as u64)).then_some(count)
    }

    /// Whether two seeds have given different matches.
    pub fn varies(&self) -> bool {
        self.courses.0.len() > 1 || self.matches.0.len() > 1
    }

    /// Whether the seed has made no difference.
    pub fn is_fixed(&self) -> bool {
        self.few() == Some(1) && !self.varies()
    }
}

impl Merge for Variety {
    fn merge(&mut self, later: Variety) {
        later.courses.0.into_iter().for_each(|hash| self.courses.add(hash));
        later.matches.0.into_iter().for_each(|hash| self.matches.add(hash));
        self.seeds += later.seeds;
    }
}
