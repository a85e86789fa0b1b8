//! The hidden methods of `Match` that rulec's own tools use: the interpreter, a game's tests, `sim`, the server and
//! the inspector.

use super::Match;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Error;
use crate::json::Json;
use crate::progress::EntryPoint;
use crate::settings::Settings;
use crate::sink::{EffectSink, Listener};

#[doc(hidden)]
impl Match {
    /// The calls and the values with which an interpreted game has just failed. A compiled game gives `None`.
    /// The text may show hidden cards.
    pub fn explanation(&self) -> Option<String> {
        Some(self.game.compiled.interpreter?.explain(&self.context))
    }

    /// Runs `visualState` on the state that `setup` has left, so that a countdown has a picture. A match does not
    /// normally call it at that point, so this call must not affect the match: it prints nothing, and if it fails,
    /// the match goes on and this returns `None`.
    pub fn preview(&mut self) -> Option<Json> {
        let (visual_state, cx) = (self.rules.visual_state.as_ref()?, &mut self.context);
        let (entry, console) = (std::mem::replace(&mut cx.entry, EntryPoint::VisualState), cx.console.take());
        cx.enter_view();
        let view = (visual_state.call)(&mut Budget::default(), cx).map_err(|stop| cx.take_error(stop));
        (cx.entry, cx.console) = (entry, console);
        cx.kept.clear();
        view.ok().map(|view| Json::of(view, cx))
    }

    /// Changes [`Settings::visual_state`] for the frames that follow.
    pub fn set_visual_state(&mut self, runs: bool) {
        self.runs_visual_state = runs && self.game.has_visual_state();
    }

    /// What each seat last gave `tick`, if it has given anything since this was last called: a person's input, a
    /// pick, or the result of `bot`. Nothing is recorded until the first call.
    pub fn take_received(&mut self) -> [Option<Json>; 2] {
        self.received.replace([None, None]).unwrap_or_default()
    }

    /// From the next start on, effects go to `sink` and not to [`Match::effects`], if the settings ask for effects.
    pub fn set_effect_sink(&mut self, sink: Box<dyn EffectSink>) {
        self.context.listener = Some(Listener::new(sink));
    }

    pub fn effect_sink(&mut self) -> Option<&mut dyn EffectSink> {
        Some(&mut *self.context.listener.as_mut()?.sink)
    }

    /// Returns the context with the permissions of `tick`, so that a game's test can run code in it.
    pub fn context_for_test(&mut self) -> &mut Context {
        self.context.entry = EntryPoint::Tick;
        self.context.enter_rules();
        &mut self.context
    }

    /// The same as [`Match::restart`], but the values that a test holds stay valid.
    pub fn restart_for_test(&mut self, settings: &Settings) -> Result<(), Error> {
        super::check_settings(self.game, settings)?;
        self.begin(settings);
        Ok(())
    }
}
