//! The sources of the runtime and the host, which `rulec` carries so that it needs no checkout.

use std::path::Path;
use std::{fs, io};

include!(concat!(env!("OUT_DIR"), "/libraries.rs"));

/// Games get the versions of third-party crates that rulec was tested with.
pub const LOCKFILE: &[u8] = include_bytes!("../../Cargo.lock");

/// Makes sure that the sources are in `parent`, in a folder named [`LIBRARIES_DIGEST`].
///
/// The folder appears whole and never changes, so cargo compiles it once.
pub fn unpack(parent: &Path) -> io::Result<()> {
    let folder = parent.join(LIBRARIES_DIGEST);
    if folder.exists() {
        return Ok(());
    }
    let partial = folder.with_extension("partial");
    for (name, content) in FILES {
        let path = partial.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&partial))?;
        fs::write(path, content)?;
    }
    fs::rename(partial, folder)
}
