//! Objects of any layout, for code that does not know their class.

use super::header::{Header, ONE_KEY, ORDERED, TABLE};
use super::{Heap, Items};
use crate::fault::{Line, Result};
use crate::number;
use crate::schema::{ClassId, FORBIDDEN_SLOT, Layout, NO_SLOT, Slot, slot_in};
use crate::value::{Arr, Obj, Operand, Str, Value};

/// An object's key in canonical form, so that `o[1]` and `o["1"]` have the same key. It is a number if it prints as
/// an integer within ±2^53, and otherwise a string.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key(Value);

impl Key {
    /// The caller must know that `name` does not spell an integer.
    #[inline(always)]
    pub fn named(name: Str) -> Key {
        Key(name.value())
    }

    /// The caller must know that `number` is within ±2^53.
    #[inline(always)]
    pub fn numbered(number: i64) -> Key {
        Key(number.value())
    }

    #[inline]
    pub fn of_string(string: Str, heap: &Heap) -> Key {
        string
            .is_integer(heap)
            .then(|| number::parse_canonical(heap.text(string)))
            .flatten()
            .map_or(Key::named(string), Key::numbered)
    }

    /// A string or a number.
    #[inline(always)]
    pub fn value(self) -> Value {
        self.0
    }

    /// The key as an array index, if it is one. JavaScript lists such keys first, in ascending order.
    #[inline]
    fn array_index(self) -> Option<u32> {
        u32::try_from(self.0.word()).ok().filter(|&index| index < u32::MAX)
    }
}

impl Obj {
    #[inline]
    pub fn empty(class: ClassId, line: Line, heap: &mut Heap) -> Result<Obj> {
        let layout = heap.schema.class(class);
        let flags = match layout.layout {
            Layout::Record => 0,
            Layout::Ordered => ORDERED,
            Layout::Indexed(count) => {
                return Obj::blank_record(Header::of_record(0, class.0, count.into(), 0), line, heap);
            }
            Layout::Table => return Obj::table(0, line, heap),
        };
        Obj::blank_record(Header::of_record(flags, class.0, layout.keys.len(), 0), line, heap)
    }

    #[inline]
    pub fn with_fields(class: ClassId, fields: &[(Str, Value)], line: Line, heap: &mut Heap) -> Result<Obj> {
        let object = Obj::empty(class, line, heap)?;
        for &(name, value) in fields {
            object.write(Key::named(name), value, line, heap)?;
        }
        Ok(object)
    }

    /// An object literal whose class is a table.
    pub fn with_entries(entries: &[(Key, Value)], line: Line, heap: &mut Heap) -> Result<Obj> {
        let object = Obj::table(entries.len() as u32, line, heap)?;
        for &(key, value) in entries {
            object.set_entry(key, value, line, heap)?;
        }
        Ok(object)
    }

    #[inline]
    pub fn read(self, key: Key, heap: &Heap) -> Value {
        if heap.header(self.0).has(TABLE) {
            return self.find_entry(key.0, heap).unwrap_or(Value::MISSING);
        }
        self.slot_of(key, heap).map_or(Value::MISSING, |slot| self.slot(slot, heap))
    }

    /// Writes without asking whether the game may. A record's class must have the key.
    #[inline]
    pub fn write(self, key: Key, value: Value, line: Line, heap: &mut Heap) -> Result<()> {
        if heap.header(self.0).has(TABLE) {
            return self.set_entry(key, value, line, heap);
        }
        let slot = self.slot_of(key, heap).expect("the compiler gives a record a slot for every key written");
        self.set_slot(slot, value, heap);
        Ok(())
    }

    #[inline]
    pub fn has(self, key: Key, heap: &Heap) -> bool {
        if heap.header(self.0).has(TABLE) {
            return self.find_entry(key.0, heap).is_some();
        }
        self.slot_of(key, heap).is_some_and(|slot| self.has_slot(slot, heap))
    }

    /// How many places there are to ask [`Obj::entry`] for. In a record that is not ordered, some may be empty.
    #[inline]
    pub(crate) fn entry_count(self, heap: &Heap) -> usize {
        match heap.header(self.0) {
            header if header.has(TABLE) => self.table_words(heap).len() / 2,
            header if header.has(ORDERED) => header.key_count(),
            header => header.slot_count(),
        }
    }

    /// The key and value at `place`. A table or an ordered record has them in the order in which they were first
    /// written. Any other object has them in the order of its slots, and gives `None` for a key that is absent.
    #[inline]
    pub(crate) fn entry(self, place: usize, heap: &Heap) -> Option<(Key, Value)> {
        let header = heap.header(self.0);
        if header.has(TABLE) {
            let pair = &self.table_words(heap)[2 * place..];
            return Some((Key(Value::from_word(pair[0])), Value::from_word(pair[1])));
        }
        assert!(place < self.entry_count(heap));
        let slot = if header.has(ORDERED) { self.listed_slot(place, heap) } else { place as Slot + 1 };
        let value = self.slot(slot, heap);
        let key = || match heap.schema.class(header.class()).layout {
            Layout::Indexed(_) => Key::numbered(place as i64),
            _ => Key::named(self.key_of_slot(slot, heap)),
        };
        (header.has(ORDERED) || !value.is_missing()).then(|| (key(), value))
    }

    /// All the keys and values. They are in JavaScript's order if the object's class keeps the order of keys.
    pub fn entries(self, heap: &Heap) -> Vec<(Key, Value)> {
        let mut entries: Vec<_> =
            (0..self.entry_count(heap)).filter_map(|place| self.entry(place, heap)).collect();
        entries.sort_by_key(|(key, _)| key.array_index().unwrap_or(u32::MAX));
        entries
    }

    /// Copies every key of `source` into this object in one go, and returns how many there were. That works only if
    /// this object is empty and both are tables, or ordered records of one class. Otherwise it changes nothing and
    /// returns −1, and the caller must copy key by key.
    #[inline]
    pub fn become_copy(self, source: Value, line: Line, heap: &mut Heap) -> Result<i64> {
        if !source.is_object() {
            return Ok(-1);
        }
        let source = source.as_object();
        let (own, other) = (heap.header(self.0), heap.header(source.0));
        let are_tables = own.has(TABLE) && other.has(TABLE);
        let are_ordered_alike = own.has(ORDERED) && other.has(ORDERED) && own.class() == other.class();
        if !(are_tables || are_ordered_alike) || self.entry_count(heap) > 0 {
            return Ok(-1);
        }
        let count = heap.array_length(source.entry_count(heap) as i64, line)?;
        heap.touch(count, line)?;
        if are_tables {
            self.copy_table(source, line, heap)?;
        } else {
            heap.words.copy(source.0 + 1, self.0 + 1, own.record_size() - 1);
            heap.words.set(self.0, 0, own.0 + i64::from(count) * ONE_KEY);
        }
        Ok(count.into())
    }

    /// The built-in `keys`, for a class that keeps their order.
    pub(crate) fn keys(self, line: Line, heap: &mut Heap) -> Result<Arr> {
        let header = heap.header(self.0);
        if !header.has(ORDERED | TABLE) {
            return self.keys_with_numbers(line, heap);
        }
        let count = heap.array_length(self.entry_count(heap) as i64, line)?;
        let keys = Arr::reserve(count, count, line, heap)?;
        // The new array lies after the object, and after a table's entries.
        let (older, items) = heap.words.split_before(keys.0 + 2, count);
        if header.has(ORDERED) {
            let names = &heap.schema.class(header.class()).keys;
            let listed =
                older[self.0 as usize + 1 + header.slot_count()..].iter().flat_map(|word| word.to_le_bytes());
            items
                .iter_mut()
                .zip(listed)
                .for_each(|(item, slot)| *item = names[usize::from(slot) - 1].value().word());
        } else {
            let start = Items::from_word(older[self.0 as usize + 1]).start as usize;
            items.iter_mut().zip(older[start..].as_chunks::<2>().0).for_each(|(item, [key, _])| *item = *key);
            if items.iter().any(|&key| Value::from_word(key).is_number()) {
                return self.keys_with_numbers(line, heap);
            }
        }
        heap.touch(count, line).map(|()| keys)
    }

    fn keys_with_numbers(self, line: Line, heap: &mut Heap) -> Result<Arr> {
        let entries = self.entries(heap);
        heap.touch(entries.len() as u32, line)?;
        let keys = Arr::from_values(entries.iter().map(|(key, _)| key.0), line, heap)?;
        for (place, (key, _)) in (0..).zip(entries) {
            let text = heap.join_again([key.0], line)?;
            keys.put(place, text, heap);
        }
        Ok(keys)
    }

    #[inline]
    fn slot_of(self, key: Key, heap: &Heap) -> Option<Slot> {
        let class = heap.schema.class(heap.header(self.0).class());
        if let Layout::Indexed(count) = class.layout {
            return Slot::try_from(key.0.word()).ok().filter(|&index| index < count).map(|index| index + 1);
        }
        Some(slot_in(&class.slots, key.0)).filter(|&slot| slot != NO_SLOT && slot != FORBIDDEN_SLOT)
    }
}
