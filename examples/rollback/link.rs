//! A link in memory that delays, reorders and loses messages.

use std::cell::RefCell;
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket};
use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rulec_runtime::Seat;

const LEAST_DELAY_FRAMES: u64 = 3;
const JITTER_FRAMES: u32 = 3;
const LOSS_PERCENT: u32 = 15;

pub struct Link {
    pub sent: u32,
    pub lost: u32,
    /// In frames, so that the example need not run in real time.
    pub now: u64,
    chance: Xoshiro128StarStar,
    in_flight: Vec<Packet>,
}

struct Packet {
    from: Seat,
    arrival: u64,
    message: Message,
}

/// One end of a link.
pub struct Socket {
    pub seat: Seat,
    pub link: Rc<RefCell<Link>>,
}

impl Link {
    pub fn new() -> Rc<RefCell<Link>> {
        let chance = Xoshiro128StarStar::seed_from_u64(1);
        Rc::new(RefCell::new(Link { sent: 0, lost: 0, now: 0, chance, in_flight: Vec::new() }))
    }
}

impl NonBlockingSocket<Seat> for Socket {
    fn send_to(&mut self, message: &Message, _: &Seat) {
        let mut link = self.link.borrow_mut();
        link.sent += 1;
        if link.chance.next_u32() % 100 < LOSS_PERCENT {
            link.lost += 1;
            return;
        }
        let arrival = link.now + LEAST_DELAY_FRAMES + u64::from(link.chance.next_u32() % JITTER_FRAMES);
        link.in_flight.push(Packet { from: self.seat, arrival, message: message.clone() });
    }

    fn receive_all_messages(&mut self) -> Vec<(Seat, Message)> {
        let mut link = self.link.borrow_mut();
        let now = link.now;
        let arrived =
            link.in_flight.extract_if(.., |packet| packet.from != self.seat && packet.arrival <= now);
        arrived.map(|packet| (packet.from, packet.message)).collect()
    }
}
