//! The flags that several commands share, and the match that they describe.

use clap::Args;
use rulec_runtime::{Game, Limits, Match, Player, Settings};

use crate::failure::{Failure, Result};
use crate::parameters::Assignments;
use crate::text;

/// The default of `--max-memory` for `serve`.
pub const DEFAULT_SERVER_MEMORY: &str = "64M";
/// The longest `--deal-delay` in ticks, which is a minute.
pub const MAX_DEAL_DELAY: u16 = 1800;
/// The default of `--max-frames`, which is an hour of play.
pub const DEFAULT_MAX_FRAMES: u64 = 108_000;

#[derive(Args, Clone)]
pub struct MatchFlags {
    /// Decides all chance: 0 to 2^64 - 1
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    pub seed: u64,
    /// End a match as a timeout after this many frames (30 a second)
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_FRAMES, allow_negative_numbers = true)]
    pub max_frames: u64,
    /// Make a result outside ±(2^53 - 1) an error, instead of letting it drift
    #[arg(long)]
    pub strict_integers: bool,
}

#[derive(Args, Clone)]
pub struct DealFlags {
    /// Let each deal and show come N ticks late, as between two people; 2..8 draws each delay from the seed
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_delay)]
    pub deal_delay: [u16; 2],
}

#[derive(Args)]
pub struct OutputFlags {
    /// Print the result as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Print a line of JSON for each played frame, and then the result
    #[arg(long)]
    pub trace: bool,
    /// Print only the explanation of an error in this frame; for a compiled program that asks `rulec`
    #[arg(long, value_name = "FRAME", hide = true)]
    pub explain: Option<u64>,
}

impl OutputFlags {
    pub fn is_json(&self) -> bool {
        self.json || self.trace
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// The most memory for one match: bytes, or with K, M or G
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = parse_size)]
    max_memory: usize,
    /// The most items that one call may copy or search with slice, indexOf and the like
    #[arg(long, value_name = "N", default_value_t = Limits::default().bulk_items)]
    max_bulk_items: u64,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.memory, limits.bulk_items) = (self.max_memory, self.max_bulk_items);
        limits
    }
}

impl MatchFlags {
    /// The settings of a match that nobody watches.
    pub fn settings(&self, players: [Player; 2], limits: &LimitFlags) -> Settings {
        let mut settings = Settings::new(self.seed, players);
        settings.strict_integers = self.strict_integers;
        settings.visual_state = false;
        settings.effects = false;
        settings.limits = limits.limits();
        settings
    }
}

/// The flags that reproduce these settings' limits, strict integers and deal delay. Defaults are left out.
pub fn unusual_flags(settings: &Settings) -> Vec<String> {
    let (own, default) = (settings.limits, Limits::default());
    let limits = [
        ("--max-memory", own.memory as u64, default.memory as u64),
        ("--max-bulk-items", own.bulk_items, default.bulk_items),
    ];
    let changed = limits.into_iter().filter(|(_, value, default)| value != default);
    let words = changed.flat_map(|(flag, value, _)| [flag.into(), value.to_string()]);
    let delay = spell_delay(settings.deal_delay).into_iter().flat_map(|delay| ["--deal-delay".into(), delay]);
    words.chain(delay).chain(settings.strict_integers.then(|| "--strict-integers".into())).collect()
}

/// Writes a delay as `--deal-delay` takes it, or gives `None` if there is no delay.
pub fn spell_delay([least, most]: [u16; 2]) -> Option<String> {
    (most > 0).then(|| if least == most { most.to_string() } else { format!("{least}..{most}") })
}

fn parse_delay(text: &str) -> std::result::Result<[u16; 2], String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most @ ..=MAX_DEAL_DELAY)) if least <= most => Ok([least, most]),
        _ => Err(format!("expected ticks from 0 to {MAX_DEAL_DELAY}, such as 5, or a range, such as 2..8")),
    }
}

/// The flags with which `run` plays the same match again. Flags that are at their default are left out.
pub fn flags_of_match(settings: &Settings, seats: [String; 2], set: &Assignments) -> Vec<String> {
    let seats = ["--p1", "--p2"].into_iter().zip(seats).filter(|(_, seat)| seat != "cpu:0");
    let mut flags = Vec::from_iter((settings.seed != 1).then(|| ("--seed", settings.seed.to_string())));
    flags.extend(seats);
    flags.extend(set.iter().map(|(name, value)| ("--set", format!("{name}={value}"))));
    flags.into_iter().flat_map(|(flag, value)| [flag.into(), value]).chain(unusual_flags(settings)).collect()
}

/// Starts a match, or says why these settings allow none.
pub fn start(game: &'static Game, settings: &Settings) -> Result<Match> {
    Match::new(game, settings).map_err(|error| match error {
        rulec_runtime::Error::Game(error) => Failure::Refusal(text::game_error(game, &error)),
        other => other.into(),
    })
}

pub fn parse_size(text: &str) -> std::result::Result<usize, &'static str> {
    let (digits, unit) =
        text.split_at(text.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.to_ascii_uppercase().as_str() {
        "" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let size =
        digits.parse::<usize>().ok().zip(shift).and_then(|(count, shift)| count.checked_mul(1 << shift));
    size.ok_or("expected a size such as 65536, 512K, 64M or 2G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_a_unit() {
        assert_eq!(["12", "2k", "64MB"].map(parse_size), [Ok(12), Ok(2048), Ok(64 << 20)]);
        assert_eq!(parse_size("1G"), Ok(Limits::default().memory));
        assert!(
            ["", "G", "1.5G", "-1", "99999999999999999G"].map(parse_size).iter().all(|size| size.is_err())
        );
    }
}
