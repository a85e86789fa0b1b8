//! Finds a room by its code or by the backend's id for its match.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::serve::seating::Arrival;
use crate::serve::storage::RoomRecord;
use crate::serve::system::{lock, unix_millis};

/// How long a room that the API made is remembered after it has closed. Only the latest `MAX_REMEMBERED` are kept.
const MEMORY_MILLIS: u64 = 24 * 3600 * 1000;
const MAX_REMEMBERED: usize = 20_000;

/// What the rest of the server sees of a room. The room reads the first two fields in every frame, so they are kept
/// together.
#[repr(C, align(64))]
pub struct Entry {
    /// The clients that are waiting for the room to let them in. It is `None` once the room has closed.
    pub hallway: Mutex<Option<Vec<Arrival>>>,
    /// Set when the backend has asked for the room to end.
    pub must_end: AtomicBool,
    pub record: Mutex<RoomRecord>,
}

#[derive(Default)]
pub struct Directory(Mutex<Listing>);

#[derive(Default)]
pub struct Listing {
    by_code: HashMap<String, Arc<Entry>>,
    by_match_id: HashMap<String, Arc<Entry>>,
    /// The closed rooms that are still remembered, each with the time when it closed, the earliest first.
    closed: VecDeque<(u64, Arc<Entry>)>,
    /// The room in which somebody waits for whoever comes next.
    pub next: Option<String>,
}

impl Entry {
    pub fn is_open(&self) -> bool {
        lock(&self.hallway).is_some()
    }

    /// Gives the arrival back if the room has closed.
    pub fn receive(&self, arrival: Arrival) -> Option<Arrival> {
        let mut hallway = lock(&self.hallway);
        let Some(waiting) = &mut *hallway else { return Some(arrival) };
        waiting.push(arrival);
        None
    }
}

impl Directory {
    pub fn lock(&self) -> MutexGuard<'_, Listing> {
        lock(&self.0)
    }
}

impl Listing {
    pub fn find(&self, code: &str) -> Option<Arc<Entry>> {
        self.by_code.get(code).cloned()
    }

    pub fn find_match(&self, id: &str) -> Option<Arc<Entry>> {
        self.by_match_id.get(id).cloned()
    }

    pub fn open_rooms(&self) -> Vec<Arc<Entry>> {
        self.by_code.values().filter(|entry| entry.is_open()).cloned().collect()
    }

    /// Records of closed rooms must come in the order in which they closed.
    pub fn add(&mut self, record: RoomRecord) -> Arc<Entry> {
        let (code, match_id, closed_at) =
            (record.room.clone(), record.match_id().map(String::from), record.closed_at);
        let hallway = Mutex::new(closed_at.is_none().then(Vec::new));
        let entry = Arc::new(Entry { record: Mutex::new(record), hallway, must_end: false.into() });
        self.by_code.insert(code, Arc::clone(&entry));
        self.by_match_id.extend(match_id.map(|id| (id, Arc::clone(&entry))));
        self.closed.extend(closed_at.map(|time| (time, Arc::clone(&entry))));
        entry
    }

    /// Notes that a room has closed, and returns the codes of the rooms that are now forgotten.
    pub fn close(&mut self, entry: &Arc<Entry>) -> Vec<String> {
        let (code, is_booked) = {
            let record = lock(&entry.record);
            (record.room.clone(), record.booking.is_some())
        };
        self.next.take_if(|next| *next == code);
        let mut forgotten = Vec::new();
        if is_booked {
            self.closed.push_back((unix_millis(), Arc::clone(entry)));
        } else {
            forgotten.push(self.forget(entry));
        }
        while let Some((time, oldest)) = self.closed.front().cloned()
            && (self.closed.len() > MAX_REMEMBERED || time.saturating_add(MEMORY_MILLIS) < unix_millis())
        {
            self.closed.pop_front();
            forgotten.push(self.forget(&oldest));
        }
        forgotten
    }

    /// Removes a room from the listing, and returns its code.
    pub fn forget(&mut self, entry: &Entry) -> String {
        let record = lock(&entry.record);
        self.by_code.remove(&record.room);
        record.match_id().map(|id| self.by_match_id.remove(id));
        record.room.clone()
    }
}
