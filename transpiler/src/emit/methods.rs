//! Writes calls of array methods, and the members of `g` and `m`.

use heck::ToSnakeCase;
use quote::{format_ident, quote};

use super::code::{Code, Effects, Repr, number};
use super::function::Writer;
use crate::api::{ApiMethod, ApiProperty, ArrayMethod, Method};
use crate::typed::Expression;
use crate::types::{Kinds, Type};

impl Writer<'_, '_> {
    pub fn receiver(&mut self, method: Method, expression: &Expression) -> Code {
        let value = self.expression_as(&expression.operands[0], Repr::Value);
        let (name, at) = (method.name(), self.at(expression.line));
        if expression.ty.is_array() {
            Code::new(Repr::Array, quote!(#value.array_receiver(#name, #at)?))
        } else {
            Code::new(Repr::Value, quote!(#value.receiver(#name, #at)?))
        }
    }

    pub fn array_method(&mut self, method: ArrayMethod, expression: &Expression) -> Code {
        use ArrayMethod::*;
        let mut codes = self.expressions(&expression.operands);
        let (count, result) = match method {
            Push | Unshift => (codes.len() - 1, Repr::Number),
            Concat => (codes.len() - 1, Repr::Array),
            Pop | Shift => (0, Repr::Value),
            Reverse => (0, Repr::Array),
            Slice => (2, Repr::Array),
            IndexOf => (2, Repr::Number),
            Includes => (2, Repr::Boolean),
        };
        let mut statements = self.fit(&mut codes, 1 + count);
        let writes = method.writes();
        let is_guarded = writes && self.may_be_read_only(&expression.operands[0].ty, &Type::default());
        let is_tested = is_guarded || codes[0].repr != Repr::Array;
        statements.extend(self.hoist_failures_after(&mut codes, is_tested.then_some(0)));

        let mut array = codes.remove(0);
        if array.repr != Repr::Array {
            let (value, name, at) =
                (self.convert(array, Repr::Value), method.name(), self.at(expression.line));
            array = Code::new(Repr::Array, quote!(#value.array_receiver(#name, #at)?));
        }
        if is_guarded {
            array = self.writable(array, expression.line);
        }
        self.effects |= if writes { Effects::READS_HEAP | Effects::WRITES_HEAP } else { Effects::READS_HEAP };
        let name = format_ident!("{}", method.name().to_snake_case());
        let call = match method {
            Pop | Shift => quote!(#array.#name(cx)),
            Push | Unshift | Concat if method != Push || count != 1 => {
                let name = if method == Push { format_ident!("push_all") } else { name };
                let (values, at) = (self.values(codes), self.at(expression.line));
                quote!(#array.#name(&[#(#values),*], #at)?)
            }
            _ => {
                let arguments: Vec<_> = codes.into_iter().map(|code| self.operand(code)).collect();
                let at = self.at(expression.line);
                quote!(#array.#name(#(#arguments,)* #at)?)
            }
        };
        Code::new(result, call).after(statements)
    }

    pub fn api_method(&mut self, method: ApiMethod, expression: &Expression) -> Code {
        use ApiMethod::*;
        let receiver = &expression.operands[0].ty;
        let mut codes = self.expressions(&expression.operands);
        let mut statements = self.fit(&mut codes, 1 + method.parameters().len());
        if receiver.is_only(method.owners()) {
            statements.extend(self.hoist(&mut codes, |index, code| index == 0 && code.effects.matter()));
        } else {
            statements.extend(self.hoist(&mut codes, |index, code| index == 0 || code.effects.matter()));
            let value = self.convert(codes[0].clone(), Repr::Value);
            let (is_owner, name, at) =
                (is_among(&value, method.owners()), method.name(), self.at(expression.line));
            let failure = quote!(return Err(#value.no_method(#name, #at)));
            if !receiver.has(method.owners()) {
                return Code::new(Repr::Never, failure).after(statements);
            }
            statements.extend(quote!(if !(#is_owner) { #failure; }));
        }
        self.module.uses_physics |= method.needs_physics();
        self.effects |= Effects::READS_HEAP | Effects::WRITES_HEAP;
        let (arguments, at) = (self.values(codes.split_off(1)), self.at(expression.line));
        let name = format_ident!("{}", method.name().to_snake_case());
        let call = quote!(g::#name(#(#arguments,)* #at)?);
        let result = match method {
            Rotate => return self.vector(call, &expression.ty).after(statements),
            _ if method.spawns() => Repr::Object,
            Entity | Dealt | Shown | Peek | View | RayHit => Repr::Value,
            EntitiesOfKind | Contacts => Repr::Array,
            Random | Sin | Cos | Atan2 => Repr::Number,
            Touching => Repr::Boolean,
            _ => Repr::Unit,
        };
        Code::new(result, call).after(statements)
    }

    /// A read from something that may be `g` or `m`.
    pub fn api_property(&mut self, expression: &Expression, codes: [Code; 2]) -> Code {
        let (target, key) = (&expression.operands[0].ty, &expression.operands[1].ty);
        let property = key.as_string().and_then(|name| ApiProperty::named(self.module.game.texts.text(name)));
        let mut codes = codes.map(|code| self.operand(code));
        let is_certain = property.is_some_and(|property| target.is_only(property.owners()));
        let statements = self.hoist(&mut codes, |_, code| !is_certain || code.effects.matter());
        let read = property.map(|property| {
            let (name, line) =
                (format_ident!("{}", property.name().to_snake_case()), number(expression.line));
            match property {
                ApiProperty::State => Code::new(Repr::Value, quote!(g::#name(cx))),
                ApiProperty::Round | ApiProperty::Tick | ApiProperty::RoundTick => {
                    Code::new(Repr::Number, quote!(g::#name(cx)))
                }
                ApiProperty::Cpu | ApiProperty::Memo => Code::new(Repr::Object, quote!(g::#name(cx))),
                ApiProperty::Owner => Code::new(Repr::String, quote!(g::#name(cx))),
                ApiProperty::Entities => Code::new(Repr::Array, quote!(g::#name(#line, cx)?)),
            }
        });
        let [target, key] = codes;
        match property.zip(read) {
            Some((_, read)) if is_certain => read,
            known => {
                let at = self.at(expression.line);
                let ordinary = quote!(rt::get(#target, #key, #at)?);
                Code::new(
                    Repr::Value,
                    match known {
                        Some((property, read)) => {
                            let (is_owner, read) =
                                (is_among(&target, property.owners()), self.convert(read, Repr::Value));
                            quote!(if #is_owner { #read } else { #ordinary })
                        }
                        None => ordinary,
                    },
                )
            }
        }
        .after(statements)
    }
}

fn is_among(value: &Code, owners: Kinds) -> proc_macro2::TokenStream {
    let tests = owners
        .iter()
        .map(|owner| if owner == Kinds::G { quote!(#value == Value::G) } else { quote!(#value == Value::M) });
    quote!(#(#tests)||*)
}
