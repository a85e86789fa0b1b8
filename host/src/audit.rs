//! Prints everything that the interpreter and a compiled program must agree on, as a line of JSON for each frame.
//! `rulec verify` compares these lines.

use std::collections::BTreeMap;
use std::io::Write;

use clap::Args;
use rulec_runtime::{EntryPoint, ErrorKind, Game, Json, Match, Outcome, Seat, Settings};
use serde::Serialize;

use crate::arguments::{LimitFlags, MatchFlags, start};
use crate::ending::Ending;
use crate::failure::{Result, Status};
use crate::monkey::Monkeys;
use crate::parameters::{self, SetFlags};
use crate::players::{Entrant, SeatFlags};
use crate::report::FrameLine;

#[derive(Args)]
pub struct AuditFlags {
    #[command(flatten)]
    play: MatchFlags,
    #[command(flatten)]
    seats: SeatFlags,
    #[command(flatten)]
    set: SetFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

/// The hidden `audit` command, with which a compiled program prints its lines.
pub fn audit(game: &'static Game, flags: &AuditFlags, out: &mut dyn Write) -> Result<Status> {
    let game = parameters::apply(game, &flags.set.assignments()?)?;
    let entrants = flags.seats.parse(game)?;
    let settings = flags.play.settings(entrants.map(Entrant::player), &flags.limits);
    let mut audit = Audit::start(game, settings, entrants, flags.play.max_frames)?;
    while let Some((_, line)) = audit.next_line() {
        writeln!(out, "{line}")?;
    }
    Ok(Status::Done)
}

/// What is compared after one frame. The fields that say most about a difference come first.
#[derive(Serialize)]
struct Line {
    outcome: Option<Ending>,
    winner: Option<Seat>,
    error: Option<Fault>,
    /// `None` after an error. The engines need not have done the same work when a limit stops them, so their values are
    /// not compared then.
    #[serde(flatten)]
    values: Option<Values>,
}

#[derive(Serialize)]
struct Fault {
    kind: &'static str,
    line: Option<u32>,
}

#[derive(Serialize)]
struct Values {
    #[serde(flatten)]
    trace: FrameLine,
    memos: [Option<Json>; 2],
    piles: [BTreeMap<String, Vec<Option<u8>>>; 2],
    /// The lines from which `console.log` was called.
    console: Vec<u32>,
    /// The most that a call of each entry point has spent.
    budget: BTreeMap<String, u64>,
    checksum: String,
}

pub struct Audit {
    pub play: Match,
    monkeys: Monkeys,
    max_frames: u64,
    has_begun: bool,
}

impl Audit {
    pub fn start(
        game: &'static Game,
        mut settings: Settings,
        entrants: [Entrant; 2],
        max_frames: u64,
    ) -> Result<Audit> {
        (settings.visual_state, settings.effects, settings.console) = (true, true, true);
        let monkeys = Monkeys::new(entrants, settings.seed, game.meta());
        Ok(Audit { play: start(game, &settings)?, monkeys, max_frames, has_begun: false })
    }

    /// Plays a frame, and gives its number and its line. The first line is that of `setup`, which has no number.
    pub fn next_line(&mut self) -> Option<(Option<u64>, String)> {
        let frame = std::mem::replace(&mut self.has_begun, true).then(|| self.play.frame());
        if let Some(frame) = frame {
            if self.play.outcome().is_some() || frame >= self.max_frames {
                return None;
            }
            // An error can be ignored here, because the match also keeps it as its outcome.
            let _ = self.play.step(self.monkeys.act([self.play.game().idle_input(); 2]));
        }
        let play = &mut self.play;
        let console = play.take_console().calls.iter().map(|call| call.line).collect();
        let error = match play.outcome() {
            Some(Outcome::Error(error)) => Some(Fault {
                kind: error.kind.name(),
                line: (!matches!(error.kind, ErrorKind::Budget | ErrorKind::Memory)).then_some(error.line),
            }),
            _ => None,
        };
        let values = error.is_none().then(|| Values {
            trace: FrameLine::of(play, frame.unwrap_or_default(), play.effects().to_vec()),
            memos: Seat::BOTH.map(|seat| play.memo(seat)),
            piles: Seat::BOTH.map(|seat| play.piles(Some(seat))),
            console,
            budget: EntryPoint::ALL
                .iter()
                .map(|&entry| (entry.to_string(), play.most_spent(entry)))
                .collect(),
            checksum: format!("{:016x}", play.checksum()),
        });
        let (ending, winner) = Ending::of(play.outcome());
        let line = Line { outcome: play.outcome().and(Some(ending)), winner, error, values };
        Some((frame, serde_json::to_string(&line).expect("every key is a string")))
    }
}
