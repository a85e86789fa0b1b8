//! What is chosen before a match starts.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::heap::Guards;
use crate::names;
use crate::value::{Operand, Str, Value};

/// One of the two sides of a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// `"player1"`.
    Player1,
    /// `"player2"`.
    Player2,
}

impl Seat {
    /// Both seats, in the order of every pair in this crate.
    pub const BOTH: [Seat; 2] = [Seat::Player1, Seat::Player2];

    /// The seat's place in a pair: 0 or 1.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    pub(crate) fn name(self) -> Str {
        match self {
            Seat::Player1 => names::PLAYER1,
            Seat::Player2 => names::PLAYER2,
        }
    }

    #[inline]
    pub(crate) fn named(name: Value) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| seat.name().value() == name)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["player1", "player2"][self.index()])
    }
}

/// Who sits in a seat. There will be no other kinds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Player {
    /// Someone whose [`Input`](crate::Input) is given at each step.
    Person,
    /// The game's `bot`, as the opponent with this index in `meta.opponents`.
    Cpu(u32),
}

/// Limits on what the budget of statements does not count. The defaults are far above what real games need.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most bytes of arrays, objects and strings, garbage included. More is a `memory` error.
    pub memory: usize,
    /// The most items that one call of an entry point may copy or search. More is a `budget` error.
    pub bulk_items: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        let Guards { memory, bulk_items, .. } = Guards::default();
        Limits { memory, bulk_items }
    }
}

/// How to play a match. Start from [`Settings::new`], and change the fields that matter.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Decides `g.random`, and without a `secret_key` also deals and decks.
    pub seed: u64,
    /// Who sits in each seat.
    pub players: [Player; 2],
    /// Draws deals and decks from ChaCha20 with this key, so that knowing the seed tells nothing of them.
    pub secret_key: Option<[u8; 32]>,
    /// Makes a result outside ±(2^53 − 1) an `overflow` error. Off at first.
    pub strict_integers: bool,
    /// Whether `visualState` runs after each played frame. An error in it ends the match. On at first.
    pub visual_state: bool,
    /// Whether effects are reported. On at first; a match that nobody watches is faster without.
    pub effects: bool,
    /// The limits on memory and bulk work.
    pub limits: Limits,
    /// Checks every access to the heap, so that a bug in rulec is a panic in this match and cannot corrupt the
    /// program. Results are the same. Off at first; turn it on for a match whose input comes from the network.
    pub checked_heap: bool,
    /// Whether the calls of `console.log` are kept, for `Match::take_console`.
    #[doc(hidden)]
    pub console: bool,
    /// For each seat, which of the program's guests plays it in place of the game's own `bot`. Without this, a seat
    /// gets the copy of `bot` that was made for its own constants, if there is one.
    #[doc(hidden)]
    pub guests: Option<[Option<usize>; 2]>,
    /// The fewest and the most played frames by which a deal or a show comes late.
    #[doc(hidden)]
    pub deal_delay: [u16; 2],
}

impl Settings {
    /// A watched match with this seed and these players.
    pub fn new(seed: u64, players: [Player; 2]) -> Settings {
        Settings {
            seed,
            players,
            secret_key: None,
            strict_integers: false,
            visual_state: true,
            effects: true,
            limits: Limits::default(),
            checked_heap: false,
            console: false,
            guests: None,
            deal_delay: [0, 0],
        }
    }

    pub(crate) fn guards(&self) -> Guards {
        let Limits { memory, bulk_items } = self.limits;
        Guards { strict_integers: self.strict_integers, memory, bulk_items }
    }
}

/// Leaves the secret key out, so that it never reaches a log.
impl fmt::Debug for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Settings")
            .field("seed", &self.seed)
            .field("players", &self.players)
            .field("strict_integers", &self.strict_integers)
            .field("visual_state", &self.visual_state)
            .field("effects", &self.effects)
            .field("limits", &self.limits)
            .field("checked_heap", &self.checked_heap)
            .finish_non_exhaustive()
    }
}
