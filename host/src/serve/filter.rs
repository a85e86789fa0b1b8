//! The filter that every outgoing message passes.
//!
//! A socket sends nothing but an [`Outgoing`], which only this module can make; and no other part of the server
//! reads a match's values. So what each client can learn is decided here.

mod ledger;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt::Write;

use rulec_runtime::{Effect, EntryPoint, Game, GameError, Json, Match, Outcome, Phase, Player, Seat};
use rulec_web::reading;
use serde_json::{Value, json};
use tungstenite::Utf8Bytes;

use super::PROTOCOL;
use super::patch::Changes;
use crate::json::ErrorFields;
use crate::players;
use crate::recording::Stop;
pub use ledger::{Bookmark, Ledger, Reveals};

/// A seat, or `None` for spectators.
pub type Audience = Option<Seat>;

const AUDIENCES: [Audience; 3] = [Some(Seat::Player1), Some(Seat::Player2), None];

#[derive(Clone)]
pub struct Outgoing(Utf8Bytes);

impl Outgoing {
    pub fn text(&self) -> &Utf8Bytes {
        &self.0
    }

    /// `token` is the audience's own.
    pub fn welcome(
        room: &str,
        seat: Audience,
        token: Option<&str>,
        protocol: u64,
        predicts: bool,
    ) -> Outgoing {
        let mut message =
            json!({ "type": "welcome", "protocol": protocol, "room": room, "seat": seat, "token": token });
        if protocol > PROTOCOL {
            message["predicts"] = predicts.into();
        }
        Outgoing(message.to_string().into())
    }

    /// `frame` is the one that a move would be in time for, had it come with the ping.
    pub fn pong(time: u64, frame: u64) -> Outgoing {
        Outgoing(format!(r#"{{"type":"pong","time":{time},"frame":{frame}}}"#).into())
    }
}

/// What everyone may know of who sits in a seat. `looks` are the player's choices.
pub fn introduce(
    game: &Game,
    seat: Seat,
    player: Player,
    name: Option<&str>,
    looks: &BTreeMap<String, String>,
    is_connected: bool,
) -> Value {
    let owned = game.meta().looks.iter().filter(|look| look.owner.is_none_or(|owner| owner == seat));
    let looks: BTreeMap<_, _> =
        owned.map(|look| (&look.id, looks.get(&look.id).unwrap_or(&look.options[0].id))).collect();
    let (cpu, name) = match player {
        Player::Person => (None, name),
        Player::Cpu(index) => {
            (Some(index), players::opponent(player, game).map(|opponent| opponent.name.as_str()))
        }
    };
    json!({ "cpu": cpu, "name": name, "looks": looks, "connected": is_connected || cpu.is_some() })
}

/// What the clients of a room have been shown, as JSON.
#[derive(Clone)]
pub struct Scene {
    frame: u64,
    round: u64,
    /// `None` before the match.
    phase: Option<Phase>,
    players: Utf8Bytes,
    view: Option<Json>,
    /// Only in a countdown: an object with the `preview`, or an empty one if `visualState` gives none.
    preview: Option<String>,
    /// A line each.
    entities: String,
    /// For each audience, an object with its piles and its memo. `None` if it has neither.
    secrets: [Option<String>; 3],
}

impl Scene {
    pub fn waiting() -> Scene {
        let (players, entities) = (Utf8Bytes::from_static("{}"), String::new());
        Scene {
            frame: 0,
            round: 0,
            phase: None,
            players,
            view: None,
            preview: None,
            entities,
            secrets: [const { None }; 3],
        }
    }

    /// The scene that follows this one, unless it has more than `limit` bytes. A frame that failed shows
    /// nothing of its half-done work.
    pub fn then(&self, play: &mut Match, limit: usize) -> Option<Scene> {
        if let Some(Outcome::Error(_)) = play.outcome() {
            return Some(self.over());
        }
        let mut room = limit;
        let mut fits = |text: &str| room.checked_sub(text.len()).map(|left| room = left);
        for effect in play.effects() {
            fits(&effect.name).and(fits(text_of(&effect.data)))?;
        }
        let preview = matches!(play.phase(), Phase::Countdown { .. }).then(|| {
            let known = self.preview.clone().filter(|_| self.round == play.round());
            let fresh = || {
                play.preview()
                    .filter(|view| view.as_str().len() <= limit / 2)
                    .map(|view| format!(r#"{{"preview":{view}}}"#))
            };
            known.or_else(fresh).unwrap_or("{}".into())
        });
        let scene = Scene {
            preview,
            frame: play.frame(),
            round: play.round(),
            phase: Some(play.phase()),
            players: self.players.clone(),
            view: Some(play.view()),
            entities: play.entity_lines(limit)?,
            secrets: AUDIENCES.map(|audience| {
                let (piles, memo) = (play.piles(audience), audience.and_then(|seat| play.memo(seat)));
                (memo.is_some() || !piles.is_empty()).then(|| {
                    let piles = serde_json::to_string(&piles).expect("its keys are strings");
                    format!(r#"{{"piles":{piles},"memo":{}}}"#, text_of(&memo))
                })
            }),
        };
        fits(text_of(&scene.view)).and(fits(&scene.entities))?;
        scene.secrets.iter().flatten().try_for_each(|secrets| fits(secrets))?;
        Some(scene)
    }

    pub fn over(&self) -> Scene {
        Scene { phase: Some(Phase::Over), ..self.clone() }
    }

    /// Each is from [`introduce`], or null for an empty seat.
    pub fn seat(&mut self, [player1, player2]: [Value; 2]) {
        self.players = json!({ "player1": player1, "player2": player2 }).to_string().into();
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// For a client that gets no scenes, and so learns in no other way who has dropped or wants a rematch.
    pub fn players_message(&self) -> Outgoing {
        Outgoing(format!(r#"{{"type":"players","players":{}}}"#, self.players).into())
    }

    fn status(&self) -> String {
        let (phase, left) = self.phase.map_or(("waiting", 0), reading::name_of);
        format!(r#"{{"round":{},"phase":"{phase}","framesLeft":{left}}}"#, self.round)
    }

    fn secrets(&self, audience: Audience) -> &str {
        self.secrets[place_of(audience)].as_deref().unwrap_or(r#"{"piles":{},"memo":null}"#)
    }
}

fn place_of(audience: Audience) -> usize {
    audience.map_or(2, Seat::index)
}

fn text_of(value: &Option<Json>) -> &str {
    value.as_ref().map_or("null", Json::as_str)
}

/// The `frame` messages that lead from one scene to the next.
pub struct Update<'room> {
    old: Option<&'room Scene>,
    new: &'room Scene,
    effects: String,
    public: Changes,
    /// For each audience, made when first asked for.
    messages: [OnceCell<Outgoing>; 3],
}

impl<'room> Update<'room> {
    /// Without `old`, for a client that has seen nothing.
    pub fn new(old: Option<&'room Scene>, new: &'room Scene, effects: &[Effect]) -> Update<'room> {
        let mut public = Changes::default();
        if old.is_none_or(|old| (old.round, old.phase) != (new.round, new.phase)) {
            public.members(&old.map_or("{}".into(), Scene::status), &new.status());
        }
        public.member(r#""players""#, old.map(|old| old.players.as_str()), &new.players);
        public.member(r#""view""#, old.map(|old| text_of(&old.view)), text_of(&new.view));
        let [old_preview, new_preview] =
            [old, Some(new)].map(|scene| scene.and_then(|it| it.preview.as_deref()));
        if old_preview != new_preview {
            public.members(old_preview.unwrap_or("{}"), new_preview.unwrap_or("{}"));
        }
        public.list(r#""entities""#, old.map(|old| &*old.entities), &new.entities);
        let effects = match effects {
            [] => String::new(),
            _ => serde_json::to_string(effects).expect("their data is JSON"),
        };
        Update { old, new, effects, public, messages: Default::default() }
    }

    /// Whether there is a change that everyone sees.
    pub fn is_public(&self) -> bool {
        !self.public.as_str().is_empty()
    }

    pub fn message(&self, audience: Audience) -> &Outgoing {
        self.messages[place_of(audience)].get_or_init(|| {
            let mut own = Changes::default();
            own.members(self.old.map_or("{}", |old| old.secrets(audience)), self.new.secrets(audience));
            let (public, own) = (self.public.as_str(), own.as_str());
            let mut text = String::with_capacity(64 + public.len() + own.len() + self.effects.len());
            write!(text, r#"{{"type":"frame","frame":{}"#, self.new.frame).expect("a String takes any text");
            if !(public.is_empty() && own.is_empty()) {
                text.extend([r#","patch":{"#, public, own]);
                text.pop();
                text.push('}');
            }
            if !self.effects.is_empty() {
                text.extend([r#","effects":"#, &self.effects]);
            }
            text.push('}');
            Outgoing(text.into())
        })
    }
}

/// How a match ended.
pub enum Ending {
    Win(Seat),
    Draw,
    Timeout,
    /// With the audiences that may read its message.
    Error(GameError, &'static [Audience]),
    /// By the server, before the rules had ended it.
    Stopped(Stop),
}

impl Ending {
    /// `seat` gave up, or did not come back.
    pub fn forfeit(seat: Seat) -> Ending {
        Ending::Stopped(Stop { reason: "forfeit".into(), winner: Some(Seat::BOTH[1 - seat.index()]) })
    }

    pub fn aborted(reason: &str) -> Ending {
        Ending::Stopped(Stop { reason: reason.into(), winner: None })
    }

    pub fn of(play: &Match) -> Option<Ending> {
        Some(match play.outcome()? {
            Outcome::Win(seat) => Ending::Win(*seat),
            Outcome::Draw => Ending::Draw,
            // A message quotes operands, and these two entry points can read a seat's cards.
            Outcome::Error(error) => match play.latest_call() {
                // Without a deck a bot knows nothing that is not public. `controls` also has a person's own input.
                (EntryPoint::Bot, _) if play.piles(None).is_empty() => {
                    Ending::Error(error.clone(), &AUDIENCES)
                }
                (EntryPoint::Bot | EntryPoint::Controls, seat) => {
                    Ending::Error(error.clone(), &AUDIENCES[seat.index()..=seat.index()])
                }
                _ => Ending::Error(error.clone(), &AUDIENCES),
            },
        })
    }

    pub fn outcome(&self) -> &'static str {
        match self {
            Ending::Win(_) | Ending::Stopped(Stop { winner: Some(_), .. }) => "win",
            Ending::Draw => "draw",
            Ending::Timeout => "timeout",
            Ending::Error(..) => "error",
            Ending::Stopped(_) => "aborted",
        }
    }

    /// With nothing left out, as the operator's log has it.
    pub fn fields(&self) -> Value {
        let (winner, reason, error) = match self {
            Ending::Win(seat) => (Some(*seat), None, None),
            Ending::Error(error, _) => (None, None, Some(ErrorFields::from(error))),
            Ending::Stopped(stop) => (stop.winner, Some(&stop.reason), None),
            Ending::Draw | Ending::Timeout => (None, None, None),
        };
        json!({ "outcome": self.outcome(), "winner": winner, "reason": reason, "error": error })
    }

    /// `checksum` is the public one, for a client that predicts.
    pub fn message(&self, audience: Audience, checksum: Option<u64>) -> Outgoing {
        let mut message = self.fields();
        message["type"] = "end".into();
        if let Some(checksum) = checksum {
            message["checksum"] = reading::checksum(checksum).into();
        }
        if matches!(self, Ending::Error(_, readers) if !readers.contains(&audience)) {
            message["error"]["message"] = Value::Null;
        }
        Outgoing(message.to_string().into())
    }
}
