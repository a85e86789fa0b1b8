//! The Rust types that hold values.

use crate::api::Gives;
use crate::layout::{ClassId, Classes};
use crate::types::{Kinds, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Repr {
    /// Any value, in one word.
    Value,
    Number,
    /// A number whose magnitude is below 2^52, which arithmetic need not test. Only operands have this
    /// representation, and never variables.
    Small,
    Boolean,
    String,
    Array,
    Object,
    /// An object that has not been allocated.
    Struct(ClassId),
    /// A *view* of an array: where its items are, and how many there are. The variable's type is that of the length.
    Items,
    /// A number as an `f64`.
    Double,
    /// The low 32 bits of a number.
    Bits,
}

impl Repr {
    /// The simplest representation for a value that is read from the heap or will be stored there. It is never a
    /// struct.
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

    /// The representation for a variable of this type. Unlike [`Repr::stored`], it may be a struct.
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

    /// Whether it is a `Value`, or becomes one at no cost.
    pub fn is_word(self) -> bool {
        !matches!(self, Repr::Struct(_) | Repr::Items | Repr::Double | Repr::Bits)
    }

    /// Whether it can hold every value of the type.
    pub fn holds(self, ty: &Type, classes: &Classes) -> bool {
        ty.is_never()
            || match self {
                Repr::Value => true,
                Repr::Number | Repr::Items | Repr::Double | Repr::Bits => ty.is_number(),
                Repr::Small => ty.is_number() && ty.numbers.is_small(),
                Repr::Boolean | Repr::String | Repr::Array | Repr::Object => Repr::stored(ty) == self,
                Repr::Struct(class) => ty.is_object() && classes.of(ty) == Some(class),
            }
    }

    /// The representation in which the runtime returns the result of a built-in or a method. It is `None` if there is
    /// no result, and for a vector, which is returned as two numbers.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn given(gives: Gives) -> Option<Repr> {
        match gives {
            Gives::Nothing | Gives::Vector => None,
            Gives::Boolean => Some(Repr::Boolean),
            Gives::Number(..) => Some(Repr::Number),
            Gives::String => Some(Repr::String),
            Gives::Array => Some(Repr::Array),
            Gives::Object | Gives::Entity { .. } => Some(Repr::Object),
            Gives::Any => Some(Repr::Value),
        }
    }
}

impl Type {
    /// Keeps only the values that `repr` can hold, if that is `Number`, `String`, `Array` or `Object`. For any other
    /// representation it keeps them all.
    pub fn held_as(&self, repr: Repr) -> Type {
        let none = Type {
            numbers: Default::default(),
            strings: Default::default(),
            kinds: Kinds::empty(),
            ..self.clone()
        };
        match repr {
            Repr::Number => self.numbers.into(),
            Repr::String => self.strings.clone().into(),
            Repr::Array => none.without_objects(),
            Repr::Object => Type { arrays: Default::default(), ..none },
            _ => self.clone(),
        }
    }
}
