//! A client of protocol 2, around the predictor that a browser runs as WebAssembly.

use std::path::Path;

use rulec_runtime::{Effect, Game};
use rulec_web::device::Report;
use rulec_web::fixed::Move;
use rulec_web::predictor::{Diverged, Predictor};
use rulec_web::reading;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::Message;

use crate::client::Client;
use crate::process::{Server, game};

pub struct Predicting {
    pub client: Client,
    pub predictor: Predictor,
    /// How far ahead of the server's latest word it plays.
    pub lead: u64,
    pub effects: Vec<Effect>,
    pub replayed: u64,
    heard: u64,
}

/// A server looks only at a module's stamp. It records into the folder.
pub fn predicting_server(name: &str, flags: &str) -> (Server, TempDir) {
    let folder = TempDir::new().unwrap();
    let module = folder.path().join("game.wasm");
    std::fs::write(&module, rulec_web::stamp(game(name))).unwrap();
    let replays = folder.path().join("replays");
    let paths = ["--module", module.to_str().unwrap(), "--replays", replays.to_str().unwrap()];
    (Server::spawn(&mut Server::command("", &format!("{name} serve --predict {flags}"), &paths)), folder)
}

/// The path of the one replay of such a server.
pub fn replay_in(folder: &Path) -> String {
    let file = std::fs::read_dir(folder.join("replays")).unwrap().next().unwrap().unwrap();
    file.path().to_str().unwrap().into()
}

impl Server {
    /// Returns once it has its first scene.
    pub fn join_by_protocol_2(&self, door: &str, mut fields: Value) -> Client {
        (fields["type"], fields["protocol"]) = ("join".into(), 2.into());
        let mut client = self.connect(door);
        client.send(fields);
        client.welcome = client.next();
        assert_eq!((&client.welcome["type"], &client.welcome["protocol"]), (&json!("welcome"), &json!(2)));
        client.next();
        client
    }

    pub fn pair_by_protocol_2(&self) -> [Client; 2] {
        let first = self.join_by_protocol_2("new", json!({}));
        let second = self.join_by_protocol_2(first.room(), json!({}));
        [first, second]
    }
}

impl Client {
    #[track_caller]
    pub fn next_of(&mut self, kind: &str) -> Value {
        loop {
            let message = self.next();
            if message["type"] == kind {
                return message;
            }
            assert_ne!(message["type"], "close", "{message}");
        }
    }

    /// Waits for the match's `start`.
    pub fn predict(mut self, game: &'static Game, lead: u64) -> Predicting {
        let start = self.next_of("start");
        let (rules, frames) =
            (serde_json::from_value(start["rules"].clone()).unwrap(), start["frames"].as_u64().unwrap());
        let seat = serde_json::from_value(self.welcome["seat"].clone()).unwrap();
        let mut predictor = Predictor::new(game, &rules, seat, frames).unwrap();
        predictor.show_from(frames);
        self.send(json!({ "type": "predicting" }));
        Predicting { client: self, predictor, lead, effects: Vec::new(), replayed: 0, heard: frames }
    }
}

impl Predicting {
    pub fn hold(&mut self, keys: &[&str]) {
        let report = Report { keys: keys.iter().map(|&key| key.into()).collect(), ..Report::default() };
        self.predictor.report(self.heard + self.lead, &report).unwrap();
        self.send_moves();
    }

    fn send_moves(&mut self) {
        for (frame, sent) in self.predictor.take_unsent() {
            // The server may have ended the match and closed the socket, which the next read shows.
            let _ = self.client.socket.send(Message::text(Move::message(&sent, frame)));
        }
    }

    /// Reads one message, and plays as far as it allows.
    pub fn follow(&mut self) -> Result<Value, Diverged> {
        let message = self.client.next();
        assert_ne!(message["type"], "close", "{message}");
        if message["type"] == "fixed" {
            self.heard = message["frames"].as_u64().unwrap();
            self.predictor.hear(serde_json::from_str(self.client.transcript.last().unwrap()).unwrap());
            let progress = self.predictor.advance(self.heard + self.lead, u64::MAX)?;
            self.effects.extend(progress.effects);
            self.replayed += progress.replayed;
            self.send_moves();
        }
        Ok(message)
    }

    /// Follows until so many frames are fixed.
    pub fn reach(&mut self, frames: u64) {
        while self.predictor.fixed().frame() < frames {
            assert_ne!(self.follow().unwrap()["type"], "end");
        }
    }

    /// Follows to the end, and checks that its match is then the server's.
    #[track_caller]
    pub fn result(&mut self) -> Value {
        let end = std::iter::repeat_with(|| self.follow().unwrap())
            .find(|message| message["type"] == "end")
            .unwrap();
        assert_eq!(end["checksum"], reading::checksum(self.predictor.fixed().public_checksum().0), "{end}");
        end
    }
}
