//! A match that the server plays, with its replay file and its journal.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rulec_runtime::{Input, Match, Outcome, Seat, Settings};
use rulec_web::device::Device;
use rulec_web::fixed::Moves;
use rulec_web::rules::Rules;

use super::Venue;
use super::sharing::Sharing;
use crate::failure::{Failure, Result};
use crate::recording::{Header, Recorder, Stop, Version};
use crate::serve::protocol::filter::Ledger;
use crate::serve::seating::Members;
use crate::serve::storage::{Journal, JournalReader, RoomRecord, Start, Step, private_file};
use crate::serve::telemetry::metrics::Held;

pub struct Sitting {
    venue: &'static Venue,
    room: String,
    pub play: Match,
    /// Writes the replay. It is `None` without `--replays`, and after a write has failed.
    recorder: Option<Box<Recorder>>,
    /// Writes the journal. It is `None` without `--state`, and after a write has failed.
    journal: Option<Box<Journal>>,
    /// Present only in a match between two people under `--predict`.
    sharing: Option<Box<Sharing>>,
    _counted: Held,
}

impl Sitting {
    /// The match before its first frame. One that has a result already is not recorded again.
    pub fn new(venue: &'static Venue, record: &RoomRecord, start: &Start) -> io::Result<Sitting> {
        let (server, settings) = (venue.server, start.settings(record.players()));
        let play = Match::new(server.game, &settings).map_err(io::Error::other)?;
        let sharing = start.is_shared.then(|| {
            let rules = Rules::of(&settings, &server.parameters);
            Box::new(Sharing::new(
                server.game,
                Ledger::new(&rules, settings.limits.memory / 4, server.flags.max_queue),
            ))
        });
        let (room, _counted) = (record.room.clone(), server.metrics.matches.hold());
        let mut sitting = Sitting { venue, room, play, recorder: None, journal: None, sharing, _counted };
        if let Some(path) = replay_path(venue, start).filter(|_| record.result.is_none()) {
            sitting.recorder =
                sitting.unless_failed(sitting.create_replay(&path, record, &settings)).map(Box::new);
        }
        Ok(sitting)
    }

    /// Creates the journal of a match that begins now, if there is a state folder.
    pub fn begin_journal(&mut self) {
        let Some(state) = &self.venue.state else { return };
        match Journal::create(&state.journal_of(&self.room), self.play.game()) {
            Ok(journal) => self.journal = Some(Box::new(journal)),
            Err(error) => self.give_up_journal(&error),
        }
    }

    /// Plays what the journal at `path` holds, and gives each seat's device as it then was.
    pub fn catch_up(&mut self, path: &Path) -> io::Result<[Device; 2]> {
        let (mut reader, mut presses) = (JournalReader::open(path, self.play.game())?, [0; 2]);
        while let Some(Step { inputs, moves, checksum }) = reader.next_step()? {
            for (presses, input) in presses.iter_mut().zip(inputs) {
                *presses = input.touches.iter().map(|touch| touch.id).fold(*presses, i64::max);
            }
            let draft = self.sharing.as_mut().map(|sharing| sharing.redraft(&self.play, inputs, moves));
            let draft = draft.transpose().map_err(io::Error::other)?;
            self.play_frame(inputs, &Moves::default());
            self.sharing
                .as_mut()
                .zip(draft)
                .into_iter()
                .for_each(|(sharing, draft)| sharing.fix(draft, &self.play));
            if checksum.is_some_and(|checksum| checksum != self.play.checksum()) {
                return Err(io::Error::other(format!(
                    "the match plays differently by frame {}",
                    self.play.frame()
                )));
            }
        }
        let (inputs, journal) = reader.finish(path)?;
        self.journal = Some(Box::new(journal));
        let device = |seat: usize| match &inputs[seat] {
            input if input.pick.is_none() => Device::holding(input.clone(), presses[seat]),
            _ => Device::new(self.play.game()),
        };
        Ok([0, 1].map(device))
    }

    pub fn step(&mut self, members: &mut Members) {
        let (Some(sharing), Some(people)) = (&mut self.sharing, members.both_people()) else {
            return self.play_frame(members.inputs(), &Moves::default());
        };
        let draft = sharing.draft(&self.play, people);
        self.play_frame(draft.inputs.each_ref(), &draft.moves);
        if let Some(sharing) = &mut self.sharing {
            sharing.fix(draft, &self.play);
        }
    }

    pub fn ledger(&self) -> Option<&Ledger> {
        self.sharing.as_ref().map(|sharing| &sharing.ledger)
    }

    /// What predicting clients should have after the fixed frames. A frame that failed has left no such state.
    pub fn public_checksum(&self) -> Option<u64> {
        let has_failed = matches!(self.play.outcome(), Some(Outcome::Error(_)));
        (self.sharing.is_some() && !has_failed).then(|| self.play.public_checksum().0)
    }

    fn play_frame(&mut self, inputs: [&Input; 2], moves: &Moves) {
        self.record(|recorder, play| recorder.before_step(play, inputs));
        if let Some(code) = &self.venue.server.flags.panic_on_key {
            assert!(
                inputs.iter().flat_map(|input| &input.keys).all(|key| key.code != *code),
                "{code} is down"
            );
        }
        let frame = self.play.frame();
        let reveals =
            self.journal.is_some() && Seat::BOTH.into_iter().any(|seat| !self.play.reveals(seat).is_empty());
        // A device's input is in range, and an error of the game is the match's outcome too.
        let _ = self.play.step(inputs);
        self.record(Recorder::after_step);
        if let Some(Err(error)) =
            self.journal.as_mut().map(|journal| journal.add(frame, inputs, moves, reveals, &self.play))
        {
            self.give_up_journal(&error);
        }
    }

    pub fn flush_journal(&mut self) {
        if let Some(Err(error)) = self.journal.as_mut().map(|journal| journal.flush()) {
            self.give_up_journal(&error);
        }
    }

    /// Removes the journal after a write has failed, so that the next process aborts the match. Resuming from a journal
    /// that lacks frames would let a player make a choice again.
    fn give_up_journal(&mut self, error: &io::Error) {
        self.venue.complain_of_state(&self.room, error);
        self.journal = None;
        self.venue.state.iter().for_each(|state| state.remove_journal(&self.room));
    }

    pub fn finish(mut self, stopped: Option<Stop>) {
        self.flush_journal();
        if let Some(recorder) = self.recorder.take() {
            self.unless_failed(recorder.finish(&self.play, stopped));
        }
    }

    fn record(&mut self, write: impl FnOnce(&mut Recorder, &Match) -> Result<()>) {
        if let Some(recorder) = &mut self.recorder {
            let written = write(recorder, &self.play);
            if self.unless_failed(written).is_none() {
                self.recorder = None;
            }
        }
    }

    fn unless_failed<T>(&self, result: Result<T>) -> Option<T> {
        let report = |failure: &Failure| {
            self.venue.server.metrics.replay_failures.inc();
            slog::error!(self.venue.server.log, "replay_failed"; "room" => &self.room, "message" => %failure);
        };
        result.inspect_err(report).ok()
    }

    /// Creates the replay under a temporary name, and renames it once it has its header. Every `.replay` file can then
    /// be played, no matter when the server dies.
    fn create_replay(&self, path: &Path, record: &RoomRecord, settings: &Settings) -> Result<Recorder> {
        let (server, partial) = (self.venue.server, path.with_extension("partial"));
        let version = if self.sharing.is_some() && server.game.has_controls() {
            Version::Picks
        } else {
            Version::Inputs
        };
        let mut header = Header::new(server.game, settings, &server.parameters, version);
        (header.match_id, header.users) = record
            .booking
            .as_ref()
            .map(|it| (it.match_id.clone(), Some(it.users.clone())))
            .unwrap_or_default();
        let refuse = |error| Failure::Refusal(format!("cannot record to {}: {error}", path.display()));
        // An earlier process may have died just here.
        let _ = fs::remove_file(&partial);
        private_file().create_new(true).open(&partial).map_err(refuse)?;
        let recorder = Recorder::create(&partial, &self.play, &header, version);
        let recorder =
            recorder.and_then(|recorder| fs::rename(&partial, path).map(|()| recorder).map_err(refuse));
        if recorder.is_err() {
            // A failure to clean up is ignored, because the earlier failure is the one to report.
            let _ = fs::remove_file(&partial);
        }
        recorder
    }
}

pub fn replay_path(venue: &Venue, start: &Start) -> Option<PathBuf> {
    Some(venue.server.flags.replays.as_ref()?.join(Path::new(start.replay.as_ref()?).file_name()?))
}
