//! A match that the players' browsers play too, under `--predict`.
//!
//! A client says which frame each of its moves is meant for. The server plays on its own clock and waits for nobody: a
//! move that is early waits for its frame, and one that is late goes into the next. What each frame had is then
//! *fixed*, and the `Ledger` tells it to the clients.

use rulec_runtime::{Game, Input, Match, Outcome, Phase, Seat};
use rulec_web::device::Device;
use rulec_web::fixed::Moves;

use crate::serve::protocol::filter::{Ledger, Reveals};
use crate::serve::seating::Person;

pub struct Sharing {
    /// The two players' devices. They are made when the match begins and get only the fixed moves, so that every client
    /// can keep identical copies.
    devices: [Device; 2],
    pub ledger: Ledger,
}

/// A frame that is about to be played.
pub struct Draft {
    pub inputs: [Input; 2],
    phase: Phase,
    pub moves: Moves,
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
            person.moves.iter_mut().for_each(|queue| queue.give(&mut moves, place, frame));
            device.next_frame();
            for report in &mut moves.inputs[place] {
                device.shorten(report);
                device.report(report).expect("the person's own device has accepted it");
            }
            // Rules whose `controls` always gives a pick may fail on an empty one. So if no pick has come in time, the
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

    /// Rebuilds the next frame's draft from an earlier process's journal. Fails if a device refuses one of the moves.
    pub fn redraft(
        &mut self,
        play: &Match,
        inputs: [&Input; 2],
        moves: Moves,
    ) -> Result<Draft, &'static str> {
        for (device, reports) in self.devices.iter_mut().zip(&moves.inputs) {
            device.next_frame();
            reports.iter().try_for_each(|report| device.report(report))?;
        }
        Ok(Draft { inputs: inputs.map(Input::clone), phase: play.phase(), moves, reveals: Reveals::of(play) })
    }

    /// Adds a draft that has just been played to the ledger. A frame that failed is not added.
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
