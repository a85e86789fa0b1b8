//! What a game compiled by rulec runs in a browser, and what the server shares with that.
//!
//! It has no clock and no socket, so it also builds and is tested natively. Only rulec's own crates and generated
//! code use it, and any of it may change in any release.

#![doc(hidden)]

pub mod device;
mod effects;
pub mod fixed;
pub mod module;
pub mod predictor;
pub mod reading;
pub mod rules;

use rulec_runtime::Game;
use rulec_runtime::private::LAYOUT_DIGEST;

/// What the page calls a game's module.
pub const MODULE_FILE: &str = "game.wasm";

/// The last bytes of a game's module: an empty custom section, whose name says what the module was built from. A server
/// compares it with its own game, since a module with other rules would predict nonsense.
pub fn stamp(game: &Game) -> Vec<u8> {
    let mut parameters = Vec::from_iter(game.parameters());
    parameters.sort_unstable();
    let version = env!("CARGO_PKG_VERSION");
    let name =
        format!("rulec {version} {LAYOUT_DIGEST} {:016x} {}", game.fingerprint(), parameters.join(" "));
    // WebAssembly writes a length in groups of seven bits, and allows five of them.
    let length =
        |number: usize| [0, 7, 14, 21, 28].map(|bit| (number >> bit) as u8 & 0x7f | u8::from(bit < 28) << 7);
    [&[0][..], &length(5 + name.len()), &length(name.len()), name.as_bytes()].concat()
}
