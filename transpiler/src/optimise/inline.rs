//! Forces small helpers inline. Their checks make them look large to rustc, though little of that ever runs.

use crate::typed::{Game, Inlining, Mode, Operation, walk_block};

/// In operations, with those of the helpers inside.
const MAX_SIZE: usize = 30;

pub(super) fn choose(game: &mut Game) {
    let mut sizes: Vec<usize> = Vec::new();
    for instance in &mut game.instances {
        let mut size = 0;
        walk_block(&instance.body, &mut |expression| {
            size += match expression.operation {
                Operation::Literal | Operation::Local(_) | Operation::Global(_) | Operation::Assign(_) => 0,
                Operation::Call(callee) if sizes[callee.0] <= MAX_SIZE => sizes[callee.0],
                _ => 1,
            }
        });
        // The view and the controls run at most 30 times a second, so there only the build time counts.
        if size <= MAX_SIZE && instance.mode == Mode::Rules {
            instance.inlining = Inlining::Always;
        }
        sizes.push(size);
    }
}
