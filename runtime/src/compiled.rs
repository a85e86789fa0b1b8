//! What the transpiler hands to the runtime: a game's code and data.

use crate::budget::Budget;
use crate::context::Context;
use crate::fault::{Line, Result};
use crate::guest::Guest;
use crate::interpreted::Interpreter;
use crate::schema::{Class, HostClasses};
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
    /// Each has the variable of its index, which holds what was given, or missing.
    pub parameters: &'static [Parameter],
    pub variables: usize,
    /// The variable that holds `meta`, if one does.
    pub meta: Option<i64>,
    /// What the rest of the top level took of the budget.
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
