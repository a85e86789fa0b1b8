//! The server's log: a line of JSON for each event, which a stalled reader can lose but never hold up.

use std::io::Write;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::SystemTime;

use serde::Serialize;
use serde_json::Value;

use super::metrics::Counter;
use crate::json::write_line;

const WAITING_LINES: usize = 4096;

pub struct Log {
    /// `None` ends the log.
    lines: SyncSender<Option<Box<Line>>>,
    pub lost: Counter,
}

pub struct LogReader(Receiver<Option<Box<Line>>>);

#[derive(Serialize)]
struct Line {
    time: String,
    level: &'static str,
    event: &'static str,
    #[serde(flatten)]
    fields: Value,
}

impl Log {
    pub fn new() -> (Log, LogReader) {
        let (lines, reader) = sync_channel(WAITING_LINES);
        (Log { lines, lost: Counter::default() }, LogReader(reader))
    }

    /// `fields` is an object.
    pub fn info(&self, event: &'static str, fields: Value) {
        self.add("info", event, fields);
    }

    pub fn warn(&self, event: &'static str, fields: Value) {
        self.add("warn", event, fields);
    }

    pub fn error(&self, event: &'static str, fields: Value) {
        self.add("error", event, fields);
    }

    pub fn end(&self) {
        // The reader outlives this call.
        let _ = self.lines.send(None);
    }

    fn add(&self, level: &'static str, event: &'static str, fields: Value) {
        let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
        if self.lines.try_send(Some(Box::new(Line { time, level, event, fields }))).is_err() {
            self.lost.add(1);
        }
    }
}

impl LogReader {
    /// Until the log ends. A log that cannot be written stops no match.
    pub fn copy_to(self, out: &mut dyn Write) {
        while let Ok(Some(line)) = self.0.recv() {
            let mut text = Vec::new();
            let _ = write_line(&line, &mut text).and_then(|()| out.write_all(&text));
        }
    }
}
