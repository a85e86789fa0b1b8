//! Each port beside its compiled game, and the check that both play the same matches.

mod reversi;
mod shooter;

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rulec_runtime::{Game, Match, Outcome, Player, Seat, Settings};

rulec_runtime::include_game!(examples_reversi);
rulec_runtime::include_game!(examples_shooter);

pub struct Pair {
    pub name: &'static str,
    pub compiled: &'static Game,
    /// Plays a match between two of `meta.opponents`.
    pub port: fn(u64, [u32; 2]) -> Conclusion,
    /// Where [`Conclusion::state`] is in the compiled game's state: JSON pointers to numbers, or arrays of them.
    pointers: &'static [&'static str],
}

pub static PAIRS: [Pair; 2] = [
    Pair { name: "reversi", compiled: &examples_reversi::GAME, port: reversi::play, pointers: &["/board"] },
    Pair {
        name: "shooter",
        compiled: &examples_shooter::GAME,
        port: shooter::play,
        pointers: &shooter::POINTERS,
    },
];

#[derive(Debug, PartialEq)]
pub struct Conclusion {
    outcome: Outcome,
    ticks: u64,
    /// Numbers that any earlier difference would disturb.
    state: Vec<i64>,
}

impl Conclusion {
    /// The greater score wins.
    fn new(scores: [i32; 2], ticks: u64, state: impl IntoIterator<Item = impl Into<i64>>) -> Conclusion {
        let winner = if scores[0] > scores[1] { Seat::Player1 } else { Seat::Player2 };
        let outcome = if scores[0] == scores[1] { Outcome::Draw } else { Outcome::Win(winner) };
        Conclusion { outcome, ticks, state: state.into_iter().map(Into::into).collect() }
    }
}

impl Pair {
    pub fn assert_same_endings(&self, seeds: RangeInclusive<u64>, opponents: [u32; 2]) {
        let mut play = Match::new(self.compiled, &settings(1, opponents)).expect("the opponents exist");
        for seed in seeds {
            play_out(&mut play, seed, opponents);
            let state = serde_json::to_value(play.state()).expect("a state is JSON");
            let values = self.pointers.iter().filter_map(|pointer| state.pointer(pointer));
            let numbers =
                values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
            let compiled = Conclusion {
                outcome: play.outcome().expect("the match ends").clone(),
                ticks: play.tick(),
                state: numbers.filter_map(serde_json::Value::as_i64).collect(),
            };
            assert_eq!((self.port)(seed, opponents), compiled, "{}, seed {seed}, {opponents:?}", self.name);
        }
    }
}

/// Those of `sim`.
pub fn settings(seed: u64, opponents: [u32; 2]) -> Settings {
    let mut settings = Settings::new(seed, opponents.map(Player::Cpu));
    (settings.visual_state, settings.effects) = (false, false);
    settings
}

pub fn play_out(play: &mut Match, seed: u64, opponents: [u32; 2]) {
    play.restart(&settings(seed, opponents)).expect("the opponents exist");
    play.play_until(u64::MAX);
}

/// `g.random`.
struct Dice(Xoshiro128StarStar);

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice(Xoshiro128StarStar::seed_from_u64(seed))
    }

    #[inline]
    fn roll(&mut self, sides: u32) -> i32 {
        let is_fair = |drawn: &u32| drawn - drawn % sides <= sides.wrapping_neg();
        let mut draws = std::iter::repeat_with(|| self.0.next_u32());
        draws.find(is_fair).map_or(0, |drawn| (drawn % sides) as i32)
    }
}
