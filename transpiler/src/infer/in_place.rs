//! Recognises writes such as `count[i] += 1`. If the item is not there, the read gives missing and the addition fails
//! before the write. So such a write never lengthens an array, and needs no test of its index.
//!
//! ```text
//! before: SetItem count, i, %2      it tests the index, and the array may grow
//! after:  PutItem count, i, %2
//! ```

use crate::api::Uses;
use crate::ir::Operator;
use crate::typed::{Expression, Operation};

pub(super) fn is_in_place(target: &Expression, key: &Expression, value: &Expression) -> bool {
    let is_place = |read: &Expression| {
        read.operation == Operation::Get
            && read.operands[0].is_same_place(target)
            && read.operands[1].is_same_place(key)
    };
    !key.ty.has_strings()
        && [target, key, value].into_iter().all(Expression::only_reads)
        && needs_number(value, &is_place)
}

/// Whether computing `value` fails if the place that is written holds missing. `is_place` recognises a read of that
/// place.
fn needs_number(value: &Expression, is_place: &impl Fn(&Expression) -> bool) -> bool {
    let fails = |operand: &Expression| is_place(operand) || needs_number(operand, is_place);
    match value.operation {
        Operation::Binary(Operator::Plus) if !value.ty.is_number() => false,
        Operation::Binary(Operator::Plus | Operator::Arithmetic(_)) => value.operands.iter().any(fails),
        _ => value.uses().any(|(argument, uses)| uses.contains(Uses::INTEGER) && fails(argument)),
    }
}
