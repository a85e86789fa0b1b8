//! Avoids copying every entity each time that `g.entities` changes. As long as entities come and go only at the ends
//! of the list, each new `g.entities` is a window (see `heap/window.rs`) on the same array.

use crate::fault::{Line, Result};
use crate::heap::{Collector, Heap};
use crate::value::{Arr, Obj};

/// The array behind `g.entities`. The items of `store` in `from..to` are the oldest live entities, and there is at
/// least one. Entities spawned since the last listing are not in it yet.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    store: Arr,
    from: u32,
    to: u32,
}

impl Listing {
    /// Starts a listing. `store` must hold all the live entities, and must never be given to the game.
    pub fn of(store: Arr, heap: &Heap) -> Listing {
        Listing { store, from: 0, to: store.length(heap) as u32 }
    }

    pub fn count(self) -> usize {
        (self.to - self.from) as usize
    }

    pub fn window(self, line: Line, heap: &mut Heap) -> Result<Arr> {
        self.store.window(self.from, self.to - self.from, line, heap)
    }

    /// Takes in the entities that were spawned since.
    pub fn with(
        mut self,
        newer: impl ExactSizeIterator<Item = Obj>,
        line: Line,
        heap: &mut Heap,
    ) -> Result<Listing> {
        if newer.len() > 0 && i64::from(self.to) < self.store.length(heap) {
            // An earlier window may still show the items after `to`, so they cannot be overwritten. Continue in a
            // copy.
            let count = self.count() as u32;
            self =
                Listing::of(self.store.part(self.from, count, count + newer.len() as u32, line, heap)?, heap);
        }
        for entity in newer {
            self.to = self.store.push(entity, line, heap)? as u32;
        }
        Ok(self)
    }

    /// Takes a destroyed entity out of the listing. Returns `None`, which gives the listing up, if the entity is in
    /// the middle or if no more than half of the store would be live entities.
    pub fn without(mut self, entity: Obj, heap: &Heap) -> Option<Listing> {
        let [oldest, newest] =
            [self.from, self.to - 1].map(|index| self.store.item(index.into(), heap).as_object());
        if entity == oldest {
            self.from += 1;
        } else if entity == newest {
            self.to -= 1;
        } else if entity.0 < newest.0 {
            return None;
        }
        (2 * self.count() as i64 > self.store.length(heap)).then_some(self)
    }

    pub fn show_roots(&mut self, collector: &mut Collector<'_>) {
        collector.keep_array(&mut self.store);
    }
}
