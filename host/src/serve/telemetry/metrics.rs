//! What the server counts, which `/metrics` reports in Prometheus's text format.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use prometheus::core::Collector;
use prometheus::{
    Counter, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts, Registry, TextEncoder,
};

use crate::serve::system::os;

/// The upper bounds of the lateness histogram, in seconds.
const BOUNDS: [f64; 14] =
    [0.0005, 0.001, 0.0015, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.015, 0.02, 0.033, 0.1, 0.25, 1.0];
const VALID: &str = "each metric has a valid name of its own";

pub struct Metrics {
    registry: Registry,
    /// All WebSockets, including those that are opening or closing.
    pub sockets: Occupancy,
    /// Players and spectators.
    pub connections: Occupancy,
    pub rooms: Occupancy,
    pub matches: Occupancy,
    pub lateness: Histogram,
    pub received_messages: IntCounter,
    pub sent_bytes: IntCounter,
    pub replay_failures: IntCounter,
    pub state_failures: IntCounter,
    pub divergences: IntCounter,
    pub lost_log_lines: IntCounter,
    pub resumed_matches: IntCounter,
    pub waiting_results: IntGauge,
    pub delivered_results: IntCounter,
    pub webhook_failures: IntCounter,
    pub outcomes: IntCounterVec,
    pub closes: IntCounterVec,
}

/// How many places of some kind are taken. Unlike a gauge, it can refuse one at a limit.
#[derive(Default)]
pub struct Occupancy(AtomicU64);

/// Takes up its place until it is dropped.
pub struct Held(&'static Occupancy);

impl Occupancy {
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

fn add<Metric: Collector + Clone + 'static>(
    registry: &Registry,
    metric: prometheus::Result<Metric>,
) -> Metric {
    metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric)).expect(VALID)
}

impl Metrics {
    /// Every label is there from the start, or `increase()` would miss its first event.
    pub fn new(outcomes: &[&str], close_reasons: &[&str]) -> Metrics {
        let registry = Registry::new();
        let counter = |name, help| add(&registry, IntCounter::new(name, help));
        let labelled = |name, help, label, values: &[&str]| {
            let counters = add(&registry, IntCounterVec::new(Opts::new(name, help), &[label]));
            values.iter().for_each(|value| counters.with_label_values(&[value]).reset());
            counters
        };
        let lateness = HistogramOpts::new(
            "rulec_frame_lateness_seconds",
            "From when a frame was due until it had been played and sent.",
        );
        Metrics {
            sockets: Occupancy::default(),
            connections: Occupancy::default(),
            rooms: Occupancy::default(),
            matches: Occupancy::default(),
            lateness: add(&registry, Histogram::with_opts(lateness.buckets(BOUNDS.into()))),
            received_messages: counter("rulec_received_messages_total", "Messages from clients."),
            sent_bytes: counter("rulec_sent_bytes_total", "The text of messages to clients."),
            replay_failures: counter("rulec_replay_failures_total", "Replays not written in full."),
            state_failures: counter("rulec_state_failures_total", "Failures to write into the state folder."),
            divergences: counter("rulec_divergences_total", "Predicting clients whose match differed."),
            lost_log_lines: counter("rulec_lost_log_lines_total", "Lines that stderr was too slow for."),
            resumed_matches: counter(
                "rulec_resumed_matches_total",
                "Matches taken over from an earlier process.",
            ),
            waiting_results: add(
                &registry,
                IntGauge::new("rulec_waiting_results", "Results that the webhook has yet to acknowledge."),
            ),
            delivered_results: counter(
                "rulec_delivered_results_total",
                "Results that the webhook has acknowledged.",
            ),
            webhook_failures: counter("rulec_webhook_failures_total", "Calls of the webhook that failed."),
            outcomes: labelled("rulec_matches_ended_total", "Matches that have ended.", "outcome", outcomes),
            closes: labelled(
                "rulec_closes_total",
                "WebSockets that have been closed.",
                "reason",
                close_reasons,
            ),
            registry,
        }
    }

    pub fn report(&self, slow_matches: u64, is_draining: bool) -> String {
        let now = Registry::new();
        let gauge = |name, help, value: u64| add(&now, IntGauge::new(name, help)).set(value as i64);
        gauge("rulec_connections", "Players and spectators.", self.connections.get());
        gauge("rulec_rooms", "Rooms, waiting and finished ones too.", self.rooms.get());
        gauge("rulec_matches", "Matches being played.", self.matches.get());
        gauge("rulec_slow_matches", "Matches moved to a thread of their own.", slow_matches);
        gauge("rulec_draining", "1 once the server takes no new matches.", is_draining.into());
        if let Some(time) = os::process_time() {
            add(&now, Counter::new("process_cpu_seconds_total", "Processor time used."))
                .inc_by(time.as_secs_f64());
        }
        os::resident_bytes()
            .into_iter()
            .for_each(|bytes| gauge("process_resident_memory_bytes", "Memory in use.", bytes));
        TextEncoder::new().encode_to_string(&[self.registry.gather(), now.gather()].concat()).expect(VALID)
    }
}
