//! The file of `merge`, as it is and with its checksum mended, so that changes get past that.
#![no_main]

use rulec_fuzz::{DICE, execute_on_file};
use xxhash_rust::xxh3::xxh3_64;

fn mended(file: &[u8]) -> Option<String> {
    let results = str::from_utf8(file).ok()?.split_once(r#""results":"#)?.1.trim_end().strip_suffix('}')?;
    let checksum = xxh3_64(results.as_bytes());
    Some(format!(
        r#"{{"format":"rulec-results","version":1,"checksum":"{checksum:016x}","results":{results}}}"#
    ))
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    execute_on_file(DICE, "merge", file);
    if let Some(file) = mended(file) {
        execute_on_file(DICE, if file.len() % 2 == 0 { "merge" } else { "merge --json" }, file.as_bytes());
    }
});
