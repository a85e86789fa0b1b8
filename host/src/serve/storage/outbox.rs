//! The results that the webhook has yet to acknowledge. Each is a file, and threads of their own send them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::webhook::Webhook;
use super::{StateFolder, private_file, read_all, write};
use crate::failure::Result;
use crate::serve::clock::spawn;
use crate::serve::server::Server;
use crate::serve::system::lock;
use crate::serve::system::secrets::random;

const FORMAT: &str = "rulec-result";
/// So many calls may be under way at once.
const SENDERS: usize = 8;
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(300);

pub struct Outbox {
    server: &'static Server,
    folder: PathBuf,
    webhook: Webhook,
    /// The results that wait to be sent, keyed by when each is due and by its id.
    queue: Mutex<BTreeMap<(Instant, String), Letter>>,
    changed: Condvar,
    /// How many results the disk has refused so far.
    unstored: AtomicU64,
}

#[derive(Serialize, Deserialize)]
pub struct Letter {
    id: String,
    result: Value,
    #[serde(skip)]
    failures: u32,
    #[serde(skip)]
    lacks_file: bool,
}

impl Outbox {
    /// Takes over what an earlier process has left.
    pub fn open(server: &'static Server, state: &StateFolder, webhook: Webhook) -> Result<Outbox> {
        let (queue, changed, unstored) = Default::default();
        let outbox = Outbox { server, folder: state.results(), webhook, queue, changed, unstored };
        let is_in_place = |letter: &Letter, path: &_| outbox.path_of(&letter.id) == path;
        read_all(&outbox.folder, FORMAT, is_in_place, &server.log)?
            .into_iter()
            .for_each(|letter| outbox.send(letter));
        Ok(outbox)
    }

    pub fn start(&'static self) -> io::Result<()> {
        (0..SENDERS).try_for_each(|_| spawn("webhook", || self.work()))
    }

    /// The results that wait to be sent, by their ids.
    pub fn results(&self) -> BTreeMap<String, Value> {
        lock(&self.queue).values().map(|letter| (letter.id.clone(), letter.result.clone())).collect()
    }

    /// Whether so many more results could be kept.
    pub fn has_room_for(&self, count: u64) -> bool {
        let waiting = self.server.metrics.waiting_results.get() as u64;
        waiting + count <= self.server.flags.max_results.into() && self.unstored.load(Relaxed) == 0
    }

    /// Writes the result's file. Nothing is sent until the letter is given to [`Outbox::send`].
    pub fn keep(&self, id: String, result: Value) -> Letter {
        let mut letter = Letter { id, result, failures: 0, lacks_file: false };
        if let Err(error) = write(&self.path_of(&letter.id), FORMAT, &letter) {
            self.server.metrics.state_failures.inc();
            slog::error!(self.server.log, "state_failed"; "room" => letter.result["room"].as_str(), "message" => %error);
            letter.lacks_file = true;
            self.unstored.fetch_add(1, Relaxed);
        }
        letter
    }

    pub fn send(&self, letter: Letter) {
        self.server.metrics.waiting_results.inc();
        self.enqueue(letter, Duration::ZERO);
    }

    fn enqueue(&self, letter: Letter, wait: Duration) {
        lock(&self.queue).insert((Instant::now() + wait, letter.id.clone()), letter);
        self.changed.notify_one();
    }

    fn path_of(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    fn work(&self) {
        let mut queue = lock(&self.queue);
        while !self.server.clock.is_stopped() {
            let wait = queue
                .keys()
                .next()
                .map_or(LONGEST_WAIT, |(due, _)| due.saturating_duration_since(Instant::now()));
            if wait.is_zero()
                && let Some((_, letter)) = queue.pop_first()
            {
                drop(queue);
                // This thread may now be busy for long, so another must watch the next that is due.
                self.changed.notify_one();
                self.attempt(letter);
                queue = lock(&self.queue);
            } else {
                queue = self.changed.wait_timeout(queue, wait).unwrap_or_else(PoisonError::into_inner).0;
            }
        }
    }

    fn attempt(&self, mut letter: Letter) {
        let (Server { metrics, log, .. }, path) = (self.server, self.path_of(&letter.id));
        let has_got_file = letter.lacks_file && write(&path, FORMAT, &letter).is_ok();
        if letter.failures == 0 || has_got_file {
            // Syncing makes the file outlast a loss of power too. It is done on this thread, since a match must not
            // wait for the disk.
            let _ = private_file()
                .open(&path)
                .and_then(|file| file.sync_all())
                .and_then(|()| File::open(&self.folder)?.sync_all());
        }
        let called = self.webhook.call(&letter.id, &letter.result.to_string());
        if letter.lacks_file && (has_got_file || called.is_ok()) {
            letter.lacks_file = false;
            self.unstored.fetch_sub(1, Relaxed);
        }
        let Err(message) = called else {
            // If the file stays, the next process sends it again, which a receiver must expect anyway.
            let _ = fs::remove_file(path);
            metrics.delivered_results.inc();
            return metrics.waiting_results.dec();
        };
        let longest = FIRST_WAIT.saturating_mul(2u32.saturating_pow(letter.failures)).min(LONGEST_WAIT);
        letter.failures += 1;
        metrics.webhook_failures.inc();
        slog::warn!(log, "webhook_failed"; "room" => letter.result["room"].as_str(), "id" => &letter.id, "attempts" => letter.failures, "message" => message);
        // The wait is partly random, so that the calls do not all come at once when the receiver is back.
        self.enqueue(letter, longest.mul_f64(0.5 + f64::from(random::<1>()[0]) / 512.0));
    }
}
