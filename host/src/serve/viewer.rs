//! `replay --view`: serves the page, and any frame of a replay as any audience saw it.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, Mutex};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rulec_runtime::{Match, Seat, Settings, Snapshot};

use super::filter::{Audience, Ending, Scene, Update, introduce};
use super::http::{self, Listening};
use super::{ViewFlags, lock, page};
use crate::failure::{Result, Status};
use crate::inputs::Script;
use crate::recording::Recording;

/// A seek plays at most so many frames, or in a long match, a 256th of them.
const FRAMES_BETWEEN_SNAPSHOTS: u64 = 150;
const MAX_SNAPSHOTS: u64 = 256;
const MAX_SCENE_BYTES: usize = 64 << 20;

struct Viewer {
    play: Match,
    settings: Settings,
    script: Script,
    /// By frame; the first is of frame 0.
    snapshots: BTreeMap<u64, Snapshot>,
    frames: u64,
    ending: Ending,
}

/// `play` is any match of the recording's game.
pub fn view(play: Match, recording: Recording, flags: &ViewFlags, out: &mut dyn Write) -> Result<Status> {
    let viewer = Viewer::new(play, recording)?;
    let page = page::router(viewer.play.game(), Some(viewer.frames));
    let frames = axum::Router::new().route("/replay/{audience}/{frame}", get(messages));
    let router = frames.with_state(Arc::new(Mutex::new(viewer))).merge(page);
    let Listening { runtime, listener, mut signals, .. } = http::listen(&flags.listen, out)?;
    runtime.spawn(http::accept(listener, router, drop));
    runtime.block_on(signals.next());
    Ok(Status::Done)
}

/// A list of the messages that a client would get if it joined at this frame.
async fn messages(
    State(viewer): State<Arc<Mutex<Viewer>>>,
    Path((audience, frame)): Path<(String, u64)>,
) -> Response {
    let audience = Seat::BOTH.into_iter().find(|seat| seat.to_string() == audience);
    match lock(&viewer).messages(audience, frame) {
        Some(list) => page::respond(page::JSON, list.into()),
        None => (StatusCode::NOT_FOUND, "the replay has no such frame, or it is too large\n").into_response(),
    }
}

impl Viewer {
    fn new(
        mut play: Match,
        Recording { mut settings, script, frames, stopped, .. }: Recording,
    ) -> Result<Viewer> {
        (settings.visual_state, settings.effects) = (true, true);
        play.restart(&settings)?;
        let spacing = FRAMES_BETWEEN_SNAPSHOTS.max(frames / MAX_SNAPSHOTS);
        let mut snapshots = BTreeMap::from([(0, play.save())]);
        while play.outcome().is_none() && play.frame() < frames {
            if play.step(script.at(play.frame())).is_ok() && play.frame().is_multiple_of(spacing) {
                snapshots.insert(play.frame(), play.save());
            }
        }
        let ending = Ending::of(&play).or(stopped.map(Ending::Stopped)).unwrap_or(Ending::Timeout);
        Ok(Viewer { frames: play.frame(), play, settings, script, snapshots, ending })
    }

    fn messages(&mut self, audience: Audience, frame: u64) -> Option<String> {
        self.seek(frame).filter(|()| frame <= self.frames)?;
        let mut scene = Scene::waiting().then(&self.play, MAX_SCENE_BYTES)?;
        let (game, players) = (self.play.game(), self.settings.players);
        scene.seat(
            Seat::BOTH.map(|seat| introduce(game, seat, players[seat.index()], None, &[].into(), true)),
        );
        let update = Update::new(None, &scene, self.play.effects());
        let shown = update.message(audience).text();
        Some(match frame == self.frames {
            true => format!("[{shown},{}]", self.ending.message(audience).text()),
            false => format!("[{shown}]"),
        })
    }

    /// Always plays the last frame, for its effects.
    fn seek(&mut self, frame: u64) -> Option<()> {
        let frame = frame.min(self.frames);
        let nearest = self.snapshots.range(..frame).next_back();
        let is_on_the_way = nearest.is_some_and(|(&start, _)| (start..frame).contains(&self.play.frame()));
        if !is_on_the_way {
            // Restarting forgets which effects have been reported.
            self.play.restart(&self.settings).ok()?;
            nearest.map_or(Ok(()), |(_, snapshot)| self.play.restore(snapshot)).ok()?;
        }
        while self.play.frame() < frame && self.play.outcome().is_none() {
            self.play.step(self.script.at(self.play.frame())).ok()?;
        }
        Some(())
    }
}
