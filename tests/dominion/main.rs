//! examples/dominion/game.js plays by Dominion's rules, heeds its options, and agrees with other simulators.

mod figures;
mod items;
mod log;
mod options;
mod position;
mod turns;

/// Enough to catch a wrong rule. `cargo bench --bench dominion` looks closer.
const GAMES: u32 = 500;

#[test]
fn other_simulators_figures_are_reproduced() {
    let misses = figures::compare(GAMES).filter(|comparison| !comparison.agrees());
    let misses: Vec<_> = misses.map(|comparison| comparison.to_string()).collect();
    assert!(misses.is_empty(), "ours, theirs and the gap in standard errors:\n{}", misses.join("\n"));
}
