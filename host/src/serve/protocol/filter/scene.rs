//! What the clients of a room are shown, and the messages that lead from one scene to the next.

use std::cell::OnceCell;
use std::mem::discriminant;
use std::sync::Arc;

use rulec_runtime::{Effect, Json, Match, Outcome, Phase, Seat};
use rulec_web::reading;
use serde_json::{Value, json};
use tungstenite::Utf8Bytes;

use super::{AUDIENCES, Audience, Outgoing};
use crate::serve::protocol::patch::Changes;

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
    /// The entities as JSON, one on each line.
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

    /// Sets who sits in the two seats. Each value comes from [`introduce`], or is null for an empty seat.
    pub fn seat(&mut self, [player1, player2]: [Value; 2]) {
        self.players = json!({ "player1": player1, "player2": player2 }).to_string().into();
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Whether the match is in another round or another kind of phase than this scene.
    pub fn is_outdated_by(&self, play: &Match) -> bool {
        self.round != play.round()
            || self.phase.is_none_or(|phase| discriminant(&phase) != discriminant(&play.phase()))
    }

    /// The `players` message. A client that gets no scenes has no other way to learn who has dropped or wants a
    /// rematch.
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
pub struct Update {
    old: Option<Arc<Scene>>,
    new: Arc<Scene>,
    is_compact: bool,
    effects: String,
    public: Changes,
    /// For each audience, made when first asked for.
    messages: [OnceCell<Outgoing>; 3],
}

impl Update {
    /// Works out the update from `old` to `new`. `old` is `None` for a client that has seen nothing yet.
    pub fn new(old: Option<Arc<Scene>>, new: Arc<Scene>, effects: &[Effect], is_compact: bool) -> Update {
        let effects = match effects {
            [] => String::new(),
            _ => serde_json::to_string(effects).expect("their data is JSON"),
        };
        let public = public_changes(old.as_deref(), &new, is_compact);
        Update { old, new, is_compact, effects, public, messages: Default::default() }
    }

    /// Whether this update can be sent to a client that has the scene `old`, and that wants the compact form or not.
    pub fn suits(&self, old: Option<&Arc<Scene>>, is_compact: bool) -> bool {
        self.old.as_ref().map(Arc::as_ptr) == old.map(Arc::as_ptr) && self.is_compact == is_compact
    }

    /// Whether the audience's message has more than the number of the frame.
    pub fn has_news(&self, audience: Audience) -> bool {
        !(self.public.as_str().is_empty() && self.effects.is_empty()) || self.has_own_news(audience)
    }

    fn has_own_news(&self, audience: Audience) -> bool {
        self.old
            .as_ref()
            .is_none_or(|old| old.secrets[place_of(audience)] != self.new.secrets[place_of(audience)])
    }

    pub fn message(&self, audience: Audience) -> &Outgoing {
        // In most frames nobody has news of their own, and then all get the same text.
        let Some(seat) = audience.filter(|_| self.has_own_news(audience) || self.has_own_news(None)) else {
            return self.messages[place_of(None)].get_or_init(|| self.write(None));
        };
        self.messages[seat.index()].get_or_init(|| self.write(audience))
    }

    fn write(&self, audience: Audience) -> Outgoing {
        let mut own = Changes::new(self.is_compact);
        own.members(self.old.as_ref().map_or("{}", |old| old.secrets(audience)), self.new.secrets(audience));
        let [start, before_patch, before_effects, end] = match self.is_compact {
            true => ["[", ",{", ",", "]"],
            false => [r#"{"type":"frame","frame":"#, r#","patch":{"#, r#","effects":"#, "}"],
        };
        let (public, own) = (self.public.as_str(), own.as_str());
        let mut text = String::with_capacity(64 + public.len() + own.len() + self.effects.len());
        text.extend([start, itoa::Buffer::new().format(self.new.frame)]);
        if !(public.is_empty() && own.is_empty()) {
            text.extend([before_patch, public, own]);
            text.pop();
            text.push('}');
        } else if self.is_compact && !self.effects.is_empty() {
            text.push_str(",{}");
        }
        if !self.effects.is_empty() {
            text.extend([before_effects, &self.effects]);
        }
        text.push_str(end);
        Outgoing(text.into())
    }
}

/// The changes that everyone sees.
fn public_changes(old: Option<&Scene>, new: &Scene, is_compact: bool) -> Changes {
    let mut public = Changes::new(is_compact);
    if old.is_none_or(|old| (old.round, old.phase) != (new.round, new.phase)) {
        public.members(&old.map_or("{}".into(), Scene::status), &new.status());
    }
    if old.is_none_or(|old| old.players.as_ptr() != new.players.as_ptr()) {
        public.member(r#""players""#, old.map(|old| old.players.as_str()), &new.players);
    }
    public.member(r#""view""#, old.map(|old| text_of(&old.view)), text_of(&new.view));
    let [old_preview, new_preview] = [old, Some(new)].map(|scene| scene.and_then(|it| it.preview.as_deref()));
    if old_preview != new_preview {
        public.members(old_preview.unwrap_or("{}"), new_preview.unwrap_or("{}"));
    }
    public.list(r#""entities""#, old.map(|old| &*old.entities), &new.entities);
    public
}
