//! A match that the players' browsers play too, under `--predict`.
//!
//! A client says which frame each of its moves is meant for. The server plays on its own clock and waits for nobody: a
//! move that is early waits for its frame, and one that is late goes into the next. What each frame had is then *fixed*,
//! and the `Ledger` tells it to the clients.

use std::collections::VecDeque;
use std::fs;
use std::path::Path;

use axum::body::Bytes;
use rulec_runtime::{Game, Input, Match, Outcome, Phase, Seat};
use rulec_web::device::{Device, Report};
use rulec_web::fixed::{Move, Moves};
use rulec_web::predictor::MAX_LEAD;
use rulec_web::{MODULE_FILE, stamp};

use super::close::Close;
use super::filter::{Ledger, Reveals};
use super::person::Person;
use crate::failure::Failure;

const MAX_EARLINESS: u64 = 3 * MAX_LEAD;
const MAX_LATENESS: u64 = 300;
const MAX_WAITING_MOVES: usize = 1024;

/// The game as WebAssembly: from `path`, or else from inside this program.
pub fn read_module(game: &Game, path: Option<&Path>) -> Result<Bytes, Failure> {
    let Some(path) = path else {
        let inside = game.compiled().view_files.iter().find(|(name, _)| *name == MODULE_FILE);
        let cure = "--predict needs the game as WebAssembly, which this program lacks. Build the program with \
                    `rulec build --predict`, or give --module the game.wasm that `rulec build --web DIR` writes";
        return inside
            .map(|(_, module)| Bytes::from_static(module))
            .ok_or_else(|| Failure::Refusal(cure.into()));
    };
    let refuse =
        |cause: &str| Failure::Refusal(format!("cannot use {} as --module: {cause}", path.display()));
    if path.exists() && !path.is_file() {
        return Err(refuse("it is not a file; name the game.wasm that `rulec build --web DIR` writes"));
    }
    let module = fs::read(path).map_err(|error| refuse(&error.to_string()))?;
    if !module.ends_with(&stamp(game)) {
        return Err(refuse(
            "it was not built from this game.js, by this rulec and with the same --parameter flags; \
             build it again with `rulec build --web DIR`",
        ));
    }
    Ok(module.into())
}

/// One seat's moves that no frame has taken yet, each with the frame that it is meant for.
#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<(u64, Move)>,
    latest_frame: u64,
}

impl Queue {
    /// `first` is for the next frame.
    pub fn of(first: Option<Report>) -> Queue {
        Queue {
            waiting: first.map(|report| (0, Move::Report(report))).into_iter().collect(),
            latest_frame: 0,
        }
    }

    /// `now` is the next frame to be played.
    pub fn push(&mut self, frame: u64, sent: Move, now: u64) -> Result<(), Close> {
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err(Close::Untimely(rule)) };
        require(frame <= now + MAX_EARLINESS, "a move is at most 90 frames early")?;
        require(frame + MAX_LATENESS >= now, "a move is at most 300 frames late")?;
        require(frame >= self.latest_frame, "a move's frame is not before that of the last move")?;
        require(self.waiting.len() < MAX_WAITING_MOVES, "at most 1024 moves wait for their frames")?;
        self.latest_frame = frame;
        self.waiting.push_back((frame, sent));
        Ok(())
    }

    /// For a client that does not predict, and so names no frame.
    pub fn push_now(&mut self, report: Report) -> Result<(), Close> {
        self.push(0, Move::Report(report), 0)
    }
}

pub struct Sharing {
    /// They begin with the match, and hear only the fixed moves, so that every client has the same two.
    devices: [Device; 2],
    pub ledger: Ledger,
}

/// A frame that is about to be played.
pub struct Draft {
    pub inputs: [Input; 2],
    phase: Phase,
    moves: Moves,
    reveals: Reveals,
}

impl Sharing {
    pub fn new(game: &Game, ledger: Ledger) -> Sharing {
        Sharing { devices: [Device::new(game), Device::new(game)], ledger }
    }

    /// Decides which of the people's moves belong to the next frame.
    pub fn draft(&mut self, play: &Match, mut people: [&mut Person; 2]) -> Draft {
        let (frame, mut moves) = (play.frame(), Moves::default());
        let inputs = [0, 1].map(|place| {
            let (person, device) = (&mut people[place], &mut self.devices[place]);
            if let Some(Queue { waiting, .. }) = &mut person.moves {
                let taken = moves.take(place, frame, waiting.iter());
                waiting.drain(..taken);
            }
            device.next_frame();
            for report in &mut moves.inputs[place] {
                device.shorten(report);
                device.report(report).expect("the person's own device has accepted it");
            }
            // Rules whose `controls` always gives a pick may fail on an empty one. If none has come for them in time, the
            // server runs `controls` itself on a device that does nothing, as it does for a player who has dropped.
            let has_pick = !moves.picks[place].is_empty() || person.predicts && person.may_pick_nothing;
            match (play.game().has_controls(), has_pick) {
                (false, _) => device.input().clone(),
                (true, false) => person.device.input().clone(),
                (true, true) => Input::of_pick(moves.picks[place].clone()),
            }
        });
        Draft { inputs, phase: play.phase(), moves, reveals: Reveals::of(play) }
    }

    /// The draft has been played. A frame that failed is not fixed.
    pub fn fix(&mut self, Draft { inputs, phase, mut moves, reveals }: Draft, play: &Match) {
        if let Some(Outcome::Error(_)) = play.outcome() {
            return;
        }
        let has_run_controls = play.game().has_controls() && phase == Phase::Playing;
        for seat in
            Seat::BOTH.into_iter().filter(|seat| has_run_controls && inputs[seat.index()].pick.is_none())
        {
            moves.made[seat.index()].clone_from(play.latest_pick(seat));
        }
        self.ledger.add(&moves, reveals, play);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_refuses_a_move_that_is_too_late_or_one_too_many() {
        let mut queue = Queue::default();
        let mut push = |frame| queue.push(frame, Move::Report(Report::default()), 1000).is_ok();
        assert_eq!([699, 700].map(&mut push), [false, true]);
        assert_eq!((0..2000).filter(|_| push(1090)).count(), MAX_WAITING_MOVES - 1);
    }
}
