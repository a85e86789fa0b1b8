//! Values whose kind the compiler knows, although they come out of the heap as plain words.

use super::access::{Access, claim};
use super::words::assume;
use crate::value::{Arr, Obj, Operand, Str, Value};

/// The conversions of generated code. They cost nothing in the fast copy, and the checked copy tests the kind.
impl Value {
    #[inline(always)]
    pub fn to_number(self, heap: &impl Access) -> i64 {
        claim!(heap, self.is_number());
        self.as_number()
    }

    #[inline(always)]
    pub fn to_boolean(self, heap: &impl Access) -> bool {
        claim!(heap, matches!(self, Value::TRUE | Value::FALSE));
        self.as_boolean()
    }

    #[inline(always)]
    pub fn to_text(self, heap: &impl Access) -> Str {
        claim!(heap, self.is_string());
        self.as_string()
    }

    #[inline(always)]
    pub fn to_array(self, heap: &impl Access) -> Arr {
        claim!(heap, self.is_array());
        self.as_array()
    }

    #[inline(always)]
    pub fn to_object(self, heap: &impl Access) -> Obj {
        claim!(heap, self.is_object());
        self.as_object()
    }
}

/// The kind that every item of an array is known to have. Once rustc knows that an item cannot be missing, it can
/// drop the caller's test for missing, so the test of the index is the only one left in a read.
pub trait Held {
    /// Returns `value` unchanged, in a way that tells rustc its kind.
    #[inline(always)]
    fn known<A: Access>(value: Value, _heap: &A) -> Value {
        value
    }
}

impl Held for Value {}

impl Held for bool {}

impl Held for Str {}

impl Held for i64 {
    #[inline(always)]
    fn known<A: Access>(value: Value, heap: &A) -> Value {
        claim!(heap, value.is_number());
        if !A::CHECKS_POSITIONS {
            assume(value.is_number());
        }
        value
    }
}

impl Held for Arr {
    #[inline(always)]
    fn known<A: Access>(value: Value, heap: &A) -> Value {
        value.to_array(heap).value()
    }
}

impl Held for Obj {
    #[inline(always)]
    fn known<A: Access>(value: Value, heap: &A) -> Value {
        value.to_object(heap).value()
    }
}
