//! What the functions of one game share while they are written: its classes, strings and top-level values.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use rulec_runtime::private::{self as runtime, Str, Unpacked, Value, slot_table_length};

use super::folding::convert;
use super::image::Image;
use super::names::Names;
use super::number;
use crate::ir::{GlobalId, Program};
use crate::layout::ClassId;
use crate::lowered::{Field, Repr, Surroundings};

pub(super) struct Module<'game> {
    pub program: &'game Program,
    pub surroundings: Surroundings<'game>,
    pub image: Image,
    /// The names of the top-level constants. No local may have one, because Rust would read `let NAME` as a pattern
    /// that matches the constant.
    pub constant_names: Names,
    /// The name of each instance so far. Copies that came out the same share one.
    pub function_names: Vec<Ident>,
    pub uses_physics: bool,
    global_names: Vec<Ident>,
    used_globals: BTreeMap<GlobalId, Repr>,
    class_names: Vec<Ident>,
    field_names: Vec<Vec<Ident>>,
    text_names: Names,
    used_texts: BTreeMap<Str, Ident>,
}

impl<'game> Module<'game> {
    pub fn new(program: &'game Program, surroundings: Surroundings<'game>, image: Image) -> Self {
        let Surroundings { game, classes, .. } = surroundings;
        let mut constant_names = Names::default();
        let mut type_names = Names::default();
        let name_fields = |keys: &[Str]| {
            let mut names = Names::default();
            keys.iter().map(|&key| names.claim(game.texts.text(key))).collect()
        };
        Module {
            global_names: program.globals.iter().map(|name| constant_names.claim(name)).collect(),
            class_names: classes.all.iter().map(|class| type_names.claim(&class.name)).collect(),
            field_names: classes.all.iter().map(|class| name_fields(&class.keys)).collect(),
            program,
            surroundings,
            image,
            constant_names,
            function_names: Vec::new(),
            uses_physics: false,
            used_globals: BTreeMap::new(),
            text_names: Names::default(),
            used_texts: BTreeMap::new(),
        }
    }

    pub fn text(&mut self, id: Str) -> TokenStream {
        let texts = &self.surroundings.game.texts;
        let name = self.used_texts.entry(id).or_insert_with(|| self.text_names.claim(texts.text(id)));
        quote!(text::#name)
    }

    /// The runtime's `Key` for a string.
    pub fn key(&mut self, key: Str) -> TokenStream {
        match runtime::number::parse_canonical(self.surroundings.game.texts.text(key)).map(number) {
            Some(index) => quote!(rt::Key::numbered(#index)),
            None => {
                let name = self.text(key);
                quote!(rt::Key::named(#name))
            }
        }
    }

    pub fn global(&mut self, id: GlobalId, repr: Repr) -> TokenStream {
        self.used_globals.insert(id, repr);
        self.global_names[id.0].to_token_stream()
    }

    /// The name of the runtime's `Variable` that holds a global which is computed at start-up.
    pub fn variable(&self, id: GlobalId) -> Ident {
        self.global_names[id.0].clone()
    }

    pub fn class_name(&self, class: ClassId) -> Ident {
        self.class_names[class.0].clone()
    }

    /// The names of the class's fields, in the order of the slots.
    pub fn field_names(&self, class: ClassId) -> &[Ident] {
        &self.field_names[class.0]
    }

    /// The runtime's `Field` for a slot.
    pub fn field(&self, field: Field) -> TokenStream {
        let (owner, name) =
            (self.class_name(field.class), &self.field_names(field.class)[usize::from(field.slot) - 1]);
        quote!(#owner::#name)
    }

    pub fn rust_type(&self, repr: Repr) -> TokenStream {
        match repr {
            Repr::Number | Repr::Small => quote!(i64),
            Repr::Boolean => quote!(bool),
            Repr::String => quote!(Str),
            Repr::Array => quote!(Arr),
            Repr::Object => quote!(Obj),
            Repr::Struct(class) => self.class_name(class).into_token_stream(),
            Repr::Value => quote!(Value),
            Repr::Items => quote!(rt::Items),
            Repr::Double => quote!(f64),
            Repr::Bits => quote!(i32),
        }
    }

    /// The top-level values that the functions read.
    pub fn global_items(&mut self) -> TokenStream {
        let mut items = TokenStream::new();
        for (id, repr) in self.used_globals.clone() {
            let value = self.constant(self.image.globals[id.0]);
            let (name, ty) = (&self.global_names[id.0], self.rust_type(repr));
            items.extend(quote!(const #name: #ty = #value;));
        }
        let holder = number(self.image.words.len());
        for (index, id) in self.program.start_up.iter().flat_map(|it| &it.variables).enumerate() {
            let (name, index) = (&self.global_names[id.0], number(index));
            items.extend(quote!(const #name: rt::Variable = rt::Variable(Arr(#holder), #index);));
        }
        items
    }

    pub fn constant(&mut self, value: Value) -> TokenStream {
        match value.unpack() {
            Unpacked::Missing => quote!(Value::MISSING),
            Unpacked::Null => quote!(Value::NULL),
            Unpacked::Api if value == Value::G => quote!(Value::G),
            Unpacked::Api => quote!(Value::M),
            Unpacked::Boolean(value) => quote!(#value),
            Unpacked::Number(word) => number(word).into_token_stream(),
            Unpacked::String(id) => self.text(id),
            Unpacked::Array(array) => {
                let at = number(array.0);
                quote!(Arr(#at))
            }
            Unpacked::Object(object) => {
                let at = number(object.0);
                quote!(Obj(#at))
            }
        }
    }

    pub fn class_item(&mut self, id: ClassId) -> TokenStream {
        let (name, index, class) = (self.class_name(id), number(id.0), &self.surroundings.classes[id]);
        let keys: Vec<_> = class.keys.iter().map(|&key| self.text(key)).collect();
        let (fields, slots) = (&self.field_names[id.0], (1..=keys.len()).map(number));
        let table_length = number(slot_table_length(&class.keys));
        let constants = quote! {
            const CLASS: rt::ClassId = rt::ClassId(#index);
            const KEYS: &[Str] = &[#(#keys),*];
            const SLOTS: &[rt::Slot] = &rt::slot_table::<#table_length>(Self::KEYS);
            #(const #fields: Field = Field { slot: #slots, key: #keys };)*
        };
        if class.by_value.is_none() {
            return quote!(blank_line!(); enum #name {} impl #name { #constants });
        }
        let reprs: Vec<_> = class.by_value.iter().flatten().map(Repr::stored).collect();
        let types = reprs.iter().map(|&repr| self.rust_type(repr));
        let loads = |read: &dyn Fn(&Ident) -> TokenStream| {
            let load = |(field, &repr)| convert(read(field), Repr::Value, repr);
            let values = fields.iter().zip(&reprs).map(load);
            quote!(Self { #(#fields: #values),* })
        };
        let as_part = class.is_embedded.then(|| {
            let loaded = loads(&|field| quote!(argument.get_in_part(part_distance, Self::#field, cx)));
            quote! {
                #[inline(always)]
                fn load_part(argument: Obj, part_distance: u32, cx: &impl rt::Access) -> Self { #loaded }
                #[inline(always)]
                fn store_part(argument: Obj, part_distance: u32, part_value: Self, cx: &mut impl rt::Access) {
                    #(argument.set_in_part(part_distance, Self::#fields, part_value.#fields, cx);)*
                }
            }
        });
        let loaded = loads(&|field| quote!(argument.get(Self::#field, cx)));
        quote! {
            blank_line!();
            #[derive(Clone, Copy)]
            struct #name { #(#fields: #types),* }
            impl #name {
                #constants
                #as_part
                #[inline(always)]
                fn load(argument: Obj, cx: &impl rt::Access) -> Self { #loaded }
                #[inline(always)]
                fn boxed(self, argument: u32, cx: &mut impl rt::Access) -> Result<Obj> {
                    Obj::record([#(self.#fields.value()),*], Self::CLASS, argument, cx)
                }
            }
        }
    }

    /// The strings that the code has named so far.
    pub fn text_item(&self) -> TokenStream {
        let (names, ids) = (self.used_texts.values(), self.used_texts.keys().map(|id| number(id.0)));
        quote! {
            mod text {
                use super::Str;
                #(pub const #names: Str = Str(#ids);)*
            }
        }
    }
}
