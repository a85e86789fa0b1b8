//! `--watch`: does a job again whenever one of its files is saved.

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use rulec_transpiler::read_source;

use crate::terminal::{self, Reader};

/// Reading a few small files this often costs next to nothing, and works however an editor saves, on any file system.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Ends only when nobody reads the job's output any more. A job that fails is reported, and watching goes on.
pub fn watch(paths: &[&Path], mut job: impl FnMut() -> Result<Reader>) -> Result<()> {
    for path in paths {
        ensure!(path.is_file(), "cannot watch {}: it is not a regular file", path.display());
    }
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
        // Two looks must agree, since a file is empty or absent for a moment while it is saved.
        let (done, mut earlier) = (latest.clone(), latest.clone());
        while latest == done || latest != earlier {
            thread::sleep(LOOK_EVERY);
            earlier = std::mem::replace(&mut latest, look());
        }
    }
}
