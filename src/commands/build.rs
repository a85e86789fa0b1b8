//! `rulec build`: a copy of the game's program, out of the cache.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use rulec_web::MODULE_FILE;

use crate::game_file::GameFile;
use crate::output_file::OutputFile;
use crate::{native, terminal};

pub fn build(mut game: GameFile, output: Option<PathBuf>, with_module: bool) -> Result<()> {
    let output = output.unwrap_or_else(|| {
        let mut name = game.path.file_stem().unwrap_or_default().to_owned();
        name.push(std::env::consts::EXE_SUFFIX);
        name.into()
    });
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
