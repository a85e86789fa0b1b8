//! The settings of a match as JSON, which the server's `start` message and the module's `start` both have.

use std::collections::BTreeMap;

use rulec_runtime::private::number::EXACT;
use rulec_runtime::{Player, Settings};
use serde::{Deserialize, Serialize};

/// All that decides a match but its players, its secret key and its inputs.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rules {
    /// In decimal, because JavaScript would round a number.
    pub seed: String,
    /// The names and values of `--set`.
    pub parameters: Vec<(String, String)>,
    pub strict_integers: bool,
    pub max_memory: Option<u64>,
    pub max_bulk_items: Option<u64>,
}

impl Rules {
    pub fn of(settings: &Settings, parameters: &BTreeMap<String, String>) -> Rules {
        Rules {
            seed: settings.seed.to_string(),
            parameters: parameters.clone().into_iter().collect(),
            strict_integers: settings.strict_integers,
            max_memory: Some((settings.limits.memory as u64).min(EXACT as u64)),
            max_bulk_items: Some(settings.limits.bulk_items.min(EXACT as u64)),
        }
    }

    pub fn settings(&self, players: [Player; 2]) -> Result<Settings, &'static str> {
        let seed = self.seed.parse().map_err(|_| "a seed is an integer from 0 to 2^64 - 1")?;
        let mut settings = Settings::new(seed, players);
        settings.strict_integers = self.strict_integers;
        if let Some(bytes) = self.max_memory {
            settings.limits.memory = usize::try_from(bytes).unwrap_or(usize::MAX);
        }
        settings.limits.bulk_items = self.max_bulk_items.unwrap_or(settings.limits.bulk_items);
        Ok(settings)
    }
}
