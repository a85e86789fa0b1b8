//! A match that the server plays, and its replay file.

use std::fs::{self, OpenOptions};
use std::path::Path;
use std::time::SystemTime;

use rulec_runtime::{Input, Match, Player, Settings};
use serde_json::json;

use super::metrics::Held;
use super::{Server, random};
use crate::failure::{Failure, Result};
use crate::parameters::Assignments;
use crate::recording::{Recorder, Stop};

pub struct Table {
    server: &'static Server,
    room: String,
    pub play: Match,
    /// `None` without `--replays`, and once writing has failed.
    recorder: Option<Recorder>,
    _counted: Held,
}

pub fn settings(server: &Server, players: [Player; 2]) -> Settings {
    let mut settings = Settings::new(u64::from_le_bytes(random()), players);
    settings.secret_key = Some(random());
    settings.strict_integers = server.flags.strict_integers;
    settings.limits = server.flags.limits.limits();
    settings.checked_heap = true;
    settings
}

impl Table {
    /// `number` counts the room's matches, from 1.
    pub fn new(server: &'static Server, room: &str, number: u64, players: [Player; 2]) -> Table {
        let settings = settings(server, players);
        let play = Match::new(server.game, &settings).expect("the flags and the players have been checked");
        let counted = server.metrics.matches.hold();
        let mut table = Table { server, room: room.into(), play, recorder: None, _counted: counted };
        let path = server.flags.replays.as_ref().map(|folder| {
            let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            let rematch = if number > 1 { format!("-{number}") } else { String::new() };
            folder.join(format!("{}-{room}{rematch}.replay", time.replace(['-', ':'], "")))
        });
        let (players, replay) =
            (players.map(crate::players::spell), path.as_deref().map(Path::to_string_lossy));
        server.log.info("match_started", json!({ "room": room, "players": players, "replay": replay }));
        if let Some(path) = path {
            let created = create(&path, &table.play, &settings, &server.parameters);
            table.recorder = table.unless_failed(created);
        }
        table
    }

    pub fn step(&mut self, inputs: [&Input; 2]) {
        self.record(|recorder, play| recorder.before_step(play, inputs));
        if let Some(code) = &self.server.flags.panic_on_key {
            assert!(
                inputs.iter().flat_map(|input| &input.keys).all(|key| key.code != *code),
                "{code} is down"
            );
        }
        // A device's input is in range, and an error of the game is the match's outcome too.
        let _ = self.play.step(inputs);
        self.record(Recorder::after_step);
    }

    pub fn finish(mut self, stopped: Option<Stop>) {
        if let Some(recorder) = self.recorder.take() {
            self.unless_failed(recorder.finish(&self.play, stopped));
        }
    }

    fn record(&mut self, write: impl FnOnce(&mut Recorder, &Match) -> Result<()>) {
        if let Some(recorder) = &mut self.recorder {
            let written = write(recorder, &self.play);
            if self.unless_failed(written).is_none() {
                self.recorder = None;
            }
        }
    }

    fn unless_failed<T>(&self, result: Result<T>) -> Option<T> {
        let report = |failure: &Failure| {
            self.server.metrics.replay_failures.add(1);
            let fields = json!({ "room": self.room, "message": failure.to_string() });
            self.server.log.error("replay_failed", fields);
        };
        result.inspect_err(report).ok()
    }
}

/// The file gets its name once it has its header, so that every `.replay` plays, whenever the server dies.
fn create(path: &Path, play: &Match, settings: &Settings, parameters: &Assignments) -> Result<Recorder> {
    let partial = path.with_extension("partial");
    let refuse = |error| Failure::Refusal(format!("cannot record to {}: {error}", path.display()));
    let mut options = OpenOptions::new();
    // It holds the key to the hidden cards.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(&partial).map_err(refuse)?;
    let recorder = Recorder::create(&partial, play, settings, parameters);
    let recorder =
        recorder.and_then(|recorder| fs::rename(&partial, path).map(|()| recorder).map_err(refuse));
    if recorder.is_err() {
        // The first failure is the one to report.
        let _ = fs::remove_file(&partial);
    }
    recorder
}
