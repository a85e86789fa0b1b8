//! Bounds on what `g` and `m` give to a game. The transpiler leaves out tests on the strength of them.

/// The numbers in a pick.
pub const MAX_PICKED: usize = 64;
/// The cards in a pile.
pub const MAX_CARDS: i64 = 256;
/// The draws of one deal, and the positions of one show.
pub const MAX_AT_ONCE: i64 = 64;
/// An argument of `g.rotate` or `g.atan2`.
pub const MAX_COORDINATE: i64 = 1 << 31;
/// Any number that physics reports.
pub const MAX_READING: f64 = 1e15;
/// No match lives to play this many frames: at 100 million a second it would take over eight months.
pub const MAX_FRAMES: f64 = (1u64 << 51) as f64;
