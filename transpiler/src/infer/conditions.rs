//! Infers tests, and what each outcome shows about the locals in them.

use super::flow::Flow;
use super::walker::Walker;
use crate::ir::{self, ExpressionKind, Operator};
use crate::typed::{Expression, Operation};
use crate::types::{ByTruth, Kinds, Type, ordering};

/// A typed test, with the types of the locals after it: one flow for a truthy result, and one for a falsy result.
pub(super) struct Fork {
    pub value: Expression,
    pub truthy: Flow,
    pub falsy: Flow,
}

impl Fork {
    /// Makes the value's type agree with the outcomes that can happen.
    fn new(mut value: Expression, truthy: Flow, falsy: Flow) -> Fork {
        let (truthy, falsy) =
            (truthy.only_if(!value.ty.truthy().is_never()), falsy.only_if(!value.ty.falsy().is_never()));
        value.ty = match (truthy.is_reached(), falsy.is_reached()) {
            (true, true) => value.ty,
            (true, false) => value.ty.truthy(),
            (false, true) => value.ty.falsy(),
            (false, false) => Type::default(),
        };
        Fork { value, truthy, falsy }
    }
}

impl Walker<'_, '_> {
    /// Infers an expression as a test. The caller must then set `self.flow` from the two flows of the result.
    pub fn fork(&mut self, expression: &ir::Expression) -> Fork {
        let mut fork = self.fork_by_kind(expression);
        fork.value.place_at(&expression.span);
        fork
    }

    fn fork_by_kind(&mut self, expression: &ir::Expression) -> Fork {
        let line = expression.line;
        match &expression.kind {
            ExpressionKind::Not(operand) => {
                let Fork { value, truthy, falsy } = self.fork(operand);
                if value.ty.is_never() {
                    return Fork { value, truthy, falsy };
                }
                let ty = Kinds::BOOLEAN.into();
                Fork::new(Expression::new(line, ty, Operation::Not, vec![value]), falsy, truthy)
            }
            ExpressionKind::And(left, right) => self.short_circuit(Operation::And, left, right, line),
            ExpressionKind::Or(left, right) => self.short_circuit(Operation::Or, left, right, line),
            ExpressionKind::Binary(
                operator @ (Operator::Compare(_) | Operator::Equal | Operator::NotEqual),
                left,
                right,
            ) => self.comparison(*operator, left, right, line),
            _ => {
                let assignments = self.assigned.len();
                let value = self.expression(expression);
                let is_current = self.assigned.len() == assignments;
                let [falsy, truthy] = [false, true].map(|is_truthy| {
                    let mut facts =
                        vec![(&value, if is_truthy { value.ty.truthy() } else { value.ty.falsy() })];
                    // A call of a helper such as `inside(row, col)` narrows its arguments, just as the helper's test
                    // would if it were written here.
                    if let (Operation::Call(callee), true) = (&value.operation, is_current) {
                        let shown = &self.inference.contexts[callee.0].shown;
                        let arguments = if is_truthy { &shown.truthy } else { &shown.falsy };
                        facts.extend(value.operands.iter().zip(arguments.iter().map(|it| it.ty.clone())));
                    }
                    self.assuming(&facts, true)
                });
                Fork::new(value, truthy, falsy)
            }
        }
    }

    /// Narrows an operand to `ty`, because its operation would have failed for any other value. For example, `unit`
    /// is not `null` after `unit.hp`. No local may have been assigned since the operand ran.
    pub fn narrow(&mut self, operand: &Expression, ty: Type) {
        let narrowed = self.assuming(&[(operand, ty)], true);
        if narrowed.is_reached() || !self.is_lenient() {
            self.flow = narrowed;
        }
    }

    /// Gives the current flow, narrowed by the knowledge that these expressions had these types. `is_current` is
    /// false if some local has been assigned since they ran, as in `a < (a = 1)`. A local may then no longer hold
    /// what was read from it, so none is narrowed.
    fn assuming(&self, facts: &[(&Expression, Type)], is_current: bool) -> Flow {
        let mut flow = self.flow.only_if(facts.iter().all(|(_, ty)| !ty.is_never()));
        for (expression, ty) in facts {
            if let Some(local) = expression.as_local().filter(|_| is_current) {
                flow.set(local, flow.get(local).meet(ty));
            }
        }
        flow
    }

    fn short_circuit(
        &mut self,
        operation: Operation,
        left: &ir::Expression,
        right: &ir::Expression,
        line: ir::Line,
    ) -> Fork {
        let is_and = operation == Operation::And;
        let left = self.fork(left);
        let (going_on, settled) =
            if is_and { (&left.truthy, &left.falsy) } else { (&left.falsy, &left.truthy) };
        if !going_on.is_reached() {
            return left;
        }
        let settled = settled.clone();
        self.flow = going_on.clone();
        let Fork { value: right, truthy, falsy } = self.fork(right);
        let (ty, operation) = match settled.is_reached() {
            true => (
                right.ty.join(&if is_and { left.value.ty.falsy() } else { left.value.ty.truthy() }),
                operation,
            ),
            false => (right.ty.clone(), Operation::Sequence),
        };
        let value = Expression::new(line, ty, operation, vec![left.value, right]);
        if is_and {
            Fork::new(value, truthy, falsy.join(settled))
        } else {
            Fork::new(value, truthy.join(settled), falsy)
        }
    }

    fn comparison(
        &mut self,
        operator: Operator,
        left: &ir::Expression,
        right: &ir::Expression,
        line: ir::Line,
    ) -> Fork {
        let assignments = self.assigned.len();
        let operands = match self.operands([left, right].into_iter(), line) {
            Ok(operands) => operands,
            Err(failing) => return Fork { value: *failing, truthy: Flow::default(), falsy: Flow::default() },
        };
        let (a, b) = (&operands[0].ty, &operands[1].ty);
        let equal = || (a.meet(b), b.meet(a));
        let unequal = || (a.unequal_to(b), b.unequal_to(a));
        let outcomes = match operator {
            Operator::Compare(operator) => ordering(a, operator, b),
            Operator::Equal => ByTruth { truthy: equal(), falsy: unequal() },
            _ => ByTruth { truthy: unequal(), falsy: equal() },
        };
        let is_current = self.assigned.len() == assignments;
        let flows = outcomes.map(|(a, b)| self.assuming(&[(&operands[0], a), (&operands[1], b)], is_current));
        let ByTruth { truthy, falsy } = self.compare_leniently(operator, &operands, flows);
        let ty = Kinds::BOOLEAN.into();
        Fork::new(Expression::new(line, ty, Operation::Binary(operator), operands), truthy, falsy)
    }
}
