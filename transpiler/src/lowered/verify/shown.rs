//! What an instruction shows about its operands: by not failing, and by its result.

use rulec_runtime::private::Budget;

use super::Verifier;
use super::knowledge::{Fact, Knowledge};
use crate::ir::Comparison;
use crate::lowered::{ArithmeticCheck, ByTruth, Expected, Instruction, Op, Operand, Repr, proofs};
use crate::types::{Interval, Kinds, Type, ordering};

impl Verifier<'_> {
    /// What is known if the operand is truthy, and if it is falsy.
    pub(super) fn outcomes(&self, operand: &Operand) -> ByTruth<Knowledge> {
        let mut outcomes = ByTruth {
            truthy: self.assuming([(operand, operand.claim.truthy())]),
            falsy: self.assuming([(operand, operand.claim.falsy())]),
        };
        outcomes.truthy.learn(Fact::Truthy, operand);
        if self.known.facts_of(operand).any(|fact| fact == Fact::Truthy) {
            outcomes.falsy = Knowledge::default();
        }
        if let Some(shown) = operand.variable().and_then(|id| self.conditions.get(&id)) {
            outcomes.truthy.meet(&shown.truthy, self.function);
            outcomes.falsy.meet(&shown.falsy, self.function);
        }
        outcomes
    }

    fn assuming<'use_>(&self, facts: impl IntoIterator<Item = (&'use_ Operand, Type)>) -> Knowledge {
        let mut known = self.known.clone();
        facts.into_iter().for_each(|(operand, values)| known.narrow(operand, &values, self.function));
        known
    }

    pub(super) fn learn_from(&mut self, instruction: &Instruction) {
        for (operand, values) in instruction.operands.iter().zip(self.shown_by_success(instruction)) {
            self.known.narrow(operand, &values, self.function);
        }
        let (Some(result), operands) = (instruction.result(), &instruction.operands) else { return };
        match instruction.op {
            Op::Copy => self.known.assign(result, operands[0].claim.clone()),
            Op::Items => self.known.learn(Fact::View(result), &operands[0]),
            Op::Length(_) => self.known.learn(Fact::Length(result), &operands[0]),
            Op::Item { .. } => self.known.learn(Fact::Read(result, operands[1].source), &operands[0]),
            _ => {}
        }
        if let Some(shown) = self.shown_by_result(instruction) {
            self.conditions.insert(result, shown);
        }
    }

    /// What the first operands must have been, since the instruction did not fail.
    fn shown_by_success(&self, instruction: &Instruction) -> Vec<Type> {
        let claims = || instruction.operands.iter().map(|operand| &operand.claim);
        let first = || &instruction.operands[0].claim;
        let only = match instruction.op {
            Op::Arithmetic(_, ArithmeticCheck::None) => return Vec::new(),
            Op::Arithmetic(..) | Op::InDoubles(_) => {
                return claims().map(|it| it.without(Kinds::MISSING)).collect();
            }
            Op::SpendEach(_) => {
                let limit = Interval::new(f64::NEG_INFINITY, first().numbers.high + Budget::LIMIT as f64);
                return vec![first().clone(), limit.into()];
            }
            Op::Call(callee) => {
                let ByTruth { truthy, falsy } = &self.surroundings.functions[callee.0].shown;
                return truthy.iter().zip(falsy).map(|(a, b)| a.join(b)).collect();
            }
            Op::Expect(Expected::Iterable | Expected::ArrayReceiver(_)) | Op::Item { .. } => {
                first().held_as(Repr::Array)
            }
            Op::Expect(Expected::Holder(repr)) => first().held_as(repr),
            Op::Expect(Expected::Integer(_)) => first().numbers.into(),
            Op::Expect(Expected::NoMethod(_)) => Type::default(),
            Op::Expect(Expected::Receiver(_)) | Op::FieldOfAny(_) | Op::Get | Op::Set => {
                first().without(Kinds::NULLISH)
            }
            _ => return Vec::new(),
        };
        vec![only]
    }

    fn shown_by_result(&self, instruction: &Instruction) -> Option<ByTruth<Knowledge>> {
        let operands = &instruction.operands;
        let both = |(a, b): (Type, Type)| self.assuming([(&operands[0], a), (&operands[1], b)]);
        let swapped = |ByTruth { truthy, falsy }| ByTruth { truthy: falsy, falsy: truthy };
        Some(match instruction.op {
            Op::Truthy(_) | Op::Copy => self.outcomes(&operands[0]),
            Op::Not => swapped(self.outcomes(&operands[0])),
            Op::Equal | Op::NotEqual => {
                let (a, b) = (&operands[0].claim, &operands[1].claim);
                let equal = both((a.meet(b), b.meet(a)));
                let shown = ByTruth { truthy: equal, falsy: both((a.unequal_to(b), b.unequal_to(a))) };
                if instruction.op == Op::Equal { shown } else { swapped(shown) }
            }
            Op::Compare(operator, _) => {
                let ByTruth { truthy, falsy } = ordering(&operands[0].claim, operator, &operands[1].claim);
                let mut truthy = both(truthy);
                if operator == Comparison::Less {
                    truthy.learn_below(&operands[0], &operands[1]);
                }
                ByTruth { truthy, falsy: both(falsy) }
            }
            Op::Fit { bits } => ByTruth {
                truthy: self.assuming(operands.iter().map(|operand| (operand, proofs::window(bits).into()))),
                falsy: self.known.clone(),
            },
            Op::Call(callee) => {
                let ByTruth { truthy, falsy } = &self.surroundings.functions[callee.0].shown;
                let assume = |types: &Vec<Type>| self.assuming(operands.iter().zip(types.iter().cloned()));
                ByTruth { truthy: assume(truthy), falsy: assume(falsy) }
            }
            _ => return None,
        })
    }
}
