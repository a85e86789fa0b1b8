//! The command line of a game compiled by rulec.
//!
//! ```text
//! rulec_runtime::include_game!(duel);
//!
//! fn main() -> std::process::ExitCode {
//!     rulec_host::main(&duel::GAME)
//! }
//! ```

mod arguments;
mod audit;
mod bench;
mod caller;
mod command;
mod commentary;
mod contender;
mod ending;
mod explain;
mod failure;
mod figures;
#[doc(hidden)]
pub mod for_rulec;
mod gates;
mod inputs;
#[cfg(feature = "server")]
mod inspector;
mod json;
mod lines;
mod locale;
mod monkey;
mod parameters;
mod paths;
mod players;
mod recording;
mod replay;
mod report;
mod run;
#[cfg(feature = "server")]
mod serve;
mod sim;
mod spreadsheet;
mod synctest;
mod text;
mod verify;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::FromArgMatches;
use rulec_runtime::Game;

use caller::Caller;
use command::Command;
use command::grammar;
use failure::{Failure, Status};
#[cfg(all(fuzzing, feature = "server"))]
#[doc(hidden)]
pub use serve::fuzzing::hear_client;

/// Runs the command that the process was started with.
pub fn main(game: &'static Game) -> ExitCode {
    let mut words = std::env::args_os().collect();
    locale::choose(&mut words);
    ExitCode::from(dispatch(game, words, &Caller::process(), &mut io::stdout().lock(), &mut io::stderr()))
}

/// Runs one command, and gives its exit status: 0; 1 if the game or a check failed; 2 if the command could
/// not be carried out. `arguments` begin with the subcommand, as in `["run", "--seed", "7"]`.
pub fn execute(
    game: &'static Game,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> u8 {
    dispatch(
        game,
        ["game".into()].into_iter().chain(arguments.into_iter().map(Into::into)).collect(),
        &Caller::library(),
        out,
        err,
    )
}

fn dispatch(
    game: &'static Game,
    words: Vec<OsString>,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> u8 {
    let out = &mut BufWriter::with_capacity(1 << 16, out);
    let version = format!(
        "{} ({}, fingerprint {})",
        env!("CARGO_PKG_VERSION"),
        text::printable(game.file_name()),
        text::fingerprint(game)
    );
    let matches = grammar(|name| caller.command_line(name, &[]))
        .version(version)
        .arg(locale::flag())
        .try_get_matches_from(&words);
    let result = match matches.and_then(|matches| Command::from_arg_matches(&matches)) {
        Ok(Command::Run(flags)) => run::run(game, &flags, caller, out, err),
        Ok(Command::Sim(flags)) => sim::sim(game, &flags, &words, caller, out, err),
        Ok(Command::Tournament(flags)) => sim::tournament(game, &flags, caller, out, err),
        Ok(Command::Tune(flags)) => sim::tune(game, &flags, caller, out, err),
        Ok(Command::Merge(flags)) => sim::merge(game, &flags, caller, out, err),
        Ok(Command::Bench(flags)) => bench::bench(game, &flags, out, err),
        Ok(Command::Synctest(flags)) => synctest::synctest(game, &flags, caller, out, err),
        Ok(Command::Replay(flags)) => replay::replay(game, &flags, caller, out, err),
        Ok(Command::Audit(flags)) => audit::audit(game, &flags, out),
        #[cfg(feature = "server")]
        Ok(Command::Serve(flags)) => serve::serve(game, *flags, caller, out, err),
        #[cfg(not(feature = "server"))]
        Ok(Command::Serve { .. }) => Err(Failure::Refusal(
            "`serve` needs a program built with rulec-host's feature `server`; add it to that dependency in Cargo.toml".into(),
        )),
        Err(mistake) if mistake.use_stderr() => {
            failure::tell_as_is(err, locale::translated_lines(mistake.to_string().trim_end()));
            Ok(Status::Refused)
        }
        Err(help) => write!(out, "{help}").map(|()| Status::Done).map_err(Failure::Output),
    };
    conclude(result, out, err)
}

/// Reports a failure, and gives the exit status.
fn conclude(result: failure::Result<Status>, out: &mut dyn Write, err: &mut dyn Write) -> u8 {
    let flushed = out.flush().map_err(Failure::Output);
    let status = match (result, flushed) {
        (Ok(status), Err(failure)) if failure.is_closed_pipe() => status,
        (Err(failure), _) | (_, Err(failure)) => failure.report(err),
        (Ok(status), Ok(())) => status,
    };
    status as u8
}
