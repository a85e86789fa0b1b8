//! What a run is asked to do, and all that it finds.

use std::collections::BTreeSet;

use rulec_runtime::{Game, Settings};
use serde::{Deserialize, Serialize};

use super::flags::StudyFlags;
use super::shard::Shard;
use super::statistics::decimal;
use super::statistics::sprt::Sprt;
use super::tally::Tally;
use crate::failure::Result;
use crate::parameters::{Assignments, Sweep};
use crate::players::{self, Entrant};
use crate::text::{excerpt, fingerprint};

/// What a file of [`Results`] calls itself.
pub const FORMAT: &str = "rulec-results";

/// With the roster, all that decides the results. Its fields have the names of the flags.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub game: String,
    pub fingerprint: String,
    /// Its version, since another may give a monkey other input.
    pub rulec: String,
    pub tournament: bool,
    #[serde(with = "decimal")]
    pub seed: u64,
    /// How many seeds, in all shards together.
    pub matches: u64,
    pub swap: bool,
    pub sprt: Option<Sprt>,
    pub max_frames: u64,
    pub strict_integers: bool,
    pub max_memory: usize,
    pub max_bulk_items: u64,
    pub set: Assignments,
    pub sweep: Vec<Sweep>,
    pub effects: bool,
    pub collect: BTreeSet<String>,
    pub events: BTreeSet<String>,
    pub by: Vec<String>,
}

/// Someone who plays in a run.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Contender {
    pub entrant: Entrant,
    pub name: Option<String>,
    pub rating: Option<i64>,
}

/// The game at one point of the grid.
pub struct Variant {
    pub game: &'static Game,
    pub parameters: Assignments,
    pub roster: Vec<Contender>,
}

/// What was found with one set of parameters.
#[derive(Serialize, Deserialize)]
pub struct Point {
    pub parameters: Assignments,
    /// Each plays every other.
    pub roster: Vec<Contender>,
    pub tally: Tally,
}

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub plan: Plan,
    pub shard: Shard,
    /// In the order of the grid. An interrupted run lacks those that it did not reach.
    pub points: Vec<Point>,
    pub seconds: f64,
    pub interrupted: bool,
}

impl Plan {
    /// Without swapping or a test.
    pub fn new(game: &Game, flags: &StudyFlags, matches: u64) -> Result<Plan> {
        let (limits, watch) = (flags.limits.limits(), &flags.watch);
        Ok(Plan {
            game: game.file_name().into(),
            fingerprint: fingerprint(game),
            rulec: env!("CARGO_PKG_VERSION").into(),
            tournament: false,
            seed: flags.play.seed,
            matches,
            swap: false,
            sprt: None,
            max_frames: flags.play.max_frames,
            strict_integers: flags.play.strict_integers,
            max_memory: limits.memory,
            max_bulk_items: limits.bulk_items,
            set: flags.set.assignments()?,
            sweep: flags.sweep.clone(),
            effects: watch.effects || !watch.events.is_empty() || flags.summary.report.is_some(),
            collect: watch.collect.iter().cloned().collect(),
            events: watch.events.iter().cloned().collect(),
            by: watch.by.clone(),
        })
    }

    /// For each match of a seed and a pair, whether the pair's second is player1.
    pub fn legs(&self) -> &'static [bool] {
        if self.swap { &[false, true] } else { &[false] }
    }

    pub fn settings(&self, seed: u64, entrants: [Entrant; 2]) -> Settings {
        let mut settings = Settings::new(seed, entrants.map(Entrant::player));
        settings.strict_integers = self.strict_integers;
        settings.visual_state = entrants.contains(&Entrant::Monkey);
        settings.effects = self.effects;
        (settings.limits.memory, settings.limits.bulk_items) = (self.max_memory, self.max_bulk_items);
        settings
    }

    /// The values of the swept constants, in the order of the flags.
    pub fn swept(&self, parameters: &Assignments) -> Vec<String> {
        self.sweep.iter().map(|sweep| parameters.get(&sweep.name).cloned().unwrap_or_default()).collect()
    }
}

impl Contender {
    pub fn new(entrant: Entrant, game: &Game) -> Contender {
        let opponent = players::opponent(entrant.player(), game);
        let (name, rating) = opponent.map(|opponent| (opponent.name.clone(), opponent.rating)).unzip();
        Contender { entrant, name, rating }
    }

    /// As in `cpu:1 (Smithy)`.
    pub fn label(&self) -> String {
        let seat = self.entrant.spell();
        self.name.as_ref().map_or(seat.clone(), |name| format!("{seat} ({})", excerpt(name)))
    }
}

/// Every pair of places in a roster, in the order of a tally.
pub fn pairs(roster_size: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..roster_size).flat_map(move |first| (first + 1..roster_size).map(move |second| [first, second]))
}
