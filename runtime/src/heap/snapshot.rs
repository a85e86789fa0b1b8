//! Saves and restores a heap. Both are plain copies, because nothing in a heap depends on its address in memory.

use super::Heap;
use super::collect::Pacing;
use super::owned::OwnedSpans;
use crate::loose_table::LooseTable;
use crate::string_table::StringTable;

/// All of a heap but the top-level values. Handles that were valid when it was saved are so again once it is
/// restored, into any heap of the same game.
#[derive(Debug, Default)]
pub struct HeapSnapshot {
    words: Vec<i64>,
    owned_spans: OwnedSpans,
    strings: StringTable,
    loose: LooseTable,
    pacing: Pacing,
}

impl Clone for HeapSnapshot {
    fn clone(&self) -> HeapSnapshot {
        let mut strings = StringTable::default();
        strings.copy_from(&self.strings);
        let mut loose = LooseTable::default();
        loose.copy_from(&self.loose);
        HeapSnapshot {
            words: self.words.clone(),
            owned_spans: self.owned_spans.clone(),
            strings,
            loose,
            pacing: self.pacing,
        }
    }
}

impl Heap {
    /// Overwrites `snapshot`, in the memory that it already has.
    pub fn save(&self, snapshot: &mut HeapSnapshot) {
        snapshot.words.clear();
        snapshot.words.extend_from_slice(self.words.used_from(self.frozen_end));
        snapshot.owned_spans.copy_from(&self.owned_spans);
        snapshot.strings.copy_from(&self.strings);
        snapshot.loose.copy_from(&self.loose);
        snapshot.pacing = self.pacing;
    }

    pub fn restore(&mut self, snapshot: &HeapSnapshot) {
        self.words.replace_from(self.frozen_end, &snapshot.words);
        self.owned_spans.copy_from(&snapshot.owned_spans);
        self.strings.copy_from(&snapshot.strings);
        self.loose.copy_from(&snapshot.loose);
        self.joins.forget();
        self.pacing = snapshot.pacing;
        self.error = None;
    }
}
