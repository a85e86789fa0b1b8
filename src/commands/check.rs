//! `rulec check`: once, or at every save.

use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use rulec_transpiler::{Checked, Diagnostics, Options};
use serde_json::json;

use crate::arguments::{CheckFlags, Format};
use crate::game_file::GameFile;
use crate::terminal::{self, Reader};

/// Reading one small file this often costs next to nothing, and works however an editor saves, on any file system.
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub fn check(flags: &CheckFlags) -> Result<ExitCode> {
    let game = GameFile::read(&flags.game)?;
    if flags.watch {
        return watch(game, flags).map(|()| ExitCode::SUCCESS);
    }
    let (is_accepted, _) = report(&game, flags)?;
    Ok(if is_accepted { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Ends only when nobody reads its output any more.
fn watch(first: GameFile, flags: &CheckFlags) -> Result<()> {
    ensure!(flags.game.is_file(), "cannot watch {}: it is not a regular file", flags.game.display());
    let content = |game: &Result<GameFile>| game.as_ref().ok().map(|game| game.source.clone());
    let mut game = Ok(first);
    loop {
        match &game {
            Ok(game) if report(game, flags)?.1 == Reader::Gone => return Ok(()),
            Ok(_) => {}
            Err(error) => terminal::error(error),
        }
        terminal::status("Watching", flags.game.display());
        // Two looks must agree, since a file is empty or absent for a moment while it is saved.
        let checked = content(&game);
        let mut earlier = checked.clone();
        while content(&game) == checked || content(&game) != earlier {
            earlier = content(&game);
            thread::sleep(LOOK_EVERY);
            game = GameFile::read(&flags.game);
        }
    }
}

/// Says whether the game was accepted, and whether anyone saw that.
fn report(game: &GameFile, flags: &CheckFlags) -> Result<(bool, Reader)> {
    let result = game.check(&Options::default().portable(flags.portable));
    match (flags.format, &result) {
        (Format::Json, _) => return Ok((result.is_ok(), terminal::output(&json_line(game, &result))?)),
        (Format::Text, Ok(checked)) => {
            checked.notes().iter().for_each(|note| terminal::note(note));
            terminal::status("Checked", game.path.display());
        }
        (Format::Text, Err(diagnostics)) => terminal::refusal(diagnostics),
    }
    Ok((result.is_ok(), Reader::Present))
}

fn json_line(game: &GameFile, result: &Result<Checked, Diagnostics>) -> String {
    let (shown, count) = result.as_ref().err().map(Diagnostics::faults).unwrap_or_default();
    let faults = shown.iter().map(|fault| {
        let ((line, column), (end_line, end_column)) = (fault.start, fault.end);
        json!({
            "line": line, "column": column, "endLine": end_line, "endColumn": end_column,
            "message": fault.title, "help": fault.help,
        })
    });
    let line = json!({
        "format": "rulec-check",
        "version": 1,
        "file": game.path.to_string_lossy(),
        "accepted": result.is_ok(),
        "faultCount": count,
        "faults": faults.collect::<Vec<_>>(),
        "notes": result.as_ref().map_or(&[][..], Checked::notes),
    });
    format!("{line}\n")
}
