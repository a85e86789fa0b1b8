//! Reads top-level values from the game's static data, where rustc can fold them.
//!
//! ```text
//! before: %1 = Item(Index, Heap) WEIGHTS, i     after: %1 = Item(Index, Static) WEIGHTS, i
//! ```

use crate::layout::ClassId;
use crate::lowered::{Function, Memory, Op, Surroundings, proofs, walk_instructions_mut};
use crate::types::Origin;

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    walk_instructions_mut(&mut function.body, &mut |instruction| {
        let Some(target) = instruction.operands.first().map(|target| &target.claim) else { return };
        match &mut instruction.op {
            Op::Length(memory) | Op::Item { memory, .. }
                if proofs::are_static(&target.arrays, surroundings.game) =>
            {
                *memory = Memory::Static;
            }
            Op::Indexed(_, memory) if proofs::are_static(&target.objects, surroundings.game) => {
                *memory = Memory::Static
            }
            Op::Field(field, memory) if proofs::are_static(&target.objects, surroundings.game) => {
                *memory = if may_be_copied(field.class, surroundings) {
                    Memory::StaticOrCopy
                } else {
                    Memory::Static
                };
            }
            _ => {}
        }
    });
}

/// Whether a top-level object may pass through a struct, and come out as a copy in the heap.
fn may_be_copied(class: ClassId, surroundings: Surroundings<'_>) -> bool {
    let class = &surroundings.classes[class];
    let is_made_later = |&site| surroundings.game.site(site).origin != Origin::TopLevel;
    class.by_value.is_some() && (class.is_embedded || class.sites.iter().any(is_made_later))
}
