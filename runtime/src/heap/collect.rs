//! The collector, which runs between frames and in loops that make much garbage. It copies what the roots reach,
//! breadth first, so that no depth of nesting can overflow the stack, and garbage costs nothing.

use super::front::FENCE;
use super::header::{ARRAY, FRONT_ROOM, Header, MOVED, OWNED_BY_CONTROLS, TABLE, WINDOW};
use super::owned::OwnedSpans;
use super::table::WORDS_PER_ENTRY;
use super::window::{WINDOW_SIZE, window_words};
use super::words::Words;
use super::{Heap, Items};
use crate::value::{Arr, Obj, Operand, Str, Value};

/// The least garbage that may build up between two collections. It is small enough to stay in the processor's
/// caches, and to be cheap to copy into a snapshot.
const MIN_GARBAGE_WORDS: usize = 4096;
/// The *slack* says how much may be allocated before the next collection, as a multiple of what survived the last.
const TIGHT_SLACK: usize = 4;
const LOOSE_SLACK: usize = 48;
const MIN_STRING_BYTES: usize = 8192;
/// Inside a call, a collection that is due is put off for this many more words, in the hope that the frame ends
/// first. Debug builds do not put it off, so that tests and the fuzzer often collect inside calls.
const PATIENCE_WORDS: usize = if cfg!(debug_assertions) { 0 } else { 1 << 16 };

/// The sizes at which the next collection is due. Each is a multiple of what survived the last collection, which
/// keeps the cost of collecting proportional to what is allocated.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pacing {
    words: usize,
    string_bytes: usize,
    /// The threshold inside a call. Generated code tests only this field, so `note_strings` sets it to 0 once the
    /// strings have passed `string_bytes_in_call`.
    words_in_call: usize,
    string_bytes_in_call: usize,
}

impl Pacing {
    #[inline]
    pub fn note_strings(&mut self, bytes: usize) {
        if bytes > self.string_bytes_in_call {
            self.words_in_call = 0;
        }
    }
}

impl Default for Pacing {
    fn default() -> Pacing {
        Pacing {
            words: MIN_GARBAGE_WORDS,
            string_bytes: MIN_STRING_BYTES,
            words_in_call: MIN_GARBAGE_WORDS + PATIENCE_WORDS,
            string_bytes_in_call: MIN_STRING_BYTES + 8 * PATIENCE_WORDS,
        }
    }
}

/// A collection in progress. The caller passes every root to one of the `keep` methods, which updates the root to
/// its new position.
pub struct Collector<'heap> {
    old: &'heap mut Words,
    survivors: &'heap mut Vec<i64>,
    frozen_end: u32,
    owned_spans: &'heap OwnedSpans,
    /// Where the first of `owned_spans` starts. Comparing with it spares most games the search of the spans.
    first_owned: u32,
    first_made_id: u32,
    sweeps_strings: bool,
    /// Which interned and which loose strings are still in use. Both are empty when strings are not being collected.
    interned_marks: Vec<bool>,
    loose_marks: Vec<bool>,
}

impl Heap {
    #[inline]
    pub fn wants_collection(&self) -> bool {
        (self.words.top() - self.frozen_end) as usize > self.pacing.words
            || self.string_bytes() > self.pacing.string_bytes
    }

    #[inline(always)]
    pub(crate) fn wants_collection_in_call(&self) -> bool {
        (self.words.top() - self.frozen_end) as usize >= self.pacing.words_in_call
    }

    /// Collects garbage. `roots` must show each root to the collector exactly once. Any handle that it does not show
    /// becomes invalid.
    pub fn collect(&mut self, roots: impl FnOnce(&mut Collector<'_>)) {
        self.collect_with_slack(TIGHT_SLACK, roots);
    }

    /// Like `collect`, but lets more garbage build up before the next collection. That saves time and makes a
    /// snapshot larger.
    pub(crate) fn collect_seldom(&mut self, roots: impl FnOnce(&mut Collector<'_>)) {
        self.collect_with_slack(LOOSE_SLACK, roots);
    }

    /// Like `collect`, for use inside a call. What is alive now may be garbage when the frame ends, so it makes
    /// another collection due then.
    pub(crate) fn collect_in_call(&mut self, roots: impl FnOnce(&mut Collector<'_>)) {
        let after_frame = std::mem::replace(&mut self.pacing.string_bytes, self.pacing.string_bytes_in_call);
        self.collect(roots);
        (self.pacing.words, self.pacing.string_bytes) = (0, after_frame);
    }

    fn collect_with_slack(&mut self, slack: usize, roots: impl FnOnce(&mut Collector<'_>)) {
        let used = self.words.top() as usize;
        let sweeps_strings = self.string_bytes() > self.pacing.string_bytes;
        self.survivors.clear();
        let unmarked = |count: u32| vec![false; if sweeps_strings { count as usize } else { 0 }];
        let mut collector = Collector {
            first_made_id: self.first_made_id(),
            sweeps_strings,
            interned_marks: unmarked(self.strings.count()),
            loose_marks: unmarked(self.loose.count()),
            old: &mut self.words,
            survivors: &mut self.survivors,
            frozen_end: self.frozen_end,
            owned_spans: &self.owned_spans,
            first_owned: self.owned_spans.start(),
        };
        roots(&mut collector);
        collector.follow_references();
        let Collector { interned_marks, loose_marks, .. } = collector;

        self.words.replace_from(self.frozen_end, &self.survivors);
        self.owned_spans.clear();
        let live = self.survivors.len();
        // Near the limit, garbage may take only half of the room that is left.
        let room = (self.guards.memory / 8).saturating_sub(live) / 2;
        self.pacing.words = live + garbage_allowance(live, slack).min(room);
        self.pacing.words_in_call = self.pacing.words + PATIENCE_WORDS;
        if sweeps_strings {
            self.strings.retain(&interned_marks);
            self.loose.retain(&loose_marks);
            self.joins.forget();
            self.pacing.string_bytes =
                2 * self.string_bytes() + live + MIN_STRING_BYTES * slack / TIGHT_SLACK;
            self.pacing.string_bytes_in_call = self.pacing.string_bytes + 8 * PATIENCE_WORDS;
        }
        // Give memory back once a burst of allocation is over. `used` counts as needed, so that a bot that allocates
        // much in every frame does not shrink and regrow the heap each time.
        let needed = used.max(self.frozen_end as usize + self.pacing.words);
        if self.words.capacity() > 8 * needed + (1 << 17) {
            self.words.shrink_to(2 * needed);
            self.survivors.shrink_to(2 * live);
        }
    }
}

fn garbage_allowance(live: usize, slack: usize) -> usize {
    const PLENTY: usize = 1 << 16;
    (slack * live).min(PLENTY).max(live).max(MIN_GARBAGE_WORDS)
}

#[inline]
fn is_window(header: Header) -> bool {
    header.0 & (ARRAY | WINDOW) == ARRAY | WINDOW
}

impl Collector<'_> {
    #[inline]
    pub fn keep(&mut self, root: &mut Value) {
        if root.is_reference() {
            *root = root.moved_to(self.evacuate(root.payload()));
        } else if self.sweeps_strings && root.is_simple() {
            self.keep_string(Str(root.payload()));
        }
    }

    #[inline]
    pub(crate) fn keep_object(&mut self, root: &mut Obj) {
        root.0 = self.evacuate(root.0);
    }

    #[inline]
    pub fn keep_array(&mut self, root: &mut Arr) {
        root.0 = self.evacuate(root.0);
    }

    /// Marks a string as in use. A string's id never changes, so the root needs no update.
    #[inline]
    pub(crate) fn keep_string(&mut self, root: Str) {
        let (marks, number) = match root.loose_number() {
            Some(number) => (&mut self.loose_marks, number),
            None => (&mut self.interned_marks, root.0.wrapping_sub(self.first_made_id)),
        };
        if let Some(mark) = marks.get_mut(number as usize) {
            *mark = true;
        }
    }

    #[inline]
    fn evacuate(&mut self, at: u32) -> u32 {
        if at < self.frozen_end {
            return at;
        }
        let header = Header(self.old.get(at, 0));
        if header.has(MOVED) {
            return header.payload();
        }
        if is_window(header) {
            return self.evacuate_window(at, header);
        }
        let moved = self.frozen_end + self.survivors.len() as u32;
        if header.has(ARRAY | TABLE) {
            self.copy_with_items(at, header, moved);
        } else {
            let mut size = header.record_size();
            self.survivors.extend_from_slice(self.old.slice(at, size));
            for _ in 0..header.part_count() {
                let part = self.old.slice(at + size, Header(self.old.get(at + size, 0)).record_size());
                let part_size = part.len() as u32;
                self.survivors.extend_from_slice(part);
                self.old.set(at + size, 0, Header::new(MOVED, moved + size).0);
                size += part_size;
            }
        }
        if at >= self.first_owned && self.owned_spans.contains(at) {
            self.mark_owned(moved, header.part_count());
        }
        self.old.set(at, 0, Header::new(MOVED, moved).0);
        moved
    }

    /// Lets `controls` go on writing a container that has just been moved, and its embedded parts.
    fn mark_owned(&mut self, moved: u32, parts: u8) {
        let mut next = (moved - self.frozen_end) as usize;
        for _ in 0..=parts {
            self.survivors[next] |= OWNED_BY_CONTROLS;
            next += Header(self.survivors[next]).record_size() as usize;
        }
    }

    /// Moves a window and its store. Windows on the same store still share its items afterwards.
    #[cold]
    fn evacuate_window(&mut self, at: u32, header: Header) -> u32 {
        let store = self.evacuate(header.payload());
        let items = Items::from_word(self.survivors[(store - self.frozen_end) as usize + 1]);
        let (from, length) = (self.old.get(at, 2) as u32, Items::from_word(self.old.get(at, 1)).length);
        let moved = self.frozen_end + self.survivors.len() as u32;
        self.survivors.extend(window_words(Arr(store), items, from, length));
        self.old.set(at, 0, Header::new(MOVED, moved).0);
        moved
    }

    fn copy_with_items(&mut self, at: u32, header: Header, moved: u32) {
        let Items { start, length } = Items::from_word(self.old.get(at, 1));
        if header.has(TABLE) {
            self.survivors.extend([header.0, Items { start: moved + 2, length }.word()]);
            self.survivors.extend_from_slice(self.old.slice(start, header.payload() * WORDS_PER_ENTRY));
        } else {
            let room = length / 4 + 2;
            let capacity = header.payload().min(length + room);
            let front = if header.has(FRONT_ROOM) { 1 + room } else { 0 };
            let items = Items { start: moved + 2 + front, length };
            self.survivors.extend([header.with_payload(capacity).0, items.word()]);
            if front > 0 {
                self.survivors.push(FENCE);
                self.survivors.resize(self.survivors.len() + room as usize, 0);
            }
            self.survivors.extend_from_slice(self.old.slice(start, length));
            self.survivors.resize(self.survivors.len() + (capacity - length) as usize, 0);
        }
    }

    fn follow_references(&mut self) {
        let mut next = 0;
        while let Some(&word) = self.survivors.get(next) {
            let header = Header(word);
            let (first, count, size) = if is_window(header) {
                (next, 0, WINDOW_SIZE)
            } else if header.has(ARRAY | TABLE) {
                let Items { start, length } = Items::from_word(self.survivors[next + 1]);
                let first = (start - self.frozen_end) as usize;
                let (values, words) = if header.has(TABLE) { (2, WORDS_PER_ENTRY) } else { (1, 1) };
                (first, (length * values) as usize, (first - next) as u32 + header.payload() * words)
            } else {
                (next + 1, header.slot_count(), header.record_size())
            };
            for position in first..first + count {
                let mut value = Value::from_word(self.survivors[position]);
                if !value.is_number() {
                    self.keep(&mut value);
                    self.survivors[position] = value.word();
                }
            }
            next += size as usize;
        }
    }
}
