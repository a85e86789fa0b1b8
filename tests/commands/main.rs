//! A compiled game's commands and its Rust API, as users meet them.

mod api;
mod baseline;
mod bench;
mod debugging;
mod gates;
mod guests;
mod landscape;
mod late_deals;
mod measures;
mod merge;
mod monsters;
mod output_files;
mod parameters;
mod repeats;
mod replay;
mod run;
mod sim;
mod sweep;
mod synctest;
mod tables;
mod tournament;
mod tune;

use std::io::{self, Write};

use serde_json::{Value, json};
use tempfile::TempDir;

rulec_runtime::include_game!(commands_dice);
rulec_runtime::include_game!(commands_history);
rulec_runtime::include_game!(commands_race);
rulec_runtime::include_game!(commands_relay);
rulec_runtime::include_game!(examples_build_script);

use commands_relay::GAME;

struct Ran {
    status: u8,
    out: String,
    err: String,
}

/// A folder for files, which commands name as `@file`.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn words(&self, command: &str) -> Vec<std::path::PathBuf> {
        let word = |word: &str| word.strip_prefix('@').map_or(word.into(), |name| self.0.path().join(name));
        command.split_whitespace().map(word).collect()
    }

    fn execute_with(&self, game: &'static rulec_runtime::Game, command: &str) -> Ran {
        let (mut out, mut err) = (Vec::new(), Vec::new());
        let status = rulec_host::execute(game, self.words(command), &mut out, &mut err);
        Ran { status, out: String::from_utf8(out).unwrap(), err: String::from_utf8(err).unwrap() }
    }

    fn execute(&self, command: &str) -> Ran {
        self.execute_with(&GAME, command)
    }

    fn dice(&self, command: &str) -> Ran {
        self.execute_with(&commands_dice::GAME, command)
    }

    fn race(&self, command: &str) -> Ran {
        self.execute_with(&commands_race::GAME, command)
    }

    /// Gives the status and what went to stderr.
    fn execute_into_failing_output(&self, command: &str, kind: io::ErrorKind) -> (u8, String) {
        let mut err = Vec::new();
        let status = rulec_host::execute(&GAME, self.words(command), &mut FailingOutput(kind), &mut err);
        (status, String::from_utf8(err).unwrap())
    }
}

struct FailingOutput(io::ErrorKind);

impl Write for FailingOutput {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Err(self.0.into())
    }
}

impl Ran {
    /// The last line.
    fn result(&self) -> Value {
        serde_json::from_str(self.out.lines().last().unwrap_or(&self.err)).unwrap()
    }

    /// The JSON of `sim`, `tournament` or `merge`, without the time.
    #[track_caller]
    fn figures(&self) -> Value {
        self.assert_ends(0, "");
        let mut figures = self.result();
        assert!(figures.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
        figures
    }

    #[track_caller]
    fn assert_ends(&self, status: u8, complaint: &str) {
        assert!(
            self.status == status && self.err.contains(complaint),
            "status {}: {}",
            self.status,
            self.err
        );
    }
}

fn execute(command: &str) -> Ran {
    Scratch::new().execute(command)
}

fn dice(command: &str) -> Ran {
    Scratch::new().dice(command)
}

fn figures_of_dice(command: &str) -> Value {
    dice(&format!("{command} --json")).figures()
}

fn race(command: &str) -> Ran {
    Scratch::new().race(command)
}

fn figures_of_race(command: &str) -> Value {
    race(&format!("{command} --json")).figures()
}

/// The result of `run` for each of the first seeds.
fn runs_of_dice(seeds: u64, flags: &str) -> Vec<Value> {
    (1..=seeds).map(|seed| dice(&format!("run --json --seed {seed} {flags}")).result()).collect()
}

#[track_caller]
fn assert_close(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-9, "{found} is not {expected}");
}

/// A line of an inputs file.
fn pressing(frame: u64, code: &str) -> String {
    let keys = [json!({ "code": code, "pressed": true, "released": false })];
    json!({ "frame": frame, "player1": { "w": 1000, "h": 2164, "touches": [], "keys": keys } }).to_string()
        + "\n"
}
