//! The folder that builds share: finished programs, and cargo's work. Each has a limit on its size.
//!
//! Only the holder of the lock writes. Files that are read without the lock appear atomically, never half written.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fmt, io};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

use crate::terminal;

/// The subfolder that holds everything. Its name gives the layout's version, and rulec deletes only inside it, so a
/// user's own files are safe.
const LAYOUT: &str = "layout-1";
const BUILD: &str = "build";
const LAST_RUSTC: &str = "last-rustc";
const DISCARDED: &str = "discarded";

/// Past this, the programs used least recently are deleted.
const MAX_PROGRAM_BYTES: u64 = 512 << 20;

/// Past this size, cargo's work is deleted and the next build starts afresh. It takes many versions of rulec or of Rust
/// to get there.
const MAX_BUILD_BYTES: u64 = 2 << 30;

/// A digest of all that went into a program.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Key(u128);

impl Key {
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut hasher = Xxh3::new();
        for part in parts {
            hasher.update(&part.len().to_le_bytes());
            hasher.update(part);
        }
        Self(hasher.digest128())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

pub struct Cache {
    folder: PathBuf,
    max_program_bytes: u64,
    max_build_bytes: u64,
}

impl Cache {
    pub fn locate() -> Result<Self> {
        let root = match env::var_os("RULEC_CACHE_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => std::path::absolute(folder).context("cannot use RULEC_CACHE_DIR")?,
            None => etcetera::choose_base_strategy()
                .context("there is no home folder for the build cache; set RULEC_CACHE_DIR")?
                .cache_dir()
                .join("rulec"),
        };
        let folder = root.join(LAYOUT);
        Ok(Self { folder, max_program_bytes: MAX_PROGRAM_BYTES, max_build_bytes: MAX_BUILD_BYTES })
    }

    pub fn root(&self) -> &Path {
        self.folder.parent().unwrap_or(&self.folder)
    }

    /// What to say before the cause when the cache cannot be written.
    pub fn trouble(&self) -> String {
        format!("cannot write to the build cache in {} (RULEC_CACHE_DIR moves it)", self.folder.display())
    }

    pub fn find(&self, key: Key) -> Option<PathBuf> {
        let path = self.program(key);
        // Mark the program as recently used. A failure is ignored, so that a read-only cache still works.
        let _ = open_for_its_time(&path).and_then(|file| file.set_modified(SystemTime::now()));
        path.is_file().then_some(path)
    }

    /// What `rustc -vV` printed for the latest build, or nothing.
    pub fn last_rustc(&self) -> Vec<u8> {
        fs::read(self.folder.join(LAST_RUSTC)).unwrap_or_default()
    }

    /// Waits until no other build uses the cache. The system frees the lock however a process ends.
    pub fn lock(&self) -> io::Result<Locked<'_>> {
        fs::create_dir_all(self.programs())?;
        let file = File::options().read(true).append(true).create(true).open(self.folder.join("lock"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                terminal::status("Waiting", rulec_host::for_rulec::translated("for another rulec build"));
                file.lock()?;
            }
            result => result?,
        }
        Ok(Locked { cache: self, file })
    }

    fn programs(&self) -> PathBuf {
        self.folder.join("programs")
    }

    fn program(&self, key: Key) -> PathBuf {
        self.programs().join(format!("{key}{}", env::consts::EXE_SUFFIX))
    }
}

/// The right to write to the cache.
pub struct Locked<'a> {
    cache: &'a Cache,
    file: File,
}

impl Locked<'_> {
    /// A handle that holds the lock for as long as it is open, also in another process.
    pub fn share(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// The folder for cargo's sources and products, emptied first if it has grown too large.
    pub fn build_folder(&self) -> io::Result<PathBuf> {
        let folder = self.cache.folder.join(BUILD);
        remove_if_present(&self.cache.folder.join(DISCARDED))?;
        if files_under(&folder).map(|file| file.bytes).sum::<u64>() > self.cache.max_build_bytes {
            self.discard(&folder)?;
        }
        Ok(folder)
    }

    pub fn clear(&self) -> io::Result<()> {
        self.discard(&self.cache.folder.join(BUILD))?;
        self.discard(&self.cache.programs())?;
        // Create the folder again, because a process that is waiting for the lock has already made it and expects it to
        // exist.
        fs::create_dir(self.cache.programs())
    }

    /// Deletes a folder. It is renamed first, so that an interruption does not leave a half-deleted folder in use.
    fn discard(&self, folder: &Path) -> io::Result<()> {
        let discarded = self.cache.folder.join(DISCARDED);
        remove_if_present(&discarded)?;
        if folder.exists() {
            fs::rename(folder, &discarded)?;
        }
        remove_if_present(&discarded)
    }

    /// Stores a copy of `program`, and gives the copy's path.
    pub fn keep(&self, key: Key, program: &Path) -> io::Result<PathBuf> {
        let partial = self.cache.folder.join("partial");
        fs::copy(program, &partial)?;
        self.make_room();
        let path = self.cache.program(key);
        fs::rename(partial, &path)?;
        Ok(path)
    }

    pub fn set_last_rustc(&self, version: &[u8]) -> io::Result<()> {
        let partial = self.cache.folder.join("partial");
        fs::write(&partial, version)?;
        fs::rename(partial, self.cache.folder.join(LAST_RUSTC))
    }

    fn make_room(&self) {
        let mut programs: Vec<_> = files_under(&self.cache.programs()).collect();
        programs.sort_by_key(|program| std::cmp::Reverse(program.modified));
        let mut total = 0;
        for program in programs {
            total += program.bytes;
            if total > self.cache.max_program_bytes {
                // Windows refuses to delete a program that is running. A later build tries again.
                let _ = fs::remove_file(program.path);
            }
        }
    }
}

/// Opens a program so that its modification time can be set. Windows needs the right to write attributes for that.
/// Neither Windows nor Unix lets a running program be opened for writing its content.
fn open_for_its_time(path: &Path) -> io::Result<File> {
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_WRITE_ATTRIBUTES: u32 = 0x100;
        File::options().access_mode(FILE_WRITE_ATTRIBUTES).open(path)
    }
    #[cfg(not(windows))]
    File::open(path)
}

struct StoredFile {
    path: PathBuf,
    bytes: u64,
    modified: SystemTime,
}

fn files_under(folder: &Path) -> impl Iterator<Item = StoredFile> {
    WalkDir::new(folder).into_iter().flatten().filter_map(|entry| {
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some(StoredFile {
            bytes: metadata.len(),
            modified: metadata.modified().ok()?,
            path: entry.into_path(),
        })
    })
}

fn remove_if_present(folder: &Path) -> io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn small_cache(root: &Path) -> Cache {
        Cache { folder: root.join(LAYOUT), max_program_bytes: 25, max_build_bytes: 25 }
    }

    #[test]
    fn a_key_depends_on_where_its_parts_end() {
        assert_ne!(Key::of(&[b"ab", b"c"]), Key::of(&[b"a", b"bc"]));
    }

    #[test]
    fn the_program_used_least_recently_makes_room() -> io::Result<()> {
        let root = tempfile::tempdir()?;
        let cache = small_cache(root.path());
        let locked = cache.lock()?;
        let program = root.path().join("program");
        fs::write(&program, [0; 10])?;
        for age in 0..3 {
            let kept = locked.keep(Key(age), &program)?;
            open_for_its_time(&kept)?
                .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(age as u64))?;
        }
        assert!(cache.find(Key(0)).is_some());
        locked.keep(Key(3), &program)?;
        assert_eq!([0, 1, 2, 3].map(|key| cache.find(Key(key)).is_some()), [true, false, true, true]);
        Ok(())
    }

    #[test]
    fn the_build_folder_is_emptied_only_past_its_limit() -> io::Result<()> {
        let root = tempfile::tempdir()?;
        let cache = small_cache(root.path());
        let locked = cache.lock()?;
        let product = locked.build_folder()?.join("product");
        fs::create_dir(locked.build_folder()?)?;
        for (bytes, stays) in [(25, true), (26, false)] {
            fs::write(&product, vec![0; bytes])?;
            locked.build_folder()?;
            assert_eq!(product.exists(), stays);
        }
        Ok(())
    }

    #[test]
    fn a_shared_handle_keeps_the_lock() -> io::Result<()> {
        let root = tempfile::tempdir()?;
        let cache = small_cache(root.path());
        let shared = cache.lock()?.share()?;
        let other = File::open(cache.folder.join("lock"))?;
        assert!(matches!(other.try_lock(), Err(TryLockError::WouldBlock)));
        drop(shared);
        Ok(other.try_lock()?)
    }
}
