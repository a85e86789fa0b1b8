//! A match that the server plays, and its replay file.

use std::fs::{self, OpenOptions};
use std::path::Path;
use std::time::SystemTime;

use rulec_runtime::{Input, Match, Outcome, Player, Settings};
use rulec_web::rules::Rules;
use serde_json::json;

use super::filter::Ledger;
use super::members::Members;
use super::metrics::Held;
use super::sharing::Sharing;
use super::{Server, random};
use crate::failure::{Failure, Result};
use crate::parameters::Assignments;
use crate::recording::{Recorder, Stop, Version};

pub struct Table {
    server: &'static Server,
    room: String,
    pub play: Match,
    /// `None` without `--replays`, and once writing has failed.
    recorder: Option<Recorder>,
    /// Only between two people, under `--predict`.
    sharing: Option<Sharing>,
    _counted: Held,
}

pub fn settings(server: &Server, players: [Player; 2]) -> Settings {
    let mut settings =
        Settings::new(server.flags.seed.unwrap_or_else(|| u64::from_le_bytes(random())), players);
    settings.secret_key = Some(random());
    settings.strict_integers = server.flags.strict_integers;
    settings.limits = server.flags.limits.limits();
    settings.checked_heap = true;
    settings
}

impl Table {
    /// `number` counts the room's matches, from 1.
    pub fn new(server: &'static Server, members: &mut Members, number: u64) -> Table {
        let (room, players) = (members.room.to_string(), members.players);
        let settings = settings(server, players);
        let play = Match::new(server.game, &settings).expect("the flags and the players have been checked");
        let counted = server.metrics.matches.hold();
        let sharing = members.are_sharing().then(|| {
            members.both_people().into_iter().flatten().for_each(|person| person.begin_sharing(server.game));
            let rules = Rules::of(&settings, &server.parameters);
            Sharing::new(server.game, Ledger::new(&rules, settings.limits.memory / 4, server.flags.max_queue))
        });
        let version =
            if sharing.is_some() && server.game.has_controls() { Version::Picks } else { Version::Inputs };
        let mut table =
            Table { server, room: room.clone(), play, recorder: None, sharing, _counted: counted };
        let path = server.flags.replays.as_ref().map(|folder| {
            let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            let rematch = if number > 1 { format!("-{number}") } else { String::new() };
            folder.join(format!("{}-{room}{rematch}.replay", time.replace(['-', ':'], "")))
        });
        let (players, replay) =
            (players.map(crate::players::spell), path.as_deref().map(Path::to_string_lossy));
        server.log.info("match_started", json!({ "room": room, "players": players, "replay": replay }));
        if let Some(path) = path {
            let created = create(&path, &table.play, &settings, &server.parameters, version);
            table.recorder = table.unless_failed(created);
        }
        table
    }

    pub fn step(&mut self, members: &mut Members) {
        let (Some(sharing), Some(people)) = (&mut self.sharing, members.both_people()) else {
            return self.play_frame(members.inputs());
        };
        let draft = sharing.draft(&self.play, people);
        self.play_frame(draft.inputs.each_ref());
        if let Some(sharing) = &mut self.sharing {
            sharing.fix(draft, &self.play);
        }
    }

    pub fn ledger(&self) -> Option<&Ledger> {
        self.sharing.as_ref().map(|sharing| &sharing.ledger)
    }

    /// What predicting clients should have after the fixed frames. A frame that failed has left no such state.
    pub fn public_checksum(&self) -> Option<u64> {
        let has_failed = matches!(self.play.outcome(), Some(Outcome::Error(_)));
        (self.sharing.is_some() && !has_failed).then(|| self.play.public_checksum().0)
    }

    fn play_frame(&mut self, inputs: [&Input; 2]) {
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
fn create(
    path: &Path,
    play: &Match,
    settings: &Settings,
    parameters: &Assignments,
    version: Version,
) -> Result<Recorder> {
    let partial = path.with_extension("partial");
    let refuse = |error| Failure::Refusal(format!("cannot record to {}: {error}", path.display()));
    let mut options = OpenOptions::new();
    // It holds the key to the hidden cards.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(&partial).map_err(refuse)?;
    let recorder = Recorder::create(&partial, play, settings, parameters, version);
    let recorder =
        recorder.and_then(|recorder| fs::rename(&partial, path).map(|()| recorder).map_err(refuse));
    if recorder.is_err() {
        // The first failure is the one to report.
        let _ = fs::remove_file(&partial);
    }
    recorder
}
