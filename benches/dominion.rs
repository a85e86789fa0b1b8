//! Holds the Dominion example against other simulators' figures, with more games than a test has time for.
//!
//!     cargo bench --bench dominion

#[path = "../tests/dominion/figures.rs"]
mod figures;

use std::process::ExitCode;

const GAMES: u32 = 100_000;

fn main() -> ExitCode {
    println!("   ours  theirs   gap, in standard errors");
    let (mut count, mut agreeing) = (0, 0);
    for comparison in figures::compare(GAMES) {
        println!("{comparison}");
        count += 1;
        agreeing += u32::from(comparison.agrees());
    }
    println!("{agreeing} of {count} figures are within three standard errors, at {GAMES} games each");
    ExitCode::from(u8::from(agreeing < count))
}
