//! Players as the command line and people name them.

use clap::Args;
use rulec_runtime::{Game, Opponent, Player};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::text::excerpt;

#[derive(Args)]
pub struct SeatFlags {
    /// Who is player1: cpu:INDEX or cpu:NAME from meta.opponents, human, monkey for random input, or
    /// another file's CPU, as in old.js:cpu:2
    #[arg(long, value_name = "SEAT", default_value = "cpu:0")]
    pub p1: String,
    /// Who is player2
    #[arg(long, value_name = "SEAT", default_value = "cpu:0")]
    pub p2: String,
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
        if split_file(text).is_some() {
            let cause = "only run, sim, tournament and tune can seat the `bot` of another file";
            return Err(Failure::Refusal(format!("{origin} {}: {cause}", excerpt(text))));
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

/// Takes `old.js:cpu:2` apart into `old.js` and `cpu:2`.
pub fn split_file(seat: &str) -> Option<(&str, &str)> {
    let at = seat.find(":cpu:").filter(|_| !seat.starts_with("cpu:"))?;
    Some((&seat[..at], &seat[at + 1..]))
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
    let names = Vec::from_iter(opponents.iter().map(|opponent| &*opponent.name));
    find_opponent(wanted, &names, "the game").map(Player::Cpu).map_err(refuse)
}

/// The index that `wanted` is, or that of the opponent which it names. `owner` is who has these opponents.
pub fn find_opponent(wanted: &str, names: &[&str], owner: &str) -> std::result::Result<u32, String> {
    let index = wanted.parse::<u32>().ok().map(|index| index as usize).filter(|&index| index < names.len());
    let exact = || names.iter().position(|&name| name == wanted);
    let loose = || names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    index.or_else(exact).or_else(loose).map(|index| index as u32).ok_or_else(|| {
        let all = Vec::from_iter(
            names.iter().enumerate().map(|(index, name)| format!("cpu:{index} ({})", excerpt(name))),
        );
        format!(
            "no such opponent; {owner} has {}",
            if all.is_empty() { "none".into() } else { all.join(", ") }
        )
    })
}

/// The text that `parse` reads.
pub fn spell(player: Player) -> String {
    match player {
        Player::Person => "human".into(),
        Player::Cpu(index) => format!("cpu:{index}"),
    }
}

/// Like [`spell`], but adds the opponent's name if it has one.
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
