//! The inspector's routes. The page keeps the time: it asks for one position after another, and pauses by not asking.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, Request, State};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use rulec_runtime::Seat;
use rulec_web::device::Report;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Inspector;
use super::moment::Moment;
use super::session::Session;
use crate::failure::{Failure, Result};
use crate::serve::protocol::filter::Audience;
use crate::serve::routes::page::{JSON, Site, respond};
use crate::serve::system::http::foreign_origin;
use crate::serve::system::lock;

/// A long seek is done in parts of about this duration, so that the page shows its progress and stays usable.
const TIME_FOR_A_SEEK: Duration = Duration::from_millis(200);

type Shared = State<Arc<Mutex<Inspector>>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Ask {
    position: u64,
    /// A seat, or null for a spectator.
    #[serde(default)]
    audiences: Vec<Audience>,
    #[serde(default)]
    reports: [Vec<Report>; 2],
    /// For each seat, how many of the other's latest frames it should have to guess.
    lags: Option<[u64; 2]>,
    /// Forget what came after the position.
    #[serde(default)]
    branch: bool,
    restart: Option<Restart>,
}

#[derive(Deserialize)]
struct Restart {
    seed: String,
    players: [String; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer<'session> {
    /// False if there was no time to reach the position. The page then asks again.
    has_arrived: bool,
    #[serde(flatten)]
    moment: Moment<'session>,
}

pub fn router(inspector: Inspector, site: &Site, address: SocketAddr) -> Router {
    Router::new()
        .route("/inspect", post(inspect))
        .route("/inspect/status", get(status))
        .route("/replay/{audience}/{frames}", get(messages))
        .with_state(Arc::new(Mutex::new(inspector)))
        .merge(site.router())
        .layer(middleware::from_fn_with_state(address, refuse_other_sites))
}

/// Refuses requests from other sites, because the inspector shows source and hidden cards. That includes a site whose
/// host name resolves to the loopback address.
async fn refuse_other_sites(State(address): State<SocketAddr>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local =
        |name: &str| name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let is_misnamed = address.ip().is_loopback() && host.is_some_and(|host| !is_local(host.host()));
    if is_misnamed || foreign_origin(request.headers(), &[]).is_some() {
        let cure = format!(
            "open http://{address} itself. Behind a proxy, give --listen an address that is not loopback\n"
        );
        return (StatusCode::FORBIDDEN, cure).into_response();
    }
    next.run(request).await
}

async fn status(State(inspector): Shared) -> Response {
    let Inspector { session, workshop, wanted, .. } = &mut *lock(&inspector);
    let mut status = json!({ "position": wanted, "edition": 0 });
    if let Some(workshop) = workshop {
        // The workshop keeps the failure among its faults.
        let _ = workshop.take_edition(session);
        status["network"] = json!(workshop.flags.network);
        status["edition"] = workshop.number.into();
        (status["faults"], status["warnings"]) = (json!(workshop.faults), json!(workshop.warnings));
    }
    respond(JSON, status.to_string().into())
}

async fn inspect(State(inspector): Shared, body: Bytes) -> Response {
    let ask = serde_json::from_slice(&body).map_err(|error| Failure::Refusal(error.to_string()));
    match ask.and_then(|ask| answer(&mut lock(&inspector), &ask)) {
        Ok(text) => respond(JSON, text.into()),
        Err(failure) => (StatusCode::BAD_REQUEST, failure.to_string()).into_response(),
    }
}

fn answer(inspector: &mut Inspector, ask: &Ask) -> Result<String> {
    let refuse = |cause: &str| Failure::Refusal(cause.into());
    let session = inspector.session.as_mut().ok_or_else(|| refuse("no game has been accepted yet"))?;
    if let (Some(Restart { seed, players }), Some(workshop)) = (&ask.restart, &inspector.workshop) {
        let seed = seed.parse().map_err(|_| refuse("a seed is an integer from 0 to 2^64 - 1"))?;
        *session =
            workshop.new_session(session.timeline.play.game(), seed, players.each_ref().map(|it| &**it))?;
    }
    session.hear(&ask.reports)?;
    let has_arrived = session.seek(ask.position, (!ask.branch).then(|| Instant::now() + TIME_FOR_A_SEEK));
    if ask.branch {
        session.branch();
    }
    inspector.wanted = if has_arrived { session.timeline.position } else { ask.position };
    let moment =
        Moment::of(session, &ask.audiences[..ask.audiences.len().min(3)], ask.lags, &inspector.to_explain)?;
    Ok(serde_json::to_string(&Answer { has_arrived, moment }).expect("every key is a string"))
}

/// A list of the messages that a client of a server would get if it joined after so many frames.
async fn messages(State(inspector): Shared, Path((audience, frames)): Path<(String, u64)>) -> Response {
    let audience = Seat::BOTH.into_iter().find(|seat| seat.to_string() == audience);
    let list = |session: &mut Session| {
        session.seek(frames, None);
        let moment = Moment::of(session, &[audience], None, "").ok()?;
        let mut frame = moment.scenes[0].get().to_owned();
        if !moment.new_effects.is_empty() {
            let effects = json!(Vec::from_iter(moment.new_effects.iter().map(|entry| &entry.content)));
            frame.insert_str(frame.len() - 1, &format!(r#","effects":{effects}"#));
        }
        let end = moment.ending.map(|it| {
            let end = json!({ "type": "end", "outcome": it["outcome"], "winner": it["winner"], "reason": it["reason"], "error": it["error"] });
            format!(",{end}")
        });
        Some(format!("[{frame}{}]", end.unwrap_or_default()))
    };
    match lock(&inspector).session.as_mut().filter(|session| frames <= session.length()).and_then(list) {
        Some(list) => respond(JSON, list.into()),
        None => (StatusCode::NOT_FOUND, "the replay has no such frame, or it is too large\n").into_response(),
    }
}
