//! The file of `run --inputs`.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    rulec_fuzz::execute_on_file(
        rulec_fuzz::RELAY,
        "run --p1 human --p2 human --max-frames 16 --inputs",
        file,
    );
});
