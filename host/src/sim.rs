//! The `sim` command: many matches, counted.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use rulec_runtime::{Game, GameError, Match, Outcome, Seat, Settings};
use serde::Serialize;

use crate::arguments::{SimFlags, start};
use crate::failure::{Result, Status};
use crate::players;
use crate::report::{ErrorFields, write_line};
use crate::text::{counted, game_error, grouped};

/// More would only use up the machine's memory.
const MAX_THREADS: u64 = 1024;
/// Each thread takes about this many turns at the queue, so that none is left with much to do alone.
const BATCHES_PER_THREAD: u64 = 256;

pub fn sim(game: &'static Game, flags: &SimFlags, out: &mut dyn Write) -> Result<Status> {
    let settings = flags.play.settings(game, &flags.limits)?;
    let threads = flags.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let threads = (threads as u64).min(flags.matches).clamp(1, MAX_THREADS);
    let own = start(game, &settings)?;
    let work = Work {
        settings: &settings,
        max_frames: flags.play.max_frames,
        matches: flags.matches,
        batch: (flags.matches / (threads * BATCHES_PER_THREAD)).max(1),
        next: AtomicU64::new(0),
    };
    let began = Instant::now();
    let tally = thread::scope(|scope| {
        // The share of a thread that the machine refuses falls to the others.
        let spawn =
            |_| thread::Builder::new().spawn_scoped(scope, || work.play(start(game, &settings)?)).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        others.into_iter().fold(work.play(own), |sum, other| {
            let other = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Ok(sum?.merge(other?))
        })
    })?;
    let summary =
        Summary { game, settings: &settings, matches: flags.matches, seconds: began.elapsed().as_secs_f64() };
    if flags.json { summary.write_json(&tally, out) } else { summary.write_text(&tally, out) }?;
    Ok(Status::Done)
}

/// The matches, numbered from 0, which threads take in batches.
struct Work<'sim> {
    settings: &'sim Settings,
    max_frames: u64,
    matches: u64,
    batch: u64,
    next: AtomicU64,
}

impl Work<'_> {
    fn take(&self) -> Option<Range<u64>> {
        let end_of = |first: u64| first.saturating_add(self.batch).min(self.matches);
        let first =
            self.next.fetch_update(Relaxed, Relaxed, |first| (first < self.matches).then(|| end_of(first)));
        first.ok().map(|first| first..end_of(first))
    }

    fn play(&self, mut play: Match) -> Result<Tally> {
        let (mut settings, mut tally) = (self.settings.clone(), Tally::default());
        for number in std::iter::from_fn(|| self.take()).flatten() {
            settings.seed = self.settings.seed.wrapping_add(number);
            play.restart(&settings)?;
            play.play_until(self.max_frames);
            tally.count(number, &play);
        }
        Ok(tally)
    }
}

#[derive(Default)]
struct Tally {
    wins: [u64; 2],
    draws: u64,
    timeouts: u64,
    errors: u64,
    ticks: u64,
    /// With the number of its match.
    first_error: Option<(u64, GameError)>,
}

impl Tally {
    /// Numbers come in ascending order.
    fn count(&mut self, number: u64, play: &Match) {
        self.ticks += play.tick();
        match play.outcome() {
            None => self.timeouts += 1,
            Some(Outcome::Draw) => self.draws += 1,
            Some(Outcome::Win(seat)) => self.wins[seat.index()] += 1,
            Some(Outcome::Error(error)) => {
                self.errors += 1;
                self.first_error.get_or_insert_with(|| (number, error.clone()));
            }
        }
    }

    fn merge(self, other: Tally) -> Tally {
        Tally {
            wins: [self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]],
            draws: self.draws + other.draws,
            timeouts: self.timeouts + other.timeouts,
            errors: self.errors + other.errors,
            ticks: self.ticks + other.ticks,
            first_error: self
                .first_error
                .into_iter()
                .chain(other.first_error)
                .min_by_key(|&(number, _)| number),
        }
    }
}

struct Summary<'sim> {
    game: &'static Game,
    settings: &'sim Settings,
    matches: u64,
    seconds: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SummaryLine<'tally> {
    matches: u64,
    wins: Wins,
    draws: u64,
    timeouts: u64,
    errors: u64,
    ticks: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_error: Option<FirstError<'tally>>,
    seconds: f64,
}

#[derive(Serialize)]
struct Wins {
    player1: u64,
    player2: u64,
}

#[derive(Serialize)]
struct FirstError<'tally> {
    /// A string, because JavaScript would round it.
    seed: String,
    #[serde(flatten)]
    error: ErrorFields<'tally>,
}

impl Summary<'_> {
    fn first_error<'tally>(&self, tally: &'tally Tally) -> Option<(u64, &'tally GameError)> {
        tally.first_error.as_ref().map(|(number, error)| (self.settings.seed.wrapping_add(*number), error))
    }

    fn write_json(&self, tally: &Tally, out: &mut dyn Write) -> io::Result<()> {
        let Tally { wins: [player1, player2], draws, timeouts, errors, ticks, .. } = *tally;
        let first_error = self
            .first_error(tally)
            .map(|(seed, error)| FirstError { seed: seed.to_string(), error: error.into() });
        let (matches, wins, seconds) = (self.matches, Wins { player1, player2 }, self.seconds);
        write_line(&SummaryLine { matches, wins, draws, timeouts, errors, ticks, first_error, seconds }, out)
    }

    fn write_text(&self, tally: &Tally, out: &mut dyn Write) -> io::Result<()> {
        let (matches, ticks) = (counted(self.matches, "match"), counted(tally.ticks, "tick"));
        writeln!(out, "{matches} from seed {}: {ticks} in {:.3} s", self.settings.seed, self.seconds)?;
        let width = grouped(self.matches).len();
        let row = |label: &str, count: u64| {
            let share = 100.0 * count as f64 / self.matches.max(1) as f64;
            format!("  {label:<12}  {:>width$}  {share:5.1}%", grouped(count))
        };
        for seat in Seat::BOTH {
            let player = players::describe(self.settings.players[seat.index()], self.game);
            writeln!(out, "{}  {player}", row(&format!("{seat} wins"), tally.wins[seat.index()]))?;
        }
        for (label, count) in [("draws", tally.draws), ("timeouts", tally.timeouts), ("errors", tally.errors)]
        {
            writeln!(out, "{}", row(label, count))?;
        }
        match self.first_error(tally) {
            Some((seed, error)) => {
                writeln!(out, "\nThe first error, with --seed {seed}: {}", game_error(self.game, error))
            }
            None => Ok(()),
        }
    }
}
