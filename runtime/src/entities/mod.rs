//! The live entities of a round, oldest first.
//!
//! Each entity has a *place*, which is its index in a vector. The entities lie in the same order in the heap, so a
//! binary search by heap position finds an entity's place. Removing an entity moves the later ones up if that is
//! cheap. Otherwise it leaves a *gap*, and all the gaps are closed at once later.

mod ids;
mod listing;

use crate::fault::{Line, Result};
use crate::heap::{Collector, Heap};
use crate::value::{Arr, Obj, Operand, Value};
use ids::Ids;
use listing::Listing;

/// With up to this many entities, a binary search is no quicker than a linear one.
const HANDFUL: usize = 32;
/// With up to this many entities, searching or copying them all is quicker than keeping an index of ids or a
/// listing.
const FEW: usize = 128;
/// With up to this many entities, moving the later ones up is quicker than closing a gap afterwards.
const MOST_MOVED: usize = 1024;

#[derive(Default)]
pub(crate) struct Entities {
    places: Vec<Obj>,
    /// Whether each place is a gap. It may be shorter than `places`, and is empty if there are no gaps.
    is_gap: Vec<bool>,
    /// Always 0 while there are few places.
    gaps: usize,
    /// Always empty while there are few places.
    ids: Ids,
    /// The array that `g.entities` last gave. It is reused until an entity is added or removed.
    list: Option<Arr>,
    listing: Option<Listing>,
}

impl Clone for Entities {
    fn clone(&self) -> Entities {
        let mut copy = Entities::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Entities) {
        let Entities { places, is_gap, gaps, ids: _, list, listing } = other;
        self.places.clone_from(places);
        self.is_gap.clone_from(is_gap);
        self.ids.forget();
        (self.gaps, self.list, self.listing) = (*gaps, *list, *listing);
    }
}

impl Entities {
    #[inline]
    pub fn count(&self) -> usize {
        self.places.len() - self.gaps
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Obj> {
        self.newest(self.count())
    }

    /// The same as `iter`, for a caller that goes through them all at once.
    #[inline]
    pub fn as_slice(&mut self) -> &[Obj] {
        if self.gaps > 0 {
            self.close_gaps();
        }
        &self.places
    }

    #[inline]
    pub fn at(&self, place: usize) -> Obj {
        self.places[place]
    }

    #[inline]
    pub fn place_of(&self, entity: Obj) -> Option<usize> {
        if self.places.len() <= HANDFUL {
            return self.places.iter().position(|&other| other == entity);
        }
        let place = self.places.binary_search_by_key(&entity.0, |other| other.0).ok()?;
        is_live(place, &self.is_gap).then_some(place)
    }

    /// Returns all the entities, indexed by place, if they are so few that a linear search is best.
    #[inline]
    pub fn few(&self) -> Option<&[Obj]> {
        (self.places.len() <= FEW).then_some(&self.places)
    }

    /// The place of the oldest entity that has this id. Use it only when `few` returns `None`.
    #[inline]
    pub fn place_of_id(&mut self, id: Value, id_of: impl Fn(Obj) -> Value) -> Option<usize> {
        debug_assert!(self.few().is_none());
        self.ids.find(id, &self.places, |place| is_live(place, &self.is_gap), id_of)
    }

    /// Adds an entity, which must have been allocated after all the others.
    #[inline]
    pub fn add(&mut self, entity: Obj) {
        debug_assert!(self.places.last().is_none_or(|last| last.0 < entity.0));
        self.places.push(entity);
        self.list = None;
    }

    #[inline]
    pub fn remove(&mut self, place: usize, heap: &Heap) {
        self.list = None;
        if let Some(listing) = self.listing {
            self.listing = listing.without(self.places[place], heap);
        }
        if self.places.len() <= MOST_MOVED && self.gaps == 0 && !self.ids.has_index() {
            self.places.remove(place);
            self.ids.forget();
        } else {
            self.leave_gap(place);
        }
    }

    /// Returns `g.entities`: a read-only array that later spawns and removals do not change.
    #[inline]
    pub fn list(&mut self, line: Line, heap: &mut Heap) -> Result<Arr> {
        match self.list {
            Some(list) => Ok(list),
            None => self.make_list(line, heap),
        }
    }

    pub fn clear(&mut self) {
        self.places.clear();
        self.is_gap.clear();
        self.ids.forget();
        (self.gaps, self.list, self.listing) = (0, None, None);
    }

    /// Shows the entities to the collector. This must come before any other root, because the collector lays objects
    /// out in the order in which it meets them, and `place_of` needs the entities to stay in order.
    pub fn show_roots(&mut self, collector: &mut Collector<'_>) {
        if self.gaps > 0 {
            self.close_gaps();
        }
        self.places.iter_mut().for_each(|entity| collector.keep_object(entity));
        debug_assert!(self.places.is_sorted_by_key(|entity| entity.0));
        self.list.iter_mut().for_each(|list| collector.keep_array(list));
        self.listing.iter_mut().for_each(|listing| listing.show_roots(collector));
    }

    fn make_list(&mut self, line: Line, heap: &mut Heap) -> Result<Arr> {
        let list = if let Some(listing) = self.listing {
            let listing = listing.with(self.newest(self.count() - listing.count()), line, heap)?;
            self.listing.insert(listing).window(line, heap)?
        } else {
            heap.touch(self.count() as u32, line)?;
            let copy = Arr::from_values(self.as_slice().iter().map(|entity| entity.value()), line, heap)?;
            if self.count() <= FEW {
                heap.freeze(copy.value());
                copy
            } else {
                self.listing.insert(Listing::of(copy, heap)).window(line, heap)?
            }
        };
        self.list = Some(list);
        Ok(list)
    }

    /// The newest `count` live entities, oldest first.
    fn newest(&self, count: usize) -> impl ExactSizeIterator<Item = Obj> {
        let live_from = |first| (first..self.places.len()).filter(|&place| is_live(place, &self.is_gap));
        let first = if count == self.count() { None } else { live_from(0).rev().take(count).last() };
        let mut places = live_from(first.unwrap_or(0));
        (0..count).map(move |_| self.places[places.next().expect("no more are asked for than are live")])
    }

    fn leave_gap(&mut self, place: usize) {
        self.is_gap.resize(self.places.len(), false);
        self.is_gap[place] = true;
        self.gaps += 1;
        if self.gaps > self.count() {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        let mut is_gap = self.is_gap.drain(..);
        self.places.retain(|_| is_gap.next() != Some(true));
        self.gaps = 0;
        self.ids.forget();
    }
}

#[inline]
fn is_live(place: usize, is_gap: &[bool]) -> bool {
    is_gap.get(place) != Some(&true)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::Arc;

    use super::*;
    use crate::schema::Schema;

    #[test]
    fn finding_and_removing_by_id_reads_each_id_a_few_times() {
        const COUNT: u32 = 20_000;
        let heap = Heap::new(Arc::new(Schema::new(&[], &[])), &[]);
        for (different_ids, stride) in [(COUNT, 1), (COUNT, COUNT - 1), (COUNT, 1237), (2, 1)] {
            let (mut entities, reads) = (Entities::default(), Cell::new(0));
            let id = |number: u32| i64::from(number % different_ids).value();
            let id_of = |entity: Obj| {
                reads.set(reads.get() + 1);
                id(entity.0)
            };
            (0..COUNT).for_each(|number| entities.add(Obj(number)));
            for number in (0..COUNT - MOST_MOVED as u32).map(|turn| turn * stride % COUNT) {
                assert_eq!(entities.place_of_id(Value::NULL, id_of), None);
                let place = entities.place_of_id(id(number), id_of).unwrap();
                assert_eq!(entities.at(place), Obj(number));
                let before = entities.places.len();
                entities.remove(place, &heap);
                let has_moved_others = entities.places.len() < before;
                assert!(!has_moved_others || entities.places.len() <= before / 2);
            }
            assert!(reads.get() < 30 * COUNT, "{} reads", reads.get());
        }
    }
}
