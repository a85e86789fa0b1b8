//! What the fuzzer's native programs share: the translator, the interpreter, and each batch of compiled games.

mod play;

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub use play::{Answer, Job, play, play_jobs};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A job takes milliseconds, but the machine may be busy.
const PATIENCE: Duration = Duration::from_secs(10);

/// Answers each line of JSON on standard input with one on standard output. A panic, a crash or a hang ends
/// the process, so the first job without an answer is the one to blame.
pub fn answer_jobs<Asked: DeserializeOwned, Told: Serialize>(mut answer: impl FnMut(Asked) -> Told) {
    let (progress, watched) = mpsc::channel();
    std::thread::spawn(move || {
        let silence = std::iter::repeat_with(|| watched.recv_timeout(PATIENCE)).find_map(Result::err);
        if silence == Some(RecvTimeoutError::Timeout) {
            eprintln!("no answer after {PATIENCE:?}");
            std::process::abort();
        }
    });
    for line in io::stdin().lines() {
        let job = serde_json::from_str(&line.expect("a line of text")).expect("a job");
        let text = serde_json::to_string(&answer(job)).expect("an answer that JSON can hold");
        writeln!(io::stdout(), "{text}").expect("a reader");
        progress.send(()).expect("the watchdog");
    }
}
