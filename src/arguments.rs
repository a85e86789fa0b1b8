//! The subcommands and flags of `rulec`.

use std::num::NonZeroU8;
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, ValueEnum, ValueHint};
use clap_complete::Shell;
use rulec_host::for_rulec::{DevFlags, VerifyFlags};

use crate::passed_on;
use crate::variant::Variant;

/// Compiles a vsbox game.js to a native program.
#[derive(Parser)]
#[command(name = "rulec", version, after_help = "To begin: rulec new duel")]
pub enum Command {
    /// Start a game: a small playable game.js, its view and tests, and the files that an editor needs
    #[command(after_help = "Example: rulec new duel")]
    New {
        /// The folder to write them to
        #[arg(value_name = "NAME", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// List every fault of a game, and warn of likely mistakes, without building it
    #[command(after_help = "Example: rulec check game.js --portable")]
    Check(CheckFlags),
    /// Play a game in a browser while you edit it, with an inspector that can go back in time
    #[command(after_help = "Example: rulec dev game.js --p2 human")]
    Dev {
        /// The game
        #[arg(value_name = "GAME.js")]
        game: PathBuf,
        #[command(flatten)]
        flags: DevFlags,
    },
    /// Run the tests in game.test.js
    #[command(after_help = "Example: rulec test game.js --watch")]
    Test(TestFlags),
    /// Play a game both compiled and interpreted, and check that the two agree
    #[command(display_order = 60, after_help = "Example: rulec verify game.js --matches 20")]
    Verify {
        /// The game
        #[arg(value_name = "GAME.js")]
        game: PathBuf,
        #[command(flatten)]
        flags: VerifyFlags,
    },
    /// Translate a game to Rust source
    #[command(after_help = "Example: rulec emit game.js -o game.rs")]
    Emit {
        #[command(flatten)]
        source: SourceFlags,
        /// Where to write the source [default: to stdout]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Write nothing, and fail if that file is not what would be written
        #[arg(long, requires = "output")]
        check: bool,
        /// Verify the lowered IR, and print that instead; for whoever debugs a pass
        #[arg(long, hide = true, conflicts_with = "output")]
        ir: bool,
    },
    /// Build a game into an optimised native program, or into a web site
    #[command(after_help = "Example: rulec build game.js -o duel")]
    Build {
        #[command(flatten)]
        source: SourceFlags,
        /// Where to write the program [default: the game's file name without .js]
        #[arg(short, long, value_name = "PROGRAM")]
        output: Option<PathBuf>,
        /// Write a static site instead, on which the game is played in a browser against its CPUs
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with_all = ["output", "predict"])]
        web: Option<PathBuf>,
        /// Put the game's WebAssembly into the program, which `serve --predict` needs
        #[arg(long)]
        predict: bool,
    },
    /// Print where the build cache is, or clear it
    #[command(display_order = 100, after_help = "Example: rulec cache --clear")]
    Cache {
        /// Delete the cached programs and cargo's work
        #[arg(long)]
        clear: bool,
    },
    /// Print a script that completes rulec's commands and flags in a shell
    #[command(display_order = 100, after_help = "Example: rulec completions bash")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

#[derive(Args)]
pub struct CheckFlags {
    /// The game
    #[arg(value_name = "GAME.js")]
    pub game: PathBuf,
    /// Also refuse what rulec accepts but vsbox may not
    #[arg(long)]
    pub portable: bool,
    /// Exit with status 1 if there is a warning
    #[arg(long)]
    pub deny_warnings: bool,
    /// Check again whenever the file is saved, until Ctrl-C
    #[arg(long)]
    pub watch: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// For people, on stderr
    Text,
    /// One line for each check, on stdout
    Json,
}

#[derive(Args)]
pub struct TestFlags {
    /// The game
    #[arg(value_name = "GAME.js")]
    pub game: PathBuf,
    /// Run only the tests whose names hold this text
    pub filter: Option<String>,
    /// The file of tests [default: NAME.test.js beside NAME.js, or else game.test.js there]
    #[arg(long, value_name = "FILE")]
    pub tests: Option<PathBuf>,
    /// Run again whenever either file is saved, until Ctrl-C
    #[arg(long)]
    pub watch: bool,
    /// Also write the results as JUnit XML, for CI
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}

#[derive(Args)]
pub struct SourceFlags {
    /// The game
    #[arg(value_name = "GAME.js")]
    pub game: PathBuf,
    /// Let --set and --sweep change this top-level constant; may be repeated
    #[arg(long = "parameter", value_name = "NAME")]
    pub parameters: Vec<String>,
    /// Let --p1, --p2 or the Nth --guest seat another file's bot, as in p2=old.js or guest1=old.js; may be repeated
    #[arg(long = "guest", value_name = "SLOT=FILE", value_parser = parse_guest)]
    pub guests: Vec<(String, String)>,
    #[command(flatten)]
    pub variant: Variant,
}

fn parse_guest(text: &str) -> Result<(String, String), &'static str> {
    let is_slot = |slot: &str| {
        matches!(slot, "p1" | "p2")
            || slot.strip_prefix("guest").is_some_and(|number| number.parse::<NonZeroU8>().is_ok())
    };
    let parts = text.split_once('=').filter(|(slot, _)| is_slot(slot));
    parts
        .map(|(slot, file)| (slot.into(), file.into()))
        .ok_or("expected p1, p2 or one of guest1, guest2 and so on, then = and a file")
}

/// The whole command line: `rulec`'s own subcommands, and those of a compiled game.
pub fn grammar() -> clap::Command {
    Command::command().subcommands(passed_on::subcommands()).arg(rulec_host::for_rulec::language_flag())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subcommand_has_an_example_that_it_takes() {
        for command in grammar().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let example = help.strip_prefix("Example: ").unwrap_or_else(|| panic!("{command} has none"));
            let matches = grammar().try_get_matches_from(example.split(' ')).expect(example);
            assert_eq!(matches.subcommand_name(), Some(command.get_name()));
        }
    }
}
