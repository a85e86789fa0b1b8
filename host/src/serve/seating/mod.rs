//! The people in a room, and their sockets.

mod client;
mod link;
mod members;
mod person;
mod queue;

use super::protocol::messages::Join;
pub use client::Hearing;
pub use link::Link;
pub use members::{Members, Showing};
pub use person::Person;

/// What follows `/rooms/`.
#[derive(Clone, PartialEq)]
pub enum Door {
    New,
    Next,
    Code(String),
}

impl Door {
    pub fn named(name: &str) -> Door {
        match name {
            "new" => Door::New,
            "next" => Door::Next,
            code => Door::Code(code.to_ascii_uppercase()),
        }
    }
}

/// A client that has sent its first message, and has no room yet.
pub struct Arrival {
    pub link: Link,
    pub door: Door,
    pub join: Join,
}
