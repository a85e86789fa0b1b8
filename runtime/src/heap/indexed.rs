//! Objects whose keys are all small integers, such as `{ 1: 100, 2: 310 }`: a header, then a slot for each integer from
//! 0 on. An absent key holds missing. JavaScript lists such keys in ascending order, so no order needs to be kept.

use super::Image;
use super::access::{Access, WordAccess, claim};
use crate::schema::Slot;
use crate::value::{Obj, Operand, Value};

impl Obj {
    /// Reads a key of an object that has `count` slots. The key must not be a string, an array or an object.
    #[inline(always)]
    pub fn indexed(self, key: impl Operand, count: Slot, heap: &impl Access) -> Value {
        let index = key.value().word() as u64;
        if index < count.into() { self.slot(index as Slot + 1, heap) } else { Value::MISSING }
    }

    /// Writes a key. The caller must know that the object has a slot for it.
    #[inline(always)]
    pub fn set_indexed(self, key: i64, value: impl Operand, heap: &mut impl Access) {
        claim!(heap, (key as u64) < Slot::MAX.into() && heap.header_of(self.0).has_slot(key as Slot + 1));
        heap.set_word(self.0, key as usize + 1, value.value().word());
    }
}

impl Image {
    /// The same as [`Obj::indexed`], for an object in the game's static data.
    #[inline(always)]
    pub fn indexed(self, object: Obj, key: impl Operand, count: Slot, heap: &impl Access) -> Value {
        let index = key.value().word() as u64;
        if index >= count.into() {
            return Value::MISSING;
        }
        claim!(heap, heap.header_of(object.0).has_slot(index as Slot + 1));
        Value::from_word(self.word(object.0, index as usize + 1, heap))
    }
}
