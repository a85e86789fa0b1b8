//! Tells rustc what kind of value an array holds, so that after a read, the test of the index is the only one.

use super::words::assume;
use crate::value::{Arr, Obj, Operand, Str, Value};

/// The kind of every item of an array, as the compiler has shown it.
pub trait Held {
    /// The same value.
    #[inline(always)]
    fn known(value: Value) -> Value {
        value
    }
}

impl Held for Value {}

impl Held for bool {}

impl Held for Str {}

impl Held for i64 {
    #[inline(always)]
    fn known(value: Value) -> Value {
        assume(value.is_number());
        value
    }
}

impl Held for Arr {
    #[inline(always)]
    fn known(value: Value) -> Value {
        value.as_array().value()
    }
}

impl Held for Obj {
    #[inline(always)]
    fn known(value: Value) -> Value {
        value.as_object().value()
    }
}
