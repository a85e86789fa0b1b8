//! Rooms, and the matches that are played in them.

mod directory;
mod registrar;
mod room;
mod sharing;
mod sitting;

use tokio::sync::mpsc::UnboundedSender;

use super::seating::Arrival;
use super::server::Server;
use super::storage::{Outbox, StateFolder};
use super::telemetry::metrics::Occupancy;
pub use directory::{Directory, Entry, Listing};
pub use room::Room;

/// What all rooms of a server share.
pub struct Venue {
    pub server: &'static Server,
    pub directory: Directory,
    /// The sockets that have asked for `/rooms/next`, and have yet to send their first message.
    pub queueing: Occupancy,
    pub state: Option<StateFolder>,
    pub outbox: Option<Outbox>,
    /// Leads back to the lobby, for whoever has come to a room that is full or has just closed.
    pub turned_away: UnboundedSender<Arrival>,
}

impl Venue {
    /// Whether the outbox has space for a result from every open room, and for `more` results besides.
    pub fn can_keep_results(&self, more: u64) -> bool {
        self.outbox.as_ref().is_none_or(|outbox| outbox.has_room_for(self.server.metrics.rooms.get() + more))
    }
}
