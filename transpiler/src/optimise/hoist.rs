//! Reads the array in `s.board[i]` or `rows[r][c]`, and the limit in `i < s.size`, once before a loop that cannot
//! change them. rustc cannot do this itself: to it, any write to the heap might replace them.
//!
//! ```text
//! before: loop                                  after: board = Field(board) s
//!           board = Field(board) s                     loop
//!           PutItem board, i, 0                          PutItem board, i, 0
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::steady::Steady;
use crate::api::ApiProperty;
use crate::lowered::{
    ArithmeticCheck, Block, Function, Instruction, ItemCheck, Kind, Loop, Op, Operand, Role, Statement,
    Surroundings, VariableId, proofs, walk_blocks_mut, walk_instructions,
};

/// The most values that are moved out of one loop. More would not fit in registers, and would be spilled to the
/// stack.
const MAX_FOR_A_LOOP: usize = 12;

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    if function.loop_depth.is_some() {
        function.rewrite(|body, function| {
            walk_blocks_mut(body, &mut |block| hoist(block, function, surroundings))
        });
    }
}

/// Moves reads out of each loop of this block. Inner loops were handled first, so a read that came out of one can
/// move on out of the loop around it.
fn hoist(block: &mut Block, function: &Function, surroundings: Surroundings<'_>) {
    for mut statement in std::mem::take(block) {
        let steady =
            matches!(statement.kind, Kind::Loop(_)).then(|| Steady::in_code(statement.alone(), surroundings));
        if let (Kind::Loop(repeated), Some(steady)) = (&mut statement.kind, steady) {
            let movable = movable(&repeated.body, &steady, function, surroundings);
            let chosen = with_inputs(wanted(repeated, &movable), &movable);
            take_out(&mut repeated.body, &chosen, statement.line, block);
        }
        block.push(statement);
    }
}

/// Finds the instructions that may run before the loop: they give the same result there as in any iteration, and rely
/// on no test inside the loop. Each is listed under its result.
fn movable<'body>(
    body: &'body [Statement],
    steady: &Steady,
    function: &Function,
    surroundings: Surroundings<'_>,
) -> BTreeMap<VariableId, &'body Instruction> {
    let mut movable = BTreeMap::new();
    walk_instructions(body, &mut |instruction| {
        let is_ready = |operand: &Operand| match operand.variable().filter(|id| movable.contains_key(id)) {
            Some(id) => function[id].ty.is_inside(&operand.claim),
            None => steady.holds_at_start(operand),
        };
        let is_safe_anywhere = match (&instruction.op, &instruction.operands[..]) {
            (Op::Item { check: ItemCheck::None, .. }, [array, index, ..]) => {
                proofs::covers(&array.claim, &index.claim, surroundings.game)
            }
            (
                Op::Item { .. }
                | Op::Field(..)
                | Op::StructField(_)
                | Op::LookUp { .. }
                | Op::Indexed(..)
                | Op::Length(_),
                _,
            ) => true,
            (Op::ApiProperty(ApiProperty::State) | Op::StartUpValue { .. }, _) => true,
            (Op::Copy | Op::Arithmetic(_, ArithmeticCheck::None) | Op::Bitwise(..), _) => true,
            _ => false,
        };
        if let Some(result) = instruction.result().filter(|&result| function[result].role != Role::Assigned)
            && is_safe_anywhere
            && instruction.is_total()
            && instruction.view().is_none()
            && instruction.operands.iter().all(is_ready)
            && !steady.writes.disturbs(instruction)
        {
            movable.insert(result, instruction);
        }
    });
    movable
}

/// The values that are worth a register: the limit in the loop's first comparison, and the arrays that it indexes.
fn wanted(repeated: &Loop, movable: &BTreeMap<VariableId, &Instruction>) -> Vec<VariableId> {
    let mut head =
        repeated.body.iter().map_while(Statement::instruction).take_while(|it| it.op != Op::CheckBudget);
    let comparison = head.find(|instruction| matches!(instruction.op, Op::Compare(..)));
    let mut wanted: Vec<_> =
        comparison.into_iter().flat_map(|it| &it.operands).filter_map(Operand::variable).collect();
    walk_instructions(&repeated.body, &mut |instruction| {
        if matches!(instruction.op, Op::Item { .. } | Op::PutItem | Op::SetItem | Op::Items) {
            wanted.extend(instruction.operands[0].variable());
        }
    });
    wanted.into_iter().filter(|id| movable.contains_key(id)).take(MAX_FOR_A_LOOP).collect()
}

fn with_inputs(
    mut pending: Vec<VariableId>,
    movable: &BTreeMap<VariableId, &Instruction>,
) -> BTreeSet<VariableId> {
    let mut chosen = BTreeSet::new();
    while let Some(id) = pending.pop() {
        if let Some(instruction) = movable.get(&id).filter(|_| chosen.insert(id)) {
            pending.extend(instruction.operands.iter().filter_map(Operand::variable));
        }
    }
    chosen
}

/// Moves the definitions of the chosen variables to the end of `before`, in their order.
fn take_out(block: &mut Block, chosen: &BTreeSet<VariableId>, line: u32, before: &mut Block) {
    if chosen.is_empty() {
        return;
    }
    for mut statement in std::mem::take(block) {
        if statement.defined().iter().any(|id| chosen.contains(id)) {
            before.push(Statement { line, ..statement });
        } else {
            statement.blocks_mut().into_iter().for_each(|inner| take_out(inner, chosen, line, before));
            block.push(statement);
        }
    }
}
