//! All that `bench` finds out, in the shape of its JSON. Times are in seconds.

use rulec_runtime::GameError;
use rulec_runtime::private::{Budget, findings};
use serde::{Deserialize, Serialize};

use super::batch::{Batch, Round};
use crate::arguments::{DEFAULT_SERVER_MEMORY, parse_size};

pub const FORMAT: &str = "rulec-bench";
pub const VERSION: u32 = 1;

/// The result of `bench`. When an earlier one is read for `--baseline`, only the fields to be compared are read.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Measured {
    pub format: String,
    pub version: u32,
    pub file: String,
    pub fingerprint: String,
    pub played: Played,
    pub ticks: u64,
    pub errors: u64,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub first_error: Option<FirstError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    pub heap_bytes: usize,
    #[serde(skip_deserializing)]
    pub server_memory: ServerMemory,
    pub budget: Spending,
    #[serde(skip_deserializing)]
    pub slow_places: Vec<SlowPlace>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub against: Vec<Rival>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
}

/// The flags that choose the matches.
#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Played {
    pub matches: u64,
    /// The first seed. It is a string, because JavaScript would round so large a number.
    pub seed: String,
    pub p1: String,
    pub p2: String,
    pub max_frames: u64,
}

/// How the heap's size compares with the memory limit that `serve` sets by default.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ServerMemory {
    pub limit: usize,
    /// Whether the heap took half of the limit or more. Other seeds, longer matches or human players may well need the
    /// other half.
    pub is_near: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Moment {
    pub seed: String,
    pub frame: u64,
}

#[derive(Serialize)]
pub struct FirstError {
    #[serde(flatten)]
    pub at: Moment,
    #[serde(flatten, serialize_with = "error_fields")]
    pub error: GameError,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Timing {
    pub seconds: f64,
    pub ticks_per_second: f64,
    pub matches_per_second: f64,
    pub parts: Vec<Part>,
    pub frames: Option<Frames>,
}

/// The time spent in one entry point, or in physics.
#[derive(Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub calls: u64,
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frames {
    pub median: f64,
    pub p99: f64,
    pub worst: f64,
    pub worst_at: Moment,
    /// The median time of a save and a restore together.
    pub snapshot: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spending {
    pub limit: u64,
    pub top_level: u64,
    pub costliest: Vec<Costliest>,
}

#[derive(Serialize, Deserialize)]
pub struct Costliest {
    pub entry: String,
    pub spent: u64,
    #[serde(flatten)]
    pub at: Moment,
    /// What all calls of this entry point have spent together.
    pub total: u64,
}

#[derive(Serialize)]
pub struct SlowPlace {
    pub kind: &'static str,
    pub reason: &'static str,
    pub advice: &'static str,
    #[serde(skip)]
    pub cost: u32,
    pub lines: Vec<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub spent: u64,
    /// The functions, costliest first. `lines` is sorted in the same way.
    pub functions: Vec<FunctionCost>,
    pub lines: Vec<LineCost>,
    pub never_ran: Vec<u32>,
    /// The lines on which a statement of a function starts, in ascending order.
    #[serde(skip)]
    pub counted_lines: Vec<u32>,
}

#[derive(Serialize)]
pub struct FunctionCost {
    pub name: String,
    pub line: u32,
    pub calls: u64,
    /// What the function itself has spent, not counting the functions that it calls.
    pub spent: u64,
}

#[derive(Serialize)]
pub struct LineCost {
    pub line: u32,
    pub spent: u64,
}

/// How a JavaScript engine did on the same matches.
#[derive(Serialize)]
pub struct Rival {
    pub engine: String,
    pub seconds: f64,
    /// The engine's time divided by rulec's.
    pub ratio: f64,
    /// The first match that ended differently on the engine.
    pub difference: Option<String>,
}

#[derive(Serialize)]
pub struct Comparison {
    /// Why the figures may not be comparable.
    pub note: Option<String>,
    pub changes: Vec<Change>,
}

#[derive(Serialize)]
pub struct Change {
    pub name: String,
    pub unit: Unit,
    pub before: f64,
    pub after: f64,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Count,
    Seconds,
    Bytes,
}

/// What playing the matches call by call has found.
#[derive(Default)]
pub struct Parts {
    pub costliest: Vec<Costliest>,
    pub heap_bytes: usize,
    pub ticks: u64,
    pub errors: u64,
    pub first_error: Option<FirstError>,
}

impl Measured {
    /// Fills in the figures that `bench` reports both with and without `--profile`.
    pub fn new(batch: &Batch, parts: Parts) -> Measured {
        let ([p1, p2], findings) = (batch.entrants.map(|entrant| entrant.spell()), batch.game.findings());
        let (matches, seed, max_frames) = (batch.matches, batch.settings.seed.to_string(), batch.max_frames);
        let place = |&findings::SlowPlace { kind, reason, advice, cost, lines }| SlowPlace {
            kind,
            reason,
            advice,
            cost,
            lines: lines.into(),
        };
        Measured {
            format: FORMAT.into(),
            version: VERSION,
            file: batch.game.file_name().into(),
            fingerprint: crate::text::fingerprint(batch.game),
            played: Played { matches, seed, p1, p2, max_frames },
            ticks: parts.ticks,
            errors: parts.errors,
            first_error: parts.first_error,
            timing: None,
            heap_bytes: parts.heap_bytes,
            server_memory: ServerMemory::new(parts.heap_bytes),
            budget: Spending {
                limit: Budget::LIMIT as u64,
                top_level: findings.top_level_spent,
                costliest: parts.costliest,
            },
            slow_places: findings.slow_places.iter().map(place).collect(),
            profile: None,
            against: Vec::new(),
            baseline: None,
        }
    }
}

impl ServerMemory {
    fn new(heap_bytes: usize) -> ServerMemory {
        let limit = parse_size(DEFAULT_SERVER_MEMORY).expect("the default is a size");
        ServerMemory { limit, is_near: heap_bytes >= limit / 2 }
    }
}

impl Moment {
    pub fn new(seed: u64, frame: u64) -> Moment {
        Moment { seed: seed.to_string(), frame }
    }
}

impl Timing {
    pub fn new(Round { seconds, endings }: &Round, parts: Vec<Part>, frames: Option<Frames>) -> Timing {
        let ticks: u64 = endings.iter().map(|ending| ending.ticks).sum();
        let (ticks_per_second, matches_per_second) = (ticks as f64 / seconds, endings.len() as f64 / seconds);
        Timing { seconds: *seconds, ticks_per_second, matches_per_second, parts, frames }
    }
}

impl Part {
    pub fn mean(&self) -> f64 {
        self.seconds / self.calls.max(1) as f64
    }
}

fn error_fields<S: serde::Serializer>(error: &GameError, serializer: S) -> Result<S::Ok, S::Error> {
    crate::json::ErrorFields::from(error).serialize(serializer)
}
