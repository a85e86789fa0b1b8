//! The cargo package that wraps a game's Rust, and the call of cargo that builds it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use rulec_transpiler::{Compiled, ViewFiles};

use super::cache::Key;
use super::libraries::{self, LIBRARIES_DIGEST, LOCKFILE};
use crate::game_file::VIEW_FOLDER;
use crate::variant::Extent;

const MAIN: &str = r#"mod game {
    include!("game.rs");
}

// Cargo tracks this variable, so that no clock decides whether the game has changed.
const _: &str = env!("RULEC_GAME_DIGEST");

fn main() -> std::process::ExitCode {
    rulec_host::main(&game::GAME)
}
"#;

/// Spelled out in full, so that a user's own settings for `release` change nothing.
const PROFILE: &str = r#"[profile.game]
inherits = "release"
opt-level = 3
codegen-units = 1
lto = "off"
debug = false
strip = "debuginfo"
debug-assertions = false
overflow-checks = false
panic = "unwind"

# These only read flags, make files and draw a progress bar. Optimising them would just make the first build wait.
[profile.game.package]
anstream.opt-level = 0
clap_builder.opt-level = 0
console.opt-level = 0
indicatif.opt-level = 0
rustix.opt-level = 0
strsim.opt-level = 0
tempfile.opt-level = 0
"#;

const NO_CARGO: &str = "cargo was not found. Building a game needs Rust: install it from https://rustup.rs, \
                        and put cargo on the PATH. Only `build`, `bench`, `verify` and `--engine native` need it.";

pub fn is_installed() -> bool {
    let started = Command::new("cargo").arg("--version").current_dir("/").stdin(Stdio::null()).output();
    !started.is_err_and(|error| error.kind() == ErrorKind::NotFound)
}

/// The user's flags for rustc, such as `-C target-cpu=native`. Other flags make another program.
pub fn rustc_flags() -> Vec<u8> {
    let flags = std::env::var_os("CARGO_ENCODED_RUSTFLAGS").or_else(|| std::env::var_os("RUSTFLAGS"));
    flags.unwrap_or_default().into_encoded_bytes()
}

/// Every game is the same package, so that each one's build products replace the last one's.
pub struct Package<'a> {
    manifest: String,
    rust: &'a str,
}

impl<'a> Package<'a> {
    pub fn new(compiled: &'a Compiled, extent: Extent) -> Self {
        let physics = compiled.uses_physics().then_some(&"physics");
        let features = Vec::from_iter(extent.features().iter().chain(physics));
        // Only a server spends its time in the host. At level 1, and in small units, it is built in half the time.
        let (level, units) = if extent.has_server() { (3, 2) } else { (1, 8) };
        let manifest = format!(
            r#"[package]
name = "game"
version = "0.0.0"
edition = "2024"

[[bin]]
name = "game"
path = "main.rs"

[dependencies]
rulec-host = {{ path = "../libraries/{LIBRARIES_DIGEST}/host", features = {features:?} }}
rulec-runtime = {{ path = "../libraries/{LIBRARIES_DIGEST}/runtime" }}

[workspace]

{PROFILE}rulec-host = {{ opt-level = {level}, codegen-units = {units} }}
"#
        );
        Self { manifest, rust: compiled.rust() }
    }

    /// All of the package's own text.
    pub fn content(&self) -> Vec<u8> {
        [&self.manifest, MAIN, self.rust].concat().into_bytes()
    }

    /// Writes the package and its libraries under `build_folder`, and gives the manifest's path.
    pub fn write(&self, build_folder: &Path, view_files: &ViewFiles) -> io::Result<PathBuf> {
        libraries::unpack(&build_folder.join("libraries"))?;
        let folder = build_folder.join("game");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("Cargo.toml"), &self.manifest)?;
        fs::write(folder.join("Cargo.lock"), LOCKFILE)?;
        fs::write(folder.join("main.rs"), MAIN)?;
        fs::write(folder.join("game.rs"), self.rust)?;
        view_files.write_copies(&folder.join(VIEW_FOLDER))?;
        Ok(folder.join("Cargo.toml"))
    }

    /// Builds the written package, with cargo's progress on stderr, and gives the program's path.
    pub fn build(&self, manifest: &Path, lock: File) -> Result<PathBuf> {
        let target = manifest.with_file_name("target");
        let finished = Command::new("cargo")
            .args(["build", "--profile", "game", "--target", "host-tuple"])
            .args(["--message-format", "json-render-diagnostics", "--manifest-path"])
            .arg(manifest)
            .env("CARGO_TARGET_DIR", &target)
            .env("CARGO_BUILD_BUILD_DIR", "{workspace-root}/target")
            .env("CARGO_INCREMENTAL", "0")
            .env("RULEC_GAME_DIGEST", Key::of(&[self.rust.as_bytes()]).to_string())
            // From the root, no project's rust-toolchain file or .cargo folder is found.
            .current_dir(manifest.ancestors().last().unwrap_or(manifest))
            // If rulec is killed and cargo lives on, cargo keeps the cache locked.
            .stdin(lock)
            .stderr(Stdio::inherit())
            .output()
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => anyhow!(NO_CARGO),
                _ => anyhow!(error).context("cannot start cargo"),
            })?;
        ensure!(
            finished.status.success(),
            "cargo failed ({}); its message is above. rulec needs Rust {} or later, and the first build \
             downloads crates. An error inside game.rs is a bug in rulec.",
            finished.status,
            env!("CARGO_PKG_RUST_VERSION"),
        );
        executable(&String::from_utf8_lossy(&finished.stdout))
            .context("cargo did not say where the program is")
    }
}

fn executable(messages: &str) -> Option<PathBuf> {
    messages.lines().rev().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        Some(message["executable"].as_str()?.into())
    })
}
