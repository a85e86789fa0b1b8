//! Reads the top-level values from the game's static data, where rustc can see them and fold them.

use super::access::{Access, claim};
use super::words::read;
use super::{Held, Items};
use crate::schema::Field;
use crate::value::{Arr, Obj, Operand, Value};

/// The words with which every heap of a game begins. Its methods may be given only arrays and objects that are known
/// to be top-level values.
#[derive(Debug, Clone, Copy)]
pub struct Image(pub &'static [i64]);

impl Image {
    #[inline(always)]
    pub(super) fn word<A: Access>(self, container: u32, offset: usize, _heap: &A) -> i64 {
        read(self.0, container as usize + offset, A::CHECKS_POSITIONS)
    }

    #[inline(always)]
    fn items(self, array: Arr, heap: &impl Access) -> Items {
        Items::from_word(self.word(array.0, 1, heap))
    }

    #[inline(always)]
    pub fn length(self, array: Arr, heap: &impl Access) -> i64 {
        self.items(array, heap).length()
    }

    #[inline(always)]
    pub fn read<T: Held>(self, array: Arr, index: impl Operand, heap: &impl Access) -> Value {
        if !self.items(array, heap).contains(index.value().word()) {
            std::hint::cold_path();
            return Value::MISSING;
        }
        self.item_as::<T>(array, index.value().word(), heap)
    }

    /// The caller must know that `index` is below the length. An array in the image has never grown, so its items
    /// lie right behind its first two words.
    #[inline(always)]
    pub fn item_as<T: Held>(self, array: Arr, index: i64, heap: &impl Access) -> Value {
        claim!(heap, self.items(array, heap).contains(index));
        T::known(Value::from_word(self.word(array.0, 2 + index as usize, heap)), heap)
    }

    #[inline(always)]
    pub fn get(self, object: Obj, field: Field, heap: &impl Access) -> Value {
        claim!(heap, object.has_field(field, heap.heap()));
        Value::from_word(self.word(object.0, field.slot.into(), heap))
    }

    /// Like `get`, for an object that is either in the image or a copy of such an object in the heap.
    #[inline(always)]
    pub fn get_or_copy(self, object: Obj, field: Field, heap: &impl Access) -> Value {
        if (object.0 as usize) < self.0.len() {
            self.get(object, field, heap)
        } else {
            object.get(field, heap)
        }
    }
}
