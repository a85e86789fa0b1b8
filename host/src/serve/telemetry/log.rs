//! The server's log, with a line of JSON for each event. If its reader stalls, lines are dropped and the server does
//! not wait.

use std::io::{self, BufRead, BufReader, BufWriter, PipeReader, Write};

use prometheus::IntCounter;
use slog::{BorrowedKV, Drain, FnValue, Level, Logger, Never, OwnedKVList, Record, RecordStatic, kv, o};
use slog_async::{AsyncCore, AsyncGuard};

use crate::serve::system::{spell_time, unix_millis};

const WAITING_LINES: usize = 4096;

/// Returns the logger, a pipe with the log's text, and a guard that closes the pipe when it is dropped. `lost` counts
/// the lines that are dropped because the queue is full.
pub fn open(lost: IntCounter) -> io::Result<(Logger, PipeReader, AsyncGuard)> {
    let (reader, writer) = io::pipe()?;
    let level = |record: &Record| match record.level() {
        Level::Info => "info",
        Level::Warning => "warn",
        _ => "error",
    };
    let fields = o!("event" => FnValue(|record| record.msg().to_string()), "level" => FnValue(level));
    let json = slog_json::Json::new(BufWriter::new(writer)).set_flush(true).add_key_value(fields).build();
    let (queue, guard) = AsyncCore::custom(json.ignore_res())
        .chan_size(WAITING_LINES)
        .thread_name("log".into())
        .build_with_guard();
    Ok((Logger::root(Stamping { queue, lost }.fuse(), o!()), reader, guard))
}

/// Copies the log to `out` until the pipe closes. A failure to write is ignored, so that it stops no match.
pub fn copy(text: PipeReader, out: &mut dyn Write) {
    for line in BufReader::new(text).split(b'\n').map_while(Result::ok) {
        let _ = out.write_all(&[&line[..], b"\n"].concat());
    }
}

/// Gives each line its time before it waits in the queue.
struct Stamping {
    queue: AsyncCore,
    lost: IntCounter,
}

impl std::panic::RefUnwindSafe for Stamping {}
impl std::panic::UnwindSafe for Stamping {}

impl Drain for Stamping {
    type Ok = ();
    type Err = Never;

    fn log(&self, record: &Record, values: &OwnedKVList) -> Result<(), Never> {
        let origin = RecordStatic { location: record.location(), tag: record.tag(), level: record.level() };
        let fields = (kv!("time" => spell_time(unix_millis())), record.kv());
        if self.queue.log(&Record::new(&origin, record.msg(), BorrowedKV(&fields)), values).is_err() {
            self.lost.inc();
        }
        Ok(())
    }
}
