//! Writes assignments to properties and items.

use proc_macro2::TokenStream;
use quote::quote;
use rulec_runtime::private::{Layout, names};

use super::code::{Code, Effects, Repr, number};
use super::function::Writer;
use super::reads::{is_index, is_plain_name};
use crate::typed::{Expression, Mode, Operation};
use crate::types::{Kinds, Origin, Type};

impl Writer<'_, '_> {
    pub fn set(&mut self, expression: &Expression, gives_value: bool) -> Code {
        let (target, key) = (&expression.operands[0].ty, &expression.operands[1].ty);
        let classes = self.module.classes;
        let embedded =
            classes.of(target).zip(key.as_string()).and_then(|(id, name)| classes[id].embedded.get(&name));
        let mut codes = [0, 1, 2].map(|index| {
            let code = self.expression(&expression.operands[index]);
            match embedded {
                Some(&inner) if index == 2 => self.convert(code, Repr::Struct(inner)),
                _ => self.operand(code),
            }
        });
        let is_guarded = self.may_be_read_only(target, key);
        // The target is tested last of all, and its message repeats the key.
        let is_tested = is_guarded || !matches!(codes[0].repr, Repr::Array | Repr::Object);
        let is_split = target.has(Kinds::G) && !target.is_only(Kinds::G);
        let statements = self.hoist(&mut codes, |index, code| match index {
            _ if is_split => true,
            0 => false,
            1 => is_tested,
            _ => gives_value || is_tested && code.effects.contains(Effects::FAILS),
        });
        let value = codes[2].clone();
        let write = self.write(expression, codes, is_guarded);
        self.effects |= Effects::WRITES_HEAP;
        if gives_value {
            value.after(quote!(#statements #write;))
        } else {
            Code::new(Repr::Unit, write).after(statements)
        }
    }

    /// Whether a write of this key may meet something that is read-only.
    pub fn may_be_read_only(&self, target: &Type, key: &Type) -> bool {
        let keys = self.module.game.texts.keys(key);
        let is_locked = |site| match self.module.game.site(site).origin {
            Origin::Ordinary => false,
            Origin::TopLevel | Origin::StartUp | Origin::Frozen => true,
            Origin::Entity => keys.may_be(names::ID),
            Origin::Body => {
                keys.may_be(names::ID) || names::BODY_FIELDS.iter().any(|&name| keys.may_be(name))
            }
        };
        self.instance.mode != Mode::Rules || target.objects.iter().chain(target.arrays.iter()).any(is_locked)
    }

    fn write(&mut self, expression: &Expression, codes: [Code; 3], is_guarded: bool) -> TokenStream {
        let (target_ty, key_ty, line) =
            (&expression.operands[0].ty, &expression.operands[1].ty, expression.line);
        let [target, key, value] = codes;
        if target_ty.has(Kinds::G) {
            let (state, at) = (self.convert(value.clone(), Repr::Value), self.at(line));
            if target_ty.is_only(Kinds::G) {
                let target = target.into_statement();
                return quote!({ #target g::set_state(#state, #at)? });
            }
            return quote!(if #target == Value::G { g::set_state(#state, #at)? } else { rt::set(#target, #key, #value, #at)? });
        }
        if target_ty.objects.is_empty() && !target_ty.arrays.is_empty() && is_index(key_ty) {
            let is_inside = expression.operation == Operation::SetInPlace || self.covers(target_ty, key_ty);
            let view = expression.operands[0].as_local().and_then(|local| self.views.get(&local)).cloned();
            // A write in place has just read from its target, which is therefore an array.
            let is_array = target.repr == Repr::Array || expression.operation == Operation::SetInPlace;
            let view = view.filter(|_| is_array && !is_guarded);
            let mut array = self.expect(target, Repr::Array, &key, line);
            if is_guarded {
                array = self.writable(array, line);
            }
            if is_inside {
                let (array, index) = (
                    view.map_or(array, |view| Code::atom(Repr::Array, view)),
                    self.convert(key, Repr::Number),
                );
                return quote!(#array.put(#index, #value, cx));
            }
            let at = self.at(line);
            return quote!(#array.set(#key, #value, #at)?);
        }
        if let Some(id) = self.module.classes.of(target_ty).filter(|_| target_ty.arrays.is_empty()) {
            let (class, class_name) = (&self.module.classes[id], self.module.class_name(id));
            let name = self.fixed_name(key_ty, &key);
            if let Some((name, slot)) = name.and_then(|name| Some((name, class.slot(name)?))) {
                let mut object = self.expect(target, Repr::Object, &key, line);
                if is_guarded {
                    let (key, at) = (self.key(name), self.at(line));
                    object = Code::new(Repr::Object, quote!(#object.writable(#key, #at)?));
                }
                let method = if class.layout == Layout::Ordered { quote!(set_ordered) } else { quote!(set) };
                let field = self.module.field(id, slot);
                if let Some((part, distance)) = self.module.classes.part(id, name) {
                    let (part, distance) = (self.module.class_name(part), number(distance));
                    return quote!(#part::store_part(#object, #distance, #value, cx));
                }
                return quote!(#object.#method(#field, #value, cx));
            }
            if !is_guarded && (class.layout == Layout::Table || is_plain_name(key_ty)) {
                let object = self.expect(target, Repr::Object, &key, line);
                if class.layout != Layout::Table {
                    return quote!(#object.set_name(#key, #value, #class_name::SLOTS, cx));
                }
                let at = self.at(line);
                return quote!(#object.insert(#key, #value, #at)?);
            }
        }
        let at = self.at(line);
        quote!(rt::set(#target, #key, #value, #at)?)
    }

    pub fn writable(&mut self, array: Code, line: crate::ir::Line) -> Code {
        let at = self.at(line);
        Code::new(Repr::Array, quote!(#array.writable(#at)?))
    }
}
