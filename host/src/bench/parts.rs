//! Sums the calls of each entry point: their time, and what they spend.

use std::time::Duration;

use rulec_runtime::private::Budget;
use rulec_runtime::{EntryPoint, ErrorKind, Match, Outcome};

use super::batch::{Batch, clock_overhead};
use super::measured::{Costliest, FirstError, Moment, Part, Parts};
use super::wrapper::{Call, LOG, Log, wrapped};
use crate::failure::Result;

const PHYSICS: usize = EntryPoint::ALL.len();

#[derive(Default)]
struct Sum {
    calls: u64,
    time: Duration,
    spent: u64,
    costliest: Option<(u64, Moment)>,
}

/// Plays the batch and sums up its calls. Also returns the time of each part that ran. Each match is played `playings`
/// times, and a call's best time counts.
pub fn measure(batch: &Batch, playings: usize) -> Result<(Parts, Vec<Part>)> {
    let watched = Batch { game: wrapped(batch.game), ..batch.watched() };
    let (mut parts, mut sums, mut memory) = (Parts::default(), <[Sum; PHYSICS + 1]>::default(), None);
    for seed in watched.seeds() {
        let (mut log, ticks, outcome) = play(&watched, seed, &mut memory)?;
        for _ in 1..playings {
            let (again, ..) = play(&watched, seed, &mut memory)?;
            log.calls
                .iter_mut()
                .zip(again.calls)
                .for_each(|(call, again)| call.time = call.time.min(again.time));
        }
        (parts.ticks, parts.heap_bytes) = (parts.ticks + ticks, parts.heap_bytes.max(log.heap_bytes));
        if let Some(Outcome::Error(error)) = outcome {
            // A call that runs out of budget does not report what it had spent, so it counts as just over the limit.
            if let Some(last) = log.calls.last_mut().filter(|_| error.kind == ErrorKind::Budget) {
                last.spent = Budget::LIMIT as u64 + 1;
            }
            parts.errors += 1;
            parts.first_error.get_or_insert(FirstError { at: Moment::new(seed, log.frame), error });
        }
        for call in &log.calls {
            sums[call.entry.map_or(PHYSICS, |entry| entry as usize)].add(call, seed);
        }
    }
    let (mut times, overhead) = (Vec::new(), clock_overhead());
    for (index, Sum { calls, time, spent: total, costliest }) in sums.into_iter().enumerate() {
        let Some((spent, at)) = costliest else { continue };
        let seconds = (time.as_secs_f64() - overhead * calls as f64).max(0.0);
        if let Some(entry) = EntryPoint::ALL.get(index) {
            times.push(Part { name: entry.to_string(), calls, seconds });
            parts.costliest.push(Costliest { entry: entry.to_string(), spent, at, total });
        } else if batch.game.findings().uses_physics {
            times.push(Part { name: "physics".into(), calls, seconds });
        }
    }
    Ok((parts, times))
}

/// Gives the match's calls, ticks and outcome.
fn play(batch: &Batch, seed: u64, memory: &mut Option<Match>) -> Result<(Log, u64, Option<Outcome>)> {
    let mut seated = batch.seat(seed, memory)?;
    while seated.is_open() {
        LOG.with_borrow_mut(|log| log.frame = seated.play.frame());
        seated.step();
    }
    Ok((LOG.take(), seated.play.tick(), seated.play.outcome().cloned()))
}

impl Sum {
    fn add(&mut self, call: &Call, seed: u64) {
        (self.calls, self.time, self.spent) =
            (self.calls + 1, self.time + call.time, self.spent + call.spent);
        if self.costliest.as_ref().is_none_or(|&(most, _)| call.spent > most) {
            self.costliest = Some((call.spent, Moment::new(seed, call.frame)));
        }
    }
}
