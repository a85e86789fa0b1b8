//! A Rust expression, how it represents its value, and what running it does.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::layout::{ClassId, Classes};
use crate::types::{Kinds, Type};

/// The Rust type that holds a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Repr {
    Number,
    Boolean,
    String,
    Array,
    Object,
    /// An object that has not been allocated.
    Struct(ClassId),
    Value,
    /// Missing, as the result of a call.
    Unit,
    Never,
}

impl Repr {
    /// For a value that is in the heap, or on its way there.
    pub fn stored(ty: &Type) -> Repr {
        match ty {
            _ if ty.is_number() => Repr::Number,
            _ if ty.is_only(Kinds::BOOLEAN) => Repr::Boolean,
            _ if ty.is_string() => Repr::String,
            _ if ty.is_array() => Repr::Array,
            _ if ty.is_object() => Repr::Object,
            _ => Repr::Value,
        }
    }

    /// For a variable.
    pub fn of(ty: &Type, classes: &Classes) -> Repr {
        match classes.of(ty) {
            Some(class)
                if ty.is_object()
                    && classes[class].by_value.is_some()
                    && (ty.is_fresh || classes[class].is_embedded) =>
            {
                Repr::Struct(class)
            }
            _ => Repr::stored(ty),
        }
    }

    pub fn of_result(ty: &Type, classes: &Classes) -> Repr {
        if ty.is_only(Kinds::MISSING) || ty.is_never() { Repr::Unit } else { Repr::of(ty, classes) }
    }
}

bitflags::bitflags! {
    /// What forbids moving code past other code. Allocating is not among them, since where a match runs out of
    /// memory is free.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Effects: u8 {
        /// Also spending the budget.
        const FAILS = 1;
        const READS_HEAP = 1 << 1;
        const WRITES_HEAP = 1 << 2;
        const READS_LOCAL = 1 << 3;
        const ASSIGNS = 1 << 4;
    }
}

impl Effects {
    pub fn matter(self) -> bool {
        self.intersects(Effects::FAILS | Effects::WRITES_HEAP | Effects::ASSIGNS)
    }

    pub fn must_precede(self, later: Effects) -> bool {
        let disturbs = |a: Effects, b: Effects| {
            a.contains(Effects::WRITES_HEAP) && b.intersects(Effects::READS_HEAP | Effects::WRITES_HEAP)
                || a.contains(Effects::ASSIGNS) && b.intersects(Effects::READS_LOCAL | Effects::ASSIGNS)
        };
        // Code that has not failed shows what its locals hold, and later code then reads them without a test.
        let guards = self.contains(Effects::FAILS) && later.intersects(Effects::FAILS | Effects::READS_LOCAL);
        guards || disturbs(self, later) || disturbs(later, self)
    }
}

#[derive(Clone)]
pub(super) struct Code {
    pub tokens: TokenStream,
    pub repr: Repr,
    pub effects: Effects,
    pub form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// Has no suffix, so with nothing else to go by, rustc would take it for an `i32`.
    Integer(i64),
    /// A name, which costs nothing to repeat.
    Atom,
    Compound,
}

impl Code {
    pub fn new(repr: Repr, tokens: TokenStream) -> Code {
        Code { tokens, repr, effects: Effects::empty(), form: Form::Compound }
    }

    pub fn atom(repr: Repr, tokens: impl ToTokens) -> Code {
        Code { form: Form::Atom, ..Code::new(repr, tokens.into_token_stream()) }
    }

    pub fn integer(word: i64) -> Code {
        Code { form: Form::Integer(word), ..Code::new(Repr::Number, number(word).into_token_stream()) }
    }

    pub fn missing() -> Code {
        Code::atom(Repr::Value, quote!(Value::MISSING))
    }

    /// Other code that runs this, and no more.
    pub fn map(&self, repr: Repr, tokens: TokenStream) -> Code {
        Code { effects: self.effects, ..Code::new(repr, tokens) }
    }

    /// The same code, with a type that does not depend on where it stands.
    pub fn typed(self) -> Code {
        match self.form {
            Form::Integer(word) => Code::atom(Repr::Number, Literal::i64_suffixed(word)),
            _ => self,
        }
    }

    /// Runs `statements` first.
    pub fn after(self, statements: TokenStream) -> Code {
        if statements.is_empty() {
            return self;
        }
        let last = self.typed();
        last.map(last.repr, quote!({ #statements #last }))
    }

    /// A statement that runs this for its effects.
    pub fn into_statement(self) -> TokenStream {
        let ends_in_question_mark = self
            .tokens
            .clone()
            .into_iter()
            .last()
            .is_some_and(|last| matches!(last, proc_macro2::TokenTree::Punct(_)));
        match self.repr {
            _ if !self.effects.matter() => TokenStream::new(),
            Repr::Unit | Repr::Never => quote!(#self;),
            _ if ends_in_question_mark => quote!(#self;),
            _ => quote!(let _ = #self;),
        }
    }
}

/// Always in parentheses, so that splicing never changes the meaning. Printing drops those that are not needed.
impl ToTokens for Code {
    fn to_tokens(&self, stream: &mut TokenStream) {
        let tokens = &self.tokens;
        stream.extend(quote!((#tokens)));
    }
}

pub(super) fn number(number: impl TryInto<i64>) -> Literal {
    Literal::i64_unsuffixed(number.try_into().unwrap_or(i64::MAX))
}

/// The name of an enum's variant, for the runtime's enum of the same variants.
pub(super) fn variant(value: impl std::fmt::Debug) -> proc_macro2::Ident {
    format_ident!("{}", format!("{value:?}"))
}
