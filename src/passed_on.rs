//! The subcommands of a compiled game, for which `rulec` builds the game and then becomes its program.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Args, FromArgMatches, value_parser};
use rulec_transpiler::Copies;

use crate::game_file::GameFile;
use crate::native;
use crate::variant::Variant;

const GAME: &str = "game";
const MAX_REPLAY_HEADER_BYTES: u64 = 1 << 24;

fn programs_grammar() -> clap::Command {
    rulec_host::grammar(|name| format!("rulec {name} game.js"))
}

/// As the program has them, but with the game as the first operand.
pub fn subcommands() -> Vec<clap::Command> {
    let game = Arg::new(GAME)
        .index(1)
        .required(true)
        .value_name("GAME.js")
        .value_parser(value_parser!(PathBuf))
        .help_heading(None)
        .help("The game, which is built if it has changed");
    let with_game = |command: &clap::Command| {
        let command =
            command.clone().mut_args(|flag| if flag.is_positional() { flag.index(2) } else { flag });
        Variant::augment_args(command.arg(&game)).display_order(50)
    };
    programs_grammar().get_subcommands().map(with_game).collect()
}

pub fn has(subcommand: &str) -> bool {
    programs_grammar().find_subcommand(subcommand).is_some()
}

/// `matches` are the subcommand's, and `words` the whole command line that they came from.
pub fn execute(subcommand: &str, matches: &ArgMatches, words: Vec<OsString>) -> Result<ExitCode> {
    let game: &PathBuf = matches.get_one(GAME).expect("clap requires the game");
    let mut variant = Variant::from_arg_matches(matches)?;
    variant.is_profiled = matches.try_get_one("profile").is_ok_and(|flag| flag == Some(&true));
    // Only `serve` takes input from the network, so only it needs the checked copy of the game's code.
    variant.copies = if subcommand == "serve" { Copies::OnlyChecked } else { Copies::OnlyFast };
    let mut file = GameFile::read(game)?.built_with(named_parameters(matches), variant);
    if let Ok(Some(replay)) = matches.try_get_one::<PathBuf>("file") {
        file.parameters = recorded_parameters(replay).unwrap_or_default();
        // Then the replay is most likely of another game, which the program will say.
        if !file.parameters.is_empty() && file.check(&file.options()).is_err() {
            file.parameters.clear();
        }
    }
    let program = native::program(&file)?;
    let words = programs_words(words, game);
    // The program needs the path for the commands that it suggests.
    hand_over(process::Command::new(&program).args(&words[1..]).env(rulec_host::GAME_PATH_VARIABLE, game))
        .with_context(|| format!("cannot start {}", program.display()))
}

/// Takes out the game and `--without-pass`, which only `rulec` knows.
fn programs_words(mut words: Vec<OsString>, game: &Path) -> Vec<OsString> {
    while let Some(at) = words.iter().position(|word| word.as_encoded_bytes().starts_with(b"--without-pass"))
    {
        let length = if words[at] == "--without-pass" { 2 } else { 1 };
        words.drain(at..words.len().min(at + length));
    }
    // The same word may also be a flag's value.
    let places = (2..words.len()).filter(|&at| words[at] == game.as_os_str());
    let mut candidates = places.map(|at| [&words[..at], &words[at + 1..]].concat());
    candidates.find(|rest| programs_grammar().try_get_matches_from(rest).is_ok()).unwrap_or(words)
}

/// The constants that the command will set, so that the game is built for them.
fn named_parameters(matches: &ArgMatches) -> BTreeSet<String> {
    let assignments =
        ["set", "sweep"].into_iter().filter_map(|flag| matches.try_get_raw(flag).ok()?).flatten();
    assignments.filter_map(|assignment| Some(assignment.to_str()?.split_once('=')?.0.to_owned())).collect()
}

/// Whatever is wrong with the replay is left for the program to say. So is a pipe, which can be read only once.
fn recorded_parameters(replay: &Path) -> Option<BTreeSet<String>> {
    let file = replay.is_file().then(|| File::open(replay).ok())??;
    let lines = BufReader::new(file.take(MAX_REPLAY_HEADER_BYTES)).lines().map_while(Result::ok);
    let first = lines.map(|line| line.replacen('\u{feff}', "", 1)).find(|line| !line.trim().is_empty())?;
    let header: serde_json::Value = serde_json::from_str(&first).ok()?;
    Some(header.get("parameters")?.as_object()?.keys().cloned().collect())
}

/// Becomes the program, so that signals and the exit status are its own.
#[cfg(unix)]
fn hand_over(program: &mut process::Command) -> io::Result<ExitCode> {
    use std::os::unix::process::CommandExt;
    Err(program.arg0("rulec").exec())
}

#[cfg(not(unix))]
fn hand_over(program: &mut process::Command) -> io::Result<ExitCode> {
    let code = program.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(ExitCode::from(code.unwrap_or(u8::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<OsString> {
        line.split(' ').map(OsString::from).collect()
    }

    #[test]
    fn parameters_are_found_in_both_spellings_of_a_flag() {
        let line = words("rulec sim game.js --sweep=B=1..8 --set C=x=y --events D=1 --set A=1");
        let matches = clap::Command::new("rulec").subcommands(subcommands()).get_matches_from(line);
        assert!(named_parameters(matches.subcommand().unwrap().1).into_iter().eq(["A", "B", "C"]));
    }

    #[test]
    fn the_game_may_stand_anywhere_among_the_flags() {
        let line = words("rulec run --p1 duel --without-pass inline --json duel --without-pass=bulk");
        assert_eq!(programs_words(line, Path::new("duel")), words("rulec run --p1 duel --json"));
    }
}
