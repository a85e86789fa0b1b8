//! A game.js is refused with a harmless message, or becomes Rust.
#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    if let Err(faults) = rulec_transpiler::compile("game.js", source, &Default::default()) {
        rulec_fuzz::assert_harmless(&faults.to_string());
    }
});
