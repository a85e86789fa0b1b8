//! Where a match is: its phase, the entry point that runs, and its outcome.

use std::fmt;

use crate::fault::GameError;
use crate::settings::Seat;

/// What the next frame will be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// A still frame before the round.
    Countdown {
        /// The still frames to come, 1 or more.
        frames_left: u32,
    },
    /// A played frame.
    Playing,
    /// A still frame after the round. The next round starts at the end of the last.
    Break {
        /// The still frames to come, 1 or more.
        frames_left: u32,
    },
    /// There is none: the match has its [`Outcome`].
    Over,
}

/// How a match ended. There will be no other ways.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// By `g.winMatch`.
    Win(Seat),
    /// By `g.drawMatch`.
    Draw,
    /// The game's code failed.
    Error(GameError),
}

/// A function of game.js that a match calls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EntryPoint {
    /// `setup(g)`.
    Setup,
    /// `tick(g, input)`.
    Tick,
    /// `bot(g, owner)`.
    Bot,
    /// `visualState(g)`.
    VisualState,
    /// `controls(m, input)`.
    Controls,
}

impl EntryPoint {
    /// Every one.
    pub const ALL: &[EntryPoint] = &[
        EntryPoint::Setup,
        EntryPoint::Tick,
        EntryPoint::Bot,
        EntryPoint::VisualState,
        EntryPoint::Controls,
    ];
}

/// The name in JavaScript.
impl fmt::Display for EntryPoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["setup", "tick", "bot", "visualState", "controls"][*self as usize])
    }
}
