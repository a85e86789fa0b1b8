//! Loads a server on one core with clients on another, over loopback. It needs Linux.

mod clients;
mod habits;
mod server;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};

use clients::{Clients, Manner};
use server::{Metrics, Server};

const LATE_SECONDS: f64 = 0.010;
const MAX_KB_A_MATCH: f64 = 300.0;
/// Longer than the countdown, so that what is measured is play.
const WARM_UP: Duration = Duration::from_secs(4);
const MAX_MATCHES: u32 = 8000;
/// Past the countdown, and half a second into play.
const CHURN_FRAMES: u64 = 75;
const CHURN_TIME_LIMIT: Duration = Duration::from_secs(900);

#[derive(Parser)]
struct Flags {
    /// How many matches run at once, each between two clients
    #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..=i64::from(MAX_MATCHES)))]
    matches: u32,
    /// How long to measure each load
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Search from --matches for the largest load that holds
    #[arg(long)]
    find_limit: bool,
    /// Instead, follow the memory while this many short matches come and go
    #[arg(long, value_name = "N", conflicts_with = "find_limit", value_parser = value_parser!(u32).range(10..=100_000))]
    churn: Option<u32>,
    #[command(flatten)]
    manner: Manner,
    /// Load baseline.mjs in place of rulec's server. It needs Node.js and `npm ci`
    #[arg(long, conflicts_with_all = ["predict", "churn", "program", "state"])]
    baseline: bool,
    /// Serve with a state folder
    #[arg(long)]
    state: bool,
    /// The game's program [default: build it with rulec]
    #[arg(long)]
    program: Option<PathBuf>,
    /// `cargo bench` passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    let flags = Flags::parse();
    let (root, manner) = (env!("CARGO_MANIFEST_DIR"), flags.manner);
    let game = format!("{root}/examples/{}/game.js", manner.game.name());
    let program = if flags.baseline {
        "node".into()
    } else {
        flags.program.map_or_else(|| build(&game, manner), Ok)?
    };
    let cores = server::prepare()?;
    let start = || {
        let (mut command, state) = (Command::new(&program), flags.state.then(tempfile::tempdir).transpose()?);
        if flags.baseline {
            command.args([&format!("{root}/benches/load/baseline.mjs"), &game]);
        } else {
            command.args(
                "serve --listen 127.0.0.1:0 --threads 1 --max-rooms 10000 --max-connections 17000".split(' '),
            );
            command.args(manner.predict.then_some("--predict"));
            command.args(state.iter().flat_map(|folder| [Path::new("--state"), folder.path()]));
        }
        Server::start(command, state, cores)
    };
    let holds = if let Some(total) = flags.churn {
        churn(&start()?, manner, flags.matches, total)?
    } else {
        println!(
            "matches  frames/s  inputs/s  late: 50%      99%    99.9%  <10 ms  KB/match  B/s  CPU  clients  µs/frame  holds"
        );
        let holds = |matches| measure(&start()?, manner, matches, Duration::from_secs(flags.seconds));
        if flags.find_limit { find_limit(flags.matches, holds)? } else { holds(flags.matches)? }
    };
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn build(game: &str, manner: Manner) -> Result<PathBuf> {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(manner.game.name());
    let mut rulec = Command::new(env!("CARGO_BIN_EXE_rulec"));
    let status = rulec
        .args(["build", game, "-o"])
        .arg(&program)
        .args(manner.predict.then_some("--predict"))
        .status()?;
    ensure!(status.success(), "rulec could not build {game}");
    Ok(program)
}

/// Prints a row, and says whether the load holds.
fn measure(server: &Server, manner: Manner, matches: u32, length: Duration) -> Result<bool> {
    let idle = server.metrics()?;
    let mut clients = Clients::connect(server.address, manner, 2 * matches, None)?;
    clients.play(WARM_UP)?;
    let (before, started, own_time) = (server.metrics()?, Instant::now(), server::own_time());
    (clients.frames, clients.turns) = (0, 0);
    clients.play(length)?;
    let (after, seconds) = (server.metrics()?, started.elapsed().as_secs_f64());

    let grown = |name: &str| after.get(name) - before.get(name);
    let frames = grown("rulec_frame_lateness_seconds_count");
    let shares: Vec<_> =
        after.lateness_buckets().map(|(bound, name)| (bound, grown(name) / frames)).collect();
    let percentile = |share| match shares.iter().find(|bucket| bucket.1 >= share) {
        Some((bound, _)) => format!("≤{} ms", bound * 1000.0),
        None => ">1 s".into(),
    };
    let on_time = shares.iter().find(|bucket| bucket.0 == LATE_SECONDS).map_or(0.0, |bucket| bucket.1);
    let memory = (kilobytes(&after) - kilobytes(&idle)) / f64::from(matches);
    let (cpu, inputs) = (grown("process_cpu_seconds_total"), grown("rulec_received_messages_total"));
    // A pair whose match ends needs a few frames to start the next.
    let due = 0.97 * 60.0 * f64::from(matches) * seconds;
    let verdict = match () {
        () if on_time < 0.99 => "no: late",
        () if memory >= MAX_KB_A_MATCH => "no: memory",
        () if (clients.turns as f64) < due => "no: the clients fell behind",
        () if (clients.frames as f64) < due || 2.0 * frames < due => "no: frames are missing",
        () => "yes",
    };
    println!(
        "{matches:7} {:9.0} {:9.0} {:>10} {:>8} {:>8} {:6.2}% {memory:9.0} {:4.0} {:3.0}% {:7.0}% {:9.1}  {verdict}",
        frames / seconds,
        inputs / seconds,
        percentile(0.5),
        percentile(0.99),
        percentile(0.999),
        100.0 * on_time,
        grown("rulec_sent_bytes_total") / seconds / f64::from(2 * matches),
        100.0 * cpu / seconds,
        100.0 * (server::own_time() - own_time).as_secs_f64() / seconds,
        1e6 * cpu / frames,
    );
    Ok(verdict == "yes")
}

/// Changes the load in steps of a quarter until one holds and one fails, and then halves the gap until it is within 5%.
fn find_limit(first: u32, holds: impl Fn(u32) -> Result<bool>) -> Result<bool> {
    let (mut held, mut failed, mut next) = (0, MAX_MATCHES + 1, first);
    while failed - held > (held / 20).max(10) {
        *(if holds(next)? { &mut held } else { &mut failed }) = next;
        next = if held == 0 { next * 4 / 5 } else { (next * 5 / 4).min((held + failed) / 2) };
    }
    println!("The largest load that held: {held} matches");
    Ok(held > 0)
}

/// Flat means that the last tenth ends within 10% of the third, by when every buffer has been used.
fn churn(server: &Server, manner: Manner, at_once: u32, total: u32) -> Result<bool> {
    let mut clients = Clients::connect(server.address, manner, 2 * at_once, Some(CHURN_FRAMES))?;
    let (mut sizes, started) = (Vec::new(), Instant::now());
    println!("matches ended  rooms  memory");
    while sizes.len() < 10 {
        ensure!(started.elapsed() < CHURN_TIME_LIMIT, "the matches did not end in time");
        clients.play(Duration::from_millis(200))?;
        let metrics = server.metrics()?;
        let ended = metrics.get(r#"rulec_matches_ended_total{outcome="win"}"#);
        if ended >= f64::from(total) * (sizes.len() + 1) as f64 / 10.0 {
            println!("{ended:13} {:6} {:5.1} MB", metrics.get("rulec_rooms"), kilobytes(&metrics) / 1000.0);
            sizes.push(kilobytes(&metrics));
        }
    }
    let is_flat = sizes[9] < 1.1 * sizes[2];
    println!("{}", if is_flat { "The memory is flat" } else { "The memory grows" });
    Ok(is_flat)
}

fn kilobytes(metrics: &Metrics) -> f64 {
    metrics.get("process_resident_memory_bytes") / 1000.0
}
