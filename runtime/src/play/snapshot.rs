//! Saving a match, and putting it back.

use std::fmt;

use super::Match;
use crate::error::Error;
use crate::game::Game;
use crate::heap::HeapSnapshot;
use crate::value::Value;
use crate::world::World;

/// A match at one moment, with all that decides its future. It lives in memory only; a replay is the way
/// to store a match.
#[derive(Clone)]
pub struct Snapshot {
    game: &'static Game,
    heap: HeapSnapshot,
    world: World,
    strict_integers: bool,
}

impl Snapshot {
    /// [`Match::frame`] when it was saved.
    pub fn frame(&self) -> u64 {
        self.world.clock.frame
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Snapshot")
            .field("game", &self.game.file_name())
            .field("frame", &self.frame())
            .finish_non_exhaustive()
    }
}

impl Match {
    /// A new snapshot of this moment.
    pub fn save(&self) -> Snapshot {
        let mut heap = HeapSnapshot::default();
        self.context.save(&mut heap);
        let (world, strict_integers) = (self.context.world.clone(), self.context.guards.strict_integers);
        Snapshot { game: self.game, heap, world, strict_integers }
    }

    /// Overwrites any snapshot with this moment, in the memory that it already has.
    pub fn save_into(&self, snapshot: &mut Snapshot) {
        snapshot.game = self.game;
        self.context.save(&mut snapshot.heap);
        snapshot.world.copy_from(&self.context.world);
        snapshot.strict_integers = self.context.guards.strict_integers;
    }

    /// Becomes the match that `snapshot` was saved from, which may be another, as it was then. Only the
    /// settings `visual_state`, `effects`, `limits` and `checked_heap` stay this match's own.
    ///
    /// A frame that is played again reports only effects that are new: more of a name than that frame has
    /// reported before. A frame more than 150 behind the furthest one played reports none.
    ///
    /// # Errors
    ///
    /// [`Error::OtherGame`], after which the match is as it was.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if !std::ptr::eq(self.game, snapshot.game) {
            return Err(Error::OtherGame {
                expected: self.game.file_name(),
                found: snapshot.game.file_name(),
            });
        }
        let world = &mut self.context.world;
        if let Some(log) = &mut self.context.effects {
            if (world.seed, world.players) == (snapshot.world.seed, snapshot.world.players) {
                log.rewind_from(world.clock.frame);
            } else {
                *log = Default::default();
            }
        }
        world.copy_from(&snapshot.world);
        if !self.runs_visual_state {
            world.roots.view = Value::MISSING;
        }
        self.seat_bots();
        self.context.heap.restore(&snapshot.heap);
        self.context.heap.guards.strict_integers = snapshot.strict_integers;
        Ok(())
    }
}
