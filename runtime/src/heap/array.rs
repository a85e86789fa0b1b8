//! Arrays. An array is a header, then a word that holds the length and the position of the items. The items start
//! out right behind that word, and move elsewhere if they outgrow their capacity.

use super::access::{Access, WordAccess, claim};
use super::header::{ARRAY, Header};
use super::{Heap, Held, MAX_LENGTH};
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::value::{Arr, Operand, Value};

/// Where the length and the position of the items are, counted in 32-bit half words from the header.
const LENGTH_HALF: usize = 2;
const START_HALF: usize = 3;

/// Where an array's items are, and how many. Valid until the array's length changes.
#[derive(Debug, Clone, Copy)]
pub struct Items {
    pub(super) start: u32,
    pub(super) length: u32,
}

impl Items {
    /// Reads where the items of an array, or the entries of a table, are.
    #[inline(always)]
    pub(super) fn of(container: u32, heap: &impl Access) -> Items {
        Items { start: heap.half(container, START_HALF), length: heap.half(container, LENGTH_HALF) }
    }

    #[inline(always)]
    pub(super) const fn from_word(word: i64) -> Items {
        Items { start: (word >> 32) as u32, length: word as u32 }
    }

    #[inline(always)]
    pub(super) const fn word(self) -> i64 {
        (self.start as i64) << 32 | self.length as i64
    }

    #[inline(always)]
    pub const fn length(self) -> i64 {
        self.length as i64
    }

    /// Whether `index` is below the length. `index` may be the word of any value: for one that is not a number, the
    /// answer is false.
    #[inline(always)]
    pub(crate) const fn contains(self, index: i64) -> bool {
        (index as u64) < self.length as u64
    }

    #[inline(always)]
    pub(crate) fn get(self, index: i64, heap: &impl Access) -> Value {
        if self.contains(index) { self.item(index, heap) } else { Value::MISSING }
    }

    /// Like `get`, for an array that holds only `T`. An index that is not a number reads as missing.
    #[inline(always)]
    pub fn read<T: Held>(self, index: impl Operand, heap: &impl Access) -> Value {
        let index = index.value().word();
        if !self.contains(index) {
            std::hint::cold_path();
            return Value::MISSING;
        }
        self.item_as::<T>(index, heap)
    }

    /// The caller must know that `index` is below the length.
    #[inline(always)]
    pub fn item_as<T: Held>(self, index: i64, heap: &impl Access) -> Value {
        T::known(self.item(index, heap), heap)
    }

    /// The caller must know that `index` is below the length.
    #[inline(always)]
    pub(crate) fn item(self, index: i64, heap: &impl Access) -> Value {
        claim!(heap, self.contains(index));
        Value::from_word(heap.word(self.start, index as usize))
    }

    /// The caller must know that `index` is below the length.
    #[inline(always)]
    pub fn put(self, index: impl Operand, value: impl Operand, heap: &mut impl Access) {
        let index = index.value().word();
        claim!(heap, self.contains(index));
        heap.set_word(self.start, index as usize, value.value().word());
    }
}

/// For how many items a new array has room.
#[derive(Debug, Clone, Copy)]
pub struct Capacity(pub u32);

impl Value {
    /// The items of this value if it is an array, and no items otherwise.
    #[inline(always)]
    pub fn items(self, heap: &impl Access) -> Items {
        if self.is_array() { self.as_array().items(heap) } else { Items { start: 0, length: 0 } }
    }
}

impl Arr {
    /// The caller must know that `index` is below the length.
    #[inline(always)]
    pub fn put(self, index: impl Operand, value: impl Operand, heap: &mut impl Access) {
        self.items(heap).put(index, value, heap);
    }

    /// An array literal with room for `capacity` items, which is at least as many as it has.
    #[inline(always)]
    pub fn of<const N: usize>(
        values: [Value; N],
        capacity: Capacity,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Arr> {
        let capacity = capacity.0.max(N as u32);
        let at = heap.reserve(2 + capacity, line)?;
        heap.set_all(at, Arr::head(at, N as u32, capacity), values);
        Ok(Arr(at))
    }

    #[inline(always)]
    fn head(at: u32, length: u32, capacity: u32) -> [i64; 2] {
        [Header::new(ARRAY, capacity).0, Items { start: at + 2, length }.word()]
    }

    pub fn from_values(
        values: impl ExactSizeIterator<Item = Value>,
        line: Line,
        heap: &mut Heap,
    ) -> Result<Arr> {
        let length = heap.array_length(values.len() as i64, line)?;
        let array = Arr::reserve(length, length, line, heap)?;
        for (word, value) in heap.words.slice_mut(array.0 + 2, length).iter_mut().zip(values) {
            *word = value.word();
        }
        Ok(array)
    }

    /// Allocates an array without filling it. The caller must write all `length` items.
    #[inline(always)]
    pub(crate) fn reserve(length: u32, capacity: u32, line: Line, heap: &mut impl Access) -> Result<Arr> {
        let at = heap.reserve(2 + capacity, line)?;
        heap.set_all(at, Arr::head(at, length, capacity), []);
        Ok(Arr(at))
    }

    #[inline(always)]
    pub fn items(self, heap: &impl Access) -> Items {
        claim!(heap, heap.header_of(self.0).has(ARRAY));
        Items::of(self.0, heap)
    }

    #[inline(always)]
    pub fn length(self, heap: &impl Access) -> i64 {
        self.items(heap).length()
    }

    #[inline(always)]
    pub fn get(self, index: i64, heap: &impl Access) -> Value {
        self.items(heap).get(index, heap)
    }

    #[inline(always)]
    pub fn read<T: Held>(self, index: impl Operand, heap: &impl Access) -> Value {
        self.items(heap).read::<T>(index, heap)
    }

    /// The caller must know that `index` is below the length.
    #[inline(always)]
    pub fn item(self, index: i64, heap: &impl Access) -> Value {
        self.items(heap).item(index, heap)
    }

    /// The caller must know that `index` is below the length.
    #[inline(always)]
    pub fn item_as<T: Held>(self, index: i64, heap: &impl Access) -> Value {
        self.items(heap).item_as::<T>(index, heap)
    }

    /// An array literal of numbers alone.
    pub fn of_numbers(numbers: &[i64], line: Line, heap: &mut Heap) -> Result<Arr> {
        Arr::from_values(numbers.iter().map(|number| number.value()), line, heap)
    }

    #[inline]
    pub fn values(self, heap: &Heap) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator {
        let items = self.items(heap);
        heap.words.slice(items.start, items.length).iter().map(|&word| Value::from_word(word))
    }

    /// Gives the new length.
    #[inline(always)]
    pub fn push(self, value: impl Operand, line: Line, heap: &mut impl Access) -> Result<i64> {
        let mut items = self.items(heap);
        if items.length == self.capacity(heap) {
            items = self.grow(items.length() + 1, line, heap.heap_mut())?;
        }
        heap.set_half(self.0, LENGTH_HALF, items.length + 1);
        heap.set_word(items.start, items.length as usize, value.value().word());
        Ok(items.length() + 1)
    }

    #[inline(always)]
    pub(crate) fn push_items(self, source: Arr, line: Line, heap: &mut impl Access) -> Result<()> {
        let added = source.items(heap);
        let end = self.lengthen(added.length(), line, heap)?;
        heap.copy_to_new(added.start, end, added.length);
        Ok(())
    }

    /// Makes the array `count` items longer, and returns the position of the first new item. The caller must write
    /// them all.
    #[inline(always)]
    pub(super) fn lengthen(self, count: i64, line: Line, heap: &mut impl Access) -> Result<u32> {
        let mut items = self.items(heap);
        let length = items.length() + count;
        if length > self.capacity(heap).into() {
            items = self.grow(length, line, heap.heap_mut())?;
        }
        heap.set_half(self.0, LENGTH_HALF, length as u32);
        Ok(items.start + items.length)
    }

    /// A new array of `count` items from `from` on, with room for `capacity`.
    #[inline(always)]
    pub(crate) fn part(
        self,
        from: u32,
        count: u32,
        capacity: u32,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Arr> {
        let start = self.items(heap).start + from;
        heap.heap_mut().touch(count, line)?;
        let copy = Arr::reserve(count, capacity, line, heap)?;
        heap.copy_to_new(start, copy.0 + 2, count);
        Ok(copy)
    }

    #[inline(always)]
    pub fn pop(self, heap: &mut impl Access) -> Value {
        let items = self.items(heap);
        if items.length == 0 {
            return Value::MISSING;
        }
        heap.set_half(self.0, LENGTH_HALF, items.length - 1);
        items.item(items.length() - 1, heap)
    }

    #[inline]
    pub fn shift(self, heap: &mut impl Access) -> Value {
        let items = self.items(heap);
        if items.length == 0 {
            return Value::MISSING;
        }
        let rest = Items { start: items.start + 1, length: items.length - 1 };
        self.relocate(rest, self.capacity(heap) - 1, heap);
        items.item(0, heap)
    }

    pub fn reverse(self, line: Line, heap: &mut Heap) -> Result<Arr> {
        let items = self.items(heap);
        heap.touch(items.length, line)?;
        heap.words.slice_mut(items.start, items.length).reverse();
        Ok(self)
    }

    /// Drops the items past `length`, or adds missing ones up to it.
    pub(crate) fn resize(self, length: i64, line: Line, heap: &mut Heap) -> Result<()> {
        let mut items = self.items(heap);
        if length > i64::from(self.capacity(heap)) {
            items = self.grow(length, line, heap)?;
        }
        let added = (length as u32).saturating_sub(items.length);
        heap.touch(added, line)?;
        heap.words.slice_mut(items.start + items.length, added).fill(Value::MISSING.word());
        heap.set_word(self.0, 1, Items { start: items.start, length: length as u32 }.word());
        Ok(())
    }

    /// Copies `count` items from `from` on to the places of `target` from `to` on. They may overlap.
    #[inline]
    pub(crate) fn copy_to(self, from: u32, count: u32, target: Arr, to: u32, heap: &mut Heap) {
        debug_assert!(from + count <= self.items(heap).length && to + count <= target.items(heap).length);
        heap.words.copy(self.items(heap).start + from, target.items(heap).start + to, count);
    }

    #[inline(always)]
    fn capacity(self, heap: &impl Access) -> u32 {
        heap.header_of(self.0).payload()
    }

    #[inline]
    fn relocate(self, items: Items, capacity: u32, heap: &mut impl Access) {
        heap.set_word(self.0, 0, heap.header_of(self.0).with_payload(capacity).0);
        heap.set_word(self.0, 1, items.word());
    }

    #[cold]
    fn grow(self, needed: i64, line: Line, heap: &mut Heap) -> Result<Items> {
        let needed = heap.array_length(needed, line)?;
        let (mut items, old_capacity) = (self.items(heap), self.capacity(heap));
        let capacity = needed.max(2 * items.length).clamp(8, MAX_LENGTH as u32);
        if items.start + old_capacity == heap.words.top() {
            heap.reserve(capacity - old_capacity, line)?;
        } else {
            let start = heap.reserve(capacity, line)?;
            heap.words.copy(items.start, start, items.length);
            items.start = start;
            self.forget_front_room(heap);
        }
        self.relocate(items, capacity, heap);
        Ok(items)
    }
}

impl Heap {
    #[inline(always)]
    pub(super) fn header(&self, container: u32) -> Header {
        Header(self.words.get(container, 0))
    }

    #[inline]
    pub(crate) fn array_length(&mut self, length: i64, line: Line) -> Result<u32> {
        if length > MAX_LENGTH { Err(self.array_too_long(line)) } else { Ok(length as u32) }
    }

    #[cold]
    pub(crate) fn array_too_long(&mut self, line: Line) -> Stop {
        self.fail(ErrorKind::Memory, line, "an array may hold at most 16,777,216 items")
    }
}
