//! What the server counts, and `/metrics`, which reports it in Prometheus's text format.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Server, lock, system};

/// The upper bounds of the lateness histogram, in microseconds.
const BOUNDS: [u64; 14] =
    [500, 1000, 1500, 2000, 3000, 5000, 7500, 10_000, 15_000, 20_000, 33_000, 100_000, 250_000, 1_000_000];

#[derive(Default)]
pub struct Metrics {
    /// WebSockets, those that are opening or closing too.
    pub sockets: Gauge,
    /// Players and spectators.
    pub connections: Gauge,
    pub rooms: Gauge,
    pub matches: Gauge,
    pub received_messages: Counter,
    pub sent_bytes: Counter,
    pub replay_failures: Counter,
    /// Reports of predicting clients whose match differed from the server's.
    pub divergences: Counter,
    pub outcomes: Tally,
    pub closes: Tally,
    /// One more than `BOUNDS`, for the rest.
    lateness: [Counter; BOUNDS.len() + 1],
    lateness_micros: Counter,
}

#[derive(Default)]
pub struct Counter(AtomicU64);

#[derive(Default)]
pub struct Gauge(AtomicU64);

/// Counts in its gauge until it is dropped.
pub struct Held(&'static Gauge);

/// A count for each of a few labels.
#[derive(Default)]
pub struct Tally(Mutex<BTreeMap<&'static str, u64>>);

impl Counter {
    pub fn add(&self, count: u64) {
        self.0.fetch_add(count, Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl Gauge {
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn hold(&'static self) -> Held {
        self.0.fetch_add(1, Relaxed);
        Held(self)
    }

    pub fn hold_within(&'static self, limit: u64) -> Option<Held> {
        self.0.fetch_update(Relaxed, Relaxed, |count| (count < limit).then_some(count + 1)).ok()?;
        Some(Held(self))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Relaxed);
    }
}

impl Tally {
    pub fn add(&self, label: &'static str) {
        *lock(&self.0).entry(label).or_default() += 1;
    }

    fn samples(&self, name: &str) -> Vec<(String, u64)> {
        lock(&self.0).iter().map(|(label, &count)| (format!("{{{name}=\"{label}\"}}"), count)).collect()
    }
}

impl Metrics {
    pub fn frame_finished(&self, lateness: Duration) {
        let micros = lateness.as_micros() as u64;
        self.lateness[BOUNDS.partition_point(|&bound| bound < micros)].add(1);
        self.lateness_micros.add(micros);
    }

    fn lateness_samples(&self) -> Vec<(String, f64)> {
        let seconds = |micros: u64| micros as f64 / 1e6;
        let bounds = BOUNDS.iter().map(|&bound| seconds(bound).to_string()).chain(["+Inf".into()]);
        let (mut samples, mut count) = (Vec::new(), 0.0);
        for (bound, frames) in bounds.zip(&self.lateness) {
            count += frames.get() as f64;
            samples.push((format!("_bucket{{le=\"{bound}\"}}"), count));
        }
        samples.extend([("_sum".into(), seconds(self.lateness_micros.get())), ("_count".into(), count)]);
        samples
    }
}

pub fn report(server: &Server) -> String {
    let (metrics, mut page) = (&server.metrics, Page::default());
    let help = "From when a frame was due until it had been played and sent.";
    page.family("rulec_frame_lateness_seconds", "histogram", help, metrics.lateness_samples());
    page.gauge("rulec_connections", "Players and spectators.", metrics.connections.get());
    page.gauge("rulec_rooms", "Rooms, waiting and finished ones too.", metrics.rooms.get());
    page.gauge("rulec_matches", "Matches being played.", metrics.matches.get());
    page.gauge("rulec_slow_matches", "Matches moved to a thread of their own.", server.clock.set_aside());
    page.gauge("rulec_draining", "1 once the server takes no new matches.", server.is_draining().into());
    let outcomes = metrics.outcomes.samples("outcome");
    page.family("rulec_matches_ended_total", "counter", "Matches that have ended.", outcomes);
    let closes = metrics.closes.samples("reason");
    page.family("rulec_closes_total", "counter", "WebSockets that have been closed.", closes);
    page.counter("rulec_received_messages_total", "Messages from clients.", &metrics.received_messages);
    page.counter("rulec_sent_bytes_total", "The text of messages to clients.", &metrics.sent_bytes);
    page.counter("rulec_replay_failures_total", "Replays not written in full.", &metrics.replay_failures);
    page.counter("rulec_divergences_total", "Predicting clients whose match differed.", &metrics.divergences);
    page.counter("rulec_lost_log_lines_total", "Lines that stderr was too slow for.", &server.log.lost);
    if let Some(time) = system::process_time() {
        let sample = [(String::new(), time.as_secs_f64())];
        page.family("process_cpu_seconds_total", "counter", "Processor time used.", sample);
    }
    if let Some(bytes) = system::resident_bytes() {
        page.gauge("process_resident_memory_bytes", "Memory in use.", bytes);
    }
    page.0
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn gauge(&mut self, name: &str, help: &str, value: u64) {
        self.family(name, "gauge", help, [(String::new(), value)]);
    }

    fn counter(&mut self, name: &str, help: &str, counter: &Counter) {
        self.family(name, "counter", help, [(String::new(), counter.get())]);
    }

    /// A sample is what follows the name, and the value.
    fn family<T: Display>(
        &mut self,
        name: &str,
        kind: &str,
        help: &str,
        samples: impl IntoIterator<Item = (String, T)>,
    ) {
        let _ = writeln!(self.0, "# HELP {name} {help}\n# TYPE {name} {kind}");
        for (suffix, value) in samples {
            let _ = writeln!(self.0, "{name}{suffix} {value}");
        }
    }
}
