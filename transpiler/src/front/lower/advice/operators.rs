//! Advice for the refused operators.

use super::arithmetic::{DROPS_FRACTION, POWER_DIFFERS};
use super::{Lowerer, is_plain, is_plain_member, number_in};
use crate::source::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::{AssignOp, BinaryOp};

pub(super) const RUNS_TWICE: &str =
    "The target is then evaluated twice, so first keep each call or `++` in it in a variable";

/// Returns the caveat `other`. If the target of the assignment may have side effects, it adds that the suggestion
/// evaluates the target twice.
pub(super) fn with_repeated_target(assignment: &ast::AssignExpr, other: &str) -> String {
    match assignment.left.as_simple().and_then(|target| target.as_member()) {
        Some(member) if !is_plain_member(member) && other.is_empty() => RUNS_TWICE.into(),
        Some(member) if !is_plain_member(member) => format!("{other}. {RUNS_TWICE}"),
        _ => other.into(),
    }
}

impl Lowerer<'_> {
    /// Advice for a binary operator. A `/` arrives here as `%`, because scan.rs replaces it before parsing.
    pub(in crate::front::lower) fn for_binary(
        &self,
        binary: &ast::BinExpr,
        covered: &mut Vec<Span>,
    ) -> String {
        let (left, right) = (self.item(&binary.left), self.item(&binary.right));
        match binary.op {
            BinaryOp::Mod => self.write(&format!("@div({left}, {right})"), DROPS_FRACTION),
            BinaryOp::EqEq | BinaryOp::NotEq => self.for_loose_equality(binary, covered),
            BinaryOp::NullishCoalescing => self.write(
                &format!("@orElse({left}, {right})"),
                match is_plain(&binary.right) {
                    true => "`||` would also replace 0, `false` and \"\"",
                    false => "It evaluates the second argument even when the first has a value",
                },
            ),
            BinaryOp::In => self.write(
                &format!("@has({right}, {left})"),
                "It does not find the names that JavaScript's objects inherit, such as `toString`",
            ),
            BinaryOp::InstanceOf => {
                "give each such object a field such as `kind` when it is made, and compare that".into()
            }
            _ if number_in(&binary.right) == Some(2.0) && is_plain(&binary.left) => {
                self.write(&format!("({0} * {0})", self.operand(&binary.left)), "")
            }
            _ => self.write(&format!("@power({left}, {right})"), POWER_DIFFERS),
        }
    }

    pub(in crate::front::lower) fn for_assignment(&self, assignment: &ast::AssignExpr) -> String {
        let (target, value) = (self.text_of(&assignment.left), self.item(&assignment.right));
        let (code, caveat) = match assignment.op {
            AssignOp::ModAssign => (format!("{target} = @div({target}, {value})"), DROPS_FRACTION),
            AssignOp::AndAssign => (format!("if ({target}) {{ {target} = {value}; }}"), ""),
            AssignOp::OrAssign => (format!("if (!{target}) {{ {target} = {value}; }}"), ""),
            AssignOp::NullishAssign => (format!("if (@isNothing({target})) {{ {target} = {value}; }}"), ""),
            _ => (format!("{target} = @power({target}, {value})"), POWER_DIFFERS),
        };
        self.write(&code, &with_repeated_target(assignment, caveat))
    }

    pub(in crate::front::lower) fn for_unary(&self, unary: &ast::UnaryExpr) -> String {
        match (unary.op, unary.arg.unwrap_parens().as_member()) {
            (ast::UnaryOp::Delete, Some(member)) => {
                let (object, key) = (self.text_of(&member.obj), self.key_in(member));
                let caveat = format!(
                    "The key then stays, so `has` and `keys` still find it. To lose it, write `{object} = \
                     @withoutKey({object}, {key})`, which makes a copy: whatever else holds the old object \
                     still sees the key"
                );
                self.write(&format!("{} = null", self.text_of(member)), &caveat)
            }
            (ast::UnaryOp::Delete, None) => "a variable cannot be removed: set it to `null`".into(),
            (ast::UnaryOp::Void, _) => "write `null` for no value, and keep what the operand does as a \
                                        statement. A missing key or argument is not `=== null`"
                .into(),
            _ => "a game cannot ask for a value's type: keep a field such as `kind` beside it, and compare \
                  that"
                .into(),
        }
    }

    /// The member's key, as an expression.
    fn key_in(&self, member: &ast::MemberExpr) -> String {
        match member.prop.as_computed() {
            Some(key) => self.item(&key.expr).into(),
            None => format!("\"{}\"", self.text_of(&member.prop)),
        }
    }

    pub(in crate::front::lower) fn for_optional_chain(&self, chain: &ast::OptChainExpr) -> String {
        let caveat = "Where the first part is `null`, 0, `false` or \"\", the result is that value, and \
                      not a missing one";
        match &*chain.base {
            ast::OptChainBase::Member(member) if chain.optional && is_plain(&member.obj) => {
                let dot = if member.prop.is_computed() { "" } else { "." };
                let code =
                    format!("({0} && {0}{dot}{1})", self.operand(&member.obj), self.text_of(&member.prop));
                self.write(&code, caveat)
            }
            _ => format!(
                "test each step first, as in `(o && o.a && o.a.b)`, and keep a call's result in a \
                 variable. {caveat}"
            ),
        }
    }
}
