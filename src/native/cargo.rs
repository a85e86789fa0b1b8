//! The cargo package that wraps a game's Rust, and the call of cargo that builds it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use rulec_transpiler::{Compiled, ViewFiles};

use super::cache::Key;
use super::libraries::{self, LIBRARIES_DIGEST, LOCKFILE};
use super::toolchain::Toolchain;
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

const MODULE_MAIN: &str = r#"mod game {
    include!("game.rs");
}

const _: &str = env!("RULEC_GAME_DIGEST");

rulec_web::export_game!(&game::GAME);
"#;

const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Every setting is spelled out, so that a user's own settings for `release` change nothing.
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
polib.opt-level = 0
rustix.opt-level = 0
strsim.opt-level = 0
tempfile.opt-level = 0
"#;

/// The server calls these crates only a few times for each match, so they are built without optimisation.
const SELDOM_CALLED: [&str; 10] = [
    "axum",
    "ring",
    "rustls",
    "rustls-webpki",
    "slog-async",
    "slog-json",
    "time",
    "ureq",
    "ureq-proto",
    "webpki-roots",
];

/// A browser has to download the module, so what only reads and writes JSON is made small rather than fast.
const MODULE_PROFILE: &str = r#"[profile.module]
inherits = "release"
opt-level = 3
codegen-units = 1
lto = "off"
debug = false
strip = true
debug-assertions = false
overflow-checks = false
panic = "abort"

[profile.module.package]
rulec-web.opt-level = "z"
serde_core.opt-level = "z"
serde_json.opt-level = "z"
strsim.opt-level = "z"
zmij.opt-level = "z"
"#;

/// Optimises the runtime for size, which costs little because its hot paths are inlined into the game. It is not used
/// for a game with physics, which it would slow down.
const SMALL_RUNTIME: &str = "rulec-runtime.opt-level = \"s\"\n";

const NO_CARGO: &str = "cargo was not found. Building a game needs Rust: install it from https://rustup.rs, \
                        and put cargo on the PATH. Only `build`, `bench`, `verify`, `serve --predict` and `--engine native` \
                        need it.";

pub fn is_installed() -> bool {
    let started = Command::new("cargo").arg("--version").current_dir("/").stdin(Stdio::null()).output();
    !started.is_err_and(|error| error.kind() == ErrorKind::NotFound)
}

/// Fails if the WebAssembly target is not installed. Cargo would say so too, but buried among the errors of many
/// crates.
pub fn require_wasm_target(toolchain: &Toolchain) -> Result<()> {
    // Without a working rustc, the build says what is wrong.
    let Some(printed) = toolchain.ask_rustc(&["--print", "target-libdir", "--target", WASM_TARGET]) else {
        return Ok(());
    };
    ensure!(
        Path::new(String::from_utf8_lossy(&printed).trim()).is_dir(),
        "Rust's target for WebAssembly is not installed. Install it with: rustup target add {WASM_TARGET}"
    );
    Ok(())
}

/// Every game is the same package, so that each one's build products replace the last one's.
pub struct Package<'a> {
    manifest: String,
    rust: &'a str,
    is_module: bool,
}

impl<'a> Package<'a> {
    pub fn new(compiled: &'a Compiled, extent: Extent) -> Self {
        let physics = compiled.uses_physics().then_some(&"physics");
        let features = Vec::from_iter(extent.features().iter().chain(physics));
        let (is_module, libraries) = (extent == Extent::Module, format!("../libraries/{LIBRARIES_DIGEST}"));
        // Only a server spends much time in the host crate. For other programs, optimisation level 1 and more codegen
        // units halve that crate's build time.
        let (level, units) = if extent.has_server() { (3, 2) } else { (1, 8) };
        let (product, driver, folder, profile) = if is_module {
            let profile = [MODULE_PROFILE, if physics.is_some() { "" } else { SMALL_RUNTIME }].concat();
            ("[lib]\ncrate-type = [\"cdylib\"]", "rulec-web", "host/web", profile)
        } else {
            let mut profile =
                format!("{PROFILE}rulec-host = {{ opt-level = {level}, codegen-units = {units} }}\n");
            profile.extend(
                SELDOM_CALLED
                    .iter()
                    .filter(|_| extent.has_server())
                    .map(|name| format!("{name}.opt-level = 0\n")),
            );
            ("[[bin]]", "rulec-host", "host", profile)
        };
        let manifest = format!(
            r#"[package]
name = "game"
version = "0.0.0"
edition = "2024"

{product}
name = "game"
path = "main.rs"

[dependencies]
{driver} = {{ path = "{libraries}/{folder}", features = {features:?} }}
rulec-runtime = {{ path = "{libraries}/runtime" }}

[workspace]

{profile}"#
        );
        Self { manifest, rust: compiled.rust(), is_module }
    }

    fn main(&self) -> &'static str {
        if self.is_module { MODULE_MAIN } else { MAIN }
    }

    /// All of the package's own text.
    pub fn content(&self) -> Vec<u8> {
        [&self.manifest, self.main(), self.rust].concat().into_bytes()
    }

    /// Writes the package and its libraries under `build_folder`, and gives the manifest's path.
    pub fn write(&self, build_folder: &Path, view_files: &ViewFiles) -> io::Result<PathBuf> {
        libraries::unpack(&build_folder.join("libraries"))?;
        let folder = build_folder.join("game");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("Cargo.toml"), &self.manifest)?;
        fs::write(folder.join("Cargo.lock"), LOCKFILE)?;
        fs::write(folder.join("main.rs"), self.main())?;
        fs::write(folder.join("game.rs"), self.rust)?;
        view_files.write_copies(&folder.join(VIEW_FOLDER))?;
        Ok(folder.join("Cargo.toml"))
    }

    /// Builds the written package, with cargo's progress on stderr, and gives the program's path.
    pub fn build(&self, manifest: &Path, lock: File) -> Result<PathBuf> {
        let target = manifest.with_file_name("target");
        let mut cargo = Command::new("cargo");
        if self.is_module {
            cargo.args(["build", "--profile", "module", "--target", WASM_TARGET]);
            cargo.env("CARGO_ENCODED_RUSTFLAGS", module_flags(manifest));
        } else {
            cargo.args(["build", "--profile", "game", "--target", "host-tuple"]);
        }
        let finished = cargo
            .args(["--message-format", "json-render-diagnostics", "--manifest-path"])
            .arg(manifest)
            .env("CARGO_TARGET_DIR", &target)
            .env("CARGO_BUILD_BUILD_DIR", "{workspace-root}/target")
            .env("CARGO_INCREMENTAL", "0")
            .env("RULEC_GAME_DIGEST", Key::of(&[self.rust.as_bytes()]).to_string())
            // Cargo runs in the file system's root, so that it finds no project's rust-toolchain file or .cargo folder.
            .current_dir(manifest.ancestors().last().unwrap_or(manifest))
            // Cargo inherits the lock as its stdin, so the cache stays locked if rulec is killed and cargo lives on.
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
        if self.is_module {
            return Ok(target.join(WASM_TARGET).join("module/game.wasm"));
        }
        executable(&String::from_utf8_lossy(&finished.stdout))
            .context("cargo did not say where the program is")
    }
}

/// The rustc flags for WebAssembly. They replace the user's own flags, which are meant for this machine's processor.
fn module_flags(manifest: &Path) -> OsString {
    // As much stack as a native game has.
    let mut flags = OsString::from("-Clink-arg=-zstack-size=8388608");
    // Otherwise every address in the code is padded to five bytes.
    flags.push("\x1f-Clink-arg=--compress-relocations");
    // A module gets published, and the source paths in its panic messages would otherwise reveal the author's home
    // folder.
    let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let build_folder = manifest.ancestors().nth(2).map(PathBuf::from);
    for folder in [std::env::home_dir(), cargo_home, build_folder].into_iter().flatten() {
        flags.extend(["\x1f--remap-path-prefix=".as_ref(), folder.as_os_str(), "=".as_ref()]);
    }
    flags
}

fn executable(messages: &str) -> Option<PathBuf> {
    messages.lines().rev().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        Some(message["executable"].as_str()?.into())
    })
}
