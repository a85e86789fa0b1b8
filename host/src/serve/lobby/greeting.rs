//! Waits for a new socket's first message.

use std::time::Instant;

use crate::serve::clock::Job;
use crate::serve::protocol::close::Close;
use crate::serve::protocol::messages::{Join, require};
use crate::serve::protocol::{PREDICTING_PROTOCOL, PROTOCOL};
use crate::serve::rooms::Venue;
use crate::serve::seating::{Arrival, Door, Link};

pub struct Greeting {
    venue: &'static Venue,
    /// The socket, or `None` once it has been handed on.
    link: Option<Link>,
    door: Door,
    deadline: Instant,
}

impl Greeting {
    pub fn new(venue: &'static Venue, link: Link, door: Door) -> Greeting {
        Greeting {
            venue,
            link: Some(link),
            door,
            deadline: Instant::now() + venue.server.flags.client_timeout,
        }
    }

    fn hear(&self, link: &mut Link, now: Instant) -> Result<Option<Join>, Close> {
        link.poll(now)?;
        let Some(text) = link.receive()? else {
            return if now < self.deadline { Ok(None) } else { Err(Close::Silent) };
        };
        let latest_protocol = if self.venue.server.flags.predict { PREDICTING_PROTOCOL } else { PROTOCOL };
        let join = Join::read(&text, self.venue.server.game, latest_protocol)?;
        let has_code = matches!(self.door, Door::Code(_));
        require(
            has_code || (join.token.is_none() && !join.watch),
            "`token` and `watch` are for /rooms/CODE",
        )?;
        require(has_code || join.ticket.is_none(), "a `ticket` is for /rooms/CODE")?;
        if self.venue.server.flags.tickets_only && join.ticket.is_none() && join.token.is_none() {
            return Err(Close::NeedsTicket);
        }
        require(self.door == Door::New || !join.names_players(), "`players` is for /rooms/new")?;
        // A player who rejoins is exempt from `--max-connections`, because their old, broken socket may still be
        // counted.
        let limit =
            if join.token.is_some() { u64::MAX } else { self.venue.server.flags.max_connections.into() };
        link.place =
            Some(self.venue.server.metrics.connections.hold_within(limit).ok_or(Close::Full("connections"))?);
        Ok(Some(join))
    }
}

impl Job for Greeting {
    fn run(&mut self, _: Instant) -> bool {
        let Some(mut link) = self.link.take() else { return false };
        match self.hear(&mut link, Instant::now()) {
            Ok(None) => self.link = Some(link),
            Ok(Some(join)) => {
                super::opening::admit(self.venue, Arrival { link, door: self.door.clone(), join });
            }
            Err(why) => link.close(&why, None, None),
        }
        self.link.is_some()
    }
}
