//! Reads an earlier result, and sets its figures beside the new ones.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::measured::{Change, Comparison, FORMAT, Measured, Played, Unit, VERSION};
use crate::failure::{Failure, Result};
use crate::text::{excerpt, grouped, utf8};

const MAX_BYTES: u64 = 1 << 26;

pub fn read(path: &Path) -> Result<Measured> {
    let refuse =
        |cause: String| Failure::Refusal(format!("--baseline {}: {}", path.display(), excerpt(&cause)));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read it: {error}")))?;
    let json = serde_json::from_str::<serde_json::Value>(utf8(&bytes).map_err(|cause| refuse(cause.into()))?);
    let json = json.ok().filter(|json| json["format"] == FORMAT);
    let json = json.ok_or_else(|| refuse("this is not what `bench --json` prints".into()))?;
    if json["version"] != VERSION {
        return Err(refuse(format!(
            "it is of version {}, and this rulec reads version {VERSION}",
            json["version"]
        )));
    }
    serde_json::from_value(json).map_err(|error| refuse(format!("it is damaged: {error}")))
}

pub fn compare(earlier: &Measured, later: &Measured) -> Comparison {
    let before = figures(earlier);
    let change = |(name, unit, after)| {
        let &(_, _, before) = before.iter().find(|(other, ..)| *other == name)?;
        Some(Change { name, unit, before, after })
    };
    Comparison {
        note: note(earlier, later),
        changes: figures(later).into_iter().filter_map(change).collect(),
    }
}

fn note(earlier: &Measured, later: &Measured) -> Option<String> {
    let Played { matches, seed, p1, p2, max_frames } = &earlier.played;
    if earlier.played != later.played {
        let flags =
            format!("--matches {matches} --seed {seed} --p1 {p1} --p2 {p2} --max-frames {max_frames}");
        Some(format!("The baseline played other matches: {}", excerpt(&flags)))
    } else if earlier.ticks != later.ticks {
        Some(format!("The matches now go differently: they had {} ticks.", grouped(earlier.ticks)))
    } else {
        (earlier.fingerprint == later.fingerprint).then(|| "The game's text has not changed.".into())
    }
}

fn figures(measured: &Measured) -> Vec<(String, Unit, f64)> {
    let mut figures = Vec::new();
    let mut add = |name: &str, unit, value| figures.push((name.to_owned(), unit, value));
    if let Some(timing) = &measured.timing {
        add("ticks a second", Unit::Count, timing.ticks_per_second);
        add("matches a second", Unit::Count, timing.matches_per_second);
        timing
            .parts
            .iter()
            .for_each(|part| add(&format!("mean time of {}", part.name), Unit::Seconds, part.mean()));
        if let Some(frames) = &timing.frames {
            add("median frame", Unit::Seconds, frames.median);
            add("99th percentile frame", Unit::Seconds, frames.p99);
            add("worst frame", Unit::Seconds, frames.worst);
            add("save and restore", Unit::Seconds, frames.snapshot);
        }
    }
    add("heap", Unit::Bytes, measured.heap_bytes as f64);
    for call in &measured.budget.costliest {
        add(&format!("costliest call of {}", call.entry), Unit::Count, call.spent as f64);
    }
    add(
        "budget of all calls",
        Unit::Count,
        measured.budget.costliest.iter().map(|call| call.total as f64).sum(),
    );
    add("budget of the top level", Unit::Count, measured.budget.top_level as f64);
    figures
}
