//! What a client sends to the server, a message a line. It must give inputs that a match takes.
#![no_main]

use rulec_runtime::Seat;

libfuzzer_sys::fuzz_target!(|lines: &str| {
    match rulec_host::hear_client(rulec_fuzz::RELAY, lines) {
        Ok(inputs) => inputs.iter().for_each(|input| input.check(Seat::Player1).unwrap()),
        Err(reason) => assert!((1..=123).contains(&reason.len()), "it must fit a close frame: {reason}"),
    }
});
