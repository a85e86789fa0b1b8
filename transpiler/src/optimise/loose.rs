//! Leaves a string out of the table of interned ones if the game only keeps it or shows it. Making it then needs no
//! hash, and `log += line` copies only the line.
//!
//! ```text
//! before: %1 = Join(interned) log, line         after: %1 = Join(loose) log, line
//! ```

use crate::lowered::{Function, Op, Surroundings, walk_instructions_mut};
use crate::types::Strings;

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    function.rewrite(|body, function| {
        walk_instructions_mut(body, &mut |instruction| {
            if let Some(Strings::Any(joins)) = instruction.result().map(|result| &function[result].ty.strings)
                && let Op::Join { is_loose } | Op::Plus { is_loose } = &mut instruction.op
            {
                *is_loose = !joins.is_empty()
                    && joins.iter().all(|it| !surroundings.game.compared_joins.contains(&it));
            }
        })
    });
}
