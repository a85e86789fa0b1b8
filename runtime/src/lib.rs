//! What a game compiled by rulec runs on.

// Several private modules below are `#[doc(hidden)]`, because `private` exports their items to generated code. The
// attribute exempts those items from the lint `missing_docs`, which is meant for the public API.
#[doc(hidden)]
pub mod bounds;
#[doc(hidden)]
mod budget;
mod chance;
mod compare;
#[doc(hidden)]
mod compiled;
#[doc(hidden)]
mod console;
mod context;
mod effects;
mod entities;
mod error;
mod fault;
#[doc(hidden)]
pub mod findings;
#[doc(hidden)]
mod g;
mod game;
#[doc(hidden)]
mod guest;
#[doc(hidden)]
mod heap;
mod include;
mod input;
#[doc(hidden)]
mod interpreted;
mod json;
mod kept;
#[doc(hidden)]
mod language;
mod lateness;
mod loose_table;
mod meta;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod number;
mod parts;
#[cfg(feature = "physics")]
mod physics;
#[doc(hidden)]
mod pick;
mod play;
mod prepared;
mod progress;
#[doc(hidden)]
mod schema;
mod settings;
mod short_text;
#[doc(hidden)]
mod sink;
mod string_table;
#[doc(hidden)]
mod tally;
#[doc(hidden)]
mod top_level;
#[doc(hidden)]
mod value;
mod version;
mod word_hasher;
#[doc(hidden)]
pub mod wording;
mod world;

pub use compare::Difference;
pub use effects::Effect;
pub use error::Error;
pub use fault::{ErrorKind, GameError};
pub use game::Game;
pub use input::{Input, KeyState, Ray, Touch};
pub use json::Json;
pub use meta::{Devices, Look, LookOption, Meta, Opponent, Orientation, Sound, ViewSize};
pub use play::{Match, Snapshot};
pub use progress::{EntryPoint, Outcome, Phase};
pub use settings::{Limits, Player, Seat, Settings};

/// What generated code and the transpiler call. It may change in any release.
#[doc(hidden)]
pub mod private {
    pub use crate::budget::Budget;
    pub use crate::compiled::{
        Compiled, Controls, Entry, Parameter, ParameterKind, Rules, Setup, StartUp, Tick,
    };
    pub use crate::console::{Console, log};
    pub use crate::context::{Context, Cx};
    pub use crate::fault::{Line, Result, Stop};
    pub use crate::guest::{Guest, GuestFile, SourceLine};
    pub use crate::heap::{Access, Capacity, Heap, HeapSnapshot, Image, Items, Key, MAX_LENGTH, Parts};
    pub use crate::interpreted::{Interpreter, TABLES, Thread, blank_game, interpret_start_up};
    pub use crate::kept::{collect, collect_with, is_collection_due, keep, reload};
    pub use crate::language::arithmetic::*;
    pub use crate::language::bitwise::*;
    pub use crate::language::builtins::*;
    pub use crate::language::comparison::*;
    pub use crate::language::operator::{Arithmetic, Bitwise, Comparison};
    pub use crate::language::property::*;
    pub use crate::meta::default_rating;
    pub use crate::parts::{Exit, apart};
    pub use crate::pick::Pick;
    pub use crate::schema::{
        Class, ClassId, Field, HostClasses, Layout, Schema, Slot, slot_table, slot_table_length,
    };
    pub use crate::sink::{Data, EffectSink, Plain, Texts};
    pub use crate::tally::{Tally, enter, settle};
    pub use crate::top_level::*;
    pub use crate::unroll;
    pub use crate::value::{Arr, Obj, Operand, Small, Str, Unpacked, Value};
    pub use crate::version::LAYOUT_DIGEST;
    pub use crate::{bounds, findings, names, number, wording};

    /// The members of `g` and `m`.
    pub mod g {
        pub use crate::g::*;
    }
}
