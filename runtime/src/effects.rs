//! The effects that a watched match reports, each once however often its frame is played.

use std::collections::BTreeMap;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::fault::{ErrorKind, Line, Result};
use crate::heap::Heap;
use crate::json::Json;
use crate::value::{Str, Value};

/// For how many frames reported effects are remembered. This is five seconds, which is more than any rollback that a
/// player would put up with.
const REMEMBERED_FRAMES: u64 = 150;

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

/// The effects to report, and a record of those already reported. It is output and not part of the match's state, so
/// no snapshot holds it.
#[derive(Debug, Default)]
pub(crate) struct EffectLog {
    pub latest: Vec<Effect>,
    /// How many bytes of memory `latest` takes.
    bytes: usize,
    /// How many effects of each name each call has reported, keyed by the call and a hash of the name. The data is
    /// not part of the key: if a rollback moves a hit to another position, it is still the same hit and is not
    /// reported again.
    history: BTreeMap<(Moment, u64), Count>,
    furthest_frame: u64,
    rewinds: u64,
}

/// A call of `setup` or `tick`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    pub frame: u64,
    pub is_tick: bool,
}

#[derive(Debug, Default)]
struct Count {
    reported: u32,
    /// How many such effects the game has raised since the rewind numbered `rewinds`.
    seen: u32,
    rewinds: u64,
}

impl EffectLog {
    pub fn clear_latest(&mut self) {
        self.latest.clear();
        self.bytes = 0;
    }

    pub fn rewind_from(&mut self, frame: u64) {
        self.clear_latest();
        self.furthest_frame = self.furthest_frame.max(frame);
        self.rewinds += 1;
    }

    #[inline(never)]
    pub fn add(&mut self, name: Str, data: Value, moment: Moment, line: Line, heap: &mut Heap) -> Result<()> {
        heap.touch(heap.text(name).len() as u32, line)?;
        if !self.is_new(heap.text(name), moment) {
            return Ok(());
        }
        let (json, cost) = Json::with_cost(data, heap);
        heap.touch(cost as u32, line)?;
        let name = heap.text(name).to_owned();
        self.bytes += size_of::<Effect>() + name.len() + json.as_str().len();
        let limit = heap.guards.memory;
        if self.bytes + self.history.len() * size_of::<((Moment, u64), Count)>() > limit {
            let message = format!("the effects need more than the match's {limit} bytes of memory");
            return Err(heap.fail(ErrorKind::Memory, line, message));
        }
        self.latest.push(Effect { name, data: (!data.is_missing()).then_some(json) });
        Ok(())
    }

    fn is_new(&mut self, name: &str, moment: Moment) -> bool {
        self.furthest_frame = self.furthest_frame.max(moment.frame);
        let oldest = self.furthest_frame.saturating_sub(REMEMBERED_FRAMES);
        while let Some(first) = self.history.first_entry().filter(|first| first.key().0.frame < oldest) {
            first.remove();
        }
        if moment.frame < oldest {
            return false;
        }
        let count = self.history.entry((moment, xxh3_64(name.as_bytes()))).or_default();
        let seen = if count.rewinds == self.rewinds { count.seen + 1 } else { 1 };
        let is_new = seen > count.reported;
        *count = Count { reported: count.reported.max(seen), seen, rewinds: self.rewinds };
        is_new
    }
}
