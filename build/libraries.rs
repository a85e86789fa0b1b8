//! Writes the constants of `src/native/libraries.rs`: the libraries' sources, and digests of the code.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

/// The crates that a compiled game links.
const LIBRARIES: [&str; 2] = ["runtime", "host"];

/// Everything else that decides which program a game.js becomes.
const COMPILER: [&str; 4] = ["transpiler/src", "transpiler/Cargo.toml", "src", "Cargo.lock"];

/// A file's path, with `/` between its parts, and its content.
type File = (String, Vec<u8>);

pub fn embed() -> Result<(), Box<dyn Error>> {
    let manifest = workspace_manifest()?;
    let files = read_all(&LIBRARIES)?;
    let libraries_digest = digest(&manifest, &files);
    let compiler_digest = digest(&libraries_digest, &read_all(&COMPILER)?);
    let entries = files.iter().map(|(path, _)| {
        format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n")
    });
    let entries: String = entries.collect();
    let constants = format!(
        "const FILES: &[(&str, &[u8])] = &[(\"Cargo.toml\", {manifest:?}.as_bytes()),\n{entries}];\n\
         pub const LIBRARIES_DIGEST: &str = {libraries_digest:?};\n\
         pub const COMPILER_DIGEST: &str = {compiler_digest:?};\n"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("libraries.rs"), constants)?)
}

/// The manifest of a workspace that holds only the libraries, so that they inherit the same settings as in this one.
fn workspace_manifest() -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let mut manifest: toml::Table = fs::read_to_string("Cargo.toml")?.parse()?;
    manifest.retain(|key, _| key == "workspace");
    manifest["workspace"]["members"] = LIBRARIES.to_vec().into();
    Ok(manifest.to_string())
}

fn read_all(roots: &[&str]) -> Result<Vec<File>, Box<dyn Error>> {
    let mut files = Vec::new();
    for root in roots {
        println!("cargo::rerun-if-changed={root}");
        let entries = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && name != "target" && name != "node_modules"
        });
        for entry in entries {
            let entry = entry?;
            if entry.file_type().is_file() {
                files.push((entry.path().to_string_lossy().replace('\\', "/"), fs::read(entry.path())?));
            }
        }
    }
    Ok(files)
}

fn digest(prefix: &str, files: &[File]) -> String {
    let list: String =
        files.iter().map(|(path, content)| format!("{path} {}\n", xxh3_128(content))).collect();
    format!("{:032x}", xxh3_128(format!("{prefix}\n{list}").as_bytes()))
}
