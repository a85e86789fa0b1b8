//! A match's arrays, objects and strings.
//!
//! Everything lives in one vector of words and refers to the rest by position, so a heap can move, and a
//! snapshot is a copy. The game's frozen top-level values come first. Allocation bumps a counter, and
//! nothing moves or is freed until the next collection.

pub(crate) mod access;
mod array;
mod collect;
mod front;
mod header;
mod held;
mod image;
mod indexed;
mod joins;
mod loose;
mod object;
mod owned;
mod permission;
mod record;
mod runs;
mod shape;
mod snapshot;
mod strings;
mod table;
mod window;
mod words;

use std::sync::Arc;

use crate::fault::{ErrorKind, GameError, Line, Result, Stop};
use crate::loose_table::LooseTable;
use crate::schema::Schema;
use crate::string_table::StringTable;
use crate::value::Value;
pub use access::Access;
pub use array::{Capacity, Items};
pub use collect::Collector;
pub use held::Held;
pub use image::Image;
pub use object::Key;
pub use record::Parts;
pub(crate) use shape::Shape;
pub use snapshot::HeapSnapshot;
pub use words::Marked;
use words::Words;
pub(crate) use words::truncated;

/// The most items in an array, and code units in a string.
pub const MAX_LENGTH: i64 = 1 << 24;

/// The checks and limits that a heap applies to its game.
#[derive(Debug, Clone, Copy)]
pub struct Guards {
    /// Makes a result outside ±(2^53 − 1) an error.
    pub strict_integers: bool,
    /// The most bytes that the heap may take, garbage included.
    pub memory: usize,
    /// The most items that one call's bulk operations may touch.
    pub bulk_items: u64,
}

impl Default for Guards {
    fn default() -> Guards {
        Guards { strict_integers: false, memory: 1 << 30, bulk_items: 1 << 30 }
    }
}

#[derive(Debug)]
pub struct Heap {
    words: Words,
    /// Where the top-level values end.
    frozen_end: u32,
    /// The running entry point may write only containers at this position or later. `controls` may also write the
    /// earlier ones that it owns.
    write_floor: u32,
    in_controls: bool,
    owned_spans: owned::OwnedSpans,
    bulk_items: u64,
    pub guards: Guards,
    strings: StringTable,
    loose: LooseTable,
    interns_every_join: bool,
    joins: joins::Joins,
    /// The buffer in which `join` builds its text. It is kept between calls to save an allocation.
    draft: String,
    schema: Arc<Schema>,
    pacing: collect::Pacing,
    survivors: Vec<i64>,
    error: Option<GameError>,
    /// If the latest error was to use a property of a value that has none, as in `null["why"]`, this is the key.
    /// Start-up shows it as the game's reason for refusing a parameter.
    pub(crate) failed_key: Value,
}

impl Heap {
    /// Makes a heap that begins with `image`, which is either empty or the `words` of an earlier heap with the same
    /// schema.
    pub fn new(schema: Arc<Schema>, image: &[i64]) -> Heap {
        Heap {
            words: Words::starting_with(image),
            frozen_end: image.len() as u32,
            write_floor: image.len() as u32,
            in_controls: false,
            owned_spans: owned::OwnedSpans::default(),
            bulk_items: 0,
            guards: Guards::default(),
            strings: StringTable::default(),
            loose: LooseTable::default(),
            interns_every_join: false,
            joins: joins::Joins::default(),
            draft: String::new(),
            schema,
            pacing: collect::Pacing::default(),
            survivors: Vec::new(),
            error: None,
            failed_key: Value::MISSING,
        }
    }

    /// Forgets all but the top-level values, and keeps the memory for the next match.
    pub(crate) fn clear(&mut self) {
        self.words.truncate(self.frozen_end);
        self.owned_spans.clear();
        self.strings.clear();
        self.loose.clear();
        self.joins.forget();
        self.pacing = collect::Pacing::default();
        self.error = None;
    }

    /// Sets the checks and limits. The limit on memory is tested only when the heap grows, so any capacity above the
    /// new limit is given back now.
    pub(crate) fn set_guards(&mut self, guards: Guards) {
        self.guards = guards;
        self.words.shrink_to((guards.memory / 8).saturating_add(self.frozen_end as usize));
    }

    /// Every word that has been allocated, starting with the top-level values.
    pub fn words(&self) -> &[i64] {
        self.words.used_from(0)
    }

    /// The bytes in use. This counts garbage, but not the top-level values.
    pub fn used_bytes(&self) -> usize {
        (self.words.top() - self.frozen_end) as usize * 8 + self.string_bytes()
    }

    /// The bytes held, used or not.
    pub(crate) fn reserved_bytes(&self) -> usize {
        (self.words.capacity() + self.survivors.capacity()) * 8 + self.string_bytes()
    }

    #[cold]
    pub fn fail(&mut self, kind: ErrorKind, line: Line, message: impl Into<String>) -> Stop {
        self.error = Some(GameError { kind, line, message: message.into() });
        self.failed_key = Value::MISSING;
        Stop(())
    }

    pub fn take_error(&mut self, _proof: Stop) -> GameError {
        self.error.take().expect("only `fail` makes a `Stop`")
    }

    /// Allocates `count` words and returns their position. They hold old data until the caller writes them.
    #[inline(always)]
    fn allocate(&mut self, count: u32, line: Line) -> Result<u32> {
        if !self.words.has_room(count) {
            self.make_room(count, line)?;
        }
        Ok(self.words.bump(count))
    }

    #[cold]
    fn make_room(&mut self, count: u32, line: Line) -> Result<()> {
        let allowed = self.guards.memory.saturating_sub(self.string_bytes()) / 8;
        if self.words.grow(count, allowed.saturating_add(self.frozen_end as usize)) {
            return Ok(());
        }
        Err(self.out_of_memory(line))
    }

    #[cold]
    fn out_of_memory(&mut self, line: Line) -> Stop {
        let limit = self.guards.memory;
        self.fail(ErrorKind::Memory, line, format!("the match needs more than its {limit} bytes of memory"))
    }

    /// Counts `items` toward the limit on bulk work. The budget counts an operation such as `slice` as 1 however
    /// long the array is, so without this limit a call could run for very long.
    #[inline]
    pub(crate) fn touch(&mut self, items: u32, line: Line) -> Result<()> {
        self.bulk_items += u64::from(items);
        if self.bulk_items > self.guards.bulk_items { Err(self.too_much_bulk_work(line)) } else { Ok(()) }
    }

    #[cold]
    fn too_much_bulk_work(&mut self, line: Line) -> Stop {
        let limit = self.guards.bulk_items;
        self.fail(ErrorKind::Budget, line, format!("one call copied or searched more than {limit} items"))
    }
}
