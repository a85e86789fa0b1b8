//! Whole-program inference: finds what every expression may be.
//!
//! Inference works on *instances*. An instance is a copy of a function with types of its own, which serves either one
//! call or several (see `specialise.rs`). A *walk* goes through an instance's body once. It follows the type of each
//! local from statement to statement, and narrows it at each test.
//!
//! The heap is described by *sites*. A site stands for all the arrays or objects that one place in the source makes,
//! and records whatever they may hold at any time. When a site, a parameter or a callee's result grows, each instance
//! that has read it becomes *stale* and is walked again, in a fixed order. Inference ends when nothing grows any
//! more, and the last walk of each instance gives its typed body.
//!
//! The files import each other in one direction. At the bottom is the data: `sites.rs`, `context.rs`, `flow.rs`,
//! `host.rs` and `leniency.rs`. `inference.rs` holds that data for the whole game, and `walker.rs` adds the state of
//! one walk. Most other files add the methods that infer one kind of syntax. `calls.rs` and `entries.rs` start the
//! walks.

mod accumulators;
mod api;
mod array_methods;
mod builtins;
mod call_sites;
mod calls;
mod compared;
mod conditions;
mod context;
mod entries;
mod expressions;
mod fills;
mod flow;
mod host;
mod in_place;
mod inference;
mod leniency;
mod lenient;
mod loops;
mod operators;
mod properties;
mod sites;
mod specialise;
mod state;
mod statements;
mod top_level;
mod walker;

use rulec_runtime::private::Constants;

use crate::ir::Program;
use crate::passes::Passes;
use crate::typed::TypedGame;
pub(crate) use host::seats;
use inference::Inference;
pub(crate) use lenient::{LenientGame, infer_leniently};

pub(crate) fn infer(program: &Program, constants: &Constants, passes: &Passes) -> TypedGame {
    let mut inference = Inference::new(program, constants, passes);
    let (entries, state) = inference.run_entries();
    if let Some(meta) = program.meta() {
        inference.constant_type(&constants.globals[meta.0]);
    }
    let mut game = inference.finish(entries, state);
    game.compared_joins = compared::compared_joins(&game);
    call_sites::survey(&mut game);
    game
}
