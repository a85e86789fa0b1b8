//! The `rulec` command. It has no Rust interface: a build script uses `rulec-transpiler`.

mod arguments;
mod commands;
mod game_file;
mod native;
mod parameters;
mod terminal;
mod variant;

use std::process::ExitCode;

use clap::Parser;
use rulec_transpiler::Diagnostics;

/// The exit status for a game that is refused.
const REFUSED: u8 = 1;

/// The exit status for any other failure. It is also what clap gives for wrong flags.
const FAILED: u8 = 2;

#[doc(hidden)]
pub fn main() -> ExitCode {
    commands::execute(arguments::Command::parse()).unwrap_or_else(|error| {
        if let Some(diagnostics) = error.downcast_ref::<Diagnostics>() {
            terminal::refusal(diagnostics);
            ExitCode::from(REFUSED)
        } else {
            terminal::error(&error);
            ExitCode::from(FAILED)
        }
    })
}
