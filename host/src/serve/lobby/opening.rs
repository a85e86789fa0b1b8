//! Takes a client to its room, which it opens if need be.

use rulec_runtime::Player;

use crate::serve::protocol::close::Close;
use crate::serve::rooms::{Listing, Room, Venue};
use crate::serve::seating::{Arrival, Door};
use crate::serve::storage::RoomRecord;
use crate::serve::system::secrets::random_text;
use crate::serve::telemetry::metrics::Held;

const CODE_LENGTH: usize = 8;

pub fn admit(venue: &'static Venue, mut arrival: Arrival) {
    let mut listing = venue.directory.lock();
    arrival.link.queueing = None;
    let code = match &arrival.door {
        Door::New => None,
        Door::Next => listing.next.take(),
        Door::Code(code) => Some(code.clone()),
    };
    if let Some(entry) = code.and_then(|code| listing.find(&code)) {
        let Some(back) = entry.receive(arrival) else { return };
        arrival = back;
    }
    let opened = match &arrival.door {
        Door::Code(_) if venue.server.is_stopping() && venue.state.is_some() => Err(Close::Restarting),
        Door::Code(_) => Err(Close::NoSuchRoom),
        _ => arrival.join.players(venue.server.game).and_then(|players| new_record(venue, &listing, players)),
    };
    match opened {
        Ok((record, counted)) => {
            let is_for_next = arrival.door == Door::Next;
            if is_for_next {
                listing.next = Some(record.room.clone());
            }
            let entry = listing.add(record);
            entry.receive(arrival);
            drop(listing);
            let mut room = Room::new(venue, entry, counted);
            room.is_for_next = is_for_next;
            venue.server.clock.add(room);
        }
        Err(why) => {
            drop(listing);
            arrival.link.close(&why, None, None);
        }
    }
}

/// Makes the record of a new room with an unused code, and counts the room against `--max-rooms`. Fails with the reason
/// if no room may be opened.
pub fn new_record(
    venue: &Venue,
    listing: &Listing,
    players: [Player; 2],
) -> Result<(RoomRecord, Held), Close> {
    let server = venue.server;
    if server.is_draining() {
        return Err(Close::ShuttingDown);
    }
    if !venue.can_keep_results(1) {
        return Err(Close::Full("results"));
    }
    let counted =
        server.metrics.rooms.hold_within(server.flags.max_rooms.into()).ok_or(Close::Full("rooms"))?;
    let prefix = server.flags.room_prefix.as_ref().map_or(String::new(), |prefix| format!("{prefix}-"));
    loop {
        let code = prefix.clone() + &random_text::<CODE_LENGTH>();
        if listing.find(&code).is_none() {
            return Ok((RoomRecord::new(server, code, players), counted));
        }
    }
}
