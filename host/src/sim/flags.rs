//! The flags of `sim`, `tournament`, `merge` and `tune`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::Args;

use super::goal::Goal;
use super::shard::Shard;
use super::statistics::sprt::{self, EloModel, Hypotheses, Sprt};
use crate::arguments::{DealFlags, LimitFlags, MatchFlags};
use crate::gates::GateFlags;
use crate::parameters::{SetFlags, Sweep, parse_sweep};
use crate::paths::parse_path;
use crate::players::SeatFlags;

#[derive(Args)]
pub struct SimFlags {
    /// How many seeds to play, from --seed upward [default: 100; with --sprt, at most 1000000]
    #[arg(long, value_name = "N")]
    pub matches: Option<u64>,
    #[command(flatten)]
    pub seats: SeatFlags,
    /// Play each seed twice, with the seats exchanged
    #[arg(long)]
    pub swap: bool,
    /// Compare with another version's game.js on the same seeds, or with what --out or --json gave earlier
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sprt", "sweep", "shard"])]
    pub baseline: Option<PathBuf>,
    /// Print only a result file; for a run that asks `rulec` to play its baseline
    #[arg(long, hide = true)]
    pub as_baseline: bool,
    #[command(flatten)]
    pub study: StudyFlags,
    #[command(flatten)]
    pub sprt: SprtFlags,
}

#[derive(Args)]
pub struct TournamentFlags {
    /// How many seeds each pair plays, each from both seats
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub matches: u64,
    /// Add a player, such as old.js:cpu:2. `--set guest1:NAME=VALUE` gives the first its own constant; may be repeated
    #[arg(long, value_name = "SEAT")]
    pub guest: Vec<String>,
    #[command(flatten)]
    pub study: StudyFlags,
}

#[derive(Args)]
pub struct TuneFlags {
    /// A constant to search, with its values as --sweep takes them: 0..8, 0..100:5 or a,b,c; may be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = parse_sweep, required = true)]
    pub vary: Vec<Sweep>,
    /// fair, strongest, elo=N, ladder=N, ticks=N, or any figure of `sim --json` with =N, =max or =min, such as
    /// collected.turns=15; may be repeated
    #[arg(long, value_parser = Goal::parse, required = true)]
    pub goal: Vec<Goal>,
    /// How many seeds each round shares among its candidates, and how many then confirm the answer
    #[arg(long, value_name = "N", default_value = "4000")]
    pub matches: NonZeroU64,
    #[command(flatten)]
    pub seats: SeatFlags,
    /// Play each seed twice, with the seats exchanged. A goal about who wins implies it
    #[arg(long)]
    pub swap: bool,
    /// Print the answer as one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub gates: GateFlags,
    #[command(flatten)]
    pub play: PlayFlags,
}

#[derive(Args)]
pub struct MergeFlags {
    /// What `--out` wrote, for every shard
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Compare with what `sim --out` or `sim --json` gave earlier, on the same seeds
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    #[command(flatten)]
    pub summary: SummaryFlags,
}

/// How each match is played and watched.
#[derive(Args)]
pub struct PlayFlags {
    #[command(flatten)]
    pub each: MatchFlags,
    #[command(flatten)]
    pub deals: DealFlags,
    #[command(flatten)]
    pub set: SetFlags,
    /// How many threads to play on; the results are the same [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub watch: WatchFlags,
    #[command(flatten)]
    pub limits: LimitFlags,
}

#[derive(Args)]
pub struct StudyFlags {
    /// Play the same seeds with each value of a constant: 1..8, 0..100:10 or a,b,c; several make a grid
    #[arg(long, value_name = "NAME=VALUES", value_parser = parse_sweep)]
    pub sweep: Vec<Sweep>,
    /// Play only part K of N, from 0; `auto/N` or `auto` takes K from Slurm or Kubernetes
    #[arg(long, value_name = "K/N", value_parser = Shard::parse, requires = "out")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub play: PlayFlags,
    #[command(flatten)]
    pub summary: SummaryFlags,
    /// Write a row for each match, or with --events for each event [default: to stdout]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    /// Write a result file for `merge` or --baseline; {shard} in the name of any file stands for K
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

impl StudyFlags {
    pub fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }
}

#[derive(Args)]
#[command(next_help_heading = "What to measure")]
pub struct WatchFlags {
    /// Count the effects by name; --events and --report also do
    #[arg(long)]
    pub effects: bool,
    /// Give statistics of a value in the final state, such as score.player1; may be repeated
    #[arg(long, value_name = "PATH", value_parser = parse_path)]
    pub collect: Vec<String>,
    /// Give statistics of each key in an effect's data; may be repeated
    #[arg(long, value_name = "NAME")]
    pub events: Vec<String>,
    /// Also tabulate the events for each value of these keys, such as turn; `player` is who sits in the event's seat
    #[arg(long, value_name = "KEY,...", value_delimiter = ',', value_parser = parse_path, requires = "events")]
    pub by: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct SummaryFlags {
    /// Print the results as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Write a web page with plots
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Write each table of the summary as a CSV file into this folder
    #[arg(long, value_name = "FOLDER")]
    pub tables: Option<PathBuf>,
    /// Sort a sweep by a figure, the highest first; or as in lengths=min, elo=200 or fair
    #[arg(long, value_name = "GOAL", value_parser = Goal::parse)]
    pub rank: Option<Goal>,
    #[command(flatten)]
    pub gates: GateFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Stopping early")]
pub struct SprtFlags {
    /// Stop when one side is shown to be stronger, or neither to be ELO ahead [default: 10]; with
    /// ELO0,ELO1, test --p1's lead as fishtest does. Implies --swap
    #[arg(long, value_name = "ELO", num_args = 0..=1, default_missing_value = "10")]
    #[arg(value_parser = Hypotheses::parse, conflicts_with = "shard")]
    sprt: Option<Hypotheses>,
    /// The chance of finding a lead that is not there
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = sprt::parse_chance, requires = "sprt")]
    alpha: f64,
    /// The chance of missing one that is
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = sprt::parse_chance, requires = "sprt")]
    beta: f64,
    /// The scale of --sprt's values
    #[arg(long, value_name = "MODEL", default_value = "logistic", requires = "sprt")]
    elo_model: EloModel,
}

impl SprtFlags {
    pub fn test(&self) -> Option<Sprt> {
        self.sprt.map(|hypotheses| Sprt {
            hypotheses,
            alpha: self.alpha,
            beta: self.beta,
            model: self.elo_model,
        })
    }
}
