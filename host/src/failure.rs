//! How a command ends.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use crate::locale::translated;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// The game stopped with an error, or a check found a difference.
    Failed = 1,
    /// The flags or the files are wrong.
    Refused = 2,
    /// What a shell gives for Ctrl-C.
    Interrupted = 130,
}

#[derive(Debug)]
pub enum Failure {
    /// A message that says what is wrong and, where possible, how to fix it.
    Refusal(String),
    Output(io::Error),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// Whether the program that reads the output has closed the pipe, as `head` does once it has seen enough.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Failure::Output(error) if error.kind() == ErrorKind::BrokenPipe)
    }

    pub fn report(self, err: &mut dyn Write) -> Status {
        if self.is_closed_pipe() {
            return Status::Done;
        }
        tell(err, format_args!("error: {self}"));
        Status::Refused
    }
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Failure::Output(error) => write!(formatter, "cannot write the output: {error}"),
            Failure::Refusal(message) => formatter.write_str(message),
        }
    }
}

/// Use this only for errors in writing the output. An error with a file should be a refusal that names the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl From<rulec_runtime::Error> for Failure {
    fn from(error: rulec_runtime::Error) -> Failure {
        Failure::Refusal(error.to_string())
    }
}

/// Says something of rulec's own, in the user's language.
pub fn tell(err: &mut dyn Write, message: impl Display) {
    tell_as_is(err, translated(message));
}

/// Prints a message without translating it. This is for the game's own text, and for text that is already translated.
pub fn tell_as_is(err: &mut dyn Write, message: impl Display) {
    // If stderr is closed there is nowhere left to say so, and the exit status still tells.
    let _ = writeln!(err, "{message}");
}

/// Like [`tell_as_is`], but keeps the two streams in order on a terminal.
pub fn tell_after(out: &mut dyn Write, err: &mut dyn Write, message: impl Display) {
    // The command's last flush meets the same failure, and reports it.
    let _ = out.flush();
    tell_as_is(err, message);
}
