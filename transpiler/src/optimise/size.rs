//! Estimates how much machine code a block makes, and how often it runs.

use crate::typed::{Game, Inlining, Instance, LoopForm, Mode, Operation, Statement};

/// Operations, with the copies that inlining and unrolling make.
#[derive(Default)]
pub(super) struct Sizes {
    /// What a call of each instance so far adds to its caller.
    of_call: Vec<usize>,
}

impl Sizes {
    pub fn of(&self, block: &[Statement]) -> usize {
        let mut size = 0;
        for statement in block {
            let (expressions, blocks) = statement.parts();
            for expression in expressions {
                expression.walk(&mut |part| {
                    size += match part.operation {
                        Operation::Literal
                        | Operation::Local(_)
                        | Operation::Global(_)
                        | Operation::Assign(_) => 0,
                        Operation::Call(callee) => self.of_call[callee.0],
                        _ => 1,
                    }
                });
            }
            let inner: usize = blocks.into_iter().map(|inner| self.of(inner)).sum();
            size += match statement {
                Statement::Loop(repeated) if let LoopForm::Unrolled(copies) = repeated.form => {
                    copies * (inner + 1)
                }
                Statement::Loop(repeated) if !repeated.tested_lengths.is_empty() => 2 * (inner + 3),
                Statement::Loop(_) => inner + 3,
                _ => inner,
            };
        }
        size
    }

    /// Instances are added in order, once their inlining is chosen.
    pub fn add(&mut self, instance: &Instance) {
        self.of_call.push(if instance.inlining == Inlining::Always { self.of(&instance.body) } else { 3 });
    }
}

pub(super) fn has_loop(block: &[Statement]) -> bool {
    block
        .iter()
        .any(|it| matches!(it, Statement::Loop(_)) || it.parts().1.into_iter().any(|inner| has_loop(inner)))
}

/// For each instance, the most loops that can be around a call of it. The view and the controls run at most 30
/// times a second, and start-up once, so they have none: there only the build time counts.
pub(super) fn loop_depths(game: &Game) -> Vec<Option<usize>> {
    fn visit(block: &[Statement], depth: usize, depths: &mut [Option<usize>]) {
        for statement in block {
            let (expressions, blocks) = statement.parts();
            for expression in expressions {
                expression.walk(&mut |part| {
                    if let Operation::Call(callee) = part.operation {
                        depths[callee.0] = depths[callee.0].max(Some(depth));
                    }
                });
            }
            let inside = depth + usize::from(matches!(statement, Statement::Loop(_)));
            blocks.into_iter().for_each(|inner| visit(inner, inside, depths));
        }
    }
    let mut depths: Vec<_> = game.instances.iter().map(|it| (it.mode == Mode::Rules).then_some(0)).collect();
    for (index, instance) in game.instances.iter().enumerate().rev() {
        if let Some(depth) = depths[index] {
            visit(&instance.body, depth, &mut depths);
        }
    }
    depths
}
