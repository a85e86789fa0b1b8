//! How much faster `sim` is on two threads than on one, for short, middling and long matches.
//!
//!     cargo bench --bench threads

use rulec_runtime::Game;

/// For one thread.
const SECONDS: f64 = 1.0;
const ROUNDS: usize = 5;

rulec_runtime::include_game!(examples_dominion);
rulec_runtime::include_game!(examples_reversi);
rulec_runtime::include_game!(examples_shooter);

fn seconds(game: &'static Game, matches: u64, threads: u32) -> f64 {
    let (command, mut out) =
        (format!("sim --json --p1 cpu:1 --p2 cpu:1 --matches {matches} --threads {threads}"), Vec::new());
    assert_eq!(rulec_host::execute(game, command.split(' '), &mut out, &mut std::io::stderr()), 0);
    let figures: serde_json::Value = serde_json::from_slice(&out).expect("sim prints JSON");
    figures["seconds"].as_f64().expect("sim times itself")
}

fn main() {
    println!("| Game | Matches a second, one thread | Two threads | Ratio |\n|---|---|---|---|");
    let games = [
        ("dominion", &examples_dominion::GAME),
        ("reversi", &examples_reversi::GAME),
        ("shooter", &examples_shooter::GAME),
    ];
    for (name, game) in games {
        let matches = (200.0 * SECONDS / seconds(game, 200, 1)).ceil();
        // In turn, so that a noisy moment costs both alike.
        let [one, two] = (0..ROUNDS).fold([0.0; 2], |best: [f64; 2], _| {
            [0, 1].map(|place| best[place].max(matches / seconds(game, matches as u64, place as u32 + 1)))
        });
        println!("| {name} | {one:.0} | {two:.0} | {:.2} |", two / one);
    }
}
