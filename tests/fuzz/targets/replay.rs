//! The file of `replay`.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| rulec_fuzz::execute_on_file(rulec_fuzz::RELAY, "replay", file));
