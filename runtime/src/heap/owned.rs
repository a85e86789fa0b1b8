//! Remembers what `controls` has made, without looking at any of it.
//!
//! All that one call allocates is one span of the heap, and a later call may write whatever begins in such
//! a span. The collector ends the spans, so it gives the flag `OWNED_BY_CONTROLS` to what it moves out of one.

use std::ops::Range;

/// In ascending order.
#[derive(Debug, Clone, Default)]
pub(super) struct OwnedSpans(Vec<Range<u32>>);

impl OwnedSpans {
    /// `span` comes after all the others.
    pub fn add(&mut self, span: Range<u32>) {
        debug_assert!(self.0.last().is_none_or(|last| last.end <= span.start));
        self.0.push(span);
    }

    /// No position below this one is in a span.
    pub fn start(&self) -> u32 {
        self.0.first().map_or(u32::MAX, |first| first.start)
    }

    #[cold]
    #[inline(never)]
    pub fn contains(&self, position: u32) -> bool {
        let index = self.0.partition_point(|span| span.end <= position);
        self.0.get(index).is_some_and(|span| span.start <= position)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub fn copy_from(&mut self, other: &OwnedSpans) {
        self.0.clone_from(&other.0);
    }
}
