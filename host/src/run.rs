//! The `run` command: one match.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use clap::Args;
use rulec_runtime::Game;

use crate::arguments::{
    DEFAULT_MAX_FRAMES, DealFlags, LimitFlags, MatchFlags, OutputFlags, flags_of_match, start,
};
use crate::caller::Caller;
use crate::commentary::CommentaryFlags;
use crate::contender::Contender;
use crate::explain::Rerun;
use crate::failure::{Failure, Result, Status, tell};
use crate::inputs::Script;
use crate::monkey::Monkeys;
use crate::parameters::{self, SetFlags};
use crate::players::{Entrant, SeatFlags};
use crate::recording::{Header, Recorder, Version};
use crate::report::Report;

#[derive(Args)]
pub struct RunFlags {
    #[command(flatten)]
    pub play: MatchFlags,
    #[command(flatten)]
    pub seats: SeatFlags,
    #[command(flatten)]
    pub deals: DealFlags,
    #[command(flatten)]
    pub set: SetFlags,
    /// People's input, as JSON Lines: {"frame": 12, "player1": {...}, "player2": {...}}
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// Write a file that `replay` can play again
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub shown: CommentaryFlags,
    #[command(flatten)]
    pub limits: LimitFlags,
}

pub fn run(
    game: &'static Game,
    flags: &RunFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let assignments = flags.set.assignments()?;
    let game = parameters::apply(game, &assignments)?;
    let seats = Contender::of_seats(&flags.seats, game, &assignments)?;
    let entrants = seats.each_ref().map(|seat| seat.entrant);
    if flags.record.is_some() && seats.iter().any(|seat| seat.file().is_some()) {
        return Err(Failure::Refusal(
            "--record: a replay is of one file, and cannot hold another's `bot`; the same flags play the match again".into(),
        ));
    }
    let mut settings = flags.play.settings(entrants.map(Entrant::player), &flags.limits);
    (settings.guests, settings.deal_delay) =
        (Some(seats.each_ref().map(Contender::guest_place)), flags.deals.deal_delay);
    let mut monkeys = Monkeys::new(entrants, settings.seed, game.meta());
    settings.visual_state = flags.output.trace || monkeys.any();
    settings.effects = flags.output.trace || flags.shown.wants_effects();
    settings.console = flags.output.explain.is_none();
    let script = flags.inputs.as_deref().map(Script::read).transpose()?.unwrap_or_default();
    if flags.inputs.is_some() && !entrants.contains(&Entrant::Human) {
        tell(err, "note: no seat is human, so --inputs has no effect; add --p1 human or --p2 human");
    }
    let mut play = start(game, &settings)?;
    let version = if settings.deal_delay == [0, 0] { Version::Inputs } else { Version::LateDeals };
    let create =
        |path| Recorder::create(path, &play, &Header::new(game, &settings, &assignments, version), version);
    let mut recorder = flags.record.as_deref().map(create).transpose()?;
    let mut out = Output { out, outlives_reader: recorder.is_some() };
    let mut words = flags_of_match(&settings, seats.each_ref().map(Contender::spell), &assignments);
    words.extend(
        flags.inputs.iter().flat_map(|path| ["--inputs".into(), path.to_string_lossy().into_owned()]),
    );
    if flags.play.max_frames > DEFAULT_MAX_FRAMES {
        words.extend(["--max-frames".into(), flags.play.max_frames.to_string()]);
    }
    let rerun = Rerun { caller, subcommand: "run", words };
    let mut report = Report::begin(&mut play, (&flags.output, &flags.shown), rerun, &mut out, err)?;
    while report.goes_on(&play) && play.frame() < flags.play.max_frames {
        let inputs = monkeys.act(script.at(play.frame(), game.idle_input()));
        recorder.as_mut().map_or(Ok(()), |recorder| recorder.before_step(&play, inputs))?;
        report.step(&mut play, inputs)?;
        recorder.as_mut().map_or(Ok(()), |recorder| recorder.after_step(&play))?;
    }
    recorder.map_or(Ok(()), |recorder| recorder.finish(&play, None))?;
    report.seats = Some(seats.each_ref().map(Contender::label));
    report.finish(&play)
}

struct Output<'out> {
    out: &'out mut dyn Write,
    /// A recording is finished even if the trace is piped to `head`.
    outlives_reader: bool,
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.out.write(bytes) {
            Err(error) if self.outlives_reader && error.kind() == ErrorKind::BrokenPipe => Ok(bytes.len()),
            result => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
