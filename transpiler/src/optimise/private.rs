//! Marks the writes to a new array or object that nothing else refers to yet. They cannot disturb a read of another
//! container from the same site, and no caller can notice them.
//!
//! ```text
//! before: kept = NewArray                       after: kept = NewArray
//!         ArrayMethod(Push) kept, shot                 private ArrayMethod(Push) kept, shot
//!         SetField(shots) s, kept                      SetField(shots) s, kept
//! ```

use std::collections::BTreeSet;

use crate::api::{Gives, Uses};
use crate::lowered::{Function, Instruction, Kind, Op, Statement, Surroundings, VariableId, walk};

pub(super) fn run(function: &mut Function, _: Surroundings<'_>) {
    mark(&mut function.body, &mut BTreeSet::new());
}

fn mark(block: &mut [Statement], private: &mut BTreeSet<VariableId>) {
    for statement in block {
        // What escapes anywhere in a loop has escaped at the start of its next iteration.
        if matches!(statement.kind, Kind::Loop(_)) && !private.is_empty() {
            walk(statement.alone(), &mut |inner| drop_escaping(inner, private));
        }
        drop_escaping(statement, private);
        statement.blocks_mut().into_iter().for_each(|inner| mark(inner, private));
        if let Some(instruction) = statement.instruction_mut() {
            let target = instruction.operands.first().and_then(|target| target.variable());
            instruction.is_private =
                writes_only_its_target(instruction) && target.is_some_and(|it| private.contains(&it));
            private.extend(instruction.result().filter(|_| makes_container(instruction)));
        }
    }
}

fn drop_escaping(statement: &Statement, private: &mut BTreeSet<VariableId>) {
    for (index, operand) in statement.operands().into_iter().enumerate() {
        if let Some(id) =
            operand.variable().filter(|_| statement.instruction().is_none_or(|it| it.keeps(index)))
        {
            private.remove(&id);
        }
    }
}

fn writes_only_its_target(instruction: &Instruction) -> bool {
    match instruction.op {
        Op::PutItem
        | Op::SetItem
        | Op::Bulk { .. }
        | Op::SetField(_)
        | Op::SetName(_)
        | Op::SetIndexed(_)
        | Op::Insert
        | Op::InsertKey(_) => true,
        Op::ArrayMethod(method) => method.facts().receiver.contains(Uses::WRITES),
        _ => false,
    }
}

fn makes_container(instruction: &Instruction) -> bool {
    match instruction.op.facts() {
        Some((facts, _)) => facts.gives == Gives::Array && instruction.op.makes_result(),
        None => matches!(
            instruction.op,
            Op::NewArray { .. }
                | Op::NumberArray(_)
                | Op::NewRecord { .. }
                | Op::NewTable(_)
                | Op::NewIndexed(_)
        ),
    }
}
