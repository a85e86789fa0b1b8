//! A client's WebSocket, with its limits. It never blocks: whoever owns it polls it once a frame.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tungstenite::error::ProtocolError;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Bytes, Error, Message, Utf8Bytes, WebSocket};

use crate::serve::clock::Job;
use crate::serve::protocol::close::Close;
use crate::serve::protocol::filter::Outgoing;
use crate::serve::server::Server;
use crate::serve::system::secrets::redacted;
use crate::serve::telemetry::metrics::Held;

const READ_BUFFER_BYTES: usize = 512;
/// Up to this many bytes of output are held back until `flush` or the next poll.
const HELD_BYTES: usize = 2048;
/// The most bytes that are read from one client in a frame, so that it cannot take much of the frame's time. The rest
/// is read in later frames.
const READ_BYTES_A_FRAME: usize = 16 << 10;
/// After this many polls without a message, a socket is no longer read until `Doorbells` says that it has data.
const QUIET_POLLS: u32 = 4;
const SAVED_SECONDS: f64 = 3.0;
/// How long a closed socket is kept for the client to learn why.
const FAREWELL: Duration = Duration::from_secs(5);

pub struct Link {
    server: &'static Server,
    socket: Box<WebSocket<Stream>>,
    /// How many polls in a row have brought no message.
    quiet_polls: u32,
    /// The socket's doorbell, if it has one. The socket is then not read until the bell rings.
    bell: Option<usize>,
    /// Whether something may have been written that the system has not taken yet.
    needs_flush: bool,
    pub peer: SocketAddr,
    /// How many messages the client may still send. This refills at `--max-rate`.
    credit: f64,
    /// How many more messages will be read in this frame.
    quota: u32,
    polled: Instant,
    pinged: Instant,
    awaits_pong: bool,
    /// Its place among `--max-connections`, once it has joined.
    pub place: Option<Held>,
    /// Counts it while it is on its way from `/rooms/next` to a room.
    pub queueing: Option<Held>,
    _socket: Held,
}

struct Stream {
    tcp: TcpStream,
    /// The bytes that may still be read in this frame.
    allowance: usize,
    /// The bytes that the system has not taken yet.
    unsent: usize,
}

impl Link {
    /// `tcp` does not block. `unread` came right after the handshake.
    pub fn new(
        server: &'static Server,
        tcp: TcpStream,
        unread: Vec<u8>,
        peer: SocketAddr,
        held: Held,
    ) -> Link {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(HELD_BYTES)
            .max_message_size(Some(server.flags.max_message))
            .max_frame_size(Some(server.flags.max_message));
        let stream = Stream { tcp, allowance: 0, unsent: 0 };
        let now = Instant::now();
        Link {
            server,
            socket: Box::new(WebSocket::from_partially_read(stream, unread, Role::Server, Some(config))),
            quiet_polls: 0,
            bell: None,
            needs_flush: false,
            peer,
            credit: f64::from(server.flags.max_rate.get()) * SAVED_SECONDS,
            quota: 0,
            polled: now,
            pinged: now,
            awaits_pong: false,
            place: None,
            queueing: None,
            _socket: held,
        }
    }

    /// Begins a frame's reading, and sends what is waiting.
    pub fn poll(&mut self, now: Instant) -> Result<(), Close> {
        let (rate, timeout) = (self.server.flags.max_rate.get(), self.server.flags.client_timeout);
        let earned = (now - self.polled).as_secs_f64() * f64::from(rate);
        self.credit = (self.credit + earned).min(f64::from(rate) * SAVED_SECONDS);
        let doorbells = &self.server.doorbells;
        if self.bell.take_if(|&mut bell| doorbells.has_rung(bell, now)).is_some() {
            self.quiet_polls = 0;
        } else if self.bell.is_none() && self.quiet_polls == QUIET_POLLS {
            self.bell = doorbells.arm(&self.socket.get_ref().tcp);
            // The socket is read once more, so that data which came since the last poll does not wait for the bell.
            self.allow_reading(rate);
        }
        if self.bell.is_none() {
            self.allow_reading(rate);
        }
        // The wait is measured up to the previous poll, so that a pong that came while this thread was busy is read
        // before the client is timed out.
        let waited = std::mem::replace(&mut self.polled, now) - self.pinged;
        if self.awaits_pong && waited > timeout {
            return Err(Close::Silent);
        }
        if !self.awaits_pong && waited > timeout / 2 {
            (self.pinged, self.awaits_pong) = (now, true);
            return self.write(Message::Ping(Bytes::new()));
        }
        self.flush()
    }

    fn allow_reading(&mut self, rate: u32) {
        // The quota is well above a frame's share of the rate, so that a flooding client uses up its credit. It still
        // has a limit, so that one frame's input has one too.
        self.quota = (rate / 10).max(16);
        self.socket.get_mut().allowance = READ_BYTES_A_FRAME;
        self.quiet_polls = self.quiet_polls.saturating_add(1);
    }

    /// The next message, if there is one for this frame.
    pub fn receive(&mut self) -> Result<Option<Utf8Bytes>, Close> {
        while self.quota > 0 {
            let message = match self.socket.read() {
                Ok(message) => message,
                Err(error) if would_block(&error) => {
                    self.quota = 0;
                    break;
                }
                Err(error) => return Err(self.blame(error)),
            };
            self.server.metrics.received_messages.inc();
            (self.quota, self.quiet_polls, self.bell) = (self.quota - 1, 0, None);
            self.credit -= 1.0;
            match message {
                _ if self.credit < 0.0 => return Err(Close::TooFrequent(self.server.flags.max_rate.get())),
                Message::Text(text) => return Ok(Some(text)),
                Message::Binary(_) => return Err(Close::Malformed("it is binary, and not text".into())),
                Message::Close(_) => return Err(Close::Gone),
                Message::Pong(_) => self.awaits_pong = false,
                // The library has queued the answer.
                Message::Ping(_) | Message::Frame(_) => self.needs_flush = true,
            }
        }
        Ok(None)
    }

    pub fn send(&mut self, message: &Outgoing) -> Result<(), Close> {
        self.server.metrics.sent_bytes.inc_by(message.text().len() as u64);
        self.write(Message::Text(message.text().clone()))
    }

    pub fn flush(&mut self) -> Result<(), Close> {
        if !self.needs_flush {
            return Ok(());
        }
        let flushed = self.socket.flush();
        self.needs_flush = flushed.is_err();
        self.after_writing(flushed)
    }

    /// Closes the socket. `receipt` is set if the client answers the close, which shows that it has read every earlier
    /// message.
    pub fn close(mut self, why: &Close, room: Option<&str>, receipt: Option<Arc<AtomicBool>>) {
        let (server, frame) = (self.server, why.frame());
        server.metrics.closes.with_label_values(&[why.name()]).inc();
        if !matches!(why, Close::Gone | Close::Over | Close::Left | Close::Restarting) {
            let message = redacted(&frame.reason);
            slog::info!(server.log, "connection_closed"; "peer" => %self.peer, "room" => room, "reason" => why.name(), "message" => message);
        }
        (self.place, self.queueing) = (None, None);
        if self.socket.close(Some(frame)).is_ok_and(|()| self.socket.can_read()) || self.unsent() > 0 {
            let deadline = Instant::now() + FAREWELL;
            server.clock.add(Farewell { link: self, deadline, receipt, is_garbled: false });
        }
    }

    /// The bytes that the system had no room for.
    pub fn unsent(&self) -> usize {
        self.socket.get_ref().unsent
    }

    fn write(&mut self, message: Message) -> Result<(), Close> {
        self.needs_flush = true;
        let written = self.socket.write(message);
        self.after_writing(written)
    }

    fn after_writing(&self, result: tungstenite::Result<()>) -> Result<(), Close> {
        match result {
            Err(error) if !would_block(&error) => Err(Close::Gone),
            _ if self.unsent() > self.server.flags.max_queue => Err(Close::TooSlow),
            _ => Ok(()),
        }
    }

    fn blame(&self, error: Error) -> Close {
        match error {
            Error::Capacity(_) => Close::Oversized(self.server.flags.max_message),
            Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Close::Gone,
            Error::Protocol(cause) => Close::Malformed(cause.to_string()),
            Error::Utf8(_) => Close::Malformed("the text is not UTF-8".into()),
            _ => Close::Gone,
        }
    }
}

fn would_block(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}

/// Reads on after a close, since dropping a socket with unread data resets it, and the reason may be lost.
struct Farewell {
    link: Link,
    deadline: Instant,
    receipt: Option<Arc<AtomicBool>>,
    /// What the client sends is no longer WebSocket frames that can be read.
    is_garbled: bool,
}

impl Job for Farewell {
    fn run(&mut self, due: Instant) -> bool {
        let socket = &mut self.link.socket;
        socket.get_mut().allowance = READ_BYTES_A_FRAME;
        let is_flushed = match socket.flush() {
            Err(error) if !would_block(&error) => return false,
            result => result.is_ok(),
        };
        while !self.is_garbled {
            match socket.read() {
                Ok(Message::Close(_)) => {
                    self.receipt.iter().for_each(|receipt| receipt.store(true, Ordering::Relaxed));
                    return false;
                }
                Ok(_) => {}
                Err(error) if would_block(&error) => return due < self.deadline,
                Err(_) => self.is_garbled = true,
            }
        }
        if is_flushed {
            // It fails only if the client has gone, which the read below finds.
            let _ = socket.get_ref().tcp.shutdown(Shutdown::Write);
        }
        let discarded = io::copy(socket.get_mut(), &mut io::sink());
        discarded.is_err_and(|error| error.kind() == ErrorKind::WouldBlock) && due < self.deadline
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let length = self.tcp.read(buffer)?;
        // A short read has emptied the socket, which saves asking again.
        self.allowance = if length < buffer.len() { 0 } else { self.allowance.saturating_sub(length) };
        Ok(length)
    }
}

impl Write for Stream {
    /// `bytes` is all that the WebSocket has queued.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.tcp.write(bytes);
        self.unsent = bytes.len() - written.as_ref().unwrap_or(&0);
        written
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
