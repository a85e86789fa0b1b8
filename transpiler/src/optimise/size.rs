//! Estimates how much machine code a block makes.

use crate::lowered::{ArithmeticCheck, Head, Kind, Loop, Op, Statement, Surroundings};

/// The size of the block in operations, including the copies that inlining and unrolling make.
pub(super) fn of(block: &[Statement], surroundings: Surroundings<'_>) -> usize {
    let size = |statement: &Statement| {
        let inner: usize = statement.blocks().into_iter().map(|inner| of(inner, surroundings)).sum();
        match &statement.kind {
            Kind::Run(instruction) => match instruction.op {
                Op::Call(callee) if surroundings.functions[callee.0].is_inlined => {
                    surroundings.functions[callee.0].summary.size
                }
                Op::Call(_) | Op::Bulk { .. } => 3,
                Op::Copy | Op::Spend(_) | Op::CheckBudget | Op::Items | Op::Expect(_) | Op::Truthy(_) => 0,
                Op::LowBits | Op::LowBitsOrZero | Op::Box(_) | Op::Unbox(_) => 0,
                _ => 1,
            },
            Kind::If { result: Some(_), otherwise, .. } if is_careful(otherwise) => inner / 2,
            Kind::If { result, .. } => inner + usize::from(result.is_some()),
            Kind::Loop(repeated) => copies(repeated) * (inner + 2),
            _ => inner,
        }
    };
    block.iter().map(size).sum()
}

/// Whether this is the slow arm of an `If` that the pass `guards` made. It hardly ever runs, so it is not counted.
fn is_careful(careful: &[Statement]) -> bool {
    let first = careful.first().and_then(Statement::instruction);
    first.is_some_and(|it| matches!(it.op, Op::Arithmetic(_, ArithmeticCheck::Slowly)))
}

/// How many times the loop's body is written out.
pub(super) fn copies(repeated: &Loop) -> usize {
    match &repeated.head {
        Head::Count { from, to, is_unrolled: true, .. } => {
            (to.claim.numbers.high - from.claim.numbers.low) as usize
        }
        _ => 1,
    }
}
