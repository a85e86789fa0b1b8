//! The language in which rulec speaks to a person.
//!
//! All code writes its messages in English. Whatever shows one to a person passes it through [`translated`], which
//! looks the finished text up in the catalogue, ja.po. So JSON, logs and the protocol stay in English by doing nothing,
//! and neither the runtime nor the WebAssembly module holds a translation.

mod catalogue;
mod pattern;

use std::cell::Cell;
use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use catalogue::JAPANESE;

/// It outranks the locale. A program that rulec starts learns the language from it.
const VARIABLE: &str = "RULEC_LANG";
const FLAG: &str = "--lang";

/// Only a command line sets it, so the Rust API always speaks English.
static IS_JAPANESE: AtomicBool = AtomicBool::new(false);

thread_local!(static NEEDS_ENGLISH: Cell<bool> = const { Cell::new(false) });

/// `--lang`, for the help. [`choose`] has already taken it out of the words that clap sees.
pub fn flag() -> clap::Arg {
    let flag = clap::Arg::new("lang").long("lang").global(true).value_name("LANG").value_parser(["en", "ja"]);
    flag.help_heading("Language").help("The language of messages [default: the locale's]")
}

/// Sets the language of this process, and takes `--lang` out of its command line.
/// A wrong value is left for clap to refuse.
pub fn choose(words: &mut Vec<OsString>) {
    let mut asked = None;
    let mut at = 1;
    while let Some(word) = words.get(at).filter(|word| *word != "--") {
        let (value, length) = match word.to_str().and_then(|word| word.strip_prefix(FLAG)) {
            Some("") => (words.get(at + 1).and_then(|value| value.to_str()), 2),
            rest => (rest.and_then(|rest| rest.strip_prefix('=')), 1),
        };
        if let Some(value @ ("en" | "ja")) = value {
            asked = Some(value.to_owned());
            words.drain(at..at + length);
        } else {
            at += 1;
        }
    }
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let set = || [VARIABLE, "LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable);
    let name = asked.or_else(set).or_else(sys_locale::get_locale).unwrap_or_default();
    // As in `ja`, `ja_JP.UTF-8` and `ja-JP`.
    IS_JAPANESE.store(name.split(['_', '-', '.']).next() == Some("ja"), Ordering::Relaxed);
}

/// `en` or `ja`.
pub fn language() -> &'static str {
    if IS_JAPANESE.load(Ordering::Relaxed) && !NEEDS_ENGLISH.get() { "ja" } else { "en" }
}

/// The environment variable that makes another program of rulec's speak this language.
pub fn variable() -> [(&'static str, &'static str); 1] {
    [(VARIABLE, language())]
}

/// Runs code that writes for people and programs alike, this time for a program.
pub fn in_english<Made>(make: impl FnOnce() -> Made) -> Made {
    let before = NEEDS_ENGLISH.replace(true);
    let made = make();
    NEEDS_ENGLISH.set(before);
    made
}

/// Translates the first line of a message. Any others are left alone, since they quote the game's own text.
pub fn translated(message: impl Display) -> String {
    let message = message.to_string();
    if language() == "en" {
        return message;
    }
    let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
    JAPANESE.translate(first) + rest
}

/// Translates every line of a message.
pub fn translated_lines(message: impl Display) -> String {
    Vec::from_iter(message.to_string().split('\n').map(translated)).join("\n")
}

/// Writes a message of one line.
pub fn say(out: &mut dyn Write, message: impl Display) -> io::Result<()> {
    writeln!(out, "{}", translated(message))
}

/// What the web page needs of the catalogue, as JSON: its own texts, and the messages of a match or a server.
#[cfg(feature = "server")]
pub fn for_the_page() -> String {
    let [own, messages] =
        [&["host/page/"][..], &["host/src/serve/protocol/", "runtime/"]].map(catalogue::entries_from);
    serde_json::json!({ "own": own, "messages": messages }).to_string()
}
