//! The figures of a run. With `--json` they are printed as they are here.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::sim::plan::{Contender, Point, Results};
use crate::sim::shard::Shard;
use crate::sim::statistics::estimate::Estimate;
use crate::sim::statistics::sprt::Standing;
use crate::sim::values::Scalar;

pub struct Summary<'run> {
    pub results: &'run Results,
    pub totals: Counts,
    pub points: Vec<Findings<'run>>,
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
    #[serde(flatten)]
    pub counts: Counts,
    pub win_rates: Seats<Option<Estimate>>,
    pub draw_rate: Option<Estimate>,
    /// `None` where the seat cannot be told from who sits in it.
    pub first_seat: Option<Lead>,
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
    /// The first side's.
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
    #[serde(flatten, serialize_with = "identify")]
    pub who: &'run Contender,
    pub wins: u64,
    pub win_rate: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Rating<'run> {
    #[serde(flatten, serialize_with = "identify")]
    pub who: &'run Contender,
    pub declared: Option<i64>,
    /// `None` for someone who finished no pair of matches.
    pub fitted: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Mean {
    pub count: u64,
    pub mean: Option<f64>,
    pub sd: Option<f64>,
    pub se: Option<f64>,
}

pub type Distributions<'run> = BTreeMap<&'run str, Distribution<'run>>;

#[derive(Serialize)]
pub struct Distribution<'run> {
    #[serde(flatten)]
    pub mean: Mean,
    pub min: Option<i64>,
    pub p5: Option<i64>,
    pub p25: Option<i64>,
    pub median: Option<i64>,
    pub p75: Option<i64>,
    pub p95: Option<i64>,
    pub max: Option<i64>,
    /// Of numbers and texts together.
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
pub struct GroupFindings<'run> {
    pub by: &'run [Option<Scalar>],
    pub count: u64,
    pub keys: BTreeMap<&'run str, Mean>,
}

#[derive(Serialize)]
pub struct Incident<'run> {
    /// A string, because JavaScript would round it.
    pub seed: String,
    pub kind: &'run str,
    pub line: Option<u32>,
    pub message: &'run str,
}

#[derive(Serialize)]
pub struct Repeatable<'run> {
    pub count: u64,
    #[serde(flatten)]
    pub first: Incident<'run>,
    pub command: String,
    /// Opens that match in the inspector.
    pub inspect: String,
}

fn identify<S: Serializer>(who: &&Contender, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("seat", Some(who.entrant.spell())), ("name", who.name.clone())])
}

/// A sweep has its totals and a list; anything else is one point.
impl Serialize for Summary<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'line, Body> {
            #[serde(flatten)]
            body: Body,
            #[serde(skip_serializing_if = "Option::is_none")]
            sweep: Option<&'line [Findings<'line>]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            shard: Option<Shard>,
            interrupted: bool,
            seconds: f64,
        }
        let Results { ref plan, shard, interrupted, seconds, .. } = *self.results;
        let shard = Some(shard).filter(|&shard| shard != Shard::WHOLE);
        if plan.sweep.is_empty() {
            Line { body: &self.points[0], sweep: None, shard, interrupted, seconds }.serialize(serializer)
        } else {
            Line { body: &self.totals, sweep: Some(&self.points), shard, interrupted, seconds }
                .serialize(serializer)
        }
    }
}
