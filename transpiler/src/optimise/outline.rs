//! Splits a very long function into parts that rustc compiles one by one, since its time grows faster than a function's
//! length. Functions of ordinary length are left whole.
//!
//! ```text
//! before: 3,000 instructions                    after: apart
//!                                                        300 instructions
//!                                                      apart
//!                                                        300 instructions ...
//! ```

use std::collections::BTreeMap;

use super::size;
use crate::lowered::{
    Block, Function, Kind, Op, Operand, Role, Statement, Surroundings, VariableId, can_end, walk,
};

/// A function whose `weight` is no more than this stays whole.
const MAX_WHOLE: usize = 4000;
/// About what each part weighs.
const PART: usize = 400;
/// What a call of a part adds to the code around it.
const CALL: usize = 4;

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    if weight(&function.body, surroundings) > MAX_WHOLE {
        let mut uses = function.use_counts();
        // A later part may assign to a variable without reading it. Counting one more use makes every assigned
        // variable an output of the part that defines it, so that it stays in scope.
        for (count, variable) in uses.iter_mut().zip(&function.variables) {
            *count += usize::from(variable.role == Role::Assigned);
        }
        split(&mut function.body, &uses, surroundings);
    }
}

/// How much code rustc has to optimise as one piece, in instructions. A function with only one caller counts toward
/// that caller, because rustc inlines it.
pub(super) fn weight(block: &[Statement], surroundings: Surroundings<'_>) -> usize {
    let whole = |it: &Statement| {
        with_inner(it, it.blocks().iter().map(|it| weight(it, surroundings)).sum(), surroundings)
    };
    block.iter().map(whole).sum()
}

/// The weight of a statement whose blocks weigh `inner`.
fn with_inner(statement: &Statement, inner: usize, surroundings: Surroundings<'_>) -> usize {
    match &statement.kind {
        Kind::Run(instruction) => match instruction.op {
            Op::Call(callee) => {
                let callee = &surroundings.functions[callee.0];
                if callee.is_inlined || callee.call_count == 1 { callee.summary.build_weight } else { CALL }
            }
            _ => 1 + instruction.operands.len() / 4,
        },
        Kind::Loop(repeated) => size::copies(repeated) * inner + 10,
        Kind::Apart { .. } => CALL,
        _ => inner + 1,
    }
}

/// Splits the block into parts if it weighs more than one part should, and gives its weight afterwards.
fn split(block: &mut Block, uses: &[usize], surroundings: Surroundings<'_>) -> usize {
    let weights: Vec<_> = (block.iter_mut())
        .map(|statement| {
            let inner =
                statement.blocks_mut().into_iter().map(|inner| split(inner, uses, surroundings)).sum();
            with_inner(statement, inner, surroundings)
        })
        .collect();
    if weights.iter().sum::<usize>() <= PART {
        return weights.iter().sum();
    }
    let (goes_on, line) = (can_end(block), block[0].line);
    let last = block.pop_if(|last| matches!(last.kind, Kind::Yield(_) | Kind::Return(_) | Kind::Unreachable));
    let (mut part, mut filled) = (Block::new(), 0);
    for (statement, weight) in std::mem::take(block).into_iter().zip(weights) {
        // Parts end between the statements of game.js where they can, since few temporaries are alive there.
        let is_boundary = part.last().is_some_and(|previous| previous.line != statement.line);
        if filled >= PART && is_boundary || filled >= 2 * PART {
            block.push(apart(std::mem::take(&mut part), uses));
            filled = 0;
        }
        part.push(statement);
        filled += weight;
    }
    block.extend((!part.is_empty()).then(|| apart(part, uses)));
    block.extend(last.or((!goes_on).then_some(Statement { line, kind: Kind::Unreachable })));
    split_parts(block, uses)
}

/// Groups a block's parts again, if there are very many.
fn split_parts(block: &mut Block, uses: &[usize]) -> usize {
    while block.len() * CALL > PART {
        let last = block.pop_if(|last| !matches!(last.kind, Kind::Apart { .. }));
        let mut parts = std::mem::take(block).into_iter().peekable();
        while parts.peek().is_some() {
            block.push(apart(parts.by_ref().take(PART / CALL).collect(), uses));
        }
        block.extend(last);
    }
    block.len() * CALL
}

fn apart(body: Block, uses: &[usize]) -> Statement {
    let mut inside = BTreeMap::<VariableId, usize>::new();
    walk(&body, &mut |it| {
        it.operands()
            .into_iter()
            .filter_map(Operand::variable)
            .for_each(|id| *inside.entry(id).or_default() += 1)
    });
    let defined = body.iter().flat_map(|statement| match &statement.kind {
        Kind::Apart { outputs, .. } => &outputs[..],
        Kind::Loop(_) => &[],
        _ => statement.defined(),
    });
    let outputs = defined.copied().filter(|id| inside.get(id).copied().unwrap_or(0) < uses[id.0]).collect();
    Statement { line: body[0].line, kind: Kind::Apart { body, outputs } }
}
