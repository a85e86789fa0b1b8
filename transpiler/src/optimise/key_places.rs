//! In a loop over `keys`, looks for a table's entry at the key's index before hashing. Tables that were filled in the
//! same order have it there.
//!
//! ```text
//! before: k = Item list, i                      after: k = Item list, i
//!         %1 = Find table, k                           %1 = FindAt table, i, k
//! ```

use std::collections::{BTreeMap, BTreeSet};

use crate::api::Builtin;
use crate::lowered::{Function, Op, Surroundings, walk_instructions_mut};

pub(super) fn run(function: &mut Function, _: Surroundings<'_>) {
    function.rewrite(|body, function| {
        let (mut lists, mut places) = (BTreeSet::new(), BTreeMap::new());
        walk_instructions_mut(body, &mut |instruction| {
            let variable = |index: usize| instruction.operands[index].variable();
            match instruction.op {
                Op::Builtin(Builtin::Keys) => lists.extend(instruction.result()),
                Op::Item { .. } if variable(0).is_some_and(|list| lists.contains(&list)) => {
                    let index =
                        variable(1).map(|index| function.operand(index)).filter(|it| it.claim.is_number());
                    places.extend(instruction.result().zip(index));
                }
                Op::Find if let Some(place) = variable(1).and_then(|key| places.get(&key)) => {
                    instruction.op = Op::FindAt;
                    instruction.operands.insert(1, place.clone());
                }
                _ => {}
            }
        })
    });
}
