//! Many players on one thread. Each has a turn in every frame, in which it reads and may send.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::json;
use tungstenite::client::client_with_config;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

use crate::habits::{Example, Habit};

pub const PATIENCE: Duration = Duration::from_secs(30);
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// A predicting client means each move for so many frames after the latest that it has heard of.
const LEAD: u64 = 4;
/// So many clients join in each frame, as a crowd would, while the earlier ones play.
const ARRIVALS_A_FRAME: usize = 40;

#[derive(Args, Clone, Copy)]
pub struct Manner {
    /// Which example to play
    #[arg(long, value_enum, default_value = "bomber")]
    pub game: Example,
    /// How many frames a second each client asks for
    #[arg(long, default_value_t = 30)]
    rate: u64,
    /// Ask for nothing special, as a client of the first release does
    #[arg(long, conflicts_with = "rate")]
    plain: bool,
    /// Serve with --predict, to clients that take fixed frames and no scenes
    #[arg(long)]
    pub predict: bool,
}

pub struct Clients {
    address: SocketAddr,
    manner: Manner,
    all: Vec<Client>,
    leaves_after: Option<u64>,
    chance: Xoshiro128StarStar,
    /// Whose turn it is, and when. The turns are spread over a frame.
    next: (usize, Instant),
    /// How many frames the clients have been brought forward, and how many turns they have had.
    pub frames: u64,
    pub turns: u64,
}

struct Client {
    socket: WebSocket<Stream>,
    habit: Habit,
    frames: u64,
    has_left: bool,
}

/// Does not ask again after a short read, which spares the clients' core a call for each message.
struct Stream {
    tcp: TcpStream,
    is_drained: bool,
    blocks: bool,
}

impl Clients {
    pub fn connect(
        address: SocketAddr,
        manner: Manner,
        count: u32,
        leaves_after: Option<u64>,
    ) -> Result<Clients> {
        let (chance, next) = (Xoshiro128StarStar::seed_from_u64(1), (0, Instant::now()));
        let mut clients =
            Clients { address, manner, all: Vec::new(), leaves_after, chance, next, frames: 0, turns: 0 };
        while clients.all.len() < count as usize {
            clients.all.push(Client::connect(address, manner)?);
            if clients.all.len().is_multiple_of(ARRIVALS_A_FRAME) {
                clients.play(FRAME)?;
            }
        }
        Ok(clients)
    }

    /// Whoever's match ends joins the next.
    pub fn play(&mut self, length: Duration) -> Result<()> {
        let (end, spacing) = (Instant::now() + length, FRAME / self.all.len() as u32);
        while let now = Instant::now()
            && now < end
        {
            let (index, due) = self.next;
            if now < due {
                sleep((due - now).max(Duration::from_millis(1)));
                continue;
            }
            // After a stall, a real client does not send what it missed either.
            self.next = ((index + 1) % self.all.len(), (due + spacing).max(now - FRAME));
            let client = &mut self.all[index];
            let before = client.frames;
            let is_open = client.read()?;
            (self.frames, self.turns) = (self.frames + client.frames - before, self.turns + 1);
            if is_open {
                client.act(&mut self.chance, self.manner, self.leaves_after);
            } else {
                *client = Client::connect(self.address, self.manner)?;
            }
        }
        Ok(())
    }
}

impl Client {
    fn connect(address: SocketAddr, manner: Manner) -> Result<Client> {
        let tcp = TcpStream::connect(address)?;
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(PATIENCE))?;
        let (stream, config) = (
            Stream { tcp, is_drained: false, blocks: true },
            WebSocketConfig::default().read_buffer_size(1024),
        );
        let (mut socket, _) = client_with_config(format!("ws://{address}/rooms/next"), stream, Some(config))
            .map_err(|error| anyhow!("cannot connect: {error}"))?;
        let mut join = json!({ "type": "join", "protocol": 1 + u8::from(manner.predict) });
        if !manner.plain {
            (join["rate"], join["quiet"], join["compact"]) = (manner.rate.into(), true.into(), true.into());
        }
        socket.send(Message::text(join.to_string()))?;
        socket.get_ref().tcp.set_nonblocking(true)?;
        socket.get_mut().blocks = false;
        Ok(Client { socket, habit: manner.game.habit(), frames: 0, has_left: false })
    }

    /// Says whether the socket is still open.
    fn read(&mut self) -> Result<bool> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => self.hear(&text),
                Ok(Message::Close(Some(close))) if u16::from(close.code) == 1000 => {
                    // Sends the answer.
                    let _ = self.socket.flush();
                    return Ok(false);
                }
                Ok(Message::Close(close)) => bail!("the server closed a connection: {close:?}"),
                Ok(_) => _ = self.socket.flush(),
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(true),
                Err(error) => bail!("a connection broke: {error}"),
            }
        }
    }

    fn hear(&mut self, text: &str) {
        let starts = ["[", r#"{"type":"frame","frame":"#, r#"{"type":"fixed","frames":"#];
        let number = starts
            .iter()
            .find_map(|start| text.strip_prefix(start)?.split([',', ']', '}']).next()?.parse().ok());
        self.frames = self.frames.max(number.unwrap_or(0));
        if text.starts_with(r#"{"type":"start""#) {
            let _ = self.socket.send(Message::text(r#"{"type":"predicting"}"#));
        }
        self.habit.hear(text);
    }

    fn act(&mut self, chance: &mut impl Rng, manner: Manner, leaves_after: Option<u64>) {
        let text = if leaves_after.is_some_and(|frames| self.frames >= frames) {
            (!std::mem::replace(&mut self.has_left, true)).then(|| r#"{"type":"leave"}"#.into())
        } else {
            let frame =
                if manner.predict { format!(r#""frame":{},"#, self.frames + LEAD) } else { String::new() };
            self.habit.act(chance).map(|fields| format!(r#"{{"type":"input",{frame}{fields}}}"#))
        };
        // If the socket is full, it goes with the next; if it is broken, reading finds that.
        let _ = text.map(|text| self.socket.send(Message::text(text)));
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.is_drained) {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.tcp.read(buffer).inspect(|&length| self.is_drained = length < buffer.len() && !self.blocks)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tcp.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
