//! Infers expressions. Those that decide what runs next are inferred here, and the others are handed to the file for
//! their kind, such as `properties.rs` or `operators.rs`.

use super::conditions::Fork;
use super::context::Node;
use super::in_place;
use super::operators::binary;
use super::properties::Landing;
use super::walker::{Walker, literal};
use crate::api::{Method, Uses};
use crate::ir::{self, ExpressionKind, Line, Literal, Operator};
use crate::passes::Pass;
use crate::typed::{Expression, Operation};
use crate::types::{ByTruth, Interval, Kinds, Set, Site, Type};

impl Walker<'_, '_> {
    /// Infers an expression. If its type is never, it always stops the match, and the code after it counts as
    /// unreached.
    pub fn expression(&mut self, expression: &ir::Expression) -> Expression {
        let mut typed = self.by_kind(expression).unwrap_or_else(|failing| *failing);
        typed.place_at(&expression.span);
        self.finish_leniently(&mut typed);
        if typed.ty.is_never() || !self.flow.is_reached() {
            (typed.ty, self.flow) = Default::default();
        }
        if !self.inference.passes.has(Pass::Intervals)
            && typed.ty.has_numbers()
            && typed.operation != Operation::Literal
        {
            typed.ty.numbers = Interval::ALL;
        }
        typed
    }

    /// Infers operands from left to right. If one always stops the match, the operation itself never runs. The error
    /// is then an expression to use in its place, which runs the operands up to and including that one.
    pub fn operands<'ir>(
        &mut self,
        operands: impl Iterator<Item = &'ir ir::Expression>,
        line: Line,
    ) -> Result<Vec<Expression>, Box<Expression>> {
        self.more_operands(Vec::new(), operands, line)
    }

    fn more_operands<'ir>(
        &mut self,
        mut typed: Vec<Expression>,
        operands: impl Iterator<Item = &'ir ir::Expression>,
        line: Line,
    ) -> Result<Vec<Expression>, Box<Expression>> {
        for operand in operands {
            typed.push(self.expression(operand));
            if !self.flow.is_reached() {
                return Err(Box::new(Expression::new(line, Type::default(), Operation::Sequence, typed)));
            }
        }
        Ok(typed)
    }

    fn by_kind(&mut self, expression: &ir::Expression) -> Result<Expression, Box<Expression>> {
        let line = expression.line;
        match &expression.kind {
            ExpressionKind::Literal(value) => Ok(literal(self.literal_type(value), line)),
            ExpressionKind::Not(_)
            | ExpressionKind::And(..)
            | ExpressionKind::Or(..)
            | ExpressionKind::Binary(Operator::Compare(_) | Operator::Equal | Operator::NotEqual, ..) => {
                let Fork { value, truthy, falsy } = self.fork(expression);
                self.flow = truthy.join(falsy);
                Ok(value)
            }
            ExpressionKind::Conditional { test, then, otherwise } => {
                Ok(self.conditional(test, then, otherwise, line))
            }
            ExpressionKind::With { temporary, value, body } => {
                let mut operands = self.operands([&**value].into_iter(), line)?;
                self.declare(*temporary, operands[0].ty.clone());
                operands.push(self.expression(body));
                Ok(Expression::new(line, operands[1].ty.clone(), Operation::With(*temporary), operands))
            }
            ExpressionKind::Method { receiver, method, arguments } => {
                let receiver = self.receiver(receiver, *method, line)?;
                let operands = self.more_operands(vec![receiver], arguments.iter(), line)?;
                self.afford(&operands, line)?;
                let ty = match method {
                    Method::Array(method) => self.array_method(expression, *method, &operands),
                    Method::Api(method) => self.api_method(expression, *method, &operands),
                };
                Ok(Expression::new(line, ty, Operation::Method(*method), operands))
            }
            _ => {
                let assignments = self.assigned.len();
                let operands = self.operands(expression.operands().into_iter(), line)?;
                let is_current = self.assigned.len() == assignments;
                self.afford(&operands, line)?;
                let (operation, ty) = self.apply(expression, &operands);
                if is_current && !ty.is_never() {
                    self.narrow_operands(&operation, &ty, &operands, self.assigned.len() == assignments);
                }
                Ok(Expression::new(line, ty, operation, operands))
            }
        }
    }

    /// Infers an operation whose operands have all been inferred, and gives it with the type of its result.
    fn apply(&mut self, expression: &ir::Expression, operands: &[Expression]) -> (Operation, Type) {
        match &expression.kind {
            ExpressionKind::Local(local) => (Operation::Local(*local), self.flow.get(*local)),
            ExpressionKind::Global(global) if let Some(index) = self.inference.program.variable(*global) => {
                (Operation::Variable(*global), self.read(self.inference.variables[index]).numbered.ty.clone())
            }
            ExpressionKind::Test(..) => unreachable!("tests are only interpreted"),
            ExpressionKind::Define(global, _) => {
                let holder =
                    self.inference.program.variable(*global).map(|index| self.inference.variables[index]);
                holder.inspect(|&site| self.update(site, |it| it.numbered.absorb(&operands[0].ty.stored())));
                (Operation::Define(*global), Kinds::MISSING.into())
            }
            ExpressionKind::Global(global) => {
                let constants = self.inference.constants;
                (Operation::Global(*global), self.inference.constant_type(&constants.globals[global.0]))
            }
            ExpressionKind::Assign(local, _) => {
                let ty = self.bounded(*local, expression, &operands[0]);
                let ty = self.or_failed(ty);
                self.assigned.push(*local);
                self.store(*local, ty.clone());
                (Operation::Assign(*local), ty)
            }
            ExpressionKind::Then(..) => (Operation::Sequence, operands[1].ty.clone()),
            ExpressionKind::Array(_) => {
                let items = operands.iter().fold(Type::default(), |items, item| items.join(&item.ty));
                let site = self.array_site(expression, &items, Interval::point(operands.len() as f64));
                (Operation::Array(site), Type::array(site))
            }
            ExpressionKind::Object(fields) => {
                let keys: Vec<_> = fields.iter().map(|(key, _)| self.inference.texts.intern(key)).collect();
                let site = self.site_for(expression, Site::default());
                for (&key, value) in keys.iter().zip(operands) {
                    let key = self.inference.texts.keys(&key.into());
                    self.update(site, |site| site.write(&key, &value.ty, true));
                }
                (Operation::Object { site, keys }, Type { is_fresh: true, ..Type::object(site) })
            }
            ExpressionKind::Get { .. } => (Operation::Get, self.get(&operands[0].ty, &operands[1].ty)),
            ExpressionKind::Set { .. } => {
                let [target, key, value] = [0, 1, 2].map(|index| &operands[index]);
                let is_in_place = self.inference.passes.has(Pass::InPlace)
                    && !target.ty.arrays.is_empty()
                    && in_place::is_in_place(target, key, value);
                let landing = match is_in_place {
                    true => Landing::OnItem,
                    false if self.leaves_no_gap(expression, target) => Landing::WithoutGap,
                    false => Landing::Anywhere,
                };
                let ty = match value
                    .read_under(key)
                    .filter(|_| target.ty.arrays.is_empty() && !target.ty.has(Kinds::API))
                {
                    Some(source) => self.copy_key(&target.ty, &key.ty, &source.ty, &value.ty),
                    None => self.set(&target.ty, &key.ty, &value.ty, landing),
                };
                (if is_in_place { Operation::SetInPlace } else { Operation::Set }, ty)
            }
            ExpressionKind::Binary(operator, ..) => (
                Operation::Binary(*operator),
                binary(
                    *operator,
                    &operands[0],
                    &operands[1],
                    Node::of(expression).as_join(),
                    &mut self.inference.texts,
                ),
            ),
            ExpressionKind::ToNumber(_) => (Operation::ToNumber, operands[0].ty.converted().into()),
            ExpressionKind::Call(function, _) => {
                let callee =
                    self.inference.callee_by_arguments(self.id, *function, operands).unwrap_or_else(|| {
                        let callees = self.memory.callees.entry(Node::of(expression));
                        *callees.or_insert_with(|| self.inference.callee(self.id, *function))
                    });
                let arguments: Vec<_> = operands.iter().map(|argument| argument.ty.clone()).collect();
                // An instance that is not shared has only this caller, which is about to read the new result.
                // Forgetting the caller during the call keeps it from being walked again for nothing.
                if !self.inference.contexts[callee.0].is_shared {
                    self.inference.contexts[callee.0].callers.clear();
                }
                let result = self.inference.call(callee, &arguments, &self.flow.get(self.state));
                self.follow_call(callee);
                self.inference.contexts[callee.0].callers.insert(self.id);
                (Operation::Call(callee), result)
            }
            ExpressionKind::Builtin(builtin, _) => {
                (Operation::Builtin(*builtin), self.builtin(expression, *builtin, operands))
            }
            _ => unreachable!("the other kinds choose when their operands run"),
        }
    }

    /// Narrows the operands to the values that the operation accepts, since the code after it runs only if it
    /// succeeded. `keeps_state` is false if the operation may have replaced `g.state`.
    fn narrow_operands(
        &mut self,
        operation: &Operation,
        result: &Type,
        operands: &[Expression],
        keeps_state: bool,
    ) {
        match operation {
            Operation::Get => self.narrow(&operands[0], operands[0].ty.without(Kinds::NULLISH)),
            Operation::Set | Operation::SetInPlace => {
                let name =
                    operands[1].ty.as_string().filter(|&name| !self.inference.texts.reads_as_number(name));
                let written: Set<_> = name.into_iter().collect();
                self.narrow(&operands[0], operands[0].ty.without(Kinds::NULLISH).with_sure_keys(&written));
                if keeps_state && !written.is_empty() {
                    self.note_keys_of_state(&operands[0], &written);
                }
            }
            Operation::Binary(Operator::Plus | Operator::Arithmetic(_)) if result.is_number() => {
                operands.iter().for_each(|operand| self.narrow(operand, operand.ty.without(Kinds::MISSING)));
            }
            Operation::Call(callee) => {
                let ByTruth { truthy, falsy } = &self.inference.contexts[callee.0].shown;
                let passed: Vec<_> = falsy.iter().zip(truthy).map(|(a, b)| a.ty.join(&b.ty)).collect();
                for (operand, ty) in operands.iter().zip(passed) {
                    if keeps_state && !ty.objects.is_empty() && !ty.sure_keys.is_inside(&operand.ty.sure_keys)
                    {
                        self.note_keys_of_state(operand, &ty.sure_keys);
                    }
                    self.narrow(operand, ty);
                }
            }
            Operation::Builtin(builtin) => {
                for (index, operand) in operands.iter().enumerate() {
                    if builtin.facts().argument(index).contains(Uses::INTEGER) {
                        self.narrow(operand, operand.ty.numbers.into());
                    }
                }
            }
            _ => {}
        }
    }

    fn literal_type(&mut self, literal: &Literal) -> Type {
        match literal {
            Literal::Missing => Kinds::MISSING.into(),
            Literal::Null => Kinds::NULL.into(),
            Literal::Boolean(value) => Type::boolean(*value, !*value),
            Literal::Number(number) => Interval::point(*number).into(),
            Literal::String(text) => self.inference.texts.intern(text).into(),
        }
    }

    fn conditional(
        &mut self,
        test: &ir::Expression,
        then: &ir::Expression,
        otherwise: &ir::Expression,
        line: Line,
    ) -> Expression {
        let Fork { value, truthy, falsy } = self.fork(test);
        let (mut operands, mut ty, mut after) = (vec![value], Type::default(), Default::default());
        for (flow, arm) in
            [(truthy, then), (falsy, otherwise)].into_iter().filter(|(flow, _)| flow.is_reached())
        {
            self.flow = flow;
            let arm = self.expression(arm);
            ty.add(&arm.ty);
            operands.push(arm);
            after = std::mem::take(&mut self.flow).join(after);
        }
        self.flow = after;
        let operation = if operands.len() == 3 { Operation::Conditional } else { Operation::Sequence };
        Expression::new(line, ty, operation, operands)
    }

    fn receiver(
        &mut self,
        receiver: &ir::Expression,
        method: Method,
        line: Line,
    ) -> Result<Expression, Box<Expression>> {
        let mut operands = self.operands([receiver].into_iter(), line)?;
        if !operands[0].ty.has(Kinds::NULLISH) {
            return Ok(operands.remove(0));
        }
        let ty = operands[0].ty.without(Kinds::NULLISH);
        self.narrow(&operands[0], ty.clone());
        let checked = Expression::new(line, ty, Operation::Receiver(method), operands);
        if self.flow.is_reached() { Ok(checked) } else { Err(Box::new(checked)) }
    }
}
