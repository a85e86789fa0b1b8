//! Everything that `rulec` prints. Colour is kept only on a terminal, and only without `NO_COLOR`.

use std::fmt::{Arguments, Display};
use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use rulec_host::for_rulec::{translated, translated_lines};
use rulec_transpiler::Diagnostics;
use unicode_width::UnicodeWidthStr;

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const NOTE: Style = AnsiColor::BrightCyan.on_default().bold();
const STATUS: Style = AnsiColor::BrightGreen.on_default().bold();

/// Whether anything is still reading stdout.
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
    message(format_args!("{}", worded(diagnostics, true)));
}

pub fn warnings(warnings: &Diagnostics) {
    message(format_args!("{}\n", worded(warnings, true)));
}

pub fn error(error: &anyhow::Error) {
    message(format_args!("{ERROR}{}{ERROR:#}: {}", translated("error"), causes(error)));
}

/// Faults or warnings in the user's language.
pub fn worded(diagnostics: &Diagnostics, is_coloured: bool) -> String {
    diagnostics.translated(is_coloured, &|message| translated(message))
}

/// An error and what caused it, in the user's language.
pub fn causes(error: &anyhow::Error) -> String {
    Vec::from_iter(error.chain().map(translated)).join(": ")
}

/// A refusal, or any other error.
pub fn failure(failure: &anyhow::Error) {
    failure.downcast_ref().map_or_else(|| error(failure), refusal);
}

pub fn wrong_flags(mistake: &clap::Error) {
    message(format_args!("{}", translated_lines(mistake.to_string().trim_end())));
}

pub fn note(note: &str) {
    message(format_args!("{NOTE}{}{NOTE:#}: {}", translated("note"), translated(note)));
}

/// A line of progress, aligned with cargo's.
pub fn status(verb: &str, subject: impl Display) {
    let verb = translated(verb);
    let padding = " ".repeat(12usize.saturating_sub(verb.width()));
    message(format_args!("{STATUS}{padding}{verb}{STATUS:#} {subject}"));
}

fn message(text: Arguments) {
    // If stderr is closed, there is nowhere to report that. The exit status still shows a failure.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}
