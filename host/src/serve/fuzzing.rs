//! Lets `fuzz/` read a client's messages as a room does, without waiting for a socket or for the clock.

use rulec_runtime::{Game, Input};

use super::close::Close;
use super::device::Device;
use super::messages::{Join, parse};

/// Takes a message from each line, and gives the input after each but the first, or the reason for closing.
/// A blank line ends a frame.
pub fn hear_client(game: &Game, lines: &str) -> Result<Vec<Input>, String> {
    let reason = |close: Close| close.frame().reason.to_string();
    let mut messages = lines.lines();
    Join::read(messages.next().unwrap_or_default(), game)
        .and_then(|join| join.players(game))
        .map_err(reason)?;
    let mut device = Device::new(game);
    let hear = |message| {
        match message {
            "" => device.next_frame(),
            _ => device.report(&parse(message)?)?,
        }
        Ok(device.input().clone())
    };
    messages.map(hear).collect::<Result<_, _>>().map_err(reason)
}
