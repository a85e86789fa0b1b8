//! Finds the game's WebAssembly, which the page needs under `--predict`.

use std::fs;
use std::path::Path;

use axum::body::Bytes;
use rulec_runtime::Game;
use rulec_web::{MODULE_FILE, stamp};

use crate::failure::Failure;

/// The game as WebAssembly: from `path`, or else from inside this program.
pub fn read_module(game: &Game, path: Option<&Path>) -> Result<Bytes, Failure> {
    let Some(path) = path else {
        let inside = game.compiled().view_files.iter().find(|(name, _)| *name == MODULE_FILE);
        let cure = "--predict needs the game as WebAssembly, which this program lacks. Build the program with \
                    `rulec build --predict`, or give --module the game.wasm that `rulec build --web DIR` writes";
        return inside
            .map(|(_, module)| Bytes::from_static(module))
            .ok_or_else(|| Failure::Refusal(cure.into()));
    };
    let refuse =
        |cause: &str| Failure::Refusal(format!("cannot use {} as --module: {cause}", path.display()));
    if path.exists() && !path.is_file() {
        return Err(refuse("it is not a file; name the game.wasm that `rulec build --web DIR` writes"));
    }
    let module = fs::read(path).map_err(|error| refuse(&error.to_string()))?;
    if !module.ends_with(&stamp(game)) {
        return Err(refuse(
            "it was not built from this game.js, by this rulec and with the same --parameter flags; \
             build it again with `rulec build --web DIR`",
        ));
    }
    Ok(module.into())
}
