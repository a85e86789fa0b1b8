//! A match as JSON for JavaScript. The shapes are `Served` in page/protocol.d.ts, and `Reading` in page/match.d.ts.

use rulec_runtime::{Effect, GameError, Json, Match, Outcome, Phase, Seat};

pub fn text_of(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// What a seat's screen shows, or with `None`, a spectator's. In a countdown, this runs `visualState` for a preview.
pub fn scene(play: &mut Match, seat: Option<Seat>) -> String {
    let preview = matches!(play.phase(), Phase::Countdown { .. }).then(|| play.preview()).flatten();
    let preview = preview.map_or(String::new(), |view| format!(r#","preview":{view}"#));
    format!("{{{}{preview}}}", scene_fields(play, seat))
}

/// All that the module's `read` gives.
pub fn everything(play: &Match, seat: Option<Seat>) -> String {
    let (fields, tick, state) = (scene_fields(play, seat), play.tick(), play.state());
    let (effects, ending) = (effects(play.effects()), ending(play));
    format!(r#"{{{fields},"tick":{tick},"state":{state},"effects":{effects},"ending":{ending}}}"#)
}

fn scene_fields(play: &Match, seat: Option<Seat>) -> String {
    let (phase, left) = name_of(play.phase());
    let entities = list(play.entities().map(|entity| entity.to_string()));
    let memo = seat.and_then(|seat| play.memo(seat));
    format!(
        r#""frame":{},"round":{},"phase":"{phase}","framesLeft":{left},"view":{},"entities":{entities},"piles":{},"memo":{}"#,
        play.frame(),
        play.round(),
        play.view(),
        text_of(&play.piles(seat)),
        memo.as_ref().map_or("null", Json::as_str),
    )
}

/// A phase's name in the protocol, and how many still frames it has left.
pub fn name_of(phase: Phase) -> (&'static str, u32) {
    match phase {
        Phase::Countdown { frames_left } => ("countdown", frames_left),
        Phase::Break { frames_left } => ("break", frames_left),
        Phase::Over => ("over", 0),
        _ => ("playing", 0),
    }
}

pub fn effects(effects: &[Effect]) -> String {
    list(effects.iter().map(|Effect { name, data, .. }| match data {
        Some(data) => format!(r#"{{"name":{},"data":{data}}}"#, text_of(name)),
        None => format!(r#"{{"name":{}}}"#, text_of(name)),
    }))
}

/// `null` while the match goes on.
pub fn ending(play: &Match) -> String {
    let (outcome, winner, failure) = match play.outcome() {
        None => return "null".into(),
        Some(Outcome::Win(seat)) => ("win", Some(seat), None),
        Some(Outcome::Draw) => ("draw", None, None),
        Some(Outcome::Error(failure)) => ("error", None, Some(failure)),
    };
    format!(r#"{{"outcome":"{outcome}","winner":{},"error":{}}}"#, text_of(&winner), error(failure))
}

pub fn error(error: Option<&GameError>) -> String {
    error.map_or("null".into(), |GameError { kind, line, message, .. }| {
        format!(r#"{{"kind":"{kind}","line":{line},"message":{}}}"#, text_of(message))
    })
}

pub fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

/// Formats a checksum as replays and the protocol write it.
pub fn checksum(checksum: u64) -> String {
    format!("{checksum:016x}")
}
