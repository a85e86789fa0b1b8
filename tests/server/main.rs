//! `serve` and `replay --view`, as separate processes on loopback, through real sockets.

#![cfg(unix)]

mod agones;
mod backend;
mod client;
mod faults;
mod guessing;
mod mock;
mod operation;
mod play;
mod predicting;
mod prediction;
mod process;
mod replays;
mod restarts;
mod rooms;
mod secrets;
mod webhook;
mod wishes;

rulec_runtime::include_game!(commands_answers);
rulec_runtime::include_game!(commands_parlour);
rulec_runtime::include_game!(commands_relay);
rulec_runtime::include_game!(examples_bomber);
rulec_runtime::include_game!(planted);
