//! What the compiler must know of a call: what it gives, and what it does with each argument.
//!
//! Inference, the layout and the passes all consult these facts, so that none of them needs its own list of members.

bitflags::bitflags! {
    /// What a call may do with one argument, besides looking at its kind and, if it is a number, at its value.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Uses: u8 {
        /// The call fails unless the argument is a number.
        const INTEGER = 1;
        /// The call looks at the argument's items or fields, and may copy them into its result.
        const READS = 1 << 1;
        /// The call can observe the order of the argument's keys.
        const LISTS_KEYS = 1 << 2;
        /// The call changes the argument's items or fields.
        const WRITES = 1 << 3;
        /// The call changes the argument's length.
        const RESIZES = 1 << 4;
        /// The call keeps the argument, which can afterwards be reached from the result, from an array, or from the
        /// match.
        const KEEPS = 1 << 5;
        /// The call compares the argument with other values as `===` does, or uses it as a key or a name.
        const COMPARES = 1 << 6;
    }
}

/// The type of a call's result. Inference may narrow it by the arguments.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Gives {
    /// The call gives the missing value, which JavaScript calls `undefined`.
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
    /// The call does nothing else. Given arguments of the right kinds, it cannot fail.
    Total,
    /// It may fail, or change a part of the match that is not in the heap.
    Acts,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Facts {
    pub gives: Gives,
    pub conduct: Conduct,
    /// What an array method does with its array. It is empty for other calls.
    pub receiver: Uses,
    /// The name and the uses of each parameter, including the optional ones.
    pub parameters: &'static [(&'static str, Uses)],
    /// The uses of any further arguments. With `None`, further arguments are ignored.
    pub rest: Option<Uses>,
}

impl Facts {
    /// The uses of the argument with this index. The receiver is not counted.
    pub fn argument(&self, index: usize) -> Uses {
        self.parameters.get(index).map(|&(_, uses)| uses).or(self.rest).unwrap_or(Uses::empty())
    }

    /// The same as `argument`, but index 0 is the receiver.
    pub fn operand(&self, index: usize) -> Uses {
        index.checked_sub(1).map_or(self.receiver, |index| self.argument(index))
    }
}
