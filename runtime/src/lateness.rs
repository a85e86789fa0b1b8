//! Deals and shows that take longer than one frame to arrive, as they do between two people on vsbox.

use crate::chance::{OpenStream, Stream};
use crate::settings::Settings;

/// Gives the delays a random stream of their own, so that turning them on changes neither `g.random` nor the deals.
const SEED_MASK: u64 = 0x6c61_7465_6465_616c;

/// The delays of the deals and shows that are on their way. It is `None` in a match without delays, which then pays
/// nothing for it.
#[derive(Clone)]
pub(crate) struct Lateness(Option<Box<Delays>>);

#[derive(Clone)]
struct Delays {
    least: u16,
    most: u16,
    stream: OpenStream,
    /// For each request on its way, how many more played frames must pass before it arrives.
    waits: Vec<u16>,
}

impl Lateness {
    pub fn new(settings: &Settings) -> Lateness {
        let [least, most] = settings.deal_delay;
        Lateness((most > 0).then(|| {
            let stream = OpenStream::new(settings.seed ^ SEED_MASK);
            Box::new(Delays { least: least.min(most), most, stream, waits: Vec::new() })
        }))
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn waits(&self) -> &[u16] {
        self.0.as_ref().map_or(&[], |delays| &delays.waits)
    }

    /// Draws the delay of a new request.
    pub fn add(&mut self) {
        if let Some(Delays { least, most, stream, waits }) = self.0.as_deref_mut() {
            waits.push(*least + stream.below(u32::from(*most - *least) + 1) as u16);
        }
    }

    /// Begins a played frame, and tells how many of the `waiting` requests arrive in it. None overtakes an earlier one.
    pub fn arriving(&mut self, waiting: usize) -> usize {
        let Some(Delays { waits, .. }) = self.0.as_deref_mut() else { return waiting };
        let count = waits.iter().take_while(|&&wait| wait == 0).count();
        waits.drain(..count);
        waits.iter_mut().for_each(|wait| *wait = wait.saturating_sub(1));
        count
    }
}
