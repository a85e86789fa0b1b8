//! How much longer a compiled game takes than the same game written directly in Rust, without any check.
//!
//!     cargo bench --bench ports [NAME]

mod pairs;

use std::hint::black_box;
use std::time::Instant;

use pairs::{PAIRS, Pair};
use rulec_runtime::Match;

const ROUNDS: usize = 7;
const MATCHES: u64 = 300;
const OPPONENT: u32 = 1;

fn seconds(work: impl FnMut(u64)) -> f64 {
    let began = Instant::now();
    (1..=MATCHES).for_each(work);
    began.elapsed().as_secs_f64()
}

fn measure(pair: &Pair) {
    pair.assert_same_endings(1..=MATCHES, [OPPONENT; 2]);
    let mut play =
        Match::new(pair.compiled, &pairs::settings(1, [OPPONENT; 2])).expect("the opponent exists");
    let (mut compiled, mut port) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        compiled = compiled.min(seconds(|seed| pairs::play_out(&mut play, seed, [OPPONENT; 2])));
        port = port.min(seconds(|seed| _ = black_box((pair.port)(seed, black_box([OPPONENT; 2])))));
    }
    let microseconds = |seconds: f64| seconds * 1e6 / MATCHES as f64;
    println!(
        "| {} | {:.0} | {:.0} | {:.2} |",
        pair.name,
        microseconds(compiled),
        microseconds(port),
        compiled / port
    );
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| Game | Compiled, µs a match | Port, µs a match | Compiled over port |\n|---|---|---|---|");
    PAIRS.iter().filter(|pair| pair.name.contains(&wanted)).for_each(measure);
}
