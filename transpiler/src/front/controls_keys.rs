//! Finds where `controls` relies on its input having `keys`.
//!
//! rulec gives `controls` the keys, but vsbox's guide lists only `{ w, h, dp, touches }`. A function that first asks
//! whether they are there, as with `has(input, "keys")` or `input.keys || []`, works either way.

use std::collections::HashSet;

use super::api_flow::{Variable, sources};
use super::reliance::{Ground, Reliance};
use crate::api::Builtin;
use crate::ir::{
    Expression, ExpressionKind, Function, FunctionId, Literal, Statement, StatementKind, walk_block,
};

/// `inputs` has the variables that may hold the input of `controls`.
pub(super) fn unguarded_reads(functions: &[Function], inputs: &HashSet<Variable>) -> Vec<Reliance> {
    let mut found = vec![];
    for (index, function) in functions.iter().enumerate() {
        let is_keys_of_input = |object: &Expression, key: &Expression| {
            let mut variables = vec![];
            if matches!(&key.kind, ExpressionKind::Literal(Literal::String(key)) if key == "keys") {
                sources(FunctionId(index), object, &mut variables);
            }
            variables.iter().any(|variable| inputs.contains(variable))
        };
        let is_read = |expression: &Expression| matches!(&expression.kind, ExpressionKind::Get { target, key } if is_keys_of_input(target, key));
        let (mut reads, mut asks) = (vec![], is_tested_in(&function.body, &is_read));
        walk_block(&function.body, &mut |expression| match &expression.kind {
            ExpressionKind::Builtin(Builtin::Has, arguments) => {
                asks |= matches!(&arguments[..], [object, key, ..] if is_keys_of_input(object, key));
            }
            ExpressionKind::Not(test)
            | ExpressionKind::And(test, _)
            | ExpressionKind::Or(test, _)
            | ExpressionKind::Conditional { test, .. } => asks |= is_read(test),
            _ if is_read(expression) => reads.push(expression.span.clone()),
            _ => {}
        });
        found.extend(reads.into_iter().filter(|_| !asks).map(|span| Reliance {
            span,
            ground: Ground::OurApi,
            what: "`keys` in the input of `controls`".into(),
            help: "write `input.keys || []`, and let fingers do all that keys do".into(),
        }));
    }
    found
}

/// Whether the whole condition of some `if` in the block is such a read.
fn is_tested_in(block: &[Statement], is_read: &impl Fn(&Expression) -> bool) -> bool {
    block.iter().any(|statement| match &statement.kind {
        StatementKind::If { test, then, otherwise } => {
            is_read(test) || is_tested_in(then, is_read) || is_tested_in(otherwise, is_read)
        }
        StatementKind::ForOf { body, .. }
        | StatementKind::ForRange { body, .. }
        | StatementKind::Loop { body, .. } => is_tested_in(body, is_read),
        _ => false,
    })
}
