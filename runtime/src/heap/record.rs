//! Objects whose keys are known when compiling: a header, then a slot for each key of the class.
//! An ordered record ends with the slots of its present keys, a byte each, as they were first written.

use super::Heap;
use super::access::{Access, WordAccess, claim};
use super::header::{Header, ONE_KEY, ORDERED};
use crate::fault::{Line, Result};
use crate::schema::{ClassId, Field, Slot};
use crate::value::{Obj, Operand, Value};

/// How many objects are embedded in a record.
#[derive(Debug, Clone, Copy)]
pub struct Parts(pub u8);

impl Obj {
    #[inline(always)]
    pub fn record<const N: usize>(
        slots: [Value; N],
        class: ClassId,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Obj> {
        Obj::with_slots(Header::of_record(0, class.0, N, 0), slots, line, heap)
    }

    #[inline(always)]
    pub fn ordered<const N: usize, const KEYS: usize>(
        slots: [Value; N],
        order: [u8; KEYS],
        class: ClassId,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Obj> {
        let object = Obj::with_slots(Header::of_record(ORDERED, class.0, N, KEYS), slots, line, heap)?;
        let (mut index, mut word) = (0, 0);
        while index < KEYS {
            word |= i64::from(order[index]) << (index % 8 * 8);
            if index % 8 == 7 || index + 1 == KEYS {
                heap.set_word(object.0, 1 + N + index / 8, word);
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
        heap: &mut impl Access,
    ) -> Result<Obj> {
        let at = heap.reserve(header.record_size(), line)?;
        heap.set_all(at, [header.0], slots);
        Ok(Obj(at))
    }

    #[inline]
    pub(super) fn blank_record(header: Header, line: Line, heap: &mut Heap) -> Result<Obj> {
        let at = heap.reserve(header.record_size(), line)?;
        heap.set_word(at, 0, header.0);
        heap.fill(at + 1, header.slot_count(), Value::MISSING.word());
        Ok(Obj(at))
    }

    #[inline(always)]
    pub fn get(self, field: Field, heap: &impl Access) -> Value {
        claim!(heap, self.has_field(field, heap.heap()));
        self.slot(field.slot, heap)
    }

    /// Writes a field of a record that is not ordered.
    #[inline(always)]
    pub fn set(self, field: Field, value: impl Operand, heap: &mut impl Access) {
        claim!(heap, self.has_field(field, heap.heap()));
        heap.set_word(self.0, field.slot as usize, value.value().word());
    }

    /// Makes a record that has other records embedded in it. The caller must allocate those `parts` next. The
    /// collector moves them with the record, so each stays at the same distance from it.
    #[inline(always)]
    pub fn owner<const N: usize>(
        slots: [Value; N],
        Parts(parts): Parts,
        class: ClassId,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Obj> {
        Obj::with_slots(Header::of_record(0, class.0, N, 0).with_parts(parts), slots, line, heap)
    }

    /// Reads a field of the embedded record that lies `distance` words after this one.
    #[inline(always)]
    pub fn get_in_part(self, distance: u32, field: Field, heap: &impl Access) -> Value {
        claim!(heap, Obj(self.0 + distance).has_field(field, heap.heap()));
        Value::from_word(heap.word(self.0, distance as usize + field.slot as usize))
    }

    #[inline(always)]
    pub fn set_in_part(self, distance: u32, field: Field, value: impl Operand, heap: &mut impl Access) {
        claim!(heap, Obj(self.0 + distance).has_field(field, heap.heap()));
        heap.set_word(self.0, distance as usize + field.slot as usize, value.value().word());
    }

    #[inline(always)]
    pub fn set_ordered(self, field: Field, value: impl Operand, heap: &mut impl Access) {
        if self.get(field, heap).is_missing() {
            self.list_slot(field.slot, heap.heap_mut());
        }
        self.set(field, value, heap);
    }

    #[inline(always)]
    pub(crate) fn slot(self, slot: Slot, heap: &impl Access) -> Value {
        claim!(heap, heap.header_of(self.0).has_slot(slot));
        Value::from_word(heap.word(self.0, slot as usize))
    }

    #[inline(always)]
    pub(crate) fn set_slot(self, slot: Slot, value: Value, heap: &mut impl Access) {
        claim!(heap, heap.header_of(self.0).has_slot(slot));
        if heap.header_of(self.0).has(ORDERED) && self.slot(slot, heap).is_missing() {
            self.list_slot(slot, heap.heap_mut());
        }
        heap.set_word(self.0, slot as usize, value.word());
    }

    #[inline]
    pub(crate) fn has_slot(self, slot: Slot, heap: &impl Access) -> bool {
        !self.slot(slot, heap).is_missing() || self.is_listed(slot, heap.heap())
    }

    /// The slot of an ordered record's `index`th key.
    #[inline]
    pub(super) fn listed_slot(self, index: usize, heap: &Heap) -> Slot {
        let word = heap.word(self.0, 1 + heap.header_of(self.0).slot_count() + index / 8);
        ((word >> (index % 8 * 8)) as u8).into()
    }

    #[inline]
    pub(super) fn key_of_slot(self, slot: Slot, heap: &Heap) -> crate::value::Str {
        heap.schema.class(heap.header_of(self.0).class()).keys[slot as usize - 1]
    }

    /// Whether this is a record that keeps the field's key in the field's slot.
    #[inline]
    pub(super) fn has_field(self, field: Field, heap: &Heap) -> bool {
        heap.header_of(self.0).has_slot(field.slot) && self.key_of_slot(field.slot, heap) == field.key
    }

    #[inline]
    fn is_listed(self, slot: Slot, heap: &Heap) -> bool {
        const ONES: u64 = u64::MAX / 255;
        let header = heap.header_of(self.0);
        let order =
            heap.words.slice(self.0 + 1 + header.slot_count() as u32, header.key_count().div_ceil(8) as u32);
        // XOR with the slot turns a matching byte into 0, and this finds such a byte among eight at once. The unused
        // bytes after the last key hold 0, which matches nothing because slots count from 1.
        let has_zero_byte = |word: u64| word.wrapping_sub(ONES) & !word & ONES << 7 != 0;
        order.iter().any(|&word| has_zero_byte(word as u64 ^ (ONES * u64::from(slot as u8))))
    }

    fn list_slot(self, slot: Slot, heap: &mut Heap) {
        if self.is_listed(slot, heap) {
            return;
        }
        let header = heap.header_of(self.0);
        let (offset, shift) = (1 + header.slot_count() + header.key_count() / 8, header.key_count() % 8 * 8);
        let earlier = heap.word(self.0, offset) & ((1 << shift) - 1);
        heap.set_word(self.0, offset, earlier | i64::from(slot) << shift);
        heap.set_word(self.0, 0, header.0 + ONE_KEY);
    }
}
