//! Computes hashes and random number generators in doubles, as JavaScript does. Their products pass 2^53 all the time,
//! which the integer operations expect only rarely.
//!
//! ```text
//! before: %1 = Arithmetic(Multiply, Range) seed, 1103515245     after: %1: Double = InDoubles(Multiply) seed, 1103515245
//!         %2 = Arithmetic(Remainder, Range) %1, 2147483648             %2 = RemainderOfDouble %1, 2147483648
//! ```

use std::collections::BTreeSet;

use crate::ir::Arithmetic;
use crate::lowered::{
    ArithmeticCheck, Function, Instruction, Op, Operand, Repr, Role, Statement, Surroundings, VariableId,
    proofs, walk_blocks_mut,
};

/// A product with a constant this large is taken for part of a hash or a generator. The scale of a fixed-point number
/// is likely to be smaller.
const MIN_MULTIPLIER: f64 = (1 << 20) as f64;

pub(super) fn run(function: &mut Function, _: Surroundings<'_>) {
    let uses = function.use_counts();
    function.rewrite(|body, function| {
        walk_blocks_mut(body, &mut |block| {
            let mut drifting = BTreeSet::new();
            for instruction in block.iter().filter_map(Statement::instruction) {
                let is_private = |id: &VariableId| uses[id.0] == 1 && function[*id].role == Role::Temporary;
                drifting.extend(
                    instruction
                        .result()
                        .filter(is_private)
                        .filter(|_| drifts(instruction, &drifting, function)),
                );
            }
            // An instruction computes in doubles only if the one that uses its result takes a double. That one comes
            // later, so the block is converted backward.
            for instruction in block.iter_mut().rev().filter_map(Statement::instruction_mut) {
                convert(instruction, &drifting, function);
            }
        })
    });
}

/// Whether it is a sum or a product that is likely to pass 2^53.
fn drifts(instruction: &Instruction, drifting: &BTreeSet<VariableId>, function: &Function) -> bool {
    let Op::Arithmetic(operator, ArithmeticCheck::Range) = instruction.op else { return false };
    let is_multiplier =
        |it: &Operand| it.claim.numbers.as_point().is_some_and(|it| it.abs() >= MIN_MULTIPLIER);
    let sides = || instruction.operands.iter();
    operator != Arithmetic::Remainder
        && instruction.result().is_some_and(|result| !function[result].ty.numbers.is_safe())
        && sides().all(|side| proofs::is_scalar(&side.claim))
        && (operator == Arithmetic::Multiply && sides().any(is_multiplier)
            || sides().any(|it| is_among(it, drifting)))
}

fn is_among(operand: &Operand, variables: &BTreeSet<VariableId>) -> bool {
    operand.variable().is_some_and(|id| variables.contains(&id))
}

fn convert(instruction: &mut Instruction, drifting: &BTreeSet<VariableId>, function: &mut Function) {
    let operands = &mut instruction.operands;
    let gives_double = instruction.results.iter().any(|&result| function[result].repr == Repr::Double);
    let (op, count) = match instruction.op {
        Op::Arithmetic(operator, _) if gives_double => (Op::InDoubles(operator), 2),
        Op::LowBits if is_among(&operands[0], drifting) => (Op::LowBitsOfDouble, 1),
        Op::Arithmetic(Arithmetic::Remainder, ArithmeticCheck::Range)
            if is_among(&operands[0], drifting) && operands[1].claim.is_plain_divisor() =>
        {
            operands[1].repr = Repr::Number;
            (Op::RemainderOfDouble, 1)
        }
        _ => return,
    };
    instruction.op = op;
    for operand in &mut operands[..count] {
        match operand.variable() {
            Some(id) if drifting.contains(&id) => {
                (operand.repr, function[id].repr) = (Repr::Double, Repr::Double)
            }
            Some(_) if operand.repr == Repr::Number && operand.claim.numbers.is_small() => {
                operand.repr = Repr::Small
            }
            _ => {}
        }
    }
}
