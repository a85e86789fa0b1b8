//! What the transpiler hands to the runtime: a game's code and data.

use crate::budget::Budget;
use crate::context::Context;
use crate::fault::{Line, Result};
use crate::schema::{Class, ClassId};
use crate::top_level::StartUp;
use crate::value::{Obj, Str, Value};

/// The runtime gives an entry point a fresh budget, and checks it once more afterwards.
#[derive(Clone, Copy)]
pub struct Entry<Function> {
    pub line: Line,
    pub call: Function,
}

pub type Setup = fn(&mut Budget, &mut Context) -> Result<()>;
/// Takes `{ player1, player2 }`.
pub type Tick = fn(Obj, &mut Budget, &mut Context) -> Result<()>;
/// Takes the seat's name.
pub type Bot = fn(Str, &mut Budget, &mut Context) -> Result<Value>;
pub type VisualState = fn(&mut Budget, &mut Context) -> Result<Value>;
/// Takes a person's input.
pub type Controls = fn(Obj, &mut Budget, &mut Context) -> Result<Value>;

#[derive(Clone, Copy)]
pub struct Compiled {
    pub file_name: &'static str,
    /// Without a BOM, and with `\n` for every line end.
    pub source: &'static str,
    pub literals: &'static [&'static str],
    pub classes: &'static [Class<'static>],
    pub host_classes: HostClasses,
    /// The top-level values.
    pub image: &'static [i64],
    /// In the image, and valid; or missing.
    pub meta: Value,
    /// Where the top level fails with strict integers, if it does.
    pub first_overflow: Option<Line>,
    /// Only in a build with parameters, where `image`, `meta` and `first_overflow` cover what depends on none.
    pub start_up: Option<StartUp>,
    pub setup: Entry<Setup>,
    pub tick: Entry<Tick>,
    pub bot: Entry<Bot>,
    pub visual_state: Option<Entry<VisualState>>,
    pub controls: Option<Entry<Controls>>,
}

/// The classes of the objects that the runtime makes. Each may have any layout, and more keys than these.
/// Generated code relies on the kinds of value given here, and on every number being within ±2^53.
#[derive(Debug, Clone, Copy)]
pub struct HostClasses {
    /// The first `g.state`: `{}`.
    pub state: ClassId,
    /// The first `m.memo`: `{}`.
    pub memo: ClassId,
    /// `g.cpu`: `{ player1, player2 }`, each `null` or from 0 to 2^32 − 1.
    pub cpu: ClassId,
    /// The argument of `tick`: `{ player1, player2 }`.
    pub inputs: ClassId,
    /// Stands for a result of `bot` that is not an object: `{}`.
    pub no_input: ClassId,
    /// `{ w, h, dp, touches, keys }`. `dp` may be absent.
    pub person: ClassId,
    /// `{ id, x, y, sx, sy, ray, pressed, released }`.
    pub touch: ClassId,
    /// `{ ox, oy, oz, dx, dy, dz }`.
    pub ray: ClassId,
    /// `{ code, pressed, released }`.
    pub key: ClassId,
    /// `{ pick }`.
    pub pick: ClassId,
    /// Every entity, bodies too. It has a place for each key of whatever is spawned.
    pub entity: ClassId,
    /// `{ entity, point, normal, distance }`.
    pub hit: ClassId,
    /// A hit's `point` and `normal`: `{ x, y, z }`.
    pub point: ClassId,
    /// `{ a, b }`.
    pub contact: ClassId,
}
