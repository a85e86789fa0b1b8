//! Conversions of values to numbers and keys.

use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::heap::{Heap, Key};
use crate::value::{Operand, Unpacked, Value};
use crate::{names, number};

/// Converts a number, a boolean or `null` to a double without the heap. Anything else gives NaN.
#[inline]
pub(super) fn simple_double(value: Value) -> f64 {
    match value {
        _ if value.is_number() => number::decode(value.word()),
        Value::TRUE => 1.0,
        Value::FALSE | Value::NULL => 0.0,
        _ => f64::NAN,
    }
}

impl Heap {
    /// Like `simple_double`, but also converts a string that spells an integer.
    pub(super) fn double(&self, value: Value) -> f64 {
        if value.is_string() {
            return number::parse(self.text(value.as_string())).unwrap_or(f64::NAN);
        }
        simple_double(value)
    }

    /// Counts the length of a string that is about to be converted toward the limit on bulk work.
    pub(super) fn touch_digits(&mut self, value: Value, line: Line) -> Result<()> {
        if value.is_string() { self.touch(value.as_string().length(self) as u32, line) } else { Ok(()) }
    }

    /// Converts an operand of `<`, of a bitwise operator, or a position given to an array method. Missing becomes
    /// NaN, as in JavaScript. Any other value that does not convert, such as `"1.5"`, is a `type` error here,
    /// because these operations would otherwise swallow the NaN and give a wrong result.
    pub(super) fn operand(&mut self, value: Value, line: Line) -> Result<f64> {
        self.touch_digits(value, line)?;
        let double = self.double(value);
        if double.is_nan() && !value.is_missing() {
            return Err(self.wrong_kind(value, "is not an integer", line));
        }
        Ok(double)
    }

    /// The key that a value stands for in `o[k]`.
    #[inline(always)]
    pub(crate) fn key(&mut self, value: Value, line: Line) -> Result<Key> {
        if value.excess() == 0 {
            return Ok(Key::numbered(value.as_number()));
        }
        if value.is_simple() && value.payload() > names::PROTOTYPE.0 && !value.as_string().is_integer(self) {
            return Ok(Key::named(value.as_string()));
        }
        self.unusual_key(value, line)
    }

    fn unusual_key(&mut self, value: Value, line: Line) -> Result<Key> {
        match value.unpack() {
            Unpacked::Number(number) if number::is_exact(number) => Ok(Key::numbered(number)),
            Unpacked::Number(_) => self.join(&[value], line).map(Key::named),
            Unpacked::String(name) if names::FORBIDDEN.contains(&name) => {
                Err(self.wrong_kind(value, "is forbidden as a key", line))
            }
            Unpacked::String(string) => Ok(Key::of_string(string, self)),
            Unpacked::Missing | Unpacked::Null | Unpacked::Boolean(_) => {
                Ok(Key::named(names::OF_SIMPLE_VALUES[value.payload() as usize]))
            }
            Unpacked::Array(_) | Unpacked::Object(_) | Unpacked::Api => {
                Err(self.wrong_kind(value, "cannot be a key", line))
            }
        }
    }

    #[cold]
    pub(super) fn wrong_kind(&mut self, value: Value, complaint: &str, line: Line) -> Stop {
        let message = format!("{} {complaint}", self.describe(value));
        self.fail(ErrorKind::Type, line, message)
    }
}
