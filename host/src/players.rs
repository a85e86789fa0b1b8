//! Players as the command line and people name them.

use clap::Args;
use rulec_runtime::{Game, Opponent, Player};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::text::excerpt;

#[derive(Args)]
pub struct SeatFlags {
    /// Who is player1: cpu:INDEX or cpu:NAME from meta.opponents, human, or monkey for random input
    #[arg(long, value_name = "SEAT", default_value = "cpu:0")]
    p1: String,
    /// Who is player2
    #[arg(long, value_name = "SEAT", default_value = "cpu:0")]
    p2: String,
}

impl SeatFlags {
    pub fn parse(&self, game: &Game) -> Result<[Entrant; 2]> {
        Ok([Entrant::parse("--p1", &self.p1, game)?, Entrant::parse("--p2", &self.p2, game)?])
    }
}

/// Whom the command line can seat. To the game, a monkey is a person.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entrant {
    Cpu(u32),
    Human,
    Monkey,
}

impl Entrant {
    pub fn parse(origin: &str, text: &str, game: &Game) -> Result<Entrant> {
        if text == "monkey" {
            return Ok(Entrant::Monkey);
        }
        if text != "human" && !text.starts_with("cpu:") {
            let seats = "a seat is human, cpu:INDEX or cpu:NAME, or monkey for random input";
            return Err(Failure::Refusal(format!("{origin} {}: {seats}", excerpt(text))));
        }
        parse(origin, text, game).map(Entrant::of)
    }

    pub fn of(player: Player) -> Entrant {
        match player {
            Player::Person => Entrant::Human,
            Player::Cpu(index) => Entrant::Cpu(index),
        }
    }

    pub fn player(self) -> Player {
        match self {
            Entrant::Cpu(index) => Player::Cpu(index),
            Entrant::Human | Entrant::Monkey => Player::Person,
        }
    }

    /// The text that `parse` reads.
    pub fn spell(self) -> String {
        if self == Entrant::Monkey { "monkey".into() } else { spell(self.player()) }
    }
}

/// Reads `human`, `cpu:INDEX` or `cpu:NAME`. `origin` is where the text came from.
pub fn parse(origin: &str, text: &str, game: &Game) -> Result<Player> {
    let refuse = |reason: String| Failure::Refusal(format!("{origin} {}: {reason}", excerpt(text)));
    if text == "human" {
        return Ok(Player::Person);
    }
    let Some(wanted) = text.strip_prefix("cpu:") else {
        return Err(refuse("a seat is human, cpu:INDEX or cpu:NAME".into()));
    };
    let index = wanted.parse::<u32>().ok();
    let Some(opponents) = &game.meta().opponents else {
        let reason = "the game has no meta.opponents, so a CPU is cpu:0 to cpu:4294967295";
        return index.map(Player::Cpu).ok_or_else(|| refuse(reason.into()));
    };
    let index =
        index.filter(|&index| (index as usize) < opponents.len()).or_else(|| named(wanted, opponents));
    index.map(Player::Cpu).ok_or_else(|| refuse(no_such_opponent(game, opponents.len())))
}

fn named(name: &str, opponents: &[Opponent]) -> Option<u32> {
    let exact = opponents.iter().position(|opponent| opponent.name == name);
    let loose = || opponents.iter().position(|opponent| opponent.name.eq_ignore_ascii_case(name));
    exact.or_else(loose).map(|index| index as u32)
}

fn no_such_opponent(game: &Game, count: usize) -> String {
    let all: Vec<_> = (0..count as u32).map(|index| describe(Player::Cpu(index), game)).collect();
    format!("no such opponent; the game has {}", if all.is_empty() { "none".into() } else { all.join(", ") })
}

/// The text that `parse` reads.
pub fn spell(player: Player) -> String {
    match player {
        Player::Person => "human".into(),
        Player::Cpu(index) => format!("cpu:{index}"),
    }
}

/// With the opponent's name, if it has one.
pub fn describe(player: Player, game: &Game) -> String {
    match opponent(player, game) {
        Some(opponent) => format!("{} ({})", spell(player), excerpt(&opponent.name)),
        None => spell(player),
    }
}

/// A CPU's entry in `meta.opponents`.
pub fn opponent(player: Player, game: &Game) -> Option<&Opponent> {
    let Player::Cpu(index) = player else { return None };
    game.meta().opponents.as_ref()?.get(index as usize)
}
