//! Finds a figure in what a command prints with `--json`, by a path such as `firstSeat.score` or `lengths.p95`.

use serde_json::Value;

use crate::text::excerpt;

/// How many keys a refusal lists.
const MAX_KEYS_SHOWN: usize = 30;

/// Returns the figure at `path`, or else a message that lists the keys that do exist. A key may itself have dots, as in
/// `collected.score.player1`.
pub fn find<'json>(json: &'json Value, path: &str) -> Result<&'json Value, String> {
    // A figure that could not be worked out has no parts either.
    if json.is_null() {
        return Ok(json);
    }
    let members = members(json);
    if let Some((_, member)) = members.iter().find(|(key, _)| key == path) {
        return Ok(member);
    }
    let mut within = members
        .iter()
        .filter_map(|(key, member)| Some(find(member, path.strip_prefix(key)?.strip_prefix('.')?)));
    let found = within.clone().find(Result::is_ok).or_else(|| within.next_back());
    found.unwrap_or_else(|| Err(format!("there is no figure `{}`{}", excerpt(path), parts(json))))
}

/// The one number that represents a figure: an estimate's value, or a distribution's mean.
pub fn headline(figure: &Value) -> &Value {
    figure.get("value").or_else(|| figure.get("mean")).unwrap_or(figure)
}

/// Reads `0.55`, or `55%` for the same.
pub fn parse_number(text: &str) -> Option<f64> {
    let number = text
        .strip_suffix('%')
        .map_or_else(|| text.parse(), |percent| percent.parse().map(|it: f64| it / 100.0));
    number.ok().filter(|number| number.is_finite())
}

/// Names what a figure consists of, for the end of a message.
pub fn parts(figure: &Value) -> String {
    let keys = Vec::from_iter(members(figure).into_iter().take(MAX_KEYS_SHOWN).map(|(key, _)| excerpt(&key)));
    if keys.is_empty() { String::new() } else { format!("; there are {}", keys.join(", ")) }
}

fn members(json: &Value) -> Vec<(String, &Value)> {
    match json {
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), member)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        _ => Vec::new(),
    }
}
