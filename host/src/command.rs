//! The subcommands of a compiled game.

use clap::{CommandFactory, Parser};

use crate::audit::AuditFlags;
use crate::bench::BenchFlags;
use crate::replay::ReplayFlags;
use crate::run::RunFlags;
use crate::sim::{MergeFlags, SimFlags, TournamentFlags, TuneFlags};
use crate::synctest::SynctestFlags;

/// For each subcommand, flags that show what it is for.
const EXAMPLES: [(&str, &str); 9] = [
    ("run", "--seed 7 --p1 cpu:1"),
    ("sim", "--matches 1000 --p2 cpu:1 --swap"),
    ("tournament", "--matches 1000"),
    ("tune", "--vary SPEED=100..200:10 --goal fair"),
    ("merge", "part-*.json"),
    ("bench", "--against node"),
    ("synctest", "--matches 10"),
    ("replay", "match.replay"),
    ("serve", "--listen 127.0.0.1:8080"),
];

/// The subcommands, each with an example in its help. `opening` gives the words with which an example begins.
pub fn grammar(opening: impl Fn(&str) -> String) -> clap::Command {
    Command::command().mut_subcommands(|command| {
        match EXAMPLES.iter().find(|(name, _)| *name == command.get_name()) {
            Some((name, flags)) => command.after_help(format!("Example: {} {flags}", opening(name))),
            None => command,
        }
    })
}

/// A game compiled by rulec.
#[derive(Parser)]
#[command(version)]
pub enum Command {
    /// Play one match
    Run(RunFlags),
    /// Play many matches, and give statistics of how they go
    Sim(SimFlags),
    /// Play every pair of meta.opponents, and fit ratings
    Tournament(TournamentFlags),
    /// Search for values of constants that meet a goal, such as a fair first seat
    Tune(TuneFlags),
    /// Join the result files of shards
    Merge(MergeFlags),
    /// Measure how fast the game is, and how near its budget
    Bench(BenchFlags),
    /// Check that a match plays the same after it is rewound
    Synctest(SynctestFlags),
    /// Play a recorded match again, and check that it goes the same way
    Replay(ReplayFlags),
    /// Print all that `rulec verify` compares
    #[command(hide = true)]
    Audit(AuditFlags),
    /// Host matches over WebSocket, with a browser page to play them in
    #[cfg(feature = "server")]
    Serve(Box<crate::serve::ServeFlags>),
    /// Only here to say why it is missing
    #[cfg(not(feature = "server"))]
    #[command(hide = true, disable_help_flag = true)]
    Serve {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        _flags: Vec<std::ffi::OsString>,
    },
}
