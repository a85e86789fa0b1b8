//! The subcommands and flags of `rulec`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Args, FromArgMatches, Parser, Subcommand, value_parser};

use crate::variant::Variant;

/// The subcommands of a compiled game, which `rulec` passes on: name, summary, and flags for an example.
const PASSED_ON: &[(&str, &str, &str)] = &[
    ("run", "Play one match", "--seed 7 --p1 cpu:1"),
    ("sim", "Play many matches, and give statistics of how they go", "--matches 1000"),
    ("tournament", "Play every pair of meta.opponents, and fit ratings", "--matches 1000"),
    ("merge", "Join the result files of shards", "part-*.json"),
    ("bench", "Measure how fast a game is, and how near its budget", "--against node"),
    ("synctest", "Check that a match plays the same after it is rewound", "--matches 10"),
    ("replay", "Play a recorded match again", "match.replay"),
    ("serve", "Host matches, with a browser page to play them in", "--listen 127.0.0.1:8080"),
];

/// Compiles a vsbox game.js to a native program.
#[derive(Parser)]
#[command(name = "rulec", version)]
pub enum Command {
    /// List every fault of a game, without building it
    #[command(after_help = "Example: rulec check game.js --portable")]
    Check {
        /// The game
        #[arg(value_name = "GAME.js")]
        game: PathBuf,
        /// Also refuse what rulec accepts but vsbox may not
        #[arg(long)]
        portable: bool,
    },
    /// Print a game as Rust source
    #[command(after_help = "Example: rulec emit game.js > game.rs")]
    Emit {
        /// The game
        #[arg(value_name = "GAME.js")]
        game: PathBuf,
        #[command(flatten)]
        parameters: Parameters,
        #[command(flatten)]
        variant: Variant,
    },
    /// Build a game into an optimised native program
    #[command(after_help = "Example: rulec build game.js -o duel")]
    Build {
        /// The game
        #[arg(value_name = "GAME.js")]
        game: PathBuf,
        /// Where to write the program [default: the game's file name without .js]
        #[arg(short, long, value_name = "PROGRAM")]
        output: Option<PathBuf>,
        #[command(flatten)]
        parameters: Parameters,
        #[command(flatten)]
        variant: Variant,
    },
    #[command(flatten)]
    PassedOn(PassedOn),
}

#[derive(Args)]
pub struct Parameters {
    /// Let --set and --sweep change this top-level constant; may be repeated
    #[arg(long = "parameter", value_name = "NAME")]
    pub names: Vec<String>,
}

/// A command line for a compiled game.
pub struct PassedOn {
    pub game: PathBuf,
    /// The subcommand, then its flags.
    pub arguments: Vec<OsString>,
}

impl Subcommand for PassedOn {
    fn augment_subcommands(command: clap::Command) -> clap::Command {
        command.subcommands(PASSED_ON.iter().map(|&(name, summary, example)| {
            // One argument for both, so that even --help is the game's once the game has been named.
            let words = Arg::new("words")
                .value_names(["GAME.js", "FLAGS"])
                .help("The game, which is built if it has changed, and then the flags for it")
                .value_parser(value_parser!(OsString))
                .required(true)
                .num_args(1..)
                .trailing_var_arg(true);
            let help = format!(
                "`rulec {name} GAME.js --help` lists the flags.\n\nExample: rulec {name} game.js {example}"
            );
            clap::Command::new(name).about(summary).arg(words).after_help(help)
        }))
    }

    fn augment_subcommands_for_update(command: clap::Command) -> clap::Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        PASSED_ON.iter().any(|&(passed_on, ..)| passed_on == name)
    }
}

impl FromArgMatches for PassedOn {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (name, matches) = matches.subcommand().expect("clap requires a subcommand");
        let mut words = matches.get_many::<OsString>("words").into_iter().flatten().cloned();
        let game = words.next().expect("clap requires the game").into();
        Ok(Self { game, arguments: [name.into()].into_iter().chain(words).collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}
