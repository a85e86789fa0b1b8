//! The browser page's files, and `/game`, which tells a client what it is about to play.

use axum::Router;
use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rulec_runtime::Game;
use serde_json::json;

use super::PROTOCOL;

pub const JSON: &str = "application/json";
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'";

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files![
    "index.html",
    "style.css",
    "icon.svg",
    "board.js",
    "camera.js",
    "connection.js",
    "dom.js",
    "input.js",
    "live.js",
    "lobby.js",
    "main.js",
    "patch.js",
    "replay.js",
    "stage.js",
    "tree.js"
];

/// `replay_frames` is the length of the replay that the page shows, if it shows one.
pub fn router(game: &Game, replay_frames: Option<u64>) -> Router {
    let about = json!({
        "protocol": PROTOCOL,
        "file": game.file_name(),
        "fingerprint": crate::text::fingerprint(game),
        "meta": game.meta(),
        "replayFrames": replay_frames,
    });
    let about = Bytes::from(about.to_string());
    let mut router = Router::new().route("/game", get(async move || respond(JSON, about)));
    for &(name, content) in FILES {
        let (path, kind) = match name.rsplit_once('.') {
            Some((_, "html")) => ("", "text/html; charset=utf-8"),
            Some((_, "css")) => (name, "text/css; charset=utf-8"),
            Some((_, "svg")) => (name, "image/svg+xml"),
            _ => (name, "text/javascript; charset=utf-8"),
        };
        router = router.route(&format!("/{path}"), get(async move || respond(kind, content.into())));
    }
    router
}

pub fn respond(kind: &'static str, body: Bytes) -> Response {
    let headers = [
        (header::CONTENT_TYPE, kind),
        // The next program on this port may be another game.
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, body).into_response()
}
