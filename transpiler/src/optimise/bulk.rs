//! Replaces a loop that only fills an array with one value, or copies another array into it, with one instruction.
//!
//! ```text
//! before: loop i = count 0, n                   after: %1 = Compare(Less) 0, n
//!           Spend(2)                                   if %1
//!           item = Item(Index) source, i                 SpendEach(2) 0, n
//!           SetItem row, i, item                         Bulk(CopyItems) row, source, 0, n
//! ```
//!
//! A test in the body that is the same in each iteration, such as that `source` is an array, runs once, before the
//! budget for the whole loop is spent.

use std::collections::BTreeSet;

use super::steady::Steady;
use crate::api::ArrayMethod;
use crate::ir::Comparison;
use crate::lowered::{
    Bulk, Compared, Expected, Function, Head, Instruction, ItemCheck, Kind, Loop, Op, Operand, Repr,
    Statement, Surroundings, VariableId, walk_blocks_mut,
};
use crate::types::{Interval, Kinds};

/// The loop must start at one of these indexes. From there it would run out of budget before the array got too long,
/// so spending for all its iterations first reports the same error as the loop would.
const FIRST_INDEXES: Interval = Interval { low: 0.0, high: (1 << 23) as f64 };
/// The most that one iteration may cost. Multiplying this by the number of iterations cannot overflow.
const MAX_COST: i64 = 1000;

/// The parts of a loop that can be done in bulk.
struct Plan {
    /// The instructions that give the same result in each iteration, and so run only once.
    once: Vec<Instruction>,
    cost: i64,
    write: Instruction,
}

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    function.rewrite(|body, function| {
        walk_blocks_mut(body, &mut |block| {
            for statement in std::mem::take(block) {
                let line = statement.line;
                if let Kind::Loop(repeated) = &statement.kind
                    && let Some(Plan { once, cost, write }) =
                        plan(&statement, repeated, function, surroundings)
                {
                    let (bounds, test) = (
                        write.operands[2..].to_vec(),
                        function.add_temporary(Repr::Boolean, Kinds::BOOLEAN.into()),
                    );
                    let compare = Op::Compare(Comparison::Less, Compared::Numbers);
                    block.push(Instruction::new([test], compare, bounds.clone(), line).at(line));
                    let payment = Instruction::new([], Op::SpendEach(cost), bounds, line);
                    let then = once.into_iter().chain([payment, write]).map(|it| it.at(line)).collect();
                    let kind =
                        Kind::If { result: None, test: function.operand(test), then, otherwise: Vec::new() };
                    block.push(Statement { line, kind });
                } else {
                    block.push(statement);
                }
            }
        })
    });
}

fn plan(
    whole: &Statement,
    repeated: &Loop,
    function: &mut Function,
    surroundings: Surroundings<'_>,
) -> Option<Plan> {
    let Head::Count { index, from, to, .. } = &repeated.head else { return None };
    let body: Vec<_> = repeated.body.iter().map(Statement::instruction).collect::<Option<_>>()?;
    let cost = body.iter().map(|it| if let Op::Spend(cost) = it.op { cost } else { 0 }).sum();
    let mut steps: Vec<_> = body.into_iter().filter(|instruction| !instruction.op.is_bookkeeping()).collect();
    let last = steps.pop()?;
    let (is_push, array, value) = match (&last.op, &last.operands[..]) {
        (Op::ArrayMethod(ArrayMethod::Push), [array, value]) => (true, array, value),
        (Op::SetItem | Op::PutItem, [array, place, value]) if place.is(*index) => (false, array, value),
        _ => return None,
    };
    if !from.claim.numbers.is_inside(FIRST_INDEXES) || !to.claim.numbers.is_small() || cost > MAX_COST {
        return None;
    }
    let steady = Steady::in_code(whole.alone(), surroundings);
    let (mut once, mut same, mut source) = (Vec::new(), BTreeSet::<VariableId>::new(), None);
    let is_same = |it: &Operand, same: &BTreeSet<_>| {
        steady.is_fixed(it) || it.variable().is_some_and(|id| same.contains(&id))
    };
    for step in steps {
        let mut step = step.clone();
        match (&step.op, &mut step.operands[..]) {
            // This test uses the index only in its message. If it fails, it does so in the first iteration, so the
            // first index stands in.
            (Op::Expect(Expected::Holder(_)), [_, key]) if key.is(*index) => *key = from.clone(),
            (&Op::Item { check, .. }, [read, place])
                if place.is(*index) && step.results.iter().any(|&it| value.is(it)) =>
            {
                source = Some(read.clone()).filter(|read| is_same(read, &same));
                if check != ItemCheck::Array {
                    continue;
                }
                let tested = function.add_temporary(Repr::Array, read.claim.held_as(Repr::Array));
                let operands = vec![source.replace(function.operand(tested))?, from.clone()];
                step = Instruction::new(
                    [tested],
                    Op::Expect(Expected::Holder(Repr::Array)),
                    operands,
                    step.line,
                );
            }
            _ => {}
        }
        if !step.is_repeatable()
            || steady.writes.disturbs(&step)
            || !step.operands.iter().all(|it| is_same(it, &same))
        {
            return None;
        }
        same.extend(&step.results);
        once.push(step);
    }
    let (bulk, written) = match source {
        _ if !is_same(array, &same) => return None,
        Some(source) => (if is_push { Bulk::PushItems } else { Bulk::CopyItems }, source),
        None if is_same(value, &same) => {
            (if is_push { Bulk::PushCopies } else { Bulk::Fill }, value.taken_as(Repr::Value))
        }
        None => return None,
    };
    let operands = vec![array.clone(), written, from.clone(), to.clone()];
    let op = Op::Bulk { bulk, resizes: last.op != Op::PutItem };
    Some(Plan { once, cost, write: Instruction { results: Vec::new(), op, operands, ..last.clone() } })
}
