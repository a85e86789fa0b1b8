//! Adds items at the front of an array, in amortised constant time.
//!
//! When `unshift` is called on a long array, the array gets the flag `FRONT_ROOM` and its items move to a new place:
//!
//! ```text
//! | FENCE | free words | items | spare capacity |
//! ```
//!
//! Every word between the fence and the first item is free, so `shift` adds to the room in front without having to
//! know about it. Any code that moves the items must write a new fence or clear the flag.

use super::access::WordAccess;
use super::header::{FRONT_ROOM, Header};
use super::{Heap, Items, MAX_LENGTH};
use crate::fault::{Line, Result};
use crate::value::{Arr, Value};

/// Marks where the room in front of the items ends. It is the word of `g`, which no array can hold, so an item left
/// behind by `shift` is never mistaken for it.
pub(super) const FENCE: i64 = Value::G.word();
/// Up to this length, moving the items up is as quick as keeping room.
const SHORT: u32 = 32;

impl Arr {
    /// Gives the new length.
    pub fn unshift(self, values: &[Value], line: Line, heap: &mut Heap) -> Result<i64> {
        let length = self.length(heap);
        let new_length = heap.array_length(length + values.len() as i64, line)?;
        if new_length <= SHORT {
            self.resize(new_length.into(), line, heap)?;
            self.copy_to(0, length as u32, self, values.len() as u32, heap);
            (0..).zip(values).for_each(|(index, &value)| self.put(index, value, heap));
        } else {
            values.iter().rev().try_for_each(|&value| self.push_front(value, line, heap))?;
        }
        Ok(new_length.into())
    }

    #[inline]
    fn push_front(self, value: Value, line: Line, heap: &mut Heap) -> Result<()> {
        if !heap.header(self.0).has(FRONT_ROOM) || heap.words.get(self.items(heap).start - 1, 0) == FENCE {
            self.make_front_room(line, heap)?;
        }
        let (header, Items { start, length }) = (heap.header(self.0), self.items(heap));
        // Cap the capacity, because `push` tests the limit on an array's length only when the array is full.
        let capacity = (header.payload() + 1).min(MAX_LENGTH as u32);
        let items = Items { start: start - 1, length: length + 1 };
        heap.set_all(self.0, [header.with_payload(capacity).0, items.word()], []);
        heap.words.set(items.start, 0, value.word());
        Ok(())
    }

    /// Moves the items to a place with free words in front. It keeps spare capacity at the back too, so that
    /// alternating `push` and `unshift` does not move the items each time.
    #[cold]
    fn make_front_room(self, line: Line, heap: &mut Heap) -> Result<()> {
        let (header, Items { start, length }) = (heap.header(self.0), self.items(heap));
        let room = length / 2 + 1;
        let capacity = header.payload().min(length + room);
        let fence = heap.allocate(1 + room + capacity, line)?;
        heap.words.set(fence, 0, FENCE);
        heap.fill(fence + 1, room as usize, 0);
        let items = Items { start: fence + 1 + room, length };
        heap.words.copy(start, items.start, length);
        heap.set_all(self.0, [header.with_payload(capacity).0 | FRONT_ROOM, items.word()], []);
        Ok(())
    }

    /// Clears the flag `FRONT_ROOM`. Call it when the items have moved to a place without a fence.
    pub(super) fn forget_front_room(self, heap: &mut Heap) {
        let Header(header) = heap.header(self.0);
        heap.words.set(self.0, 0, header & !FRONT_ROOM);
    }
}
