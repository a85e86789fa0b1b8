//! What `rulec dev` adds to the inspector: a game that changes at every save, and its faults and warnings.

use std::collections::BTreeMap;
use std::sync::mpsc::Receiver;

use rulec_runtime::Game;

use super::flags::DevFlags;
use super::session::Session;
use crate::failure::Result;
use crate::locale::translated;
use crate::parameters;
use crate::players::Entrant;
use crate::serve::routes::page::{Mode, Site};

/// A game's files as they were at one save.
pub struct Edition {
    /// `None` if the game was refused. The previous edition then goes on playing.
    pub game: Option<&'static Game>,
    /// The view's files, by the path at which the page asks for each.
    pub view_files: BTreeMap<String, Vec<u8>>,
    /// What keeps this edition from being played, as text with its source lines.
    pub faults: Option<String>,
    /// What `check` warns of, and which files are not served, as text like `faults`.
    pub warnings: Option<String>,
}

pub struct Workshop {
    pub editions: Receiver<Edition>,
    pub flags: DevFlags,
    pub site: Site,
    pub name: String,
    /// How many editions there have been.
    pub number: u64,
    pub faults: Option<String>,
    pub warnings: Option<String>,
}

impl Workshop {
    /// Puts the latest edition into `session`, if there is a new one. What goes wrong is also kept for the page.
    pub fn take_edition(&mut self, session: &mut Option<Session>) -> Result<()> {
        let Some(Edition { game, view_files, faults, warnings }) = self.editions.try_iter().last() else {
            return Ok(());
        };
        (self.number, self.faults, self.warnings) = (self.number + 1, faults, warnings);
        let Some(game) = game else { return Ok(()) };
        let game = self
            .adopt(game, session)
            .inspect_err(|failure| self.faults = Some(translated(format_args!("error: {failure}"))))?;
        let files = view_files.into_iter().map(|(path, content)| (path, content.into()));
        self.site.show(game, files, &self.name, Mode::Dev);
        Ok(())
    }

    fn adopt(&self, game: &'static Game, session: &mut Option<Session>) -> Result<&'static Game> {
        let game = parameters::apply(game, &self.flags.set.assignments()?)?;
        // The edit may have removed an opponent who was playing. Then the match starts afresh.
        if session.as_mut().is_none_or(|session| session.change_rules(game).is_err()) {
            let has_cpu = game.meta().opponents.as_ref().is_none_or(|opponents| !opponents.is_empty());
            let second = self.flags.p2.as_deref().unwrap_or(if has_cpu { "cpu:0" } else { "human" });
            *session = Some(self.new_session(game, self.flags.play.seed, [&self.flags.p1, second])?);
        }
        Ok(game)
    }

    pub fn new_session(&self, game: &'static Game, seed: u64, [first, second]: [&str; 2]) -> Result<Session> {
        let entrants = [Entrant::parse("--p1", first, game)?, Entrant::parse("--p2", second, game)?];
        let mut settings = self.flags.play.settings(entrants.map(Entrant::player), &self.flags.limits);
        (settings.seed, settings.visual_state) = (seed, true);
        settings.deal_delay = self.flags.deals.deal_delay;
        Session::live(game, settings, entrants, self.flags.play.max_frames)
    }
}
