//! What predicting clients are told of a match: its rules, both seats' moves, and each seat's own reveals.

use std::collections::VecDeque;
use std::fmt::Write;

use rulec_runtime::{Match, Seat};
use rulec_web::fixed::Moves;
use rulec_web::reading::{self, text_of};
use rulec_web::rules::Rules;

use super::Outgoing;
use crate::serve::protocol::close::Close;

/// A client that joins late gets the past in messages of about this size, one in each frame.
const BYTES_PER_MESSAGE: usize = 64 << 10;
const FRAMES_BETWEEN_CHECKSUMS: u64 = 30;
/// For a large state, the next checksum is put off by one frame for every this many values in the state.
const VALUES_PER_FRAME: u64 = 128;

/// For each seat, the deals and cards that it is shown in one frame.
pub struct Reveals([Vec<Vec<u32>>; 2]);

impl Reveals {
    /// The reveals of the frame that `play` will play next.
    pub fn of(play: &Match) -> Reveals {
        Reveals(Seat::BOTH.map(|seat| play.reveals(seat)))
    }
}

/// The fixed frames in which something happened. A client that rejoins plays them all again. It cannot be sent a
/// snapshot instead, because a snapshot holds secrets.
pub struct Ledger {
    rules: String,
    frames: u64,
    entries: VecDeque<Entry>,
    /// How many of the first entries have been dropped to stay within `max_bytes`.
    dropped: usize,
    bytes: usize,
    max_bytes: usize,
    message_bytes: usize,
    /// The public checksum, if one was taken after the latest frame.
    checksum: Option<u64>,
    checksum_due: u64,
}

/// Each text is a member of a JSON object with a comma before it, or is empty.
struct Entry {
    frame: u64,
    moves: Box<str>,
    reveals: [Box<str>; 2],
}

impl Entry {
    fn bytes(&self) -> usize {
        size_of::<Entry>() + self.moves.len() + self.reveals[0].len() + self.reveals[1].len()
    }
}

/// How much of a ledger one client has been sent.
#[derive(Default)]
pub struct Bookmark {
    entries: usize,
    frames: u64,
}

impl Ledger {
    /// `max_queue` is what may wait to be sent to one client.
    pub fn new(rules: &Rules, max_bytes: usize, max_queue: usize) -> Ledger {
        Ledger {
            rules: text_of(rules),
            frames: 0,
            entries: VecDeque::new(),
            dropped: 0,
            bytes: 0,
            max_bytes,
            message_bytes: BYTES_PER_MESSAGE.min(max_queue / 4),
            checksum: None,
            checksum_due: FRAMES_BETWEEN_CHECKSUMS,
        }
    }

    /// Whether a client could still play the match from its start.
    pub fn is_whole(&self) -> bool {
        self.dropped == 0
    }

    /// Adds the frame that `play` has just finished, with that frame's moves and reveals.
    pub fn add(&mut self, moves: &Moves, Reveals(reveals): Reveals, play: &Match) {
        let has_moves = *moves != Moves::default();
        let entry = Entry {
            frame: self.frames,
            moves: if has_moves { format!(r#","moves":{}"#, text_of(moves)).into() } else { "".into() },
            reveals: reveals.map(|own| {
                if own.is_empty() { "".into() } else { format!(r#","reveals":{}"#, text_of(&own)).into() }
            }),
        };
        if entry.bytes() > size_of::<Entry>() {
            while self.bytes + entry.bytes() > self.max_bytes
                && let Some(oldest) = self.entries.pop_front()
            {
                (self.bytes, self.dropped) = (self.bytes - oldest.bytes(), self.dropped + 1);
            }
            self.bytes += entry.bytes();
            self.entries.push_back(entry);
        }
        self.frames = play.frame();
        self.checksum = (self.frames >= self.checksum_due).then(|| {
            let (checksum, values) = play.public_checksum();
            self.checksum_due = self.frames + FRAMES_BETWEEN_CHECKSUMS.max(values / VALUES_PER_FRAME);
            checksum
        });
    }

    pub fn start(&self) -> Outgoing {
        Outgoing(format!(r#"{{"type":"start","frames":{},"rules":{}}}"#, self.frames, self.rules).into())
    }

    /// The next `fixed` message for a seat's client, unless it has been told everything.
    pub fn news(&self, seat: Seat, bookmark: &mut Bookmark) -> Result<Option<Outgoing>, Close> {
        if bookmark.frames == self.frames {
            return Ok(None);
        }
        let first = bookmark.entries.checked_sub(self.dropped).ok_or(Close::TooSlow)?;
        let mut entries = String::new();
        bookmark.frames = self.frames;
        for Entry { frame, moves, reveals } in self.entries.range(first..) {
            if entries.len() > self.message_bytes {
                bookmark.frames = *frame;
                break;
            }
            bookmark.entries += 1;
            let (comma, reveals) = (if entries.is_empty() { "" } else { "," }, &reveals[seat.index()]);
            if !(moves.is_empty() && reveals.is_empty()) {
                write!(entries, r#"{comma}{{"frame":{frame}{moves}{reveals}}}"#)
                    .expect("a String takes any text");
            }
        }
        let mut text = format!(r#"{{"type":"fixed","frames":{}"#, bookmark.frames);
        if !entries.is_empty() {
            text.extend([r#","entries":["#, &entries, "]"]);
        }
        if let Some(checksum) = self.checksum.filter(|_| bookmark.frames == self.frames) {
            text.extend([r#","checksum":""#, &reading::checksum(checksum), "\""]);
        }
        text.push('}');
        Ok(Some(Outgoing(text.into())))
    }
}
