//! What the runtime holds for a game that is interpreted and not compiled.

use std::fmt::Debug;
use std::ops::Range;
use std::panic::RefUnwindSafe;

use crate::budget::Budget;
use crate::compiled::{Compiled, Entry, Rules};
use crate::context::Context;
use crate::fault::{Line, Result};
use crate::findings::Findings;
use crate::game::Game;
use crate::heap::Collector;
use crate::progress::EntryPoint;
use crate::schema::{Class, ClassId, HostClasses, Layout};
use crate::value::{Operand, Value};

/// An interpreted game's only class: every object is a hash table.
pub const TABLES: &[Class<'static>] = &[Class { layout: Layout::Table, keys: &[] }];

/// The code of an interpreted game.
pub trait Interpreter: Debug + Sync + RefUnwindSafe {
    /// Runs an entry point. `argument` is its argument after `g` or `m`, or missing if it takes none.
    fn call(
        &self,
        entry: EntryPoint,
        argument: Value,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Result<Value>;

    /// Runs the top level of a game that has parameters.
    fn start_up(&self, budget: &mut Budget, cx: &mut Context) -> Result<()>;

    /// The calls and the values with which the game's code has just failed, as lines for a person to read.
    fn explain(&self, cx: &Context) -> String;
}

/// Where the interpreter stands in a game's code.
#[derive(Debug, Default)]
pub struct Thread {
    pub registers: Vec<Value>,
    /// The registers that the collector must be shown. It is empty if the collector may not run.
    pub roots: Range<usize>,
    /// For each open call, the address to return to and the register for the result.
    pub callers: Vec<(u32, u32)>,
    /// The address of the next instruction, or of the one that failed.
    pub next: u32,
    pub has_failed: bool,
}

/// What the interpreter keeps with a match between calls. None of it affects how a match goes, unless a
/// `game.test.js` is driving the match.
#[derive(Debug, Default)]
pub struct Workspace {
    pub thread: Thread,
    /// For each seat, what a test has given in place of the result of `bot`.
    pub given: [Option<Value>; 2],
    /// The values that a test is using. They are kept here while the match runs, so that the collector updates them.
    pub held: Vec<Value>,
}

impl Workspace {
    pub(crate) fn show_roots(&mut self, collector: &mut Collector<'_>) {
        self.given.iter_mut().flatten().chain(&mut self.held).for_each(|value| collector.keep(value));
    }
}

fn call(argument: impl Operand, budget: &mut Budget, cx: &mut Context) -> Result<Value> {
    cx.game.interpreter.expect("an interpreted game has code").call(cx.entry, argument.value(), budget, cx)
}

impl Context {
    /// Which of the guests plays the seat whose `bot` is running, if one does.
    pub fn guest(&self) -> Option<usize> {
        self.world.guests[self.seat.index()]
    }
}

fn call_alone(budget: &mut Budget, cx: &mut Context) -> Result<Value> {
    call(Value::MISSING, budget, cx)
}

/// The `define` of an interpreted game's [`StartUp`](crate::compiled::StartUp).
pub fn interpret_start_up(budget: &mut Budget, cx: &mut Context) -> Result<()> {
    cx.game.interpreter.expect("an interpreted game has code").start_up(budget, cx)
}

impl Compiled {
    /// An interpreted game with nothing in it yet. `line_of` gives the line of each entry point that it has.
    pub fn interpreted(line_of: impl Fn(EntryPoint) -> Option<Line>) -> Compiled {
        let line = |entry| line_of(entry).unwrap_or(1);
        let rules = Rules {
            setup: Entry {
                line: line(EntryPoint::Setup),
                call: |budget, cx| call_alone(budget, cx).map(drop),
            },
            tick: Entry {
                line: line(EntryPoint::Tick),
                call: |inputs, budget, cx| call(inputs, budget, cx).map(drop),
            },
            bot: Entry {
                line: line(EntryPoint::Bot),
                call: |seat, budget, cx| {
                    cx.workspace.given[cx.seat.index()].map_or_else(|| call(seat, budget, cx), Ok)
                },
            },
            guest_bots: &[],
            visual_state: line_of(EntryPoint::VisualState).map(|line| Entry { line, call: call_alone as _ }),
            controls: line_of(EntryPoint::Controls).map(|line| Entry { line, call: call as _ }),
        };
        let table = ClassId(0);
        Compiled {
            file_name: "",
            source: "",
            literals: &[],
            classes: TABLES,
            host_classes: HostClasses {
                state: table,
                memo: table,
                cpu: table,
                inputs: table,
                no_input: table,
                person: table,
                touch: table,
                ray: table,
                key: table,
                pick: table,
                entity: table,
                hit: table,
                point: table,
                contact: table,
            },
            image: &[],
            meta: Value::MISSING,
            first_overflow: None,
            start_up: None,
            rules,
            // The interpreter tests every access to the heap anyway.
            checked_rules: Some(rules),
            interpreter: None,
            view_files: &[],
            guests: &[],
        }
    }
}

/// A game without code or values, in whose context the transpiler runs a top level.
pub fn blank_game() -> Game {
    Game::of(Findings::NONE, Compiled::interpreted(|_| None))
}
