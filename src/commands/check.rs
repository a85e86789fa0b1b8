//! `rulec check`: checks a game once, or at every save.

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use rulec_transpiler::{Checked, Diagnostics, Options};
use serde_json::{Value, json};

use crate::arguments::{CheckFlags, Format};
use crate::game_file::GameFile;
use crate::terminal::{self, Reader};
use crate::watch::watch;

pub fn check(flags: &CheckFlags) -> Result<ExitCode> {
    let game = GameFile::read(&flags.game)?;
    if flags.watch {
        return watch(&[&flags.game], || Ok(report(&GameFile::read(&flags.game)?, flags)?.1))
            .map(|()| ExitCode::SUCCESS);
    }
    let (has_passed, _) = report(&game, flags)?;
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// An accepted game with its warnings, or the faults of a refused one.
type Verdict = Result<(Checked, Diagnostics), Diagnostics>;

/// Checks the game and prints the result. Returns whether the game passed, and whether stdout still has a reader.
fn report(game: &GameFile, flags: &CheckFlags) -> Result<(bool, Reader)> {
    let options = Options::default().portable(flags.portable);
    let verdict = rulec_transpiler::check_and_warn(&game.path.to_string_lossy(), &game.source, &options);
    let has_warnings = verdict.as_ref().is_ok_and(|(_, warnings)| warnings.faults().1 > 0);
    let has_passed = verdict.is_ok() && !(has_warnings && flags.deny_warnings);
    match (flags.format, &verdict) {
        (Format::Json, _) => return Ok((has_passed, terminal::output(&json_line(game, &verdict))?)),
        (Format::Text, Ok((checked, warnings))) => {
            if has_warnings {
                terminal::warnings(warnings);
            }
            checked.notes().iter().for_each(|note| terminal::note(note));
            if has_passed {
                terminal::status("Checked", game.path.display());
            } else {
                terminal::error(&anyhow!(
                    "{} has warnings, and --deny-warnings is given",
                    game.path.display()
                ));
            }
        }
        (Format::Text, Err(diagnostics)) => terminal::refusal(diagnostics),
    }
    Ok((has_passed, Reader::Present))
}

fn json_line(game: &GameFile, verdict: &Verdict) -> String {
    let (faults, fault_count) = json_list(verdict.as_ref().err());
    let (warnings, warning_count) = json_list(verdict.as_ref().ok().map(|(_, warnings)| warnings));
    let line = json!({
        "format": "rulec-check",
        "version": 1,
        "file": game.path.to_string_lossy(),
        "accepted": verdict.is_ok(),
        "faultCount": fault_count,
        "faults": faults,
        "warningCount": warning_count,
        "warnings": warnings,
        "notes": verdict.as_ref().map_or(&[][..], |(checked, _)| checked.notes()),
    });
    format!("{line}\n")
}

/// The faults or warnings that are shown, and how many there are in all.
fn json_list(diagnostics: Option<&Diagnostics>) -> (Vec<Value>, usize) {
    let (shown, count) = diagnostics.map(Diagnostics::faults).unwrap_or_default();
    let list = shown.iter().map(|fault| {
        let ((line, column), (end_line, end_column)) = (fault.start, fault.end);
        json!({
            "line": line, "column": column, "endLine": end_line, "endColumn": end_column,
            "message": fault.title, "help": fault.help,
        })
    });
    (list.collect(), count)
}
