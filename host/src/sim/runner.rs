//! Plays a plan: each point of its grid in turn, on all threads, until it is done, decided or interrupted.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::census::Census;
use super::output::csv::Csv;
use super::plan::{Plan, Point, Results, Variant};
use super::probe::Probe;
use super::schedule::Schedule;
use super::shard::Shard;
use super::statistics::Merge;
use super::statistics::sprt::Verdict;
use super::statistics::variety::{PROBED_SEEDS, Variety};
use super::watch::{Interrupts, progress_bar};
use super::worker::{Assignment, Batch, Worker};
use crate::failure::Result;

/// More would only use up the machine's memory.
const MAX_THREADS: usize = 1024;
/// An `--sprt` test looks at the scores once in this many seeds, so that it stops at the same seed on any machine.
const SEEDS_BETWEEN_TESTS: u64 = 10;
/// A test gives up if so many seeds bring no finished pair of matches.
const MAX_FRUITLESS_SEEDS: u64 = 100;
/// The most seeds in a batch, and the most batches that a thread may be ahead.
const BATCHES: (u64, usize) = (u64::MAX, 64);
/// The same limits under `--csv`. They are lower, because a batch's rows wait in memory until its turn comes.
const BATCHES_WITH_ROWS: (u64, usize) = (1024, 4);
/// Long enough to hide the cost of handing a batch over, and short enough to lose little when stopping.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// A batch with a histogram for each key of each group costs more to hand over.
const BATCH_TIME_WITH_GROUPS: Duration = Duration::from_millis(40);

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
        let all = self.shard.part_of(self.plan.matches);
        let per_seed: usize =
            variants.iter().map(|variant| self.plan.seatings(variant.roster.len()).len()).sum();
        let total = (all.end - all.start).saturating_mul(per_seed as u64);
        let progress = progress_bar(shows_progress, total, self.plan.sprt.is_some());
        let (mut points, mut seconds, mut interrupted) = (Vec::new(), 0.0, false);
        for variant in variants {
            let assignment = self.assign(variant, csv.as_deref());
            let (mut census, mut numbers) = (assignment.new_census(), all.clone());
            // `--sprt` must know beforehand whether the seed matters, or it would count each repeat of one match as new
            // evidence.
            if self.plan.sprt.is_some() {
                self.probe(&assignment, &mut census)?;
                if census.variety.iter().all(Variety::is_fixed) {
                    numbers.end = numbers.end.min(PROBED_SEEDS);
                }
            }
            // What a game works out once for all its matches is start-up, and is not timed.
            variant.game.meta();
            let began = Instant::now();
            self.play(&assignment, numbers.clone(), &mut census, csv.as_deref_mut(), &progress)?;
            seconds += began.elapsed().as_secs_f64();
            interrupted = census.seeds < numbers.end - numbers.start && !self.is_decided(&census, &progress);
            // The probe is skipped if no match finished: there is then no figure that repeats could overstate, and
            // matches that time out are slow to play again.
            if self.plan.sprt.is_none() && (self.shard != Shard::WHOLE || census.has_finished_match()) {
                self.probe(&assignment, &mut census)?;
            }
            points.push(Point {
                parameters: variant.parameters.clone(),
                roster: variant.roster.clone(),
                census,
            });
            if interrupted {
                break;
            }
        }
        Ok(Results { plan: self.plan, shard: self.shard, points, seconds, interrupted })
    }

    /// Plays one point and nothing else, for a search that has many to try.
    pub fn try_out(self, variant: &Variant) -> Result<Results> {
        let (assignment, numbers) = (self.assign(variant, None), 0..self.plan.matches);
        let mut census = assignment.new_census();
        self.play(&assignment, numbers, &mut census, None, &ProgressBar::hidden())?;
        let interrupted = census.seeds < self.plan.matches;
        let points =
            vec![Point { parameters: variant.parameters.clone(), roster: variant.roster.clone(), census }];
        Ok(Results { plan: self.plan, shard: self.shard, points, seconds: 0.0, interrupted })
    }

    fn assign<'run>(&'run self, variant: &'run Variant, csv: Option<&Csv>) -> Assignment<'run> {
        let seatings = self.plan.seatings(variant.roster.len());
        Assignment { plan: &self.plan, variant, seatings, columns: csv.map(Csv::columns) }
    }

    fn play(
        &self,
        assignment: &Assignment,
        numbers: Range<u64>,
        census: &mut Census,
        mut csv: Option<&mut Csv>,
        progress: &ProgressBar,
    ) -> Result<()> {
        let schedule = self.schedule(numbers, csv.is_some());
        self.spread(
            schedule,
            || Worker::new(assignment),
            Worker::play,
            |batch: Batch| {
                progress.inc(batch.census.seeds * assignment.seatings.len() as u64);
                census.merge(batch.census);
                csv.as_mut().zip(batch.rows).map_or(Ok(()), |(csv, rows)| csv.append(rows))?;
                Ok(self.is_decided(census, progress))
            },
        )
    }

    /// Tells apart the matches of the first seeds, in each seating that is not yet known to have many.
    fn probe(&self, assignment: &Assignment, census: &mut Census) -> Result<()> {
        let Range { start, end } = self.shard.part_of(self.plan.matches);
        let (known, numbers) = (census.variety.clone(), start.min(PROBED_SEEDS)..end.min(PROBED_SEEDS));
        if known.iter().all(Variety::is_rich) {
            return Ok(());
        }
        self.spread(
            self.schedule(numbers, false),
            || Probe::new(assignment, &known),
            Probe::play,
            |added| {
                census.variety.merge(added);
                Ok(census.variety.iter().all(Variety::is_rich))
            },
        )
    }

    /// Gives each thread a player, and hands what they make to `receive`, in order, until that says that it has enough.
    fn spread<Player, Made: Send>(
        &self,
        schedule: Schedule,
        new_player: impl Fn() -> Result<Player> + Sync,
        play: impl Fn(&mut Player, Range<u64>, &dyn Fn() -> bool) -> Result<Option<Made>> + Sync,
        mut receive: impl FnMut(Made) -> Result<bool>,
    ) -> Result<()> {
        let (new_player, play, mut outcome) = (&new_player, &play, Ok(false));
        let new_worker = || {
            let mut player = None;
            move |numbers, is_over: &AtomicBool| {
                let work = || {
                    let player = match &mut player {
                        Some(player) => player,
                        empty => empty.insert(new_player()?),
                    };
                    play(player, numbers, &|| is_over.load(Relaxed) || self.interrupts.has_come())
                };
                work().transpose()
            }
        };
        schedule.run(new_worker, |made: Result<Made>| {
            outcome = made.and_then(&mut receive);
            if matches!(outcome, Ok(false)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome.map(drop)
    }

    fn schedule(&self, numbers: Range<u64>, has_rows: bool) -> Schedule {
        let threads =
            self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let (max_batch, max_ahead) = if has_rows { BATCHES_WITH_ROWS } else { BATCHES };
        Schedule {
            threads: (numbers.end - numbers.start).min(threads.min(MAX_THREADS) as u64) as usize,
            numbers,
            batch_time: if self.plan.by.is_empty() { BATCH_TIME } else { BATCH_TIME_WITH_GROUPS },
            max_batch,
            max_ahead,
            stride: if self.plan.sprt.is_some() { SEEDS_BETWEEN_TESTS } else { u64::MAX },
        }
    }

    fn is_decided(&self, census: &Census, progress: &ProgressBar) -> bool {
        let Some(sprt) = self.plan.sprt.filter(|_| census.seeds.is_multiple_of(SEEDS_BETWEEN_TESTS)) else {
            return false;
        };
        if census.variety.iter().all(Variety::is_fixed) {
            return false;
        }
        let scores = census.pairs[0].scores(true);
        let standing = sprt.standing(scores);
        progress
            .set_message(format!("LLR {:.2} ({:.2}, {:.2})", standing.llr, standing.lower, standing.upper));
        standing.verdict != Verdict::Undecided
            || (scores.size() == 0.0 && census.seeds >= MAX_FRUITLESS_SEEDS)
    }
}
