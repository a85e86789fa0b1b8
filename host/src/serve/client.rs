//! One socket in a room: what it has been told, and what its messages do.

use rulec_web::fixed::Move;
use serde_json::json;

use super::Server;
use super::close::Close;
use super::filter::{Audience, Bookmark, Ledger, Outgoing};
use super::link::Link;
use super::messages::{Action, Join};
use super::person::Person;

pub struct Client {
    pub link: Link,
    pub audience: Audience,
    protocol: u64,
    /// It plays the match itself, and sends moves for the frames that it names.
    pub predicts: bool,
    /// It has not been sent a scene yet.
    pub is_new: bool,
    /// It has not said that its own copy of the match is all that it needs.
    pub wants_scenes: bool,
    /// Only once it has been sent the match's `start`.
    bookmark: Option<Bookmark>,
    has_diverged: bool,
    /// Its socket stays open after the match.
    pub stays: bool,
    pub has_result: bool,
}

/// What a room does with what its players send.
#[derive(Clone, Copy, PartialEq)]
pub enum Hearing {
    Waiting,
    /// With the next frame to be played.
    Playing(u64),
    Over,
}

/// What the messages of a room's clients have done since the last frame.
#[derive(Default)]
pub struct Heard {
    pub is_active: bool,
    pub has_seat_changed: bool,
}

impl Client {
    pub fn new(link: Link, audience: Audience, join: &Join, predicts: bool) -> Client {
        Client {
            link,
            audience,
            protocol: join.protocol,
            predicts,
            is_new: true,
            wants_scenes: true,
            bookmark: None,
            has_diverged: false,
            stays: join.stay,
            has_result: false,
        }
    }

    /// Comes before each match. The client then begins again from an empty scene.
    pub fn welcome(&mut self, room: &str, token: Option<&str>) -> Result<(), Close> {
        (self.is_new, self.wants_scenes, self.bookmark, self.has_result) = (true, true, None, false);
        self.link.send(&Outgoing::welcome(room, self.audience, token, self.protocol, self.predicts))
    }

    /// Reads what has come since the link was polled.
    pub fn listen(
        &mut self,
        server: &Server,
        room: &str,
        mut person: Option<&mut Person>,
        hearing: Hearing,
        heard: &mut Heard,
    ) -> Result<(), Close> {
        while let Some(text) = self.link.receive()? {
            match (Action::read(&text, server.game, self.predicts)?, person.as_deref_mut(), hearing) {
                (Action::Leave, ..) => return Err(Close::Left),
                (_, None, _) => return Err(Close::Malformed("a spectator sends no input".into())),
                (Action::Rematch, Some(person), Hearing::Over) => {
                    heard.has_seat_changed |= !std::mem::replace(&mut person.wants_rematch, true);
                }
                (Action::Input(report), Some(person), _) => {
                    person.report(&report, server.game)?;
                    person.has_reported = true;
                    heard.is_active |= report.holds_something();
                }
                (Action::Move(frame, sent), Some(person), Hearing::Playing(now)) => {
                    heard.is_active |= match &sent {
                        Move::Report(report) => report.holds_something(),
                        Move::Pick(pick) => person.is_new_pick(frame, pick),
                    };
                    person.queue(frame, sent, now)?;
                    person.has_reported = true;
                }
                (Action::Ping(time), _, Hearing::Playing(now)) => {
                    self.link.send(&Outgoing::pong(time, now))?
                }
                (Action::Predicting, _, Hearing::Playing(_)) => self.wants_scenes = self.bookmark.is_none(),
                (Action::Diverged(frames), ..) if !self.has_diverged => {
                    self.has_diverged = true;
                    server.metrics.divergences.add(1);
                    let fields = json!({ "room": room, "seat": self.audience, "frames": frames });
                    server.log.warn("client_diverged", fields);
                }
                // The others were sent twice, or were on their way when the match ended.
                _ => {}
            }
        }
        Ok(())
    }

    /// Tells a predicting client the frames that have been fixed since it was last told.
    pub fn tell_fixed(&mut self, ledger: &Ledger) -> Result<(), Close> {
        let Some(seat) = self.audience.filter(|_| self.predicts) else { return Ok(()) };
        if self.bookmark.is_none() {
            self.link.send(&ledger.start())?;
        }
        let bookmark = self.bookmark.get_or_insert_default();
        // A client that is catching up gets the past only as fast as its connection takes it.
        if self.wants_scenes && self.link.unsent() > 0 {
            return Ok(());
        }
        let news = ledger.news(seat, bookmark)?;
        news.map_or(Ok(()), |message| self.link.send(&message))
    }
}
