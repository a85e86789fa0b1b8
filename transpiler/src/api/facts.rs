//! What the compiler must know of a call: what it gives, and what it does with each argument.
//!
//! Inference, the layout and the passes ask these facts, and keep no lists of members of their own.

bitflags::bitflags! {
    /// What a call may do with one argument, besides looking at its kind and, if it is a number, at its value.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Uses: u8 {
        /// The call fails unless it is a number.
        const INTEGER = 1;
        /// The call looks at the items or the fields that it holds, and may copy them into its result.
        const READS = 1 << 1;
        /// The call can tell the order of its keys.
        const LISTS_KEYS = 1 << 2;
        /// The call changes its items or its fields.
        const WRITES = 1 << 3;
        /// The call changes its length.
        const RESIZES = 1 << 4;
        /// It can be reached in a new way after the call: from the result, from an array, or from the match.
        const KEEPS = 1 << 5;
        /// The call compares it with other values as `===` does, or uses it as a key or a name.
        const COMPARES = 1 << 6;
    }
}

/// The type of a call's result. Inference may narrow it by the arguments.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Gives {
    /// Missing.
    Nothing,
    Boolean,
    /// A number between these bounds.
    Number(f64, f64),
    String,
    Array,
    Object,
    /// A new `{ x, z }`. The runtime's function gives the two numbers.
    Vector,
    /// A new entity, with the fields of the first argument.
    Entity {
        is_body: bool,
    },
    /// A value of more than one kind, such as an array or `null`.
    Any,
}

/// What a call does besides giving its result and using its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Conduct {
    /// Nothing. Given arguments of the right kinds, it cannot fail.
    Total,
    /// It may fail, or change a part of the match that is not in the heap.
    Acts,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Facts {
    pub gives: Gives,
    pub conduct: Conduct,
    /// For the array of an array method. It is empty for the others.
    pub receiver: Uses,
    /// With their names. The optional ones are here too.
    pub parameters: &'static [(&'static str, Uses)],
    /// For any number of further arguments. With `None`, those are ignored.
    pub rest: Option<Uses>,
}

impl Facts {
    /// For the argument with this index, which does not count the receiver.
    pub fn argument(&self, index: usize) -> Uses {
        self.parameters.get(index).map(|&(_, uses)| uses).or(self.rest).unwrap_or(Uses::empty())
    }

    /// The same, in a list of operands that starts with the receiver.
    pub fn operand(&self, index: usize) -> Uses {
        index.checked_sub(1).map_or(self.receiver, |index| self.argument(index))
    }
}
