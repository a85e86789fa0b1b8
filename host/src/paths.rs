//! Finds the parts of a game's values by paths such as `players.0.hp`.
//!
//! It reads one level of JSON at a time, so that no depth is too much for it.

use std::fmt;

use rulec_runtime::Json;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Spells `players[0].hp` as `players.0.hp`.
pub fn parse_path(text: &str) -> Result<String, &'static str> {
    let path = text.replace('[', ".").replace([']', '"', '\''], "");
    let path = path.strip_prefix('.').unwrap_or(&path);
    if path.split('.').any(str::is_empty) {
        return Err("expected a path such as score.player1 or players[0].hand.length");
    }
    Ok(path.into())
}

/// The JSON at a path, which may begin with `state` or `g.state`. `top` are the state's [`members`].
pub fn find_in_state(state: &Json, top: &[(String, &str)], path: &str) -> Option<String> {
    let named_state = [("state".into(), state.as_str())];
    follow(top, path).or_else(|| follow(&named_state, path.strip_prefix("g.").unwrap_or(path)))
}

/// The JSON at a path that begins with one of these members. An array also has a `length`.
pub fn follow(members_here: &[(String, &str)], path: &str) -> Option<String> {
    let (step, rest) = path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let &(_, text) = members_here.iter().find(|(key, _)| key == step)?;
    match rest {
        None => Some(text.into()),
        Some("length") if text.starts_with('[') => Some(members(text).len().to_string()),
        Some(rest) => follow(&members(text), rest),
    }
}

/// The keys and the texts of an object's or an array's members, in order. Anything else has none.
pub fn members(text: &str) -> Vec<(String, &str)> {
    if !text.starts_with('[') {
        return serde_json::Deserializer::from_str(text).deserialize_map(InOrder).unwrap_or_default();
    }
    let items: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
    items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item.get())).collect()
}

struct InOrder;

impl<'text> Visitor<'text> for InOrder {
    type Value = Vec<(String, &'text str)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'text>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            members.push((key, value.get()));
        }
        Ok(members)
    }
}
