//! One word holds any value.
//!
//! Numbers take the middle of the `i64` range (see `number`). Everything else sits just above `i64::MIN`:
//! the upper half of the word is a tag, and the lower half a string's id or a position in the heap.

const TAG_SIMPLE: i64 = i64::MIN;
const TAG_ARRAY: i64 = i64::MIN + (1 << 32);
const TAG_OBJECT: i64 = i64::MIN + (2 << 32);
const TAG_API: i64 = i64::MIN + (3 << 32);

/// Any value. Equal words are `===`, because every string that may be compared is interned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(i64);

/// A string, which is interned unless it is loose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Str(pub u32);

/// An array, by its position in the heap. Valid until the next collection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Arr(pub u32);

/// An object, by its position in the heap. Valid until the next collection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Obj(pub u32);

/// A number that the compiler has shown to be of a magnitude below 2^52, so that operations need not test it.
#[derive(Debug, Clone, Copy)]
pub struct Small(pub i64);

/// A value taken apart, for code that handles every kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unpacked {
    Missing,
    Null,
    Boolean(bool),
    Number(i64),
    String(Str),
    Array(Arr),
    Object(Obj),
    /// `g` or `m`, which only variables can hold.
    Api,
}

impl Value {
    // `false`, `null`, missing and the empty string have consecutive words, so one comparison finds every falsy
    // value but 0.
    pub const TRUE: Value = Value(TAG_SIMPLE);
    pub const FALSE: Value = Value(TAG_SIMPLE + 1);
    pub const NULL: Value = Value(TAG_SIMPLE + 2);
    pub const MISSING: Value = Value(TAG_SIMPLE + 3);
    pub const G: Value = Value(TAG_API);
    pub const M: Value = Value(TAG_API + 1);

    #[inline(always)]
    pub const fn from_word(word: i64) -> Value {
        Value(word)
    }

    #[inline(always)]
    pub const fn word(self) -> i64 {
        self.0
    }

    #[inline(always)]
    const fn has_tag(self, tag: i64) -> bool {
        (self.0 >> 32) as i32 == (tag >> 32) as i32
    }

    #[inline(always)]
    pub const fn is_nullish(self) -> bool {
        self.0 | 1 == Value::MISSING.0
    }

    #[inline(always)]
    pub const fn is_missing(self) -> bool {
        self.0 == Value::MISSING.0
    }

    #[inline(always)]
    pub const fn is_array(self) -> bool {
        self.has_tag(TAG_ARRAY)
    }

    #[inline(always)]
    pub const fn is_object(self) -> bool {
        self.has_tag(TAG_OBJECT)
    }

    /// Like `is_object`, but tests a single bit. The value must not be a number, `g` or `m`.
    #[inline(always)]
    pub const fn is_object_among_tagged(self) -> bool {
        self.0 & (TAG_OBJECT - TAG_SIMPLE) != 0
    }

    #[inline(always)]
    pub const fn is_reference(self) -> bool {
        (self.0.wrapping_sub(TAG_ARRAY) as u64) < 2 << 32
    }

    #[inline(always)]
    pub const fn is_string(self) -> bool {
        self.is_simple() && self.0 > Value::MISSING.0
    }

    /// Whether this is a string, a boolean, `null` or missing.
    #[inline(always)]
    pub(crate) const fn is_simple(self) -> bool {
        self.has_tag(TAG_SIMPLE)
    }

    #[inline(always)]
    pub const fn is_truthy(self) -> bool {
        self.0 != 0 && self.is_truthy_or_zero()
    }

    /// Truthiness of a value that is known not to be 0.
    #[inline(always)]
    pub const fn is_truthy_or_zero(self) -> bool {
        self.0.wrapping_sub(Value::FALSE.0) as u64 > 3
    }

    // The `as_` conversions are for values whose kind is known.

    #[inline(always)]
    pub const fn as_number(self) -> i64 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn as_boolean(self) -> bool {
        self.0 as u32 == 0
    }

    #[inline(always)]
    pub const fn as_string(self) -> Str {
        debug_assert!(self.is_string());
        Str(self.0 as u32)
    }

    #[inline(always)]
    pub const fn as_array(self) -> Arr {
        debug_assert!(self.is_array());
        Arr(self.0 as u32)
    }

    #[inline(always)]
    pub const fn as_object(self) -> Obj {
        debug_assert!(self.is_object());
        Obj(self.0 as u32)
    }

    /// The position of an array or object, or the id of a simple value.
    #[inline(always)]
    pub(crate) const fn payload(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub(crate) const fn moved_to(self, position: u32) -> Value {
        Value(self.0 >> 32 << 32 | position as i64)
    }

    #[inline]
    pub fn unpack(self) -> Unpacked {
        match self {
            _ if self.is_number() => Unpacked::Number(self.0),
            Value::TRUE => Unpacked::Boolean(true),
            Value::FALSE => Unpacked::Boolean(false),
            Value::NULL => Unpacked::Null,
            Value::MISSING => Unpacked::Missing,
            _ if self.is_simple() => Unpacked::String(self.as_string()),
            _ if self.is_array() => Unpacked::Array(self.as_array()),
            _ if self.is_object() => Unpacked::Object(self.as_object()),
            _ => Unpacked::Api,
        }
    }
}

/// A value in any of the forms in which generated code holds one. Operations are generic over it, so that a form
/// such as `i64` can answer `is_number` with a constant, and rustc drops the test.
pub trait Operand: Copy {
    fn value(self) -> Value;

    #[inline(always)]
    fn is_number(self) -> bool {
        false
    }

    /// Returns 0 only if this is a number of a magnitude below 2^52, so that the sum of two such numbers is a safe
    /// integer. It is a number and not a `bool` so that two operands are tested at once: `a.excess() | b.excess() ==
    /// 0`.
    #[inline(always)]
    fn excess(self) -> u64 {
        self.value().0.wrapping_add(1 << 51) as u64 >> 52
    }
}

impl Operand for Value {
    #[inline(always)]
    fn value(self) -> Value {
        self
    }

    #[inline(always)]
    fn is_number(self) -> bool {
        (self.0 >> 32) as i32 > (TAG_API >> 32) as i32
    }
}

impl Operand for i64 {
    #[inline(always)]
    fn value(self) -> Value {
        Value(self)
    }

    #[inline(always)]
    fn is_number(self) -> bool {
        true
    }
}

impl Operand for Small {
    #[inline(always)]
    fn value(self) -> Value {
        Value(self.0)
    }

    #[inline(always)]
    fn is_number(self) -> bool {
        true
    }

    #[inline(always)]
    fn excess(self) -> u64 {
        0
    }
}

impl Operand for bool {
    #[inline(always)]
    fn value(self) -> Value {
        Value(Value::FALSE.0 - self as i64)
    }
}

impl Operand for Str {
    #[inline(always)]
    fn value(self) -> Value {
        Value(TAG_SIMPLE | self.0 as i64)
    }
}

impl Operand for Arr {
    #[inline(always)]
    fn value(self) -> Value {
        Value(TAG_ARRAY | self.0 as i64)
    }
}

impl Operand for Obj {
    #[inline(always)]
    fn value(self) -> Value {
        Value(TAG_OBJECT | self.0 as i64)
    }
}
