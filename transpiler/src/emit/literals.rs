//! Writes array and object literals.

use proc_macro2::TokenStream;
use quote::quote;
use rulec_runtime::private::{self as runtime, Layout, Str};

use super::code::{Code, Repr, number};
use super::function::Writer;
use crate::layout::ClassId;
use crate::typed::Expression;
use crate::types::SiteId;

impl Writer<'_, '_> {
    pub fn array(&mut self, expression: &Expression, capacity: u32) -> Code {
        let items: Vec<_> =
            expression.operands.iter().map(|item| self.expression_as(item, Repr::Value)).collect();
        let (capacity, line) = (number(capacity), number(expression.line));
        Code::new(Repr::Array, quote!(Arr::of([#(#items),*], #capacity, #line, cx)?))
    }

    /// `keys` and `values` are as written, and a key may repeat.
    pub fn object(&mut self, site: SiteId, keys: &[Str], mut values: Vec<Code>) -> Code {
        let id = self.module.classes.of_site(site);
        let (class, name, line) = (&self.module.classes[id], self.module.class_name(id), number(self.line));
        if class.layout == Layout::Table {
            let (keys, values): (Vec<_>, _) =
                (keys.iter().map(|&key| self.key(key)).collect(), self.values(values));
            return Code::new(Repr::Object, quote!(Obj::with_entries(&[#((#keys, #values)),*], #line, cx)?));
        }

        let slots: Vec<u8> = keys.iter().filter_map(|&key| class.slot(key)).collect();
        let overtakes = |index: usize, code: &Code| {
            slots[index + 1..].contains(&slots[index])
                || (0..index).any(|earlier| {
                    slots[earlier] > slots[index] && values[earlier].effects.must_precede(code.effects)
                })
        };
        let early: Vec<bool> =
            values.iter().enumerate().map(|(index, code)| overtakes(index, code)).collect();
        // An atom cannot be chosen, but what it would overtake can.
        let last_early = early.iter().rposition(|&is_early| is_early);
        let has_parts = !class.embedded.is_empty();
        let statements =
            self.hoist(&mut values, |index, _| has_parts || last_early.is_some_and(|last| index <= last));
        let mut by_slot = vec![Code::missing(); class.keys.len()];
        for (slot, value) in slots.iter().map(|slot| usize::from(*slot) - 1).zip(values) {
            by_slot[slot] = value;
        }

        if has_parts {
            return self.owner(id, by_slot).after(statements);
        }
        if class.by_value.is_some() {
            let fields: Vec<_> =
                (1..=class.keys.len()).map(|slot| self.module.field_name(id, slot as u8)).collect();
            let values: Vec<_> = by_slot
                .into_iter()
                .zip(self.module.field_reprs(id))
                .map(|(value, repr)| self.convert(value, repr))
                .collect();
            return Code::new(Repr::Struct(id), quote!(#name { #(#fields: #values),* })).after(statements);
        }
        let values = self.values(by_slot);
        let made = if class.layout == Layout::Ordered {
            let order = slots.iter().copied().collect::<indexmap::IndexSet<_>>().into_iter().map(number);
            quote!(Obj::ordered([#(#values),*], [#(#order),*], #name::CLASS, #line, cx)?)
        } else {
            quote!(Obj::record([#(#values),*], #name::CLASS, #line, cx)?)
        };
        Code::new(Repr::Object, made).after(statements)
    }

    /// An object and then its parts, with nothing allocated between. `by_slot` are atoms.
    fn owner(&mut self, id: ClassId, mut by_slot: Vec<Code>) -> Code {
        let (class, owner, line) = (&self.module.classes[id], self.temporary("owner"), number(self.line));
        let mut parts = Vec::new();
        for (&key, &part) in &class.embedded {
            let slot = class.slot(key).expect("a part is a field");
            let value = std::mem::replace(&mut by_slot[usize::from(slot) - 1], Code::missing());
            let (value, field) = (self.convert(value, Repr::Struct(part)), self.module.field(id, slot));
            parts.push(quote!(#owner.set(#field, #value.boxed(#line, cx)?, cx);));
        }
        let (values, count, name) = (self.values(by_slot), number(parts.len()), self.module.class_name(id));
        let made =
            quote!(let #owner = Obj::owner([#(#values),*], #count, #name::CLASS, #line, cx)?; #(#parts)*);
        Code::atom(Repr::Object, &owner).after(made)
    }

    /// The runtime's `Key` for a string.
    pub fn key(&mut self, key: Str) -> TokenStream {
        match runtime::number::parse_canonical(self.module.game.texts.text(key)).map(number) {
            Some(index) => quote!(rt::Key::numbered(#index)),
            None => {
                let name = self.module.text(key);
                quote!(rt::Key::named(#name))
            }
        }
    }
}
