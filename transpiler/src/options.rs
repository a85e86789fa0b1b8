//! What a caller can ask of the transpiler.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::passes;
use crate::view_files::ViewFiles;

/// How to check and compile a game.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub(crate) portable: bool,
    pub(crate) parameters: BTreeSet<String>,
    /// By slot, the name and the bytes of each file whose `bot` is a guest.
    pub(crate) guests: BTreeMap<String, (String, Vec<u8>)>,
    pub(crate) passes: passes::Passes,
    pub(crate) profile: bool,
    pub(crate) verifies: bool,
    pub(crate) copies: Copies,
    pub(crate) view_files: Arc<ViewFiles>,
    /// The folder that holds the copies of the view's files, relative to the file with the game's Rust.
    pub(crate) view_folder: String,
}

/// Which copies of a game's code a program holds.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Copies {
    #[default]
    Both,
    /// Only the fast copy. No match may ask for a checked heap, so the program cannot be a server.
    OnlyFast,
    /// Only the checked copy. Every match of the program has a checked heap.
    OnlyChecked,
}

impl Options {
    /// Whether to refuse what rulec accepts but vsbox may not: the extensions, and the members and call
    /// forms that vsbox's guide does not have. Off by default.
    #[must_use]
    pub fn portable(mut self, portable: bool) -> Self {
        self.portable = portable;
        self
    }

    /// Makes a top-level number, string or boolean a parameter, which the runtime's `Game::with_parameters` can
    /// set. What depends on it is computed at start-up, and so is not optimised as a constant.
    #[must_use]
    pub fn parameter(mut self, name: &str) -> Self {
        self.parameters.insert(name.to_owned());
        self
    }

    /// Adds another file's `bot` as a guest, which a command seats by the flag named `slot`, such as `p2`. A parameter
    /// with a name such as `p2:DEPTH` belongs to that file. If the slot has no file, it belongs to a copy of the game's
    /// own `bot`.
    #[doc(hidden)]
    #[must_use]
    pub fn guest(mut self, slot: &str, file_name: &str, source: &[u8]) -> Self {
        self.guests.insert(slot.into(), (file_name.into(), source.into()));
        self
    }

    /// Switches off the optimisation of this name, or `all` of them. The names may change in any release.
    #[doc(hidden)]
    pub fn without_pass(mut self, name: &str) -> Result<Self, String> {
        self.passes.disable(name).map(|()| self)
    }

    /// The names that [`Options::without_pass`] accepts.
    #[doc(hidden)]
    pub fn pass_names() -> impl Iterator<Item = &'static str> {
        passes::NAMES.iter().map(|&(_, name)| name)
    }

    /// Runs the verifier after each pass, and panics if that finds a fault in the compiler.
    #[doc(hidden)]
    #[must_use]
    pub fn verify(mut self) -> Self {
        self.verifies = true;
        self
    }

    /// Leaves out a copy of the code that the program will not run, which halves the time to build it.
    #[doc(hidden)]
    #[must_use]
    pub fn copies(mut self, copies: Copies) -> Self {
        self.copies = copies;
        self
    }

    /// Puts these files into the game. Its Rust then needs [`ViewFiles::write_copies`] in `folder`, beside it.
    #[doc(hidden)]
    #[must_use]
    pub fn view_files(mut self, files: Arc<ViewFiles>, folder: &str) -> Self {
        (self.view_files, self.view_folder) = (files, folder.into());
        self
    }

    /// Makes the game count what each line spends, for `bench --profile`. It is then not optimised.
    #[doc(hidden)]
    #[must_use]
    pub fn profile(mut self) -> Self {
        self.profile = true;
        self
    }
}
