//! Everything outside rulec that decides what cargo builds: the compiler, and the user's settings for it.
//!
//! Both are part of the cache's keys, so the cache never gives a program that was built with other flags or another
//! Rust.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// An environment variable affects the build if its name starts with one of these. The Cargo Book lists them under
/// "Environment Variables".
const VARIABLES: [&str; 10] = [
    "RUSTC",
    "RUSTFLAGS",
    "CARGO_BUILD_RUSTC",
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_PROFILE_GAME_",
    "CARGO_PROFILE_MODULE_",
    "CARGO_PROFILE_RELEASE_",
    "CARGO_TARGET_",
    "CARGO_UNSTABLE_",
];
/// These variables match one of the prefixes, but are ignored because they only say where files go.
const FOLDERS: [&str; 2] = ["CARGO_TARGET_DIR", "CARGO_TARGET_TMPDIR"];
/// Configuration files may include each other in a circle. Cargo refuses that, and this limit keeps us from looping.
const MAX_CONFIG_FILES: usize = 64;

pub struct Toolchain {
    /// The variables and the text of the configuration files.
    pub settings: Vec<u8>,
    rustc: OsString,
    folder: PathBuf,
}

impl Toolchain {
    /// The toolchain that cargo uses when it is started in `folder`, which is the root of a drive.
    pub fn in_folder(folder: &Path) -> Toolchain {
        let counts = |name: &str| VARIABLES.iter().any(|it| name.starts_with(it)) && !FOLDERS.contains(&name);
        let variables =
            BTreeSet::from_iter(env::vars_os().filter(|(name, _)| name.to_str().is_some_and(counts)));
        let files = config_files(folder);
        let configured = files.iter().find_map(|file| file.get("build")?.get("rustc")?.as_str());
        let named = env::var_os("RUSTC").or_else(|| env::var_os("CARGO_BUILD_RUSTC"));
        Toolchain {
            rustc: named.unwrap_or_else(|| configured.unwrap_or("rustc").into()),
            settings: format!("{variables:?} {files:?}").into_bytes(),
            folder: folder.into(),
        }
    }

    /// What rustc prints with these arguments, unless it is not installed or fails.
    pub fn ask_rustc(&self, arguments: &[&str]) -> Option<Vec<u8>> {
        let mut rustc = Command::new(&self.rustc);
        let output = rustc.args(arguments).current_dir(&self.folder).stdin(Stdio::null()).output().ok()?;
        output.status.success().then_some(output.stdout)
    }
}

/// The configuration in `folder`, that in cargo's home, and all that those include.
fn config_files(folder: &Path) -> Vec<toml::Table> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = [folder.join(".cargo")].into_iter().chain(home);
    let mut paths = Vec::from_iter(folders.flat_map(|it| [it.join("config"), it.join("config.toml")]));
    let (mut files, mut next) = (vec![], 0);
    while let Some(path) = paths.get(next).filter(|_| next < MAX_CONFIG_FILES).cloned() {
        next += 1;
        // An unreadable file can be skipped, because cargo will report it and build nothing.
        let Some(file) = fs::read_to_string(&path).ok().and_then(|text| text.parse::<toml::Table>().ok())
        else {
            continue;
        };
        let included = file.get("include").and_then(toml::Value::as_array).into_iter().flatten();
        paths.extend(
            included.filter_map(|it| Some(path.with_file_name(it.get("path").unwrap_or(it).as_str()?))),
        );
        files.push(file);
    }
    files
}
