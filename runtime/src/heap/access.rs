//! How far an operation on the heap trusts the code that calls it.
//!
//! A game's code is compiled twice from one source: a fast copy, and a checked copy for matches that take input
//! from strangers. The operations that generated code calls most are generic over [`Access`], so each copy gets its
//! own version of them.
//!
//! | The caller holds | Positions in the heap | The compiler's claims |
//! |---|---|---|
//! | A `Heap` or a `Context`: the runtime's own code | tested | not tested |
//! | `Cx<true>`: the checked copy | tested | tested |
//! | `Cx<false>`: the fast copy | not tested | relied on |
//!
//! A claim is something such as "this index is below the length" or "this value is an array". A test that fails
//! is a panic, which a server catches, and which then ends that one match.

use super::Heap;
use super::header::Header;
use crate::fault::{Line, Result};
use crate::value::Value;

/// A heap, or something that holds one.
pub trait Access {
    const CHECKS_POSITIONS: bool;
    const CHECKS_CLAIMS: bool;

    fn heap(&self) -> &Heap;
    fn heap_mut(&mut self) -> &mut Heap;
}

impl Access for Heap {
    const CHECKS_POSITIONS: bool = true;
    const CHECKS_CLAIMS: bool = false;

    #[inline(always)]
    fn heap(&self) -> &Heap {
        self
    }

    #[inline(always)]
    fn heap_mut(&mut self) -> &mut Heap {
        self
    }
}

/// Tests a claim of the compiler's, if `$access` checks claims or the build has debug assertions.
macro_rules! claim {
    ($access:expr, $fact:expr) => {
        if $crate::heap::access::checks_claims(&*$access) && !$fact {
            $crate::heap::access::false_claim(stringify!($fact));
        }
    };
}
pub(crate) use claim;

#[inline(always)]
pub(crate) fn checks_claims<A: Access>(_: &A) -> bool {
    A::CHECKS_CLAIMS || cfg!(debug_assertions)
}

#[cold]
#[inline(never)]
pub(crate) fn false_claim(fact: &str) -> ! {
    panic!("a game's code relied on `{fact}`, which is false; this is a bug in rulec")
}

/// The methods of `Words`, with the checks that this access asks for.
pub(super) trait WordAccess: Access {
    #[inline(always)]
    fn word(&self, container: u32, offset: usize) -> i64 {
        self.heap().words.load(container, offset, Self::CHECKS_POSITIONS)
    }

    #[inline(always)]
    fn header_of(&self, container: u32) -> Header {
        Header(self.word(container, 0))
    }

    #[inline(always)]
    fn set_word(&mut self, container: u32, offset: usize, word: i64) {
        self.heap_mut().words.store(container, offset, word, Self::CHECKS_POSITIONS);
    }

    #[inline(always)]
    fn half(&self, container: u32, half: usize) -> u32 {
        self.heap().words.load_half(container, half, Self::CHECKS_POSITIONS)
    }

    #[inline(always)]
    fn set_half(&mut self, container: u32, half: usize, bits: u32) {
        self.heap_mut().words.store_half(container, half, bits, Self::CHECKS_POSITIONS);
    }

    #[inline(always)]
    fn set_all<const HEAD: usize, const N: usize>(&mut self, at: u32, head: [i64; HEAD], values: [Value; N]) {
        self.heap_mut().words.store_all(at, head, values, Self::CHECKS_POSITIONS);
    }

    #[inline(always)]
    fn fill(&mut self, start: u32, length: usize, word: i64) {
        self.heap_mut().words.fill(start, length, word, Self::CHECKS_POSITIONS);
    }

    #[inline(always)]
    fn copy_to_new(&mut self, from: u32, to: u32, length: u32) {
        self.heap_mut().words.copy_to_new(from, to, length, Self::CHECKS_POSITIONS);
    }

    /// Allocates `count` words and returns their position. They hold old data until the caller writes them.
    #[inline(always)]
    fn reserve(&mut self, count: u32, line: Line) -> Result<u32> {
        self.heap_mut().allocate(count, line)
    }
}

impl<A: Access> WordAccess for A {}
