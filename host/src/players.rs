//! Players as the command line and people name them.

use rulec_runtime::{Game, Opponent, Player};

use crate::failure::{Failure, Result};
use crate::text::excerpt;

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
    match (player, &game.meta().opponents) {
        (Player::Cpu(index), Some(opponents)) if let Some(opponent) = opponents.get(index as usize) => {
            format!("{} ({})", spell(player), excerpt(&opponent.name))
        }
        _ => spell(player),
    }
}
