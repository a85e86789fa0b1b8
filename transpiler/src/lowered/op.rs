//! The operations of the lowered IR. Each comment lists the operands in their order.

use std::rc::Rc;

use rulec_runtime::private::{Slot, Str};

use super::Repr;
use crate::api::{ApiMethod, ApiProperty, ArrayMethod, Builtin, Conduct, Facts, Gives, Method, Uses};
use crate::ir::{Arithmetic, Bitwise, Comparison, GlobalId};
use crate::layout::ClassId;
use crate::typed::InstanceId;
use crate::types::SiteId;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Op {
    /// Gives its operand.
    Copy,

    /// Counts this much of the budget.
    Spend(i64),
    /// (from, to): spends this much for each number from `from` up to `to`, and checks the budget.
    SpendEach(i64),
    CheckBudget,
    /// Adds 1 to a counter of `bench --profile`.
    Count(usize),

    Arithmetic(Arithmetic, ArithmeticCheck),
    Negate,
    /// `%` of two numbers from 0 to 2^32 − 1.
    UnsignedRemainder,
    /// `div` of safe numbers, by a divisor that is not 0.
    Quotient {
        is_unsigned: bool,
    },
    /// `+` on values that may be strings. A loose string is not interned, and must never be compared.
    Plus {
        is_loose: bool,
    },
    /// Concatenates any number of values that are not containers.
    Join {
        is_loose: bool,
    },
    /// Converts a value to a number. An earlier instruction has shown that the conversion cannot fail.
    ToNumber,
    Bitwise(Bitwise, BitwiseForm),
    /// The low bits of a number, a boolean, `null` or missing.
    LowBits,
    /// A quicker `LowBits`, for a value that is either a safe number or one that converts to 0.
    LowBitsOrZero,
    /// Each operand is a `Double`, or else a value that is converted to one.
    InDoubles(Arithmetic),
    /// (double, divisor): the divisor is safe, and not 0.
    RemainderOfDouble,
    LowBitsOfDouble,

    Compare(Comparison, Compared),
    Equal,
    NotEqual,
    Not,
    Truthy(Truth),
    /// Whether all operands are numbers from −2^bits to below 2^bits.
    Fit {
        bits: u32,
    },
    /// Gives its first operand, or fails if that is not as expected.
    Expect(Expected),

    NewArray {
        site: SiteId,
        capacity: u32,
    },
    /// Makes an array from a literal that has only numbers. Each is given as the word that encodes it.
    NumberArray(Rc<[i64]>),
    /// (value): gives the array's view, which holds where its items are and how many there are. For a value that is
    /// not an array, the view has no items.
    Items,
    /// (array)
    Length(Memory),
    /// (string)
    TextLength,
    /// (array, index). `held` is the representation of all that the array may hold.
    Item {
        check: ItemCheck,
        memory: Memory,
        held: Repr,
    },
    /// (array, index, value): the index is below the length.
    PutItem,
    /// (array, key, value): the array may grow.
    SetItem,
    /// Does what a whole loop from one index up to another would.
    Bulk {
        bulk: Bulk,
        resizes: bool,
    },

    /// (each slot). For an ordered record, `order` lists the slots of the present keys.
    NewRecord {
        class: ClassId,
        order: Vec<Slot>,
    },
    /// (each value)
    NewTable(Vec<Str>),
    /// (each field)
    NewStruct(ClassId),
    /// (struct): allocates it.
    Box(ClassId),
    /// (object): copies it into a struct.
    Unbox(ClassId),
    /// (struct)
    StructField(Field),
    /// (object)
    Field(Field, Memory),
    /// (value): reads a field of a value that may not be an object. If it is an object, it has the field's class.
    FieldOfAny(Field),
    /// (object, value)
    SetField(Field),
    /// (owner): copies the object that is embedded in this field into a struct.
    LoadPart(Field),
    /// (owner, struct)
    StorePart(Field),
    /// (record, key): reads a computed key. With `is_name`, the key is known not to be a number, a container or a
    /// forbidden name.
    LookUp {
        class: ClassId,
        is_name: bool,
    },
    /// (record, name)
    HasName(ClassId),
    /// (record, name, value): the class has the name.
    SetName(ClassId),
    /// An empty object whose keys will be small integers.
    NewIndexed(ClassId),
    /// (object, key): the key is no string and no container.
    Indexed(ClassId, Memory),
    /// (object, index, value): the class has a slot for the index.
    SetIndexed(ClassId),
    /// (table, key)
    Find,
    /// (table, place, key): like `Find`, but first tries the entry at position `place` in the order of insertion.
    FindAt,
    /// (table): looks for a key that the source spells out, without inlining the search.
    FindKey(Str),
    /// (table, key, value)
    Insert,
    /// (table, value)
    InsertKey(Str),
    /// (target, source): copies all the keys at once, and gives their number. If it cannot, it gives −1.
    BecomeCopy,
    /// (target, key): reads any key of any value.
    Get,
    /// (target, key, value): writes any key of any value.
    Set,

    /// (arguments, then views)
    Call(InstanceId),
    Builtin(Builtin),
    /// (array, arguments): the array may be written, if the method writes.
    ArrayMethod(ArrayMethod),
    /// (arguments)
    ApiMethod(ApiMethod),
    ApiProperty(ApiProperty),
    /// (value)
    SetState,
    /// Reads a global that is computed at start-up. With `is_early`, it fails if that has not happened yet.
    StartUpValue {
        global: GlobalId,
        is_early: bool,
    },
    /// (value)
    Define(GlobalId),

    IsCollectionDue,
    /// Moves every container, and frees what neither the match nor a `Keep` holds.
    Collect,
    /// (values): puts them on a stack where the collector updates them.
    Keep,
    /// (variable): takes the last value off the stack of `Keep`, and stores it in the variable. It is the same value
    /// at a new position, so all that was known of the variable still holds.
    Reload,
    /// (view, array): finds the array's items again after a collection.
    Refresh,
}

/// A key that records of a class keep in a slot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Field {
    pub class: ClassId,
    pub slot: Slot,
    pub key: Str,
}

/// What an arithmetic instruction tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ArithmeticCheck {
    /// Nothing: the machine's own operation gives JavaScript's result.
    None,
    /// It tests that the operands are numbers. The result is then known to be exact.
    Kinds,
    /// It tests that the operands are numbers and that the result is exact. If not, it computes in doubles.
    Range,
    /// It computes in doubles at once, because the `Fit` test of the pass `guards` has already failed.
    Slowly,
    /// As `Range`, and it converts strings.
    Strings,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BitwiseForm {
    /// The operation on the whole 64-bit integers gives JavaScript's result, so they need not be cut to 32 bits.
    Words,
    /// The operands are `Bits`.
    Bits,
    /// The operands may be strings or containers.
    Checked,
}

/// What the two sides of an ordering may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Compared {
    Numbers,
    NumbersOrMissing,
    Anything,
}

/// The cheapest test that tells the truthy values of an operand's claim from the falsy ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Truth {
    NotZero,
    /// For a string, or any value.
    General,
    /// The value cannot be 0.
    Tagged,
    IsTrue,
    IsObject,
    /// The value is no number.
    IsObjectAmongTagged,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expected {
    /// (value, key): the value has this representation. The key is for the message.
    Holder(Repr),
    /// The value is an array, as a `for-of` loop needs.
    Iterable,
    /// The value on which the method is called is not `null` or missing.
    Receiver(Method),
    ArrayReceiver(Method),
    /// It always fails, since the value lacks the method.
    NoMethod(ApiMethod),
    Integer(Builtin),
    /// The running entry point may write the array.
    WritableArray,
    /// The running entry point may write this key of the object.
    WritableKey(Str),
}

/// What a read of an item tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ItemCheck {
    None,
    /// It gives missing for an index outside the array.
    Index,
    /// As `Index`, and it also fails if the target is not an array.
    Array,
}

/// Where a container is read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Memory {
    Heap,
    /// The game's static data, where rustc can fold a read.
    Static,
    /// The static data, unless the object turns out to be a copy of a top-level one, which is read from the heap.
    StaticOrCopy,
}

/// The operands are (array, what to write, from, to), and `from` is below `to`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bulk {
    /// `array.push(value)`
    PushCopies,
    /// `array.push(source[i])`
    PushItems,
    /// `array[i] = value`
    Fill,
    /// `array[i] = source[i]`
    CopyItems,
}

impl Op {
    /// The facts of a call of a built-in or a method, and how many operands come before the first argument.
    pub fn facts(&self) -> Option<(Facts, usize)> {
        match self {
            Op::Builtin(builtin) => Some((builtin.facts(), 0)),
            Op::ArrayMethod(method) => Some((method.facts(), 1)),
            Op::ApiMethod(method) => Some((method.facts(), 0)),
            _ => None,
        }
    }

    /// Whether it is a built-in or a method whose result, if that is an array or an object, is newly allocated.
    pub fn makes_result(&self) -> bool {
        self.facts()
            .is_some_and(|(facts, _)| facts.conduct == Conduct::Acts && !facts.receiver.contains(Uses::KEEPS))
    }

    /// Whether it only counts or checks the budget.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(self, Op::Spend(_) | Op::CheckBudget)
    }

    /// Whether it can be told where the items of its first operand are.
    pub fn can_take_view(&self) -> bool {
        matches!(self, Op::Length(Memory::Heap) | Op::Item { memory: Memory::Heap, .. } | Op::PutItem)
    }

    /// Whether the runtime's function returns a `Value`, which the printer must convert to the result's
    /// representation.
    pub fn gives_value(&self) -> bool {
        match self {
            Op::Plus { .. }
            | Op::Indexed(..)
            | Op::Item { .. }
            | Op::Field(..)
            | Op::FieldOfAny(_)
            | Op::LookUp { .. }
            | Op::Find
            | Op::FindAt
            | Op::FindKey(_)
            | Op::Get
            | Op::StartUpValue { .. } => true,
            Op::ApiProperty(property) => property.gives() == Gives::Any,
            _ => self.facts().is_some_and(|(facts, _)| facts.gives == Gives::Any),
        }
    }
}
