//! Reads top-level arrays and objects from the game's static data instead of the heap. Both hold the same words, but
//! rustc knows the static ones, so it can replace a read with its result. "Top-level constants" in
//! docs/architecture.md says how the values get there.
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

/// Whether a top-level object of this class may be held as a struct and then allocated again. That copy is in the
/// heap and not in the static data, so a read has to allow for both.
fn may_be_copied(class: ClassId, surroundings: Surroundings<'_>) -> bool {
    let class = &surroundings.classes[class];
    let is_made_later = |&site| surroundings.game.site(site).origin != Origin::TopLevel;
    class.by_value.is_some() && (class.is_embedded || class.sites.iter().any(is_made_later))
}
