//! The `serve` command: an authoritative server for many matches, and its browser page.
//!
//! Each of these parts uses only those below it:
//!
//! | Part | Job |
//! |---|---|
//! | `routes`, `agones` | Answer HTTP, and report to Agones |
//! | `lobby` | Opens rooms, and takes a new WebSocket to one |
//! | `rooms` | Plays a room's matches, a frame at each turn of the clock |
//! | `seating` | Knows who is in a room, and reads and writes their sockets |
//! | `storage` | Keeps rooms and results in the state folder, and calls the webhook |
//! | `protocol` | Reads messages, and decides what each client may see |
//! | `server` | Holds what all of those share |
//! | `clock`, `telemetry`, `flags`, `system` | Run jobs 30 times a second, log and count, and ask the machine |

mod agones;
mod clock;
mod flags;
#[cfg(fuzzing)]
pub mod fuzzing;
mod lobby;
pub mod protocol;
mod rooms;
pub mod routes;
mod seating;
mod server;
mod storage;
pub mod system;
mod telemetry;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, panic, thread};

use rulec_runtime::{Game, Player};
use rulec_web::MODULE_FILE;
use tokio::sync::Notify;
use tokio::sync::mpsc::unbounded_channel;
use tokio::time::{sleep, timeout};

use crate::arguments::start;
use crate::caller::Caller;
use crate::failure::{Failure, Result, Status};
use crate::parameters;
use crate::text::fingerprint;
use agones::Sidecar;
use clock::FRAME;
pub use flags::{DEFAULT_ADDRESS, ServeFlags};
use lobby::Inheritance;
use protocol::close::Close;
use protocol::filter::MatchEnd;
use rooms::Venue;
use routes::api;
use routes::page::{Mode, Site};
use server::Server;
use storage::{Outbox, Start, StateFolder, Webhook};
use system::http::{self, Listening};
use system::os::{self, Signal, Signals};
use telemetry::log;
use telemetry::metrics::Metrics;

/// How long a server that is stopping waits for its last messages to arrive.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub fn serve(
    game: &'static Game,
    flags: ServeFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let parameters = flags.set.assignments()?;
    let game = parameters::apply(game, &parameters)?;
    let metrics = Metrics::new(MatchEnd::OUTCOMES, Close::NAMES);
    let (logger, log_text, log_end) = log::open(metrics.lost_log_lines.clone()).map_err(cannot_start)?;
    // The server is leaked, because threads that are stuck in a frame may outlive the command.
    let server: &Server = Box::leak(Box::new(Server::new(game, parameters, flags, logger, metrics)));
    thread::scope(|scope| {
        // The log is copied on this thread, since `err` cannot go to another.
        let (started, has_started) = std::sync::mpsc::channel();
        let name = caller.game_name(game.file_name());
        let running = thread::Builder::new().name("http".into()).stack_size(clock::STACK_BYTES).spawn_scoped(
            scope,
            move || {
                let _ends_log = log_end;
                run(server, &name, move |address| _ = started.send(address))
            },
        );
        let running = running.map_err(cannot_start)?;
        // A supervisor that does not read the address should not keep the server from running.
        let _ = has_started.recv().map(|address| http::announce(address, out));
        log::copy(log_text, err);
        running.join().unwrap_or_else(|panic| panic::resume_unwind(panic)).map(|()| Status::Done)
    })
}

fn cannot_start(error: io::Error) -> Failure {
    Failure::Refusal(format!("cannot start the server: {error}"))
}

/// Runs the server, and returns when it has stopped. Calls `tell_address` once everything is ready.
fn run(server: &'static Server, name: &str, tell_address: impl FnOnce(std::net::SocketAddr)) -> Result<()> {
    let (game, flags) = (server.game, &server.flags);
    let sidecar = flags.agones.then(|| Sidecar::from_environment(server)).transpose()?;
    let api_key = read_api_key(flags)?;
    prepare(server)?;
    let module =
        flags.predict.then(|| routes::module::read_module(game, flags.module.as_deref())).transpose()?;
    let (turned_away, mut returning) = unbounded_channel();
    let webhook = Webhook::of(flags)?;
    let (state, _locked) = flags.state.as_deref().map(StateFolder::open).transpose()?.unzip();
    let outbox = state
        .as_ref()
        .zip(webhook)
        .map(|(state, webhook)| Outbox::open(server, state, webhook))
        .transpose()?;
    let (directory, queueing) = Default::default();
    let venue: &Venue =
        Box::leak(Box::new(Venue { server, directory, queueing, state, outbox, turned_away }));

    let Listening { runtime, listener, address, signals } = Listening::start(&flags.listen)?;
    let api_listener =
        flags.api_listen.as_ref().map(|address| http::bind(&runtime, address, "--api-listen")).transpose()?;
    let inheritance = Inheritance::claim(venue)?;
    let threads = flags.threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    server.clock.start(threads).map_err(cannot_start)?;
    let api_address =
        api_key.as_ref().map(|_| api_listener.as_ref().map_or(address, |&(_, own)| own).to_string());
    slog::info!(server.log, "listening"; "address" => %address, "game" => game.file_name(), "fingerprint" => fingerprint(game),
            "threads" => threads, "api" => api_address);
    if sidecar.is_some() && address.ip().is_loopback() {
        slog::warn!(server.log, "agones_unreachable"; "message" => "no player can reach a loopback address, unless a proxy runs in the same pod");
    }
    venue
        .outbox
        .iter()
        .try_for_each(Outbox::start)
        .and_then(|()| inheritance.resume(venue, threads))
        .map_err(cannot_start)?;

    let site = Site::default();
    let files = Site::files_of(game).chain(module.map(|module| (MODULE_FILE.into(), module)));
    site.show(game, files, name, Mode::Serve(flags.tickets_only, flags.page_rate));
    let failed = |error: io::Error| slog::error!(server.log, "accept_failed"; "message" => %error);
    let mut api = api_key.map(|key| api::router(venue, &key));
    if let Some((listener, _)) = api_listener {
        runtime.spawn(http::accept(listener, api.take().unwrap_or_default(), failed));
    }
    let public = routes::public::router(venue).merge(site.router()).merge(api.unwrap_or_else(api::absent));
    runtime.spawn(http::accept(listener, public, failed));
    runtime.spawn(async move {
        while let Some(arrival) = returning.recv().await {
            lobby::admit(venue, arrival);
        }
    });
    let drain = Arc::new(Notify::new());
    let attend = |sidecar: Sidecar, drain: Arc<Notify>| {
        thread::Builder::new().name("agones".into()).spawn(move || sidecar.attend(&drain))
    };
    let attending =
        sidecar.map(|sidecar| attend(sidecar, Arc::clone(&drain))).transpose().map_err(cannot_start)?;

    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| slog::error!(server.log, "panic"; "message" => %panic)));
    tell_address(address);
    runtime.block_on(run_until_stopped(server, signals, &drain));
    server.clock.stop();
    attending.map(thread::JoinHandle::join);
    panic::set_hook(usual_hook);
    slog::info!(server.log, "stopped");
    Ok(())
}

fn read_api_key(flags: &ServeFlags) -> Result<Option<String>> {
    let key = system::secrets::read_key(flags.api_key_file.as_deref(), api::KEY_VARIABLE)?;
    if key.is_none() && (flags.tickets_only || flags.api_listen.is_some()) {
        let flag = if flags.tickets_only { "--tickets-only" } else { "--api-listen" };
        return Err(Failure::Refusal(format!(
            "{flag} needs the API, so give it a key in {} or --api-key-file",
            api::KEY_VARIABLE
        )));
    }
    Ok(key)
}

/// Finds at the start what would otherwise fail in every match.
fn prepare(server: &Server) -> Result<()> {
    start(server.game, &Start::now(server).settings([Player::Person; 2]))?;
    if let Some(folder) = &server.flags.replays {
        let refuse = |error| Failure::Refusal(format!("cannot record to {}: {error}", folder.display()));
        fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(refuse)?;
    }
    // A room may have its replay and its journal open.
    let files = u64::from(server.flags.max_rooms) * (1 + u64::from(server.flags.state.is_some()));
    let wanted = server.max_sockets() + files + http::MAX_PLAIN_CONNECTIONS as u64 + 64;
    if let Some(limit) = os::allow_files(wanted) {
        slog::warn!(server.log, "few_files"; "limit" => limit, "wanted" => wanted);
    }
    if cfg!(panic = "abort") {
        let message =
            "this program is built with panic = \"abort\", so a bug in one match would end them all";
        slog::warn!(server.log, "panics_abort"; "message" => message);
    }
    Ok(())
}

/// Waits for a signal, or for Agones to ask for a drain through `drain`, and then shuts the server down.
async fn run_until_stopped(server: &Server, mut signals: Signals, drain: &Notify) {
    let Metrics { rooms, sockets, matches, waiting_results, .. } = &server.metrics;
    let signal = tokio::select! {
        signal = signals.next() => signal,
        () = drain.notified() => Signal::Terminate,
    };
    if signal == Signal::Terminate {
        server.drain();
        slog::info!(server.log, "draining"; "matches" => matches.get());
        tokio::select! {
            _ = timeout(server.flags.drain_timeout, until(|| rooms.get() == 0 && waiting_results.get() == 0)) => {}
            _ = signals.next() => {}
        }
    }
    server.stop();
    let _ = timeout(LAST_WORDS, until(|| rooms.get() == 0)).await;
    let _ = timeout(LAST_WORDS, until(|| sockets.get() == 0)).await;
}

async fn until(holds: impl Fn() -> bool) {
    while !holds() {
        sleep(FRAME).await;
    }
}
