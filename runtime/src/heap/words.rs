//! The heap's memory, and the project's only `unsafe`.
//!
//! Single words are read and written without a bounds check. That is sound because a position is always
//! inside a container: handles come only from `Heap::allocate` and the game's image, the collector
//! updates every one that is kept, the vector never shrinks below `top`, array indexes are checked against
//! the length, and the compiler proves each record's class before it names a slot. Debug builds, and so the
//! tests, check every access.
#![allow(unsafe_code)]

use std::ops::Range;

use crate::value::Value;

const FIRST_CAPACITY: usize = 512;
const LOW_HALF: usize = cfg!(target_endian = "big") as usize;

#[derive(Debug)]
pub(super) struct Words {
    /// Initialised throughout, so that a word may be reserved before it is written.
    all: Vec<i64>,
    /// Where `all` is. It is a number because rustc substitutes equal numbers, but not equal pointers.
    address: usize,
    top: usize,
}

#[inline(always)]
pub(super) fn read(words: &[i64], position: usize) -> i64 {
    debug_assert!(position < words.len());
    // SAFETY: the position is inside a container; see the top of the file.
    unsafe { *words.as_ptr().add(position) }
}

/// For what the compiler has shown of a value in the heap.
#[inline(always)]
pub(super) fn assume(fact: bool) {
    debug_assert!(fact);
    // SAFETY: as with a record's class; see the top of the file.
    unsafe { std::hint::assert_unchecked(fact) }
}

/// `as i64`, without its corrections for what is out of range.
#[inline(always)]
pub(crate) fn truncated(double: f64) -> Option<i64> {
    // SAFETY: the test has excluded NaN, and all that does not fit.
    (double.abs() < i64::MAX as f64).then(|| unsafe { double.to_int_unchecked() })
}

impl Words {
    pub fn starting_with(image: &[i64]) -> Words {
        let mut words = Words { all: Vec::new(), address: 0, top: image.len() };
        words.resize(image.len() + FIRST_CAPACITY);
        words.all[..image.len()].copy_from_slice(image);
        words
    }

    /// Ends every change of where `all` is.
    fn resize(&mut self, length: usize) {
        self.all.reserve_exact(length.saturating_sub(self.all.len()));
        self.all.resize(length, 0);
        self.all.shrink_to_fit();
        self.address = self.all.as_mut_ptr().expose_provenance();
    }

    #[inline(always)]
    fn at(&self, container: u32) -> *mut i64 {
        debug_assert!(self.address == self.all.as_ptr().addr() && container as usize <= self.top);
        // SAFETY: the position is inside a container, or at its end; see the top of the file.
        unsafe { std::ptr::with_exposed_provenance_mut::<i64>(self.address).add(container as usize) }
    }

    /// Follows a write, which rustc would otherwise suspect of having changed the address.
    #[inline(always)]
    fn is_still_at(&self, address: usize) {
        assume(self.address == address);
    }

    #[inline(always)]
    pub fn get(&self, container: u32, offset: usize) -> i64 {
        debug_assert!(container as usize + offset < self.top);
        // SAFETY: the position is inside a container; see the top of the file.
        unsafe { *self.at(container).add(offset) }
    }

    #[inline(always)]
    pub fn set(&mut self, container: u32, offset: usize, word: i64) {
        debug_assert!(container as usize + offset < self.top);
        let address = self.address;
        // SAFETY: as in `get`.
        unsafe { *self.at(container).add(offset) = word };
        self.is_still_at(address);
    }

    /// One load, where taking a word apart would need a shift. A word's low half has the even number.
    #[inline(always)]
    pub fn get_half(&self, container: u32, half: usize) -> u32 {
        debug_assert!(container as usize + half / 2 < self.top);
        // SAFETY: as in `get`, and half a word is aligned for a `u32`.
        unsafe { *self.at(container).cast::<u32>().add(half ^ LOW_HALF) }
    }

    #[inline(always)]
    pub fn set_half(&mut self, container: u32, half: usize, bits: u32) {
        debug_assert!(container as usize + half / 2 < self.top);
        let address = self.address;
        // SAFETY: as in `get_half`.
        unsafe { *self.at(container).cast::<u32>().add(half ^ LOW_HALF) = bits };
        self.is_still_at(address);
    }

    #[inline(always)]
    pub fn set_all<const HEAD: usize, const N: usize>(
        &mut self,
        container: u32,
        head: [i64; HEAD],
        values: [Value; N],
    ) {
        debug_assert!(container as usize + HEAD + N <= self.top);
        let (address, first) = (self.address, self.at(container));
        // SAFETY: the positions are inside a container, and a `Value` is a transparent word.
        unsafe {
            first.cast::<[i64; HEAD]>().write(head);
            first.add(HEAD).cast::<[Value; N]>().write(values);
        }
        self.is_still_at(address);
    }

    /// `length` words of a container.
    #[inline(always)]
    pub fn fill(&mut self, start: u32, length: usize, word: i64) {
        debug_assert!(start as usize + length <= self.top);
        let address = self.address;
        // SAFETY: as in `get`.
        unsafe { std::slice::from_raw_parts_mut(self.at(start), length) }.fill(word);
        self.is_still_at(address);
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

    /// Only after `has_room` or `grow` has said yes.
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

    pub fn truncate(&mut self, top: u32) {
        self.top = self.top.min(top as usize);
    }

    /// Replaces everything from `start` on.
    pub fn replace_from(&mut self, start: u32, words: &[i64]) {
        self.top = start as usize + words.len();
        if self.top > self.all.len() {
            self.resize(self.top + self.top / 4);
        }
        self.all[start as usize..self.top].copy_from_slice(words);
    }

    pub fn used_from(&self, start: u32) -> &[i64] {
        &self.all[start as usize..self.top]
    }

    #[inline]
    pub fn slice(&self, start: u32, length: u32) -> &[i64] {
        &self.all[span(start, length)]
    }

    #[inline]
    pub fn slice_mut(&mut self, start: u32, length: u32) -> &mut [i64] {
        &mut self.all[span(start, length)]
    }

    /// Into words that were just reserved. For a few, a loop is quicker than a call.
    #[inline(always)]
    pub fn copy_to_new(&mut self, from: u32, to: u32, length: u32) {
        if length > 16 {
            return self.copy(from, to, length);
        }
        debug_assert!(from + length <= self.top() && to + length <= self.top());
        let (address, from, to, length) = (self.address, self.at(from), self.at(to), length as usize);
        // SAFETY: both runs are inside containers. The last pair overlaps the one before if the length is odd.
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
        self.is_still_at(address);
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
