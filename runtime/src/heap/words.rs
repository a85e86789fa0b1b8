//! The heap's memory, and the project's only `unsafe`.
//!
//! Single words are read and written without a bounds check. That is sound because a position is always
//! inside a container: handles come only from `Heap::allocate` and the game's image, the collector
//! updates every one that is kept, the vector never shrinks below `top`, array indexes are checked against
//! the length, and the compiler proves each record's class before it names a slot. Debug builds, and so the
//! tests, check every access.
#![allow(unsafe_code)]

use std::ops::Range;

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

impl Words {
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

    #[inline]
    pub fn copy(&mut self, from: u32, to: u32, length: u32) {
        self.all.copy_within(span(from, length), to as usize);
    }
}

#[inline(always)]
fn span(start: u32, length: u32) -> Range<usize> {
    start as usize..start as usize + length as usize
}
