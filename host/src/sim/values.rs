//! Takes a game's values apart into named numbers, booleans and texts.

use std::fmt;

use rulec_runtime::Json;
use rulec_runtime::number::is_exact;
use serde::{Deserialize, Serialize};

use crate::paths::{self, members};

/// A value that is nested deeper than this stays whole, as JSON text.
const MAX_DEPTH: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Scalar {
    Truth(bool),
    /// Within ±2^53. A larger one is inexact, and is kept as its text.
    Number(i64),
    Text(String),
}

/// A path with `.` between its steps, and the value there.
pub type Leaf = (String, Scalar);

impl Scalar {
    /// Reads a word that has no quotes.
    pub fn of_word(word: &str) -> Scalar {
        match word.parse() {
            Ok(number) if is_exact(number) && number.to_string() == word => Scalar::Number(number),
            _ => word.parse().map_or_else(|_| Scalar::Text(word.into()), Scalar::Truth),
        }
    }

    /// The value as a number. A boolean is 0 or 1, so that its mean is the share of `true`.
    pub fn number(&self) -> Option<i64> {
        match *self {
            Scalar::Truth(truth) => Some(truth.into()),
            Scalar::Number(number) => Some(number),
            Scalar::Text(_) => None,
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Scalar::Truth(truth) => truth.fmt(formatter),
            Scalar::Number(number) => number.fmt(formatter),
            Scalar::Text(text) => text.fmt(formatter),
        }
    }
}

/// Whether `key` is `path` or lies under it.
pub fn is_within(key: &str, path: &str) -> bool {
    key.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// The leaves of an effect's data. Data that is not an object is called `value`.
pub fn of_data(data: &Json) -> Vec<Leaf> {
    let (text, mut leaves) = (data.as_str(), Vec::new());
    let name = if text.starts_with('{') { "" } else { "value" };
    flatten(name.into(), text, 0, &mut leaves);
    leaves
}

/// The leaves at and under each path of a state, each once.
pub fn of_state<'plan>(state: &Json, paths: impl Iterator<Item = &'plan String>, leaves: &mut Vec<Leaf>) {
    let top = members(state.as_str());
    for path in paths {
        let found = paths::find_in_state(state, &top, path);
        let earlier = leaves.len();
        flatten(path.clone(), found.as_deref().unwrap_or("null"), 0, leaves);
        let added = leaves.split_off(earlier);
        for leaf in added {
            if leaves[..earlier].iter().all(|(key, _)| *key != leaf.0) {
                leaves.push(leaf);
            }
        }
    }
}

fn flatten(path: String, text: &str, depth: usize, leaves: &mut Vec<Leaf>) {
    match text.as_bytes().first() {
        Some(b'{' | b'[') if depth < MAX_DEPTH => {
            for (key, member) in members(text) {
                let path = if depth == 0 && path.is_empty() { key } else { format!("{path}.{key}") };
                flatten(path, member, depth + 1, leaves);
            }
        }
        Some(b'n') => {}
        Some(b'"') => leaves.push((path, Scalar::Text(serde_json::from_str(text).unwrap_or_default()))),
        _ => leaves.push((path, Scalar::of_word(text))),
    }
}
