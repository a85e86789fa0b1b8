//! Objects as hash tables: a header, then the number and the position of the entries.
//!
//! The entries are pairs of key and value, in the order in which they were first written. After the room for them
//! come the buckets: two for each entry of capacity, packed two to a word. A bucket holds an entry's number, counted
//! from 1, or 0 if it is free. Nothing is ever deleted.

use super::access::{Access, WordAccess, claim};
use super::header::{Header, TABLE};
use super::{Heap, Items, Key};
use crate::fault::{Line, Result};
use crate::value::{Obj, Value};

/// Two words for an entry, and one for its two buckets.
pub(super) const WORDS_PER_ENTRY: u32 = 3;

#[derive(Clone, Copy)]
struct HashTable {
    entries: Items,
    /// A power of two.
    capacity: u32,
}

impl HashTable {
    #[inline(always)]
    fn of(object: Obj, heap: &impl Access) -> HashTable {
        claim!(heap, heap.header_of(object.0).has(TABLE));
        HashTable { entries: Items::of(object.0, heap), capacity: heap.header_of(object.0).payload() }
    }

    #[inline(always)]
    fn buckets(self) -> u32 {
        self.entries.start + 2 * self.capacity
    }

    /// The offset of the key's value among the entries, or else the free bucket that it would take.
    #[inline(always)]
    fn find(self, key: Value, heap: &impl Access) -> std::result::Result<usize, usize> {
        // The product's top bits spread neighbouring keys, such as the ids of strings, with hardly a collision.
        let hash = (key.word() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut bucket = (hash >> (63 - self.capacity.trailing_zeros())) as usize;
        loop {
            let number = heap.half(self.buckets(), bucket) as usize;
            if number == 0 {
                return Err(bucket);
            }
            if heap.word(self.entries.start, 2 * number - 2) == key.word() {
                return Ok(2 * number - 1);
            }
            std::hint::cold_path();
            bucket = (bucket + 1) & (2 * self.capacity as usize - 1);
        }
    }

    #[inline(always)]
    fn fill_bucket(self, bucket: usize, number: u32, heap: &mut impl Access) {
        heap.set_half(self.buckets(), bucket, number);
    }

    fn allocate(capacity: u32, length: u32, line: Line, heap: &mut Heap) -> Result<HashTable> {
        let start = heap.reserve(capacity.saturating_mul(WORDS_PER_ENTRY), line)?;
        heap.words.slice_mut(start + 2 * capacity, capacity).fill(0);
        Ok(HashTable { entries: Items { start, length }, capacity })
    }

    #[cold]
    fn grow(self, object: Obj, line: Line, heap: &mut Heap) -> Result<()> {
        let factor = if self.capacity < 256 { 4 } else { 2 };
        let grown = HashTable::allocate(self.capacity * factor, self.entries.length, line, heap)?;
        heap.words.copy(self.entries.start, grown.entries.start, 2 * self.entries.length);
        for index in 0..self.entries.length {
            let key = Value::from_word(heap.word(grown.entries.start, 2 * index as usize));
            if let Err(bucket) = grown.find(key, heap) {
                grown.fill_bucket(bucket, index + 1, heap);
            }
        }
        grown.give_to(object, heap);
        Ok(())
    }

    fn give_to(self, object: Obj, heap: &mut Heap) {
        heap.set_all(
            object.0,
            [heap.header_of(object.0).with_payload(self.capacity).0, self.entries.word()],
            [],
        );
    }
}

impl Obj {
    /// An empty table with room for at least `keys`.
    pub fn table(keys: u32, line: Line, heap: &mut Heap) -> Result<Obj> {
        let at = heap.reserve(2, line)?;
        let table = HashTable::allocate(keys.max(4).next_power_of_two(), 0, line, heap)?;
        heap.set_word(at, 0, Header::new(TABLE, table.capacity).0);
        heap.set_word(at, 1, table.entries.word());
        Ok(Obj(at))
    }

    /// Looks a key up in a table. `key` is not converted, so a value that is not in the canonical form of a [`Key`],
    /// such as `"1"`, finds nothing.
    #[inline(always)]
    pub(crate) fn find_entry(self, key: Value, heap: &impl Access) -> Option<Value> {
        let table = HashTable::of(self, heap);
        table.find(key, heap).ok().map(|offset| Value::from_word(heap.word(table.entries.start, offset)))
    }

    /// The value of the entry in this place, if it has this key.
    #[inline(always)]
    pub(crate) fn entry_at(self, place: i64, key: Value, heap: &impl Access) -> Option<Value> {
        let entries = HashTable::of(self, heap).entries;
        let word = |half| Value::from_word(heap.word(entries.start, 2 * place as usize + half));
        (entries.contains(place) && word(0) == key).then(|| word(1))
    }

    /// Takes the entries of another table in place of its own.
    pub(super) fn copy_table(self, source: Obj, line: Line, heap: &mut Heap) -> Result<()> {
        let HashTable { entries, capacity } = HashTable::of(source, heap);
        let start = heap.reserve(capacity * WORDS_PER_ENTRY, line)?;
        heap.words.copy(entries.start, start, capacity * WORDS_PER_ENTRY);
        HashTable { entries: Items { start, ..entries }, capacity }.give_to(self, heap);
        Ok(())
    }

    #[inline]
    pub(crate) fn set_entry(self, key: Key, value: Value, line: Line, heap: &mut impl Access) -> Result<()> {
        loop {
            let table = HashTable::of(self, heap);
            let Items { start, length } = table.entries;
            match table.find(key.value(), heap) {
                Ok(offset) => heap.set_word(start, offset, value.word()),
                Err(_) if length == table.capacity => {
                    table.grow(self, line, heap.heap_mut())?;
                    continue;
                }
                Err(bucket) => {
                    table.fill_bucket(bucket, length + 1, heap);
                    heap.set_word(start, 2 * length as usize, key.value().word());
                    heap.set_word(start, 2 * length as usize + 1, value.word());
                    heap.set_word(self.0, 1, table.entries.word() + 1);
                }
            }
            return Ok(());
        }
    }

    /// The table's words as key, value, key, value, in the order in which the keys were first written.
    #[inline]
    pub(super) fn table_words(self, heap: &Heap) -> &[i64] {
        let entries = HashTable::of(self, heap).entries;
        heap.words.slice(entries.start, 2 * entries.length)
    }
}
