//! The matches that are measured, and their speed when nothing watches them.

use std::time::{Duration, Instant};

use rulec_runtime::{Game, Match, Outcome, Settings};

use crate::arguments::start;
use crate::failure::Result;
use crate::monkey::Monkeys;
use crate::players::Entrant;

/// Each match is timed this many times, and the best time of each call or frame counts. This filters out pauses of the
/// machine, which seldom hit the same call twice.
pub const PLAYINGS: usize = 2;

#[derive(Clone)]
pub struct Batch {
    pub game: &'static Game,
    pub entrants: [Entrant; 2],
    /// The settings of the first match, with nobody watching.
    pub settings: Settings,
    pub matches: u64,
    pub max_frames: u64,
}

/// All of the matches, played once.
pub struct Round {
    pub seconds: f64,
    pub endings: Vec<Finished>,
}

pub struct Finished {
    /// `None` for a timeout.
    pub outcome: Option<Outcome>,
    pub ticks: u64,
}

/// A match of a batch, with whoever plays it.
pub struct SeatedMatch<'batch> {
    batch: &'batch Batch,
    pub play: &'batch mut Match,
    monkeys: Monkeys,
}

impl Batch {
    /// The same batch, but with `visualState` called after every tick, as in a real match.
    pub fn watched(&self) -> Batch {
        let mut watched = self.clone();
        watched.settings.visual_state = true;
        watched
    }

    pub fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..self.matches).map(|number| self.settings.seed.wrapping_add(number))
    }

    /// Starts the match of this seed. It reuses the memory of the `last` match, if there is one.
    pub fn seat<'batch>(
        &'batch self,
        seed: u64,
        last: &'batch mut Option<Match>,
    ) -> Result<SeatedMatch<'batch>> {
        let mut settings = self.settings.clone();
        settings.seed = seed;
        let play = match last {
            Some(play) => play.restart(&settings).map(|()| play)?,
            None => last.insert(start(self.game, &settings)?),
        };
        Ok(SeatedMatch { batch: self, play, monkeys: Monkeys::new(self.entrants, seed, self.game.meta()) })
    }

    /// Plays one round, and more until `duration` has passed, and returns the fastest.
    pub fn fastest_round(&self, duration: Duration) -> Result<Round> {
        let (began, mut memory) = (Instant::now(), None);
        let mut fastest = self.round(&mut memory)?;
        while began.elapsed() < duration {
            fastest.seconds = fastest.seconds.min(self.round(&mut memory)?.seconds);
        }
        Ok(fastest)
    }

    fn round(&self, memory: &mut Option<Match>) -> Result<Round> {
        let (began, mut endings) = (Instant::now(), Vec::new());
        for seed in self.seeds() {
            let mut seated = self.seat(seed, memory)?;
            while seated.monkeys.any() && seated.is_open() {
                seated.step();
            }
            let outcome = seated.play.play_until(self.max_frames).cloned();
            endings.push(Finished { outcome, ticks: seated.play.tick() });
        }
        // A coarse clock may measure zero seconds, which would make the speed infinite.
        Ok(Round { seconds: began.elapsed().as_secs_f64().max(1e-9), endings })
    }
}

impl SeatedMatch<'_> {
    pub fn is_open(&self) -> bool {
        self.play.outcome().is_none() && self.play.frame() < self.batch.max_frames
    }

    /// Plays a frame, and gives the time that it took.
    pub fn timed_step(&mut self) -> Duration {
        let inputs = self.monkeys.act([self.play.game().idle_input(); 2]);
        let began = Instant::now();
        // No error needs handling: a monkey's input is always valid, and the match keeps a game's error as its outcome.
        let _ = self.play.step(inputs);
        began.elapsed()
    }

    pub fn step(&mut self) {
        let _ = self.play.step(self.monkeys.act([self.play.game().idle_input(); 2]));
    }
}

/// The seconds that every timing includes for reading the clock.
pub fn clock_overhead() -> f64 {
    let mean = |_| (0..1000).map(|_| Instant::now().elapsed()).sum::<Duration>().as_secs_f64() / 1000.0;
    (0..10).map(mean).fold(f64::INFINITY, f64::min)
}
