//! The backend's API, as openapi.json describes it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use ring::hmac;
use rulec_runtime::Player;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::page::{JSON, respond};
use crate::players;
use crate::serve::clock::FRAME;
use crate::serve::lobby::new_record;
use crate::serve::protocol::messages::{NAME_RULE, is_name};
use crate::serve::rooms::{Entry, Room, Venue};
use crate::serve::storage::{Booking, RoomRecord};
use crate::serve::system::secrets::{Hashed, derived_text};
use crate::serve::system::{lock, unix_millis};
use crate::text::{excerpt, printable};

pub const KEY_VARIABLE: &str = "RULEC_API_KEY";
const MAX_BODY_BYTES: usize = 16 << 10;
const MAX_ID_CHARACTERS: usize = 128;
/// How long a request to end a room waits for the room to end. Only a match that hangs takes so long.
const ENDING_PATIENCE: Duration = Duration::from_secs(2);

struct Api {
    venue: &'static Venue,
    key: Hashed,
    /// Tickets are derived from the API's key, so that a repeated request gets the same tickets although none is
    /// stored.
    ticket_key: hmac::Key,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
struct Order {
    players: Option<[String; 2]>,
    match_id: Option<String>,
    #[serde(default)]
    users: [Option<String>; 2],
    #[serde(default)]
    names: [Option<String>; 2],
}

/// The status, and the reason for a person to read.
struct Refusal(StatusCode, String);

type Answer = Result<(StatusCode, Response), Refusal>;

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let extra = match self.0 {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::SERVICE_UNAVAILABLE => Some([(header::RETRY_AFTER, "5")]),
            _ => None,
        };
        (self.0, extra, body(&json!({ "error": self.1 }))).into_response()
    }
}

fn body(json: &Value) -> Response {
    respond(JSON, json.to_string().into())
}

pub fn router(venue: &'static Venue, key: &str) -> Router {
    let api = Arc::new(Api {
        venue,
        key: Hashed::of(key),
        ticket_key: hmac::Key::new(hmac::HMAC_SHA256, key.as_bytes()),
    });
    Router::new()
        .route("/api/rooms", get(list).post(create))
        .route("/api/rooms/{room}", get(read).delete(end))
        .route_layer(middleware::from_fn_with_state(Arc::clone(&api), authorise))
        .route("/api/openapi.json", get(async || respond(JSON, include_str!("openapi.json").into())))
        .with_state(api)
}

/// For an address at which there is no API.
pub fn absent() -> Router {
    let answer = || {
        any(async || {
            Refusal(
                StatusCode::NOT_FOUND,
                format!("there is no API at this address; see {KEY_VARIABLE} and --api-listen"),
            )
        })
    };
    Router::new().route("/api/rooms", answer()).route("/api/rooms/{room}", answer())
}

async fn authorise(State(api): State<Arc<Api>>, request: Request, next: Next) -> Response {
    let given =
        request.headers().get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    match given {
        Some((scheme, key)) if scheme.eq_ignore_ascii_case("bearer") && api.key.is_of(key.trim()) => {
            next.run(request).await
        }
        _ => Refusal(
            StatusCode::UNAUTHORIZED,
            "send the API's key in the header `Authorization: Bearer KEY`".into(),
        )
        .into_response(),
    }
}

async fn create(State(api): State<Arc<Api>>, request: Request) -> Answer {
    let too_large =
        |_| Refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("a request has at most {MAX_BODY_BYTES} bytes"));
    let text = to_bytes(request.into_body(), MAX_BODY_BYTES).await.map_err(too_large)?;
    let (order, players) = api.read_order(&text).map_err(|cause| Refusal(StatusCode::BAD_REQUEST, cause))?;
    // Two requests with the same match id cannot both create a room, because one thread answers all requests and
    // nothing below awaits.
    let known = order.match_id.as_ref().and_then(|id| api.venue.directory.lock().find_match(id));
    let Some(known) = known else {
        let record = api.book(order, players)?;
        return Ok((StatusCode::CREATED, api.with_tickets(&record)));
    };
    let record = lock(&known.record).clone();
    if record.players() != players
        || record.booking.as_ref().is_none_or(|it| it.users != order.users || it.names != order.names)
    {
        return Err(Refusal(
            StatusCode::CONFLICT,
            format!("room {} has this matchId, and other players", record.room),
        ));
    }
    Ok((StatusCode::OK, api.with_tickets(&record)))
}

impl Api {
    fn read_order(&self, text: &[u8]) -> Result<(Order, [Player; 2]), String> {
        let order: Order = serde_json::from_slice(if text.is_empty() { b"{}" } else { text })
            .map_err(|error| excerpt(&error.to_string()))?;
        let player = |seat: usize| match &order.players {
            Some(both) => {
                players::parse("player", &both[seat], self.venue.server.game).map_err(|why| why.to_string())
            }
            None => Ok(Player::Person),
        };
        let players = [player(0)?, player(1)?];
        let is_id =
            |id: &String| (1..=MAX_ID_CHARACTERS).contains(&id.chars().count()) && printable(id) == *id;
        if !order.users.iter().chain([&order.match_id]).flatten().all(is_id) {
            return Err(format!("an id has 1 to {MAX_ID_CHARACTERS} characters, and no control characters"));
        }
        if !order.names.iter().flatten().all(|name| is_name(name)) {
            return Err(NAME_RULE.into());
        }
        if (0..2).any(|seat| {
            players[seat] != Player::Person && (order.users[seat].is_some() || order.names[seat].is_some())
        }) {
            return Err("a CPU's seat has null in `users` and in `names`".into());
        }
        Ok((order, players))
    }

    fn book(
        &self,
        Order { match_id, users, names, .. }: Order,
        players: [Player; 2],
    ) -> Result<RoomRecord, Refusal> {
        let (venue, server, unavailable) =
            (self.venue, self.venue.server, |cause| Refusal(StatusCode::SERVICE_UNAVAILABLE, cause));
        let mut listing = venue.directory.lock();
        let (mut record, counted) = new_record(venue, &listing, players)
            .map_err(|why| unavailable(why.frame().reason.to_string()))?;
        let tickets = [0, 1]
            .map(|seat| (players[seat] == Player::Person).then(|| Hashed::of(&self.ticket(&record, seat))));
        let expires_at = unix_millis() + server.flags.ticket_timeout.as_millis() as u64;
        record.booking = Some(Booking { match_id, users, names, tickets, expires_at });
        let entry = listing.add(record.clone());
        drop(listing);
        if let Some(Err(error)) = venue.state.as_ref().map(|state| state.save(&record)) {
            venue.complain_of_state(&record.room, &error);
            venue.directory.lock().forget(&entry);
            return Err(unavailable(format!("the state folder cannot be written: {error}")));
        }
        slog::info!(server.log, "room_created"; "room" => &record.room, "matchId" => record.match_id(), "users" => slog::Serde(json!(record.users())));
        server.clock.add(Room::new(venue, entry, counted));
        Ok(record)
    }

    fn ticket(&self, record: &RoomRecord, seat: usize) -> String {
        derived_text(&self.ticket_key, &format!("ticket {} {seat}", record.id))
    }

    /// The room's description with its tickets. If the room was made under another API key, its tickets cannot be
    /// worked out again, and are given as null.
    fn with_tickets(&self, record: &RoomRecord) -> Response {
        let stored = |seat: usize| record.booking.as_ref()?.tickets[seat].as_ref();
        let tickets = [0, 1].map(|seat| {
            Some(self.ticket(record, seat)).filter(|it| stored(seat).is_some_and(|hash| hash.is_of(it)))
        });
        let mut room = record.description();
        room["tickets"] = json!(tickets);
        ([(header::LOCATION, format!("/api/rooms/{}", record.room))], body(&room)).into_response()
    }

    fn find(&self, code: &str) -> Result<Arc<Entry>, Refusal> {
        let entry = self.venue.directory.lock().find(&code.to_ascii_uppercase());
        entry.ok_or_else(|| Refusal(StatusCode::NOT_FOUND, "there is no such room".into()))
    }
}

async fn list(State(api): State<Arc<Api>>, Query(query): Query<HashMap<String, String>>) -> Answer {
    if query.keys().any(|key| key != "matchId") {
        return Err(Refusal(StatusCode::BAD_REQUEST, "the only parameter is `matchId`".into()));
    }
    let listing = api.venue.directory.lock();
    let entries = query
        .get("matchId")
        .map_or_else(|| listing.open_rooms(), |id| listing.find_match(id).into_iter().collect());
    drop(listing);
    let mut rooms = Vec::from_iter(entries.iter().map(|entry| lock(&entry.record).description()));
    rooms.sort_by(|one, other| one["room"].as_str().cmp(&other["room"].as_str()));
    Ok((StatusCode::OK, body(&json!({ "rooms": rooms }))))
}

async fn read(State(api): State<Arc<Api>>, Path(room): Path<String>) -> Answer {
    let entry = api.find(&room)?;
    Ok((StatusCode::OK, body(&lock(&entry.record).description())))
}

async fn end(State(api): State<Arc<Api>>, Path(room): Path<String>) -> Answer {
    let entry = api.find(&room)?;
    entry.must_end.store(true, Relaxed);
    let closing = async {
        while entry.is_open() {
            sleep(FRAME).await;
        }
    };
    let status =
        if timeout(ENDING_PATIENCE, closing).await.is_ok() { StatusCode::OK } else { StatusCode::ACCEPTED };
    Ok((status, body(&lock(&entry.record).description())))
}
