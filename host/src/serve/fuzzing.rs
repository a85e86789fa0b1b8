//! Lets `tests/fuzz/` read a client's messages as a room does, without waiting for a socket or for the clock.

use rulec_runtime::{Game, Input};

use super::protocol::PREDICTING_PROTOCOL;
use super::protocol::close::Close;
use super::protocol::messages::{Action, Join};
use super::seating::Person;
use super::storage::Seated;
use super::system::secrets::Hashed;

/// Takes a message from each line, and gives the input after each but the first, or the reason for closing.
/// A blank line ends a frame.
pub fn hear_client(game: &Game, lines: &str) -> Result<Vec<Input>, String> {
    let reason = |close: Close| close.frame().reason.to_string();
    let mut messages = lines.lines();
    let join = Join::read(messages.next().unwrap_or_default(), game, PREDICTING_PROTOCOL).map_err(reason)?;
    join.players(game).map_err(reason)?;
    let predicts = join.protocol == PREDICTING_PROTOCOL;
    let mut person = Person::new(Seated { token: Hashed::of(""), name: join.name, looks: join.looks }, game);
    person.begin_sharing(game);
    let hear = |message: &str| {
        match (!message.is_empty()).then(|| Action::read(message, game, predicts)).transpose()? {
            None => person.device.next_frame(),
            Some(Action::Input(report)) => person.report(&report, game)?,
            Some(Action::Move(frame, sent)) => person.queue(frame, sent, 0)?,
            Some(_) => {}
        }
        Ok(person.device.input().clone())
    };
    messages.map(hear).collect::<Result<_, _>>().map_err(reason)
}
