//! Objects whose keys are known when compiling: a header, then a slot for each key of the class.
//! An ordered record ends with the slots of its present keys, a byte each, as they were first written.

use super::Heap;
use super::header::{Header, ONE_KEY, ORDERED, TABLE};
use crate::fault::{Line, Result};
use crate::schema::{ClassId, Field};
use crate::value::{Obj, Operand, Value};

impl Obj {
    #[inline(always)]
    pub fn record<const N: usize>(
        slots: [Value; N],
        class: ClassId,
        line: Line,
        heap: &mut Heap,
    ) -> Result<Obj> {
        Obj::with_slots(Header::of_record(0, class.0, N, 0), slots, line, heap)
    }

    #[inline(always)]
    pub fn ordered<const N: usize, const KEYS: usize>(
        slots: [Value; N],
        order: [u8; KEYS],
        class: ClassId,
        line: Line,
        heap: &mut Heap,
    ) -> Result<Obj> {
        let object = Obj::with_slots(Header::of_record(ORDERED, class.0, N, KEYS), slots, line, heap)?;
        let (mut index, mut word) = (0, 0);
        while index < KEYS {
            word |= i64::from(order[index]) << (index % 8 * 8);
            if index % 8 == 7 || index + 1 == KEYS {
                heap.words.set(object.0, 1 + N + index / 8, word);
                word = 0;
            }
            index += 1;
        }
        Ok(object)
    }

    #[inline(always)]
    fn with_slots<const N: usize>(
        header: Header,
        slots: [Value; N],
        line: Line,
        heap: &mut Heap,
    ) -> Result<Obj> {
        let at = heap.allocate(header.record_size(), line)?;
        heap.words.set_all(at, [header.0], slots);
        Ok(Obj(at))
    }

    #[inline]
    pub(super) fn blank_record(header: Header, line: Line, heap: &mut Heap) -> Result<Obj> {
        let at = heap.allocate(header.record_size(), line)?;
        heap.words.set(at, 0, header.0);
        heap.words.fill(at + 1, header.slot_count(), Value::MISSING.word());
        Ok(Obj(at))
    }

    #[inline(always)]
    pub fn get(self, field: Field, heap: &Heap) -> Value {
        debug_assert_eq!(self.key_of_slot(field.slot, heap), field.key);
        self.slot(field.slot, heap)
    }

    /// For a record that is not ordered.
    #[inline(always)]
    pub fn set(self, field: Field, value: impl Operand, heap: &mut Heap) {
        debug_assert_eq!(self.key_of_slot(field.slot, heap), field.key);
        heap.words.set(self.0, field.slot as usize, value.value().word());
    }

    /// A record whose `parts` are to be allocated next, and then stay at the same distance from it.
    #[inline(always)]
    pub fn owner<const N: usize>(
        slots: [Value; N],
        parts: u8,
        class: ClassId,
        line: Line,
        heap: &mut Heap,
    ) -> Result<Obj> {
        Obj::with_slots(Header::of_record(0, class.0, N, 0).with_parts(parts), slots, line, heap)
    }

    /// A field of the part that is `distance` words further on.
    #[inline(always)]
    pub fn get_in_part(self, distance: u32, field: Field, heap: &Heap) -> Value {
        debug_assert_eq!(Obj(self.0 + distance).key_of_slot(field.slot, heap), field.key);
        Value::from_word(heap.words.get(self.0, distance as usize + field.slot as usize))
    }

    #[inline(always)]
    pub fn set_in_part(self, distance: u32, field: Field, value: impl Operand, heap: &mut Heap) {
        debug_assert_eq!(Obj(self.0 + distance).key_of_slot(field.slot, heap), field.key);
        heap.words.set(self.0, distance as usize + field.slot as usize, value.value().word());
    }

    #[inline(always)]
    pub fn set_ordered(self, field: Field, value: impl Operand, heap: &mut Heap) {
        if self.get(field, heap).is_missing() {
            self.list_slot(field.slot, heap);
        }
        self.set(field, value, heap);
    }

    #[inline(always)]
    pub(crate) fn slot(self, slot: u8, heap: &Heap) -> Value {
        debug_assert!(!heap.header(self.0).has(TABLE) && slot as usize <= heap.header(self.0).slot_count());
        Value::from_word(heap.words.get(self.0, slot as usize))
    }

    #[inline(always)]
    pub(crate) fn set_slot(self, slot: u8, value: Value, heap: &mut Heap) {
        if heap.header(self.0).has(ORDERED) && self.slot(slot, heap).is_missing() {
            self.list_slot(slot, heap);
        }
        heap.words.set(self.0, slot as usize, value.word());
    }

    #[inline]
    pub(crate) fn has_slot(self, slot: u8, heap: &Heap) -> bool {
        !self.slot(slot, heap).is_missing() || self.is_listed(slot, heap)
    }

    /// The slot of an ordered record's `index`th key.
    #[inline]
    pub(super) fn listed_slot(self, index: usize, heap: &Heap) -> u8 {
        let word = heap.words.get(self.0, 1 + heap.header(self.0).slot_count() + index / 8);
        (word >> (index % 8 * 8)) as u8
    }

    #[inline]
    pub(super) fn key_of_slot(self, slot: u8, heap: &Heap) -> crate::value::Str {
        heap.schema.class(ClassId(heap.header(self.0).payload())).keys[slot as usize - 1]
    }

    #[inline]
    fn is_listed(self, slot: u8, heap: &Heap) -> bool {
        (0..heap.header(self.0).key_count()).any(|index| self.listed_slot(index, heap) == slot)
    }

    fn list_slot(self, slot: u8, heap: &mut Heap) {
        if self.is_listed(slot, heap) {
            return;
        }
        let header = heap.header(self.0);
        let (offset, shift) = (1 + header.slot_count() + header.key_count() / 8, header.key_count() % 8 * 8);
        let earlier = heap.words.get(self.0, offset) & ((1 << shift) - 1);
        heap.words.set(self.0, offset, earlier | i64::from(slot) << shift);
        heap.words.set(self.0, 0, header.0 + ONE_KEY);
    }
}
