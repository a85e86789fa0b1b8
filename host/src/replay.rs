//! The `replay` command: plays a recorded match again, and compares it with its recording.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use rulec_runtime::{ErrorKind, Game, Match, Outcome};

use crate::arguments::{OutputFlags, start};
use crate::caller::Caller;
use crate::commentary::CommentaryFlags;
use crate::ending::Ending;
use crate::explain::Rerun;
use crate::failure::{Result, Status};
use crate::recording::{Pace, Recording, Stop, mark_of};
use crate::report::Report;
use crate::text::{counted, excerpt};

#[derive(Args)]
pub struct ReplayFlags {
    /// What `run --record` wrote
    pub file: PathBuf,
    /// Play it although game.js has been edited since, and say where play first differs
    #[arg(long)]
    pub edited: bool,
    #[command(flatten)]
    pub output: OutputFlags,
    #[cfg(feature = "server")]
    #[command(flatten)]
    pub page: crate::inspector::ViewFlags,
    #[command(flatten)]
    pub shown: CommentaryFlags,
}

pub fn replay(
    game: &'static Game,
    flags: &ReplayFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let recording = Recording::read(&flags.file, game, flags.edited)?;
    let mut settings = recording.settings.clone();
    settings.visual_state |= flags.output.trace;
    settings.effects |= flags.output.trace || flags.shown.wants_effects();
    settings.console = flags.output.explain.is_none();
    let mut play = start(recording.game, &settings)?;
    let mut words = vec![flags.file.to_string_lossy().into_owned()];
    words.extend(flags.edited.then(|| "--edited".into()));
    let rerun = Rerun { caller, subcommand: "replay", words: words.clone() };
    let mut report = Report::begin(&mut play, (&flags.output, &flags.shown), rerun, out, err)?;
    let mut checker = Checker { recording: &recording, pace: Pace::default(), unconfirmed: 0 };
    let mut agrees = checker.agrees(&play);
    while agrees && report.goes_on(&play) && play.frame() < recording.frames {
        let (frame, tick) = (play.frame(), play.tick());
        report.step(&mut play, recording.inputs_at(frame))?;
        if play.frame() > frame {
            agrees = checker.agrees(&play);
        } else if play.tick() > tick && !recording.settings.visual_state {
            report.tell("note: visualState fails here. It did not run in the recorded match, and runs only for --trace");
            return report.finish(&play);
        }
    }
    if flags.output.explain.is_some() {
        return report.finish(&play);
    }
    if !(agrees && checker.ends_alike(&play)) {
        report.tell(format_args!(
            "error: the match differs from its recording, {}",
            checker.place(&play, agrees)
        ));
        report.tell_error("There the game now fails", &play);
        let is_limit = |kind| matches!(kind, ErrorKind::Memory | ErrorKind::Budget);
        let met_limit = matches!(play.outcome(), Some(Outcome::Error(error)) if is_limit(error.kind));
        if met_limit && settings.effects != recording.settings.effects {
            report.tell("note: --trace and --events watch effects, which then count toward the limits; the recorded match did not");
        }
        if flags.edited && play.outcome().is_none() {
            report.tell(format_args!("note: {}", later_course(play, &recording)));
        }
        return Ok(Status::Failed);
    }
    if recording.end.is_none() {
        let played = counted(play.frame(), "frame");
        report.tell(format_args!(
            "note: the recording is cut off; this is the match as far as it goes, {played}"
        ));
    }
    if let Some(Stop { reason, winner }) = &recording.stopped {
        let winner = winner.map(|seat| format!(", and gave it to {seat}")).unwrap_or_default();
        report.tell(format_args!("note: the server ended the match here ({}){winner}", excerpt(reason)));
    }
    let status = report.finish(&play)?;
    #[cfg(feature = "server")]
    if flags.page.view {
        return crate::inspector::view(&recording, words, &flags.page, caller, out);
    }
    Ok(status)
}

/// Plays on with the recorded inputs, and describes how the match ends. This distinguishes an edit that changes the
/// match from one that only adds to its state.
fn later_course(mut play: Match, recording: &Recording) -> String {
    while play.outcome().is_none() && play.frame() < recording.frames {
        if play.step(recording.inputs_at(play.frame())).is_err() {
            break;
        }
    }
    let describe = |ending, frames| match ending {
        Ending::Timeout => format!("is undecided after {}", counted(frames, "frame")),
        _ => format!(
            "ends in {} {ending} after {}",
            if ending == Ending::Error { "an" } else { "a" },
            counted(frames, "frame")
        ),
    };
    let now = describe(Ending::of(play.outcome()).0, play.frame());
    match recording.end.map(|(ending, last)| describe(ending, last.frames)) {
        Some(then) if then == now => format!("played on, the match still {now}"),
        Some(then) => format!("played on, the match {now}; the recording {then}"),
        None => format!("played on, the match {now}"),
    }
}

/// Compares a match with its recording.
struct Checker<'recording> {
    recording: &'recording Recording,
    /// Every checkpoint is checked, but a mark is checked only when this says that a checksum is due.
    pace: Pace,
    /// The first frame that no checksum has confirmed.
    unconfirmed: u64,
}

impl Checker<'_> {
    /// Whether the match agrees with the recording. Call it when the match has just started, or has just finished a
    /// frame.
    fn agrees(&mut self, play: &Match) -> bool {
        let Recording { marks, checkpoints, .. } = self.recording;
        let mark =
            marks.binary_search_by_key(&play.frame(), |&(frames, _)| frames).ok().map(|place| marks[place].1);
        let place = checkpoints.binary_search_by_key(&play.frame(), |checkpoint| checkpoint.frames).ok();
        if place.is_none() && (mark.is_none() || !self.pace.is_due(play)) {
            return true;
        }
        let checksum = self.pace.checksum(play);
        let agrees = mark.is_none_or(|mark| mark == mark_of(checksum))
            && place.is_none_or(|place| checkpoints[place].checksum == checksum);
        if agrees {
            self.unconfirmed = play.frame();
        }
        agrees
    }

    fn ends_alike(&self, play: &Match) -> bool {
        match self.recording.end {
            Some((ending, last)) => {
                (ending, last.frames, last.checksum)
                    == (Ending::of(play.outcome()).0, play.frame(), play.checksum())
            }
            // The file may stop at the inputs of a frame that failed.
            None => {
                let confirmed = self.recording.checkpoints.last().map_or(0, |last| last.frames);
                play.frame() >= confirmed && play.frame() + 1 >= self.recording.frames
            }
        }
    }

    /// Says in words where the match first differed. `is_at_end` says that every finished frame seemed to agree.
    fn place(&self, play: &Match, is_at_end: bool) -> String {
        let has_failed = matches!(play.outcome(), Some(Outcome::Error(_)));
        match if is_at_end && has_failed { Some(play.frame()) } else { play.frame().checked_sub(1) } {
            None => "before the first frame, in setup".to_owned(),
            Some(latest) if latest <= self.unconfirmed => format!("first at frame {latest}"),
            Some(latest) => format!("first in one of the frames {} to {latest}", self.unconfirmed),
        }
    }
}
