//! The flags of `serve`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::arguments::{DEFAULT_MAX_FRAMES, DEFAULT_SERVER_MEMORY, LimitFlags, parse_size};
use crate::parameters::SetFlags;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:8080";

#[derive(Args)]
#[command(mut_arg("max_memory", |flag| flag.default_value(DEFAULT_SERVER_MEMORY)))]
pub struct ServeFlags {
    /// Where to listen, as HOST:PORT. Port 0 picks a free one. With --agones, the default is 0.0.0.0:8080
    #[arg(long, value_name = "ADDRESS", default_value = DEFAULT_ADDRESS, default_value_if("agones", "true", "0.0.0.0:8080"))]
    pub listen: String,
    /// Write each match to this folder as it goes
    #[arg(long, value_name = "DIR")]
    pub replays: Option<PathBuf>,
    /// Keep matches and results in this folder, so that the next process goes on with them
    #[arg(long, value_name = "DIR")]
    pub state: Option<PathBuf>,
    /// End the folder's matches of another game as aborted, instead of refusing to start
    #[arg(long, requires = "state")]
    pub abort_stale: bool,
    /// How many times a second the page asks for the match: 30, 15, 10 or another divisor of 30
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = parse_rate)]
    pub page_rate: u8,
    /// Between two people, let each browser play the match too, so that a player sees their own move at once.
    /// Each browser then holds the rules, g.state and the seed, but no hidden card
    #[arg(long)]
    pub predict: bool,
    /// The game.wasm that `rulec build --web` made of this game [default: rulec builds it]
    #[arg(long, value_name = "FILE", requires = "predict")]
    pub module: Option<PathBuf>,
    /// Also let pages of this origin connect, as in https://example.com, or * for all. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = parse_origin)]
    pub allow_origin: Vec<String>,
    /// Begin every room code with PREFIX-, so that a proxy can tell which server has a room
    #[arg(long, value_name = "PREFIX", value_parser = parse_prefix)]
    pub room_prefix: Option<String>,
    /// Report to the Agones sidecar on this machine, at the port in AGONES_SDK_HTTP_PORT
    #[arg(long)]
    pub agones: bool,
    /// How many threads play matches [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Make a result outside ±(2^53 - 1) an error, instead of letting it drift
    #[arg(long)]
    pub strict_integers: bool,
    #[command(flatten)]
    pub set: SetFlags,

    /// A file with the key of the backend's API [default: the key is in RULEC_API_KEY, or there is no API]
    #[arg(long, value_name = "FILE", help_heading = "A backend")]
    pub api_key_file: Option<PathBuf>,
    /// Serve the API at this address, and not at that of --listen
    #[arg(long, value_name = "ADDRESS", help_heading = "A backend")]
    pub api_listen: Option<String>,
    /// Close the public lobby, so that only a ticket from the API gets in
    #[arg(long, help_heading = "A backend")]
    pub tickets_only: bool,
    /// Send each result to this http or https URL, signed with the secret in RULEC_WEBHOOK_SECRET
    #[arg(long, value_name = "URL", requires = "state", help_heading = "A backend")]
    pub webhook: Option<String>,
    /// A file with that secret
    #[arg(long, value_name = "FILE", requires = "webhook", help_heading = "A backend")]
    pub webhook_secret_file: Option<PathBuf>,

    /// How long a ticket may stay unused
    #[arg(long, value_name = "TIME", default_value = "2m", value_parser = parse_time, help_heading = "Times")]
    pub ticket_timeout: Duration,
    /// How long the webhook may take to answer
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = parse_time, help_heading = "Times")]
    pub webhook_timeout: Duration,
    /// With --agones, how long an allocated server stays without a room before it offers itself again
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_time, help_heading = "Times")]
    pub allocation_timeout: Duration,
    /// How long a dropped player may take to rejoin
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_time, help_heading = "Times")]
    pub grace: Duration,
    /// How long a room may wait for an opponent or a rematch, or a match go without input
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = parse_time, help_heading = "Times")]
    pub idle_timeout: Duration,
    /// How long a client may take to send its first message, or to answer a ping
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time, help_heading = "Times")]
    pub client_timeout: Duration,
    /// How long running matches may go on after SIGTERM
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = parse_time, help_heading = "Times")]
    pub drain_timeout: Duration,

    #[command(flatten)]
    pub limits: LimitFlags,
    /// The most players and spectators at once
    #[arg(long, value_name = "N", default_value_t = 4000)]
    pub max_connections: u32,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub max_rooms: u32,
    /// The most results that may wait for the webhook, counting one for each room. Then new rooms are refused
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub max_results: u32,
    /// The most spectators in one room
    #[arg(long, value_name = "N", default_value_t = 32)]
    pub max_spectators: u32,
    /// The largest message from a client
    #[arg(long, value_name = "SIZE", default_value = "4K", value_parser = parse_size)]
    pub max_message: usize,
    /// The most messages a second from a client, which may save up three seconds' worth
    #[arg(long, value_name = "N", default_value = "120")]
    pub max_rate: NonZeroU32,
    /// The most that may wait to be sent to a client, and so the largest frame
    #[arg(long, value_name = "SIZE", default_value = "1M", value_parser = parse_size)]
    pub max_queue: usize,
    /// End a match as a timeout after this many frames (30 a second)
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_FRAMES)]
    pub max_frames: u64,

    /// For tests: play a frame only when every person has sent an input for it.
    #[arg(long, hide = true)]
    pub lockstep: bool,
    /// For tests: give every match this seed. The key to its hidden cards is still random.
    #[arg(long, hide = true)]
    pub seed: Option<u64>,
    /// For tests: panic in a match in which this key is down.
    #[arg(long, hide = true)]
    pub panic_on_key: Option<String>,
}

fn parse_rate(text: &str) -> Result<u8, &'static str> {
    text.parse().ok().filter(|&rate| 30u8.is_multiple_of(rate)).ok_or("expected 30, 15, 10, 6, 5, 3, 2 or 1")
}

/// Parses a length of time. It has an upper limit, so that adding it to the current time cannot overflow.
fn parse_time(text: &str) -> Result<Duration, &'static str> {
    const YEAR: Duration = Duration::from_hours(366 * 24);
    let time = humantime::parse_duration(text).ok().filter(|&time| time <= YEAR);
    time.ok_or("expected a time of up to a year, such as 500ms, 30s, 5m or 2h")
}

/// Parses an origin into the form that a browser sends: in lower case, without a path or the scheme's default port.
fn parse_origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim_end_matches('/').to_ascii_lowercase();
    match origin.split_once("://") {
        None if origin == "*" => Ok(origin),
        Some((scheme, host)) if !host.is_empty() && !host.contains(['/', '*']) => {
            let own_port = if scheme == "https" { ":443" } else { ":80" };
            Ok(origin.strip_suffix(own_port).unwrap_or(&origin).into())
        }
        _ => Err("expected * or a scheme and a host, such as https://example.com or http://localhost:5173"),
    }
}

fn parse_prefix(text: &str) -> Result<String, &'static str> {
    let is_valid = (1..=16).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_valid.then(|| text.to_ascii_uppercase()).ok_or("expected 1 to 16 letters and digits")
}
