//! Runs the checked IR as bytecode, on the runtime's own operations.
//!
//! It serves the top level of every game, and whole matches in the interpreter. It takes nothing from inference or
//! from the optimiser, so it shares no mistake with them: every value is tested where it is used, and every object
//! is a hash table.

mod api;
mod assemble;
mod builtins;
mod bytecode;
mod long_strings;
mod operations;
mod run;

pub(crate) use assemble::{assemble_declarators, assemble_functions};
pub(crate) use bytecode::{Code, Purpose, Register, Request, Routine};
pub(crate) use long_strings::are_equal;
pub(crate) use run::{Machine, Pause};
