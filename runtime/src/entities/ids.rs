//! Finds an entity by its id when there are many entities. Several entities may have the same id.

use std::collections::hash_map::Entry;

use crate::value::{Obj, Value};
use crate::word_hasher::WordMap;

/// Making the index costs about as much as this many searches of all the entities.
const SEARCHES_BEFORE_INDEX: usize = 8;
const NO_PLACE: u32 = u32::MAX;

/// An index from ids to places. It is built only once plain searches have cost as much as building it, and from then
/// on each use adds the entities spawned since. The collector need not update it: it holds no positions in the heap,
/// and the id of a live entity keeps its word across a collection.
#[derive(Default)]
pub(super) struct Ids {
    /// How many places have been searched without the index.
    searched: usize,
    chains: WordMap<Chain>,
    /// For each place that the index covers, the next one with the same id.
    next: Vec<u32>,
}

/// The first and the last of the places that share an id. `Ids::next` links those in between.
struct Chain {
    first: u32,
    last: u32,
}

impl Ids {
    #[inline]
    pub fn has_index(&self) -> bool {
        !self.next.is_empty()
    }

    /// Drops the index. Call it whenever entities have moved to other places.
    #[inline]
    pub fn forget(&mut self) {
        self.searched = 0;
        if self.has_index() {
            *self = Ids::default();
        }
    }

    /// The first live place with this id.
    #[inline(never)]
    pub fn find(
        &mut self,
        id: Value,
        places: &[Obj],
        is_live: impl Fn(usize) -> bool,
        id_of: impl Fn(Obj) -> Value,
    ) -> Option<usize> {
        if !self.has_index() && self.searched < SEARCHES_BEFORE_INDEX * places.len() {
            let found = (0..places.len()).find(|&place| id_of(places[place]) == id && is_live(place));
            self.searched += found.unwrap_or(places.len());
            return found;
        }
        self.chains.reserve(places.len() - self.next.len());
        for &entity in &places[self.next.len()..] {
            self.add(id_of(entity));
        }
        let chain = self.chains.get_mut(&id.word())?;
        while !is_live(chain.first as usize) {
            if chain.first == chain.last {
                return None;
            }
            chain.first = self.next[chain.first as usize];
        }
        Some(chain.first as usize)
    }

    /// Adds the next place, whose entity has this id, to the index.
    fn add(&mut self, id: Value) {
        let place = self.next.len() as u32;
        self.next.push(NO_PLACE);
        match self.chains.entry(id.word()) {
            Entry::Occupied(mut chain) => {
                self.next[std::mem::replace(&mut chain.get_mut().last, place) as usize] = place;
            }
            Entry::Vacant(chain) => drop(chain.insert(Chain { first: place, last: place })),
        }
    }
}
