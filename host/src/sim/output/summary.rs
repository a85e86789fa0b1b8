//! The figures of a run. With `--json` they are printed as they are here.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::contender::Contender;
use crate::sim::baseline::Comparison;
use crate::sim::goal::Reading;
use crate::sim::plan::{Point, Results};
use crate::sim::shard::Shard;
use crate::sim::statistics::estimate::Estimate;
use crate::sim::statistics::sprt::Standing;
use crate::sim::values::Scalar;

pub struct Summary<'run> {
    pub results: &'run Results,
    pub totals: Counts,
    /// The figures of each point, in the order of the grid.
    pub points: Vec<Findings<'run>>,
    pub ranking: Option<Ranking>,
    pub baseline: Option<Comparison>,
}

/// What `--rank` makes of a sweep.
pub struct Ranking {
    /// The goal, as it was typed.
    pub goal: String,
    /// The places in the grid, the best first, each with what the goal has read there.
    pub order: Vec<(usize, Vec<Reading>)>,
}

impl<'run> Summary<'run> {
    /// The points in the order of `--rank`, or else of the grid.
    pub fn ranked(&self) -> impl Iterator<Item = &Findings<'run>> {
        (0..self.points.len())
            .map(|place| &self.points[self.ranking.as_ref().map_or(place, |it| it.order[place].0)])
    }
}

#[derive(Serialize)]
pub struct Counts {
    pub matches: u64,
    pub wins: Seats<u64>,
    pub draws: u64,
    pub timeouts: u64,
    pub errors: u64,
    pub ticks: i128,
}

#[derive(Serialize)]
pub struct Seats<Value> {
    pub player1: Value,
    pub player2: Value,
}

/// The figures of one point.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Findings<'run> {
    #[serde(skip)]
    pub point: &'run Point,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub parameters: BTreeMap<&'run str, Scalar>,
    pub seeds: u64,
    /// `None` if the seeds were too few to tell.
    pub seed_matters: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repeats: Vec<Repeat<'run>>,
    #[serde(flatten)]
    pub counts: Counts,
    pub win_rates: Seats<Option<Estimate>>,
    pub draw_rate: Option<Estimate>,
    pub timeout_rate: Option<Estimate>,
    pub error_rate: Option<Estimate>,
    /// The first seat's advantage. `None` if it cannot be told apart from the strength of whoever sits there.
    pub first_seat: Option<Lead>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first_seat_by_level: Vec<Level<'run>>,
    #[serde(flatten)]
    pub contest: Contest<'run>,
    pub lengths: Distribution<'run>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<&'run BTreeMap<String, u64>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub collected: Distributions<'run>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub events: BTreeMap<&'run str, EventFindings<'run>>,
    pub failures: Vec<Repeatable<'run>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_error: Option<Incident<'run>>,
}

/// A seating that has had few distinct matches in its first seeds.
#[derive(Serialize)]
pub struct Repeat<'run> {
    pub player1: Identity<'run>,
    pub player2: Identity<'run>,
    pub distinct: usize,
    pub seeds: u64,
}

/// The matches of one player against itself.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Level<'run> {
    #[serde(flatten)]
    pub who: Identity<'run>,
    pub wins: Seats<u64>,
    pub draws: u64,
    pub timeouts: u64,
    pub errors: u64,
    /// The first seat's lead.
    #[serde(flatten)]
    pub lead: Lead,
    pub seed_matters: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Identity<'run>(pub &'run Contender);

#[derive(Serialize)]
pub struct Lead {
    pub score: Option<Estimate>,
    pub elo: Option<Estimate>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Contest<'run> {
    Duel(Box<Duel<'run>>),
    Tournament { ratings: Vec<Rating<'run>>, matrix: Vec<Vec<Option<f64>>>, meetings: Vec<Duel<'run>> },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Duel<'run> {
    pub sides: [Side<'run>; 2],
    /// The first side's lead.
    #[serde(flatten)]
    pub lead: Lead,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairs: Option<[u64; 5]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Standing>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Side<'run> {
    #[serde(flatten)]
    pub who: Identity<'run>,
    pub wins: u64,
    pub win_rate: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Rating<'run> {
    #[serde(flatten)]
    pub who: Identity<'run>,
    pub declared: Option<i64>,
    /// `None` for someone who finished no pair of matches.
    pub fitted: Option<Estimate>,
}

pub type Distributions<'run> = BTreeMap<&'run str, Distribution<'run>>;

#[derive(Serialize)]
pub struct Distribution<'run> {
    pub count: u64,
    pub mean: Option<f64>,
    pub sd: Option<f64>,
    pub se: Option<f64>,
    pub min: Option<i64>,
    pub p5: Option<i64>,
    pub p25: Option<i64>,
    pub median: Option<i64>,
    pub p75: Option<i64>,
    pub p95: Option<i64>,
    pub max: Option<i64>,
    /// How many values there were, numbers and texts together.
    #[serde(skip)]
    pub occurrences: u64,
    /// How often each text was the value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<&'run BTreeMap<String, u64>>,
}

#[derive(Serialize)]
pub struct EventFindings<'run> {
    pub count: u64,
    pub keys: Distributions<'run>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupFindings<'run>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GroupFindings<'run> {
    pub by: &'run [Option<Scalar>],
    pub count: u64,
    /// This group's share of all events with the same name.
    pub share: f64,
    /// If `--by` has several keys, this group's share of the events that agree with it in all keys but the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share_within: Option<f64>,
    /// The keys that have had a number.
    pub keys: Distributions<'run>,
    /// The keys that have had only texts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub texts: Distributions<'run>,
}

#[derive(Serialize)]
pub struct Incident<'run> {
    /// The match's seed. It is a string, because JavaScript would round so large a number.
    pub seed: String,
    pub kind: &'run str,
    /// The file's name, given only for an error in the `bot` of another file. So is `code`, the text of the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'run str>,
    pub line: Option<u32>,
    #[serde(skip)]
    pub code: Option<&'run str>,
    pub message: &'run str,
}

#[derive(Serialize)]
pub struct Repeatable<'run> {
    pub count: u64,
    #[serde(flatten)]
    pub first: Incident<'run>,
    pub command: String,
    /// The command that opens that match in the inspector. There is none if a seat has the `bot` of another file, which
    /// the inspector cannot play.
    pub inspect: Option<String>,
}

impl Identity<'_> {
    pub fn label(self) -> String {
        self.0.label()
    }
}

impl Serialize for Identity<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("seat", &self.0.spell())?;
        fields.serialize_entry("name", &self.0.name)?;
        self.0.slot().map_or(Ok(()), |slot| fields.serialize_entry("slot", slot))?;
        fields.end()
    }
}

/// What `--json` prints, for gates and goals to read. JSON has `null` for the infinite Elo of a clean sweep, which
/// would meet no condition, so here it is ±9999.
pub fn figures_of(findings: &impl Serialize) -> Value {
    fn bound_elo(json: &mut Value) {
        for end in ["value", "low", "high"] {
            let score = json.get("score").and_then(|score| score.get(end)?.as_f64());
            let elo = json.get_mut("elo").and_then(|elo| elo.get_mut(end)).filter(|elo| elo.is_null());
            score
                .zip(elo)
                .into_iter()
                .for_each(|(score, elo)| *elo = if score > 0.5 { 9999 } else { -9999 }.into());
        }
        match json {
            Value::Object(members) => members.values_mut().for_each(bound_elo),
            Value::Array(items) => items.iter_mut().for_each(bound_elo),
            _ => {}
        }
    }
    // Going through the text lets a total be wider than 64 bits.
    let text = serde_json::to_string(findings).unwrap_or_default();
    let mut figures = serde_json::from_str(&text).unwrap_or_default();
    bound_elo(&mut figures);
    figures
}

/// A sweep has its totals and a list; anything else is one point.
impl Serialize for Summary<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'line, Body> {
            #[serde(flatten)]
            body: Body,
            #[serde(skip_serializing_if = "Option::is_none")]
            sweep: Option<Vec<&'line Findings<'line>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            baseline: Option<&'line Comparison>,
            /// The first seed, as a string.
            seed: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            shard: Option<Shard>,
            interrupted: bool,
            seconds: f64,
        }
        let Results { ref plan, shard, interrupted, seconds, .. } = *self.results;
        let seed = plan.seed.wrapping_add(shard.part_of(plan.matches).start).to_string();
        let (shard, baseline) = (Some(shard).filter(|&shard| shard != Shard::WHOLE), self.baseline.as_ref());
        if plan.sweep.is_empty() {
            Line { body: &self.points[0], sweep: None, baseline, seed, shard, interrupted, seconds }
                .serialize(serializer)
        } else {
            let sweep = Some(self.ranked().collect());
            Line { body: &self.totals, sweep, baseline, seed, shard, interrupted, seconds }
                .serialize(serializer)
        }
    }
}
