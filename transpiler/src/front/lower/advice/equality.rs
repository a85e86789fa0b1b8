//! Advice for `==`, `!=` and the tests for a missing value. It depends on what the operands can be.

use super::{Lowerer, is_short, number_in};
use crate::front::lower::scope::Binding;
use crate::front::parse::span_of;
use crate::source::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::BinaryOp;

pub(in crate::front::lower) const NO_VALUE: &str = "write `null` for no value, and test for that with `=== \
                                                    null`. An absent key or argument is not `=== null`: \
                                                    test for a key with `has(o, \"key\")`";

/// The kind of value that an expression is certain to give, judging by its text alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::front::lower) enum Kind {
    Number,
    Boolean,
    String,
}

impl Kind {
    fn of(expression: &ast::Expr) -> Option<Self> {
        use BinaryOp::*;
        let shared = |first, second| Self::of(first).filter(|&kind| Self::of(second) == Some(kind));
        Some(match expression.unwrap_parens() {
            ast::Expr::Lit(ast::Lit::Num(_)) | ast::Expr::Update(_) => Self::Number,
            ast::Expr::Lit(ast::Lit::Bool(_)) => Self::Boolean,
            ast::Expr::Lit(ast::Lit::Str(_)) | ast::Expr::Tpl(_) => Self::String,
            ast::Expr::Unary(unary) => match unary.op {
                ast::UnaryOp::Bang | ast::UnaryOp::Delete => Self::Boolean,
                ast::UnaryOp::TypeOf => Self::String,
                ast::UnaryOp::Void => return None,
                _ => Self::Number,
            },
            ast::Expr::Cond(choice) if is_short(choice) => shared(&choice.cons, &choice.alt)?,
            ast::Expr::Bin(binary) => match binary.op {
                EqEq | NotEq | EqEqEq | NotEqEq | Lt | LtEq | Gt | GtEq | In | InstanceOf => Self::Boolean,
                LogicalAnd | LogicalOr | NullishCoalescing | Add if !is_short(binary) => return None,
                LogicalAnd | LogicalOr | NullishCoalescing => shared(&binary.left, &binary.right)?,
                Add => match (Self::of(&binary.left), Self::of(&binary.right)) {
                    (Some(Self::String), _) | (_, Some(Self::String)) => Self::String,
                    (left, right) => left.and(right).map(|_| Self::Number)?,
                },
                _ => Self::Number,
            },
            _ => return None,
        })
    }

    /// What a function gives, if its body is only `return`s, some of them behind an `if`, and declarations.
    pub fn returned_by(function: &ast::Function) -> Option<Self> {
        let body = &function.body.as_ref()?.stmts;
        let kind = Self::of(body.last()?.as_return_stmt()?.arg.as_ref()?)?;
        let mut pending: Vec<&ast::Stmt> = body.iter().collect();
        while let Some(statement) = pending.pop() {
            match statement {
                ast::Stmt::Return(exit) if Self::of(exit.arg.as_ref()?) == Some(kind) => {}
                ast::Stmt::Block(block) => pending.extend(&block.stmts),
                ast::Stmt::If(branch) => {
                    pending.extend([&*branch.cons].into_iter().chain(branch.alt.as_deref()))
                }
                ast::Stmt::Decl(_) | ast::Stmt::Expr(_) => {}
                _ => return None,
            }
        }
        Some(kind)
    }
}

fn is_undefined(expression: &ast::Expr) -> bool {
    expression.unwrap_parens().is_ident_ref_to("undefined")
}

impl Lowerer<'_> {
    fn kind(&self, expression: &ast::Expr) -> Option<Kind> {
        let Some(call) = expression.unwrap_parens().as_call() else { return Kind::of(expression) };
        let name = call.callee.as_expr()?.as_ident()?.sym.as_str();
        match (self.scopes.find(name).map(|declared| declared.binding), name) {
            (Some(Binding::Function(function)), _) => self.returned_kinds[function.0],
            (None, "has") => Some(Kind::Boolean),
            (None, "div" | "abs" | "min" | "max" | "sqrt") => Some(Kind::Number),
            _ => None,
        }
    }

    /// For `x === undefined` and `typeof x === "undefined"`: the place of the fault, and its help.
    pub(in crate::front::lower) fn for_missing_test(&self, binary: &ast::BinExpr) -> Option<(Span, String)> {
        let is_strict = matches!(binary.op, BinaryOp::EqEqEq | BinaryOp::NotEqEq);
        let not = if matches!(binary.op, BinaryOp::NotEq | BinaryOp::NotEqEq) { "!" } else { "" };
        let test = |(value, other): (&ast::Expr, &ast::Expr)| {
            if is_strict && is_undefined(other) {
                return Some((span_of(other.unwrap_parens()), self.item(value)));
            }
            let unary = value.unwrap_parens().as_unary().filter(|it| it.op == ast::UnaryOp::TypeOf)?;
            let start = span_of(unary).start;
            (other.as_lit()?.as_str()?.value.as_str() == Some("undefined"))
                .then(|| (start..start + "typeof".len(), self.item(&unary.arg)))
        };
        let (place, value) =
            test((&binary.left, &binary.right)).or_else(|| test((&binary.right, &binary.left)))?;
        let caveat = "To ask whether an object has a key, `has(o, \"key\")` is shorter";
        Some((place, self.write(&format!("{not}@isMissing({value})"), caveat)))
    }

    pub(super) fn for_loose_equality(&self, binary: &ast::BinExpr, covered: &mut Vec<Span>) -> String {
        if let Some((place, help)) = self.for_missing_test(binary) {
            covered.push(place);
            return help;
        }
        let (loose, sides) = (binary.op, [&*binary.left, &*binary.right]);
        if let Some(nothing) = sides.iter().position(|it| it.unwrap_parens().is_null() || is_undefined(it)) {
            covered.push(span_of(sides[nothing].unwrap_parens()));
            let not = if loose == BinaryOp::NotEq { "!" } else { "" };
            let caveat =
                format!("`{loose}= null` alone would not take a missing value for `null`, as `{loose}` does");
            return self.write(&format!("{not}@isNothing({})", self.item(sides[1 - nothing])), &caveat);
        }
        let kinds = sides.map(|side| self.kind(side));
        let [left, right] = sides.map(|side| self.text_of(side));
        let strict = format!("{left} {loose}= {right}");
        let [left_number, right_number] = [0, 1].map(|side| match kinds[side] {
            Some(Kind::Number) => self.text_of(sides[side]).into(),
            _ => format!("{} * 1", self.operand(sides[side])),
        });
        let numeric = format!("{left_number} {loose}= {right_number}");
        // Under `==`, a string can equal a value of another kind only if it could be read as a number.
        let is_word = |side: &&ast::Expr| {
            let text = side.as_lit().and_then(|it| it.as_str()?.value.as_str());
            text.is_some_and(|text| text.starts_with(char::is_alphabetic) && !text.starts_with("Infinity"))
        };
        match (kinds, number_in(sides[1])) {
            ([Some(first), Some(second)], _) if first == second => self.write(&strict, ""),
            _ if sides.iter().any(is_word) => self.write(&strict, ""),
            ([Some(Kind::Boolean), _], Some(number @ (0.0 | 1.0))) => self.write(
                &format!("{left} {loose}= {}", number == 1.0),
                &format!("This is a boolean, which `{loose}` turns into a number and `{loose}=` does not"),
            ),
            ([Some(_), Some(_)], _) => self.write(
                &numeric,
                &format!(
                    "The two sides are of different kinds, which `{loose}` converts and `{loose}=` does \
                     not"
                ),
            ),
            _ => self.explain(
                &format!("write `{strict}` if both sides are always of one kind, such as two numbers"),
                &format!(
                    "If a number can meet a boolean or a string of digits, write `{numeric}`: `false == 0` \
                     and `\"1\" == 1` are true, but false with `===`. `==` also takes a missing value for \
                     `null`"
                ),
                "",
            ),
        }
    }
}
