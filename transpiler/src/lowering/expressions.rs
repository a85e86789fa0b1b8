//! Lowers expressions. Those that decide what runs next are lowered here, and the others are handed to the file for
//! their kind, such as `reads.rs` or `calls.rs`.

use rulec_runtime::private::{Constant, Value};

use super::{Lowered, Lowerer};
use crate::api::Method;
use crate::ir::{GlobalId, LocalId};
use crate::lowered::{Instruction, Kind, Op, Operand, Repr, Role, Source, Statement};
use crate::typed::{Expression, Mode, Operation};
use crate::types::{Kinds, Type};

impl<'game> Lowerer<'game> {
    /// Lowers an expression and gives its value, in whichever representation its operation produces.
    pub(super) fn expression(&mut self, expression: &'game Expression) -> Lowered<Operand> {
        if expression.ty.is_never() {
            self.discard(expression)?;
        }
        Ok(self.operation(expression)?.claiming(expression.ty.clone()))
    }

    /// Lowers expressions from left to right. An operand only names its variable, so the variable is copied if a
    /// later expression may assign to it: in `a + (a = 1)`, the left side must keep the old value.
    pub(super) fn expressions(
        &mut self,
        expressions: impl IntoIterator<Item = &'game Expression>,
    ) -> Lowered<Vec<Operand>> {
        let expressions: Vec<_> = expressions.into_iter().collect();
        let last_assignment = expressions.iter().skip(1).rposition(|later| later.assigns());
        let mut operands = Vec::new();
        for (index, expression) in expressions.into_iter().enumerate() {
            let operand = self.expression(expression)?;
            operands.push(if last_assignment >= Some(index) { self.fixed(operand) } else { operand });
        }
        Ok(operands)
    }

    /// Gives an operand whose value no later assignment can change, by copying the variable if it is ever assigned.
    pub(super) fn fixed(&mut self, operand: Operand) -> Operand {
        if operand.variable().is_none_or(|id| self.function[id].role != Role::Assigned) {
            return operand;
        }
        let ty = operand.claim.clone();
        self.compute_as(operand.repr, Op::Copy, vec![operand], &ty, self.line)
    }

    /// Lowers an expression as a test, and gives a boolean that says whether its value is truthy.
    pub(super) fn test(&mut self, expression: &'game Expression) -> Lowered<Operand> {
        let (ty, boolean) = (&expression.ty, &Type::from(Kinds::BOOLEAN));
        match (&expression.operation, &expression.operands[..]) {
            _ if ty.truthy().is_never() || ty.falsy().is_never() => {
                self.discard(expression)?;
                Ok(Operand::constant(ty.falsy().is_never()))
            }
            (Operation::Not, [operand]) => {
                let operand = self.test(operand)?;
                Ok(self.boolean(Op::Not, vec![operand]))
            }
            (Operation::And, [left, right]) => {
                let left = self.test(left)?;
                self.choose(left, boolean, |it| it.test(right), |_| Ok(Operand::constant(false)))
            }
            (Operation::Or, [left, right]) => {
                let left = self.test(left)?;
                self.choose(left, boolean, |_| Ok(Operand::constant(true)), |it| it.test(right))
            }
            (Operation::Sequence, [earlier @ .., last]) => {
                self.discard_all(earlier)?;
                self.test(last)
            }
            _ => {
                let operand = self.expression(expression)?;
                Ok(self.truthiness(operand))
            }
        }
    }

    /// Lowers an expression whose value is not used, for its effects alone.
    pub(super) fn discard(&mut self, expression: &'game Expression) -> Lowered<()> {
        match (&expression.operation, &expression.operands[..]) {
            (Operation::With(temporary), [value, body]) => {
                self.bind(*temporary, value)?;
                self.discard(body)?;
            }
            (Operation::And, [left, right]) => {
                let left = self.test(left)?;
                self.branch(left, |it| it.discard(right), |_| Ok(()))?;
            }
            (Operation::Or, [left, right]) => {
                let left = self.test(left)?;
                self.branch(left, |_| Ok(()), |it| it.discard(right))?;
            }
            (Operation::Conditional, [test, then, otherwise]) => {
                let test = self.test(test)?;
                self.branch(test, |it| it.discard(then), |it| it.discard(otherwise))?;
            }
            (Operation::Sequence | Operation::Not | Operation::ToNumber, operands) => {
                self.discard_all(operands)?
            }
            _ => drop(self.operation(expression)?),
        }
        self.unless_never((), &expression.ty)
    }

    fn discard_all(&mut self, expressions: &'game [Expression]) -> Lowered<()> {
        expressions.iter().try_for_each(|expression| self.discard(expression))
    }

    fn operation(&mut self, expression: &'game Expression) -> Lowered<Operand> {
        let Expression { line, ty, operands, .. } = expression;
        let missing = Operand::constant(Value::MISSING);
        Ok(match &expression.operation {
            Operation::Literal => Operand::only_value_of(ty).unwrap_or(missing),
            Operation::Local(local) => self.function.operand(self.locals[local]),
            Operation::Global(global) => self.global(*global, ty),
            &Operation::Variable(global) => {
                let is_early = self.instance.mode == Mode::StartUp;
                self.compute(Op::StartUpValue { global, is_early }, Vec::new(), ty, *line)
            }
            Operation::Define(global) => {
                let value = self.expression(&operands[0])?;
                let value = self.value(value);
                self.run(Op::Define(*global), vec![value], *line);
                missing
            }
            Operation::Assign(local) => self.assign(*local, &operands[0], ty)?,
            Operation::With(temporary) => {
                self.bind(*temporary, &operands[0])?;
                self.expression(&operands[1])?
            }
            Operation::Sequence => {
                self.discard_all(&operands[..operands.len() - 1])?;
                self.expression(&operands[operands.len() - 1])?
            }
            Operation::Count(counter) => {
                self.run(Op::Count(*counter), Vec::new(), *line);
                missing
            }
            Operation::Array(site) => self.array(*site, expression)?,
            Operation::Object { site, keys } => {
                let values = self.expressions(operands)?;
                self.object(*site, keys, values)
            }
            Operation::Get => self.get(expression)?,
            Operation::Set | Operation::SetInPlace => self.set(expression)?,
            Operation::Binary(operator) => self.binary(*operator, expression)?,
            Operation::ToNumber if operands[0].ty.is_number() => self.expression(&operands[0])?,
            Operation::ToNumber => {
                let value = self.expression(&operands[0])?;
                let value = self.value(value);
                self.compute_as(Repr::Number, Op::ToNumber, vec![value], ty, *line)
            }
            Operation::Not => self.test(expression)?,
            Operation::And | Operation::Or if ty.is_only(Kinds::BOOLEAN) => self.test(expression)?,
            Operation::And | Operation::Or => self.either(expression)?,
            Operation::Conditional => {
                let test = self.test(&operands[0])?;
                self.choose(test, ty, |it| it.expression(&operands[1]), |it| it.expression(&operands[2]))?
            }
            Operation::Call(callee) => {
                let arguments = self.paid_arguments(operands)?;
                self.call(*callee, arguments, ty, *line)
            }
            Operation::Builtin(builtin) => self.builtin(*builtin, expression)?,
            Operation::Receiver(method) => self.receiver(*method, expression)?,
            Operation::Method(Method::Array(method)) => self.array_method(*method, expression)?,
            Operation::Method(Method::Api(method)) => self.api_method(*method, expression)?,
        })
    }

    fn global(&self, global: GlobalId, ty: &Type) -> Operand {
        let repr = match self.accepted.constants.globals[global.0] {
            Constant::Missing | Constant::Null => Repr::Value,
            _ => Repr::stored(ty),
        };
        Operand { source: Source::Global(global, repr), repr, claim: ty.clone() }
    }

    /// Lowers an assignment to a local. `ty` is the local's type afterwards. For a sum it may be narrower than the
    /// value's own type, because inference bounds sums by the budget (`infer/accumulators.rs`).
    fn assign(&mut self, local: LocalId, value: &'game Expression, ty: &Type) -> Lowered<Operand> {
        let (mut value, variable) = (self.expression(value)?, self.locals[&local]);
        self.unless_never((), ty)?;
        if let Some(sum) = value.variable().filter(|_| !value.claim.numbers.is_inside(ty.numbers)) {
            value.claim.numbers = value.claim.numbers.meet(ty.numbers);
            self.function[sum].ty.numbers = value.claim.numbers;
        }
        let value = self.convert(value, self.function[variable].repr);
        self.push(Kind::Assign(variable, value));
        Ok(self.function.operand(variable))
    }

    /// Defines a local.
    pub(super) fn bind(&mut self, local: LocalId, value: &'game Expression) -> Lowered<()> {
        let value = self.expression(value)?;
        self.bind_operand(local, value);
        Ok(())
    }

    pub(super) fn bind_operand(&mut self, local: LocalId, value: Operand) {
        let variable = self.declare(local);
        let value = self.convert(value, self.function[variable].repr);
        let is_just_computed = |id| self.block.last().is_some_and(|last: &Statement| last.defined() == [id]);
        match value.variable().filter(|&id| is_just_computed(id)) {
            // The temporary becomes the local, which saves the passes from looking through a copy.
            Some(id)
                if self.function[variable].role == Role::Fixed
                    && self.function[id].role == Role::Temporary
                    && self.function[id].repr == value.repr =>
            {
                self.function[id].name = self.function[variable].name.clone();
                self.function[id].role = Role::Fixed;
                self.locals.insert(local, id);
            }
            _ => self.push(Kind::Run(Instruction::new([variable], Op::Copy, vec![value], self.line))),
        }
    }

    /// Lowers `&&` or `||` where its value is needed, and not only its truth, as in `name || "none"`.
    fn either(&mut self, expression: &'game Expression) -> Lowered<Operand> {
        let (first, ty) = (self.expression(&expression.operands[0])?, &expression.ty);
        let (test, is_and) = (self.truthiness(first.clone()), expression.operation == Operation::And);
        let settled = first.claiming(if is_and { first.claim.falsy() } else { first.claim.truthy() });
        let second = |lowerer: &mut Self| lowerer.expression(&expression.operands[1]);
        if is_and {
            self.choose(test, ty, second, |_| Ok(settled))
        } else {
            self.choose(test, ty, |_| Ok(settled), second)
        }
    }
}
