//! Records which arrays and objects `controls` has made, without visiting any of them.
//!
//! Everything that one call of `controls` allocates lies in one span of the heap, and a later call may write any
//! container that begins in such a span. A collection moves containers and so makes the spans meaningless. The
//! collector therefore sets the flag `OWNED_BY_CONTROLS` on each container that it moves out of a span.

use std::ops::Range;

/// The spans of the heap that `controls` has allocated, in ascending order.
#[derive(Debug, Clone, Default)]
pub(super) struct OwnedSpans(Vec<Range<u32>>);

impl OwnedSpans {
    /// Adds a span, which must come after all the others.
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
