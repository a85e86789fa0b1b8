//! What a run is asked to do, and all that it finds.

use std::collections::BTreeSet;

use rulec_runtime::{Game, Settings};
use serde::{Deserialize, Serialize};

use super::census::Census;
use super::flags::{PlayFlags, StudyFlags};
use super::shard::Shard;
use super::statistics::decimal;
use super::statistics::sprt::Sprt;
use crate::contender::{Contender, check_slots};
use crate::failure::{Failure, Result};
use crate::parameters::{self, Assignments, Sweep};
use crate::players::Entrant;
use crate::text::fingerprint;

/// The most players in a tournament: twelve opponents, and as many guests.
pub const MAX_ROSTER: usize = 24;

/// What a file of [`Results`] calls itself.
pub const FORMAT: &str = "rulec-results";

/// With the roster, all that decides the results. Its fields have the names of the flags.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub game: String,
    pub fingerprint: String,
    /// The version of rulec, since another version may give a monkey other input.
    pub rulec: String,
    pub tournament: bool,
    /// Whether each player also meets itself, which shows what the first seat is worth at its level.
    #[serde(default)]
    pub mirrors: bool,
    #[serde(with = "decimal")]
    pub seed: u64,
    /// How many seeds, in all shards together.
    pub matches: u64,
    pub swap: bool,
    pub sprt: Option<Sprt>,
    pub max_frames: u64,
    pub strict_integers: bool,
    #[serde(default)]
    pub deal_delay: [u16; 2],
    pub max_memory: usize,
    pub max_bulk_items: u64,
    pub set: Assignments,
    pub sweep: Vec<Sweep>,
    pub effects: bool,
    pub collect: BTreeSet<String>,
    pub events: BTreeSet<String>,
    pub by: Vec<String>,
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
    /// The players, each of whom plays every other.
    pub roster: Vec<Contender>,
    #[serde(rename = "tally")]
    pub census: Census,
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
    /// A plan without a sweep, `--swap` or `--sprt`.
    pub fn new(game: &Game, flags: &PlayFlags, matches: u64) -> Result<Plan> {
        let (limits, watch) = (flags.limits.limits(), &flags.watch);
        Ok(Plan {
            game: game.file_name().into(),
            fingerprint: fingerprint(game),
            rulec: env!("CARGO_PKG_VERSION").into(),
            tournament: false,
            mirrors: false,
            seed: flags.each.seed,
            matches,
            swap: false,
            sprt: None,
            max_frames: flags.each.max_frames,
            strict_integers: flags.each.strict_integers,
            deal_delay: flags.deals.deal_delay,
            max_memory: limits.memory,
            max_bulk_items: limits.bulk_items,
            set: flags.set.assignments()?,
            sweep: Vec::new(),
            effects: watch.effects || !watch.events.is_empty(),
            collect: watch.collect.iter().cloned().collect(),
            events: watch.events.iter().cloned().collect(),
            by: watch.by.clone(),
        })
    }

    pub fn of_study(game: &Game, flags: &StudyFlags, matches: u64) -> Result<Plan> {
        let plan = Plan::new(game, &flags.play, matches)?;
        Ok(Plan {
            sweep: flags.sweep.clone(),
            effects: plan.effects || flags.summary.report.is_some(),
            ..plan
        })
    }

    /// For each match of a seed, the roster indexes of player1 and player2. The legs of each pair come first, and then
    /// the mirrors, in which a player meets itself.
    pub fn seatings(&self, roster_size: usize) -> Vec<[usize; 2]> {
        let legs_of = |[first, second]: [usize; 2]| {
            self.legs()
                .iter()
                .map(move |&is_swapped| if is_swapped { [second, first] } else { [first, second] })
        };
        let mirrors = (0..roster_size).filter(|_| self.mirrors).map(|place| [place; 2]);
        pairs(roster_size).flat_map(legs_of).chain(mirrors).collect()
    }

    /// A pair plays one or two matches with each seed, called *legs*. For each leg, this says whether the seats are
    /// swapped.
    pub fn legs(&self) -> &'static [bool] {
        if self.swap { &[false, true] } else { &[false] }
    }

    pub fn settings(&self, seed: u64, seats: [&Contender; 2]) -> Settings {
        let entrants = seats.map(|seat| seat.entrant);
        let mut settings = Settings::new(seed, entrants.map(Entrant::player));
        settings.strict_integers = self.strict_integers;
        settings.visual_state = entrants.contains(&Entrant::Monkey);
        settings.effects = self.effects;
        (settings.guests, settings.deal_delay) = (Some(seats.map(Contender::guest_place)), self.deal_delay);
        (settings.limits.memory, settings.limits.bulk_items) = (self.max_memory, self.max_bulk_items);
        settings
    }

    /// The values of the swept constants, in the order of the flags.
    pub fn swept(&self, parameters: &Assignments) -> Vec<String> {
        self.sweep.iter().map(|sweep| parameters.get(&sweep.name).cloned().unwrap_or_default()).collect()
    }
}

impl Variant {
    pub fn new(
        game: &'static Game,
        parameters: Assignments,
        roster: impl Fn(&Game, &Assignments) -> Result<Vec<Contender>>,
    ) -> Result<Variant> {
        let game = parameters::apply(game, &parameters)?;
        Ok(Variant { game, roster: roster(game, &parameters)?, parameters })
    }
}

/// All of `meta.opponents`, and then the seats of `--guest`.
pub fn tournament_roster(game: &Game, guests: &[String], parameters: &Assignments) -> Result<Vec<Contender>> {
    let count = game.meta().opponents.as_ref().map_or(0, Vec::len);
    let mut roster = Vec::from_iter((0..count as u32).map(|index| Contender::new(Entrant::Cpu(index), game)));
    for (number, seat) in (1..).zip(guests) {
        roster.push(Contender::parse("--guest", &format!("guest{number}"), seat, game, parameters)?);
    }
    check_slots(&roster, parameters, "guest1: for the first --guest, guest2: for the second, and so on")?;
    match roster.len() {
        2..=MAX_ROSTER => Ok(roster),
        ..2 => Err(format!("a tournament needs two or more meta.opponents, and the game has {count}")),
        _ => Err(format!("a tournament has at most {MAX_ROSTER} players")),
    }
    .map_err(Failure::Refusal)
}

/// Every pair of places in a roster, in the order of a census.
pub fn pairs(roster_size: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..roster_size).flat_map(move |first| (first + 1..roster_size).map(move |second| [first, second]))
}
