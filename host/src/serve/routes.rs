//! The routes of `serve`, beside those of the page.

use std::net::SocketAddr;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::net::TcpStream;

use super::link::Link;
use super::lobby::{Door, Greeting};
use super::{Server, http, metrics};

/// A server whose matches wait this long for a thread is not healthy.
const MAX_BACKLOG: Duration = Duration::from_secs(5);

pub fn router(server: &'static Server) -> Router {
    Router::new()
        .route("/rooms/{door}", get(upgrade))
        .route("/healthz", get(health))
        .route("/metrics", get(report))
        .with_state(server)
}

pub fn is_playing_matches(server: &Server) -> bool {
    server.clock.backlog() < MAX_BACKLOG
}

async fn health(State(server): State<&'static Server>) -> (StatusCode, &'static str) {
    match (is_playing_matches(server), server.is_draining()) {
        (false, _) => (StatusCode::SERVICE_UNAVAILABLE, "stalled\n"),
        (true, true) => (StatusCode::SERVICE_UNAVAILABLE, "draining\n"),
        (true, false) => (StatusCode::OK, "ok\n"),
    }
}

async fn report(State(server): State<&'static Server>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], metrics::report(server))
}

async fn upgrade(
    State(server): State<&'static Server>,
    Path(door): Path<String>,
    Extension(peer): Extension<SocketAddr>,
    request: Request,
) -> Response {
    if let Some(origin) = http::foreign_origin(request.headers(), &server.flags.allow_origin) {
        server.log.warn("origin_refused", json!({ "peer": peer, "origin": origin }));
        return (StatusCode::FORBIDDEN, "this origin is not allowed; see --allow-origin\n").into_response();
    }
    let response = match tungstenite::handshake::server::create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(cause) => return (StatusCode::BAD_REQUEST, format!("{cause}\n")).into_response(),
    };
    let door = Door::named(&door);
    // Before the upgrade, so that a proxy can try another server.
    if server.is_draining() && !matches!(door, Door::Code(_)) {
        return (StatusCode::SERVICE_UNAVAILABLE, "the server is shutting down\n").into_response();
    }
    let Some(held) = server.metrics.sockets.hold_within(server.max_sockets()) else {
        return (StatusCode::SERVICE_UNAVAILABLE, "there is no room for more connections\n").into_response();
    };
    // From here on the socket's room reads it, just before each frame, so input wakes no thread.
    tokio::spawn(async move {
        let parts = hyper::upgrade::on(request).await.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
        let link =
            Link::new(server, parts.io.into_inner().into_std().ok()?, parts.read_buf.to_vec(), peer, held);
        server.clock.add(Greeting::new(server, link, door));
        Some(())
    });
    response
}
