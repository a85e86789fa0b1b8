//! The `serve` command: an authoritative server for many matches, and its browser page.
//!
//! tokio and axum take connections and answer HTTP. A WebSocket then goes through the `lobby` to a `room`,
//! which the `clock` runs 30 times a second: it reads its sockets, plays a frame, and sends what the `filter`
//! lets each client see. With `--predict`, a match between two people is also played by their browsers: see `sharing`.

mod agones;
mod client;
mod clock;
mod close;
mod crew;
pub mod filter;
mod flags;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod http;
mod link;
mod lobby;
mod log;
mod members;
mod messages;
mod metrics;
pub mod page;
mod patch;
mod person;
mod room;
mod routes;
mod sharing;
mod system;
mod table;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, panic, thread};

use rulec_runtime::{Game, Player};
use rulec_web::MODULE_FILE;
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::arguments::start;
use crate::caller::Caller;
use crate::failure::{Failure, Result, Status};
use crate::parameters::{self, Assignments};
use agones::Sidecar;
use clock::{Clock, FRAME};
pub use flags::{DEFAULT_ADDRESS, ServeFlags};
use http::Listening;
use lobby::Lobby;
use log::Log;
use metrics::{Gauge, Metrics};
use page::{Mode, Site};
use system::{Signal, Signals};

const PROTOCOL: u64 = 1;
/// Only a server with `--predict` also speaks this one.
const PREDICTING_PROTOCOL: u64 = 2;
/// How long a server that is stopping waits for its last messages to arrive.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub struct Server {
    game: &'static Game,
    /// What `--set` has made of the game.
    parameters: Assignments,
    flags: ServeFlags,
    clock: Clock,
    lobby: Lobby,
    log: Log,
    metrics: Metrics,
    is_draining: AtomicBool,
    is_stopping: AtomicBool,
}

pub fn serve(
    game: &'static Game,
    flags: ServeFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let parameters = flags.set.assignments()?;
    let game = parameters::apply(game, &parameters)?;
    let (log, log_reader) = Log::new();
    // Threads that are stuck in a frame may outlive the command.
    let server: &Server = Box::leak(Box::new(Server {
        game,
        parameters,
        flags,
        clock: Clock::new(),
        lobby: Lobby::default(),
        log,
        metrics: Metrics::default(),
        is_draining: false.into(),
        is_stopping: false.into(),
    }));
    let flags = &server.flags;
    let sidecar = flags.agones.then(Sidecar::from_environment).transpose()?;
    server.prepare()?;
    let module = flags.predict.then(|| sharing::read_module(game, flags.module.as_deref())).transpose()?;
    let Listening { runtime, listener, address, signals } = http::listen(&flags.listen, out)?;
    let threads = flags.threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let no_thread = |error| Failure::Refusal(format!("cannot start {threads} threads: {error}"));
    server.clock.start(threads).map_err(no_thread)?;
    server.log.info("listening", json!({ "address": address, "game": game.file_name(), "threads": threads }));

    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| server.log.error("panic", json!({ "message": panic.to_string() }))));
    let site = Site::default();
    let files = Site::files_of(game).chain(module.map(|module| (MODULE_FILE.into(), module)));
    site.show(game, files, &caller.game_name(game.file_name()), Mode::Serve);
    let failed =
        |error: std::io::Error| server.log.error("accept_failed", json!({ "message": error.to_string() }));
    runtime.spawn(http::accept(listener, routes::router(server).merge(site.router()), failed));
    let network = thread::Builder::new().name("http".into()).spawn(move || {
        runtime.block_on(server.run(signals, sidecar));
        server.clock.stop();
        server.log.end();
    });
    let result = network.map(|_| log_reader.copy_to(err)).map_err(no_thread);
    panic::set_hook(usual_hook);
    result.map(|()| Status::Done)
}

impl Server {
    /// Finds at the start what would otherwise fail in every match.
    fn prepare(&self) -> Result<()> {
        start(self.game, &table::settings(self, [Player::Person; 2]))?;
        if let Some(folder) = &self.flags.replays {
            let refuse = |error| Failure::Refusal(format!("cannot record to {}: {error}", folder.display()));
            fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(refuse)?;
        }
        let wanted =
            self.max_sockets() + u64::from(self.flags.max_rooms) + http::MAX_PLAIN_CONNECTIONS as u64 + 64;
        if let Some(limit) = system::allow_files(wanted) {
            self.log.warn("few_files", json!({ "limit": limit, "wanted": wanted }));
        }
        if cfg!(panic = "abort") {
            let message =
                "this program is built with panic = \"abort\", so a bug in one match would end them all";
            self.log.warn("panics_abort", json!({ "message": message }));
        }
        Ok(())
    }

    async fn run(&'static self, mut signals: Signals, sidecar: Option<Sidecar>) {
        let attending = sidecar.map(|sidecar| tokio::spawn(sidecar.attend(self)));
        let signal = signals.next().await;
        self.is_draining.store(true, Ordering::SeqCst);
        if signal == Signal::Terminate {
            self.log.info("draining", json!({ "matches": self.metrics.matches.get() }));
            tokio::select! {
                _ = timeout(self.flags.drain_timeout, emptied(&self.metrics.rooms)) => {}
                _ = signals.next() => {}
            }
        }
        self.is_stopping.store(true, Ordering::SeqCst);
        for gauge in [&self.metrics.rooms, &self.metrics.sockets] {
            let _ = timeout(LAST_WORDS, emptied(gauge)).await;
        }
        if let Some((sidecar, attending)) = sidecar.zip(attending) {
            attending.abort();
            sidecar.shut_down(self).await;
        }
        self.log.info("stopped", json!({}));
    }

    /// Whether new matches are refused.
    fn is_draining(&self) -> bool {
        self.is_draining.load(Ordering::SeqCst)
    }

    /// Whether running matches must end too.
    fn is_stopping(&self) -> bool {
        self.is_stopping.load(Ordering::SeqCst)
    }

    /// Leaves room for the sockets that are opening or closing, so that a refusal can give its reason.
    fn max_sockets(&self) -> u64 {
        2 * u64::from(self.flags.max_connections) + 64
    }
}

async fn emptied(gauge: &Gauge) {
    while gauge.get() > 0 {
        sleep(FRAME).await;
    }
}

/// A panic ends one match, and must not spread through a lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn random<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).expect("the operating system gives random numbers");
    bytes
}
