//! What the `rulec` command needs besides [`main`](crate::main). Any of it may change in any release.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use rulec_runtime::private::Console;
use rulec_runtime::{Game, Player};

use crate::caller::Caller;
pub use crate::caller::{GAME_PATH_VARIABLE, RULEC_PATH_VARIABLE};
pub use crate::command::grammar;
use crate::failure::tell_as_is;
#[cfg(feature = "server")]
pub use crate::inspector::{DevFlags, Edition};
pub use crate::locale::{
    choose as choose_language, flag as language_flag, language, translated, translated_lines,
    variable as language_variable,
};
pub use crate::players::split_file;
pub use crate::sim::BASELINE_PREFIX;
pub use crate::verify::VerifyFlags;
use crate::{commentary, players, verify};

/// Does what [`main`](crate::main) does, in the process of `rulec`. `words` are the command line without the game.
pub fn interpret(game: &'static Game, game_path: &Path, words: Vec<OsString>) -> u8 {
    crate::dispatch(game, words, &Caller::rulec(game_path), &mut io::stdout().lock(), &mut io::stderr())
}

/// `game` is interpreted, and `program` is the same game compiled. Gives the exit status.
pub fn verify(game: &'static Game, game_path: &Path, program: &Path, flags: &VerifyFlags) -> u8 {
    let (out, err) = (&mut io::stdout().lock(), &mut io::stderr());
    crate::conclude(verify::verify(game, program, flags, &Caller::rulec(game_path), out, err), out, err)
}

/// Serves the inspector until Ctrl-C, on the latest of `editions`. Gives the exit status.
#[cfg(feature = "server")]
pub fn dev(game_path: &Path, flags: &DevFlags, editions: std::sync::mpsc::Receiver<Edition>) -> u8 {
    let out = &mut io::stdout();
    crate::conclude(
        crate::inspector::dev(editions, flags, &Caller::rulec(game_path), out),
        out,
        &mut io::stderr(),
    )
}

/// Prints the calls of `console.log` that a game made while its top level ran.
pub fn print_top_level(console: &Console) {
    if !console.calls.is_empty() {
        tell_as_is(&mut io::stderr(), commentary::console_lines(console, "top level"));
    }
}

/// Reads `human`, `cpu:INDEX` or `cpu:NAME`, or says what is wrong with it.
pub fn read_seat(text: &str, game: &Game) -> Result<Player, String> {
    players::parse("the seat", text, game).map_err(|failure| failure.to_string())
}

/// The files of a static site by their paths, and what its game.json says. `files` are the view's, and the module.
#[cfg(feature = "server")]
pub fn static_site(game: &Game, game_path: &Path, mut files: Files) -> (Files, serde_json::Value) {
    use crate::serve::routes::page::{API_FILES, CATALOGUE, FILES, Mode, describe};
    let hashes = files.iter().map(|(path, content)| (&**path, xxhash_rust::xxh3::xxh3_64(content))).collect();
    let about = describe(game, hashes, &Caller::rulec(game_path).game_name(game.file_name()), Mode::Static);
    // Without this file, an older Node.js does not take match.js for an ES module.
    let package = ("package.json", "{ \"type\": \"module\" }\n");
    files.extend(
        FILES.iter().chain(API_FILES).chain([&package]).map(|&(path, text)| (path.into(), text.into())),
    );
    files.insert(CATALOGUE.into(), crate::locale::for_the_page().into());
    (files, about)
}

/// Files' contents by their paths.
pub type Files = std::collections::BTreeMap<String, Vec<u8>>;
