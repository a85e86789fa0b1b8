//! Writes hashes and random number generators in doubles, as JavaScript computes them. Their products pass
//! 2^53 all the time, which the integer operations expect only rarely.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::{Code, Repr, variant};
use super::function::Writer;
use crate::ir::Arithmetic;
use crate::passes::Pass;
use crate::typed::Expression;

/// Above any likely scale of a fixed-point number.
const MIN_MULTIPLIER: f64 = (1 << 20) as f64;

impl Writer<'_, '_> {
    /// A sum or a product that is likely to pass 2^53, as an `f64`.
    pub fn drifting(&mut self, expression: &Expression) -> Option<TokenStream> {
        (self.module.passes.has(Pass::Doubles) && drifts(expression)).then(|| self.double(expression))
    }

    fn double(&mut self, expression: &Expression) -> TokenStream {
        let Some(operator) = expression.sum_or_product().filter(|_| drifts(expression)) else {
            let value = self.expression(expression);
            let value: Code = self.bounded_operand(value, &expression.ty);
            return quote!(rt::double(#value));
        };
        let [a, b] = [0, 1].map(|side| self.double(&expression.operands[side]));
        let (operator, at) = (variant(operator), self.at(expression.line));
        quote!(rt::apply_to_doubles(rt::Arithmetic::#operator, #a, #b, #at)?)
    }

    /// `%`, of a dividend that is likely to pass 2^53.
    pub fn drifting_remainder(&mut self, expression: &Expression) -> Option<Code> {
        let divisor = &expression.operands[1];
        let dividend = divisor.ty.is_plain_divisor().then(|| self.drifting(&expression.operands[0]))??;
        let divisor = self.expression_as(divisor, Repr::Number);
        Some(Code::new(Repr::Number, quote!(rt::remainder_of_double(#dividend, #divisor))))
    }
}

fn drifts(expression: &Expression) -> bool {
    let Some(operator) = expression.sum_or_product() else { return false };
    let is_multiplier =
        |it: &Expression| it.ty.numbers.as_point().is_some_and(|it| it.abs() >= MIN_MULTIPLIER);
    let sides = || expression.operands.iter();
    expression.ty.is_number()
        && !expression.ty.numbers.is_safe()
        && sides().all(|side| !side.ty.has_strings() && !side.ty.has_references())
        && (operator == Arithmetic::Multiply && sides().any(is_multiplier) || sides().any(drifts))
}
