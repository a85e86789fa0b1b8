//! Compiles a game from a crate's build script.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs, process};

use crate::{Options, ViewFiles, ViewListing, read_source};

/// The names that this build script has used.
static NAMES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Compiles the game at `path`, so that `rulec_runtime::include_game!(name)` declares it as a module.
///
/// Call it from `build.rs`, once for each game. `name` is a Rust identifier, and `path` is relative to the
/// crate's `Cargo.toml`. Cargo runs the script again only when the game changes.
///
/// The program also gets the game's `view.js`, `assets` and sound files, for the server's page.
///
/// If the game is refused or cannot be read, this prints why and ends the script, which fails the build.
///
/// ```no_run
/// rulec_transpiler::build::compile_game("duel", "game.js");
/// ```
pub fn compile_game(name: &str, path: impl AsRef<Path>) {
    compile_game_with(name, path, &Options::default());
}

/// The same as [`compile_game`], with options such as [`Options::parameter`].
pub fn compile_game_with(name: &str, path: impl AsRef<Path>, options: &Options) {
    if let Err(message) = try_compile_game(name, path.as_ref(), options) {
        eprintln!("{message}");
        process::exit(1);
    }
}

fn try_compile_game(name: &str, path: &Path, options: &Options) -> Result<(), String> {
    let folder =
        env::var_os("OUT_DIR").ok_or("error: call compile_game from build.rs: OUT_DIR is not set")?;
    claim(name)?;
    println!("cargo::rerun-if-changed={}", path.display());
    let (folder, copies) = (PathBuf::from(folder), format!("rulec-{name}-view"));
    let (shown, source) = read(path)?;
    let view = Arc::new(view_files(path, &shown, &source, &folder)?);
    let options = options.clone().view_files(Arc::clone(&view), &copies);
    let rust = crate::compile(&shown, &source, &options).map_err(|faults| faults.to_string())?.rust;
    let output = folder.join(format!("rulec-{name}.rs"));
    // An untouched file spares the crate a rebuild when another of the script's inputs changes.
    if fs::read(&output).is_ok_and(|old| old == rust.as_bytes()) {
        return Ok(());
    }
    let written = view.write_copies(&folder.join(copies)).and_then(|()| fs::write(&output, rust));
    written.map_err(|error| format!("error: cannot write {}: {error}", output.display()))
}

/// Also tells cargo to watch them.
fn view_files(game: &Path, shown: &str, source: &[u8], out_folder: &Path) -> Result<ViewFiles, String> {
    let interpreted =
        crate::interpret(shown, source, &Options::default()).map_err(|faults| faults.to_string())?;
    let listing =
        ViewListing::beside(game, interpreted.game.meta()).map_err(|cause| format!("error: {cause}"))?;
    // A crate without a view most likely has no page either, and should not be warned of a missing sound at every build.
    if game.with_file_name("view.js").exists() {
        listing.notes().iter().for_each(|note| println!("cargo::warning={note}"));
    }
    // Cargo cannot wait for a file to appear, but it can watch a whole folder, unless its own work goes there.
    let folder = game.with_file_name(".").canonicalize().ok();
    let folder =
        folder.filter(|folder| !out_folder.starts_with(folder) && !folder.join("Cargo.toml").exists());
    let watched = folder.or(Some(game.with_file_name("assets")).filter(|assets| assets.is_dir()));
    for path in listing.paths().chain(watched.as_deref()) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    listing.read().map_err(|cause| format!("error: {cause}"))
}

fn claim(name: &str) -> Result<(), String> {
    if !syn::parse_str::<syn::Ident>(name).is_ok_and(|identifier| identifier == name) {
        return Err(format!(
            "error: {name:?} cannot name a game's module: use a Rust identifier, such as `duel`"
        ));
    }
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if names.iter().any(|used| used == name) {
        return Err(format!(
            "error: two games are named `{name}`: give each call of compile_game its own name"
        ));
    }
    names.push(name.to_owned());
    Ok(())
}

/// Gives what the program calls the game, and its bytes.
fn read(path: &Path) -> Result<(String, Vec<u8>), String> {
    let source =
        read_source(path).map_err(|error| format!("error: cannot read {}: {error}", path.display()))?;
    // The name ends up in the program, where this machine's folders have no place.
    let shown = path.file_name().filter(|_| path.is_absolute()).unwrap_or(path.as_os_str()).to_string_lossy();
    Ok((shown.into_owned(), source))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_an_identifier() {
        for name in ["", "air-hockey", "../duel", "type", " duel", "1st"] {
            assert!(claim(name).is_err_and(|message| message.contains("use a Rust identifier")), "{name:?}");
        }
    }

    #[test]
    fn a_name_is_used_once() {
        assert_eq!(claim("duel"), Ok(()));
        assert!(claim("duel").is_err_and(|message| message.contains("two games are named `duel`")));
    }

    #[test]
    fn an_unreadable_game_is_named() {
        let message = read(Path::new("absent/game.js")).unwrap_err();
        assert!(message.starts_with("error: cannot read absent/game.js: "), "{message}");
    }
}
