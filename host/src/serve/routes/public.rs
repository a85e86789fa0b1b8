//! The routes for players and for monitoring, beside those of the page.

use std::net::SocketAddr;

use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use crate::serve::lobby::Greeting;
use crate::serve::rooms::Venue;
use crate::serve::seating::{Door, Link};
use crate::serve::system::http;

/// With this header, a proxy asks for `/rooms/next` only if somebody is waiting here.
const IF_WAITING: &str = "rulec-if-waiting";

pub fn router(venue: &'static Venue) -> Router {
    Router::new()
        .route("/rooms/{door}", get(upgrade))
        .route("/healthz", get(health))
        .route("/metrics", get(report))
        .with_state(venue)
}

async fn health(State(Venue { server, .. }): State<&'static Venue>) -> (StatusCode, &'static str) {
    match (server.is_stalled(), server.is_draining()) {
        (true, _) => (StatusCode::SERVICE_UNAVAILABLE, "stalled\n"),
        (false, true) => (StatusCode::SERVICE_UNAVAILABLE, "draining\n"),
        (false, false) => (StatusCode::OK, "ok\n"),
    }
}

async fn report(State(Venue { server, .. }): State<&'static Venue>) -> impl IntoResponse {
    let text = server.metrics.report(server.clock.set_aside(), server.is_draining());
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text)
}

async fn upgrade(
    State(venue): State<&'static Venue>,
    Path(door): Path<String>,
    Extension(peer): Extension<SocketAddr>,
    request: Request,
) -> Response {
    let server = venue.server;
    if let Some(origin) = http::foreign_origin(request.headers(), &server.flags.allow_origin) {
        slog::warn!(server.log, "origin_refused"; "peer" => %peer, "origin" => origin);
        return (StatusCode::FORBIDDEN, "this origin is not allowed; see --allow-origin\n").into_response();
    }
    let response = match tungstenite::handshake::server::create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        // RFC 6455 asks for the header where the version is wrong, and it does no harm elsewhere.
        Err(cause) => {
            return (StatusCode::BAD_REQUEST, [(header::SEC_WEBSOCKET_VERSION, "13")], format!("{cause}\n"))
                .into_response();
        }
    };
    let door = Door::named(&door);
    // These refusals come before the upgrade to a WebSocket, so that a proxy can try another server.
    if server.is_draining() && !matches!(door, Door::Code(_)) {
        return (StatusCode::SERVICE_UNAVAILABLE, "the server is shutting down\n").into_response();
    }
    if door == Door::Next && request.headers().contains_key(IF_WAITING) && !has_odd_one_out(venue) {
        return (StatusCode::NOT_FOUND, "nobody is waiting here\n").into_response();
    }
    let Some(held) = server.metrics.sockets.hold_within(server.max_sockets()) else {
        return (StatusCode::SERVICE_UNAVAILABLE, "there is no room for more connections\n").into_response();
    };
    let queueing = (door == Door::Next).then(|| venue.queueing.hold());
    // From here on, the socket is polled once a frame instead of through tokio, so a player's input wakes no thread.
    tokio::spawn(async move {
        let parts = hyper::upgrade::on(request).await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let mut link =
            Link::new(server, parts.io.into_inner().into_std().ok()?, parts.read_buf.to_vec(), peer, held);
        link.queueing = queueing;
        server.clock.add(Greeting::new(venue, link, door));
        Some(())
    });
    response
}

/// Whether somebody will lack an opponent once all who are on their way from `/rooms/next` have been paired.
fn has_odd_one_out(venue: &Venue) -> bool {
    let listing = venue.directory.lock();
    (u64::from(listing.next.is_some()) + venue.queueing.get()) % 2 == 1
}
