//! Who runs a command: a process, which has signals and a terminal, or Rust code, which has neither.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use crate::text::printable;

/// The environment variable in which `rulec` passes on the game's path as it was typed.
pub const GAME_PATH_VARIABLE: &str = "RULEC_GAME_PATH";
/// The environment variable in which `rulec` passes on its own path, if it could play the same match again with the
/// interpreter.
pub const RULEC_PATH_VARIABLE: &str = "RULEC_PROGRAM_PATH";

pub struct Caller {
    pub is_process: bool,
    program: String,
    /// The game's path, which follows the subcommand in a command line such as `rulec run game.js`.
    game_path: Option<String>,
    /// The paths of `rulec` and of the game, for a compiled program that wants an error explained.
    pub interpreter: Option<(OsString, OsString)>,
}

impl Caller {
    pub fn process() -> Caller {
        let Some(game_path) = env::var_os(GAME_PATH_VARIABLE) else {
            let program = env::args_os().next().unwrap_or_default().to_string_lossy().into_owned();
            return Caller { is_process: true, program, ..Caller::library() };
        };
        let caller = Caller::rulec(game_path.as_ref());
        Caller { interpreter: env::var_os(RULEC_PATH_VARIABLE).zip(Some(game_path)), ..caller }
    }

    pub fn rulec(game_path: &Path) -> Caller {
        let game_path = Some(game_path.to_string_lossy().into_owned());
        Caller { is_process: true, program: "rulec".into(), game_path, interpreter: None }
    }

    pub fn library() -> Caller {
        Caller { is_process: false, program: "game".into(), game_path: None, interpreter: None }
    }

    /// What to type into a POSIX shell for another command of the same program.
    pub fn command_line(&self, subcommand: &str, flags: &[String]) -> String {
        shell_line([self.program.as_str(), subcommand].into_iter().chain(self.game_path.as_deref()), flags)
    }

    /// What to call the game where its view gives no title. Most are named game.js, so their folders say more.
    #[cfg(any(feature = "server", feature = "report"))]
    pub fn game_name(&self, file_name: &str) -> String {
        let typed = self.game_path.as_ref().and_then(|path| std::path::absolute(path).ok());
        let path = typed.as_deref().unwrap_or(file_name.as_ref());
        let names =
            [path.file_stem(), path.parent().and_then(Path::file_name), Path::new(&self.program).file_stem()];
        names
            .into_iter()
            .flatten()
            .find(|name| *name != "game")
            .map_or("Game".into(), |name| name.to_string_lossy().into())
    }

    /// The path of `rulec`, and that of the game as it was typed, if `rulec` runs this command or has started it.
    pub fn rulec_and_game(&self) -> Option<(OsString, OsString)> {
        let in_process = || Some((env::current_exe().ok()?.into(), self.game_path.clone()?.into()));
        self.interpreter
            .clone()
            .or_else(|| in_process().filter(|_| env::var_os(GAME_PATH_VARIABLE).is_none()))
    }

    /// What to type for a command of `rulec`, also when this program was not started by it.
    pub fn rulec_line(&self, subcommand: &str, file_name: &str, flags: &[String]) -> String {
        shell_line(["rulec", subcommand, self.game_path.as_deref().unwrap_or(file_name)], flags)
    }
}

/// Joins words into a line, quoted for a POSIX shell.
pub fn shell_words(words: &[String]) -> String {
    shell_line([], words)
}

fn shell_line<'word>(opening: impl IntoIterator<Item = &'word str>, flags: &'word [String]) -> String {
    opening.into_iter().chain(flags.iter().map(String::as_str)).map(quoted).collect::<Vec<_>>().join(" ")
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
        let caller = Caller::rulec("my game.js".as_ref());
        let line = caller.command_line("run", &["--set".into(), "PLAN=it's $5".into()]);
        assert_eq!(line, r"rulec run 'my game.js' --set 'PLAN=it'\''s $5'");
    }
}
