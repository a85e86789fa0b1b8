//! The Agones lifecycle, over the sidecar's HTTP interface. docs/deploying.md lists the calls.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::Notify;
use ureq::Agent;
use ureq::http::{Method, Request};

use super::server::Server;
use crate::failure::{Failure, Result};

const PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";
/// Agones expects a sign of health every 5 s, unless it is told otherwise.
const HEALTH_PERIOD: Duration = Duration::from_secs(2);
const ROUND_PERIOD: Duration = Duration::from_millis(500);
const CALL_TIMEOUT: Duration = Duration::from_secs(1);
/// How long to wait after asking the sidecar for a new state, because it goes on reporting the old one for a moment.
const SETTLING: Duration = Duration::from_secs(2);
const SHUTDOWN_TRIES: u32 = 3;
/// The annotation that Agones changes at each allocation, even when the server is already allocated.
const ALLOCATION_TIME: &str = "agones.dev/last-allocated";
/// The annotation that a fleet's `allocationOverflow` sets on the allocated servers that an update is waiting for.
const DRAIN_ANNOTATION: &str = "rulec/drain";

pub struct Sidecar {
    server: &'static Server,
    address: String,
    agent: Agent,
    is_failing: bool,
    has_been_ready: bool,
    told_health: Option<Instant>,
    /// The state that was last asked for, and when.
    asked: Option<(&'static str, Instant)>,
    /// The latest allocation's time as Agones gives it, and when this server first saw that.
    allocation: (Value, Instant),
    /// When there last was a room or an unsent result.
    was_busy: Instant,
    told_rooms: Option<Value>,
}

impl Sidecar {
    pub fn from_environment(server: &'static Server) -> Result<Sidecar> {
        let port = std::env::var(PORT_VARIABLE).ok().and_then(|port| port.parse::<u16>().ok());
        let port = port.ok_or_else(|| {
            Failure::Refusal(format!(
                "--agones needs the sidecar's port in {PORT_VARIABLE}, which Agones sets"
            ))
        })?;
        Ok(Sidecar {
            server,
            address: format!("http://127.0.0.1:{port}"),
            agent: Agent::config_builder()
                .proxy(None)
                .max_redirects(0)
                .timeout_global(Some(CALL_TIMEOUT))
                .build()
                .into(),
            is_failing: false,
            has_been_ready: false,
            told_health: None,
            asked: None,
            allocation: (Value::Null, Instant::now()),
            was_busy: Instant::now(),
            told_rooms: None,
        })
    }

    /// Reports to the sidecar until the server has stopped. The sidecar may start after the server, or restart, so a
    /// failure is logged once and the call is retried.
    pub fn attend(mut self, drain: &Notify) {
        while !self.server.clock.is_stopped() {
            if !self.server.is_stalled() {
                self.is_failing = self.make_round(drain).is_none();
            }
            std::thread::sleep(ROUND_PERIOD);
        }
        self.is_failing = false;
        for _ in 0..SHUTDOWN_TRIES {
            if self.post("/shutdown").is_some() {
                return;
            }
            std::thread::sleep(ROUND_PERIOD);
        }
    }

    fn make_round(&mut self, drain: &Notify) -> Option<()> {
        let (server, now) = (self.server, Instant::now());
        let rooms = server.metrics.rooms.get();
        // A server that is draining must not be offered for new matches, nor one that has resumed some.
        if !self.has_been_ready && !server.is_draining() {
            if rooms == 0 {
                self.ask("/ready", "agones_ready")
            } else {
                self.ask("/allocate", "agones_allocated")
            }?;
            self.has_been_ready = true;
        }
        if self.told_health.is_none_or(|told| now - told >= HEALTH_PERIOD) {
            self.post("/health")?;
            self.told_health = Some(now);
        }
        let own = self.call(Method::GET, "/gameserver", None)?;
        let (annotations, status) = (&own["object_meta"]["annotations"], &own["status"]);
        if annotations[DRAIN_ANNOTATION] == "true" && !server.is_draining() {
            drain.notify_one();
        }
        if annotations[ALLOCATION_TIME] != self.allocation.0 {
            self.allocation = (annotations[ALLOCATION_TIME].clone(), now);
        }
        if rooms > 0 || server.metrics.waiting_results.get() > 0 || status["state"] != "Allocated" {
            self.was_busy = now;
        }
        let is_settled = now - self.allocation.1 > server.flags.allocation_timeout;
        match status["state"].as_str() {
            // Agones may delete a server at any time unless it is allocated.
            Some("Ready") if rooms > 0 => self.ask("/allocate", "agones_allocated")?,
            Some("Allocated")
                if is_settled
                    && now - self.was_busy > server.flags.allocation_timeout
                    && !server.is_draining() =>
            {
                self.ask("/ready", "agones_ready")?;
            }
            _ => {}
        }
        self.count_rooms(&status["counters"]["rooms"], rooms, is_settled)
    }

    /// Updates the fleet's counter `rooms`, if it has one. An allocation may have counted a room that the backend has
    /// yet to make, so a count that this server has not changed is corrected only after a while.
    fn count_rooms(&mut self, counter: &Value, rooms: u64, is_settled: bool) -> Option<()> {
        let capacity =
            if self.server.is_draining() { rooms } else { rooms.max(self.server.flags.max_rooms.into()) };
        let wanted = json!({ "count": rooms.to_string(), "capacity": capacity.to_string() });
        // JSON from the sidecar leaves out a zero.
        let is_off = is_settled && counter["count"].as_str().unwrap_or("0") != wanted["count"];
        if counter.is_object() && (is_off || self.told_rooms.as_ref() != Some(&wanted)) {
            self.call(Method::PATCH, "/v1beta1/counters/rooms", Some(&wanted))?;
            self.told_rooms = Some(wanted);
        }
        Some(())
    }

    fn ask(&mut self, path: &'static str, event: &str) -> Option<()> {
        if self.asked.is_none_or(|(latest, time)| latest != path || time.elapsed() > SETTLING) {
            self.post(path)?;
            self.asked = Some((path, Instant::now()));
            slog::info!(self.server.log, "{}", event);
        }
        Some(())
    }

    fn post(&self, path: &str) -> Option<()> {
        self.call(Method::POST, path, Some(&json!({}))).map(drop)
    }

    fn call(&self, method: Method, path: &str, body: Option<&Value>) -> Option<Value> {
        let request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.address))
            .header("content-type", "application/json");
        let answer = || match body {
            Some(body) => self.agent.run(request.body(body.to_string())?),
            None => self.agent.run(request.body(())?),
        };
        let text = answer().and_then(|mut response| response.body_mut().read_to_string());
        if let Some(error) = text.as_ref().err().filter(|_| !self.is_failing) {
            slog::warn!(self.server.log, "agones_failed"; "path" => path, "message" => %error);
        }
        Some(serde_json::from_str(&text.ok()?).unwrap_or_default())
    }
}
