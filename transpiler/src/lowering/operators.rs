//! Lowers binary operators. The processor's own operation is used wherever the types show that it gives JavaScript's
//! result.

use rulec_runtime::private::names;

use super::{Lowered, Lowerer};
use crate::ir::{Arithmetic, Bitwise, Operator};
use crate::lowered::{ArithmeticCheck, BitwiseForm, Compared, Op, Operand, Repr, Source, proofs};
use crate::typed::{Expression, Operation};
use crate::types::{Interval, Kinds, Type};

impl<'game> Lowerer<'game> {
    pub(super) fn binary(&mut self, operator: Operator, expression: &'game Expression) -> Lowered<Operand> {
        let Expression { line, ty, operands, .. } = expression;
        let all = |test: fn(&Type) -> bool| operands.iter().all(|operand| test(&operand.ty));
        let (op, repr) = match operator {
            Operator::Plus if is_join(expression) => return self.join(expression),
            Operator::Plus if !all(|ty| !ty.has_strings()) => {
                (Op::Plus { is_loose: false }, Repr::stored(ty))
            }
            Operator::Plus => return self.arithmetic(Arithmetic::Add, expression),
            Operator::Arithmetic(operator) => return self.arithmetic(operator, expression),
            Operator::Bitwise(operator)
                if proofs::works_on_words(operator, &operands[0].ty, &operands[1].ty) =>
            {
                (Op::Bitwise(operator, BitwiseForm::Words), Repr::Number)
            }
            Operator::Bitwise(operator) if all(proofs::is_scalar) => {
                return self.on_low_bits(operator, expression);
            }
            Operator::Bitwise(operator) => (Op::Bitwise(operator, BitwiseForm::Checked), Repr::Number),
            Operator::Compare(operator) if all(Type::is_number) => {
                (Op::Compare(operator, Compared::Numbers), Repr::Boolean)
            }
            Operator::Compare(operator) if all(proofs::is_number_or_missing) => {
                (Op::Compare(operator, Compared::NumbersOrMissing), Repr::Boolean)
            }
            Operator::Compare(operator) => (Op::Compare(operator, Compared::Anything), Repr::Boolean),
            Operator::Equal => (Op::Equal, Repr::Boolean),
            Operator::NotEqual => (Op::NotEqual, Repr::Boolean),
        };
        let sides = self.expressions(operands)?;
        let mut sides = self.words(sides);
        if matches!(op, Op::Equal | Op::NotEqual) && sides[0].repr != sides[1].repr {
            sides = self.values(sides);
        }
        let result = self.compute_as(repr, op, sides, ty, *line);
        Ok(Operand::only_value_of(ty).filter(|_| repr == Repr::Boolean).unwrap_or(result))
    }

    fn arithmetic(&mut self, operator: Arithmetic, expression: &'game Expression) -> Lowered<Operand> {
        let mut sides = self.expressions(&expression.operands)?;
        let all = |test: &dyn Fn(&Type) -> bool| sides.iter().all(|side| test(&side.claim));
        let is_exact = proofs::is_exact(operator, &sides[0].claim, &sides[1].claim);
        let op = match operator {
            _ if !all(&|ty| !ty.has_strings()) => Op::Arithmetic(operator, ArithmeticCheck::Strings),
            _ if !is_exact || !all(&|ty| !ty.has(Kinds::BOOLEAN | Kinds::NULL)) => {
                Op::Arithmetic(operator, ArithmeticCheck::Range)
            }
            _ if !all(&Type::is_number) => Op::Arithmetic(operator, ArithmeticCheck::Kinds),
            Arithmetic::Multiply if sides[1].source == Source::Constant(-1) => Op::Negate,
            Arithmetic::Remainder if all(&|ty| ty.numbers.is_inside(Interval::U32)) => Op::UnsignedRemainder,
            _ => Op::Arithmetic(operator, ArithmeticCheck::None),
        };
        let is_bounded =
            matches!(op, Op::Arithmetic(_, ArithmeticCheck::Range)) && operator != Arithmetic::Multiply;
        match (&op, sides[0].source) {
            (Op::Negate, Source::Constant(word)) => return Ok(Operand::constant(-word)),
            (Op::Negate, _) => sides.truncate(1),
            _ if is_bounded => sides = sides.into_iter().map(|side| self.bounded(side)).collect(),
            _ => sides = self.words(sides),
        }
        Ok(self.compute_as(Repr::Number, op, sides, &expression.ty, expression.line))
    }

    fn on_low_bits(&mut self, operator: Bitwise, expression: &'game Expression) -> Lowered<Operand> {
        let mut sides = Vec::new();
        for side in &expression.operands {
            let side = self.expression(side)?;
            let (op, side) = match side.source {
                Source::Constant(word) if i32::try_from(word).is_ok() => {
                    sides.push(side.taken_as(Repr::Bits));
                    continue;
                }
                _ if side.repr == Repr::Value
                    && side.claim.numbers.is_safe()
                    && !side.claim.has(Kinds::TRUE) =>
                {
                    (Op::LowBitsOrZero, side)
                }
                _ => (Op::LowBits, self.bounded(side)),
            };
            sides.push(self.compute_as(Repr::Bits, op, vec![side], &Interval::I32.into(), expression.line));
        }
        let op = Op::Bitwise(operator, BitwiseForm::Bits);
        Ok(self.compute_as(Repr::Number, op, sides, &expression.ty, expression.line))
    }

    /// Lowers a chain such as `a + ":" + b` to one `Join`, so that no intermediate string is made.
    fn join(&mut self, expression: &'game Expression) -> Lowered<Operand> {
        let mut parts = vec![&expression.operands[1]];
        let mut first = &expression.operands[0];
        while is_join(first) {
            parts.push(&first.operands[1]);
            first = &first.operands[0];
        }
        parts.push(first);
        let is_blank =
            |it: &Expression| it.operation == Operation::Literal && it.ty.as_string() == Some(names::EMPTY);
        let parts = self.expressions(parts.into_iter().rev().filter(|part| !is_blank(part)))?;
        let parts = self.values(parts);
        Ok(self.compute_as(
            Repr::String,
            Op::Join { is_loose: false },
            parts,
            &expression.ty,
            expression.line,
        ))
    }
}

/// Whether this is a `+` that always concatenates, and can fail only for want of memory.
fn is_join(expression: &Expression) -> bool {
    expression.operation == Operation::Binary(Operator::Plus)
        && expression.operands.iter().any(|operand| operand.ty.is_string())
        && expression.operands.iter().all(|operand| !operand.ty.has_references())
}
