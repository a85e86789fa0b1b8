//! What the server needs from the machine. Nothing here knows of rooms or matches.

pub mod doorbells;
pub mod http;
pub mod os;
pub mod secrets;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Locks a mutex even if it is poisoned, because a panic must end only one match.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The time on the wall clock in milliseconds, which still means something after a restart.
pub fn unix_millis() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64
}

/// As in `2027-01-14T09:30:00.000Z`.
pub fn spell_time(unix_millis: u64) -> String {
    /// The library cannot write a later year.
    const END_OF_9999: u64 = 253_402_300_799_000;
    humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(unix_millis.min(END_OF_9999)))
        .to_string()
}
