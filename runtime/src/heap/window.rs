//! Windows: read-only arrays that show a run of another array's items without copying them.
//!
//! A window has three words. Its header holds the position of the other array, the *store*, in place of a
//! capacity. The second word says where the items are, as in any array. The third is the index in the store
//! at which they begin. A store may be pushed to, but the items that it has must never change.

use super::access::WordAccess;
use super::header::{ARRAY, FROZEN, Header, WINDOW};
use super::{Heap, Items};
use crate::fault::{Line, Result};
use crate::value::Arr;

pub(super) const WINDOW_SIZE: u32 = 3;

impl Arr {
    /// A window on `length` of this array's items, from the index `from` on.
    pub(crate) fn window(self, from: u32, length: u32, line: Line, heap: &mut Heap) -> Result<Arr> {
        let at = heap.allocate(WINDOW_SIZE, line)?;
        heap.set_all(at, window_words(self, self.items(heap), from, length), []);
        Ok(Arr(at))
    }
}

/// The three words of a window on `store`, whose items are `items`.
pub(super) fn window_words(store: Arr, items: Items, from: u32, length: u32) -> [i64; WINDOW_SIZE as usize] {
    debug_assert!(from + length <= items.length);
    let shown = Items { start: items.start + from, length };
    [Header::new(ARRAY | WINDOW | FROZEN, store.0).0, shown.word(), from.into()]
}
