//! The commands `sim`, `tournament`, `merge` and `tune`: many matches, and what can be learnt from them.

mod baseline;
mod census;
mod flags;
mod goal;
mod meter;
mod output;
mod plan;
mod probe;
mod runner;
mod schedule;
mod shard;
mod statistics;
mod stored;
mod tune;
mod values;
mod watch;
mod worker;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use rulec_runtime::Game;

use crate::caller::Caller;
use crate::contender::Contender;
use crate::failure::{Failure, Result, Status, tell};
use crate::parameters::{self, Assignments};
pub use baseline::BASELINE_PREFIX;
use baseline::Baseline;
use flags::StudyFlags;
pub use flags::{MergeFlags, SimFlags, TournamentFlags, TuneFlags};
use output::Presenter;
use output::csv::Csv;
use output::file::{Destination, Kind};
use plan::{Plan, Variant};
use runner::Runner;
use shard::Shard;
pub use tune::tune;

const DEFAULT_SEEDS: u64 = 100;
/// The default of `--matches` with `--sprt`. It is high so that the test ends by its verdict, and not by a limit that
/// nobody chose.
const DEFAULT_SEEDS_OF_TEST: u64 = 1_000_000;

/// `words` are the whole command line.
pub fn sim(
    game: &'static Game,
    flags: &SimFlags,
    words: &[OsString],
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let (sprt, study) = (flags.sprt.test(), &flags.study);
    let seeds = flags.matches.unwrap_or(if sprt.is_some() { DEFAULT_SEEDS_OF_TEST } else { DEFAULT_SEEDS });
    let mut plan = Plan { swap: flags.swap || sprt.is_some(), sprt, ..Plan::of_study(game, study, seeds)? };
    plan.set = baseline::constants_of_run(game, plan.set, flags)?;
    let variants =
        variants(game, &plan, |game, set| Ok(Contender::of_seats(&flags.seats, game, set)?.into()))?;
    if flags.as_baseline {
        let interrupts = watch::Interrupts::default();
        let runner =
            Runner { plan, shard: Shard::WHOLE, threads: study.play.threads, interrupts: &interrupts };
        stored::print(&runner.run(&variants, None, caller.is_process)?, out)?;
        return Ok(Status::Done);
    }
    let mut presenter = Presenter::new(variants[0].game, &study.summary, study.shard(), caller)?;
    if let Some(path) = &flags.baseline {
        let earlier = Baseline::obtain(path, words, caller)?;
        plan.matches = flags.matches.unwrap_or(earlier.seeds());
        presenter.baseline = Some(earlier.fitting(&plan, &variants[0].roster)?);
    }
    play(plan, &variants, study, &presenter, out, err)
}

pub fn tournament(
    game: &'static Game,
    flags: &TournamentFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let study = &flags.study;
    let plan =
        Plan { tournament: true, mirrors: true, swap: true, ..Plan::of_study(game, study, flags.matches)? };
    let variants = variants(game, &plan, |game, set| plan::tournament_roster(game, &flags.guest, set))?;
    let presenter = Presenter::new(variants[0].game, &study.summary, study.shard(), caller)?;
    play(plan, &variants, study, &presenter, out, err)
}

pub fn merge(
    game: &'static Game,
    flags: &MergeFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let mut presenter = Presenter::new(game, &flags.summary, Shard::WHOLE, caller)?;
    let results = stored::merge(&flags.files, game)?;
    if let Some(path) = &flags.baseline {
        presenter.baseline =
            Some(Baseline::read(path, caller)?.fitting(&results.plan, &results.points[0].roster)?);
    }
    presenter.present(&results, out, err)
}

/// Makes the game for every point of the grid at once, so that a wrong value is found before anything is played.
fn variants(
    game: &'static Game,
    plan: &Plan,
    roster: impl Fn(&Game, &Assignments) -> Result<Vec<Contender>>,
) -> Result<Vec<Variant>> {
    parameters::grid(&plan.set, &plan.sweep)?
        .into_iter()
        .map(|set| Variant::new(game, set, &roster))
        .collect()
}

fn play(
    plan: Plan,
    variants: &[Variant],
    flags: &StudyFlags,
    presenter: &Presenter,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let shard = flags.shard();
    let is_csv_printed = flags.csv.as_deref() == Some(Path::new("-"));
    if is_csv_printed && flags.summary.json {
        return Err(Failure::Refusal("--json and --csv would both go to stdout; give --csv a file".into()));
    }
    if flags.summary.rank.is_some() && plan.sweep.is_empty() {
        return Err(Failure::Refusal("--rank sorts the points of a sweep; add --sweep".into()));
    }
    let prepare = |path: Option<&Path>, kind| {
        path.map(|path| Destination::prepare(&shard.file(path), kind)).transpose()
    };
    let csv_file = prepare(flags.csv.as_deref().filter(|_| !is_csv_printed), Kind::Csv)?;
    let result_file = prepare(flags.out.as_deref(), Kind::Results)?;
    Destination::check_apart([csv_file.as_ref(), result_file.as_ref(), presenter.report_file()])?;

    let interrupts = watch::Interrupts::catch(presenter.caller);
    let mut csv = flags.csv.as_ref().map(|_| Csv::new(&plan, csv_file)).transpose()?;
    let runner = Runner { plan, shard, threads: flags.play.threads, interrupts: &interrupts };
    let results = runner.run(variants, csv.as_mut(), presenter.caller.is_process)?;
    // Stop catching signals, so that Ctrl-C works if the output is blocked by a program that does not read it.
    drop(interrupts);

    // If one file cannot be written, the other files and the summary are still written.
    let stored = match result_file {
        Some(_) if results.interrupted && shard != Shard::WHOLE => {
            tell(err, format_args!("note: shard {shard} is unfinished, so its result file is not written"));
            Ok(())
        }
        Some(file) => file.write(|file| stored::print(&results, file)),
        None => Ok(()),
    };
    let tabulated = csv.map_or(Ok(()), |csv| csv.finish(out, err));
    let presented = if is_csv_printed {
        let mut notes = Vec::new();
        let presented = presenter.present(&results, err, &mut notes);
        err.write_all(&notes).map_err(Failure::from).and(presented)
    } else {
        presenter.present(&results, out, err)
    };
    // A closed pipe, as from `head`, is no failure here. It would hide the exit status of a failed `--require`.
    let tabulated = tabulated.or_else(|failure| if failure.is_closed_pipe() { Ok(()) } else { Err(failure) });
    let status = stored.and(tabulated).and(presented)?;
    Ok(if results.interrupted { Status::Interrupted } else { status })
}
