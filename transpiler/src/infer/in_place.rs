//! Recognises writes such as `count[i] += 1`. They fail unless the item is there, so they never lengthen an array.

use crate::api::Builtin;
use crate::ir::Operator;
use crate::typed::{Expression, Operation};

pub(super) fn is_in_place(target: &Expression, key: &Expression, value: &Expression) -> bool {
    let is_place = |read: &Expression| {
        read.operation == Operation::Get
            && are_same(&read.operands[0], target)
            && are_same(&read.operands[1], key)
    };
    !key.ty.has_strings()
        && [target, key, value].into_iter().all(only_reads)
        && needs_number(value, &is_place)
}

/// Whether the value fails if the place holds missing.
fn needs_number(value: &Expression, is_place: &impl Fn(&Expression) -> bool) -> bool {
    let tested = match value.operation {
        Operation::Binary(Operator::Plus) if value.ty.is_number() => 2,
        Operation::Binary(Operator::Arithmetic(_))
        | Operation::Builtin(Builtin::Min | Builtin::Max | Builtin::Div) => 2,
        _ => 0,
    };
    value.operands.iter().take(tested).any(|operand| is_place(operand) || needs_number(operand, is_place))
}

fn only_reads(expression: &Expression) -> bool {
    use Operation::{Assign, Call, Method, Set, SetInPlace};
    !matches!(expression.operation, Assign(_) | Call(_) | Method(_) | Set | SetInPlace)
        && expression.operands.iter().all(only_reads)
}

fn are_same(a: &Expression, b: &Expression) -> bool {
    use Operation::{Binary, Get, Global, Literal, Local, Variable};
    a.operation == b.operation
        && (matches!(a.operation, Local(_) | Global(_) | Variable(_) | Get | Binary(_))
            || a.operation == Literal && a.ty == b.ty)
        && a.operands.iter().zip(&b.operands).all(|(a, b)| are_same(a, b))
}
