//! Works out how often each instance is called, and inside how many loops.

use crate::typed::{Mode, Operation, Statement, TypedGame};

/// The view and the controls run at most 30 times a second, and start-up once, so they get no depth.
pub(super) fn survey(game: &mut TypedGame) {
    for instance in &mut game.instances {
        instance.loop_depth = (instance.mode == Mode::Rules).then_some(0);
    }
    // Callers come last, so each instance has its depth by the time that it is visited.
    for index in (0..game.instances.len()).rev() {
        let (callees, rest) = game.instances.split_at_mut(index);
        visit(&rest[0].body, 0, &mut |callee, loops| {
            let callee = &mut callees[callee];
            callee.loop_depth = callee.loop_depth.max(rest[0].loop_depth.map(|depth| depth + loops));
            callee.call_count += 1;
        });
    }
}

fn visit(block: &[Statement], loops: usize, note_call: &mut impl FnMut(usize, usize)) {
    for statement in block {
        for expression in statement.expressions() {
            expression.walk(&mut |part| {
                if let Operation::Call(callee) = part.operation {
                    note_call(callee.0, loops + usize::from(statement.is_while_loop()));
                }
            });
        }
        let inside = loops + usize::from(matches!(statement, Statement::Loop(_)));
        statement.blocks().into_iter().for_each(|inner| visit(inner, inside, note_call));
    }
}
