//! Everything that `rulec` prints. Colour is kept only on a terminal, and only without `NO_COLOR`.

use std::fmt::{Arguments, Display};
use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use rulec_transpiler::Diagnostics;

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const NOTE: Style = AnsiColor::BrightCyan.on_default().bold();
const STATUS: Style = AnsiColor::BrightGreen.on_default().bold();

/// Whoever is at the other end of stdout.
#[derive(PartialEq)]
pub enum Reader {
    Present,
    Gone,
}

/// Prints a command's result. A reader that stops early, as `head` does, is no error.
pub fn output(text: &str) -> Result<Reader> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Reader::Gone),
        result => result.map(|()| Reader::Present).context("cannot write the output"),
    }
}

pub fn refusal(diagnostics: &Diagnostics) {
    message(format_args!("{}", diagnostics.coloured()));
}

pub fn warnings(warnings: &Diagnostics) {
    message(format_args!("{}\n", warnings.coloured()));
}

pub fn error(error: &anyhow::Error) {
    message(format_args!("{ERROR}error{ERROR:#}: {error:#}"));
}

/// A refusal, or any other error.
pub fn failure(failure: &anyhow::Error) {
    failure.downcast_ref().map_or_else(|| error(failure), refusal);
}

pub fn note(note: &str) {
    message(format_args!("{NOTE}note{NOTE:#}: {note}"));
}

/// A line of progress, aligned with cargo's.
pub fn status(verb: &str, subject: impl Display) {
    message(format_args!("{STATUS}{verb:>12}{STATUS:#} {subject}"));
}

fn message(text: Arguments) {
    // If stderr is closed there is nowhere left to say so, and the exit status still tells.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}
