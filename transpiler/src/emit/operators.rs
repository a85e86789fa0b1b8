//! Writes binary operators, as Rust's own wherever inference has shown that they agree with JavaScript's.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::code::{Code, Effects, Form, Repr, number, variant};
use super::function::Writer;
use crate::ir::{Arithmetic, Bitwise, Comparison, Operator};
use crate::typed::{Expression, Operation};
use crate::types::{Interval, Kinds, Type};

impl Writer<'_, '_> {
    pub fn binary(&mut self, operator: Operator, expression: &Expression) -> Code {
        let (left, right) = (&expression.operands[0].ty, &expression.operands[1].ty);
        match operator {
            Operator::Plus if is_join(expression) => self.join(expression),
            Operator::Plus if left.has_strings() || right.has_strings() => {
                let ([a, b], at) = (self.pair(expression), self.at(expression.line));
                Code::new(Repr::Value, quote!(rt::plus(#a, #b, #at)?))
            }
            Operator::Plus => self.arithmetic(Arithmetic::Add, expression),
            Operator::Arithmetic(Arithmetic::Remainder)
                if let Some(code) = self.drifting_remainder(expression) =>
            {
                code
            }
            Operator::Arithmetic(operator) => self.arithmetic(operator, expression),
            Operator::Bitwise(operator) => self.bitwise(operator, expression),
            Operator::Compare(operator) => self.ordering(operator, expression),
            Operator::Equal | Operator::NotEqual if expression.ty.is_single() => {
                let operands = self.discard_all(&expression.operands);
                self.literal(&expression.ty).after(operands)
            }
            Operator::Equal => self.equality(quote!(==), expression),
            Operator::NotEqual => self.equality(quote!(!=), expression),
        }
    }

    fn pair(&mut self, expression: &Expression) -> [Code; 2] {
        [0, 1].map(|side| {
            let code = self.expression(&expression.operands[side]);
            self.operand(code)
        })
    }

    /// The operands as numbers, of which at least one tells rustc its type.
    fn numbers(&mut self, expression: &Expression) -> [Code; 2] {
        let [a, b] = [0, 1].map(|side| self.expression_as(&expression.operands[side], Repr::Number));
        if matches!(b.form, Form::Integer(_)) { [a.typed(), b] } else { [a, b] }
    }

    fn bounded_pair(&mut self, expression: &Expression) -> [Code; 2] {
        [0, 1].map(|side| {
            let code = self.expression(&expression.operands[side]);
            self.bounded_operand(code, &expression.operands[side].ty)
        })
    }

    fn arithmetic(&mut self, operator: Arithmetic, expression: &Expression) -> Code {
        let (left, right) = (&expression.operands[0].ty, &expression.operands[1].ty);
        let (x, y) = (left.converted(), right.converted());
        let is_exact = x.is_safe()
            && y.is_safe()
            && x.arithmetic(operator, y).is_safe()
            && !(operator == Arithmetic::Remainder && y.contains(0.0));
        let (name, symbol) = match operator {
            Arithmetic::Add => ("add", quote!(+)),
            Arithmetic::Subtract => ("sub", quote!(-)),
            Arithmetic::Multiply => ("mul", quote!(*)),
            Arithmetic::Remainder => ("rem", quote!(%)),
        };
        if is_exact && left.is_number() && right.is_number() {
            let is_negation =
                operator == Arithmetic::Multiply && expression.operands[1].operation == Operation::Literal;
            if is_negation && y == Interval::point(-1.0) {
                let operand = self.expression_as(&expression.operands[0], Repr::Number);
                return match operand.form {
                    Form::Integer(word) => Code::integer(-word),
                    _ => Code::new(Repr::Number, quote!(-#operand)),
                };
            }
            let [a, b] = self.numbers(expression);
            let is_natural = operator == Arithmetic::Remainder && x.join(y).is_inside(Interval::U32);
            return Code::new(
                Repr::Number,
                if is_natural { quote!(rt::rem_u32(#a, #b)) } else { quote!(#a #symbol #b) },
            );
        }
        let converts = |ty: &Type| ty.has(Kinds::BOOLEAN | Kinds::NULL);
        let ([a, b], function, variant) = if left.has_strings() || right.has_strings() {
            let variant = variant(operator);
            (self.pair(expression), format_ident!("arithmetic"), quote!(rt::Arithmetic::#variant,))
        } else if is_exact && !converts(left) && !converts(right) {
            (self.pair(expression), format_ident!("{name}_exact"), TokenStream::new())
        } else if operator == Arithmetic::Multiply {
            (self.pair(expression), format_ident!("{name}"), TokenStream::new())
        } else {
            (self.bounded_pair(expression), format_ident!("{name}"), TokenStream::new())
        };
        let at = self.at(expression.line);
        Code::new(Repr::Number, quote!(rt::#function(#variant #a, #b, #at)?))
    }

    /// Makes one string of a whole chain, and none of the parts between.
    fn join(&mut self, expression: &Expression) -> Code {
        let mut parts = vec![&expression.operands[1]];
        let mut first = &expression.operands[0];
        while is_join(first) {
            parts.push(&first.operands[1]);
            first = &first.operands[0];
        }
        parts.push(first);
        let is_blank = |part: &Expression| {
            part.operation == Operation::Literal
                && part.ty.as_string() == Some(rulec_runtime::private::names::EMPTY)
        };
        let parts: Vec<_> = parts
            .into_iter()
            .rev()
            .filter(|part| !is_blank(part))
            .map(|part| self.expression_as(part, Repr::Value))
            .collect();
        let at = self.at(expression.line);
        Code::new(Repr::String, quote!(rt::join([#(#parts),*], #at)?))
    }

    fn bitwise(&mut self, operator: Bitwise, expression: &Expression) -> Code {
        let (left, right) = (&expression.operands[0].ty, &expression.operands[1].ty);
        let variant = variant(operator);
        if [left, right].iter().any(|ty| ty.has_strings() || ty.has_references()) {
            let ([a, b], at) = (self.pair(expression), self.at(expression.line));
            return Code::new(Repr::Number, quote!(rt::bitwise(rt::Bitwise::#variant, #a, #b, #at)?));
        }
        let (x, y) = (left.numbers, right.numbers);
        let is_mask = |mask: Interval, other: Interval| {
            mask.is_inside(Interval::new(0.0, Interval::I32.high)) && other.is_safe()
        };
        let (fits, is_shift) = (x.join(y).is_inside(Interval::I32), y.is_inside(Interval::new(0.0, 31.0)));
        let scaled = x.arithmetic(Arithmetic::Multiply, Interval::point(y.high.exp2()));
        let symbol = match operator {
            _ if !left.is_number() || !right.is_number() => None,
            Bitwise::And => (fits || is_mask(x, y) || is_mask(y, x)).then(|| quote!(&)),
            Bitwise::Or => fits.then(|| quote!(|)),
            Bitwise::Xor => fits.then(|| quote!(^)),
            Bitwise::ShiftLeft => (is_shift && scaled.is_inside(Interval::I32)).then(|| quote!(<<)),
            Bitwise::ShiftRight => (is_shift && fits).then(|| quote!(>>)),
            Bitwise::ShiftRightUnsigned => (is_shift && x.is_inside(Interval::U32)).then(|| quote!(>>)),
        };
        if let Some(symbol) = symbol {
            let [a, b] = self.numbers(expression);
            let a = a.typed();
            return Code::new(Repr::Number, quote!(#a #symbol #b));
        }
        let [a, b] = [0, 1].map(|side| self.bits(&expression.operands[side]));
        Code::new(Repr::Number, quote!(rt::Bitwise::#variant.apply(#a, #b)))
    }

    /// The low bits, as an `i32`.
    fn bits(&mut self, operand: &Expression) -> TokenStream {
        if let Some(double) = self.drifting(operand) {
            return quote!(rt::bits_of_double(#double));
        }
        let code = self.expression(operand);
        match code.form {
            Form::Integer(word) if i32::try_from(word).is_ok() => {
                quote::ToTokens::into_token_stream(number(word))
            }
            _ if code.repr == Repr::Value && operand.ty.numbers.is_safe() && !operand.ty.has(Kinds::TRUE) => {
                quote!(rt::bits_or_zero(#code))
            }
            _ => {
                let code = self.bounded_operand(code, &operand.ty);
                quote!(rt::bits(#code))
            }
        }
    }

    fn ordering(&mut self, operator: Comparison, expression: &Expression) -> Code {
        let are_all = |test: fn(&Type) -> bool| expression.operands.iter().all(|operand| test(&operand.ty));
        if are_all(Type::is_number) {
            let [a, b] = self.numbers(expression);
            return Code::new(
                Repr::Boolean,
                match operator {
                    Comparison::Less => quote!(#a < #b),
                    Comparison::LessOrEqual => quote!(#a <= #b),
                    Comparison::Greater => quote!(#a > #b),
                    Comparison::GreaterOrEqual => quote!(#a >= #b),
                },
            );
        }
        let ([a, b], variant) = (self.pair(expression), variant(operator));
        if are_all(|ty| ty.without(Kinds::MISSING).is_number() || ty.is_only(Kinds::MISSING)) {
            return Code::new(Repr::Boolean, quote!(rt::compare_present(rt::Comparison::#variant, #a, #b)));
        }
        let at = self.at(expression.line);
        Code::new(Repr::Boolean, quote!(rt::compare(rt::Comparison::#variant, #a, #b, #at)?))
    }

    fn equality(&mut self, symbol: TokenStream, expression: &Expression) -> Code {
        let mut sides = self.pair(expression);
        // Rust's `==` borrows its left side while the right runs.
        let assigns = sides[1].effects.contains(Effects::ASSIGNS);
        let statements = self.hoist(&mut sides, |_, _| assigns);
        let repr = if sides[0].repr == sides[1].repr { sides[0].repr } else { Repr::Value };
        let [a, b] = sides.map(|side| self.convert(side, repr));
        let a = a.typed();
        Code::new(Repr::Boolean, quote!(#a #symbol #b)).after(statements)
    }
}

/// Whether this is a `+` that always concatenates, and can fail only for want of memory.
fn is_join(expression: &Expression) -> bool {
    expression.operation == Operation::Binary(Operator::Plus)
        && expression.operands.iter().any(|operand| operand.ty.is_string())
        && expression.operands.iter().all(|operand| !operand.ty.has_references())
}
