//! Turns a loop that steps a counter by 1 up to a fixed limit into a count, which the later passes know more about.
//! `for (let i = a; i < b; i++)` is such a loop, and so is a `for-of` over an array that keeps its length.
//!
//! ```text
//! before: i = Copy 0                            after: loop i = count 0, n
//!         loop                                           ...
//!           %1 = Compare(Less) i, n
//!           if %1 else break
//!           ...
//!           %2 = Arithmetic(Add, None) i, 1
//!           i := %2
//! ```

use std::collections::BTreeMap;

use crate::ir::{Arithmetic, Comparison};
use crate::lowered::{
    ArithmeticCheck, Block, Compared, Function, Head, Instruction, Kind, Loop, Op, Operand, Repr, Role,
    Source, Statement, Surroundings, VariableId, any_statement, changing_variables, substitute, walk,
    walk_blocks_mut, walk_mut,
};
use crate::types::Interval;

/// How far before a loop the definition of its counter is looked for, in statements.
const MAX_DISTANCE: usize = 64;

/// What was found at the two ends of a loop's body.
struct Counting {
    /// The counter, with the claim that it has in the comparison.
    counter: Operand,
    limit: Operand,
    is_inclusive: bool,
}

pub(super) fn run(function: &mut Function, _: Surroundings<'_>) {
    let (uses, mut assignments) = (function.use_counts(), vec![0; function.variables.len()]);
    walk(&function.body, &mut |statement| {
        if let Kind::Assign(variable, _) = statement.kind {
            assignments[variable.0] += 1;
        }
    });
    function.rewrite(|body, function| {
        walk_blocks_mut(body, &mut |block| {
            for mut statement in std::mem::take(block) {
                if let Kind::Loop(repeated) = &mut statement.kind
                    && let Some(counting) = counting(repeated, &uses)
                    && let Some(counter) = counting.counter.variable()
                    && assignments[counter.0] == 1
                    && uses_in(&repeated.body, counter) == uses[counter.0]
                    && let Some(from) = first_value(block, counter, function)
                {
                    convert(repeated, counting, from, block, function);
                }
                block.push(statement);
            }
        })
    });
}

fn counting(repeated: &Loop, uses: &[usize]) -> Option<Counting> {
    let (Head::Forever, [first, exit, .., step, last]) = (&repeated.head, &repeated.body[..]) else {
        return None;
    };
    let (comparison, sum) = (first.instruction()?, step.instruction()?);
    let (
        Op::Compare(order @ (Comparison::Less | Comparison::LessOrEqual), Compared::Numbers),
        [counter, limit],
    ) = (&comparison.op, &comparison.operands[..])
    else {
        return None;
    };
    let (Kind::If { test, then, otherwise, .. }, Kind::Assign(assigned, next)) = (&exit.kind, &last.kind)
    else {
        return None;
    };
    let is_inclusive = *order == Comparison::LessOrEqual;
    let is_counted = test.is(comparison.result()?)
        && then.is_empty()
        && matches!(&otherwise[..], [Statement { kind: Kind::Break(label), .. }] if *label == repeated.label)
        && counter.is(*assigned)
        && next.is(sum.result()?)
        && sum.op == Op::Arithmetic(Arithmetic::Add, ArithmeticCheck::None)
        && sum.operands[0].is(*assigned)
        && sum.operands[1].claim == Interval::point(1.0).into()
        && limit.variable().is_none_or(|id| !changing_variables(&repeated.body).contains(&id))
        // `i <= n` becomes a count up to `n + 1`. The verifier then no longer sees what the comparison showed of `n`,
        // so no other operand may use `n`.
        && (!is_inclusive || limit.claim.numbers.is_small() && limit.variable().is_none_or(|id| uses.get(id.0) == Some(&1)))
        && !any_statement(&repeated.body, &|it| matches!(it.kind, Kind::Continue(label) if label == repeated.label));
    is_counted.then(|| Counting { counter: counter.clone(), limit: limit.clone(), is_inclusive })
}

fn uses_in(block: &[Statement], variable: VariableId) -> usize {
    let mut count = 0;
    walk(block, &mut |statement| count += statement.operands().iter().filter(|it| it.is(variable)).count());
    count
}

/// What the counter holds when the loop starts, if this block defines it.
fn first_value(before: &[Statement], counter: VariableId, function: &Function) -> Option<Operand> {
    let mut instructions = before.iter().rev().take(MAX_DISTANCE).filter_map(Statement::instruction);
    let value = &instructions.find(|it| it.op == Op::Copy && it.results == [counter])?.operands[0];
    let is_fixed = value.variable().is_none_or(|id| function[id].role != Role::Assigned);
    let source = if is_fixed { value.source } else { Source::Variable(counter) };
    value.claim.is_number().then(|| Operand { source, repr: Repr::Number, claim: value.claim.clone() })
}

fn convert(
    repeated: &mut Loop,
    counting: Counting,
    from: Operand,
    before: &mut Block,
    function: &mut Function,
) {
    let (counter, line) = (counting.counter.variable().expect("it is assigned"), repeated.body[0].line);
    let mut to = counting.limit;
    if counting.is_inclusive {
        let numbers = to.claim.numbers.arithmetic(Arithmetic::Add, Interval::point(1.0));
        to = Operand::only_value_of(&numbers.into()).unwrap_or_else(|| {
            let (sum, op) = (
                function.add_temporary(Repr::Number, numbers.into()),
                Op::Arithmetic(Arithmetic::Add, ArithmeticCheck::None),
            );
            before.push(Instruction::new([sum], op, vec![to, Operand::constant(1)], line).at(line));
            function.operand(sum)
        });
    }
    let name = function[counter].name.clone();
    let index = function.add_variable(&name, Repr::Number, counting.counter.claim.clone(), Role::Fixed);
    repeated.body.truncate(repeated.body.len() - 2);
    repeated.body.drain(..2);
    substitute(&mut repeated.body, &BTreeMap::from([(counter, index)]));
    repeated.invariants.retain(|&(variable, _)| variable != counter);
    repeated.invariants.push((index, counting.counter.claim));
    repeated.trips = repeated.trips.min((to.claim.numbers.high - from.claim.numbers.low).max(0.0));
    repeated.head = Head::Count { index, from, to, is_unrolled: false };
    // The step that followed the labelled block is gone. So a `Break` out of that block is now a `Continue`, and the
    // block is not needed.
    if let Some(Statement { kind: Kind::Labelled(inner, mut body), .. }) =
        repeated.body.pop_if(|last| matches!(last.kind, Kind::Labelled(..)))
    {
        walk_mut(&mut body, &mut |statement| {
            if matches!(statement.kind, Kind::Break(label) if label == inner) {
                statement.kind = Kind::Continue(repeated.label);
            }
        });
        repeated.body.extend(body);
    }
}
