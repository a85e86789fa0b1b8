//! Who runs a command: a process, which has signals and a terminal, or Rust code, which has neither.

use std::env;

use crate::text::printable;

/// In which `rulec` passes on the game's path as it was typed.
pub const GAME_PATH_VARIABLE: &str = "RULEC_GAME_PATH";

pub struct Caller {
    pub is_process: bool,
    program: String,
    /// It follows the subcommand, as in `rulec run game.js`.
    game_path: Option<String>,
}

impl Caller {
    pub fn process() -> Caller {
        let game_path = env::var_os(GAME_PATH_VARIABLE).map(|path| path.to_string_lossy().into_owned());
        let own_name = env::args_os().next().unwrap_or_default().to_string_lossy().into_owned();
        let program = if game_path.is_some() { "rulec".into() } else { own_name };
        Caller { is_process: true, program, game_path }
    }

    pub fn library() -> Caller {
        Caller { is_process: false, program: "game".into(), game_path: None }
    }

    /// What to type into a POSIX shell for another command of the same program.
    pub fn command_line(&self, subcommand: &str, flags: &[String]) -> String {
        let words = [self.program.as_str(), subcommand].into_iter().chain(self.game_path.as_deref());
        words.chain(flags.iter().map(String::as_str)).map(quoted).collect::<Vec<_>>().join(" ")
    }
}

fn quoted(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./:=+,@".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", printable(word).replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_the_words_back() {
        let caller =
            Caller { is_process: true, program: "rulec".into(), game_path: Some("my game.js".into()) };
        let line = caller.command_line("run", &["--set".into(), "PLAN=it's $5".into()]);
        assert_eq!(line, r"rulec run 'my game.js' --set 'PLAN=it'\''s $5'");
    }
}
