//! All that the inspector's page shows of one position. Its shape is `Moment` in page/moment.d.ts.

use rulec_runtime::{Effect, Input, Json, Match, Player, Seat};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::journal::Entry;
use super::session::Session;
use super::timeline::Printed;
use crate::failure::{Failure, Result};
use crate::locale::{translated, translated_lines};
use crate::serve::protocol::filter::{Audience, MatchEnd, Scene, Update, introduce};
use crate::text::{counted, game_error};

const MAX_SCENE_BYTES: usize = 64 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Moment<'session> {
    position: u64,
    length: u64,
    is_live: bool,
    /// For each audience that was asked for, the `frame` message that a client would get on joining here.
    pub scenes: Vec<Box<RawValue>>,
    state: Json,
    /// What each seat gave `tick`.
    received: [Option<Json>; 2],
    /// What each person's device sent.
    sent: [Option<&'session Input>; 2],
    effects: &'session [Entry<Effect>],
    /// The effects that came at exactly this position.
    pub new_effects: &'session [Entry<Effect>],
    console: &'session [Entry<Printed>],
    pub ending: Option<Value>,
    notes: Vec<String>,
    seed: String,
    players: [String; 2],
}

impl Moment<'_> {
    /// `to_explain` says how to see the calls behind an error, if this game is compiled.
    pub fn of<'session>(
        session: &'session mut Session,
        audiences: &[Audience],
        lags: Option<[u64; 2]>,
        to_explain: &str,
    ) -> Result<Moment<'session>> {
        let position = session.timeline.position;
        let has_failed =
            session.timeline.end.as_ref().is_some_and(|end| end.position == position && end.wreck.is_some());
        // A frame that failed is half done, so the picture is of the one before.
        if has_failed {
            session.seek(position.saturating_sub(1), None);
        }
        let mut scenes = scenes(&mut session.timeline.play, audiences)?;
        let is_over = session.timeline.end.is_some() || session.stop_at(position).is_some();
        if let Some(lags) = lags.filter(|_| !is_over) {
            show_guesses(session, lags, audiences, &mut scenes)?;
        }
        let (timeline, play) = (&session.timeline, &session.timeline.play);
        let end = timeline.end.as_ref().filter(|end| end.position == position);
        let wreck = end.and_then(|end| end.wreck.as_ref());
        let ending = end.map(|end| (end.ending.fields(), end.frames));
        let ending = ending.or_else(|| Some((session.stop_at(position)?.fields(), position)));
        let ending = ending.map(|(mut fields, frames)| {
            fields["frames"] = frames.into();
            if let Some(MatchEnd::Error(error, _)) = end.map(|end| &end.ending) {
                let calls = wreck.and_then(|wreck| wreck.explanation.as_deref()).unwrap_or(to_explain);
                let report = translated(format_args!("error: {}", game_error(play.game(), error)));
                fields["report"] = format!("{report}\n{}", translated_lines(calls)).into();
            }
            fields
        });
        let is_person = |seat: usize| position > 0 && play.players()[seat] == Player::Person;
        Ok(Moment {
            position,
            length: session.length(),
            is_live: session.is_live,
            scenes,
            state: wreck.map_or_else(|| play.state(), |wreck| wreck.state.clone()),
            received: wreck.map_or(&timeline.received, |wreck| &wreck.received).clone(),
            sent: [0, 1].map(|seat| {
                is_person(seat)
                    .then(|| session.history.at(position - 1)[seat])
                    .filter(|input| input.pick.is_none())
            }),
            effects: timeline.effects.latest(position, position.checked_sub(1 + u64::from(has_failed))),
            new_effects: timeline.effects.at(position),
            console: timeline.console.latest(position, Some(position)),
            ending,
            notes: notes(session).into_iter().map(translated).collect(),
            seed: timeline.settings.seed.to_string(),
            players: session.entrants.map(|entrant| entrant.spell()),
        })
    }
}

fn scenes(play: &mut Match, audiences: &[Audience]) -> Result<Vec<Box<RawValue>>> {
    let too_large = || Failure::Refusal("this frame's view and entities take more than 64 MiB".into());
    let mut scene = Scene::waiting().then(play, MAX_SCENE_BYTES).ok_or_else(too_large)?;
    scene.seat(
        Seat::BOTH
            .map(|seat| introduce(play.game(), seat, play.players()[seat.index()], None, &[].into(), true)),
    );
    let update = Update::new(None, scene.into(), &[], false);
    let text = |&audience: &Audience| RawValue::from_string(update.message(audience).text().to_string());
    Ok(audiences.iter().map(text).collect::<serde_json::Result<_>>().expect("a message is JSON"))
}

/// Replaces the scene of each seat with what it would guess.
fn show_guesses(
    session: &mut Session,
    lags: [u64; 2],
    audiences: &[Audience],
    shown: &mut [Box<RawValue>],
) -> Result<()> {
    let Session { guesses, timeline, history, .. } = session;
    guesses.note(timeline);
    for (&audience, scene) in audiences.iter().zip(shown) {
        if let Some(guess) =
            audience.and_then(|seat| guesses.guess(timeline, history, seat, lags[seat.index()]))
        {
            *scene = scenes(guess, &[audience])?.remove(0);
        }
    }
    Ok(())
}

fn notes(session: &Session) -> Vec<String> {
    let timeline = &session.timeline;
    let blindness = timeline
        .blindness
        .as_ref()
        .and_then(|it| Some((it.frames.first()?, it.frames.len(), it.first_error.as_ref()?)));
    let blindness = blindness.map(|(first, count, error)| {
        format!(
            "visualState fails in {}, first in frame {first}, so the picture stands still there. \
             It did not run in the recorded match.\n{}",
            counted(count as u64, "frame"),
            translated(game_error(timeline.play.game(), error)),
        )
    });
    let is_full = timeline.effects.is_full() || timeline.console.is_full();
    let fullness = is_full
        .then(|| "The effects or the console have passed 128 MiB, so later ones are not shown.".into());
    blindness.into_iter().chain(fullness).collect()
}
