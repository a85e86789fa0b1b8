//! The heap's memory, and the project's only `unsafe`.
//!
//! Every method here takes `is_checked`, or always checks. With it, a position is tested against the end of the
//! heap, and a wrong one is a panic. So nothing that a caller passes can reach memory outside this match.
//!
//! Without `is_checked`, nothing is tested, and a wrong position is undefined behaviour. Only the fast copy of a
//! game's code asks for that (see `access.rs`). It trusts:
//!
//! - inference, for the kind of each value, the class of each object and the bounds of each index;
//! - lowering, the passes and the printer, to keep each access behind the test that justifies it;
//! - the collector, to update every handle that is used again;
//! - that the code was generated for this runtime, which `require_layout!` tests when it is compiled.
//!
//! None of that is proved. Debug builds, and so the tests, check every access of the fast copy too.
#![allow(unsafe_code)]

use std::marker::PhantomPinned;
use std::ops::Range;

use crate::value::Value;

const FIRST_CAPACITY: usize = 512;
const LOW_HALF: usize = cfg!(target_endian = "big") as usize;

#[derive(Debug)]
pub(super) struct Words {
    /// Initialised throughout, so that a word may be reserved before it is written.
    all: Vec<i64>,
    /// The address of `all`'s buffer. It is kept as a number and not as a pointer for the sake of `is_still_at`:
    /// rustc will replace a number by one that it knows to be equal, but will not do so for pointers.
    address: usize,
    /// How many words are in use. It is never more than the length of `all`.
    top: usize,
    /// Stops rustc from marking `&mut Words`, or a reference to a struct that holds one, as `noalias`. With that
    /// mark, rustc drops the assumption in `is_still_at` as obvious, and then loads `address` again after every
    /// write.
    _unmarked: PhantomPinned,
}

/// A `T` whose type also says whether the code that holds it checks each access to the heap.
#[repr(transparent)]
pub struct Marked<T, const CHECKED: bool>(pub(crate) T);

impl<T, const CHECKED: bool> Marked<T, CHECKED> {
    #[inline(always)]
    pub(crate) fn of(inner: &mut T) -> &mut Self {
        // SAFETY: the wrapper is transparent, and the new reference has the lifetime of the old one.
        unsafe { &mut *std::ptr::from_mut(inner).cast() }
    }
}

/// Reads a word of a game's static data.
#[inline(always)]
pub(super) fn read(words: &[i64], position: usize, is_checked: bool) -> i64 {
    if is_checked || cfg!(debug_assertions) {
        return words[position];
    }
    // SAFETY: the fast copy of a game is trusted; see the top of the file.
    unsafe { *words.as_ptr().add(position) }
}

/// Lets rustc rely on something that the compiler has shown. Only the fast copy of a game reaches this.
#[inline(always)]
pub(super) fn assume(fact: bool) {
    debug_assert!(fact);
    // SAFETY: the fast copy of a game is trusted; see the top of the file.
    unsafe { std::hint::assert_unchecked(fact) }
}

/// Converts a double to `i64`, or returns `None` if it does not fit. It is quicker than `as i64`, which has to
/// saturate.
#[inline(always)]
pub(crate) fn truncated(double: f64) -> Option<i64> {
    // SAFETY: the test has excluded NaN, and all that does not fit.
    (double.abs() < i64::MAX as f64).then(|| unsafe { double.to_int_unchecked() })
}

#[cold]
#[inline(never)]
fn outside_the_heap() -> ! {
    panic!("a game's code reached outside its heap, which is a bug in rulec")
}

impl Words {
    pub fn starting_with(image: &[i64]) -> Words {
        let mut words = Words { all: Vec::new(), address: 0, top: image.len(), _unmarked: PhantomPinned };
        words.resize(image.len() + FIRST_CAPACITY);
        words.all[..image.len()].copy_from_slice(image);
        words
    }

    /// Sets the length of `all` and updates `address`. Any code that may reallocate `all` must finish by calling
    /// this.
    fn resize(&mut self, length: usize) {
        self.all.reserve_exact(length.saturating_sub(self.all.len()));
        self.all.resize(length, 0);
        self.all.shrink_to_fit();
        self.address = self.all.as_mut_ptr().expose_provenance();
    }

    /// The address of a container, of which `count` words are about to be used from `offset` on.
    #[inline(always)]
    fn at(&self, container: u32, offset: usize, count: usize, is_checked: bool) -> *mut i64 {
        // With all three parts within 32 bits, the sum cannot overflow.
        let (offset, count) = (offset as u64, count as u64);
        let is_inside =
            || (offset | count) >> 32 == 0 && u64::from(container) + offset + count <= self.top as u64;
        if (is_checked || cfg!(debug_assertions)) && !is_inside() {
            outside_the_heap();
        }
        // SAFETY: the words are below `top`, by the test above or by trust; see the top of the file.
        unsafe { std::ptr::with_exposed_provenance_mut::<i64>(self.address).add(container as usize) }
    }

    /// Tells rustc that `address` has not changed. Call it after an unchecked write, which rustc would otherwise
    /// assume may have overwritten that field, so that it would load the field again.
    #[inline(always)]
    fn is_still_at(&self, address: usize, is_checked: bool) {
        if !is_checked {
            assume(self.address == address);
        }
    }

    #[inline(always)]
    pub fn get(&self, container: u32, offset: usize) -> i64 {
        self.load(container, offset, true)
    }

    #[inline(always)]
    pub fn set(&mut self, container: u32, offset: usize, word: i64) {
        self.store(container, offset, word, true);
    }

    #[inline(always)]
    pub fn load(&self, container: u32, offset: usize, is_checked: bool) -> i64 {
        // SAFETY: `at` was asked for this word.
        unsafe { *self.at(container, offset, 1, is_checked).add(offset) }
    }

    #[inline(always)]
    pub fn store(&mut self, container: u32, offset: usize, word: i64, is_checked: bool) {
        let address = self.address;
        // SAFETY: `at` was asked for this word.
        unsafe { *self.at(container, offset, 1, is_checked).add(offset) = word };
        self.is_still_at(address, is_checked);
    }

    /// Reads 32 bits with one load, where loading the whole word would need a shift too. `half` counts half words,
    /// and the low half of a word has the even number.
    #[inline(always)]
    pub fn load_half(&self, container: u32, half: usize, is_checked: bool) -> u32 {
        // SAFETY: `at` was asked for this word, and half a word is aligned for a `u32`.
        unsafe { *self.at(container, half / 2, 1, is_checked).cast::<u32>().add(half ^ LOW_HALF) }
    }

    #[inline(always)]
    pub fn store_half(&mut self, container: u32, half: usize, bits: u32, is_checked: bool) {
        let address = self.address;
        // SAFETY: as in `load_half`.
        unsafe { *self.at(container, half / 2, 1, is_checked).cast::<u32>().add(half ^ LOW_HALF) = bits };
        self.is_still_at(address, is_checked);
    }

    #[inline(always)]
    pub fn store_all<const HEAD: usize, const N: usize>(
        &mut self,
        container: u32,
        head: [i64; HEAD],
        values: [Value; N],
        is_checked: bool,
    ) {
        let (address, first) = (self.address, self.at(container, 0, HEAD + N, is_checked));
        // SAFETY: `at` was asked for these words, and a `Value` is a transparent word.
        unsafe {
            first.cast::<[i64; HEAD]>().write(head);
            first.add(HEAD).cast::<[Value; N]>().write(values);
        }
        self.is_still_at(address, is_checked);
    }

    #[inline(always)]
    pub fn fill(&mut self, start: u32, length: usize, word: i64, is_checked: bool) {
        let address = self.address;
        // SAFETY: `at` was asked for these words.
        unsafe { std::slice::from_raw_parts_mut(self.at(start, 0, length, is_checked), length) }.fill(word);
        self.is_still_at(address, is_checked);
    }

    /// Copies into words that were just allocated. For a few words, a loop here is quicker than a call of `memmove`.
    #[inline(always)]
    pub fn copy_to_new(&mut self, from: u32, to: u32, length: u32, is_checked: bool) {
        if length > 16 {
            return self.copy(from, to, length);
        }
        let (address, length) = (self.address, length as usize);
        let (from, to) = (self.at(from, 0, length, is_checked), self.at(to, 0, length, is_checked));
        // SAFETY: `at` was asked for both runs. The last pair overlaps the one before if the length is odd.
        unsafe {
            let copy_pair =
                |index| to.add(index).cast::<[i64; 2]>().write(from.add(index).cast::<[i64; 2]>().read());
            match length {
                0 => {}
                1 => to.write(from.read()),
                _ => {
                    (0..length - 2).step_by(2).for_each(copy_pair);
                    copy_pair(length - 2);
                }
            }
        }
        self.is_still_at(address, is_checked);
    }

    #[inline(always)]
    pub fn top(&self) -> u32 {
        self.top as u32
    }

    pub fn capacity(&self) -> usize {
        self.all.len()
    }

    #[inline(always)]
    pub fn has_room(&self, count: u32) -> bool {
        self.top + count as usize <= self.all.len()
    }

    /// Takes `count` more words and returns their position. Call it only after `has_room` or `grow` has returned
    /// true.
    #[inline(always)]
    pub fn bump(&mut self, count: u32) -> u32 {
        debug_assert!(self.has_room(count));
        let start = self.top;
        self.top += count as usize;
        start as u32
    }

    /// Makes room for `count` more words, unless that takes more than `limit` or than the machine has.
    pub fn grow(&mut self, count: u32, limit: usize) -> bool {
        let limit = limit.min(u32::MAX as usize);
        let needed = self.top + count as usize;
        let length = needed.max(self.all.len() + self.all.len() / 2).min(limit);
        if needed > limit || self.all.try_reserve_exact(length.saturating_sub(self.all.len())).is_err() {
            return false;
        }
        self.resize(length);
        true
    }

    /// Gives memory back, down to `length` words.
    pub fn shrink_to(&mut self, length: usize) {
        if length < self.all.len() {
            self.resize(length.max(self.top));
        }
    }

    #[inline]
    pub fn truncate(&mut self, top: u32) {
        self.top = self.top.min(top as usize);
    }

    /// Replaces everything from `start` on.
    pub fn replace_from(&mut self, start: u32, words: &[i64]) {
        let top = start as usize + words.len();
        if top > self.all.len() {
            self.resize(top + top / 4);
        }
        self.top = top;
        self.all[start as usize..self.top].copy_from_slice(words);
    }

    pub fn used_from(&self, start: u32) -> &[i64] {
        &self.all[start as usize..self.top]
    }

    #[inline]
    pub fn slice(&self, start: u32, length: u32) -> &[i64] {
        &self.all[span(start, length)]
    }

    /// All the words before `start`, and `length` words from there on.
    #[inline]
    pub fn split_before(&mut self, start: u32, length: u32) -> (&[i64], &mut [i64]) {
        let (before, rest) = self.all.split_at_mut(start as usize);
        (before, &mut rest[..length as usize])
    }

    #[inline]
    pub fn slice_mut(&mut self, start: u32, length: u32) -> &mut [i64] {
        &mut self.all[span(start, length)]
    }

    #[inline]
    pub fn copy(&mut self, from: u32, to: u32, length: u32) {
        self.all.copy_within(span(from, length), to as usize);
    }
}

#[inline(always)]
fn span(start: u32, length: u32) -> Range<usize> {
    start as usize..start as usize + length as usize
}
