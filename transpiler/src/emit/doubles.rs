//! Writes hashes and random number generators in doubles, as JavaScript computes them. Their products pass
//! 2^53 all the time, which the integer operations expect only rarely.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::code::{Code, Repr};
use super::function::Writer;
use crate::ir::{Arithmetic, Operator};
use crate::passes::Pass;
use crate::typed::{Expression, Operation};

/// Above any likely scale of a fixed-point number.
const MIN_MULTIPLIER: f64 = (1 << 20) as f64;

impl Writer<'_, '_> {
    /// A sum or a product that is likely to pass 2^53, as an `f64`.
    pub fn drifting(&mut self, expression: &Expression) -> Option<TokenStream> {
        (self.module.passes.has(Pass::Doubles) && drifts(expression)).then(|| self.double(expression))
    }

    fn double(&mut self, expression: &Expression) -> TokenStream {
        let Some(operator) = operator_of(expression).filter(|_| drifts(expression)) else {
            let value = self.expression(expression);
            let value: Code = self.bounded_operand(value, &expression.ty);
            return quote!(rt::double(#value));
        };
        let [a, b] = [0, 1].map(|side| self.double(&expression.operands[side]));
        let (operator, at) = (format_ident!("{}", format!("{operator:?}")), self.at(expression.line));
        quote!(rt::apply_to_doubles(rt::Arithmetic::#operator, #a, #b, #at)?)
    }

    /// `%`, of a dividend that is likely to pass 2^53.
    pub fn drifting_remainder(&mut self, expression: &Expression) -> Option<Code> {
        let divisor = &expression.operands[1];
        let is_plain =
            divisor.ty.is_number() && divisor.ty.numbers.is_safe() && !divisor.ty.numbers.contains(0.0);
        let dividend = is_plain.then(|| self.drifting(&expression.operands[0]))??;
        let divisor = self.expression_as(divisor, Repr::Number);
        Some(Code::new(Repr::Number, quote!(rt::remainder_of_double(#dividend, #divisor))))
    }
}

fn operator_of(expression: &Expression) -> Option<Arithmetic> {
    match expression.operation {
        Operation::Binary(Operator::Plus) => Some(Arithmetic::Add),
        Operation::Binary(Operator::Arithmetic(operator)) if operator != Arithmetic::Remainder => {
            Some(operator)
        }
        _ => None,
    }
}

fn drifts(expression: &Expression) -> bool {
    let Some(operator) = operator_of(expression) else { return false };
    let is_multiplier =
        |it: &Expression| it.ty.numbers.as_point().is_some_and(|it| it.abs() >= MIN_MULTIPLIER);
    let sides = || expression.operands.iter();
    expression.ty.is_number()
        && !expression.ty.numbers.is_safe()
        && sides().all(|side| !side.ty.has_strings() && !side.ty.has_references())
        && (operator == Arithmetic::Multiply && sides().any(is_multiplier) || sides().any(drifts))
}
