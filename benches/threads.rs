//! How much faster `sim` is on two threads than on one, for short, middling and long matches.
//!
//!     cargo bench --bench threads

use std::thread;

use rulec_runtime::Game;

/// For one thread.
const SECONDS: f64 = 1.0;
const ROUNDS: usize = 11;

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

/// What the machine itself allows: the time that two runs which share nothing take for these matches.
fn seconds_apart(game: &'static Game, matches: u64) -> f64 {
    thread::scope(|scope| {
        let runs = [(); 2].map(|()| scope.spawn(move || seconds(game, matches / 2, 1)));
        let rates = runs.map(|run| 1.0 / run.join().expect("sim does not panic"));
        2.0 / rates.iter().sum::<f64>()
    })
}

fn median(mut figures: [f64; ROUNDS]) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[ROUNDS / 2]
}

fn main() {
    println!("| Game | Matches a second, one thread | Two threads over one | Two separate runs over one |");
    println!("|---|--:|--:|--:|");
    let games = [
        ("dominion", &examples_dominion::GAME),
        ("reversi", &examples_reversi::GAME),
        ("shooter", &examples_shooter::GAME),
    ];
    for (name, game) in games {
        let matches = 2 * (100.0 * SECONDS / seconds(game, 200, 1)).ceil() as u64;
        // A shared machine's speed drifts, so each ratio is of neighbouring runs.
        let rounds = [(); ROUNDS].map(|()| {
            let (two, one) = (seconds(game, matches, 2), seconds(game, matches, 1));
            [matches as f64 / one, one / two, one / seconds_apart(game, matches)]
        });
        let [rate, together, apart] = [0, 1, 2].map(|column| median(rounds.map(|round| round[column])));
        println!("| {name} | {rate:.0} | {together:.2} | {apart:.2} |");
    }
}
