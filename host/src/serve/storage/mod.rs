//! The state folder: what outlives the process. docs/formats.md describes its files.

mod journal;
mod outbox;
mod record;
mod webhook;

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::text::file_name;
pub use journal::{Journal, JournalReader, Step};
pub use outbox::Outbox;
pub use record::{Booking, RoomRecord, Seated, Start};
pub use webhook::Webhook;

const VERSION: u64 = 1;
const ROOM_FORMAT: &str = "rulec-room";

pub struct StateFolder {
    path: PathBuf,
}

impl StateFolder {
    /// Opens the state folder. Also returns the lock file, which keeps other processes out for as long as it is open.
    pub fn open(path: &Path) -> Result<(StateFolder, File)> {
        let refuse =
            |cause: String| Failure::Refusal(format!("cannot use {} as --state: {cause}", file_name(path)));
        let mut folders = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        let made =
            ["rooms", "results"].iter().try_for_each(|name| folders.recursive(true).create(path.join(name)));
        let lock = made.and_then(|()| private_file().create(true).open(path.join("lock")));
        let lock = lock.map_err(|error| refuse(error.to_string()))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                refuse("another server is using it; stop that one, or name another folder".into())
            }
            TryLockError::Error(error) => refuse(error.to_string()),
        })?;
        Ok((StateFolder { path: path.into() }, lock))
    }

    pub fn results(&self) -> PathBuf {
        self.path.join("results")
    }

    pub fn journal_of(&self, room: &str) -> PathBuf {
        self.record_of(room).with_extension("frames")
    }

    fn record_of(&self, room: &str) -> PathBuf {
        self.path.join("rooms").join(format!("{room}.json"))
    }

    pub fn save(&self, record: &RoomRecord) -> io::Result<()> {
        write(&self.record_of(&record.room), ROOM_FORMAT, record)
    }

    /// Removes a room's files. A failure does no harm, because the next process will see that the room is over.
    pub fn remove(&self, room: &str) {
        self.remove_journal(room);
        let _ = fs::remove_file(self.record_of(room));
    }

    pub fn remove_journal(&self, room: &str) {
        let _ = fs::remove_file(self.journal_of(room));
    }

    pub fn records(&self, log: &slog::Logger) -> Result<Vec<RoomRecord>> {
        let is_in_place = |record: &RoomRecord, path: &Path| self.record_of(&record.room) == path;
        read_all(&self.path.join("rooms"), ROOM_FORMAT, is_in_place, log)
    }
}

/// Options for writing a file that only its owner may read, because it may hold the key to hidden cards.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

/// Replaces a file at one stroke, so that it is whole whenever the process dies.
fn write(path: &Path, format: &str, content: &impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Stored<'file, Content> {
        format: &'file str,
        version: u64,
        #[serde(flatten)]
        content: Content,
    }
    let (partial, text) = (
        path.with_extension("partial"),
        serde_json::to_string(&Stored { format, version: VERSION, content })?,
    );
    let written = private_file()
        .create(true)
        .truncate(true)
        .open(&partial)
        .and_then(|mut file| file.write_all((text + "\n").as_bytes()));
    written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// Reads the stored files in a folder. A damaged file is renamed and logged, so that it neither stops the server nor is
/// lost. A file of a newer version is refused.
fn read_all<Content: DeserializeOwned>(
    folder: &Path,
    format: &str,
    is_in_place: impl Fn(&Content, &Path) -> bool,
    log: &slog::Logger,
) -> Result<Vec<Content>> {
    let refuse =
        |path: &Path, cause: String| Failure::Refusal(format!("cannot read {}: {cause}", file_name(path)));
    let paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>());
    let mut all = Vec::new();
    for path in paths.map_err(|error| refuse(folder, error.to_string()))? {
        if path.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        let file = File::open(&path).map_err(|error| refuse(&path, error.to_string()))?;
        let json: Value = serde_json::from_reader(BufReader::new(file)).unwrap_or_default();
        if json["format"] == format && json["version"].as_u64().is_some_and(|version| version > VERSION) {
            let cause = format!(
                "it has format version {}, and this program reads only version {VERSION}; build the game with a newer rulec",
                json["version"]
            );
            return Err(refuse(&path, cause));
        }
        match Content::deserialize(&json)
            .ok()
            .filter(|content| json["format"] == format && is_in_place(content, &path))
        {
            Some(content) => all.push(content),
            None => {
                let aside = path.with_extension("damaged");
                fs::rename(&path, &aside).map_err(|error| refuse(&path, error.to_string()))?;
                slog::error!(log, "state_damaged"; "file" => file_name(&aside));
            }
        }
    }
    Ok(all)
}
