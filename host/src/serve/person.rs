//! Somebody who has a seat. They keep it from one socket to the next, and from one match to the next.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rulec_runtime::{Game, Player, Seat};
use serde_json::Value;

use super::device::Device;
use super::filter::introduce;
use super::lobby::random_text;
use super::messages::Join;

/// 160 bits.
const TOKEN_LENGTH: usize = 32;

pub struct Person {
    pub token: String,
    name: Option<String>,
    looks: BTreeMap<String, String>,
    pub device: Device,
    pub has_reported: bool,
    /// When their socket closed, unless they are connected.
    pub dropped: Option<Instant>,
    pub has_left: bool,
    /// Set once a client that does not stay is known to have read the match's end.
    pub has_result: Arc<AtomicBool>,
    pub wants_rematch: bool,
}

impl Person {
    pub fn new(Join { name, looks, .. }: Join, game: &Game) -> Person {
        Person {
            token: random_text::<TOKEN_LENGTH>(),
            name,
            looks,
            device: Device::new(game),
            has_reported: false,
            dropped: None,
            has_left: false,
            has_result: Arc::default(),
            wants_rematch: false,
        }
    }

    /// Takes the same time wherever the tokens differ.
    pub fn owns(&self, token: &str) -> bool {
        let pairs = self.token.bytes().zip(token.bytes());
        let difference =
            pairs.fold(0, |difference, (own, given)| std::hint::black_box(difference | own ^ given));
        difference == 0 && token.len() == TOKEN_LENGTH && !self.has_left
    }

    /// Whether the room owes them nothing more.
    pub fn is_done(&self) -> bool {
        self.has_left || self.has_result.load(Ordering::Relaxed)
    }

    /// When they lose their seat, if they are not connected.
    pub fn deadline(&self, grace: Duration) -> Option<Instant> {
        Some(self.dropped? + if self.is_done() { Duration::ZERO } else { grace })
    }

    pub fn introduction(&self, game: &Game, seat: Seat) -> Value {
        let is_connected = self.dropped.is_none();
        let mut fields =
            introduce(game, seat, Player::Person, self.name.as_deref(), &self.looks, is_connected);
        for (key, _) in
            [("left", self.has_left), ("rematch", self.wants_rematch)].into_iter().filter(|it| it.1)
        {
            fields[key] = true.into();
        }
        fields
    }
}
