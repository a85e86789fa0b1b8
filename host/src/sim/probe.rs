//! Plays the first seeds again with the inputs watched, to learn whether the seed makes any difference.
//!
//! The state would not tell, because a game may keep random numbers that it never uses.

use std::ops::Range;

use rulec_runtime::Match;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::statistics::variety::Variety;
use super::worker::{Assignment, course_of, step};
use crate::failure::Result;

pub struct Probe<'run> {
    assignment: &'run Assignment<'run>,
    play: Match,
    /// What is known so far of each seating, so that the probe can skip those that already have many distinct matches.
    known: Vec<Variety>,
}

impl<'run> Probe<'run> {
    pub fn new(assignment: &'run Assignment, known: &[Variety]) -> Result<Probe<'run>> {
        let mut play = assignment.new_match()?;
        play.take_received();
        Ok(Probe { assignment, play, known: known.to_vec() })
    }

    /// Gives what the seeds with these numbers add for each seating, or `None` as soon as it should stop.
    pub fn play(
        &mut self,
        numbers: Range<u64>,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<Variety>>> {
        let Probe { assignment, play, known } = self;
        let mut added = vec![Variety::default(); known.len()];
        for seed in numbers.map(|number| assignment.plan.seed.wrapping_add(number)) {
            for (seating, &places) in assignment.seatings.iter().enumerate() {
                if known[seating].is_rich() {
                    continue;
                }
                let (mut monkeys, mut hash) = (assignment.restart(play, seed, places, false)?, 0);
                while !assignment.is_over(play) {
                    if should_stop() {
                        return Ok(None);
                    }
                    step(play, &mut monkeys)?;
                    for input in play.take_received().into_iter().flatten() {
                        hash = xxh3_64_with_seed(input.as_str().as_bytes(), hash);
                    }
                }
                hash = xxh3_64_with_seed(&course_of(play).to_le_bytes(), hash);
                known[seating].matches.add(hash);
                added[seating].matches.add(hash);
                added[seating].seeds += 1;
            }
        }
        Ok(Some(added))
    }
}
