//! What the whole game does with each key's name, also in code that never runs.

use std::collections::HashSet;

use super::Subject;
use crate::api::{ArrayMethod, Method};
use crate::ir::{Expression, ExpressionKind, Literal, Statement, StatementKind, walk_block};
use crate::source::Span;
use crate::typed::Operation;

#[derive(Default)]
pub(super) struct KeyNames<'game> {
    /// The names that some object may have, or that some code writes.
    pub given: HashSet<&'game str>,
    /// The names that are written by code that never runs, such as a feature behind a constant flag.
    pub dormant: HashSet<&'game str>,
    /// The names that are looked for in a list, as in `keys(o).includes("k")`.
    pub searched: HashSet<&'game str>,
}

impl<'game> KeyNames<'game> {
    pub fn of(subject: Subject<'game>) -> Self {
        let mut names = Self::default();
        for site in &subject.game.sites {
            names.given.extend(site.fields.keys().map(|&name| subject.text(name)));
        }
        let mut reached: HashSet<Span> = HashSet::new();
        subject.game.walk(&mut |expression| {
            if matches!(
                expression.operation,
                Operation::Object { .. } | Operation::Set | Operation::SetInPlace
            ) {
                reached.insert(expression.span.clone());
            }
        });
        for function in &subject.program.functions {
            let mut excused = HashSet::new();
            note_writes_behind_own_test(&function.body, &mut excused);
            walk_block(&function.body, &mut |expression| {
                let is_dormant = !expression.span.is_empty()
                    && !reached.contains(&expression.span)
                    && !excused.contains(&expression.span);
                for name in written_names(expression) {
                    names.given.insert(name);
                    names.dormant.extend(is_dormant.then_some(name));
                }
                if let ExpressionKind::Method {
                    method: Method::Array(ArrayMethod::Includes | ArrayMethod::IndexOf),
                    arguments,
                    ..
                } = &expression.kind
                {
                    names.searched.extend(arguments.first().and_then(as_name));
                }
            });
        }
        names
    }
}

fn as_name(key: &Expression) -> Option<&str> {
    if let ExpressionKind::Literal(Literal::String(name)) = &key.kind { Some(name) } else { None }
}

fn written_names(expression: &Expression) -> Vec<&str> {
    match &expression.kind {
        ExpressionKind::Object(fields) => fields.iter().map(|(name, _)| name.as_str()).collect(),
        ExpressionKind::Set { key, .. } => as_name(key).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// Finds writes like that in `if (score > s.best) s.best = score`. If `best` is never given a first value, the test
/// is always false and the write never runs. That is the very mistake to report, so such a write must not count as
/// dormant.
fn note_writes_behind_own_test(block: &[Statement], places: &mut HashSet<Span>) {
    for statement in block {
        match &statement.kind {
            StatementKind::If { test, then, otherwise } => {
                let mut tested = HashSet::new();
                test.walk(&mut |part| {
                    if let ExpressionKind::Get { key, .. } = &part.kind {
                        tested.extend(as_name(key));
                    }
                });
                for inner in then {
                    if let StatementKind::Evaluate(write) = &inner.kind
                        && written_names(write).iter().any(|name| tested.contains(name))
                    {
                        places.insert(write.span.clone());
                    }
                }
                note_writes_behind_own_test(then, places);
                note_writes_behind_own_test(otherwise, places);
            }
            StatementKind::ForOf { body, .. }
            | StatementKind::ForRange { body, .. }
            | StatementKind::Loop { body, .. } => {
                note_writes_behind_own_test(body, places);
            }
            _ => {}
        }
    }
}
