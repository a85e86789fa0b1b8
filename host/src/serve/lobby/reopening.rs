//! Takes over the rooms that an earlier process has left in the state folder.

use std::io;
use std::sync::{Arc, Mutex};

use crate::failure::{Failure, Result};
use crate::serve::clock::spawn;
use crate::serve::rooms::{Entry, Room, Venue};
use crate::serve::system::{lock, unix_millis};
use crate::serve::telemetry::metrics::Held;
use crate::text::counted;

/// The rooms that an earlier process has left. They are already in the directory, so their players can wait in each
/// room's `hallway` while its match is played again from the journal.
#[derive(Default)]
pub struct Inheritance(Vec<(Arc<Entry>, Held)>);

impl Inheritance {
    pub fn claim(venue: &'static Venue) -> Result<Inheritance> {
        let (server, Some(state)) = (venue.server, &venue.state) else { return Ok(Inheritance::default()) };
        let (mut records, mut results) =
            (state.records(&server.log)?, venue.outbox.as_ref().map(|it| it.results()).unwrap_or_default());
        for record in records.iter_mut().filter(|record| record.owes_result()) {
            // The process may have died between writing the result and writing the record.
            record.result = results.remove(&record.result_id());
            if record.result.is_some() {
                state.save(record).map_err(|error| {
                    Failure::Refusal(format!("cannot write into the state folder: {error}"))
                })?;
            }
        }
        let stale =
            records.iter().filter(|record| record.owes_result() && !record.is_of_game(server)).count();
        if stale > 0 && !server.flags.abort_stale {
            return Err(Failure::Refusal(format!(
                "the state folder holds {} of another game.js, or with other --set values. Let the old program finish them and \
                 give this one another folder, or add --abort-stale to end them as aborted",
                counted(stale as u64, "unfinished match")
            )));
        }
        records.sort_by_key(|record| record.closed_at);
        let (mut listing, mut rooms) = (venue.directory.lock(), Vec::new());
        for mut record in records {
            if record.start.is_none() && record.booking.is_none() && !record.is_of_game(server) {
                state.remove(&record.room);
                continue;
            }
            // Tickets could not be used while no server was running, so they get more time.
            if let Some(booking) =
                record.booking.as_mut().filter(|_| record.start.is_none() && record.result.is_none())
            {
                booking.expires_at = booking.expires_at.max(
                    unix_millis() + server.flags.grace.min(server.flags.ticket_timeout).as_millis() as u64,
                );
            }
            let entry = listing.add(record);
            rooms.extend(entry.is_open().then(|| (entry, server.metrics.rooms.hold())));
        }
        Ok(Inheritance(rooms))
    }

    /// Each room goes to the clock as soon as its own match has caught up.
    pub fn resume(self, venue: &'static Venue, threads: usize) -> io::Result<()> {
        let (threads, rooms) = (threads.min(self.0.len()), Arc::new(Mutex::new(self.0)));
        (0..threads).try_for_each(|_| {
            let rooms = Arc::clone(&rooms);
            spawn("resuming", move || {
                let next = || lock(&rooms).pop();
                while let Some((entry, counted)) = next().filter(|_| !venue.server.is_stopping()) {
                    let mut room = Room::new(venue, entry, counted);
                    room.resume();
                    venue.server.clock.add(room);
                }
            })
        })
    }
}
