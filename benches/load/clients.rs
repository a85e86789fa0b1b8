//! Many players on one thread. Each moves a finger on the stick in every frame, and now and then drops a bomb.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tungstenite::client::client_with_config;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

pub const PATIENCE: Duration = Duration::from_secs(30);
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// The middle of bomber's stick on the default screen, and the four ways to push it.
const STICK: (i32, i32) = (250, 1894);
const PUSHES: [(i32, i32); 4] = [(120, 0), (-120, 0), (0, 120), (0, -120)];
const FRAMES_A_TURN: u32 = 15;
/// A player who walks at random dies by their own bombs, and more of them would make most frames still ones.
const FRAMES_A_BOMB: u32 = 600;

pub struct Clients {
    address: SocketAddr,
    all: Vec<Client>,
    leaves_after: Option<u32>,
    chance: Xoshiro128StarStar,
    /// Whose turn it is, and when. The turns are spread over a frame.
    next: (usize, Instant),
    /// The frame messages received.
    pub frames: u64,
}

struct Client {
    socket: WebSocket<TcpStream>,
    frames: u32,
    push: (i32, i32),
    has_left: bool,
}

impl Clients {
    pub fn connect(address: SocketAddr, count: u32, leaves_after: Option<u32>) -> Result<Clients> {
        let all = (0..count).map(|_| Client::connect(address)).collect::<Result<_>>()?;
        let chance = Xoshiro128StarStar::seed_from_u64(1);
        Ok(Clients { address, all, leaves_after, chance, next: (0, Instant::now()), frames: 0 })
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
            self.frames += u64::from(client.frames - before);
            if is_open {
                client.act(&mut self.chance, self.leaves_after);
            } else {
                *client = Client::connect(self.address)?;
            }
        }
        Ok(())
    }
}

impl Client {
    fn connect(address: SocketAddr) -> Result<Client> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (mut socket, _) = client_with_config(format!("ws://{address}/rooms/next"), stream, Some(config))
            .map_err(|error| anyhow!("cannot connect: {error}"))?;
        socket.send(Message::text(r#"{"type":"join","protocol":1}"#))?;
        socket.get_ref().set_nonblocking(true)?;
        Ok(Client { socket, frames: 0, push: PUSHES[0], has_left: false })
    }

    /// Says whether the socket is still open.
    fn read(&mut self) -> Result<bool> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => self.frames += u32::from(text.starts_with(r#"{"type":"frame""#)),
                Ok(Message::Close(Some(close))) if u16::from(close.code) == 1000 => {
                    // Sends the answer.
                    let _ = self.socket.flush();
                    return Ok(false);
                }
                Ok(Message::Close(close)) => bail!("the server closed a connection: {close:?}"),
                Ok(_) => {}
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(true),
                Err(error) => bail!("a connection broke: {error}"),
            }
        }
    }

    fn act(&mut self, chance: &mut impl Rng, leaves_after: Option<u32>) {
        let mut below = |bound: u32| chance.next_u32() % bound;
        let text = if leaves_after.is_some_and(|frames| self.frames >= frames) {
            if std::mem::replace(&mut self.has_left, true) {
                return;
            }
            r#"{"type":"leave"}"#.into()
        } else {
            if below(FRAMES_A_TURN) == 0 {
                self.push = PUSHES[below(4) as usize];
            }
            let (x, y) = (STICK.0 + self.push.0 + below(20) as i32, STICK.1 + self.push.1 + below(20) as i32);
            // The stick takes only a finger that comes down during play, so it is lifted every second.
            let (id, keys) = (self.frames / 30, if below(FRAMES_A_BOMB) == 0 { r#""Space""# } else { "" });
            let ray = format!(r#"{{"ox":0,"oy":30000,"oz":0,"dx":{x},"dy":-10000,"dz":{y}}}"#);
            format!(
                r#"{{"type":"input","touches":[{{"id":{id},"x":{x},"y":{y},"ray":{ray}}}],"keys":[{keys}]}}"#
            )
        };
        // If the socket is full, it goes with the next; if it is broken, reading finds that.
        let _ = self.socket.send(Message::text(text));
    }
}
