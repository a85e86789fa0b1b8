//! Reads a field or an item once, if nothing between two reads can change it. rustc can do that only where nothing at
//! all is written between them.
//!
//! ```text
//! before: %1 = Field(board) s                   after: %1 = Field(board) s
//!         PutItem %1, from, 0                          PutItem %1, from, 0
//!         %2 = Field(board) s                          PutItem %1, to, piece
//!         PutItem %2, to, piece
//! ```

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::api::ApiProperty;
use crate::lowered::{
    Block, Expected, Function, Instruction, Kind, Op, Statement, Surroundings, VariableId, Writes, can_end,
    changing_variables,
};

/// Bounds the work for each statement. An older read would have been spilled to the stack anyway.
const MAX_REMEMBERED: usize = 24;

/// Reads that have run on every path to here, and would still give the same. The oldest comes first.
type Available = Vec<Rc<Instruction>>;

struct Reuser<'game> {
    function: &'game Function,
    surroundings: Surroundings<'game>,
    replacements: BTreeMap<VariableId, VariableId>,
}

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    if function.loop_depth.is_some() {
        function.rewrite(|body, function| {
            Reuser { function, surroundings, replacements: BTreeMap::new() }.block(body, &mut Vec::new());
        });
    }
}

impl Reuser<'_> {
    fn block(&mut self, block: &mut Block, available: &mut Available) {
        block.retain_mut(|statement| {
            statement.substitute(&self.replacements);
            self.keeps(statement, available)
        });
    }

    fn keeps(&mut self, statement: &mut Statement, available: &mut Available) -> bool {
        match &mut statement.kind {
            Kind::Run(read) if let Some(result) = read.result().filter(|_| is_worth_reusing(read)) => {
                let is_narrow_enough =
                    |id: &VariableId| self.function[*id].ty.is_inside(&self.function[result].ty);
                let same = available.iter().filter(|earlier| are_same(earlier, read));
                if let Some(earlier) = same.filter_map(|earlier| earlier.result()).find(is_narrow_enough) {
                    self.replacements.insert(result, earlier);
                    return false;
                }
                if available.len() == MAX_REMEMBERED {
                    available.remove(0);
                }
                available.push(Rc::new(read.clone()));
            }
            Kind::If { then, otherwise, .. } => {
                let before = available.clone();
                for arm in [then, otherwise] {
                    let mut inside = before.clone();
                    self.block(arm, &mut inside);
                    if can_end(arm) {
                        available.retain(|read| inside.iter().any(|other| Rc::ptr_eq(read, other)));
                    }
                }
            }
            _ => {
                self.forget_disturbed(statement, available);
                statement
                    .blocks_mut()
                    .into_iter()
                    .for_each(|inner| self.block(inner, &mut available.clone()));
            }
        }
        true
    }

    fn forget_disturbed(&self, statement: &Statement, available: &mut Available) {
        if available.is_empty() {
            return;
        }
        let (writes, changing) =
            (Writes::of(statement.alone(), self.surroundings), changing_variables(statement.alone()));
        let is_stale = |read: &Instruction| {
            writes.disturbs(read)
                || read.operands.iter().filter_map(|it| it.variable()).any(|it| changing.contains(&it))
        };
        available.retain(|read| !is_stale(read));
    }
}

fn is_worth_reusing(instruction: &Instruction) -> bool {
    matches!(
        instruction.op,
        Op::Field(..)
            | Op::Length(_)
            | Op::Item { .. }
            | Op::LookUp { .. }
            | Op::Indexed(..)
            | Op::Find
            | Op::Expect(Expected::Holder(_))
            | Op::ApiProperty(ApiProperty::State)
            | Op::StartUpValue { .. }
    )
}

/// A read that has succeeded once need not make its tests again, so those may differ.
fn are_same(earlier: &Instruction, later: &Instruction) -> bool {
    let count = match (&earlier.op, &later.op) {
        (Op::Item { .. }, Op::Item { .. }) => 2,
        (ours, theirs) if ours != theirs => return false,
        (Op::Expect(_), _) => 1,
        _ => later.operands.len(),
    };
    earlier
        .operands
        .iter()
        .zip(&later.operands)
        .take(count)
        .all(|(ours, theirs)| ours.source == theirs.source)
}
