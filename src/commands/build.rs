//! `rulec build`: copies the game's program out of the cache.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use rulec_web::MODULE_FILE;

use crate::game_file::GameFile;
use crate::output_file::OutputFile;
use crate::{native, terminal};

pub fn build(mut game: GameFile, output: Option<PathBuf>, with_module: bool) -> Result<()> {
    let output = output.unwrap_or_else(|| game.path.file_stem().unwrap_or_default().into());
    let output = with_suffix(output, std::env::consts::EXE_SUFFIX);
    let cannot_write = || format!("cannot write the program to {}", output.display());
    let file = OutputFile::new(&output, game.path).with_context(cannot_write)?;
    if with_module {
        let module = native::module(&game)?;
        Arc::make_mut(&mut game.view_files).0.insert(MODULE_FILE.into(), module);
    }
    let program = native::program(&game)?;
    let copy = || file.replace(&fs::read(&program)?, fs::metadata(&program)?.permissions());
    copy().with_context(cannot_write)?;
    terminal::status("Built", output.display());
    Ok(())
}

/// Windows starts a program only if its name ends in `.exe`.
fn with_suffix(mut path: PathBuf, suffix: &str) -> PathBuf {
    if !path.is_dir() && !path.to_string_lossy().to_ascii_lowercase().ends_with(suffix) {
        path.as_mut_os_string().push(suffix);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_gets_the_systems_suffix_once() {
        for (given, written) in [("duel", "duel.exe"), ("duel-1.2", "duel-1.2.exe"), ("duel.EXE", "duel.EXE")]
        {
            assert_eq!(with_suffix(given.into(), ".exe"), PathBuf::from(written));
            assert_eq!(with_suffix(given.into(), ""), PathBuf::from(given));
        }
    }
}
