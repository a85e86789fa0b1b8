//! Translates a vsbox game.js into Rust.
