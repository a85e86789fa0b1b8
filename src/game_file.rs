//! A game.js named on the command line.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use rulec_transpiler::{Checked, Compiled, Diagnostics, MAX_SOURCE_BYTES, Options};

use crate::variant::Variant;

pub struct GameFile<'a> {
    pub path: &'a Path,
    pub source: Vec<u8>,
    /// The constants that the program can set.
    pub parameters: BTreeSet<String>,
    pub variant: Variant,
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
        // One byte past the limit is enough for the transpiler to refuse a file, even an endless one.
        let mut source = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut source))
            .with_context(|| format!("cannot read {}", path.display()))?;
        if source.starts_with(br#"{"format":"rulec-"#) {
            bail!("{} is not a game; name the game's file first, and this one after it", path.display());
        }
        Ok(Self { path, source, parameters: BTreeSet::new(), variant: Variant::default() })
    }

    pub fn with_parameters(self, names: impl IntoIterator<Item = String>) -> Self {
        Self { parameters: names.into_iter().collect(), ..self }
    }

    pub fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// What compiled code calls the file. It has no folders, because source and programs get shared.
    pub fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    pub fn check(&self, options: &Options) -> Result<Checked, Diagnostics> {
        rulec_transpiler::check(&self.path.to_string_lossy(), &self.source, options)
    }

    pub fn compile(&self) -> Result<Compiled, Diagnostics> {
        let options = self.parameters.iter().map(String::as_str).fold(Options::default(), Options::parameter);
        let options = self.variant.apply(options);
        // A refusal is worded again with the whole path, which an editor can open.
        rulec_transpiler::compile(&self.name(), &self.source, &options)
            .map_err(|diagnostics| self.check(&options).err().unwrap_or(diagnostics))
    }
}
