//! Writes calls of the built-in functions.

use proc_macro2::TokenStream;
use quote::quote;
use rulec_runtime::private::{Layout, names};

use super::code::{Code, Effects, Repr};
use super::function::Writer;
use super::reads::is_plain_name;
use crate::api::{Builtin, NORMAL_LENGTH};
use crate::ir::Line;
use crate::typed::Expression;
use crate::types::{Interval, Type};

impl Writer<'_, '_> {
    pub fn builtin(&mut self, builtin: Builtin, expression: &Expression) -> Code {
        let (arguments, line) = (&expression.operands[..], expression.line);
        let count = match builtin {
            Builtin::Has => return self.has(arguments, line),
            Builtin::Keys => {
                let mut codes = self.expressions(arguments);
                let statements = self.fit(&mut codes, 1);
                let (target, at) = (self.convert(codes.remove(0), Repr::Value), self.at(line));
                self.effects |= Effects::READS_HEAP;
                return Code::new(Repr::Array, quote!(rt::keys(#target, #at)?)).after(statements);
            }
            Builtin::Range => {
                let ((statements, [from, to, step]), at) =
                    (self.range_bounds(arguments, line), self.at(line));
                return Code::new(Repr::Array, quote!(rt::range(#from, #to, #step, #at)?)).after(statements);
            }
            Builtin::Min | Builtin::Max => arguments.len().max(1),
            Builtin::Normalize => arguments.len().clamp(2, 3),
            Builtin::Div | Builtin::Abs | Builtin::Sqrt => builtin.integer_arguments(),
        };
        let (statements, mut numbers) = self.integers(builtin, arguments, count, line);
        let first = numbers.remove(0);
        let result = match builtin {
            Builtin::Div => self.quotient(first, numbers.remove(0), arguments, line),
            Builtin::Min => numbers
                .iter()
                .fold(first, |least, next| Code::new(Repr::Number, quote!(rt::min(#least, #next)))),
            Builtin::Max => numbers
                .iter()
                .fold(first, |most, next| Code::new(Repr::Number, quote!(rt::max(#most, #next)))),
            Builtin::Normalize => {
                numbers.resize_with(2, || Code::integer(NORMAL_LENGTH));
                let at = self.at(line);
                self.vector(quote!(rt::normalize(#first, #(#numbers,)* #at)?), &expression.ty)
            }
            Builtin::Sqrt => {
                let at = self.at(line);
                Code::new(Repr::Number, quote!(rt::sqrt(#first, #at)?))
            }
            _ => Code::new(Repr::Number, quote!(rt::abs(#first))),
        };
        result.after(statements)
    }

    /// The first number, the limit and the step.
    pub fn range_bounds(&mut self, arguments: &[Expression], line: Line) -> (TokenStream, [Code; 3]) {
        let (statements, mut bounds) =
            self.integers(Builtin::Range, arguments, arguments.len().clamp(1, 3), line);
        if bounds.len() == 1 {
            bounds.insert(0, Code::integer(0));
        }
        let mut bounds = bounds.into_iter();
        (statements, [(); 3].map(|()| bounds.next().unwrap_or_else(|| Code::integer(1))))
    }

    /// The first `count` arguments, tested for being numbers.
    fn integers(
        &mut self,
        builtin: Builtin,
        arguments: &[Expression],
        count: usize,
        line: Line,
    ) -> (TokenStream, Vec<Code>) {
        let mut codes = self.expressions(arguments);
        let mut statements = self.fit(&mut codes, count);
        let first_tested = codes.iter().position(|code| code.repr != Repr::Number);
        statements.extend(self.hoist_failures_after(&mut codes, first_tested));
        let name = builtin.name();
        let test = |code: Code| {
            if code.repr == Repr::Number {
                return code;
            }
            let (value, at) = (self.convert(code, Repr::Value), self.at(line));
            Code::new(Repr::Number, quote!(#value.integer(#name, #at)?))
        };
        (statements, codes.into_iter().map(test).collect())
    }

    fn quotient(&mut self, a: Code, b: Code, arguments: &[Expression], line: Line) -> Code {
        let [x, y] =
            [0, 1].map(|index| arguments.get(index).map_or(Interval::EMPTY, |argument| argument.ty.numbers));
        let both = x.join(y);
        Code::new(
            Repr::Number,
            if y.contains(0.0) || !both.is_safe() {
                let (a, b, at) =
                    (self.bounded_operand(a, &x.into()), self.bounded_operand(b, &y.into()), self.at(line));
                quote!(rt::div(#a, #b, #at)?)
            } else if both.is_inside(Interval::U32) {
                quote!(rt::div_u32(#a, #b))
            } else {
                let a = if matches!(b.form, super::code::Form::Integer(_)) { a.typed() } else { a };
                quote!(#a / #b)
            },
        )
    }

    /// Makes `{ x, z }` of the pair that `call` gives. Without a site, the call always fails.
    pub fn vector(&mut self, call: TokenStream, ty: &Type) -> Code {
        let Some(site) = ty.objects.iter().next() else { return Code::new(Repr::Unit, quote!({ #call; })) };
        let [x, z] = ["x", "z"].map(|name| self.temporary(name));
        let coordinates = vec![Code::atom(Repr::Number, &x), Code::atom(Repr::Number, &z)];
        self.object(site, &[names::X, names::Z], coordinates).after(quote!(let (#x, #z) = #call;))
    }

    fn has(&mut self, arguments: &[Expression], line: Line) -> Code {
        let mut codes = self.expressions(arguments);
        let statements = self.fit(&mut codes, 2);
        let [target, key] = [codes.remove(0), codes.remove(0)].map(|code| self.operand(code));
        self.effects |= Effects::READS_HEAP;
        let is_record = |class| self.module.classes[class].layout != Layout::Table;
        let class = arguments
            .first()
            .and_then(|target| self.module.classes.of(&target.ty))
            .filter(|&class| is_record(class));
        let test = match (class, arguments.get(1)) {
            (Some(class), Some(name)) if target.repr == Repr::Object && is_plain_name(&name.ty) => {
                let class = self.module.class_name(class);
                quote!(#target.has_name(#key, #class::SLOTS, cx))
            }
            _ => {
                let at = self.at(line);
                quote!(rt::has(#target, #key, #at)?)
            }
        };
        Code::new(Repr::Boolean, test).after(statements)
    }
}
