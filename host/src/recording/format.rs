//! The lines of a replay file, as docs/formats.md describes them.

use std::collections::BTreeMap;
use std::fmt::Write;

use rulec_runtime::private::Pick;
use rulec_runtime::{Game, Input, Seat, Settings};
use serde::{Deserialize, Serialize};

use crate::arguments::MAX_DEAL_DELAY;
use crate::ending::Ending;
use crate::failure::Result;
use crate::lines::JsonLines;
use crate::parameters::{self, Assignments};
use crate::players;
use crate::text::{excerpt, fingerprint};

pub const FORMAT: &str = "rulec-replay";

/// The version of a replay file. A match is recorded in the lowest version that can hold it, so that older programs can
/// read as many replays as possible.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Inputs = 1,
    /// The file holds picks, because `controls` ran on the players' own devices.
    Picks = 2,
    /// The file holds inputs, for a match with a deal delay.
    LateDeals = 3,
}

impl Version {
    pub fn numbered(number: u64) -> Option<Version> {
        [Version::Inputs, Version::Picks, Version::LateDeals]
            .into_iter()
            .find(|&version| version as u64 == number)
    }

    /// What a seat gets in a frame that leaves it out. Its screen is upright, also in a landscape game.
    pub fn idle_input(self) -> Input {
        if self == Version::Picks { Input::of_pick(Pick::default()) } else { Input::IDLE.clone() }
    }
}

/// What the first line of every version has.
#[derive(Deserialize)]
pub struct Signature {
    pub format: String,
    pub version: u64,
}

/// The first line of a replay. Numbers that may pass 2^53 are strings, because JavaScript would round them.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    format: String,
    version: u64,
    game: String,
    fingerprint: String,
    #[serde(default, skip_serializing_if = "Assignments::is_empty")]
    parameters: Assignments,
    seed: String,
    secret_key: Option<String>,
    player1: String,
    player2: String,
    strict_integers: bool,
    visual_state: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    effects: bool,
    max_memory: usize,
    max_bulk_items: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    deal_delay: Option<[u16; 2]>,
    /// A backend's own ids. They change nothing in the match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub match_id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub users: Option<[Option<String>; 2]>,
}

/// Any line after the first: inputs if it has `frame`, and a checkpoint if it has `frames`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `frame` or `frames`")]
pub struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player1: Option<Input>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player2: Option<Input>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picks: Option<BTreeMap<Seat, Pick>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checksum: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trail: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
}

/// Why a server ended a match that its rules had not.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stop {
    pub reason: String,
    pub winner: Option<Seat>,
}

impl Header {
    pub fn new(game: &Game, settings: &Settings, parameters: &Assignments, version: Version) -> Header {
        let [player1, player2] = settings.players.map(players::spell);
        Header {
            format: FORMAT.into(),
            version: version as u64,
            game: game.file_name().into(),
            fingerprint: fingerprint(game),
            parameters: parameters.clone(),
            seed: settings.seed.to_string(),
            secret_key: settings.secret_key.map(|key| hex(&key)),
            player1,
            player2,
            strict_integers: settings.strict_integers,
            visual_state: settings.visual_state,
            effects: settings.effects,
            max_memory: settings.limits.memory,
            max_bulk_items: settings.limits.bulk_items,
            deal_delay: (version == Version::LateDeals).then_some(settings.deal_delay),
            match_id: None,
            users: None,
        }
    }

    /// The game with the recorded parameters. `origin` is at the header's line.
    pub fn game(&self, game: &'static Game, is_edited: bool, origin: &JsonLines) -> Result<&'static Game> {
        let fingerprint = fingerprint(game);
        if self.fingerprint != fingerprint && !is_edited {
            return Err(origin.refuse(format_args!(
                "this was recorded with another game, or another version of this one: {} (fingerprint {}), \
                 and not {} ({fingerprint}); --edited plays it all the same",
                excerpt(&self.game),
                excerpt(&self.fingerprint),
                excerpt(game.file_name()),
            )));
        }
        parameters::apply(game, &self.parameters)
    }

    pub fn settings(&self, game: &Game, origin: &JsonLines) -> Result<Settings> {
        let seed = self.seed.parse().map_err(|_| origin.refuse("`seed` must be from 0 to 2^64 - 1"))?;
        let player = |text| players::parse(&format!("{}:", origin.place()), text, game);
        let mut settings = Settings::new(seed, [player(&self.player1)?, player(&self.player2)?]);
        let bad_key = || origin.refuse("`secretKey` must be 64 hexadecimal digits, or null");
        settings.secret_key =
            self.secret_key.as_deref().map(|key| unhex_exactly(key).ok_or_else(bad_key)).transpose()?;
        settings.strict_integers = self.strict_integers;
        settings.visual_state = self.visual_state;
        settings.effects = self.effects;
        settings.limits.memory = self.max_memory;
        settings.limits.bulk_items = self.max_bulk_items;
        settings.deal_delay = self.deal_delay.unwrap_or_default();
        if !settings.deal_delay.is_sorted() || settings.deal_delay[1] > MAX_DEAL_DELAY {
            return Err(origin.refuse(format_args!(
                "`dealDelay` must be two ascending numbers from 0 to {MAX_DEAL_DELAY}"
            )));
        }
        Ok(settings)
    }
}

/// The *mark* of a frame: the low two bytes of its checksum. A trail is a list of marks, one for each frame.
pub fn mark_of(checksum: u64) -> [u8; 2] {
    (checksum as u16).to_be_bytes()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| {
        write!(text, "{byte:02x}").expect("a String takes any text");
        text
    })
}

pub fn unhex(text: &str) -> Option<Vec<u8>> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let (pairs, rest) = text.as_bytes().as_chunks::<2>();
    let bytes = pairs.iter().map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8));
    rest.is_empty().then(|| bytes.collect())?
}

pub fn unhex_exactly<const N: usize>(text: &str) -> Option<[u8; N]> {
    unhex(text)?.try_into().ok()
}
