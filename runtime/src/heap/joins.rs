//! A cache of recent concatenations, because games build the same few keys again and again, as in `${x},${y}`. A
//! cached result may be a loose string, so a caller that needs an interned string must check for that.

use crate::value::{Str, Value};

pub(super) const MAX_PARTS: usize = 4;
const PLACES: usize = 1024;

/// The values that were joined. Unused places hold `g`, which can never be a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Parts([Value; MAX_PARTS]);

#[derive(Debug, Clone, Copy)]
struct Join {
    parts: Parts,
    result: Str,
    era: u32,
}

#[derive(Debug, Default)]
pub(super) struct Joins {
    /// The cache's entries. It is empty until the first join is remembered.
    places: Vec<Join>,
    /// Goes up whenever the ids of strings may have changed. An entry from an earlier era is ignored, so the cache
    /// is emptied without touching it.
    era: u32,
}

impl Parts {
    #[inline(always)]
    pub fn new<const N: usize>(parts: [Value; N]) -> Parts {
        Parts(std::array::from_fn(|index| if index < N { parts[index] } else { Value::G }))
    }

    #[inline(always)]
    fn place(self) -> usize {
        let mix = |hash: u32, part: &Value| (hash.rotate_left(5) ^ part.payload()).wrapping_mul(0x9E37_79B9);
        (self.0.iter().fold(0, mix) >> (u32::BITS - PLACES.ilog2())) as usize
    }
}

impl Joins {
    #[inline(always)]
    pub fn find(&self, parts: Parts) -> Option<Str> {
        let join = self.places.get(parts.place())?;
        (join.era == self.era && join.parts == parts).then_some(join.result)
    }

    pub fn remember(&mut self, parts: Parts, result: Str) {
        self.places.resize(PLACES, Join { parts: Parts::new([]), result, era: 0 });
        self.places[parts.place()] = Join { parts, result, era: self.era };
    }

    pub fn forget(&mut self) {
        self.era = self.era.wrapping_add(1);
        if self.era == 0 {
            self.places.clear();
        }
    }
}
