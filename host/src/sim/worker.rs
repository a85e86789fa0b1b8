//! Plays seeds on one thread, in one reused match, and counts what the plan asks for.

use std::any::Any;
use std::ops::Range;

use rulec_runtime::private::SourceLine;
use rulec_runtime::{Match, Outcome};

use super::census::{Census, Fault, SeatResult};
use super::meter::{Meter, Rows, SharedColumns};
use super::plan::{Plan, Variant};
use super::values::{self, Leaf};
use crate::arguments::start;
use crate::failure::Result;
use crate::monkey::Monkeys;

/// A match checks once in this many frames whether the run has been stopped.
const FRAMES_BETWEEN_LOOKS: u64 = 256;

/// One point of a run.
pub struct Assignment<'run> {
    pub plan: &'run Plan,
    pub variant: &'run Variant,
    pub seatings: Vec<[usize; 2]>,
    /// Those of `--csv`, if rows are wanted.
    pub columns: Option<SharedColumns>,
}

pub struct Batch {
    pub census: Census,
    pub rows: Option<Rows>,
}

pub struct Worker<'run> {
    assignment: &'run Assignment<'run>,
    /// The match that is reused for every seed. It holds the worker's [`Meter`] as its effect sink.
    play: Match,
    leaves: Vec<Leaf>,
}

impl Assignment<'_> {
    pub fn new_census(&self) -> Census {
        let mirrors = if self.plan.mirrors { self.variant.roster.len() } else { 0 };
        Census::new([(self.seatings.len() - mirrors) / self.plan.legs().len(), mirrors, self.seatings.len()])
    }

    /// A match to be restarted for each seed.
    pub fn new_match(&self) -> Result<Match> {
        let Variant { game, roster, .. } = self.variant;
        start(game, &self.plan.settings(self.plan.seed, [&roster[0], &roster[1]]))
    }

    /// Starts the match anew. Its effects are reported if the plan wants them and `is_watched` says so.
    pub fn restart(
        &self,
        play: &mut Match,
        seed: u64,
        places: [usize; 2],
        is_watched: bool,
    ) -> Result<Monkeys> {
        let seats = places.map(|place| &self.variant.roster[place]);
        let mut settings = self.plan.settings(seed, seats);
        settings.effects &= is_watched;
        play.restart(&settings)?;
        Ok(Monkeys::new(seats.map(|seat| seat.entrant), seed, play.game().meta()))
    }

    pub fn is_over(&self, play: &Match) -> bool {
        play.outcome().is_some() || play.frame() >= self.plan.max_frames
    }
}

/// Plays one frame. An error of the game's is the match's outcome, and no failure of the run.
pub fn step(play: &mut Match, monkeys: &mut Monkeys) -> Result<()> {
    match play.step(monkeys.act([play.game().idle_input(); 2])) {
        Ok(()) | Err(rulec_runtime::Error::Game(_)) => Ok(()),
        Err(other) => Err(other.into()),
    }
}

/// A number for how a finished match ended, and when.
pub fn course_of(play: &Match) -> u64 {
    play.frame().wrapping_mul(8) + SeatResult::of(play.outcome()) as u64
}

impl<'run> Worker<'run> {
    pub fn new(assignment: &'run Assignment) -> Result<Worker<'run>> {
        let mut play = assignment.new_match()?;
        let Assignment { plan, variant, columns, .. } = assignment;
        play.set_effect_sink(Box::new(Meter::new(plan, variant, columns.clone())));
        Ok(Worker { assignment, play, leaves: Vec::new() })
    }

    fn meter(play: &mut Match) -> &mut Meter {
        let sink = play.effect_sink().and_then(|sink| (sink as &mut dyn Any).downcast_mut());
        sink.expect("a worker gives its match a meter")
    }

    /// Plays the seeds with these numbers, or gives `None` as soon as it should stop.
    pub fn play(&mut self, numbers: Range<u64>, should_stop: &dyn Fn() -> bool) -> Result<Option<Batch>> {
        let Assignment { plan, seatings, .. } = self.assignment;
        let (mut census, legs) = (self.assignment.new_census(), plan.legs().len());
        let paired = census.pairs.len() * legs;
        Worker::meter(&mut self.play).begin_batch();
        for seed in numbers.map(|number| plan.seed.wrapping_add(number)) {
            let mut first_leg = 0;
            for (seating, &places) in seatings.iter().enumerate() {
                if !self.play_match(seed, places, seating < paired, should_stop)? {
                    return Ok(None);
                }
                let ending = SeatResult::of(self.play.outcome()) as usize;
                census.variety[seating].courses.add(course_of(&self.play));
                if seating >= paired {
                    census.mirrors[seating - paired].0[ending][ending] += 1;
                    continue;
                }
                self.count_ending(seed, places, &mut census);
                if seating % legs == 0 {
                    first_leg = ending;
                }
                if seating % legs == legs - 1 {
                    census.pairs[seating / legs].0[first_leg][ending] += 1;
                }
            }
            census.seeds += 1;
        }
        let rows = Worker::meter(&mut self.play).finish_batch(&mut census);
        Ok(Some(Batch { census, rows }))
    }

    /// Plays one match. Returns false if the run was stopped before the match ended.
    fn play_match(
        &mut self,
        seed: u64,
        places: [usize; 2],
        is_watched: bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<bool> {
        let Worker { assignment, play, .. } = self;
        if assignment.plan.effects || assignment.columns.is_some() {
            Worker::meter(play).begin_match(seed, places);
        }
        let mut monkeys = assignment.restart(play, seed, places, is_watched)?;
        while !should_stop() {
            if assignment.is_over(play) {
                return Ok(true);
            }
            if monkeys.any() {
                step(play, &mut monkeys)?;
            } else {
                play.play_until(
                    play.frame().saturating_add(FRAMES_BETWEEN_LOOKS).min(assignment.plan.max_frames),
                );
            }
        }
        Ok(false)
    }

    fn count_ending(&mut self, seed: u64, places: [usize; 2], census: &mut Census) {
        let (Assignment { plan, columns, .. }, play) = (self.assignment, &mut self.play);
        let mut add_fault = |kind: &str, line, elsewhere, message| {
            census.add_fault(Fault { kind: kind.into(), line, elsewhere, count: 1, message, seed, places });
        };
        match play.outcome() {
            None => {
                add_fault("timeout", None, None, format!("nobody had won after {} frames", plan.max_frames))
            }
            Some(Outcome::Error(error)) => {
                let SourceLine { file, number, text } = play.game().compiled().source_line(error.line);
                let elsewhere = file.map(|file| (file.into(), crate::text::excerpt(text.trim())));
                add_fault(error.kind.name(), Some(number), elsewhere, error.message.clone())
            }
            Some(_) => {}
        }
        census.ticks.add(play.tick() as i64);
        self.leaves.clear();
        if !plan.collect.is_empty() && SeatResult::of(play.outcome()) != SeatResult::Error {
            values::of_state(&play.state(), plan.collect.iter(), &mut self.leaves);
            census.collected.add(&self.leaves);
        }
        if columns.is_some() && plan.events.is_empty() {
            let cells = super::meter::cells_of_match(play);
            Worker::meter(play).add_match(&cells, &self.leaves);
        }
    }
}
