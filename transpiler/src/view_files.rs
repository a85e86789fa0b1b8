//! The files that a game's page is served with: view.js, the folder `assets`, and the sounds that `meta` names.
//!
//! A game's folder may also hold replays, keys and `.git`, so nothing else is ever taken from it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use rulec_runtime::Meta;
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

const VIEW: &str = "view.js";
const ASSETS: &str = "assets";
const SOUND_ENDINGS: [&str; 10] = ["mp3", "wav", "ogg", "oga", "opus", "m4a", "aac", "flac", "webm", "mp4"];
const MAX_BYTES: u64 = 64 << 20;
const MAX_ENTRIES: usize = 10_000;

/// A list of the view's files. Two listings are equal unless a file was added, removed or saved between them.
#[derive(Debug, Default, PartialEq)]
pub struct ViewListing {
    /// The files, by the path at which the page asks for each.
    sources: BTreeMap<String, Source>,
    /// What was left out, and why.
    notes: Vec<String>,
    bytes: u64,
}

#[derive(Debug, PartialEq)]
struct Source {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

/// The files themselves, by the path at which the page asks for each.
#[derive(Debug, Default, Clone)]
pub struct ViewFiles(pub BTreeMap<String, Vec<u8>>);

impl ViewListing {
    /// Lists the files that belong to a game. `game` is the path of its game.js.
    ///
    /// # Errors
    ///
    /// If a folder cannot be read, or the files are too many or too large.
    pub fn beside(game: &Path, meta: &Meta) -> Result<ViewListing, String> {
        let (folder, mut listing) = (game.with_file_name(""), ViewListing::default());
        if folder.join(VIEW).is_file() {
            listing.add(VIEW.into(), folder.join(VIEW))?;
            listing.add_assets(&folder)?;
        }
        let sounds = meta.sounds.values().flat_map(|sound| [&sound.own, &sound.other]).flatten();
        for name in BTreeSet::from_iter(sounds.filter(|name| !name.trim_start().starts_with(['@', '[']))) {
            listing.add_sound(name, &folder)?;
        }
        Ok(listing)
    }

    /// Says which files were left out, and why. Each note is one line.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Where the files are.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sources.values().map(|source| &*source.path)
    }

    /// Reads every file.
    ///
    /// # Errors
    ///
    /// If one cannot be read, or view.js is not in the only encoding that browsers take for a module.
    pub fn read(&self) -> Result<ViewFiles, String> {
        let read = |(name, Source { path, .. }): (&String, &Source)| {
            let content = fs::read(path).map_err(|error| cannot_read(path, &error))?;
            if name == VIEW && !str::from_utf8(&content).is_ok_and(|text| !text.contains('\0')) {
                return Err(format!("{} is not UTF-8; save it as UTF-8", path.display()));
            }
            Ok((name.clone(), content))
        };
        self.sources.iter().map(read).collect::<Result<_, _>>().map(ViewFiles)
    }

    fn add_assets(&mut self, folder: &Path) -> Result<(), String> {
        let assets = folder.join(ASSETS);
        if assets.is_symlink() {
            self.leave_out(&assets, "it is a link");
        }
        if assets.is_symlink() || !assets.is_dir() {
            return Ok(());
        }
        let walk = WalkDir::new(&assets).follow_links(true).sort_by_file_name().min_depth(1);
        let mut walk = walk.into_iter().filter_entry(|entry| !is_hidden(entry.file_name().as_ref()));
        for _ in 0..=MAX_ENTRIES {
            let entry = match walk.next() {
                None => return Ok(()),
                Some(Ok(entry)) => entry,
                Some(Err(error)) => {
                    let link = error.path().filter(|path| path.is_symlink());
                    let link = link.ok_or_else(|| format!("cannot read {}: {error}", assets.display()))?;
                    self.leave_out(link, "it is a link that leads nowhere, or in a circle");
                    continue;
                }
            };
            let name = entry.path().strip_prefix(folder).ok().and_then(Path::to_str);
            match name.map(|name| name.replace(std::path::MAIN_SEPARATOR, "/")) {
                _ if entry.path_is_symlink() && real_place(entry.path(), &assets).is_none() => {
                    self.leave_out(entry.path(), "it is a link out of assets, or to a hidden file");
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                }
                None => self.leave_out(entry.path(), "its name is not UTF-8"),
                Some(name) if entry.file_type().is_file() => self.add(name, entry.into_path())?,
                Some(_) => {}
            }
        }
        Err(format!("{} holds more than 10,000 files and folders", assets.display()))
    }

    fn add_sound(&mut self, name: &str, folder: &Path) -> Result<(), String> {
        let path = folder.join(name);
        let is_sound = |path: &Path| {
            path.extension()
                .is_some_and(|ending| SOUND_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)))
        };
        let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        if !is_sound(&path) {
            self.leave_out(&path, &format!("a sound's name ends in one of .{}", SOUND_ENDINGS.join(" .")));
        } else if is_plain && !path.is_file() {
            self.leave_out(&path, "there is no such file, so that sound is silent");
        } else if !is_plain || !real_place(&path, &folder.join(".")).is_some_and(|real| is_sound(&real)) {
            self.leave_out(&path, "it is hidden, or leads out of the game's folder");
        } else {
            self.add(format!("sounds/{name}"), path)?;
        }
        Ok(())
    }

    fn add(&mut self, name: String, path: PathBuf) -> Result<(), String> {
        let metadata = fs::metadata(&path).map_err(|error| cannot_read(&path, &error))?;
        self.bytes += metadata.len();
        if self.bytes > MAX_BYTES {
            return Err(format!("with {}, the view's files take more than 64 MiB", path.display()));
        }
        self.sources
            .insert(name, Source { path, length: metadata.len(), modified: metadata.modified().ok() });
        Ok(())
    }

    fn leave_out(&mut self, path: &Path, reason: &str) {
        self.notes.push(format!("{path:?} is not served: {reason}"));
    }
}

/// Where `path` lies within `folder` once every link is followed, unless that is outside it or hidden.
fn real_place(path: &Path, folder: &Path) -> Option<PathBuf> {
    let inner = path.canonicalize().ok()?.strip_prefix(folder.canonicalize().ok()?).ok()?.to_owned();
    (!is_hidden(&inner)).then_some(inner)
}

fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

fn cannot_read(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", path.display())
}

impl ViewFiles {
    /// Gives each file's path for the page, and the name of its copy. The name is a hash of the content, so the Rust
    /// that includes the copies changes whenever a file does.
    pub fn copies(&self) -> impl Iterator<Item = (&str, String)> {
        self.0.iter().map(|(name, content)| (name.as_str(), format!("{:032x}", xxh3_128(content))))
    }

    /// Makes `folder` hold the copies and nothing else.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn write_copies(&self, folder: &Path) -> io::Result<()> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        fs::create_dir_all(folder)?;
        self.copies().try_for_each(|(name, copy)| fs::write(folder.join(copy), &self.0[name]))
    }
}
