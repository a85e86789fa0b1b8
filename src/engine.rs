//! Chooses what plays a game: its native program, or the interpreter.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::game_file::GameFile;
use crate::{native, terminal};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    Native,
    Interpreter,
}

/// What a subcommand does when `--engine` is not given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    /// The command uses a native program only if one is already built. It plays one match at most, which the
    /// interpreter finishes sooner than a build would.
    TakesWhatIsBuilt,
    BuildsIfItCan,
    /// The command measures the native program, and so has no `--engine`.
    AlwaysBuilds,
}

impl Habit {
    pub fn of(subcommand: &str) -> Habit {
        match subcommand {
            "run" | "replay" | "merge" => Habit::TakesWhatIsBuilt,
            "bench" => Habit::AlwaysBuilds,
            _ => Habit::BuildsIfItCan,
        }
    }

    /// The help of `--engine`.
    pub fn help(self) -> Option<&'static str> {
        match self {
            Habit::TakesWhatIsBuilt => {
                Some("What plays the game: native or interpreter [default: native if it is built already]")
            }
            Habit::BuildsIfItCan => {
                Some("What plays the game: native or interpreter [default: native, unless there is no cargo]")
            }
            Habit::AlwaysBuilds => None,
        }
    }
}

/// The native program that is to play, or `None` for the interpreter.
pub fn choose(game: &GameFile, asked: Option<Engine>, habit: Habit) -> Result<Option<PathBuf>> {
    match (asked, habit) {
        (Some(Engine::Interpreter), _) => Ok(None),
        (None, Habit::TakesWhatIsBuilt) => Ok(native::built_program(game)),
        (None, Habit::BuildsIfItCan) if native::built_program(game).is_none() && !native::has_cargo() => {
            // Check the game first, so that a refused game gets no note about speed before its faults.
            game.check(&game.options())?;
            terminal::note(
                "cargo was not found, so the interpreter plays. The results are the same; \
                 with Rust from https://rustup.rs, they come many times faster",
            );
            Ok(None)
        }
        _ => native::program(game).map(Some),
    }
}
