//! Plays seeds on one thread, in one reused match, and counts what the plan asks for.

use std::ops::Range;

use rulec_runtime::{Game, Match, Outcome};

use super::output::csv::{Origin, Rows};
use super::plan::{Contender, Plan, pairs};
use super::tally::{Ending, Fault, Tally};
use super::values::{self, Leaf};
use crate::arguments::start;
use crate::failure::Result;
use crate::monkey::Monkeys;
use crate::players::Entrant;

/// How often a match that nobody watches looks up, to see whether the run is over.
const FRAMES_BETWEEN_LOOKS: u64 = 256;

/// One point of a run.
pub struct Assignment<'run> {
    pub plan: &'run Plan,
    pub game: &'static Game,
    pub roster: &'run [Contender],
    pub wants_rows: bool,
}

pub struct Batch {
    pub tally: Tally,
    pub rows: Rows,
}

pub struct Worker<'run> {
    assignment: &'run Assignment<'run>,
    play: Match,
    leaves: Vec<Leaf>,
}

impl<'run> Worker<'run> {
    pub fn new(assignment: &'run Assignment) -> Result<Worker<'run>> {
        let Assignment { plan, game, roster, .. } = *assignment;
        let play = start(game, &plan.settings(plan.seed, [roster[0].entrant, roster[1].entrant]))?;
        Ok(Worker { assignment, play, leaves: Vec::new() })
    }

    /// Plays the seeds with these numbers, or gives `None` as soon as it should stop.
    pub fn play(&mut self, numbers: Range<u64>, should_stop: &dyn Fn() -> bool) -> Result<Option<Batch>> {
        let Assignment { plan, roster, .. } = *self.assignment;
        let mut batch = Batch { tally: Tally::new(pairs(roster.len()).count()), rows: Rows::default() };
        for seed in numbers.map(|number| plan.seed.wrapping_add(number)) {
            for (pair, [first, second]) in pairs(roster.len()).enumerate() {
                let mut endings = [Ending::Draw; 2];
                for (leg, &is_swapped) in plan.legs().iter().enumerate() {
                    let origin =
                        Origin { seed, places: if is_swapped { [second, first] } else { [first, second] } };
                    if !self.play_match(origin, &mut batch, should_stop)? {
                        return Ok(None);
                    }
                    endings[leg..].fill(Ending::of(self.play.outcome()));
                }
                batch.tally.pairs[pair].0[endings[0] as usize][endings[1] as usize] += 1;
            }
            batch.tally.seeds += 1;
        }
        Ok(Some(batch))
    }

    /// Says whether it came to the end.
    fn play_match(
        &mut self,
        origin: Origin,
        batch: &mut Batch,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<bool> {
        let Assignment { plan, game, roster, .. } = *self.assignment;
        let seats = origin.places.map(|place| roster[place].entrant);
        self.play.restart(&plan.settings(origin.seed, seats))?;
        let mut monkeys = Monkeys::new(seats, origin.seed, game.meta());
        self.count_effects(origin, 0, batch);
        while !should_stop() {
            let frame = self.play.frame();
            if self.play.outcome().is_some() || frame >= plan.max_frames {
                self.count_ending(origin, seats, batch);
                return Ok(true);
            }
            if monkeys.any() || plan.effects {
                match self.play.step(monkeys.act([game.idle_input(); 2])) {
                    Ok(()) | Err(rulec_runtime::Error::Game(_)) => self.count_effects(origin, frame, batch),
                    Err(other) => return Err(other.into()),
                }
            } else {
                self.play.play_until(frame.saturating_add(FRAMES_BETWEEN_LOOKS).min(plan.max_frames));
            }
        }
        Ok(false)
    }

    fn count_effects(&mut self, origin: Origin, frame: u64, batch: &mut Batch) {
        let Assignment { plan, wants_rows, .. } = *self.assignment;
        for effect in self.play.effects() {
            let name = effect.name.as_str();
            batch.tally.effects.update(name, |count| *count += 1);
            if plan.events.contains(name) {
                self.leaves.clear();
                effect.data.iter().for_each(|data| values::of_data(data, &mut self.leaves));
                batch.tally.events.update(name, |events| events.add(&self.leaves, &plan.by));
                if wants_rows {
                    batch.rows.add_event(origin, name, [frame, self.play.round()], &mut self.leaves);
                }
            }
        }
    }

    fn count_ending(&mut self, origin: Origin, seats: [Entrant; 2], batch: &mut Batch) {
        let Assignment { plan, wants_rows, .. } = *self.assignment;
        let Batch { tally, rows } = batch;
        let mut add_fault = |kind: &str, line, message| {
            tally.add_fault(Fault { kind: kind.into(), line, count: 1, message, seed: origin.seed, seats });
        };
        match self.play.outcome() {
            None => add_fault("timeout", None, format!("nobody had won after {} frames", plan.max_frames)),
            Some(Outcome::Error(error)) => {
                add_fault(error.kind.name(), Some(error.line), error.message.clone())
            }
            Some(_) => {}
        }
        tally.ticks.add(self.play.tick() as i64);
        self.leaves.clear();
        if !plan.collect.is_empty() && Ending::of(self.play.outcome()) != Ending::Error {
            values::of_state(&self.play.state(), plan.collect.iter(), &mut self.leaves);
            tally.collected.add(&self.leaves);
        }
        if wants_rows && plan.events.is_empty() {
            rows.add_match(origin, &self.play, &mut self.leaves);
        }
    }
}
