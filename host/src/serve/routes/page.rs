//! What a browser loads: the page's own files, the game's view, and `/game`, which describes the game.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rulec_runtime::Game;
use rulec_web::MODULE_FILE;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::serve::protocol::PROTOCOL;
use crate::serve::system::lock;

pub const JSON: &str = "application/json";
/// A view may make pictures, sounds, workers and WebAssembly of its own, but loads nothing from another site.
const POLICY: &str = "default-src 'self' blob: data:; script-src 'self' blob: 'wasm-unsafe-eval'; \
                      style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'";

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../page/", $name)))),*]
    };
}

pub const FILES: &[(&str, &str)] = &files![
    "index.html",
    "style.css",
    "icon.svg",
    "about.js",
    "board-camera.js",
    "board.js",
    "camera.js",
    "clock.js",
    "connection.js",
    "delay.js",
    "dom.js",
    "input.js",
    "inspector.js",
    "language.js",
    "live.js",
    "lobby.js",
    "local.js",
    "main.js",
    "memory.js",
    "module.js",
    "pacing.js",
    "panel.js",
    "patch.js",
    "picture.js",
    "predicting.js",
    "rating.js",
    "screen.js",
    "sounds.js",
    "stage.js",
    "tree.js",
    "view-errors.js",
    "wording.js",
    "worker.js",
    "zzfx.js"
];
/// The file from which the page loads its Japanese translations.
pub const CATALOGUE: &str = "ja.json";
/// A static site also has these, for a program that uses the game's module alone.
pub const API_FILES: &[(&str, &str)] = &files!["match.js", "match.d.ts", "scene.d.ts"];

/// What the page is for.
#[derive(Clone, Copy)]
pub enum Mode {
    /// A server hosts the matches. Holds the values of `--tickets-only` and `--page-rate`.
    Serve(bool, u8),
    /// The page shows a replay. Holds the replay's length.
    Replay(u64),
    Dev,
    /// There is no server, and the browser plays the match.
    Static,
}

/// The game that the page shows. `rulec dev` changes it at every save.
#[derive(Clone, Default)]
pub struct Site(Arc<Mutex<Shown>>);

#[derive(Default)]
struct Shown {
    about: Option<Bytes>,
    /// By path, each with its hash.
    files: HashMap<String, (Bytes, u64)>,
}

impl Site {
    /// The view's files that are inside a game.
    pub fn files_of(game: &Game) -> impl Iterator<Item = (String, Bytes)> + use<> {
        let files = game.compiled().view_files.iter().filter(|(path, _)| *path != MODULE_FILE);
        files.map(|&(path, content)| (path.into(), Bytes::from_static(content)))
    }

    pub fn show(&self, game: &Game, files: impl Iterator<Item = (String, Bytes)>, name: &str, mode: Mode) {
        let files: HashMap<_, _> =
            files.map(|(path, content)| (path, (content.clone(), xxh3_64(&content)))).collect();
        let about =
            describe(game, files.iter().map(|(path, (_, hash))| (&**path, *hash)).collect(), name, mode);
        *lock(&self.0) = Shown { about: Some(about.to_string().into()), files };
    }

    pub fn router(&self) -> Router {
        static JAPANESE: LazyLock<String> = LazyLock::new(crate::locale::for_the_page);
        // Until `rulec dev` has accepted a game, it has only faults to show.
        let about = async |State(site): State<Site>| {
            respond(JSON, lock(&site.0).about.clone().unwrap_or("null".into()))
        };
        let mut router = Router::new()
            .route("/game", get(about))
            .route("/game.json", get(about))
            .route(&format!("/{CATALOGUE}"), get(async || respond(JSON, JAPANESE.as_str().into())))
            .route("/{*path}", get(view_file));
        for &(name, content) in FILES {
            let path = if name == "index.html" { "" } else { name };
            router =
                router.route(&format!("/{path}"), get(async move || respond(&kind_of(name), content.into())));
        }
        router.with_state(self.clone())
    }
}

/// What `/game` gives. `hashes` has one for each of the game's own files, by its path.
pub fn describe(game: &Game, hashes: HashMap<&str, u64>, name: &str, mode: Mode) -> Value {
    let view = hashes.iter().map(|(path, hash)| xxh3_64(format!("{path} {hash}").as_bytes()));
    json!({
        "protocol": PROTOCOL,
        "file": game.file_name(),
        "name": name,
        "fingerprint": crate::text::fingerprint(game),
        "meta": game.meta(),
        "hasView": hashes.contains_key("view.js"),
        "viewFingerprint": format!("{:016x}", view.fold(0, u64::wrapping_add)),
        "predicts": matches!(mode, Mode::Serve(..)) && hashes.contains_key(MODULE_FILE),
        "needsTicket": matches!(mode, Mode::Serve(true, _)),
        "rate": if let Mode::Serve(_, rate) = mode { rate } else { 30 },
        "isDev": matches!(mode, Mode::Dev),
        "isStatic": matches!(mode, Mode::Static),
        "replayFrames": if let Mode::Replay(frames) = mode { Some(frames) } else { None },
    })
}

/// Only looks the path up among files that were read beforehand, so no request reaches the disk.
async fn view_file(State(site): State<Site>, Path(path): Path<String>, headers: HeaderMap) -> Response {
    let Some((content, hash)) = lock(&site.0).files.get(&path).cloned() else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let tag = format!("\"{hash:016x}\"");
    let is_known = headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag);
    // A browser may keep the file, but asks each time whether it is still the same.
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".into())];
    match is_known {
        true => (caching, StatusCode::NOT_MODIFIED).into_response(),
        false => (caching, respond(&kind_of(&path), content)).into_response(),
    }
}

fn kind_of(path: &str) -> String {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() }
}

pub fn respond(kind: &str, body: Bytes) -> Response {
    let headers = [
        (header::CONTENT_TYPE, kind),
        // The next program on this port may be another game.
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, body).into_response()
}
