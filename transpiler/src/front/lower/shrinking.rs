//! Tells `list.length = n`, an extension, from a write to an object's own key `length`.
//!
//! Types are not known at this stage, so names decide: the target counts as an array if some array has the same name.

use crate::front::parse::span_of;
use crate::source::Span;
use std::collections::HashSet;
use swc_ecma_ast as ast;

#[derive(Default)]
pub(super) struct Shrinking<'a> {
    array_names: HashSet<&'a str>,
    writes: Vec<(&'a str, Span)>,
}

/// The variable or property that `expression` reads.
fn last_name(expression: &ast::Expr) -> Option<&str> {
    match expression.unwrap_parens() {
        ast::Expr::Ident(name) => Some(&name.sym),
        ast::Expr::Member(member) => Some(&member.prop.as_ident()?.sym),
        _ => None,
    }
}

impl<'a> Shrinking<'a> {
    /// Notes that a variable or property is given `value`.
    pub fn note_value(&mut self, name: Option<&'a str>, value: &ast::Expr) {
        self.array_names.extend(name.filter(|_| value.is_array()));
    }

    /// Notes that `receiver` is an array, because an array method is called on it or a loop goes over it.
    pub fn note_array(&mut self, receiver: &'a ast::Expr) {
        self.array_names.extend(last_name(receiver));
    }

    pub fn note_write(&mut self, member: &'a ast::MemberExpr) {
        if member.prop.is_ident_with("length") {
            self.writes.extend(last_name(&member.obj).map(|name| (name, span_of(&member.prop))));
        }
    }

    pub fn found(self) -> impl Iterator<Item = Span> {
        self.writes.into_iter().filter(move |(name, _)| self.array_names.contains(name)).map(|(_, span)| span)
    }
}
