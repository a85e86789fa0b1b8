//! Result files, as docs/formats.md describes them, and how those of shards become one result.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use rulec_runtime::Game;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::plan::{FORMAT, MAX_ROSTER, Point, Results, pairs};
use super::shard::Shard;
use super::statistics::Merge;
use crate::failure::{Failure, Result};
use crate::text::{excerpt, file_name, fingerprint, utf8};

const VERSION: u64 = 2;
const MAX_MISSING_SHOWN: usize = 20;

/// Every version has the first two fields.
#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: u64,
    checksum: Option<String>,
    results: Option<Box<RawValue>>,
}

fn checksum(results: &RawValue) -> String {
    format!("{:016x}", xxh3_64(results.get().as_bytes()))
}

pub fn print(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let results = to_raw_value(results)?;
    let checksum = Some(checksum(&results));
    let envelope = Envelope { format: FORMAT.into(), version: VERSION, checksum, results: Some(results) };
    serde_json::to_writer(&mut *out, &envelope)?;
    out.write_all(b"\n")
}

fn read(path: &Path) -> Result<Results> {
    let parsed =
        File::open(path).map_err(|error| error.to_string()).and_then(|file| parse(BufReader::new(file)));
    parsed.map_err(|cause| Failure::Refusal(format!("cannot merge {}: {cause}", file_name(path))))
}

/// Reads JSON, or says what is wrong with the file. `other_kind` is what to say if it holds something else.
pub fn read_json<Json: DeserializeOwned>(
    mut file: impl BufRead,
    other_kind: &str,
) -> std::result::Result<Json, String> {
    let start = file.fill_buf().map_err(|error| error.to_string())?;
    // The file may be huge, so only its first bytes are decoded here. They are the mark, or the opening brace.
    let start = &start[..start.iter().take(3).take_while(|&&byte| byte != b'{').count()];
    let bom = start.len() - utf8(start)?.len();
    file.consume(bom);
    serde_json::from_reader(file).map_err(|error| match error {
        _ if error.is_io() => error.to_string(),
        _ if error.is_eof() => "it is empty or cut off".into(),
        _ => other_kind.into(),
    })
}

/// Reads a result file of any version, or says what is wrong with it.
pub fn parse(file: impl BufRead) -> std::result::Result<Results, String> {
    let other_kind = "it is not a result file; `sim --out FILE` writes one";
    let envelope: Envelope = read_json(file, other_kind)?;
    let Envelope { format, version, checksum: stored, results } = envelope;
    if format != FORMAT {
        return Err(other_kind.into());
    }
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "it has format version {version}, and this program reads only versions 1 to {VERSION}; \
             build the game with a newer rulec"
        ));
    }
    let results =
        results.filter(|results| stored == Some(checksum(results))).and_then(|results| match version {
            1 => serde_json::from_value(upgraded(serde_json::from_str(results.get()).ok()?)?).ok(),
            _ => serde_json::from_str(results.get()).ok(),
        });
    results.filter(is_well_formed).ok_or_else(|| "it is damaged, or has been edited".into())
}

/// Converts results of version 1. That version stored a fault's seats instead of their indexes in the roster, and only
/// the moments of each key in a group.
fn upgraded(mut results: Value) -> Option<Value> {
    fn items<'json>(json: &'json mut Value, pointer: &str) -> Option<&'json mut Vec<Value>> {
        json.pointer_mut(pointer)?.as_array_mut()
    }
    for point in items(&mut results, "/points")? {
        let roster = items(point, "/roster")?.clone();
        for fault in items(point, "/tally/faults")? {
            let place = |seat: &Value| roster.iter().position(|contender| contender["entrant"] == *seat);
            let places = json!([place(fault.pointer("/seats/0")?)?, place(fault.pointer("/seats/1")?)?]);
            fault.as_object_mut()?.insert("places".into(), places);
        }
        for events in items(point, "/tally/events/entries")? {
            for group in items(events, "/1/groups/entries")? {
                for key in items(group, "/1/keys/entries")? {
                    let moments = key.get_mut(1)?;
                    let numbers = json!({ "moments": moments, "min": null, "max": null, "histogram": {} });
                    *moments = json!({ "count": moments["count"], "numbers": numbers, "texts": { "entries": [], "cut": false } });
                }
            }
        }
    }
    Some(results)
}

fn is_well_formed(Results { plan, shard, points, .. }: &Results) -> bool {
    let is_whole = |Point { roster, census, .. }: &Point| {
        (2..=MAX_ROSTER).contains(&roster.len())
            && census.pairs.len() == pairs(roster.len()).count()
            && census.mirrors.len() == if plan.mirrors { roster.len() } else { 0 }
            && [0, plan.seatings(roster.len()).len()].contains(&census.variety.len())
            && census.faults.iter().flat_map(|fault| fault.places).all(|place| place < roster.len())
    };
    shard.index < shard.count && !points.is_empty() && points.iter().all(is_whole)
}

/// Reads each file twice, so that only one is in memory beside the sum.
pub fn merge(paths: &[PathBuf], game: &Game) -> Result<Results> {
    let mut in_order = check(paths, game)?.into_values();
    let mut sum = read(in_order.next().expect("clap requires a file"))?;
    for path in in_order {
        let part = read(path)?;
        sum.seconds += part.seconds;
        sum.points.iter_mut().zip(part.points).for_each(|(own, later)| own.census.merge(later.census));
    }
    Ok(Results { shard: Shard::WHOLE, ..sum })
}

/// Gives the files by the index of their shard, if they are all of one run and make the whole of it.
fn check<'flags>(paths: &'flags [PathBuf], game: &Game) -> Result<BTreeMap<u32, &'flags Path>> {
    let (mut shards, mut first, mut count) = (BTreeMap::<u32, &Path>::new(), None, 0);
    for path in paths {
        let results = read(path)?;
        let refuse =
            |cause: String| Err(Failure::Refusal(format!("cannot merge {}: {cause}", file_name(path))));
        if results.plan.fingerprint != fingerprint(game) {
            let other = excerpt(&results.plan.game);
            return refuse(format!("it is of another game, or of another version of this one ({other})"));
        }
        let identity = identity(&results);
        let expected = first.get_or_insert_with(|| identity.clone());
        if let Some((name, value)) = identity.iter().find(|&(name, value)| expected.get(name) != Some(value))
        {
            let [here, there] = [value, &expected[name]].map(|value| excerpt(&value.to_string()));
            let first = file_name(&paths[0]);
            return refuse(format!("it is of another run: `{name}` is {here}, but {there} in {first}"));
        }
        if let Some(earlier) = shards.insert(results.shard.index, path) {
            return refuse(format!("shard {} is repeated; {} has it too", results.shard, file_name(earlier)));
        }
        count = results.shard.count;
    }
    let missing = (0..count).filter(|index| !shards.contains_key(index)).map(|index| index.to_string());
    let mut missing: Vec<_> = missing.take(MAX_MISSING_SHOWN + 1).collect();
    if let Some(last) = missing.get_mut(MAX_MISSING_SHOWN) {
        *last = "...".into();
    }
    match missing.join(",").as_str() {
        "" => Ok(shards),
        list => {
            Err(Failure::Refusal(format!("cannot merge: of the {count} shards, these are missing: {list}")))
        }
    }
}

/// What all shards of a run have in common.
fn identity(results: &Results) -> BTreeMap<String, Value> {
    let mut fields: BTreeMap<_, _> = serde_json::from_value(json!(results.plan)).unwrap_or_default();
    // The same source may be in files of different names.
    fields.remove("game");
    fields.insert("shards".into(), results.shard.count.into());
    let mut seats: Vec<Vec<_>> =
        results.points.iter().map(|point| point.roster.iter().map(|each| each.spell()).collect()).collect();
    seats.dedup();
    fields.insert("seats".into(), json!(seats));
    let first = &results.points[0];
    fields.insert(
        "guests".into(),
        first.roster.iter().filter_map(|each| Some(json!(each.guest.as_ref()?))).collect(),
    );
    // Version 1 counted less, so its shards do not add up with later ones.
    fields.insert("version".into(), if first.census.variety.is_empty() { 1 } else { VERSION }.into());
    fields
}
