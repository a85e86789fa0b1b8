//! Lowers operators and property reads.

use super::{Lowerer, STAND_IN, advice, boxed};
use crate::front::api_flow::Usage;
use crate::front::parse::span_of;
use crate::ir::{Arithmetic, Bitwise, Comparison, Expression, ExpressionKind, Line, Literal, Operator};
use crate::source::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::BinaryOp;

pub(super) const OPERAND: &str = "an operand";

pub(super) fn number(line: Line, value: f64) -> Box<Expression> {
    boxed(line, ExpressionKind::Literal(Literal::Number(value)))
}

/// The operators that always evaluate both sides.
pub(super) fn operator(written: BinaryOp) -> Option<Operator> {
    Some(match written {
        BinaryOp::Add => Operator::Plus,
        BinaryOp::Sub => Operator::Arithmetic(Arithmetic::Subtract),
        BinaryOp::Mul => Operator::Arithmetic(Arithmetic::Multiply),
        BinaryOp::Mod => Operator::Arithmetic(Arithmetic::Remainder),
        BinaryOp::EqEqEq => Operator::Equal,
        BinaryOp::NotEqEq => Operator::NotEqual,
        BinaryOp::Lt => Operator::Compare(Comparison::Less),
        BinaryOp::LtEq => Operator::Compare(Comparison::LessOrEqual),
        BinaryOp::Gt => Operator::Compare(Comparison::Greater),
        BinaryOp::GtEq => Operator::Compare(Comparison::GreaterOrEqual),
        BinaryOp::BitAnd => Operator::Bitwise(Bitwise::And),
        BinaryOp::BitOr => Operator::Bitwise(Bitwise::Or),
        BinaryOp::BitXor => Operator::Bitwise(Bitwise::Xor),
        BinaryOp::LShift => Operator::Bitwise(Bitwise::ShiftLeft),
        BinaryOp::RShift => Operator::Bitwise(Bitwise::ShiftRight),
        BinaryOp::ZeroFillRShift => Operator::Bitwise(Bitwise::ShiftRightUnsigned),
        _ => return None,
    })
}

impl<'a> Lowerer<'a> {
    /// Lowers an expression that may give `g`.
    pub(super) fn expression(&mut self, expression: &'a ast::Expr) -> Expression {
        let expression = expression.unwrap_parens();
        let line = self.line(expression);
        let kind = self.nested(1, expression, |this| this.expression_kind(expression, line));
        self.written(expression, kind.unwrap_or(STAND_IN))
    }

    /// Lowers an expression that must not give `g`. `used` says how the value is used, for the message if it does.
    pub(super) fn value(&mut self, expression: &'a ast::Expr, used: &'static str) -> Expression {
        let lowered = self.expression(expression);
        self.record(&lowered, span_of(expression), Usage::Escape(used), span_of(expression));
        lowered
    }

    pub(super) fn record(&mut self, value: &Expression, span: Span, usage: Usage, place: Span) {
        self.flow.record(self.function_id(), (value, span), usage, place);
    }

    fn expression_kind(&mut self, expression: &'a ast::Expr, line: Line) -> ExpressionKind {
        match expression {
            ast::Expr::Ident(name) => self.variable(name),
            ast::Expr::Lit(literal) => self.literal(literal),
            ast::Expr::Tpl(template) => self.template(template, line),
            ast::Expr::Array(array) => self.array(array),
            ast::Expr::Object(object) => self.object(object),
            ast::Expr::Member(member) => {
                let (target, key) = self.member(member, Usage::Read);
                ExpressionKind::Get { target, key }
            }
            ast::Expr::Call(call) => self.call(call),
            ast::Expr::Unary(unary) => self.unary(unary, line),
            ast::Expr::Bin(binary) => self.binary(binary),
            ast::Expr::Cond(choice) => {
                self.extension(
                    self.operator_after(span_of(&choice.test), "?"),
                    "`?:`",
                    "write `if` and `else`",
                );
                ExpressionKind::Conditional {
                    test: Box::new(self.expression(&choice.test)),
                    then: self.skippable(&choice.cons),
                    otherwise: self.skippable(&choice.alt),
                }
            }
            ast::Expr::Assign(assignment) => self.assignment(assignment, line),
            ast::Expr::Update(update) => self.update(update, !update.prefix),
            _ => self.refuse_expression(expression),
        }
    }

    fn skippable(&mut self, expression: &'a ast::Expr) -> Box<Expression> {
        self.current.conditions += 1;
        let lowered = self.expression(expression);
        self.current.conditions -= 1;
        Box::new(lowered)
    }

    /// Finds the operator after `left` in the source, because the syntax tree has no span for it.
    pub(super) fn operator_after(&self, left: Span, written: &str) -> Span {
        let start = self.code.len() - self.code.get(left.end..).unwrap_or_default().trim_start().len();
        start..start + written.len()
    }

    /// Whether the operator was written as `/`. The parser sees `%` there, because scan.rs replaces every `/`.
    pub(super) fn is_slash(&self, operator: &Span) -> bool {
        self.source.text().as_bytes().get(operator.start) == Some(&b'/')
    }

    /// Gives the target and the key. `usage` says what is done with a member of that name.
    pub(super) fn member(
        &mut self,
        member: &'a ast::MemberExpr,
        usage: fn(String) -> Usage,
    ) -> (Box<Expression>, Box<Expression>) {
        let name = member.prop.as_ident().map(|name| name.sym.as_str());
        let target = self.target(&member.obj, name);
        let (line, place) = (self.line(&member.prop), span_of(&member.prop));
        let key = match &member.prop {
            ast::MemberProp::Ident(name) => {
                if self.check_key(&name.sym, place.clone()) {
                    self.record(&target, span_of(&member.obj), usage(name.sym.to_string()), place);
                }
                self.written(name, ExpressionKind::Literal(Literal::String(name.sym.to_string())))
            }
            ast::MemberProp::Computed(computed) => {
                self.record(&target, span_of(&member.obj), Usage::ComputedMember, place);
                let key = self.value(&computed.expr, "a key");
                if let (ExpressionKind::Literal(Literal::String(name)), ast::Expr::Lit(_)) =
                    (&key.kind, computed.expr.unwrap_parens())
                {
                    self.check_key(name, span_of(&computed.expr));
                }
                key
            }
            ast::MemberProp::PrivateName(_) => Expression::implied(
                line,
                self.refuse(place, "private names are not allowed", "remove the `#`"),
            ),
        };
        (Box::new(target), Box::new(key))
    }

    /// Lowers what stands before a dot. For `Math.floor`, the advice depends on both names.
    fn target(&mut self, target: &'a ast::Expr, member: Option<&str>) -> Expression {
        match target.as_ident() {
            Some(name) if self.is_foreign(target) => {
                self.resolve(name, member);
                self.written(target, STAND_IN)
            }
            _ => self.expression(target),
        }
    }

    /// Whether `expression` names a global of JavaScript's.
    pub(super) fn is_foreign(&self, expression: &ast::Expr) -> bool {
        let name = expression.as_ident().map(|name| name.sym.as_str());
        name.is_some_and(|name| advice::is_global(name) && self.scopes.find(name).is_none())
    }

    fn unary(&mut self, unary: &'a ast::UnaryExpr, line: Line) -> ExpressionKind {
        let sign = span_of(unary).start..span_of(unary).start + unary.op.as_str().len();
        let multiply = Operator::Arithmetic(Arithmetic::Multiply);
        let (operator, right) = match unary.op {
            ast::UnaryOp::Bang => return ExpressionKind::Not(Box::new(self.expression(&unary.arg))),
            ast::UnaryOp::Minus => (multiply, -1.0),
            ast::UnaryOp::Plus => {
                self.extension_with(sign, "unary `+`", |this| this.portable_unary(unary));
                (multiply, 1.0)
            }
            ast::UnaryOp::Tilde => {
                self.extension_with(sign, "`~`", |this| this.portable_unary(unary));
                (Operator::Bitwise(Bitwise::Xor), -1.0)
            }
            ast::UnaryOp::TypeOf | ast::UnaryOp::Void | ast::UnaryOp::Delete => {
                return self.refuse_unary(unary, sign);
            }
        };
        let operand = self.value(&unary.arg, OPERAND);
        match operand.kind {
            // From 2^53 on, negating is an error under `--strict-integers`, so it stays an operation.
            ExpressionKind::Literal(Literal::Number(value))
                if unary.op == ast::UnaryOp::Minus && value.abs() < (1_u64 << 53) as f64 =>
            {
                ExpressionKind::Literal(Literal::Number(0.0 - value))
            }
            _ => ExpressionKind::Binary(operator, Box::new(operand), number(line, right)),
        }
    }

    fn binary(&mut self, binary: &'a ast::BinExpr) -> ExpressionKind {
        let (left, right) = (&*binary.left, &*binary.right);
        let sign = self.operator_after(span_of(left), binary.op.as_str());
        match (binary.op, operator(binary.op)) {
            (BinaryOp::LogicalAnd, _) => {
                ExpressionKind::And(Box::new(self.expression(left)), self.skippable(right))
            }
            (BinaryOp::LogicalOr, _) => {
                ExpressionKind::Or(Box::new(self.expression(left)), self.skippable(right))
            }
            (_, Some(Operator::Equal | Operator::NotEqual))
                if let Some((place, help)) = self.for_missing_test(binary) =>
            {
                self.refuse_missing_test(binary, place, help)
            }
            (_, Some(operator @ (Operator::Equal | Operator::NotEqual))) => ExpressionKind::Binary(
                operator,
                Box::new(self.expression(left)),
                Box::new(self.expression(right)),
            ),
            (_, Some(operator)) if !self.is_slash(&sign) => {
                if let Operator::Bitwise(_) = operator {
                    self.extension_with(sign, format!("`{}`", binary.op), |this| this.portable_bits(binary));
                }
                let left = Box::new(self.value(left, OPERAND));
                ExpressionKind::Binary(operator, left, Box::new(self.value(right, OPERAND)))
            }
            _ => self.refuse_binary(binary, sign),
        }
    }
}
