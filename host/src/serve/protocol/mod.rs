//! What the server and its clients say to each other, as docs/protocol.md describes it. Nothing here touches a socket.

pub mod close;
pub mod filter;
pub mod messages;
mod patch;

pub const PROTOCOL: u64 = 1;
/// Only a server with `--predict` also speaks this one.
pub const PREDICTING_PROTOCOL: u64 = 2;
