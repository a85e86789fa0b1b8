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

#[derive(Debug)]
pub(super) struct Words {
    /// Initialised throughout, so that a word may be reserved before it is written.
    all: Vec<i64>,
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

/// Where a word's low or high half is, counted in halves.
#[inline(always)]
const fn half(position: usize, is_high: bool) -> usize {
    2 * position + (is_high == cfg!(target_endian = "little")) as usize
}

impl Words {
    /// One load, where taking a word apart would need a shift.
    #[inline(always)]
    pub fn get_half(&self, container: u32, offset: usize, is_high: bool) -> u32 {
        debug_assert!(container as usize + offset < self.top);
        // SAFETY: the position is inside a container, and half a word is aligned for a `u32`.
        unsafe { *self.all.as_ptr().cast::<u32>().add(half(container as usize + offset, is_high)) }
    }

    #[inline(always)]
    pub fn set_low_half(&mut self, container: u32, offset: usize, bits: u32) {
        debug_assert!(container as usize + offset < self.top);
        // SAFETY: as in `get_half`.
        unsafe { *self.all.as_mut_ptr().cast::<u32>().add(half(container as usize + offset, false)) = bits }
    }

    pub fn starting_with(image: &[i64]) -> Words {
        let mut all = vec![0; image.len() + FIRST_CAPACITY];
        all[..image.len()].copy_from_slice(image);
        Words { all, top: image.len() }
    }

    #[inline(always)]
    pub fn get(&self, container: u32, offset: usize) -> i64 {
        debug_assert!(container as usize + offset < self.top);
        read(&self.all, container as usize + offset)
    }

    #[inline(always)]
    pub fn set(&mut self, container: u32, offset: usize, word: i64) {
        debug_assert!(container as usize + offset < self.top);
        // SAFETY: the position is inside a container; see the top of the file.
        unsafe { *self.all.as_mut_ptr().add(container as usize + offset) = word }
    }

    /// Writes neighbours. rustc would otherwise fetch the vector's address again after each.
    #[inline(always)]
    pub fn set_all<const HEAD: usize, const N: usize>(
        &mut self,
        container: u32,
        head: [i64; HEAD],
        values: [Value; N],
    ) {
        debug_assert!(container as usize + HEAD + N <= self.top);
        // SAFETY: the positions are inside a container, and a `Value` is a transparent word.
        unsafe {
            let first = self.all.as_mut_ptr().add(container as usize);
            first.cast::<[i64; HEAD]>().write(head);
            first.add(HEAD).cast::<[Value; N]>().write(values);
        }
    }

    /// `length` words of a container.
    #[inline(always)]
    pub fn fill(&mut self, start: u32, length: usize, word: i64) {
        debug_assert!(start as usize + length <= self.top);
        // SAFETY: the positions are inside a container; see the top of the file.
        unsafe { self.all.get_unchecked_mut(start as usize..start as usize + length) }.fill(word);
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
        self.all.resize(length, 0);
        true
    }

    /// Gives memory back, down to `length` words.
    pub fn shrink_to(&mut self, length: usize) {
        self.all.truncate(length.max(self.top));
        self.all.shrink_to_fit();
    }

    pub fn truncate(&mut self, top: u32) {
        self.top = self.top.min(top as usize);
    }

    /// Replaces everything from `start` on.
    pub fn replace_from(&mut self, start: u32, words: &[i64]) {
        self.top = start as usize + words.len();
        if self.top > self.all.len() {
            self.all.resize(self.top, 0);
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
        let (all, length) = (self.all.as_mut_ptr(), length as usize);
        // SAFETY: both runs are inside containers. The last pair overlaps the one before if the length is odd.
        unsafe {
            let (from, to) = (all.add(from as usize), all.add(to as usize));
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
