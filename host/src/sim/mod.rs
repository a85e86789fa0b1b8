//! The commands `sim`, `tournament` and `merge`: many matches, and what can be learnt from them.

mod flags;
mod output;
mod plan;
mod runner;
mod schedule;
mod shard;
mod statistics;
mod stored;
mod tally;
mod values;
mod watch;
mod worker;

use std::io::Write;
use std::path::Path;

use rulec_runtime::Game;

use crate::caller::Caller;
use crate::failure::{Failure, Result, Status, tell};
use crate::parameters;
use crate::players::Entrant;
use flags::StudyFlags;
pub use flags::{MergeFlags, SimFlags, TournamentFlags};
use output::Presenter;
use output::csv::Csv;
use output::file::{Destination, Kind};
use plan::{Contender, Plan, Variant};
use runner::Runner;
use shard::Shard;

const DEFAULT_SEEDS: u64 = 100;
/// A test should end by its verdict, and not by a limit that nobody chose.
const DEFAULT_SEEDS_OF_TEST: u64 = 1_000_000;

pub fn sim(
    game: &'static Game,
    flags: &SimFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let sprt = flags.sprt.test();
    let seeds = flags.matches.unwrap_or(if sprt.is_some() { DEFAULT_SEEDS_OF_TEST } else { DEFAULT_SEEDS });
    let plan = Plan { swap: flags.swap || sprt.is_some(), sprt, ..Plan::new(game, &flags.study, seeds)? };
    let variants = variants(game, &plan, |game| Ok(flags.seats.parse(game)?.into()))?;
    study(plan, &variants, &flags.study, caller, out, err)
}

pub fn tournament(
    game: &'static Game,
    flags: &TournamentFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let plan = Plan { tournament: true, swap: true, ..Plan::new(game, &flags.study, flags.matches)? };
    let variants = variants(game, &plan, |game| match game.meta().opponents.as_ref().map_or(0, Vec::len) {
        count @ 2.. => Ok((0..count as u32).map(Entrant::Cpu).collect()),
        count => Err(Failure::Refusal(format!(
            "a tournament needs two or more meta.opponents, and the game has {count}"
        ))),
    })?;
    study(plan, &variants, &flags.study, caller, out, err)
}

pub fn merge(
    game: &'static Game,
    flags: &MergeFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let presenter = Presenter::new(game, &flags.summary, Shard::WHOLE, caller)?;
    presenter.present(&stored::merge(&flags.files, game)?, out, err).map(|()| Status::Done)
}

/// Every point of the grid, so that a wrong value is found before anything is played.
fn variants(
    game: &'static Game,
    plan: &Plan,
    entrants: impl Fn(&Game) -> Result<Vec<Entrant>>,
) -> Result<Vec<Variant>> {
    let variant = |parameters| {
        let game = parameters::apply(game, &parameters)?;
        let roster = entrants(game)?.into_iter().map(|entrant| Contender::new(entrant, game)).collect();
        Ok(Variant { game, parameters, roster })
    };
    parameters::grid(&plan.set, &plan.sweep)?.into_iter().map(variant).collect()
}

fn study(
    plan: Plan,
    variants: &[Variant],
    flags: &StudyFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let shard = flags.shard.unwrap_or(Shard::WHOLE);
    let presenter = Presenter::new(variants[0].game, &flags.summary, shard, caller)?;
    let is_csv_printed = flags.csv.as_deref() == Some(Path::new("-"));
    if is_csv_printed && flags.summary.json {
        return Err(Failure::Refusal("--json and --csv would both go to stdout; give --csv a file".into()));
    }
    let prepare = |path: Option<&Path>, kind| {
        path.map(|path| Destination::prepare(&shard.file(path), kind)).transpose()
    };
    let csv_file = prepare(flags.csv.as_deref().filter(|_| !is_csv_printed), Kind::Csv)?;
    let result_file = prepare(flags.out.as_deref(), Kind::Results)?;
    Destination::check_apart([csv_file.as_ref(), result_file.as_ref(), presenter.report_file()])?;

    let interrupts = watch::Interrupts::catch(caller);
    let mut csv = flags.csv.as_ref().map(|_| Csv::new(&plan, csv_file)).transpose()?;
    let runner = Runner { plan, shard, threads: flags.threads, interrupts: &interrupts };
    let results = runner.run(variants, csv.as_mut(), caller.is_process)?;
    // A signal may end the process again, since a reader can keep the output waiting for ever.
    drop(interrupts);

    // One file that cannot be written should not cost the others, nor the summary.
    let stored = match result_file {
        Some(_) if results.interrupted && shard != Shard::WHOLE => {
            tell(err, format_args!("note: shard {shard} is unfinished, so its result file is not written"));
            Ok(())
        }
        Some(file) => stored::write(&results, &file),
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
    stored.and(tabulated).and(presented)?;
    Ok(if results.interrupted { Status::Interrupted } else { Status::Done })
}
