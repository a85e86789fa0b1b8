//! `< <= > >=`.

use super::operator::Comparison;
use crate::fault::{Line, Result};
use crate::heap::Heap;
use crate::value::{Operand, Value};

/// Orders any values.
#[inline(always)]
pub fn compare(
    operator: Comparison,
    a: impl Operand,
    b: impl Operand,
    line: Line,
    heap: &mut Heap,
) -> Result<bool> {
    if a.is_number() && b.is_number() {
        return Ok(operator.apply(a.value().as_number(), b.value().as_number()));
    }
    convert_and_compare(operator, a.value(), b.value(), line, heap)
}

/// Orders values that are each a number or missing.
#[inline(always)]
pub fn compare_present(operator: Comparison, a: impl Operand, b: impl Operand) -> bool {
    // The word of missing is below every number, so only the side that should be smaller needs a test.
    let is_smaller_present = match operator {
        Comparison::Less | Comparison::LessOrEqual => a.is_number(),
        Comparison::Greater | Comparison::GreaterOrEqual => b.is_number(),
    };
    operator.apply(a.value().word(), b.value().word()) && is_smaller_present
}

#[cold]
fn convert_and_compare(
    operator: Comparison,
    a: Value,
    b: Value,
    line: Line,
    heap: &mut Heap,
) -> Result<bool> {
    if a.is_string() && b.is_string() {
        let (a, b) = (a.as_string(), b.as_string());
        heap.touch(a.length(heap).min(b.length(heap)) as u32, line)?;
        let order = heap.text(a).encode_utf16().cmp(heap.text(b).encode_utf16());
        return Ok(operator.apply(order, std::cmp::Ordering::Equal));
    }
    Ok(operator.apply(heap.operand(a, line)?, heap.operand(b, line)?))
}
