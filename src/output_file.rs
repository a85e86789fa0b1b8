//! The file that `-o` names.

use std::fs::{self, Permissions};
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

pub struct OutputFile<'path> {
    path: &'path Path,
    folder: &'path Path,
}

impl<'path> OutputFile<'path> {
    /// Checks the path for the usual mistakes now, because the build that follows may take a minute.
    pub fn new(path: &'path Path, game: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "it is a folder; name a file with -o");
        ensure!(path.is_file() || !path.exists(), "it is not a regular file");
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let is_the_game = fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(game).ok() == Some(path));
        ensure!(!is_the_game, "it is the game itself; name another file with -o");
        Ok(OutputFile { path, folder })
    }

    /// Replaces the file atomically, so that it is never half written, and so that the old program may be running
    /// meanwhile.
    pub fn replace(&self, content: &[u8], permissions: Permissions) -> Result<()> {
        let mut partial = tempfile::Builder::new().prefix(".rulec").tempfile_in(self.folder)?;
        partial.write_all(content)?;
        partial.as_file().set_permissions(permissions)?;
        partial.persist(self.path).map_err(|failure| failure.error)?;
        Ok(())
    }
}
