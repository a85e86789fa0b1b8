//! The ports in benches/ measure the limit only while they play the compiled games' matches.

#[path = "../benches/ports/pairs/mod.rs"]
mod pairs;

#[test]
fn each_port_ends_as_its_compiled_game_does() {
    for pair in &pairs::PAIRS {
        pair.assert_same_endings(1..=2, [0, 1]);
        pair.assert_same_endings(3..=3, [2, 1]);
    }
}
