//! Turns a game.js into a native program, doing only the steps whose results are not in the cache.

mod cache;
mod cargo;
mod libraries;

use std::path::PathBuf;

use anyhow::{Context, Result};
use rulec_transpiler::Copies;

use self::cache::{Cache, Key};
use self::libraries::{COMPILER_DIGEST, LIBRARIES_DIGEST, LOCKFILE};
use crate::game_file::GameFile;
use crate::terminal;
use crate::variant::Variant;

/// The path of the game's program in the cache.
pub fn program(game: &GameFile) -> Result<PathBuf> {
    let cache = Cache::locate()?;
    let flags = cargo::rustc_flags();
    let key_for = |copies| {
        let (name, choices) =
            (game.name(), format!("{:?} {:?}", game.parameters, Variant { copies, ..game.variant.clone() }));
        Key::of(&[COMPILER_DIGEST.as_bytes(), &flags, name.as_bytes(), choices.as_bytes(), &game.source])
    };
    let source_key = key_for(game.variant.copies);
    // A program with both copies of the code can do whatever one with a single copy can.
    if let Some(program) = cache.find(source_key).or_else(|| cache.find(key_for(Copies::Both))) {
        return Ok(program);
    }

    let compiled = game.compile()?;
    let package = cargo::Package::new(&compiled);
    let locked = cache.lock().with_context(|| cache.trouble())?;
    // Another rulec may have built the same Rust: one of another version, or the one just waited for.
    let rust_key = Key::of(&[LIBRARIES_DIGEST.as_bytes(), LOCKFILE, &flags, &package.content()]);
    let program = match cache.find(rust_key) {
        Some(program) => program,
        None => {
            terminal::status("Building", game.path.display());
            let folder = locked.build_folder().with_context(|| cache.trouble())?;
            if !folder.exists() {
                terminal::note("the first build also compiles the runtime, which takes a minute or two");
            }
            let manifest = package.write(&folder).with_context(|| cache.trouble())?;
            let built = package.build(&manifest, locked.share()?)?;
            locked.keep(rust_key, &built).with_context(|| cache.trouble())?
        }
    };
    locked.keep(source_key, &program).with_context(|| cache.trouble())
}

pub fn cache_folder() -> Result<PathBuf> {
    Ok(Cache::locate()?.root().to_owned())
}

/// Waits for any build that is running, and gives the folder.
pub fn clear_cache() -> Result<PathBuf> {
    let cache = Cache::locate()?;
    if cache.root().exists() {
        cache.lock().and_then(|locked| locked.clear()).with_context(|| cache.trouble())?;
    }
    Ok(cache.root().to_owned())
}
