//! Takes a digest of the runtime's source, which generated code must name to compile.
//!
//! Generated code holds words of the heap, the ids of the runtime's strings and hash tables that are already filled,
//! and it leaves out tests on the strength of what the runtime promises. Almost any file here can change one of those,
//! so the digest covers them all.

#![expect(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    reason = "a build script reads files and talks to cargo; clippy.toml is about the code that plays a match"
)]

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let digest = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&source_of(Path::new("src"))?));
    let generated = format!(
        r#"/// The digest that code generated for this runtime carries.
pub const LAYOUT_DIGEST: &str = "{digest}";

/// Opens a generated file, and fails the build if the file was made for another runtime.
#[doc(hidden)]
#[macro_export]
macro_rules! require_layout {{
    ("{digest}", $file:literal) => {{}};
    ($other:literal, $file:literal) => {{
        ::core::compile_error!(::core::concat!(
            "another version of rulec generated this file from ",
            $file,
            "; emit it again with the `rulec emit` of the same version as rulec-runtime"
        ));
    }};
}}
"#
    );
    fs::write(PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("layout.rs"), generated)
}

/// All the Rust under a folder, without the carriage returns that a checkout on Windows may add.
fn source_of(folder: &Path) -> io::Result<Vec<u8>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut source = Vec::new();
    for path in
        paths.iter().filter(|path| path.file_name().is_some_and(|it| it.as_encoded_bytes()[0] != b'.'))
    {
        if path.is_dir() {
            source.extend(source_of(path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            source.extend(fs::read(path)?.into_iter().filter(|&byte| byte != b'\r'));
        }
    }
    Ok(source)
}
