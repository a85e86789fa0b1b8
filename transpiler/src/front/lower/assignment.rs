//! Lowers `=`, `+=` and `++`, so that each part of the target is evaluated once.

use super::expression::{OPERAND, number, operator};
use super::inside::Role;
use super::scope::Binding;
use super::{Lowerer, STAND_IN, boxed};
use crate::front::api_flow::Usage;
use crate::front::parse::span_of;
use crate::ir::{Arithmetic, Expression, ExpressionKind, Line, Literal, LocalId, Operator};
use crate::source::Span;
use swc_ecma_ast as ast;

enum Place {
    Variable(LocalId),
    Member { target: Box<Expression>, key: Box<Expression>, key_assigns: bool },
    Refused,
}

/// An expression that gives the same value when it is written a second time.
#[derive(Clone)]
enum Repeatable {
    Literal(Literal),
    /// A local variable, with the span of the source that its value came from.
    Local(LocalId, Span),
}

impl Repeatable {
    fn at(&self, line: Line) -> Box<Expression> {
        match self {
            Self::Literal(literal) => boxed(line, ExpressionKind::Literal(literal.clone())),
            Self::Local(local, span) => {
                Box::new(Expression { line, span: span.clone(), kind: ExpressionKind::Local(*local) })
            }
        }
    }
}

type Temporaries = Vec<(LocalId, Box<Expression>)>;

impl<'a> Lowerer<'a> {
    /// Lowers an expression whose value is dropped, where `i++` need not keep the old one.
    pub(super) fn effect(&mut self, expression: &'a ast::Expr) -> Expression {
        match expression.unwrap_parens() {
            ast::Expr::Update(update) => {
                let kind = self.update(update, false);
                self.written(update, kind)
            }
            _ => self.expression(expression),
        }
    }

    pub(super) fn assignment(&mut self, assignment: &'a ast::AssignExpr, line: Line) -> ExpressionKind {
        if self.refuse_definition(assignment) {
            return STAND_IN;
        }
        let target = span_of(&assignment.left);
        let place = match &assignment.left {
            ast::AssignTarget::Simple(ast::SimpleAssignTarget::Ident(name)) => self.variable_place(&name.id),
            ast::AssignTarget::Simple(ast::SimpleAssignTarget::Member(member)) => {
                self.shrinking
                    .note_value(member.prop.as_ident().map(|name| name.sym.as_str()), &assignment.right);
                self.member_place(member)
            }
            ast::AssignTarget::Simple(ast::SimpleAssignTarget::Paren(inner)) => self.place(&inner.expr),
            ast::AssignTarget::Simple(_) => self.refuse_place(target.clone()),
            ast::AssignTarget::Pat(_) => {
                let help =
                    "assign one at a time, through a variable to swap: `const old = a; a = b; b = old;`";
                self.refuse(target.clone(), "destructuring is not allowed", help);
                Place::Refused
            }
        };
        let Some(written) = assignment.op.to_update() else {
            let key = assignment.left.as_simple().and_then(|target| target.as_member()?.prop.as_ident());
            return self.store(place, key.map(|key| key.sym.as_str()), &assignment.right);
        };
        let sign = self.operator_after(target.clone(), assignment.op.as_str());
        let Some(operator) = operator(written).filter(|_| !self.is_slash(&sign)) else {
            return self.refuse_assignment(assignment, sign);
        };
        self.extension_with(sign, format!("`{}`", assignment.op), |this| {
            this.portable_assignment(assignment, written)
        });
        let operand = Box::new(self.value(&assignment.right, OPERAND));
        self.change(place, target, (operator, operand), line, false)
    }

    pub(super) fn update(&mut self, update: &'a ast::UpdateExpr, gives_old: bool) -> ExpressionKind {
        let operation = match update.op {
            ast::UpdateOp::PlusPlus => Arithmetic::Add,
            ast::UpdateOp::MinusMinus => Arithmetic::Subtract,
        };
        self.extension_with(span_of(update), format!("`{}`", update.op), |this| {
            this.portable_update(update, gives_old)
        });
        let (place, line) = (self.place(&update.arg), self.line(update));
        self.change(
            place,
            span_of(&update.arg),
            (Operator::Arithmetic(operation), number(line, 1.0)),
            line,
            gives_old,
        )
    }

    /// Lowers a write to `place`. If the place is written with a dot, `name` is the property's name.
    fn store(&mut self, place: Place, name: Option<&'a str>, value: &'a ast::Expr) -> ExpressionKind {
        match place {
            Place::Variable(local) => {
                let value = self.expression(value);
                self.flow.copy(self.function_id(), &value, (self.function_id(), local));
                ExpressionKind::Assign(local, Box::new(value))
            }
            Place::Member { target, key, .. } => ExpressionKind::Set {
                target,
                key,
                value: Box::new(self.named_value(value, (name, Role::Method), |this| {
                    this.value(value, "stored in a property")
                })),
            },
            Place::Refused => {
                self.expression(value);
                STAND_IN
            }
        }
    }

    /// Reads the place, applies the operator, and writes the result back.
    fn change(
        &mut self,
        place: Place,
        span: Span,
        (operator, operand): (Operator, Box<Expression>),
        line: Line,
        gives_old: bool,
    ) -> ExpressionKind {
        let mut temporaries = Temporaries::new();
        let (read, write): (_, Box<dyn FnOnce(Box<Expression>) -> ExpressionKind>) = match place {
            Place::Refused => return STAND_IN,
            Place::Variable(local) => {
                let read =
                    Box::new(Expression { line, span: span.clone(), kind: ExpressionKind::Local(local) });
                self.record(&read, span.clone(), Usage::Escape(OPERAND), span);
                (read, Box::new(move |value| ExpressionKind::Assign(local, value)))
            }
            Place::Member { target, key, key_assigns } => {
                // In `a[a = b] += 1`, the key changes `a`. The target is the old value of `a`, so that is saved in a
                // temporary.
                let target = match key_assigns {
                    true => self.hold("target", target, &mut temporaries),
                    false => self.repeatable("target", target, &mut temporaries),
                };
                let key = self.repeatable("key", key, &mut temporaries);
                let kind = ExpressionKind::Get { target: target.at(line), key: key.at(line) };
                (
                    Box::new(Expression { line, span, kind }),
                    Box::new(move |value| ExpressionKind::Set {
                        target: target.at(line),
                        key: key.at(line),
                        value,
                    }),
                )
            }
        };
        let changed = |old| boxed(line, ExpressionKind::Binary(operator, old, operand));
        let body = if gives_old {
            let old = self.hold("old", read, &mut temporaries);
            let result = boxed(line, ExpressionKind::ToNumber(old.at(line)));
            ExpressionKind::Then(boxed(line, write(changed(old.at(line)))), result)
        } else {
            write(changed(read))
        };
        temporaries.into_iter().rfold(body, |body, (temporary, value)| ExpressionKind::With {
            temporary,
            value,
            body: boxed(line, body),
        })
    }

    fn repeatable(
        &mut self,
        name: &str,
        value: Box<Expression>,
        temporaries: &mut Temporaries,
    ) -> Repeatable {
        match value.kind {
            ExpressionKind::Literal(literal) => Repeatable::Literal(literal),
            ExpressionKind::Local(local) => Repeatable::Local(local, value.span),
            _ => self.hold(name, value, temporaries),
        }
    }

    fn hold(&mut self, name: &str, value: Box<Expression>, temporaries: &mut Temporaries) -> Repeatable {
        let (temporary, span) = (self.new_local(name), value.span.clone());
        temporaries.push((temporary, value));
        Repeatable::Local(temporary, span)
    }

    fn place(&mut self, target: &'a ast::Expr) -> Place {
        match target.unwrap_parens() {
            ast::Expr::Ident(name) => self.variable_place(name),
            ast::Expr::Member(member) => self.member_place(member),
            other => self.refuse_place(span_of(other)),
        }
    }

    fn refuse_place(&mut self, span: Span) -> Place {
        self.refuse(span, "this cannot be assigned to", "assign to a variable or a property");
        Place::Refused
    }

    fn member_place(&mut self, member: &'a ast::MemberExpr) -> Place {
        self.shrinking.note_write(member);
        let assignments = self.current.assignments;
        let (target, key) = self.member(member, Usage::Write);
        Place::Member { target, key, key_assigns: self.current.assignments > assignments }
    }

    fn variable_place(&mut self, identifier: &'a ast::Ident) -> Place {
        let name = identifier.sym.as_str();
        self.check_written_name(identifier);
        let (title, help) = match self.resolve(identifier, None) {
            Binding::Let(local) => {
                self.current.assignments += 1;
                return Place::Variable(local);
            }
            Binding::Refused => return Place::Refused,
            Binding::Const(_) => (format!("`{name}` is a `const`"), "declare it with `let`".to_string()),
            Binding::Global(_) if let Some(stray) = &mut self.stray => {
                stray.assigned.get_or_insert(name);
                return Place::Refused;
            }
            Binding::Global(_) => (
                format!("`{name}` is a top-level value"),
                format!(
                    "keep what changes in the match's state: write `g.state.{name}` for each use, and give \
                     it its first value in `setup`"
                ),
            ),
            Binding::Function(_) => {
                (format!("`{name}` is a function"), "declare a variable with `let`".to_string())
            }
        };
        self.refuse(span_of(identifier), title + ", and cannot be assigned", help);
        Place::Refused
    }
}
