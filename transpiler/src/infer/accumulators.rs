//! Bounds sums and counters by the budget.
//!
//! In a loop, `sum = sum + x` makes `sum` grow on every iteration, so following the loop finds no bound for it. But
//! each such step costs at least 1 of a budget of two million. If `sum` starts at 0 and `x` is from 0 to 9, then
//! `sum` is at most 9 times `MAX_RUNS`. That is far below 2^53, so the addition needs no test.

use rulec_runtime::private::{Budget, MAX_LENGTH};

use super::context::Node;
use super::walker::Walker;
use crate::ir::{self, Arithmetic, LocalId, Operator};
use crate::passes::Pass;
use crate::typed::{Expression, Operation};
use crate::types::{Interval, Type};

/// The most times that one assignment can run in one call: the whole budget, plus the work that may run before the
/// budget is next checked.
const MAX_RUNS: i64 = Budget::LIMIT + MAX_LENGTH + 2 * crate::limits::MAX_UNCHECKED_WORK as i64;

impl Walker<'_, '_> {
    /// Records that the local is given `value` other than by a step.
    pub fn note_start(&mut self, local: LocalId, value: &Type) {
        let accumulator = self.memory.accumulators.entry(local).or_default();
        if accumulator.starts.absorb(&value.converted().into())
            && !accumulator.stepping_assignments.is_empty()
        {
            self.walk_again();
        }
    }

    /// Gives the type of the local after `assignment`, which stores `value` in it.
    pub fn bounded(&mut self, local: LocalId, assignment: &ir::Expression, value: &Expression) -> Type {
        let Some(step) = step(value, local).filter(|_| self.inference.passes.has(Pass::Intervals)) else {
            self.note_start(local, &value.ty);
            return value.ty.clone();
        };
        let accumulator = self.memory.accumulators.entry(local).or_default();
        let grew = accumulator.steps.absorb(&step.join(Interval::point(0.0)).into())
            | accumulator.stepping_assignments.insert(Node::of(assignment));
        let runs = Interval::point((MAX_RUNS * accumulator.stepping_assignments.len() as i64) as f64);
        let travel = accumulator.steps.ty.numbers.arithmetic(Arithmetic::Multiply, runs);
        let reach = accumulator.starts.ty.numbers.arithmetic(Arithmetic::Add, travel);
        if grew {
            self.walk_again();
        }
        // Past 2^53 a sum is rounded, so a step may add more than its operand says, and the bound would not hold.
        if reach.is_small() { value.ty.numbers.meet(reach).into() } else { value.ty.clone() }
    }
}

/// What `value` adds to the local, if it is the local plus or minus other numbers.
fn step(value: &Expression, local: LocalId) -> Option<Interval> {
    let operator = match value.operation {
        Operation::Binary(Operator::Plus) if value.ty.is_number() => Arithmetic::Add,
        Operation::Binary(Operator::Arithmetic(operator @ (Arithmetic::Add | Arithmetic::Subtract))) => {
            operator
        }
        _ => return None,
    };
    let [left, right] = &value.operands[..] else { return None };
    let partial = |operand: &Expression| match operand.as_local() {
        Some(other) if other == local => Some(Interval::point(0.0)),
        _ => step(operand, local),
    };
    // Only small terms are counted. In `sum + big - big` the terms seem to cancel, but the first addition may have
    // been rounded.
    let term = |operand: &Expression| match operand.ty.converted() {
        term if term.magnitude() <= f64::from(u32::MAX) => term,
        _ => Interval::ALL,
    };
    match partial(left) {
        Some(earlier) => Some(earlier.arithmetic(operator, term(right))),
        None if operator == Arithmetic::Add => Some(partial(right)?.arithmetic(operator, term(left))),
        None => None,
    }
}
