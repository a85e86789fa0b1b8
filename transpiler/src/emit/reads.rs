//! Writes reads of properties and items.

use quote::quote;
use rulec_runtime::private::{Layout, Str, names};

use super::code::{Code, Effects, Repr, number};
use super::function::Writer;
use crate::ir::Line;
use crate::layout::ClassId;
use crate::passes::Pass;
use crate::typed::Expression;
use crate::types::{Interval, Kinds, Origin, Set, SiteId, Strings, Type};

impl Writer<'_, '_> {
    pub fn get(&mut self, expression: &Expression) -> Code {
        let (target, key, line) = (&expression.operands[0], &expression.operands[1], expression.line);
        let mut codes = [self.expression(target), self.expression(key)];
        self.effects |= Effects::READS_HEAP;
        if target.ty.has(Kinds::API) {
            return self.api_property(expression, codes);
        }
        let present = target.ty.without(Kinds::NULLISH);
        let name = self.fixed_name(&key.ty, &codes[1]);
        match (self.module.classes.of(&target.ty), name) {
            (Some(class), Some(name)) if self.module.classes[class].layout != Layout::Table => {
                let [object, _] = codes;
                let Some((part, distance)) = self.module.classes.part(class, name) else {
                    return self.field(object, &target.ty, class, name, line);
                };
                let key = self.module.text(name);
                let (owner, distance) = (self.expect(object, Repr::Object, &key, line), number(distance));
                let part_name = self.module.class_name(part);
                return Code::new(Repr::Struct(part), quote!(#part_name::load_part(#owner, #distance, cx)));
            }
            (Some(class), _) if present.is_object() => return self.entry(codes, key, class, line),
            (_, Some(names::LENGTH)) if present.is_array() || present.is_string() => {
                return self.length(target, codes, line);
            }
            _ if present.is_array() && is_index(&key.ty) => return self.item(expression, codes),
            _ => {}
        }
        codes = codes.map(|code| self.operand(code));
        let ([target, key], at) = (codes, self.at(line));
        Code::new(Repr::Value, quote!(rt::get(#target, #key, #at)?))
    }

    /// Whether these containers are all in the game's static data.
    pub fn is_static(&self, sites: &Set<SiteId>) -> bool {
        self.module.passes.has(Pass::StaticTables)
            && !sites.is_empty()
            && sites.iter().all(|site| self.module.game.site(site).origin == Origin::TopLevel)
    }

    /// Whether a top-level object may pass through a struct, and come out as a copy in the heap.
    fn may_be_copied(&self, class: ClassId) -> bool {
        let class = &self.module.classes[class];
        let is_made_later = |&site| self.module.game.site(site).origin != Origin::TopLevel;
        class.by_value.is_some() && (class.is_embedded || class.sites.iter().any(is_made_later))
    }

    /// The one name that a key stands for, if its code need not run.
    pub fn fixed_name(&self, key: &Type, code: &Code) -> Option<Str> {
        let name = key.as_string().filter(|_| !code.effects.matter())?;
        self.module.game.texts.keys(key).names.contains(&name).then_some(name)
    }

    /// Tests that `target` is of the kind, if it might not be. `key` is an atom, for the message.
    pub fn expect(&mut self, target: Code, kind: Repr, key: &Code, line: Line) -> Code {
        let target = self.operand(target);
        if target.repr == kind {
            return target;
        }
        let (value, at) = (self.convert(target, Repr::Value), self.at(line));
        let method = match kind {
            Repr::Array => quote!(array),
            Repr::String => quote!(string),
            _ => quote!(object),
        };
        Code {
            effects: value.effects | Effects::FAILS,
            ..Code::new(kind, quote!(#value.#method(#key, #at)?))
        }
    }

    fn field(&mut self, object: Code, ty: &Type, class: ClassId, name: Str, line: Line) -> Code {
        let (slot, key) = (self.module.classes[class].slot(name), self.module.text(name));
        if !ty.without(Kinds::NULLISH).is_object() {
            let (value, at) = (self.convert(object, Repr::Value), self.at(line));
            return Code::new(
                Repr::Value,
                match slot.map(|slot| self.module.field(class, slot)) {
                    Some(field) => quote!(#value.field(#field, #at)?),
                    None => quote!(rt::get(#value, #key, #at)?),
                },
            );
        }
        if let (Repr::Struct(_), Some(slot)) = (object.repr, slot) {
            let field = self.module.field_name(class, slot);
            return Code::new(self.module.field_reprs(class)[usize::from(slot) - 1], quote!(#object.#field));
        }
        let object = self.expect(object, Repr::Object, &key, line);
        match slot.map(|slot| self.module.field(class, slot)) {
            None => Code::missing().after(object.into_statement()),
            Some(field) if self.is_static(&ty.objects) => Code::new(
                Repr::Value,
                match self.may_be_copied(class) {
                    true => quote!(TOP.field_or_copy(#object, #field, cx)),
                    false => quote!(TOP.field(#object, #field)),
                },
            ),
            Some(field) => Code::new(Repr::Value, quote!(#object.get(#field, cx))),
        }
    }

    /// A computed key of an object.
    fn entry(&mut self, codes: [Code; 2], key: &Expression, class: ClassId, line: Line) -> Code {
        let mut codes = codes.map(|code| self.operand(code));
        let is_tested = codes[0].repr != Repr::Object;
        let statements = self.hoist(&mut codes, |index, _| is_tested && index == 1);
        let [target, key_code] = codes;
        let (object, name) =
            (self.expect(target, Repr::Object, &key_code, line), self.module.class_name(class));
        let read = if self.module.classes[class].layout == Layout::Table {
            let at = self.at(line);
            match key.as_local().and_then(|local| self.key_places.get(&local)) {
                Some(place) => quote!(#object.find_at(#place, #key_code, #at)?),
                None => quote!(#object.find(#key_code, #at)?),
            }
        } else if is_plain_name(&key.ty) {
            quote!(#object.look_up_name(#key_code, #name::SLOTS, cx))
        } else {
            let at = self.at(line);
            quote!(#object.look_up(#key_code, #name::SLOTS, #at)?)
        };
        Code::new(Repr::Value, read).after(statements)
    }

    fn length(&mut self, target: &Expression, [code, key]: [Code; 2], line: Line) -> Code {
        let kind = if target.ty.has_strings() { Repr::String } else { Repr::Array };
        let key = if key.form == super::code::Form::Compound { self.module.text(names::LENGTH) } else { key };
        let view = target.as_local().and_then(|local| self.views.get(&local));
        if let Some(view) = view.filter(|_| code.repr == Repr::Array) {
            return Code::new(Repr::Number, quote!(#view.length()));
        }
        let code = self.expect(code, kind, &key, line);
        Code::new(
            Repr::Number,
            if self.is_static(&target.ty.arrays) {
                quote!(TOP.length(#code))
            } else {
                quote!(#code.length(cx))
            },
        )
    }

    fn item(&mut self, expression: &Expression, codes: [Code; 2]) -> Code {
        let (target, key) = (&expression.operands[0], &expression.operands[1]);
        let view = target.as_local().and_then(|local| self.views.get(&local)).cloned();
        let is_static = self.is_static(&target.ty.arrays);
        let [array, index] = codes.map(|code| self.operand(code));
        let sites = target.ty.arrays.iter().map(|site| self.module.game.site(site));
        let held = self
            .module
            .rust_type(Repr::stored(&sites.fold(Type::default(), |all, it| all.join(&it.numbered.ty))));
        let length = target.as_local().and_then(|local| self.lengths.get(&local));
        let is_tested = |&length: &i64| key.ty.numbers.is_inside(Interval::new(0.0, length as f64 - 1.0));
        if let Some(view) = view.as_ref().filter(|_| key.ty.is_number() && length.is_some_and(is_tested)) {
            let index = self.convert(index, Repr::Number);
            return Code::new(Repr::Value, quote!(#view.item_as::<#held>(#index, cx)));
        }
        if array.repr != Repr::Array {
            let (array, at) = (self.convert(array, Repr::Value), self.at(expression.line));
            return Code::new(
                Repr::Value,
                match view {
                    _ if is_static => quote!(TOP.index::<#held>(#array, #index, #at)?),
                    Some(view) => quote!(#view.index::<#held>(#array, #index, #at)?),
                    None => quote!(#array.index::<#held>(#index, #at)?),
                },
            );
        }
        // The word of a key that is no number is out of every array's range, and so gives missing.
        let index = self.convert(index, Repr::Number);
        let method = if self.covers(&target.ty, &key.ty) { quote!(item) } else { quote!(read::<#held>) };
        Code::new(
            Repr::Value,
            match view {
                _ if is_static => quote!(TOP.#method(#array, #index)),
                Some(view) => quote!(#view.#method(#index, cx)),
                None => quote!(#array.#method(#index, cx)),
            },
        )
    }

    pub fn covers(&self, arrays: &Type, index: &Type) -> bool {
        arrays.arrays.iter().all(|site| self.module.game.site(site).covers(index))
    }
}

/// Whether the key is a number, or else no array has it and using it is no error.
pub(super) fn is_index(key: &Type) -> bool {
    !key.has_strings() && !key.has_references()
}

/// Whether the key is always found in a slot table, or else in no record.
pub(super) fn is_plain_name(key: &Type) -> bool {
    let is_allowed = matches!(&key.strings, Strings::Known(known) if !names::FORBIDDEN.iter().any(|&name| known.contains(name)));
    is_allowed && !key.has_numbers() && !key.has_references()
}
