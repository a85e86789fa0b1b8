//! Seeded property tests of the runtime, against doubles and simple models. The games here are written
//! straight in Rust, so that each can be tried in every layout that the compiler may choose.

mod checked;
mod checksums;
mod deques;
mod dice;
mod entities;
mod handmade;
mod heap;
mod integers;
mod json;
mod loose_strings;
mod matches;
mod permissions;
#[cfg(feature = "physics")]
mod physics;
