//! Converts between representations.

use super::Lowerer;
use crate::lowered::{Op, Operand, Repr, Truth, proofs};
use crate::types::{Kinds, Type};

impl Lowerer<'_> {
    /// Gives the operand in the representation `to`, which must be able to hold all that the operand claims.
    /// Converting to or from a struct adds an instruction.
    pub(super) fn convert(&mut self, operand: Operand, to: Repr) -> Operand {
        match (operand.repr, to) {
            (from, _) if from == to => operand,
            (Repr::Struct(_), _) => self.word(operand).taken_as(to),
            (_, Repr::Struct(class)) => self.compute_as(
                to,
                Op::Unbox(class),
                vec![operand.taken_as(Repr::Object)],
                &operand.claim,
                self.line,
            ),
            _ => operand.taken_as(to),
        }
    }

    /// Gives the operand in a representation that fits one 64-bit word, as the runtime's operations need. Only a
    /// struct has to change: it is allocated as an object.
    pub(super) fn word(&mut self, operand: Operand) -> Operand {
        let Repr::Struct(class) = operand.repr else { return operand };
        let ty = operand.claim.clone();
        self.compute_as(Repr::Object, Op::Box(class), vec![operand], &ty, self.line)
    }

    pub(super) fn words(&mut self, operands: Vec<Operand>) -> Vec<Operand> {
        operands.into_iter().map(|operand| self.word(operand)).collect()
    }

    pub(super) fn value(&mut self, operand: Operand) -> Operand {
        self.convert(operand, Repr::Value)
    }

    pub(super) fn values(&mut self, operands: Vec<Operand>) -> Vec<Operand> {
        operands.into_iter().map(|operand| self.value(operand)).collect()
    }

    /// Prepares an operand for arithmetic. It is taken as `Small` if its bounds allow, which saves the runtime a
    /// test.
    pub(super) fn bounded(&mut self, operand: Operand) -> Operand {
        if operand.repr == Repr::Number && operand.variable().is_some() && operand.claim.numbers.is_small() {
            operand.taken_as(Repr::Small)
        } else {
            self.word(operand)
        }
    }

    pub(super) fn truthiness(&mut self, operand: Operand) -> Operand {
        let ty = &operand.claim;
        if ty.truthy().is_never() || ty.falsy().is_never() {
            return Operand::constant(ty.falsy().is_never());
        }
        // The first test that suits the type is used. The tests for an object come first because they also show that
        // the value is an object, which saves a second test in code such as `if (unit) unit.hp`.
        let cheapest = [Truth::IsObjectAmongTagged, Truth::IsObject, Truth::IsTrue, Truth::Tagged];
        let truth = match operand.repr {
            Repr::Boolean => return operand,
            Repr::Number => Truth::NotZero,
            Repr::Value => {
                cheapest.into_iter().find(|&it| proofs::tells_truth(it, ty)).unwrap_or(Truth::General)
            }
            _ => Truth::General,
        };
        self.boolean(Op::Truthy(truth), vec![operand])
    }

    /// Adds an instruction that gives a boolean and cannot fail.
    pub(super) fn boolean(&mut self, op: Op, operands: Vec<Operand>) -> Operand {
        self.compute(op, operands, &Type::from(Kinds::BOOLEAN), self.line)
    }
}
