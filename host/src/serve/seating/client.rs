//! One socket in a room: what it has been told, and what its messages do.

use std::sync::Arc;

use rulec_runtime::Effect;
use rulec_web::fixed::Move;

use super::link::Link;
use super::person::Person;
use crate::serve::protocol::close::Close;
use crate::serve::protocol::filter::{Audience, Bookmark, Ledger, Outgoing, Scene, Update};
use crate::serve::protocol::messages::{Action, Join, Wishes};
use crate::serve::server::Server;

/// Even a client that has asked for quiet gets a message after so many frames, to know that its connection works.
const MAX_SILENT_FRAMES: u64 = 30;

pub struct Client {
    pub link: Link,
    pub audience: Audience,
    protocol: u64,
    token: Option<String>,
    pub wishes: Wishes,
    /// It plays the match itself, and sends moves for the frames that it names.
    pub predicts: bool,
    /// The scene that the client was last sent, or `None` if it is new.
    shown: Option<Arc<Scene>>,
    /// The frame of the latest `frame` message that it was sent.
    told_frame: u64,
    /// True until the client says that its own copy of the match is all that it needs.
    pub wants_scenes: bool,
    /// How much of the ledger the client has been sent. It is `None` until it has been sent the match's `start`.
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
    /// A match is running. Holds the next frame to be played.
    Playing(u64),
    Over,
}

/// What the messages of a room's clients have done since the last frame.
#[derive(Default)]
pub struct Heard {
    pub is_active: bool,
    pub has_seat_changed: bool,
    /// Who has found that its match differs, and after how many frames.
    pub divergences: Vec<(Audience, u64)>,
}

impl Client {
    pub fn new(link: Link, audience: Audience, join: &Join, token: Option<String>, predicts: bool) -> Client {
        Client {
            link,
            audience,
            protocol: join.protocol,
            predicts,
            token,
            wishes: join.wishes(),
            shown: None,
            told_frame: 0,
            wants_scenes: true,
            bookmark: None,
            has_diverged: false,
            stays: join.stay,
            has_result: false,
        }
    }

    /// Sends the `welcome` that comes before each match. The client then begins again from an empty scene.
    pub fn welcome(&mut self, room: &str) -> Result<(), Close> {
        (self.shown, self.wants_scenes, self.bookmark, self.has_result) = (None, true, None, false);
        self.link.send(&Outgoing::welcome(
            room,
            self.audience,
            self.token.as_deref(),
            self.protocol,
            self.predicts,
        ))
    }

    /// Reads what has come since the link was polled.
    pub fn listen(
        &mut self,
        server: &Server,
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
                    heard.divergences.push((self.audience, frames));
                }
                // Any other message is ignored: it was sent twice, or was on its way when the match ended.
                _ => {}
            }
        }
        Ok(())
    }

    pub fn is_new(&self) -> bool {
        self.shown.is_none()
    }

    /// Sends the update that brings the client to `scene`. `is_needed` forces a message even if nothing has changed.
    /// Clients that need the same update share one of `updates`.
    pub fn show(
        &mut self,
        scene: &Arc<Scene>,
        effects: &[Effect],
        is_needed: bool,
        updates: &mut Vec<Update>,
    ) -> Result<(), Close> {
        let (old, is_compact) = (self.shown.replace(Arc::clone(scene)), self.wishes.is_compact);
        let place =
            updates.iter().position(|update| update.suits(old.as_ref(), is_compact)).unwrap_or_else(|| {
                updates.push(Update::new(old, Arc::clone(scene), effects, is_compact));
                updates.len() - 1
            });
        if !is_needed && !updates[place].has_news(self.audience) {
            return Ok(());
        }
        self.told_frame = scene.frame();
        self.link.send(updates[place].message(self.audience))
    }

    /// Whether it is to hear of this frame even if nothing has changed.
    pub fn needs_sign_of_life(&self, frame: u64) -> bool {
        !self.wishes.is_quiet || frame >= self.told_frame + MAX_SILENT_FRAMES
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
