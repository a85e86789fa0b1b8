//! `rulec dev`: reads the game and its view again at every save, and hands them to the inspector.

use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Error, Result};
use rulec_host::for_rulec::{self, DevFlags, Edition};
use rulec_runtime::{Game, Meta};
use rulec_transpiler::{Diagnostics, ViewListing, read_source};

use crate::game_file::GameFile;
use crate::terminal;
use crate::variant::Variant;
use crate::watch::{ensure_watchable, wait_for_change};

pub fn dev(path: &Path, flags: &DevFlags) -> Result<ExitCode> {
    GameFile::read(path)?;
    ensure_watchable(path)?;
    let (editions, received) = mpsc::channel();
    let (mut reader, game_path) =
        (Reader { parameters: flags.parameters(), editions, game: None }, path.to_owned());
    let mut seen = reader.read(path);
    // The thread ends with the process.
    thread::spawn(move || {
        loop {
            wait_for_change(&seen, || look(&game_path, reader.meta()));
            seen = reader.read(&game_path);
        }
    });
    Ok(for_rulec::dev(path, flags, received).into())
}

/// The game's text, and which files its view has.
type Seen = (Option<Vec<u8>>, Option<Result<ViewListing, String>>);

fn look(path: &Path, meta: Option<&Meta>) -> Seen {
    (read_source(path).ok(), meta.map(|meta| ViewListing::beside(path, meta)))
}

struct Reader {
    parameters: Vec<String>,
    editions: Sender<Edition>,
    /// The latest game that was accepted. Its `meta` names the sound files to watch.
    game: Option<&'static Game>,
}

impl Reader {
    fn meta(&self) -> Option<&'static Meta> {
        self.game.map(Game::meta)
    }

    /// Reads the game and sends it to the inspector. Returns the files as they were before that, so that a save during
    /// the reading still counts as a change.
    fn read(&mut self, path: &Path) -> Seen {
        let mut seen = look(path, self.meta());
        let edition = self.edition(path, &mut seen).unwrap_or_else(|error| {
            let faults = match error.downcast_ref::<Diagnostics>() {
                Some(diagnostics) => terminal::worded(diagnostics, false),
                None => format!("{}: {}", for_rulec::translated("error"), terminal::causes(&error)),
            };
            terminal::failure(&error);
            Edition { game: None, view_files: [].into(), faults: Some(faults), warnings: None }
        });
        // Sending fails only when the process is ending, so the error is ignored.
        let _ = self.editions.send(edition);
        seen
    }

    fn edition(&mut self, path: &Path, seen: &mut Seen) -> Result<Edition> {
        let file = GameFile::read(path)?.built_with(self.parameters.clone(), Variant::default());
        let (_, warnings) =
            rulec_transpiler::check_and_warn(&path.to_string_lossy(), &file.source, &file.options())?;
        let game = *self.game.insert(file.interpret()?.game);
        let listing = seen
            .1
            .insert(ViewListing::beside(path, game.meta()))
            .as_ref()
            .map_err(|cause| Error::msg(cause.clone()))?;
        let view_files = listing.read().map_err(Error::msg)?.0;
        let mut remarks = Vec::from_iter(
            listing.notes().iter().map(|note| for_rulec::translated(format_args!("note: {note}"))),
        );
        listing.notes().iter().for_each(|note| terminal::note(note));
        if warnings.faults().1 > 0 {
            terminal::warnings(&warnings);
            remarks.insert(0, terminal::worded(&warnings, false));
        }
        terminal::status("Loaded", path.display());
        Ok(Edition {
            game: Some(game),
            view_files,
            faults: None,
            warnings: (!remarks.is_empty()).then(|| remarks.join("\n\n")),
        })
    }
}
