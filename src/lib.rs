//! The `rulec` command. It has no Rust interface: a build script uses `rulec-transpiler`.

mod arguments;
mod commands;
mod engine;
mod game_file;
mod native;
mod output_file;
mod passed_on;
mod terminal;
mod variant;
mod watch;

use std::process::ExitCode;

use clap::FromArgMatches;
use rulec_host::for_rulec;
use rulec_transpiler::Diagnostics;

/// The exit status for any failure but a refusal. It is also what clap gives for wrong flags.
const FAILED: u8 = 2;

#[doc(hidden)]
pub fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    for_rulec::choose_language(&mut words);
    let matches = match arguments::grammar().try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(mistake) if mistake.use_stderr() && for_rulec::language() != "en" => {
            terminal::wrong_flags(&mistake);
            return ExitCode::from(FAILED);
        }
        Err(mistake) => mistake.exit(),
    };
    let result = match matches.subcommand() {
        Some((name, flags)) if passed_on::has(name) => passed_on::execute(name, flags, words),
        _ => arguments::Command::from_arg_matches(&matches).map_err(Into::into).and_then(commands::execute),
    };
    result.unwrap_or_else(|error| {
        terminal::failure(&error);
        if error.is::<Diagnostics>() { ExitCode::FAILURE } else { ExitCode::from(FAILED) }
    })
}
