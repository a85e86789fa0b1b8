//! Bounds on the values that `g` and `m` give to a game. The transpiler relies on them to leave out tests, so the
//! runtime must enforce them.

/// The most numbers that `controls` may return.
pub const MAX_PICKED: usize = 64;
/// The most cards in a pile.
pub const MAX_CARDS: i64 = 256;
/// The most numbers that one `g.deal` may draw, and the most positions that one `g.show` may name.
pub const MAX_AT_ONCE: i64 = 64;
/// The largest magnitude of a coordinate given to `g.rotate` or `g.atan2`.
pub const MAX_COORDINATE: i64 = 1 << 31;
/// The largest magnitude of any number that physics reports.
pub const MAX_READING: f64 = 1e15;
/// No match lives to play this many frames: at 100 million a second it would take over eight months.
pub const MAX_FRAMES: f64 = (1u64 << 51) as f64;
