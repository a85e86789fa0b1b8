//! `--watch`: does a job again whenever one of its files is saved.

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use rulec_transpiler::read_source;

use crate::terminal::{self, Reader};

/// The files are polled. That costs next to nothing for a few small files, and works with any editor and file system.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Ends only when nobody reads the job's output any more. A job that fails is reported, and watching goes on.
pub fn watch(paths: &[&Path], mut job: impl FnMut() -> Result<Reader>) -> Result<()> {
    paths.iter().try_for_each(|path| ensure_watchable(path))?;
    let names = Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(" and ");
    let look = || Vec::from_iter(paths.iter().map(|path| read_source(path).ok()));
    let mut latest = look();
    loop {
        match job() {
            Ok(Reader::Gone) => return Ok(()),
            Ok(Reader::Present) => {}
            Err(error) => terminal::error(&error),
        }
        terminal::status("Watching", &names);
        latest = wait_for_change(&latest, look);
    }
}

pub fn ensure_watchable(path: &Path) -> Result<()> {
    ensure!(path.is_file(), "cannot watch {}: it is not a regular file", path.display());
    Ok(())
}

/// Waits until `look` returns something other than `known`, and returns that. Two looks in a row must agree, since a
/// file is empty or absent for a moment while it is saved.
pub fn wait_for_change<Seen: PartialEq>(known: &Seen, look: impl Fn() -> Seen) -> Seen {
    let mut earlier = None;
    loop {
        thread::sleep(LOOK_EVERY);
        let latest = look();
        if latest != *known && earlier.as_ref() == Some(&latest) {
            return latest;
        }
        earlier = Some(latest);
    }
}
