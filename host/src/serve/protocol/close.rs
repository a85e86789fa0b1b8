//! Why a WebSocket is closed, as docs/protocol.md lists it.

use std::borrow::Cow;

use tungstenite::protocol::CloseFrame;

/// The longest reason that fits in a WebSocket close frame.
const MAX_REASON_BYTES: usize = 123;

#[derive(Debug, Clone, PartialEq)]
pub enum Close {
    /// The client closed it, or the connection broke.
    Gone,
    Over,
    Left,
    ShuttingDown,
    /// The room is kept for the next process.
    Restarting,
    Oversized(usize),
    /// The server or the room is full. Holds the name of the limit that was reached.
    Full(&'static str),
    Malformed(String),
    /// The client speaks another version of the protocol. Holds the latest version that the server speaks.
    OtherProtocol(u64),
    NoSuchRoom,
    SeatsTaken,
    BadToken,
    Replaced,
    TooFrequent(u32),
    TooSlow,
    Silent,
    Expired,
    /// A move came too early, too late or out of order, or too many are waiting. Holds the rule that was broken.
    Untimely(&'static str),
    BadTicket,
    NeedsTicket,
}

impl Close {
    /// Every name that [`Close::name`] gives.
    pub const NAMES: &[&str] = &[
        "gone",
        "over",
        "left",
        "shutdown",
        "restart",
        "oversized",
        "full",
        "malformed",
        "protocol",
        "no_room",
        "taken",
        "token",
        "replaced",
        "rate",
        "slow",
        "silent",
        "expired",
        "untimely",
        "ticket",
        "private",
    ];

    /// The code, the name in logs and metrics, and the reason for a person to read.
    fn describe(&self) -> (u16, &'static str, Cow<'static, str>) {
        match self {
            Close::Gone => (1000, "gone", "the client has gone".into()),
            Close::Over => (1000, "over", "the match is over".into()),
            Close::Left => (1000, "left", "you left the room".into()),
            Close::ShuttingDown => (1001, "shutdown", "the server is shutting down".into()),
            Close::Restarting => (1012, "restart", "the server is restarting; rejoin in a moment".into()),
            Close::Oversized(limit) => {
                (1009, "oversized", format!("a message may have at most {limit} bytes").into())
            }
            Close::Full(what) => (1013, "full", format!("there is no room for more {what}").into()),
            Close::Malformed(cause) => (4000, "malformed", format!("bad message: {cause}").into()),
            Close::OtherProtocol(1) => (4001, "protocol", "this server speaks protocol 1".into()),
            Close::OtherProtocol(latest) => {
                (4001, "protocol", format!("this server speaks protocols 1 to {latest}").into())
            }
            Close::NoSuchRoom => (4002, "no_room", "there is no such room; it may have ended".into()),
            Close::SeatsTaken => (4003, "taken", "both seats are taken, but you can watch".into()),
            Close::BadToken => (4004, "token", "the token is not of this room".into()),
            Close::Replaced => (4005, "replaced", "you have rejoined on another connection".into()),
            Close::TooFrequent(limit) => {
                (4006, "rate", format!("a client may send at most {limit} messages a second").into())
            }
            Close::TooSlow => (4007, "slow", "the client does not read its messages fast enough".into()),
            Close::Silent => (4008, "silent", "the client did not answer in time".into()),
            Close::Expired => (4009, "expired", "the room has closed without a match".into()),
            Close::Untimely(rule) => (4010, "untimely", (*rule).into()),
            Close::BadTicket => {
                (4011, "ticket", "the ticket is not of this room, or it has been used or has expired".into())
            }
            Close::NeedsTicket => (4012, "private", "only a player with a ticket can come in".into()),
        }
    }

    pub fn name(&self) -> &'static str {
        let (_, name, _) = self.describe();
        debug_assert!(Close::NAMES.contains(&name));
        name
    }

    pub fn frame(&self) -> CloseFrame {
        let (code, _, reason) = self.describe();
        CloseFrame {
            code: code.into(),
            reason: reason[..reason.floor_char_boundary(MAX_REASON_BYTES)].into(),
        }
    }
}
