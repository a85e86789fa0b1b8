//! What a game compiled by rulec runs on.

#[doc(hidden)]
mod budget;
mod fault;
#[doc(hidden)]
mod heap;
mod include;
#[doc(hidden)]
mod language;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
mod schema;
#[doc(hidden)]
mod value;

pub use fault::{ErrorKind, GameError};

/// What generated code and the transpiler call. It may change in any release.
#[doc(hidden)]
pub mod private {
    pub use crate::budget::Budget;
    pub use crate::fault::{Line, Result, Stop};
    pub use crate::heap::{Collector, Guards, Heap, HeapSnapshot, Image, Items, Key, MAX_LENGTH};
    pub use crate::language::arithmetic::*;
    pub use crate::language::bitwise::*;
    pub use crate::language::builtins::*;
    pub use crate::language::comparison::*;
    pub use crate::language::operator::{Arithmetic, Bitwise, Comparison};
    pub use crate::language::property::*;
    pub use crate::schema::{Class, ClassId, Field, Layout, Schema, slot_table, slot_table_length};
    pub use crate::value::{Arr, Obj, Operand, Small, Str, Unpacked, Value};
    pub use crate::{names, number};
}
