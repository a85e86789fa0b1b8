//! What generated code runs in: the heap, and the world that `g` and `m` stand for.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::budget::Budget;
use crate::console::Console;
use crate::effects::EffectLog;
use crate::game::Game;
use crate::heap::{Access, Heap, Marked};
use crate::interpreted::Workspace;
use crate::prepared::Prepared;
use crate::progress::EntryPoint;
use crate::settings::{Player, Seat, Settings};
use crate::sink::Listener;
use crate::value::Value;
use crate::world::World;

/// Everything that a game's code can reach while it runs. The heap is the first field, so a pointer to the context
/// is also a pointer to the heap, and passing one as the other costs nothing.
#[repr(C)]
pub struct Context {
    pub(crate) heap: Heap,
    /// The budget of the call that is running.
    pub(crate) budget: Budget,
    pub(crate) world: World,
    pub(crate) game: &'static Prepared,
    /// The entry point that is running.
    pub(crate) entry: EntryPoint,
    /// The seat for which `bot` or `controls` is running.
    pub(crate) seat: Seat,
    /// The values that running functions still need after a collection, oldest first.
    pub(crate) kept: Vec<Value>,
    /// `None` if the settings do not ask for effects.
    pub(crate) effects: Option<EffectLog>,
    /// If there is a listener, effects go to it and not to the log in `effects`.
    pub(crate) listener: Option<Listener>,
    /// `None` if nobody listens to `console.log`.
    pub(crate) console: Option<Console>,
    /// Only an interpreted game uses it.
    pub workspace: Workspace,
}

/// The context as generated code holds it. `CHECKED` says which of the game's two copies that code is.
pub type Cx<const CHECKED: bool> = Marked<Context, CHECKED>;

impl Context {
    pub(crate) fn new(prepared: &'static Prepared, settings: &Settings) -> Context {
        Context {
            heap: Heap::new(Arc::clone(&prepared.schema), &prepared.image),
            budget: Budget::default(),
            world: World::new(settings),
            game: prepared,
            entry: EntryPoint::Setup,
            seat: Seat::Player1,
            kept: Vec::new(),
            effects: None,
            listener: None,
            console: None,
            workspace: Workspace::default(),
        }
    }

    /// Makes a context in which to run a top level. The settings do not matter, because top-level code has no `g`
    /// through which to see them.
    pub(crate) fn for_top_level(prepared: &'static Prepared) -> Context {
        Context::new(prepared, &Settings::new(0, [Player::Person; 2]))
    }

    /// Makes the context in which the transpiler runs a top level. It keeps what `console.log` prints.
    pub fn for_evaluation(blank: &'static Game) -> Context {
        Context { console: Some(Console::default()), ..Context::for_top_level(blank.prepared()) }
    }

    /// What `console.log` has printed since this was last called.
    pub fn take_console(&mut self) -> Console {
        self.console.as_mut().map(std::mem::take).unwrap_or_default()
    }
}

impl Deref for Context {
    type Target = Heap;

    #[inline(always)]
    fn deref(&self) -> &Heap {
        &self.heap
    }
}

impl DerefMut for Context {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Heap {
        &mut self.heap
    }
}

impl<const CHECKED: bool> Deref for Cx<CHECKED> {
    type Target = Context;

    #[inline(always)]
    fn deref(&self) -> &Context {
        &self.0
    }
}

impl<const CHECKED: bool> DerefMut for Cx<CHECKED> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.0
    }
}

impl Access for Context {
    const CHECKS_POSITIONS: bool = true;
    const CHECKS_CLAIMS: bool = false;

    #[inline(always)]
    fn heap(&self) -> &Heap {
        &self.heap
    }

    #[inline(always)]
    fn heap_mut(&mut self) -> &mut Heap {
        &mut self.heap
    }
}

impl<const CHECKED: bool> Access for Cx<CHECKED> {
    const CHECKS_POSITIONS: bool = CHECKED;
    const CHECKS_CLAIMS: bool = CHECKED;

    #[inline(always)]
    fn heap(&self) -> &Heap {
        &self.0.heap
    }

    #[inline(always)]
    fn heap_mut(&mut self) -> &mut Heap {
        &mut self.0.heap
    }
}
