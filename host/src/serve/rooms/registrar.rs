//! Keeps a room's record up to date, and passes its results to the outbox. A room tells its clients of a change only
//! after the change has been written here.

use std::io;
use std::sync::{Arc, MutexGuard};

use slog::Serde;

use super::Venue;
use super::directory::Entry;
use crate::serve::protocol::filter::MatchEnd;
use crate::serve::seating::Arrival;
use crate::serve::storage::RoomRecord;
use crate::serve::system::{lock, unix_millis};

pub struct Registrar {
    venue: &'static Venue,
    pub entry: Arc<Entry>,
}

impl Venue {
    /// Counts and logs a failure to write into the state folder. The match goes on.
    pub fn complain_of_state(&self, room: &str, error: &io::Error) {
        self.server.metrics.state_failures.inc();
        slog::error!(self.server.log, "state_failed"; "room" => room, "message" => %error);
    }
}

impl Registrar {
    pub fn new(venue: &'static Venue, entry: Arc<Entry>) -> Registrar {
        Registrar { venue, entry }
    }

    pub fn record(&self) -> MutexGuard<'_, RoomRecord> {
        lock(&self.entry.record)
    }

    /// Changes the record, saves it if there is a state folder, and returns a copy of the changed record.
    pub fn change(&self, change: impl FnOnce(&mut RoomRecord)) -> RoomRecord {
        let mut locked = self.record();
        change(&mut locked);
        let record = locked.clone();
        // The lock is released before saving, so that the API can read the record without waiting for the disk.
        drop(locked);
        if let Some(state) = &self.venue.state
            && let Err(error) = state.save(&record)
        {
            self.venue.complain_of_state(&record.room, &error);
            // The saved record is now out of date, so the journal is removed to keep the match from being resumed. That
            // may also free enough of the disk for a second try.
            state.remove_journal(&record.room);
            let _ = state.save(&record);
        }
        record
    }

    /// Stores a match's result, and queues it for the webhook. The result's own file is written before the room's
    /// record. If the process dies between the two, the next process finds that file, so a match never gets two
    /// different results.
    pub fn report(&self, ending: &MatchEnd, frames: u64) {
        let (id, result) = {
            let record = self.record();
            (record.result_id(), record.result_with(ending.fields(), frames))
        };
        let letter = self.venue.outbox.as_ref().map(|outbox| (outbox, outbox.keep(id, result.clone())));
        self.change(|record| record.result = Some(result));
        letter.into_iter().for_each(|(outbox, letter)| outbox.send(letter));
    }

    /// Counts and logs the end of a match that had started. `checksum` is the public one.
    pub fn announce(&self, ending: &MatchEnd, frames: u64, checksum: Option<String>) {
        let (server, record, fields) = (self.venue.server, self.record(), ending.fields());
        server.metrics.outcomes.with_label_values(&[ending.outcome()]).inc();
        let field = |name: &str| Serde(fields[name].clone());
        let log = server.log.new(slog::o!(
            "room" => record.room.clone(),
            "matchId" => record.match_id().map(String::from),
            "users" => Serde(serde_json::json!(record.users())),
            "frames" => frames,
            "outcome" => ending.outcome(),
            "winner" => field("winner"),
            "reason" => field("reason"),
            "error" => field("error"),
        ));
        let log = checksum.map_or_else(|| log.clone(), |checksum| log.new(slog::o!("checksum" => checksum)));
        if matches!(ending, MatchEnd::Error(..))
            || matches!(fields["reason"].as_str(), Some("panic" | "oversized" | "lost"))
        {
            slog::warn!(log, "match_ended");
        } else {
            slog::info!(log, "match_ended");
        }
    }

    /// Stops the room from accepting clients, and returns those that were still waiting to be let in.
    pub fn shut_hallway(&self) -> Vec<Arrival> {
        lock(&self.entry.hallway).take().unwrap_or_default()
    }

    pub fn close(&self) {
        let Venue { state, directory, .. } = self.venue;
        if self.record().booking.is_some() {
            let record = self.change(|record| record.closed_at = Some(unix_millis()));
            state.iter().for_each(|state| state.remove_journal(&record.room));
        }
        let forgotten = directory.lock().close(&self.entry);
        state.iter().for_each(|state| forgotten.iter().for_each(|room| state.remove(room)));
    }
}
