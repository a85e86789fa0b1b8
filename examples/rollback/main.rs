//! Two peers play `shooter` through ggrs over a bad link, and end with equal checksums.
//!
//!     cargo run --example rollback

mod link;

use std::error::Error;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rulec_runtime::{Input, KeyState, Match, Player, Seat, Settings, Snapshot};

use link::{Link, Socket};

rulec_runtime::include_game!(examples_shooter);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SEED: u64 = 7;
const FRAMES: i32 = 600;
const KEYS: [&str; 8] = ["KeyW", "KeyA", "KeyS", "KeyD", "ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];

struct Rollback;

impl ggrs::Config for Rollback {
    /// A bit for each of `KEYS`. ggrs wants input that is `Copy`, and the less that crosses the wire the better.
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot;
    type Address = Seat;
}

fn input_of(held: u8) -> Input {
    let mut input = Input::default();
    input
        .keys
        .extend((0..KEYS.len()).filter(|bit| held >> bit & 1 == 1).map(|bit| KeyState::held(KEYS[bit])));
    input
}

struct Peer {
    seat: Seat,
    session: P2PSession<Rollback>,
    play: Match,
    /// Stands in for a person.
    whim: Xoshiro128StarStar,
    held: u8,
    rollbacks: u32,
    /// After `FRAMES` frames. It rests on predictions until those frames are confirmed.
    checksum: Option<u64>,
    is_confirmed: bool,
}

impl Peer {
    fn new(socket: Socket) -> Result<Peer> {
        let seat = socket.seat;
        let mut builder =
            SessionBuilder::new().with_fps(30)?.with_disconnect_timeout(Duration::from_secs(60));
        for player in Seat::BOTH {
            let kind = if player == seat { PlayerType::Local } else { PlayerType::Remote(player) };
            builder = builder.add_player(kind, player.index())?;
        }
        Ok(Peer {
            seat,
            session: builder.start_p2p_session(socket)?,
            play: Match::new(&examples_shooter::GAME, &Settings::new(SEED, [Player::Person; 2]))?,
            whim: Xoshiro128StarStar::seed_from_u64(seat.index() as u64),
            held: 0,
            rollbacks: 0,
            checksum: None,
            is_confirmed: false,
        })
    }

    fn update(&mut self) -> Result<()> {
        self.session.poll_remote_clients();
        if self.session.current_state() != SessionState::Running {
            return Ok(());
        }
        if self.whim.next_u32().is_multiple_of(6) {
            self.held = self.whim.next_u32() as u8;
        }
        self.session.add_local_input(self.seat.index(), self.held)?;
        match self.session.advance_frame() {
            Ok(requests) => requests.into_iter().try_for_each(|request| self.carry_out(request))?,
            Err(GgrsError::PredictionThreshold) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
        // Only now has every rollback that the confirmed input asks for been carried out.
        self.is_confirmed = self.session.confirmed_frame() >= FRAMES;
        Ok(())
    }

    fn carry_out(&mut self, request: GgrsRequest<Rollback>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let checksum = self.play.checksum();
                cell.save(frame, Some(self.play.save()), Some(checksum.into()));
                if frame == FRAMES {
                    self.checksum = Some(checksum);
                }
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.play.restore(&*cell.data().ok_or("ggrs asked for a frame that was not saved")?)?;
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                match self.play.step([&input_of(inputs[0].0), &input_of(inputs[1].0)]) {
                    // An error under predicted input may yet be rolled back, so it ends nothing here.
                    Ok(()) | Err(rulec_runtime::Error::Game(_)) => {}
                    Err(error) => return Err(error.into()),
                }
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let link = Link::new();
    let peer = |seat| Peer::new(Socket { seat, link: link.clone() });
    let mut peers = [peer(Seat::Player1)?, peer(Seat::Player2)?];
    while !peers.iter().all(|peer| peer.is_confirmed) {
        peers.iter_mut().try_for_each(Peer::update)?;
        link.borrow_mut().now += 1;
        // ggrs sends again by the real clock.
        std::thread::sleep(Duration::from_millis(1));
    }
    println!("{} of {} messages were lost", link.borrow().lost, link.borrow().sent);
    for Peer { seat, rollbacks, checksum, .. } in &peers {
        let checksum = checksum.ok_or("the last frame was never saved")?;
        println!("{seat}: {rollbacks} rollbacks, and checksum {checksum:016x} after {FRAMES} frames");
    }
    if peers.iter().any(|peer| peer.rollbacks == 0) {
        return Err("a peer never rolled back, so nothing was shown".into());
    }
    if peers[0].checksum == peers[1].checksum { Ok(()) } else { Err("the peers disagree".into()) }
}

#[test]
fn the_peers_agree() -> Result<()> {
    main()
}
