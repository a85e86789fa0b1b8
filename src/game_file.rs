//! A game.js named on the command line.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Error, Result, bail};
use rulec_transpiler::{
    Checked, Compiled, Diagnostics, Interpreted, Options, ViewFiles, ViewListing, read_source,
};

use crate::terminal;
use crate::variant::Variant;

/// Where a game's Rust expects the copies of its view's files, beside itself.
pub const VIEW_FOLDER: &str = "view";

#[derive(Clone)]
pub struct GameFile<'a> {
    pub path: &'a Path,
    pub source: Vec<u8>,
    /// The constants that the program can set.
    pub parameters: BTreeSet<String>,
    /// By slot, the name and the source of each other file whose `bot` can be seated.
    pub guests: BTreeMap<String, (String, Vec<u8>)>,
    pub variant: Variant,
    /// The files of the view. They are read only for a program with the server, since only that has the page.
    pub view_files: Arc<ViewFiles>,
}

impl<'a> GameFile<'a> {
    pub fn read(path: &'a Path) -> Result<Self> {
        if path.is_dir() {
            bail!(
                "{} is a folder; name the game's file, such as {}",
                path.display(),
                path.join("game.js").display()
            );
        }
        let source = read_source(path).with_context(|| format!("cannot read {}", path.display()))?;
        if source.starts_with(br#"{"format":"rulec-"#) {
            bail!("{} is not a game; name the game's file first, and this one after it", path.display());
        }
        Ok(Self {
            path,
            source,
            parameters: BTreeSet::new(),
            guests: BTreeMap::new(),
            variant: Variant::default(),
            view_files: Arc::default(),
        })
    }

    pub fn built_with(self, parameters: impl IntoIterator<Item = String>, variant: Variant) -> Self {
        Self { parameters: parameters.into_iter().collect(), variant, ..self }
    }

    /// Also reads these files, each for its slot.
    pub fn with_guests(mut self, files: impl IntoIterator<Item = (String, String)>) -> Result<Self> {
        for (slot, name) in files {
            let source = GameFile::read(name.as_ref())?.source;
            self.guests.insert(slot, (name, source));
        }
        Ok(self)
    }

    /// Also reads view.js and the files that go with it, and tells the user of any that are left out.
    pub fn with_view(self) -> Result<Self> {
        let listing = ViewListing::beside(self.path, self.interpret()?.game.meta()).map_err(Error::msg)?;
        listing.notes().iter().for_each(|note| terminal::note(note));
        Ok(Self { view_files: Arc::new(listing.read().map_err(Error::msg)?), ..self })
    }

    /// The file's name as compiled code gives it. The folders are left out, because generated source and programs get
    /// shared.
    pub fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    pub fn check(&self, options: &Options) -> Result<Checked, Diagnostics> {
        rulec_transpiler::check(&self.path.to_string_lossy(), &self.source, options)
    }

    pub fn options(&self) -> Options {
        let options = Options::default().view_files(Arc::clone(&self.view_files), VIEW_FOLDER);
        let options = self
            .guests
            .iter()
            .fold(options, |options, (slot, (name, source))| options.guest(slot, name, source));
        self.variant.apply(self.parameters.iter().map(String::as_str).fold(options, Options::parameter))
    }

    pub fn lowered_ir(&self) -> Result<String, Diagnostics> {
        rulec_transpiler::lowered_ir(&self.path.to_string_lossy(), &self.source, &self.options().verify())
    }

    pub fn interpret(&self) -> Result<Interpreted, Diagnostics> {
        let options = self.options();
        rulec_transpiler::interpret(&self.name(), &self.source, &options)
            .map_err(|diagnostics| self.check(&options).err().unwrap_or(diagnostics))
    }

    pub fn compile(&self) -> Result<Compiled, Diagnostics> {
        let options = self.options();
        // If the game is refused, the faults are produced again with the whole path, which an editor can open.
        rulec_transpiler::compile(&self.name(), &self.source, &options)
            .map_err(|diagnostics| self.check(&options).err().unwrap_or(diagnostics))
    }
}
