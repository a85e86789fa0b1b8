//! Reads the top-level values from the game's static data, where rustc can see them and fold them.

use super::words::read;
use super::{Heap, Held, Items};
use crate::schema::Field;
use crate::value::{Arr, Obj, Value};

/// The words with which every heap of a game begins. Only for containers that are known to be among them.
#[derive(Debug, Clone, Copy)]
pub struct Image(pub &'static [i64]);

impl Image {
    #[inline(always)]
    fn items(self, array: Arr) -> Items {
        Items::from_word(read(self.0, array.0 as usize + 1))
    }

    #[inline(always)]
    pub fn length(self, array: Arr) -> i64 {
        self.items(array).length()
    }

    #[inline(always)]
    pub fn read<T: Held>(self, array: Arr, index: i64) -> Value {
        if !self.items(array).contains(index) {
            std::hint::cold_path();
            return Value::MISSING;
        }
        T::known(self.item(array, index))
    }

    /// `index` is below the length. These arrays never grew, so the items follow the length.
    #[inline(always)]
    pub fn item(self, array: Arr, index: i64) -> Value {
        debug_assert!(self.items(array).contains(index) && self.items(array).start == array.0 + 2);
        Value::from_word(read(self.0, array.0 as usize + 2 + index as usize))
    }

    #[inline(always)]
    pub fn field(self, object: Obj, field: Field) -> Value {
        Value::from_word(read(self.0, object.0 as usize + field.slot as usize))
    }

    /// For an object that may also be a copy of one here.
    #[inline(always)]
    pub fn field_or_copy(self, object: Obj, field: Field, heap: &Heap) -> Value {
        if (object.0 as usize) < self.0.len() { self.field(object, field) } else { object.get(field, heap) }
    }
}
