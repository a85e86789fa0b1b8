//! The `replay` command: plays a recorded match again, and holds it against its recording.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use rulec_runtime::{ErrorKind, Game, Match, Outcome};

use crate::arguments::{OutputFlags, start};
use crate::ending::Ending;
use crate::failure::{Result, Status, tell, tell_after};
use crate::recording::{Pace, Recording, Stop, mark_of};
use crate::report::Report;
use crate::text::{counted, excerpt, game_error};

#[derive(Args)]
pub struct ReplayFlags {
    /// What `run --record` wrote
    pub file: PathBuf,
    #[command(flatten)]
    pub output: OutputFlags,
    #[cfg(feature = "server")]
    #[command(flatten)]
    pub page: crate::serve::ViewFlags,
}

pub fn replay(
    game: &'static Game,
    flags: &ReplayFlags,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let recording = Recording::read(&flags.file, game)?;
    let mut settings = recording.settings.clone();
    settings.visual_state |= flags.output.trace;
    settings.effects |= flags.output.trace;
    let mut play = start(recording.game, &settings)?;
    let mut report = Report::new(&play, &flags.output, out);
    let mut checker = Checker { recording: &recording, pace: Pace::default(), unconfirmed: 0 };
    let mut agrees = checker.agrees(&play);
    while agrees && play.outcome().is_none() && play.frame() < recording.frames {
        let (frame, tick) = (play.frame(), play.tick());
        report.step(&mut play, recording.script.at(frame))?;
        if play.frame() > frame {
            agrees = checker.agrees(&play);
        } else if play.tick() > tick && !recording.settings.visual_state {
            tell(
                err,
                "note: visualState fails here. It did not run in the recorded match, and runs only for --trace",
            );
            return report.finish(&play, err);
        }
    }
    if !(agrees && checker.ends_alike(&play)) {
        tell_after(out, err, checker.explain(&play, agrees));
        let is_limit = |kind| matches!(kind, ErrorKind::Memory | ErrorKind::Budget);
        let met_limit = matches!(play.outcome(), Some(Outcome::Error(error)) if is_limit(error.kind));
        if met_limit && settings.effects != recording.settings.effects {
            tell(
                err,
                "note: --trace watches effects, which then count toward the limits; the recorded match did not",
            );
        }
        return Ok(Status::Failed);
    }
    if recording.end.is_none() {
        let played = counted(play.frame(), "frame");
        tell(
            err,
            format_args!("note: the recording is cut off; this is the match as far as it goes, {played}"),
        );
    }
    if let Some(Stop { reason, winner }) = &recording.stopped {
        let winner = winner.map(|seat| format!(", and gave it to {seat}")).unwrap_or_default();
        tell(err, format_args!("note: the server ended the match here ({}){winner}", excerpt(reason)));
    }
    #[cfg(feature = "server")]
    if flags.page.view {
        report.finish(&play, err)?;
        return crate::serve::view(play, recording, &flags.page, out);
    }
    report.finish(&play, err)
}

/// Holds a match against its recording.
struct Checker<'recording> {
    recording: &'recording Recording,
    /// Every checkpoint is checked, but a mark only when this allows.
    pace: Pace,
    /// The first frame that no checksum has confirmed.
    unconfirmed: u64,
}

impl Checker<'_> {
    /// For a match that has just started, or finished a frame.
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

    /// `is_at_end` says that every finished frame seemed to agree.
    fn explain(&self, play: &Match, is_at_end: bool) -> String {
        let error = match play.outcome() {
            Some(Outcome::Error(error)) => Some(error),
            _ => None,
        };
        let latest =
            if is_at_end && error.is_some() { Some(play.frame()) } else { play.frame().checked_sub(1) };
        let place = match latest {
            None => "before the first frame, in setup".to_owned(),
            Some(latest) if latest <= self.unconfirmed => format!("first at frame {latest}"),
            Some(latest) => format!("first in one of the frames {} to {latest}", self.unconfirmed),
        };
        let failure =
            error.map(|error| format!("\nThere the game now fails: {}", game_error(play.game(), error)));
        format!("error: the match differs from its recording, {place}{}", failure.unwrap_or_default())
    }
}
