//! Turns a game.js into a native program or a WebAssembly module, doing only the steps whose results are not in the cache.

mod cache;
mod cargo;
mod libraries;
mod toolchain;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use self::cache::{Cache, Key};
pub use self::cargo::is_installed as has_cargo;
use self::libraries::{COMPILER_DIGEST, LIBRARIES_DIGEST, LOCKFILE};
use self::toolchain::Toolchain;
use crate::game_file::GameFile;
use crate::terminal;
use crate::variant::{Extent, Variant};

/// The path of the game's program, if the cache has one already.
pub fn built_program(game: &GameFile) -> Option<PathBuf> {
    let cache = Cache::locate().ok()?;
    game.variant.extent.substitutes().iter().find_map(|&extent| cache.find(source_key(game, extent, &cache)))
}

fn toolchain(cache: &Cache) -> Toolchain {
    Toolchain::in_folder(cache.root().ancestors().last().unwrap_or(cache.root()))
}

/// The user's settings for cargo, and the version of rustc. They are asked for once, since rustc takes a moment to answer.
fn builder(cache: &Cache) -> &'static (Vec<u8>, Vec<u8>) {
    static BUILDER: OnceLock<(Vec<u8>, Vec<u8>)> = OnceLock::new();
    BUILDER.get_or_init(|| {
        let toolchain = toolchain(cache);
        // If Rust is not installed, use the version of the latest build, so that the programs in the cache are still
        // found.
        let version = toolchain.ask_rustc(&["-vV"]).unwrap_or_else(|| cache.last_rustc());
        (toolchain.settings, version)
    })
}

fn source_key(game: &GameFile, extent: Extent, cache: &Cache) -> Key {
    let view_files = Vec::from_iter(game.view_files.copies().filter(|_| extent.has_server()));
    let choices = format!(
        "{:?} {:?} {:?} {view_files:?}",
        game.parameters,
        game.guests,
        Variant { extent, ..game.variant.clone() }
    );
    let ((settings, rustc), name) = (builder(cache), game.name());
    Key::of(&[COMPILER_DIGEST.as_bytes(), settings, rustc, name.as_bytes(), choices.as_bytes(), &game.source])
}

/// The path of the game's program in the cache, where it is built if need be.
pub fn program(game: &GameFile) -> Result<PathBuf> {
    if let Some(program) = built_program(game) {
        return Ok(program);
    }
    let cache = Cache::locate()?;
    let (settings, rustc) = builder(&cache);
    let compiled = game.compile()?;
    if game.variant.extent == Extent::Module {
        cargo::require_wasm_target(&toolchain(&cache))?;
    }
    let package = cargo::Package::new(&compiled, game.variant.extent);
    let locked = cache.lock().with_context(|| cache.trouble())?;
    // The same Rust may have been built already, by another version of rulec or by the process that just held the lock.
    let rust_key = Key::of(&[LIBRARIES_DIGEST.as_bytes(), LOCKFILE, settings, rustc, &package.content()]);
    let program = match cache.find(rust_key) {
        Some(program) => program,
        None => {
            terminal::status("Building", game.path.display());
            let folder = locked.build_folder().with_context(|| cache.trouble())?;
            if !folder.exists() {
                terminal::note("the first build also compiles the runtime, which takes a minute or so");
            }
            let manifest = package.write(&folder, &game.view_files).with_context(|| cache.trouble())?;
            let built = package.build(&manifest, locked.share()?)?;
            locked.keep(rust_key, &built).with_context(|| cache.trouble())?
        }
    };
    if game.variant.extent == Extent::Whole {
        // Keep the program under a second key too, so that a command that does not need the view finds it without
        // reading the view's files.
        locked
            .keep(source_key(game, Extent::WithReport, &cache), &program)
            .with_context(|| cache.trouble())?;
    }
    locked.set_last_rustc(rustc).with_context(|| cache.trouble())?;
    locked.keep(source_key(game, game.variant.extent, &cache), &program).with_context(|| cache.trouble())
}

/// The game as WebAssembly, with a stamp by which a server checks that the module is of its own game.
pub fn module(game: &GameFile) -> Result<Vec<u8>> {
    let variant = Variant { extent: Extent::Module, is_profiled: false, ..game.variant.clone() };
    let game = GameFile { variant, view_files: Arc::default(), ..game.clone() };
    let path = program(&game)?;
    let module = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok([module, rulec_web::stamp(game.interpret()?.game)].concat())
}

/// The path of a file in the cache that holds the game's [`module`].
pub fn module_file(game: &GameFile) -> Result<PathBuf> {
    let (module, cache) = (module(game)?, Cache::locate()?);
    let key = Key::of(&[&module]);
    let keep = || {
        let mut file = tempfile::NamedTempFile::new()?;
        file.write_all(&module)?;
        cache.lock()?.keep(key, file.path())
    };
    cache.find(key).map_or_else(keep, Ok).with_context(|| cache.trouble())
}

pub fn cache_folder() -> Result<PathBuf> {
    Ok(Cache::locate()?.root().to_owned())
}

/// Waits for any running build to finish, clears the cache, and returns its folder.
pub fn clear_cache() -> Result<PathBuf> {
    let cache = Cache::locate()?;
    if cache.root().exists() {
        cache.lock().and_then(|locked| locked.clear()).with_context(|| cache.trouble())?;
    }
    Ok(cache.root().to_owned())
}
