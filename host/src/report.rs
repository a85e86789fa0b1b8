//! What `run` prints of a match: its trace, and its result as JSON or for a person.

use std::io::{self, Write};

use rulec_runtime::{Effect, EntryPoint, Input, Json, Match, Outcome, Phase, Seat};
use serde::Serialize;

use crate::arguments::OutputFlags;
use crate::ending::Ending;
use crate::failure::{Result, Status, tell_after};
use crate::json::{ErrorFields, write_line};
use crate::players;
use crate::text::{counted, excerpt, game_error, grouped};

const FRAMES_PER_SECOND: u64 = 30;

/// Steps a match, and prints what the flags ask for.
pub struct Report<'run> {
    flags: &'run OutputFlags,
    out: &'run mut dyn Write,
    /// Those since the last line of the trace.
    effects: Vec<Effect>,
}

#[derive(Serialize)]
struct FrameLine {
    frame: u64,
    round: u64,
    state: Json,
    entities: Vec<Json>,
    effects: Vec<Effect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visual: Option<Json>,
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
    pub fn new(play: &Match, flags: &'run OutputFlags, out: &'run mut dyn Write) -> Report<'run> {
        Report { flags, out, effects: play.effects().to_vec() }
    }

    pub fn step(&mut self, play: &mut Match, inputs: [&Input; 2]) -> Result<()> {
        let (frame, is_played) = (play.frame(), play.phase() == Phase::Playing);
        match play.step(inputs) {
            Ok(()) if self.flags.trace => self.effects.extend_from_slice(play.effects()),
            Ok(()) => {}
            // It is the match's outcome too, and is reported as that.
            Err(rulec_runtime::Error::Game(_)) => return Ok(()),
            Err(other) => return Err(other.into()),
        }
        if is_played && self.flags.trace {
            let line = FrameLine {
                frame,
                round: play.round(),
                state: play.state(),
                entities: play.entities().collect(),
                effects: std::mem::take(&mut self.effects),
                visual: play.game().has_visual_state().then(|| play.view()),
            };
            write_line(&line, self.out)?;
        }
        Ok(())
    }

    /// A match that has no outcome has timed out.
    pub fn finish(self, play: &Match, err: &mut dyn Write) -> Result<Status> {
        let (outcome, winner) = Ending::of(play.outcome());
        let error = if let Some(Outcome::Error(error)) = play.outcome() { Some(error) } else { None };
        if self.flags.json || self.flags.trace {
            let (frames, round, ticks) = (play.frame(), play.round(), play.tick());
            let (state, error) = (error.is_none().then(|| play.state()), error.map(ErrorFields::from));
            write_line(&ResultLine { outcome, winner, frames, round, ticks, state, error }, self.out)?;
        } else {
            write_summary(play, self.out)?;
            if let Some(error) = error {
                tell_after(self.out, err, format_args!("error: {}", game_error(play.game(), error)));
            }
        }
        Ok(if error.is_some() { Status::Failed } else { Status::Done })
    }
}

fn write_summary(play: &Match, out: &mut dyn Write) -> io::Result<()> {
    match play.outcome() {
        None => writeln!(out, "Timeout: nobody had won when the frames ran out")?,
        Some(Outcome::Draw) => writeln!(out, "Draw")?,
        Some(Outcome::Win(seat)) => writeln!(out, "{seat} wins")?,
        Some(Outcome::Error(_)) => writeln!(out, "Stopped by an error")?,
    }
    for (seat, player) in Seat::BOTH.into_iter().zip(play.players()) {
        writeln!(out, "  {seat}  {}", players::describe(player, play.game()))?;
    }
    let seconds = play.frame() / FRAMES_PER_SECOND;
    writeln!(
        out,
        "  length   {} ({}:{:02}), {}, {}",
        counted(play.frame(), "frame"),
        seconds / 60,
        seconds % 60,
        counted(play.tick(), "tick"),
        counted(play.round(), "round"),
    )?;
    if matches!(play.outcome(), Some(Outcome::Error(_))) {
        return Ok(());
    }
    if let Some(&entry) = EntryPoint::ALL.iter().max_by_key(|&&entry| play.most_spent(entry)) {
        writeln!(
            out,
            "  budget   {} of 2,000,000 in the costliest call ({entry})",
            grouped(play.most_spent(entry))
        )?;
    }
    writeln!(out, "  state    {}", excerpt(play.state().as_str()))
}
