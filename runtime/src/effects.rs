//! The effects that a watched match reports.

use serde::Serialize;

use crate::fault::{ErrorKind, Line, Result};
use crate::heap::Heap;
use crate::json::Json;
use crate::value::{Str, Value};

/// One call of `g.effect`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The game's name for the event.
    pub name: String,
    /// As it was at the moment of the call; `None` if it was missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Json>,
}

#[derive(Debug, Default)]
pub(crate) struct EffectLog {
    pub latest: Vec<Effect>,
    /// What `latest` takes.
    bytes: usize,
}

impl EffectLog {
    pub fn clear(&mut self) {
        self.latest.clear();
        self.bytes = 0;
    }

    #[inline(never)]
    pub fn add(&mut self, name: Str, data: Value, line: Line, heap: &mut Heap) -> Result<()> {
        let (json, cost) = Json::with_cost(data, heap);
        let name = heap.text(name).to_owned();
        heap.touch((cost + name.len()) as u32, line)?;
        self.bytes += size_of::<Effect>() + name.len() + json.as_str().len();
        if self.bytes > heap.guards.memory {
            let message =
                format!("the effects need more than the match's {} bytes of memory", heap.guards.memory);
            return Err(heap.fail(ErrorKind::Memory, line, message));
        }
        self.latest.push(Effect { name, data: (!data.is_missing()).then_some(json) });
        Ok(())
    }
}
