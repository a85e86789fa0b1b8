//! The subcommands of a compiled game, for which `rulec` interprets the game, or becomes its native program.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, Args, FromArgMatches, value_parser};
use rulec_host::for_rulec::{self, BASELINE_PREFIX, GAME_PATH_VARIABLE, RULEC_PATH_VARIABLE};

use crate::engine::{self, Engine, Habit};
use crate::game_file::GameFile;
use crate::variant::{Extent, Variant};
use crate::{native, terminal};

const GAME: &str = "game";
const ENGINE: &str = "engine";
const MAX_REPLAY_HEADER_BYTES: u64 = 1 << 24;

fn programs_grammar() -> clap::Command {
    for_rulec::grammar(|name| format!("rulec {name} game.js"))
}

/// The subcommands of a compiled game, each with the game's file added as its first operand.
pub fn subcommands() -> Vec<clap::Command> {
    let game = Arg::new(GAME)
        .index(1)
        .required(true)
        .value_name("GAME.js")
        .value_parser(value_parser!(PathBuf))
        .help_heading(None)
        .help("The game");
    let with_game = |command: &clap::Command| {
        let command =
            command.clone().mut_args(|flag| if flag.is_positional() { flag.index(2) } else { flag });
        let engine = Habit::of(command.get_name()).help().map(|help| {
            let flag = Arg::new(ENGINE).long(ENGINE).value_name("ENGINE").value_parser(value_parser!(Engine));
            flag.hide_possible_values(true).help_heading(None).help(help)
        });
        Variant::augment_args(command.arg(&game).args(engine)).display_order(50)
    };
    programs_grammar().get_subcommands().filter(|command| !command.is_hide_set()).map(with_game).collect()
}

pub fn has(subcommand: &str) -> bool {
    programs_grammar().find_subcommand(subcommand).is_some()
}

/// `matches` holds the subcommand's parsed arguments, and `words` is the whole command line that they came from.
pub fn execute(subcommand: &str, matches: &ArgMatches, words: Vec<OsString>) -> Result<ExitCode> {
    let game: &PathBuf = matches.get_one(GAME).expect("clap requires the game");
    let mut variant = Variant::from_arg_matches(matches)?;
    let is_set = |flag| matches.try_get_one(flag).is_ok_and(|flag| flag == Some(&true));
    let path_of = |flag| matches.try_get_one::<PathBuf>(flag).ok().flatten();
    variant.is_profiled = is_set("profile");
    variant.extent = match path_of("report") {
        _ if subcommand == "serve" || is_set("view") => Extent::Server,
        Some(_) if !is_set("as_baseline") => Extent::WithReport,
        _ => Extent::Plain,
    };
    let mut file =
        GameFile::read(game)?.built_with([], variant).with_guests(guest_files(subcommand, matches))?;
    file.parameters = parameters_of(&file, named_parameters(matches), is_set("as_baseline"))?;
    if let Some(replay) = path_of("file") {
        file.parameters = recorded_parameters(replay).unwrap_or_default();
        // If the game refuses these parameters, the replay is most likely of another game. The program will report
        // that.
        if !file.parameters.is_empty() && file.check(&file.options()).is_err() {
            file.parameters.clear();
        }
    }
    if file.variant.extent.has_server() {
        file = file.with_view()?;
    }
    // To explain an error of the native program, the interpreter reads the command's input files again. A pipe cannot
    // be read twice.
    let can_be_repeated =
        [Some(game), path_of("inputs"), path_of("file")].into_iter().flatten().all(|it| it.is_file());
    let habit = Habit::of(subcommand);
    // The inspector shows the calls behind an error, which only the interpreter knows.
    let asked = matches.try_get_one::<Engine>(ENGINE).ok().flatten().copied();
    let asked = asked.or((is_set("view") || habit == Habit::TakesWhatIsBuilt && !can_be_repeated)
        .then_some(Engine::Interpreter));
    let needs_module = is_set("predict") && path_of("module").is_none();
    let module = needs_module.then(|| native::module_file(&file)).transpose()?;
    let program = engine::choose(&file, asked, habit)?;
    if matches!(subcommand, "run" | "replay") && !matches.contains_id("frames") {
        print_top_level(&file);
    }
    let mut words = programs_words(words, game);
    // The flag goes right after the subcommand, so that it cannot come after a `--`.
    words.splice(2..2, module.into_iter().flat_map(|path| ["--module".into(), path.into()]));
    let Some(program) = program else {
        return Ok(for_rulec::interpret(file.interpret()?.game, game, words).into());
    };
    let mut command = process::Command::new(&program);
    // The program needs the path for the commands that it suggests.
    command.args(&words[1..]).env(GAME_PATH_VARIABLE, game).env_remove(RULEC_PATH_VARIABLE);
    command.envs(for_rulec::language_variable());
    command.envs(
        std::env::current_exe().ok().filter(|_| can_be_repeated).map(|path| (RULEC_PATH_VARIABLE, path)),
    );
    hand_over(&mut command).with_context(|| format!("cannot start {}", program.display()))
}

/// Prints what the game's top level logs. A native program never runs the top level, so `rulec` does this for both
/// engines.
fn print_top_level(file: &GameFile) {
    // Most games never print, and need not be read twice.
    if !String::from_utf8_lossy(&file.source).contains("console") {
        return;
    }
    match file.interpret().map(|interpreted| interpreted.top_level_console) {
        Ok(console) if file.parameters.is_empty() => for_rulec::print_top_level(&console),
        Ok(console) if !console.calls.is_empty() => {
            terminal::note("what the top level prints is not shown while constants are set");
        }
        _ => {}
    }
}

/// The command line for the program: `words` without the game's file and the flags that only `rulec` knows.
fn programs_words(mut words: Vec<OsString>, game: &Path) -> Vec<OsString> {
    for flag in ["--without-pass", "--engine"] {
        let is_flag = |word: &OsString| {
            word.as_encoded_bytes().split(|&byte| byte == b'=').next() == Some(flag.as_bytes())
        };
        while let Some(at) = words.iter().position(is_flag) {
            let length = if words[at] == flag { 2 } else { 1 };
            words.drain(at..words.len().min(at + length));
        }
    }
    // The game's path may also appear as a flag's value, so the first match is not always the operand.
    let places = (2..words.len()).filter(|&at| words[at] == game.as_os_str());
    let mut candidates = places.map(|at| [&words[..at], &words[at + 1..]].concat());
    candidates.find(|rest| programs_grammar().try_get_matches_from(rest).is_ok()).unwrap_or(words)
}

/// The constants that the command will set, so that the game is built for them.
fn named_parameters(matches: &ArgMatches) -> BTreeSet<String> {
    let assignments =
        ["set", "sweep", "vary"].into_iter().filter_map(|flag| matches.try_get_raw(flag).ok()?).flatten();
    assignments.filter_map(|assignment| Some(assignment.to_str()?.split_once('=')?.0.to_owned())).collect()
}

/// Picks the constants among `named` that apply to this file. A baseline also gets those with the baseline's prefix,
/// and skips any unprefixed one that it does not have.
fn parameters_of(file: &GameFile, named: BTreeSet<String>, is_baseline: bool) -> Result<BTreeSet<String>> {
    let (own, mut shared): (BTreeSet<_>, BTreeSet<_>) =
        named.into_iter().partition(|name| name.starts_with(BASELINE_PREFIX));
    if is_baseline && !(own.is_empty() && shared.is_empty()) {
        file.check(&file.options())?;
        shared.retain(|name| {
            let is_there = file.check(&file.options().parameter(name)).is_ok();
            if !is_there {
                terminal::note(&format!(
                    "{} has no constant {name} to set, so it plays without",
                    file.path.display()
                ));
            }
            is_there
        });
        shared.extend(own.iter().map(|name| name[BASELINE_PREFIX.len()..].to_owned()));
    }
    Ok(shared)
}

/// The slot and the file of each seat such as `old.js:cpu:2`.
fn guest_files(subcommand: &str, matches: &ArgMatches) -> Vec<(String, String)> {
    let values = |flag| matches.try_get_many::<String>(flag).ok().flatten().into_iter().flatten();
    let seats =
        ["p1", "p2"].into_iter().flat_map(|flag| values(flag).map(move |seat| (flag.to_owned(), seat)));
    let seats = seats.chain((1..).map(|number| format!("guest{number}")).zip(values("guest")));
    let files = seats.filter_map(|(slot, seat)| Some((slot, for_rulec::split_file(seat)?.0.to_owned())));
    files.filter(|_| matches!(subcommand, "run" | "sim" | "tournament" | "tune")).collect()
}

/// The parameters that a replay sets. Returns `None` for a faulty replay, which the program will report, and for a
/// pipe, which can be read only once.
fn recorded_parameters(replay: &Path) -> Option<BTreeSet<String>> {
    let file = replay.is_file().then(|| File::open(replay).ok())??;
    let lines = BufReader::new(file.take(MAX_REPLAY_HEADER_BYTES)).lines().map_while(Result::ok);
    let first = lines.map(|line| line.replacen('\u{feff}', "", 1)).find(|line| !line.trim().is_empty())?;
    let header: serde_json::Value = serde_json::from_str(&first).ok()?;
    Some(header.get("parameters")?.as_object()?.keys().cloned().collect())
}

/// Replaces this process with the program, so that signals reach it directly and its exit status is the command's.
#[cfg(unix)]
fn hand_over(program: &mut process::Command) -> io::Result<ExitCode> {
    use std::os::unix::process::CommandExt;
    Err(program.arg0("rulec").exec())
}

#[cfg(not(unix))]
fn hand_over(program: &mut process::Command) -> io::Result<ExitCode> {
    // Windows sends Ctrl-C to both processes. This one outlives it, so that the program can print its results first.
    signal_hook::flag::register(signal_hook::consts::SIGINT, std::sync::Arc::default())?;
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
        let line = words("rulec run --p1 duel --without-pass inline --json duel --engine=native");
        assert_eq!(programs_words(line, Path::new("duel")), words("rulec run --p1 duel --json"));
    }
}
