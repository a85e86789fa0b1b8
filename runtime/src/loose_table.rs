//! The texts of loose strings, each with a number that stays the same for as long as the text is kept.
//!
//! Short texts lie side by side in one string. A long one is a run of a buffer, and shares it with the texts
//! that were made by adding to either of its ends.

use std::ops::Range;

/// A text of up to this many bytes is copied rather than extended.
const SHORT_BYTES: usize = 128;
const NO_BUFFER: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
struct Entry {
    /// `NO_BUFFER` for a short text.
    buffer: u32,
    start: u32,
    end: u32,
    /// The length in UTF-16.
    units: u32,
}

#[derive(Debug)]
struct Buffer {
    text: String,
    /// How many bytes at the front are free. They are NULs, which are one byte each in UTF-8, so any run of them can
    /// be replaced without splitting a character.
    room: usize,
}

#[derive(Debug, Default)]
pub(crate) struct LooseTable {
    short: String,
    buffers: Vec<Buffer>,
    entries: Vec<Entry>,
    /// The numbers of entries that were dropped, to be used again.
    free: Vec<u32>,
    bytes: usize,
}

impl Entry {
    fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Clone for Buffer {
    fn clone(&self) -> Buffer {
        Buffer { text: self.text.clone(), room: self.room }
    }

    fn clone_from(&mut self, other: &Buffer) {
        self.text.clone_from(&other.text);
        self.room = other.room;
    }
}

impl LooseTable {
    /// One more than the highest number.
    pub fn count(&self) -> u32 {
        self.entries.len() as u32
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn text(&self, number: u32) -> &str {
        let entry = self.entries[number as usize];
        let all = self.buffers.get(entry.buffer as usize).map_or(&self.short, |buffer| &buffer.text);
        &all[entry.span()]
    }

    #[inline]
    pub fn units(&self, number: u32) -> u32 {
        self.entries[number as usize].units
    }

    #[inline]
    pub fn is_long(&self, number: u32) -> bool {
        self.entries[number as usize].buffer != NO_BUFFER
    }

    /// Adds the text that `pieces` make together. If it is long, `room` bytes are left free in front of it.
    pub fn add(&mut self, pieces: Pieces<'_>, room: usize) -> u32 {
        let Pieces { before, middle, after, units } = pieces;
        let middle = middle.map_or("", |number| self.text(number));
        let length = before.len() + middle.len() + after.len();
        if length <= SHORT_BYTES {
            debug_assert!(middle.is_empty());
            let start = self.short.len();
            self.short.extend([before, after]);
            self.bytes += length;
            return self.add_entry(NO_BUFFER, start..start + length, units);
        }
        let mut text = "\0".repeat(room);
        text.reserve_exact(length);
        text.extend([before, middle, after]);
        self.bytes += text.len() + size_of::<Buffer>();
        self.buffers.push(Buffer { text, room });
        self.add_entry(self.buffers.len() as u32 - 1, room..room + length, units)
    }

    /// Whether there is a middle piece, and its buffer is free where the other two belong.
    pub fn can_extend(&self, pieces: Pieces<'_>) -> bool {
        let Some(middle) = pieces.middle else { return false };
        let entry = self.entries[middle as usize];
        let (span, buffer) = (entry.span(), &self.buffers[entry.buffer as usize]);
        (pieces.before.is_empty() || span.start == buffer.room && pieces.before.len() <= buffer.room)
            && (pieces.after.is_empty() || span.end == buffer.text.len())
    }

    /// Like `add`, but writes around the middle piece and does not copy it. Call it only after `can_extend` has
    /// returned true.
    pub fn extend(&mut self, pieces: Pieces<'_>) -> u32 {
        let Pieces { before, middle, after, units } = pieces;
        let entry = self.entries[middle.expect("only a middle piece can be extended") as usize];
        let (span, buffer) = (entry.span(), &mut self.buffers[entry.buffer as usize]);
        if !before.is_empty() {
            buffer.room -= before.len();
            buffer.text.replace_range(buffer.room..span.start, before);
        }
        buffer.text.push_str(after);
        self.bytes += after.len();
        self.add_entry(entry.buffer, span.start - before.len()..span.end + after.len(), units)
    }

    /// Drops the texts whose numbers are not marked, and trims each buffer to the part that the remaining texts use.
    pub fn retain(&mut self, marks: &[bool]) {
        let count = marks.iter().rposition(|&is_marked| is_marked).map_or(0, |last| last + 1);
        let (kept, free): (Vec<u32>, Vec<u32>) =
            (0..count as u32).partition(|&number| marks[number as usize]);
        let mut covered: Vec<Option<Range<usize>>> = vec![None; self.buffers.len()];
        for entry in kept.iter().map(|&number| self.entries[number as usize]) {
            if let Some(span) = covered.get_mut(entry.buffer as usize) {
                let span = span.get_or_insert(entry.span());
                *span = span.start.min(entry.start as usize)..span.end.max(entry.end as usize);
            }
        }
        // For each old buffer, its new index and how many bytes it lost at the front.
        let mut moves = Vec::with_capacity(covered.len());
        for (mut buffer, span) in std::mem::take(&mut self.buffers).into_iter().zip(covered) {
            moves.push((self.buffers.len() as u32, span.clone().map_or(0, |span| buffer.trim_to(span))));
            self.buffers.extend(span.map(|_| buffer));
        }
        let mut short = String::new();
        for &number in &kept {
            let entry = &mut self.entries[number as usize];
            let (buffer, start) = match moves.get(entry.buffer as usize) {
                Some(&(buffer, lost)) => (buffer, entry.start - lost as u32),
                None => {
                    let start = short.len() as u32;
                    short.push_str(&self.short[entry.span()]);
                    (NO_BUFFER, start)
                }
            };
            *entry = Entry { buffer, start, end: start + (entry.end - entry.start), ..*entry };
        }
        self.entries.truncate(count);
        self.entries.shrink_to(4 * count + 256);
        let long: usize = self.buffers.iter().map(|buffer| buffer.text.len() + size_of::<Buffer>()).sum();
        self.bytes = short.len() + long + kept.len() * size_of::<Entry>();
        (self.short, self.free) = (short, free);
    }

    pub fn clear(&mut self) {
        self.copy_from(&LooseTable::default());
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub fn copy_from(&mut self, other: &LooseTable) {
        let LooseTable { short, buffers, entries, free, bytes } = other;
        self.short.clone_from(short);
        self.buffers.clone_from(buffers);
        self.entries.clone_from(entries);
        self.free.clone_from(free);
        self.bytes = *bytes;
    }

    fn add_entry(&mut self, buffer: u32, span: Range<usize>, units: u32) -> u32 {
        let entry = Entry { buffer, start: span.start as u32, end: span.end as u32, units };
        self.bytes += size_of::<Entry>();
        let Some(number) = self.free.pop() else {
            self.entries.push(entry);
            return self.count() - 1;
        };
        self.entries[number as usize] = entry;
        number
    }
}

impl Buffer {
    /// Cuts the buffer down to `span`, and keeps the free room too if it lies right before `span`. Returns how many
    /// bytes were cut from the front.
    fn trim_to(&mut self, span: Range<usize>) -> usize {
        self.text.truncate(span.end);
        let lost = if span.start == self.room { 0 } else { span.start };
        if lost > 0 {
            self.text.drain(..lost);
            self.room = 0;
        }
        self.text.shrink_to(2 * self.text.len());
        lost
    }
}

/// A new text in three pieces.
#[derive(Clone, Copy)]
pub(crate) struct Pieces<'text> {
    pub before: &'text str,
    /// The number of a long text that is in the table.
    pub middle: Option<u32>,
    pub after: &'text str,
    /// The length of the whole in UTF-16.
    pub units: u32,
}
