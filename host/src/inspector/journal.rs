//! The effects of a match, or its calls of `console.log`, in the order in which they came.

use serde::Serialize;

/// The most that a journal keeps, so that a game that prints in a long loop cannot fill the memory.
const MAX_BYTES: usize = 128 << 20;
/// How many entries the page lists.
const MOST_SHOWN: usize = 200;

#[derive(Serialize)]
pub struct Entry<Content> {
    /// The frame, as `run` numbers it. The trace lists an effect of `setup` under the round's first played frame.
    pub frame: u64,
    /// The timeline's position just after the entry came.
    #[serde(skip)]
    pub position: u64,
    #[serde(skip)]
    pub bytes: usize,
    #[serde(flatten)]
    pub content: Content,
}

pub struct Journal<Content> {
    entries: Vec<Entry<Content>>,
    bytes: usize,
}

impl<Content> Journal<Content> {
    pub fn new() -> Self {
        Journal { entries: Vec::new(), bytes: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MAX_BYTES
    }

    pub fn add(&mut self, entry: Entry<Content>) {
        if !self.is_full() {
            self.bytes += size_of_val(&entry) + entry.bytes;
            self.entries.push(entry);
        }
    }

    /// The latest entries that have come by `position`, and whose frame is not after `frame`.
    pub fn latest(&self, position: u64, frame: Option<u64>) -> &[Entry<Content>] {
        let end =
            self.entries.partition_point(|entry| entry.position <= position && Some(entry.frame) <= frame);
        &self.entries[end.saturating_sub(MOST_SHOWN)..end]
    }

    /// The entries that came at exactly this position.
    pub fn at(&self, position: u64) -> &[Entry<Content>] {
        let so_far = &self.entries[..self.entries.partition_point(|entry| entry.position <= position)];
        &so_far[so_far.partition_point(|entry| entry.position < position)..]
    }

    pub fn forget_after(&mut self, position: u64) {
        let kept = self.entries.partition_point(|entry| entry.position <= position);
        self.bytes -=
            self.entries.drain(kept..).map(|entry| size_of_val(&entry) + entry.bytes).sum::<usize>();
    }
}
