//! What the functions of one game share while they are written: its classes, strings and top-level values.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rulec_runtime::private::{Layout, Str, slot_table_length};

use super::code::{Code, Repr, number};
use super::image::Image;
use super::names::Names;
use crate::ir::{GlobalId, Program};
use crate::layout::{ClassId, Classes};
use crate::passes::Passes;
use crate::typed::Game;

/// How many keys go into a class's name.
const NAMING_KEYS: usize = 3;

pub(super) struct Module<'game> {
    pub program: &'game Program,
    pub game: &'game Game,
    pub classes: &'game Classes,
    pub passes: &'game Passes,
    pub image: Image,
    /// The names that a `let` would take for a pattern, so that no local may have them.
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
    pub fn new(
        program: &'game Program,
        game: &'game Game,
        classes: &'game Classes,
        passes: &'game Passes,
        image: Image,
    ) -> Self {
        let mut constant_names = Names::default();
        let mut type_names = Names::default();
        let name_fields = |keys: &[Str]| {
            let mut names = Names::default();
            keys.iter().map(|&key| names.claim(game.texts.text(key))).collect()
        };
        Module {
            global_names: program.globals.iter().map(|name| constant_names.claim(name)).collect(),
            class_names: (0..classes.all.len())
                .map(|id| type_names.claim(&class_name(game, classes, ClassId(id))))
                .collect(),
            field_names: classes.all.iter().map(|class| name_fields(&class.keys)).collect(),
            program,
            game,
            classes,
            passes,
            image,
            constant_names,
            function_names: Vec::new(),
            uses_physics: false,
            used_globals: BTreeMap::new(),
            text_names: Names::default(),
            used_texts: BTreeMap::new(),
        }
    }

    pub fn text(&mut self, id: Str) -> Code {
        let name =
            self.used_texts.entry(id).or_insert_with(|| self.text_names.claim(self.game.texts.text(id)));
        Code::atom(Repr::String, quote!(text::#name))
    }

    pub fn global(&mut self, id: GlobalId, repr: Repr) -> Code {
        Code::atom(*self.used_globals.entry(id).or_insert(repr), &self.global_names[id.0])
    }

    /// The runtime's `Variable`.
    pub fn variable(&self, id: GlobalId) -> Ident {
        self.global_names[id.0].clone()
    }

    pub fn class_name(&self, class: ClassId) -> Ident {
        self.class_names[class.0].clone()
    }

    /// `slot` counts from 1.
    pub fn field_name(&self, class: ClassId, slot: u8) -> Ident {
        self.field_names[class.0][usize::from(slot) - 1].clone()
    }

    /// The runtime's `Field` for a slot.
    pub fn field(&self, class: ClassId, slot: u8) -> TokenStream {
        let (owner, name) = (self.class_name(class), self.field_name(class, slot));
        quote!(#owner::#name)
    }

    /// How a struct holds each of its fields.
    pub fn field_reprs(&self, class: ClassId) -> Vec<Repr> {
        self.classes[class].by_value.iter().flatten().map(Repr::stored).collect()
    }

    pub fn rust_type(&self, repr: Repr) -> TokenStream {
        match repr {
            Repr::Number => quote!(i64),
            Repr::Boolean => quote!(bool),
            Repr::String => quote!(Str),
            Repr::Array => quote!(Arr),
            Repr::Object => quote!(Obj),
            Repr::Struct(class) => quote::ToTokens::into_token_stream(self.class_name(class)),
            Repr::Value => quote!(Value),
            Repr::Unit | Repr::Never => quote!(()),
        }
    }

    /// The top-level values that the functions read.
    pub fn global_items(&mut self) -> TokenStream {
        let mut items = TokenStream::new();
        for (id, repr) in self.used_globals.clone() {
            let value = self.constant(self.image.globals[id.0]).tokens;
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

    pub fn constant(&mut self, value: rulec_runtime::private::Value) -> Code {
        use rulec_runtime::private::{Arr, Obj, Unpacked};
        match value.unpack() {
            Unpacked::Missing | Unpacked::Api => Code::missing(),
            Unpacked::Null => Code::atom(Repr::Value, quote!(Value::NULL)),
            Unpacked::Boolean(value) => Code::atom(Repr::Boolean, value),
            Unpacked::Number(word) => Code::integer(word),
            Unpacked::String(id) => self.text(id),
            Unpacked::Array(Arr(at)) => Code::atom(Repr::Array, {
                let at = number(at);
                quote!(Arr(#at))
            }),
            Unpacked::Object(Obj(at)) => Code::atom(Repr::Object, {
                let at = number(at);
                quote!(Obj(#at))
            }),
        }
    }

    pub fn class_item(&mut self, id: ClassId) -> TokenStream {
        let (name, index, class) = (self.class_name(id), number(id.0), &self.classes[id]);
        let keys: Vec<_> = class.keys.iter().map(|&key| self.text(key)).collect();
        let (fields, slots) = (&self.field_names[id.0], (1..=keys.len()).map(number));
        let table_length = number(slot_table_length(&class.keys));
        let constants = quote! {
            const CLASS: rt::ClassId = rt::ClassId(#index);
            const KEYS: &[Str] = &[#(#keys),*];
            const SLOTS: &[u8] = &rt::slot_table::<#table_length>(Self::KEYS);
            #(const #fields: Field = Field { slot: #slots, key: #keys };)*
        };
        if class.by_value.is_none() {
            return quote!(blank_line!(); enum #name {} impl #name { #constants });
        }
        let reprs = self.field_reprs(id);
        let types = reprs.iter().map(|&repr| self.rust_type(repr));
        let loads = |read: &dyn Fn(&Ident) -> TokenStream| {
            let load = |(field, &repr)| super::convert::unwrap(Code::new(Repr::Value, read(field)), repr);
            let values = fields.iter().zip(&reprs).map(load);
            quote!(Self { #(#fields: #values),* })
        };
        let as_part = class.is_embedded.then(|| {
            let loaded = loads(&|field| quote!(argument.get_in_part(part_distance, Self::#field, cx)));
            quote! {
                #[inline(always)]
                fn load_part(argument: Obj, part_distance: u32, cx: &Context) -> Self { #loaded }
                #[inline(always)]
                fn store_part(argument: Obj, part_distance: u32, part_value: Self, cx: &mut Context) {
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
                fn load(argument: Obj, cx: &Context) -> Self { #loaded }
                #[inline(always)]
                fn boxed(self, argument: u32, cx: &mut Context) -> Result<Obj> {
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

fn class_name(game: &Game, classes: &Classes, id: ClassId) -> String {
    let class = &classes[id];
    let roles = [
        (game.host.state, "State"),
        (game.host.entity, "Entity"),
        (game.host.person, "Input"),
        (game.host.memo, "Memo"),
    ];
    match roles.iter().find(|(site, _)| classes.of_site(*site) == id) {
        _ if class.layout == Layout::Table => "Table".into(),
        _ if class.keys.is_empty() => "Empty".into(),
        Some((_, role)) => (*role).into(),
        None => {
            let capitalised = |&key: &Str| {
                let mut letters = game.texts.text(key).chars();
                letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters)
            };
            class.keys.iter().take(NAMING_KEYS).flat_map(capitalised).collect()
        }
    }
}
