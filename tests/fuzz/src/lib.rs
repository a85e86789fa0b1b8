//! What the targets share.

use std::io::Write;

use rulec_runtime::Game;

// The games of the stored result file and the stored replay. `run` writes them.
mod dice {
    include!("../target/dice.rs");
}
mod relay {
    include!("../target/relay.rs");
}

pub static DICE: &Game = &dice::GAME;
pub static RELAY: &Game = &relay::GAME;

/// Runs a command whose last argument is a file with this content. A failure must give a reason.
pub fn execute_on_file(game: &'static Game, command: &str, content: &[u8]) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(content).unwrap();
    let words = command.split(' ').map(AsRef::as_ref).chain([file.path().as_os_str()]);
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status = rulec_host::execute(game, words, &mut out, &mut err);
    assert!(status == 0 || !err.is_empty());
    for text in [out, err] {
        assert_harmless(&String::from_utf8(text).unwrap());
    }
}

/// Nothing in it may command a terminal.
pub fn assert_harmless(text: &str) {
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
}
