//! What `check` accepts and refuses, and what it says.

mod engine;
mod files;
mod folders;
mod limits;
mod notes;

use rulec_transpiler::{Checked, Diagnostics, Options, check};

/// Adds the required entry points that `code` does not have, after it so that its lines keep their numbers.
fn game(code: &str) -> String {
    let missing =
        ["setup", "tick", "bot"].into_iter().filter(|name| !code.contains(&format!("function {name}(")));
    missing.fold(code.to_string(), |game, name| format!("{game}\nfunction {name}(g) {{}}"))
}

fn checked(source: impl AsRef<[u8]>) -> Result<Checked, Diagnostics> {
    check("game.js", source.as_ref(), &Options::default())
}

#[track_caller]
fn refusal(source: impl AsRef<[u8]>) -> String {
    checked(source).expect_err("the game should be refused").to_string()
}

#[track_caller]
fn assert_one_fault(source: impl AsRef<[u8]>, words: &str) {
    let message = refusal(source);
    assert!(message.contains(words) && message.matches("game.js:").count() == 1, "{message}");
}
