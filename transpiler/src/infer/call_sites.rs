//! Works out how many places call each instance, and how many loops can be around those calls.

use crate::typed::{Mode, Operation, Statement, TypedGame};

/// Sets each instance's `call_count` and `loop_depth`. `visualState` and `controls` run at most 30 times a second,
/// and start-up runs once, so their `loop_depth` is `None`, which tells the passes to spend no build time on them.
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
