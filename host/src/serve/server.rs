//! What all parts of a running server share.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use rulec_runtime::Game;
use slog::Logger;

use super::clock::Clock;
use super::flags::ServeFlags;
use super::system::doorbells::Doorbells;
use super::telemetry::metrics::Metrics;
use crate::parameters::Assignments;

/// A server whose matches wait this long for a thread is not healthy.
const MAX_BACKLOG: Duration = Duration::from_secs(5);

pub struct Server {
    pub game: &'static Game,
    /// The constants that `--set` has changed.
    pub parameters: Assignments,
    pub flags: ServeFlags,
    pub clock: Clock,
    pub doorbells: Doorbells,
    pub log: Logger,
    pub metrics: Metrics,
    is_draining: AtomicBool,
    is_stopping: AtomicBool,
}

impl Server {
    pub fn new(
        game: &'static Game,
        parameters: Assignments,
        flags: ServeFlags,
        log: Logger,
        metrics: Metrics,
    ) -> Server {
        Server {
            game,
            parameters,
            flags,
            clock: Clock::new(),
            doorbells: Doorbells::new(),
            log,
            metrics,
            is_draining: false.into(),
            is_stopping: false.into(),
        }
    }

    /// From now on, new matches are refused.
    pub fn drain(&self) {
        self.is_draining.store(true, SeqCst);
    }

    /// From now on, running matches end too, or with a state folder, are left to the next process.
    pub fn stop(&self) {
        self.is_stopping.store(true, SeqCst);
        self.drain();
    }

    pub fn is_draining(&self) -> bool {
        self.is_draining.load(SeqCst)
    }

    pub fn is_stopping(&self) -> bool {
        self.is_stopping.load(SeqCst)
    }

    pub fn is_stalled(&self) -> bool {
        self.clock.backlog() >= MAX_BACKLOG
    }

    /// Leaves room for the sockets that are opening or closing, so that a refusal can give its reason.
    pub fn max_sockets(&self) -> u64 {
        2 * u64::from(self.flags.max_connections) + 64
    }
}
