//! What `run` prints of a match: its trace, and its result as JSON or for a person.

use std::fmt::Display;
use std::io::{self, Write};

use rulec_runtime::{Effect, EntryPoint, Input, Json, Match, Outcome, Phase, Seat};
use serde::Serialize;

use crate::arguments::OutputFlags;
use crate::commentary::{Commentary, CommentaryFlags};
use crate::ending::Ending;
use crate::explain::Rerun;
use crate::failure::{Result, Status, tell_after};
use crate::json::{ErrorFields, write_line};
use crate::locale::{say, translated, translated_lines};
use crate::players;
use crate::text::{counted, excerpt, game_error, grouped};

const FRAMES_PER_SECOND: u64 = 30;

/// Steps a match, and prints what the flags ask for.
pub struct Report<'run> {
    flags: &'run OutputFlags,
    shown: &'run CommentaryFlags,
    commentary: Commentary<'run>,
    rerun: Rerun<'run>,
    out: &'run mut dyn Write,
    err: &'run mut dyn Write,
    /// The effects that have come since the last line of the trace.
    effects: Vec<Effect>,
    /// The latest frame that was played, or that failed.
    frame: u64,
    /// What to call the players, where the match alone does not tell.
    pub seats: Option<[String; 2]>,
}

#[derive(Serialize)]
pub struct FrameLine {
    frame: u64,
    round: u64,
    state: Json,
    entities: Vec<Json>,
    effects: Vec<Effect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visual: Option<Json>,
}

impl FrameLine {
    pub fn of(play: &Match, frame: u64, effects: Vec<Effect>) -> FrameLine {
        let visual = play.game().has_visual_state().then(|| play.view());
        FrameLine {
            frame,
            round: play.round(),
            state: play.state(),
            entities: play.entities().collect(),
            effects,
            visual,
        }
    }
}

#[derive(Serialize)]
struct ResultLine<'play> {
    outcome: Ending,
    winner: Option<Seat>,
    frames: u64,
    round: u64,
    ticks: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorFields<'play>>,
}

impl<'run> Report<'run> {
    /// `play` has just started.
    pub fn begin(
        play: &mut Match,
        (flags, shown): (&'run OutputFlags, &'run CommentaryFlags),
        rerun: Rerun<'run>,
        out: &'run mut dyn Write,
        err: &'run mut dyn Write,
    ) -> Result<Report<'run>> {
        let mut commentary = Commentary::new(shown, flags.is_json());
        commentary.follow(play, 0, out, err)?;
        Ok(Report {
            flags,
            shown,
            commentary,
            rerun,
            out,
            err,
            effects: play.effects().to_vec(),
            frame: 0,
            seats: None,
        })
    }

    /// Whether there is more to play. With `--explain`, there is no need to go past the frame of the error.
    pub fn goes_on(&self, play: &Match) -> bool {
        play.outcome().is_none() && self.flags.explain.is_none_or(|frame| play.frame() <= frame)
    }

    pub fn step(&mut self, play: &mut Match, inputs: [&Input; 2]) -> Result<()> {
        let is_played = play.phase() == Phase::Playing;
        self.frame = play.frame();
        let has_failed = match play.step(inputs) {
            Ok(()) => false,
            // The match also keeps a game's error as its outcome, and it is reported from there.
            Err(rulec_runtime::Error::Game(_)) => true,
            Err(other) => return Err(other.into()),
        };
        self.commentary.follow(play, self.frame, self.out, self.err)?;
        if has_failed || !self.flags.trace {
            return Ok(());
        }
        self.effects.extend_from_slice(play.effects());
        if is_played {
            let effects = std::mem::take(&mut self.effects);
            if self.shown.includes(self.frame) {
                write_line(&FrameLine::of(play, self.frame, effects), self.out)?;
            }
        }
        Ok(())
    }

    /// A match that has no outcome has timed out.
    pub fn finish(mut self, play: &Match) -> Result<Status> {
        let (outcome, winner) = Ending::of(play.outcome());
        let error = if let Some(Outcome::Error(error)) = play.outcome() { Some(error) } else { None };
        if let Some(frame) = self.flags.explain {
            let Some(explanation) = error.filter(|_| frame == self.frame).and(play.explanation()) else {
                return Ok(Status::Done);
            };
            write!(self.out, "{explanation}")?;
            return Ok(Status::Failed);
        }
        if self.flags.is_json() {
            let (frames, round, ticks) = (play.frame(), play.round(), play.tick());
            let (state, error) = (
                error.is_none().then(|| play.state()),
                error.map(|error| ErrorFields::of(error, play.game())),
            );
            write_line(&ResultLine { outcome, winner, frames, round, ticks, state, error }, self.out)?;
        } else {
            let described = || play.players().map(|player| players::describe(player, play.game()));
            write_summary(play, self.seats.take().unwrap_or_else(described), self.out)?;
            self.tell_error("error", play);
        }
        // The command's last flush meets the same failure, and reports it.
        let _ = self.out.flush();
        self.commentary.finish(play, self.err);
        Ok(if error.is_some() { Status::Failed } else { Status::Done })
    }

    pub fn tell(&mut self, message: impl Display) {
        tell_after(self.out, self.err, translated(message));
    }

    /// Describes the error that has ended the match, if one has.
    pub fn tell_error(&mut self, opening: &str, play: &Match) {
        if let Some(Outcome::Error(error)) = play.outcome() {
            // This comes first, because the explanation may have to play the whole match again.
            self.tell(format_args!("{opening}: {}", game_error(play.game(), error)));
            tell_after(self.out, self.err, translated_lines(self.rerun.explain(play, self.frame)));
        }
    }
}

fn write_summary(play: &Match, seats: [String; 2], out: &mut dyn Write) -> io::Result<()> {
    let headline = match play.outcome() {
        None => "Timeout: nobody had won when the frames ran out",
        Some(Outcome::Draw) => "Draw",
        Some(Outcome::Win(seat)) => &format!("{seat} wins"),
        Some(Outcome::Error(_)) => "Stopped by an error",
    };
    say(out, headline)?;
    for (seat, player) in Seat::BOTH.into_iter().zip(seats) {
        writeln!(out, "  {seat}  {player}")?;
    }
    let seconds = play.frame() / FRAMES_PER_SECOND;
    say(
        out,
        format_args!(
            "  length   {} ({}:{:02}), {}, {}",
            counted(play.frame(), "frame"),
            seconds / 60,
            seconds % 60,
            counted(play.tick(), "tick"),
            counted(play.round(), "round"),
        ),
    )?;
    if matches!(play.outcome(), Some(Outcome::Error(_))) {
        return Ok(());
    }
    if let Some(&entry) = EntryPoint::ALL.iter().max_by_key(|&&entry| play.most_spent(entry)) {
        say(
            out,
            format_args!(
                "  budget   {} of 2,000,000 in the costliest call ({entry})",
                grouped(play.most_spent(entry))
            ),
        )?;
    }
    say(out, format_args!("  state    {}", excerpt(play.state().as_str())))
}
