//! Converts between representations. Inference has shown that each conversion is right, so none is tested.

use quote::quote;

use super::code::{Code, Form, Repr, number};
use super::function::Writer;
use crate::types::{Kinds, Type};

/// `code` is a `Value`, and `repr` one that is stored.
pub(super) fn unwrap(code: Code, repr: Repr) -> Code {
    let method = match repr {
        Repr::Number => quote!(as_number),
        Repr::Boolean => quote!(as_boolean),
        Repr::String => quote!(as_string),
        Repr::Array => quote!(as_array),
        Repr::Object => quote!(as_object),
        _ => return code,
    };
    code.map(repr, quote!(#code.#method()))
}

impl Writer<'_, '_> {
    pub fn convert(&mut self, code: Code, to: Repr) -> Code {
        match (code.repr, to) {
            (from, _) if from == to => code,
            (Repr::Never, _) => Code { repr: to, ..code },
            (_, Repr::Unit) => Code { effects: code.effects, ..Code::atom(Repr::Unit, quote!(())) }
                .after(code.into_statement()),
            (Repr::Unit | Repr::Struct(_), _) => {
                let operand = self.operand(code);
                self.convert(operand, to)
            }
            (_, Repr::Struct(class)) => {
                let (object, name) = (self.convert(code, Repr::Object), self.module.class_name(class));
                object.map(to, quote!(#name::load(#object, cx)))
            }
            (Repr::Value, _) => unwrap(code, to),
            _ => unwrap(code.map(Repr::Value, quote!(#code.value())), to),
        }
    }

    /// As something that the runtime's operations take.
    pub fn operand(&mut self, code: Code) -> Code {
        match code.repr {
            Repr::Unit => Code { effects: code.effects, ..Code::missing() }.after(code.into_statement()),
            Repr::Struct(_) => {
                let line = number(self.line);
                code.map(Repr::Object, quote!(#code.boxed(#line, cx)?))
            }
            _ => code,
        }
    }

    pub fn values(&mut self, codes: Vec<Code>) -> Vec<Code> {
        codes.into_iter().map(|code| self.convert(code, Repr::Value)).collect()
    }

    /// An operand of arithmetic, with word of its bounds if that saves a test.
    pub fn bounded_operand(&mut self, code: Code, ty: &Type) -> Code {
        let is_worth_saying = code.repr == Repr::Number && !matches!(code.form, Form::Integer(_));
        if is_worth_saying && ty.numbers.is_small() {
            code.map(Repr::Number, quote!(Small(#code)))
        } else {
            self.operand(code)
        }
    }

    pub fn truthiness(&mut self, code: Code, ty: &Type) -> Code {
        let tokens = match code.repr {
            Repr::Boolean | Repr::Never => return code,
            Repr::Number => {
                let code = code.clone().typed();
                quote!(#code != 0)
            }
            Repr::String => quote!(#code.is_truthy()),
            Repr::Value if ty.truthy().is_object() && !ty.has_numbers() => {
                quote!(#code.is_object_among_tagged())
            }
            // These two spare the test that the use of the value would need.
            Repr::Value if ty.truthy().is_object() => quote!(#code.is_object()),
            Repr::Value if ty.truthy().is_only(Kinds::TRUE) => quote!(#code == Value::TRUE),
            Repr::Value if !ty.numbers.contains(0.0) => quote!(#code.is_truthy_or_zero()),
            Repr::Value => quote!(#code.is_truthy()),
            Repr::Array | Repr::Object | Repr::Struct(_) | Repr::Unit => {
                let answer =
                    Code { effects: code.effects, ..Code::atom(Repr::Boolean, code.repr != Repr::Unit) };
                return answer.after(code.into_statement());
            }
        };
        code.map(Repr::Boolean, tokens)
    }
}
