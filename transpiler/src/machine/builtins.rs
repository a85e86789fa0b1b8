//! Hands the arguments of built-ins and array methods to the runtime.
#![deny(clippy::wildcard_enum_match_arm)]

use rulec_runtime::private::{self as runtime, Context, Key, Obj, Operand, Result, Value, names};

use super::bytecode::Register;
use super::long_strings;
use crate::api::{ArrayMethod, Builtin, NORMAL_LENGTH, Uses};
use crate::ir::Line;

/// The arguments of one call, as they stand in the registers.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'call> {
    pub list: &'call [Register],
    pub values: &'call [Value],
}

impl Arguments<'_> {
    /// One that was left out is missing.
    #[inline(always)]
    pub fn nth(self, index: usize) -> Value {
        self.list.get(index).map_or(Value::MISSING, |register| self.values[register.0 as usize])
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = Value> {
        self.list.iter().map(move |register| self.values[register.0 as usize])
    }

    #[inline(always)]
    fn integer(self, index: usize, builtin: Builtin, line: Line, cx: &mut Context) -> Result<i64> {
        self.nth(index).integer(builtin.name(), line, cx)
    }

    /// From, to and step.
    pub fn range_bounds(self, line: Line, cx: &mut Context) -> Result<[i64; 3]> {
        let mut integer = |index| self.integer(index, Builtin::Range, line, cx);
        Ok(match self.list.len() {
            0 | 1 => [0, integer(0)?, 1],
            2 => [integer(0)?, integer(1)?, 1],
            _ => [integer(0)?, integer(1)?, integer(2)?],
        })
    }

    #[inline(always)]
    pub fn builtin(self, builtin: Builtin, line: Line, cx: &mut Context) -> Result<Value> {
        let mut integer = |index| self.integer(index, builtin, line, cx);
        Ok(match builtin {
            Builtin::Div => runtime::div(integer(0)?, integer(1)?, line, cx)?.value(),
            Builtin::Abs => runtime::abs(integer(0)?).value(),
            Builtin::Min | Builtin::Max => {
                let mut best = integer(0)?;
                for index in 1..self.list.len() {
                    let other = integer(index)?;
                    best = if builtin == Builtin::Min {
                        runtime::min(best, other)
                    } else {
                        runtime::max(best, other)
                    };
                }
                best.value()
            }
            Builtin::Sqrt => runtime::sqrt(integer(0)?, line, cx)?.value(),
            Builtin::Normalize => {
                let (x, z) = (integer(0)?, integer(1)?);
                let length = if self.list.len() > 2 { integer(2)? } else { NORMAL_LENGTH };
                vector(runtime::normalize(x, z, length, line, cx)?, line, cx)?
            }
            Builtin::Range => {
                let [from, to, step] = self.range_bounds(line, cx)?;
                runtime::range(from, to, step, line, cx)?.value()
            }
            Builtin::Has => {
                let key = long_strings::interned(self.nth(1), line, cx)?;
                runtime::has(self.nth(0), key, line, cx)?.value()
            }
            Builtin::Keys => runtime::keys(self.nth(0), line, cx)?.value(),
            Builtin::Log => {
                runtime::log(&Vec::from_iter(self.iter()), line, cx);
                Value::MISSING
            }
        })
    }

    #[inline(always)]
    pub fn array_method(
        self,
        method: ArrayMethod,
        receiver: Value,
        line: Line,
        cx: &mut Context,
    ) -> Result<Value> {
        let array = receiver.array_receiver(method.name(), line, cx)?;
        if method.facts().receiver.contains(Uses::WRITES) {
            array.writable(line, cx)?;
        }
        let (first, second) = (self.nth(0), self.nth(1));
        Ok(match method {
            ArrayMethod::Push => {
                self.iter().try_fold(array.length(cx), |_, it| array.push(it, line, cx))?.value()
            }
            ArrayMethod::Slice => array.slice(first, second, line, cx)?.value(),
            ArrayMethod::Pop => array.pop(cx),
            ArrayMethod::Shift => array.shift(cx),
            ArrayMethod::Unshift => array.unshift(&Vec::from_iter(self.iter()), line, cx)?.value(),
            ArrayMethod::IndexOf => {
                array.index_of(long_strings::as_found_in(array, first, cx), second, line, cx)?.value()
            }
            ArrayMethod::Includes => {
                array.includes(long_strings::as_found_in(array, first, cx), second, line, cx)?.value()
            }
            ArrayMethod::Concat => array.concat(&Vec::from_iter(self.iter()), line, cx)?.value(),
            ArrayMethod::Reverse => array.reverse(line, cx)?.value(),
        })
    }
}

/// A new `{ x, z }`.
pub(super) fn vector((x, z): (i64, i64), line: Line, cx: &mut Context) -> Result<Value> {
    let entries = [(Key::named(names::X), x.value()), (Key::named(names::Z), z.value())];
    Ok(Obj::with_entries(&entries, line, cx)?.value())
}
