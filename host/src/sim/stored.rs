//! Result files, as docs/formats.md describes them, and how those of shards become one result.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use rulec_runtime::Game;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::output::file::Destination;
use super::plan::{FORMAT, Results, pairs};
use super::shard::Shard;
use super::statistics::Merge;
use crate::failure::{Failure, Result};
use crate::text::{excerpt, file_name, fingerprint, without_bom};

const VERSION: u64 = 1;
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

pub fn write(results: &Results, file: &Destination) -> Result<()> {
    file.write(|out| {
        let results = to_raw_value(results)?;
        let checksum = Some(checksum(&results));
        let envelope = Envelope { format: FORMAT.into(), version: VERSION, checksum, results: Some(results) };
        serde_json::to_writer(&mut *out, &envelope)?;
        out.write_all(b"\n")
    })
}

fn read(path: &Path) -> Result<Results> {
    let refuse = |cause: &str| Failure::Refusal(format!("cannot merge {}: {cause}", file_name(path)));
    let other_kind = "it is not a result file; `sim --out FILE` writes one";
    let unreadable = |error: std::io::Error| refuse(&error.to_string());
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    let start = file.fill_buf().map_err(unreadable)?;
    let bom = start.len() - without_bom(start).map_err(refuse)?.len();
    file.consume(bom);
    let envelope: Envelope = serde_json::from_reader(file).map_err(|error| match error {
        _ if error.is_io() => refuse(&error.to_string()),
        _ if error.is_eof() => refuse("it is empty or cut off"),
        _ => refuse(other_kind),
    })?;
    match envelope {
        Envelope { format, .. } if format != FORMAT => Err(refuse(other_kind)),
        Envelope { version: VERSION, checksum: stored, results, .. } => results
            .filter(|results| stored == Some(checksum(results)))
            .and_then(|results| serde_json::from_str(results.get()).ok())
            .filter(is_well_formed)
            .ok_or_else(|| refuse("it is damaged, or has been edited")),
        Envelope { version, .. } => Err(refuse(&format!(
            "it has format version {version}, and this program reads only version {VERSION}; \
             build the game with a newer rulec"
        ))),
    }
}

fn is_well_formed(results: &Results) -> bool {
    let Results { shard, points, .. } = results;
    shard.index < shard.count
        && !points.is_empty()
        && points.iter().all(|point| {
            (2..=12).contains(&point.roster.len())
                && point.tally.pairs.len() == pairs(point.roster.len()).count()
        })
}

/// Reads each file twice, so that only one is in memory beside the sum.
pub fn merge(paths: &[PathBuf], game: &Game) -> Result<Results> {
    let mut in_order = check(paths, game)?.into_values();
    let mut sum = read(in_order.next().expect("clap requires a file"))?;
    for path in in_order {
        let part = read(path)?;
        sum.seconds += part.seconds;
        sum.points.iter_mut().zip(part.points).for_each(|(own, later)| own.tally.merge(later.tally));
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
    let mut seats: Vec<Vec<_>> = results
        .points
        .iter()
        .map(|point| point.roster.iter().map(|each| each.entrant.spell()).collect())
        .collect();
    seats.dedup();
    fields.insert("seats".into(), json!(seats));
    fields
}
