//! A client, written from docs/protocol.md.

use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use crate::process::{PATIENCE, Server};

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub welcome: Value,
    pub scene: Value,
    /// Every message so far, as it was sent.
    pub transcript: Vec<String>,
}

impl Server {
    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn status_of_upgrade(&self, door: &str, origin: Option<&str>) -> u16 {
        let mut request = format!("ws://{}/rooms/{door}", self.address).into_client_request().unwrap();
        if let Some(origin) = origin {
            request.headers_mut().insert("origin", origin.parse().unwrap());
        }
        match tungstenite::client(request, self.stream()) {
            Ok((_, response)) => response.status().as_u16(),
            Err(HandshakeError::Failure(Error::Http(response))) => response.status().as_u16(),
            Err(other) => panic!("{other}"),
        }
    }

    /// Sends nothing.
    pub fn connect(&self, door: &str) -> Client {
        let (socket, _) =
            tungstenite::client(format!("ws://{}/rooms/{door}", self.address), self.stream()).unwrap();
        Client { socket, welcome: Value::Null, scene: json!({}), transcript: Vec::new() }
    }

    /// Asks to join, with these fields.
    pub fn knock(&self, door: &str, mut fields: Value) -> Client {
        (fields["type"], fields["protocol"]) = ("join".into(), 1.into());
        let mut client = self.connect(door);
        client.send(fields);
        client
    }

    /// Returns once it has its first scene.
    pub fn join(&self, door: &str, fields: Value) -> Client {
        let mut client = self.knock(door, fields);
        client.welcome = client.next();
        assert_eq!(client.welcome["type"], "welcome");
        client.next();
        client
    }

    pub fn against_cpu(&self) -> Client {
        self.join("new", json!({ "players": ["human", "cpu:0"] }))
    }

    /// Both have seen the match start.
    pub fn pair(&self) -> [Client; 2] {
        let mut first = self.join("new", json!({}));
        let second = self.join(first.room(), json!({}));
        first.until(|scene| scene["phase"] != "waiting");
        [first, second]
    }

    pub fn watch(&self, player: &Client) -> Client {
        self.join(player.room(), json!({ "watch": true }))
    }

    pub fn rejoin(&self, welcome: &Value) -> Client {
        self.join(welcome["room"].as_str().unwrap(), json!({ "token": welcome["token"] }))
    }
}

impl Client {
    pub fn room(&self) -> &str {
        self.welcome["room"].as_str().unwrap()
    }

    /// All that it was sent, but for the two strings that name its room and itself.
    pub fn bytes(&self) -> String {
        let token = self.welcome["token"].as_str().unwrap_or("TOKEN");
        self.transcript.join("\n").replace(token, "TOKEN").replace(self.room(), "ROOM")
    }

    pub fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    pub fn hold(&mut self, keys: &[&str]) {
        self.send(json!({ "type": "input", "keys": keys }));
    }

    pub fn tap(&mut self, key: &str) {
        self.together([json!({ "type": "input", "keys": [key] }), json!({ "type": "input" })]);
    }

    /// In one packet, so that they fall between the same two frames.
    pub fn together(&mut self, messages: impl IntoIterator<Item = Value>) {
        for message in messages {
            self.socket.write(Message::text(message.to_string())).unwrap();
        }
        self.socket.flush().unwrap();
    }

    /// A close is given as a message of the type `close`.
    pub fn next(&mut self) -> Value {
        loop {
            match self.socket.read().unwrap() {
                Message::Text(text) => {
                    let mut message: Value = serde_json::from_str(&text).unwrap();
                    if let Value::Array(parts) = &message {
                        let fields = ["frame", "patch", "effects"].into_iter().zip(parts.iter().cloned());
                        message = fields.chain([("type", "frame".into())]).collect();
                    }
                    self.transcript.push(text.as_str().into());
                    if let Some(patch) = message.get("patch") {
                        self.scene = apply(Some(self.scene.take()), patch).unwrap();
                    }
                    return message;
                }
                Message::Close(Some(frame)) => {
                    // Sends the answer.
                    let _ = self.socket.flush();
                    return json!({ "type": "close", "code": u16::from(frame.code), "reason": *frame.reason });
                }
                _ => {}
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        let started = Instant::now();
        while !holds(&self.scene) {
            let message = self.next();
            assert!(
                message["type"] == "frame" && started.elapsed() < PATIENCE,
                "{message} with {}",
                self.scene
            );
        }
    }

    /// The first message that is not a frame.
    pub fn after_frames(&mut self) -> Value {
        let started = Instant::now();
        let mut messages =
            std::iter::repeat_with(|| self.next()).take_while(|_| started.elapsed() < PATIENCE);
        messages.find(|message| message["type"] != "frame").expect("the frames end")
    }

    /// Reads on to the end of the match, and the close that follows it.
    #[track_caller]
    pub fn result(&mut self) -> Value {
        let end = self.after_frames();
        assert_eq!((&end["type"], &self.scene["phase"]), (&json!("end"), &json!("over")), "{end}");
        self.assert_closed(1000, "over");
        end
    }

    #[track_caller]
    pub fn assert_closed(&mut self, code: u16, part_of_reason: &str) {
        let close = self.after_frames();
        let has_reason = close["reason"].as_str().is_some_and(|reason| reason.contains(part_of_reason));
        assert!(close["code"] == code && has_reason, "{close}");
    }

    /// Shows that its match goes on, by winning it.
    #[track_caller]
    pub fn assert_can_win(&mut self) {
        self.tap("KeyW");
        assert_eq!(self.result()["winner"], self.welcome["seat"]);
    }
}

fn apply(value: Option<Value>, patch: &Value) -> Option<Value> {
    let Value::Object(changes) = patch else {
        return patch.as_array().map_or(Some(patch), |whole| whole.first()).cloned();
    };
    match value.expect("a nested patch has something to change") {
        Value::Object(mut fields) => {
            for (key, change) in changes {
                let changed = apply(fields.remove(key), change);
                fields.extend(changed.map(|value| (key.clone(), value)));
            }
            Some(fields.into())
        }
        Value::Array(items) => {
            let mut items: std::collections::BTreeMap<usize, Value> = items.into_iter().enumerate().collect();
            for (key, change) in changes {
                let index = key.parse().unwrap();
                let changed = apply(items.remove(&index), change);
                items.extend(changed.map(|value| (index, value)));
            }
            Some(items.into_values().collect())
        }
        other => panic!("{patch} does not fit {other}"),
    }
}
