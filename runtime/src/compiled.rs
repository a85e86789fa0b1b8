//! What the transpiler hands to the runtime: a game's code and data.

use crate::budget::Budget;
use crate::context::Context;
use crate::fault::{Line, Result};
use crate::guest::Guest;
use crate::interpreted::Interpreter;
use crate::schema::{Class, HostClasses};
use crate::value::{Obj, Str, Value};

/// An entry point of a game, with its line in game.js. The runtime gives each call a fresh budget, and checks that
/// budget once more when the call returns.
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
    /// The *image*: the top-level values, as the words with which every heap of this game begins.
    pub image: &'static [i64],
    /// The game's `meta`, which lies in the image and has been checked; or missing.
    pub meta: Value,
    /// The line at which the top level overflows when integers are strict, if it does.
    pub first_overflow: Option<Line>,
    /// Present only in a build with parameters. In that case `image`, `meta` and `first_overflow` cover only the
    /// part of the top level that depends on no parameter.
    pub start_up: Option<StartUp>,
    /// What a match runs unless it asks for a checked heap. In a build for a server alone, this is checked too.
    pub rules: Rules,
    /// The same code with every access to the heap checked. Only the `rulec` command leaves it out.
    pub checked_rules: Option<Rules>,
    /// What the entry points of an interpreted game call.
    pub interpreter: Option<&'static dyn Interpreter>,
    /// view.js and what goes with it, each under the path at which a page asks for it. No match reads them.
    pub view_files: &'static [(&'static str, &'static [u8])],
    pub guests: &'static [Guest],
}

/// The entry points of one copy of a game's code.
#[derive(Clone, Copy)]
pub struct Rules {
    pub setup: Entry<Setup>,
    pub tick: Entry<Tick>,
    pub bot: Entry<Bot>,
    /// One for each of [`Compiled::guests`].
    pub guest_bots: &'static [Entry<Bot>],
    pub visual_state: Option<Entry<VisualState>>,
    pub controls: Option<Entry<Controls>>,
}

/// The part of the top level that depends on parameters.
#[derive(Clone, Copy)]
pub struct StartUp {
    /// The constants that can be set. Start-up variable `i` holds the value given for parameter `i`, or missing if
    /// none was given.
    pub parameters: &'static [Parameter],
    pub variables: usize,
    /// The index of the start-up variable that holds `meta`, if `meta` is computed at start-up.
    pub meta: Option<i64>,
    /// How much of the top level's budget was spent by the part that the transpiler has already run.
    pub prepaid: i64,
    pub define: Entry<Setup>,
}

pub struct Parameter {
    pub name: &'static str,
    pub kind: ParameterKind,
}

#[derive(Debug, Clone, Copy)]
pub enum ParameterKind {
    Number,
    Boolean,
    String,
}
