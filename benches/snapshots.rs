//! What rollback costs in ten examples and a crowd of bodies: a save plus a restore, and a checksum, beside a played frame.
//!
//!     cargo bench --bench snapshots [NAME]

use std::hint::black_box;
use std::time::{Duration, Instant};

use rulec_runtime::{Game, Input, Match, Player, Settings};

const MAX_FRAMES: u64 = 3600;
/// A snapshot's size rises and falls with the garbage, so many frames are timed.
const SAMPLED_FRAMES: u64 = 100;
const REPEATS: u32 = 20;
const ROUNDS: usize = 5;
/// As in a session that can rewind 8 frames.
const KEPT_SNAPSHOTS: usize = 10;

rulec_runtime::include_game!(commands_crowd);
rulec_runtime::include_game!(examples_air_hockey);
rulec_runtime::include_game!(examples_bomber);
rulec_runtime::include_game!(examples_climbing);
rulec_runtime::include_game!(examples_draughts);
rulec_runtime::include_game!(examples_four_in_a_row);
rulec_runtime::include_game!(examples_reversi);
rulec_runtime::include_game!(examples_shooter);
rulec_runtime::include_game!(examples_sumo);
rulec_runtime::include_game!(examples_territory);
rulec_runtime::include_game!(examples_yacht);

const GAMES: [(&str, &Game); 11] = [
    ("bomber", &examples_bomber::GAME),
    ("climbing", &examples_climbing::GAME),
    ("draughts", &examples_draughts::GAME),
    ("four-in-a-row", &examples_four_in_a_row::GAME),
    ("reversi", &examples_reversi::GAME),
    ("shooter", &examples_shooter::GAME),
    ("territory", &examples_territory::GAME),
    ("yacht", &examples_yacht::GAME),
    ("air-hockey", &examples_air_hockey::GAME),
    ("sumo", &examples_sumo::GAME),
    ("30 bodies", &commands_crowd::GAME),
];

/// In microseconds, the best of several rounds.
fn time(calls: u32, mut work: impl FnMut(usize)) -> f64 {
    let round = |_| {
        let start = Instant::now();
        (0..calls as usize).for_each(&mut work);
        start.elapsed()
    };
    (0..ROUNDS).map(round).min().unwrap_or(Duration::ZERO).as_secs_f64() * 1e6 / f64::from(calls)
}

fn measure(name: &str, game: &'static Game) -> Result<(), rulec_runtime::Error> {
    let mut settings = Settings::new(1, [Player::Cpu(1); 2]);
    (settings.visual_state, settings.effects) = (false, false);
    let mut play = Match::new(game, &settings)?;
    let start = play.save();
    let whole_match = time(1, |_| {
        play.restore(&start).expect("it is the same game");
        play.play_until(MAX_FRAMES);
    });
    let (frames, frame) = (play.frame(), whole_match / play.tick() as f64);

    play.restore(&start)?;
    let mut snapshots = vec![start; KEPT_SNAPSHOTS];
    let (mut rollbacks, mut checksums) = (Vec::new(), Vec::new());
    for sample in 0..SAMPLED_FRAMES {
        // A frame at a time, as a rollback session plays.
        while play.frame() < frames / 4 + frames * sample / (2 * SAMPLED_FRAMES) {
            play.step([Input::IDLE; 2])?;
        }
        rollbacks.push(time(REPEATS, |call| {
            play.save_into(&mut snapshots[call % KEPT_SNAPSHOTS]);
            play.restore(black_box(&snapshots[call % KEPT_SNAPSHOTS])).expect("it is the same game");
        }));
        checksums.push(time(1, |_| _ = black_box(play.checksum())));
    }
    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    let (rollback, worst) = (mean(&rollbacks), rollbacks.iter().copied().fold(0.0, f64::max));
    println!(
        "| {name} | {rollback:.2} | {worst:.2} | {:.1} | {frame:.2} | {:.1} |",
        mean(&checksums),
        rollback / frame
    );
    Ok(())
}

fn main() -> Result<(), rulec_runtime::Error> {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!(
        "| Game | Save + restore, µs | At worst | Checksum, µs | Frame, µs | Save + restore, in frames |"
    );
    println!("|---|---|---|---|---|---|");
    GAMES
        .into_iter()
        .filter(|(name, _)| name.contains(&wanted))
        .try_for_each(|(name, game)| measure(name, game))
}
