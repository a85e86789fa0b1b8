//! `--set` and `--sweep`: top-level constants that are given other values.

use std::collections::{BTreeMap, BTreeSet};

use clap::Args;
use rulec_runtime::Game;
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::text::{excerpt, printable};

/// The most points in a sweep's grid. There is a limit because each keeps its own copy of the game's top level.
const MAX_POINTS: usize = 1000;

/// Values as they were typed, by the constant's name.
pub type Assignments = BTreeMap<String, String>;

#[derive(Args, Clone)]
pub struct SetFlags {
    /// Give a top-level constant another value, or as in p2:NAME, for one seat's bot alone; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_assignment)]
    set: Vec<(String, String)>,
}

/// A constant, and the values that it takes in turn.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Sweep {
    pub name: String,
    pub values: Vec<String>,
}

impl SetFlags {
    pub fn assignments(&self) -> Result<Assignments> {
        let mut assignments = Assignments::new();
        self.set.iter().try_for_each(|(name, value)| assign(&mut assignments, name, value))?;
        Ok(assignments)
    }
}

fn assign(assignments: &mut Assignments, name: &str, value: &str) -> Result<()> {
    match assignments.insert(name.into(), value.into()) {
        None => Ok(()),
        Some(_) => Err(Failure::Refusal(format!("{} is set or swept twice", excerpt(name)))),
    }
}

/// Every combination of the sweeps' values, with the last sweep changing fastest.
pub fn grid(set: &Assignments, sweeps: &[Sweep]) -> Result<Vec<Assignments>> {
    let mut points = vec![set.clone()];
    for Sweep { name, values } in sweeps {
        if points.len() * values.len() > MAX_POINTS {
            return Err(Failure::Refusal(format!("--sweep: the grid has more than {MAX_POINTS} points")));
        }
        let extend = |(point, value): (&Assignments, &String)| {
            let mut point = point.clone();
            assign(&mut point, name, value).map(|()| point)
        };
        let pairs = points.iter().flat_map(|point| values.iter().map(move |value| (point, value)));
        points = pairs.map(extend).collect::<Result<_>>()?;
    }
    Ok(points)
}

/// The game with these values.
pub fn apply(game: &'static Game, assignments: &Assignments) -> Result<&'static Game> {
    if assignments.is_empty() {
        return Ok(game);
    }
    if let Some(name) = assignments.keys().find(|name| game.parameters().all(|known| known != *name)) {
        let known = game.parameters().collect::<Vec<_>>().join(", ");
        let known = if known.is_empty() { "it has none".into() } else { format!("it has {known}") };
        return Err(Failure::Refusal(format!(
            "this program was built without the parameter {0} ({known}); \
             build one with `rulec build {1} --parameter {0}`",
            excerpt(name),
            excerpt(game.file_name()),
        )));
    }
    // A program may have been built with both NAME and p1:NAME. Unless the second is set, it follows the first.
    let is_copy =
        |slot| game.compiled().guests.iter().any(|guest| guest.slot == slot && guest.file.is_none());
    let followed =
        |name: &'static str| assignments.get(name.split_once(':').filter(|&(slot, _)| is_copy(slot))?.1);
    let value_of = |name| Some((name, assignments.get(name).or_else(|| followed(name))?.as_str()));
    let pairs = Vec::from_iter(game.parameters().filter_map(value_of));
    game.with_parameters(&pairs).map_err(|error| Failure::Refusal(printable(&error.to_string())))
}

fn parse_assignment(text: &str) -> std::result::Result<(String, String), String> {
    match text.split_once('=') {
        Some((name, value)) if !name.is_empty() => Ok((name.into(), value.into())),
        _ => Err("expected the name of a top-level constant, then = and the rest".into()),
    }
}

pub fn parse_sweep(text: &str) -> std::result::Result<Sweep, String> {
    let (name, list) = parse_assignment(text)?;
    if list.is_empty() {
        return Err("expected values, such as 1..8, 0..100:10 or red,blue".into());
    }
    let mut values = Vec::new();
    // An escaped comma is held as a NUL while the list is split. That is safe, because no command line can hold a NUL.
    for item in list.replace(r"\,", "\0").split(',').map(|item| item.replace('\0', ",")) {
        match item.split_once("..").and_then(|(first, rest)| Some((first.parse().ok()?, rest))) {
            Some((first, rest)) => values.extend(range(first, rest)?),
            None => values.push(item),
        }
        if values.len() > MAX_POINTS {
            return Err(format!("a sweep has at most {MAX_POINTS} values"));
        }
    }
    let mut seen = BTreeSet::new();
    match values.iter().find(|value| !seen.insert(*value)) {
        Some(value) => Err(format!("{} is listed twice", excerpt(value))),
        None => Ok(Sweep { name, values }),
    }
}

/// `rest` is `LAST` or `LAST:STEP`.
fn range(first: i64, rest: &str) -> std::result::Result<impl Iterator<Item = String> + use<>, &'static str> {
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    match (last.parse::<i64>(), step.parse::<usize>()) {
        (Ok(last), Ok(step @ 1..)) if last >= first => {
            Ok((first..=last).step_by(step).take(MAX_POINTS + 1).map(|value| value.to_string()))
        }
        _ => Err("a range is FIRST..LAST or FIRST..LAST:STEP, in ascending integers, and includes both ends"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_mixes_ranges_and_values() {
        let values = parse_sweep(r"N=-1..1,10..21:5,a\,b,x..y").unwrap().values;
        assert_eq!(values, ["-1", "0", "1", "10", "15", "20", "a,b", "x..y"]);
    }

    #[test]
    fn a_doubtful_sweep_is_refused() {
        for text in ["N", "=1", "N=", "N=8..1", "N=1..", "N=1..=8", "N=1..8:0", "N=1..3,2", "N=0..9999999999"]
        {
            assert!(parse_sweep(text).is_err(), "{text}");
        }
    }
}
