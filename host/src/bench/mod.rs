//! The `bench` command: how fast a game is, how near it comes to its budget, and where the time and the budget go.

mod baseline;
mod batch;
mod engine;
mod frames;
mod measured;
mod parts;
mod profile;
mod text;
mod wrapper;

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use rulec_runtime::Game;

use crate::arguments::{LimitFlags, MatchFlags};
use crate::failure::{Failure, Result, Status, tell};
use crate::gates::GateFlags;
use crate::players::SeatFlags;
use batch::{Batch, PLAYINGS};
use engine::Harness;
use measured::{Measured, Timing};

/// The upper limit of `--max-frames` here, because all of a match's timings stay in memory until it has been played
/// again.
const MAX_FRAMES: u64 = 1_000_000;

#[derive(Args)]
pub struct BenchFlags {
    /// How many matches to play, each with the next seed
    #[arg(long, value_name = "N", default_value = "50")]
    matches: NonZeroU64,
    #[command(flatten)]
    play: MatchFlags,
    #[command(flatten)]
    seats: SeatFlags,
    /// For how long to play them again and again; the fastest round counts
    #[arg(long, value_name = "S", default_value = "1", value_parser = parse_seconds)]
    seconds: Duration,
    /// Instead of timing, count what each function and line spends of the budget
    #[arg(long, conflicts_with = "against")]
    profile: bool,
    /// Also play the matches on node, bun or qjs, and compare; may be repeated
    #[arg(long, value_name = "ENGINE")]
    against: Vec<PathBuf>,
    /// Compare with what an earlier `bench --json` printed
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gates: GateFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn bench(
    game: &'static Game,
    flags: &BenchFlags,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    check_build(game, flags.profile)?;
    if flags.play.max_frames > MAX_FRAMES {
        return Err(Failure::Refusal(format!(
            "--max-frames: bench plays up to {MAX_FRAMES} frames of a match"
        )));
    }
    let entrants = flags.seats.parse(game)?;
    let settings = flags.play.settings(entrants.map(|entrant| entrant.player()), &flags.limits);
    let batch =
        Batch { game, entrants, settings, matches: flags.matches.get(), max_frames: flags.play.max_frames };
    let baseline = flags.baseline.as_deref().map(baseline::read).transpose()?;
    let harness = (!flags.against.is_empty())
        .then(|| Harness::new(&batch, &flags.against, flags.seconds))
        .transpose()?;

    let (parts, counts) =
        profile::counting(|| parts::measure(&batch, if flags.profile { 1 } else { PLAYINGS }));
    let (parts, times) = parts?;
    let mut measured = Measured::new(&batch, parts);
    let mut status = Status::Done;
    if flags.profile {
        let profile = profile::summarise(game.findings().counters, &counts);
        profile::rank(&mut measured.slow_places, &profile);
        measured.profile = Some(profile);
    } else {
        let mut fastest = batch.fastest_round(flags.seconds)?;
        for (harness, engine) in
            harness.iter().flat_map(|harness| flags.against.iter().map(move |it| (harness, it)))
        {
            let rival = harness.race(engine, &batch, &mut fastest)?;
            if let Some(difference) = &rival.difference {
                tell(err, format_args!("error: {} plays differently: {difference}", rival.engine));
                status = Status::Failed;
            }
            measured.against.push(rival);
        }
        measured.against.iter_mut().for_each(|rival| rival.ratio = rival.seconds / fastest.seconds);
        measured.timing = Some(Timing::new(&fastest, times, frames::measure(&batch)?));
    }
    measured.baseline = baseline.map(|earlier| baseline::compare(&earlier, &measured));
    if flags.json { crate::json::write_line(&measured, out) } else { text::write(&measured, &batch, out) }?;
    out.flush()?;
    let verdict = flags.gates.check(&[(String::new(), serde_json::json!(measured))], err)?;
    Ok(if verdict == Status::Done { status } else { verdict })
}

fn check_build(game: &Game, is_profile: bool) -> Result<()> {
    let file = crate::text::excerpt(game.file_name());
    match (is_profile, game.findings().counters.is_empty()) {
        (true, true) => {
            Err(format!("--profile needs a build of its own: run `rulec bench {file} --profile`"))
        }
        (false, false) => Err("this program was built for --profile, and is not worth timing".into()),
        _ => Ok(()),
    }
    .map_err(Failure::Refusal)
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0 to 3600, such as 0.5")
}
