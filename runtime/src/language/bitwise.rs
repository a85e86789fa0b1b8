//! `& | ^ << >> >>>`, which work on the low 32 bits of their operands.

use super::operator::Bitwise;
use crate::fault::{Line, Result};
use crate::heap::Heap;
use crate::number;
use crate::value::{Operand, Value};

/// An operation on any values.
#[inline(always)]
pub fn bitwise(
    operator: Bitwise,
    a: impl Operand,
    b: impl Operand,
    line: Line,
    heap: &mut Heap,
) -> Result<i64> {
    if a.excess() | b.excess() == 0 {
        return Ok(operator.apply(a.value().word() as i32, b.value().word() as i32));
    }
    convert_and_apply(operator, a.value(), b.value(), line, heap)
}

#[cold]
fn convert_and_apply(operator: Bitwise, a: Value, b: Value, line: Line, heap: &mut Heap) -> Result<i64> {
    let (a, b) = (heap.operand(a, line)?, heap.operand(b, line)?);
    Ok(operator.apply(number::low_bits(a), number::low_bits(b)))
}

/// The low bits of a number, a boolean, `null` or missing.
#[inline(always)]
pub fn bits(operand: impl Operand) -> i32 {
    if operand.excess() == 0 { operand.value().word() as i32 } else { bits_slowly(operand.value()) }
}

/// Like [`bits`], for a value that is known to be a safe integer, `false`, `null` or missing, such as an item that
/// may lie past an array's end.
#[inline(always)]
pub fn bits_or_zero(value: Value) -> i32 {
    if value.is_number() { value.word() as i32 } else { 0 }
}

#[inline]
#[cold]
fn bits_slowly(value: Value) -> i32 {
    number::low_bits(super::convert::simple_double(value))
}
