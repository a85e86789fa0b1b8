//! Plays a plan: each point of its grid in turn, on all threads, until it is done, decided or interrupted.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use indicatif::ProgressBar;

use super::output::csv::Csv;
use super::plan::{Plan, Point, Results, Variant, pairs};
use super::schedule::Schedule;
use super::shard::Shard;
use super::statistics::Merge;
use super::statistics::sprt::Verdict;
use super::tally::Tally;
use super::watch::{Interrupts, progress_bar};
use super::worker::{Assignment, Batch, Worker};
use crate::failure::Result;

/// More would only use up the machine's memory.
const MAX_THREADS: usize = 1024;
/// A test looks at the scores after every so many seeds, so that it stops at the same seed on any machine.
const SEEDS_BETWEEN_TESTS: u64 = 10;
/// A test gives up if so many seeds bring no finished pair of matches.
const MAX_FRUITLESS_SEEDS: u64 = 100;
/// The most seeds in a batch, and the most batches that a thread may be ahead.
const BATCHES: (u64, usize) = (u64::MAX, 64);
/// Rows wait in memory until their batch is due.
const BATCHES_WITH_ROWS: (u64, usize) = (256, 8);

pub struct Runner<'run> {
    pub plan: Plan,
    pub shard: Shard,
    pub threads: Option<NonZeroUsize>,
    pub interrupts: &'run Interrupts,
}

impl Runner<'_> {
    pub fn run(
        self,
        variants: &[Variant],
        mut csv: Option<&mut Csv>,
        shows_progress: bool,
    ) -> Result<Results> {
        let numbers = self.shard.part_of(self.plan.matches);
        let per_seed: u64 = variants.iter().map(|variant| self.matches_per_seed(variant)).sum();
        let total = (numbers.end - numbers.start).saturating_mul(per_seed);
        let progress = progress_bar(shows_progress, total, self.plan.sprt.is_some());
        let (mut points, mut seconds, mut interrupted) = (Vec::new(), 0.0, false);
        for variant in variants {
            // What a game works out once for all its matches is start-up, and is not timed.
            variant.game.meta();
            let began = Instant::now();
            let tally = self.play(variant, csv.as_deref_mut(), &progress)?;
            seconds += began.elapsed().as_secs_f64();
            interrupted = tally.seeds < numbers.end - numbers.start && !self.is_decided(&tally, &progress);
            points.push(Point {
                parameters: variant.parameters.clone(),
                roster: variant.roster.clone(),
                tally,
            });
            if interrupted {
                break;
            }
        }
        Ok(Results { plan: self.plan, shard: self.shard, points, seconds, interrupted })
    }

    fn matches_per_seed(&self, variant: &Variant) -> u64 {
        (pairs(variant.roster.len()).count() * self.plan.legs().len()) as u64
    }

    fn play(&self, variant: &Variant, mut csv: Option<&mut Csv>, progress: &ProgressBar) -> Result<Tally> {
        let Variant { game, roster, .. } = variant;
        let assignment = &Assignment { plan: &self.plan, game, roster, wants_rows: csv.is_some() };
        let new_worker = || {
            let mut worker = None;
            move |numbers, is_over: &AtomicBool| {
                let play = || {
                    let worker = match &mut worker {
                        Some(worker) => worker,
                        empty => empty.insert(Worker::new(assignment)?),
                    };
                    worker.play(numbers, &|| is_over.load(Relaxed) || self.interrupts.has_come())
                };
                play().transpose()
            }
        };
        let (mut tally, mut trouble) = (Tally::new(pairs(roster.len()).count()), Ok(()));
        self.schedule(csv.is_some()).run(new_worker, |batch: Result<Batch>| {
            trouble = batch.and_then(|batch| {
                progress.inc(batch.tally.seeds * self.matches_per_seed(variant));
                tally.merge(batch.tally);
                csv.as_mut().map_or(Ok(()), |csv| csv.append(&self.plan, variant, batch.rows))
            });
            if trouble.is_err() || self.is_decided(&tally, progress) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        trouble.map(|()| tally)
    }

    fn schedule(&self, has_rows: bool) -> Schedule {
        let numbers = self.shard.part_of(self.plan.matches);
        let threads =
            self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let (max_batch, max_ahead) = if has_rows { BATCHES_WITH_ROWS } else { BATCHES };
        Schedule {
            threads: (numbers.end - numbers.start).min(threads.min(MAX_THREADS) as u64) as usize,
            numbers,
            max_batch,
            max_ahead,
            stride: if self.plan.sprt.is_some() { SEEDS_BETWEEN_TESTS } else { u64::MAX },
        }
    }

    fn is_decided(&self, tally: &Tally, progress: &ProgressBar) -> bool {
        let Some(sprt) = self.plan.sprt.filter(|_| tally.seeds.is_multiple_of(SEEDS_BETWEEN_TESTS)) else {
            return false;
        };
        let scores = tally.pairs[0].scores(true);
        let standing = sprt.standing(scores);
        progress
            .set_message(format!("LLR {:.2} ({:.2}, {:.2})", standing.llr, standing.lower, standing.upper));
        standing.verdict != Verdict::Undecided || (scores.size() == 0.0 && tally.seeds >= MAX_FRUITLESS_SEEDS)
    }
}
