//! What follows an error's line: the values and calls that led to it, and the command that shows the state.
//!
//! Only the interpreter knows the calls. A compiled program that `rulec` started asks `rulec` to play the match
//! again with the interpreter, and any other prints the command that does so.

use std::process::{Command, Stdio};

use rulec_runtime::Match;

use crate::caller::Caller;

/// A `run` or a `replay`, as it can be repeated.
pub struct Rerun<'caller> {
    pub caller: &'caller Caller,
    pub subcommand: &'static str,
    /// The operands and flags that decide how the match goes.
    pub words: Vec<String>,
}

impl Rerun<'_> {
    /// `play` has failed in `frame`.
    pub fn explain(&self, play: &Match, frame: u64) -> String {
        let line = |words: &[String]| self.caller.rulec_line(self.subcommand, play.game().file_name(), words);
        let to_print = ["--print", "state", "--frames", &frame.to_string()].map(String::from);
        match play.explanation().or_else(|| self.ask_rulec(frame)) {
            Some(calls) => {
                format!(
                    "{calls}To see the state at that moment: {}",
                    line(&[&self.words[..], &to_print].concat())
                )
            }
            None => format!("To see the calls and values that led here: {}", line(&self.words)),
        }
    }

    fn ask_rulec(&self, frame: u64) -> Option<String> {
        let (rulec, game) = self.caller.interpreter.as_ref()?;
        let mut command = Command::new(rulec);
        command.arg(self.subcommand).arg(game).args(&self.words);
        command.args(["--engine", "interpreter", "--explain", &frame.to_string()]);
        let answer = command.stdin(Stdio::null()).stderr(Stdio::null()).output().ok()?;
        // Exit status 1 means that the interpreter failed in that frame too. It may not, because the two engines can
        // reach a memory limit at different moments.
        String::from_utf8(answer.stdout).ok().filter(|_| answer.status.code() == Some(1))
    }
}
