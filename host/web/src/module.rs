//! A game's WebAssembly module, as page/module.js calls it.
//!
//! JavaScript writes a request as JSON into the module's buffer, and reads the answer from there. So the module needs
//! no imports and no unsafe code. Matches, snapshots and predictors stay inside, and JavaScript holds their numbers.

use std::cell::RefCell;
use std::collections::HashMap;

use rulec_runtime::{Game, Input, Match, Player, Seat, Snapshot};
use serde::Deserialize;

use crate::device::{Device, Report};
use crate::fixed::{Fixed, Move};
use crate::predictor::{Diverged, Predictor};
use crate::reading::{self, text_of};
use crate::rules::Rules;

/// Defines the functions that a module exports.
#[macro_export]
macro_rules! export_game {
    ($game:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn buffer(length: usize) -> *mut u8 {
            $crate::module::buffer(length)
        }

        #[unsafe(no_mangle)]
        extern "C" fn call(length: usize) -> isize {
            $crate::module::call($game, length)
        }
    };
}

type Handle = u32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    About,
    Free(Handle),

    Start(Rules, Seating),
    Report(Handle, Seat, Report),
    Step(Handle, [Option<Input>; 2]),
    PlayUntil(Handle, u64),
    Read(Handle, Option<Seat>),
    Show(Handle, Option<Seat>),
    Save(Handle),
    Restore(Handle, Handle),
    Checksum(Handle),

    Predict(Rules, Seat, u64),
    Hear(Handle, Fixed),
    Act(Handle, u64, Report),
    ShowFrom(Handle, u64),
    Advance(Handle, u64, u64),
    Guess(Handle),
    Settle(Handle),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Seating {
    /// An opponent's index, or `None` for a person.
    cpus: [Option<u32>; 2],
    secret_key: Option<[u8; 32]>,
    visual_state: bool,
    effects: bool,
}

#[derive(Default)]
struct Module {
    /// The game with each set of parameters that has been asked for. Such a game is never freed.
    games: Vec<(Vec<(String, String)>, &'static Game)>,
    matches: HashMap<Handle, (Match, [Device; 2])>,
    snapshots: HashMap<Handle, Snapshot>,
    predictors: HashMap<Handle, Predictor>,
    latest: Handle,
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static MODULE: RefCell<Module> = RefCell::default();
}

/// Makes the buffer hold at least so many bytes, and gives its address.
pub fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(buffer.len().max(length), 0);
        buffer.as_mut_ptr()
    })
}

/// Answers the request in the first `length` bytes of the buffer, and gives the length of the answer there.
/// That is negative if the answer is the message of a failure.
pub fn call(game: &'static Game, length: usize) -> isize {
    BUFFER.with_borrow_mut(|buffer| {
        let request = serde_json::from_slice(&buffer[..length]).map_err(|error| without_place(&error));
        let answer =
            request.and_then(|request| MODULE.with_borrow_mut(|module| module.answer(game, request)));
        let sign = if answer.is_ok() { 1 } else { -1 };
        *buffer = answer.unwrap_or_else(|message| message).into_bytes();
        sign * buffer.len() as isize
    })
}

/// The error's message without its line and column, which refer to a request that the caller never saw.
fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).into()
}

fn held<T>(table: &mut HashMap<Handle, T>, handle: Handle) -> Result<&mut T, String> {
    table.get_mut(&handle).ok_or_else(|| "it has been freed, or is of another game".into())
}

impl Module {
    fn answer(&mut self, game: &'static Game, request: Request) -> Result<String, String> {
        const NOTHING: &str = "null";
        Ok(match request {
            Request::About => {
                let (fingerprint, meta) = (reading::checksum(game.fingerprint()), text_of(game.meta()));
                format!(r#"{{"fingerprint":"{fingerprint}","meta":{meta}}}"#)
            }
            Request::Free(handle) => {
                self.matches.remove(&handle);
                self.snapshots.remove(&handle);
                self.predictors.remove(&handle);
                NOTHING.into()
            }
            Request::Start(rules, Seating { cpus, secret_key, visual_state, effects }) => {
                let game = self.game_for(game, &rules)?;
                let mut settings = rules.settings(cpus.map(|cpu| cpu.map_or(Player::Person, Player::Cpu)))?;
                (settings.secret_key, settings.visual_state, settings.effects) =
                    (secret_key, visual_state, effects);
                let play = Match::new(game, &settings).map_err(|error| error.to_string())?;
                let handle = self.new_handle();
                self.matches.insert(handle, (play, [Device::new(game), Device::new(game)]));
                handle.to_string()
            }
            Request::Report(handle, seat, report) => {
                held(&mut self.matches, handle)?.1[seat.index()].report(&report)?;
                NOTHING.into()
            }
            Request::Step(handle, given) => {
                let (play, devices) = held(&mut self.matches, handle)?;
                let inputs = [0, 1].map(|seat| given[seat].as_ref().unwrap_or(devices[seat].input()));
                // An error of the game is its ending, and no failure of the call.
                if let (Err(error), None) = (play.step(inputs), play.outcome()) {
                    return Err(error.to_string());
                }
                devices.iter_mut().for_each(Device::next_frame);
                reading::ending(play)
            }
            Request::PlayUntil(handle, frame) => {
                let (play, _) = held(&mut self.matches, handle)?;
                play.play_until(frame);
                reading::ending(play)
            }
            Request::Read(handle, seat) => reading::everything(&held(&mut self.matches, handle)?.0, seat),
            Request::Show(handle, seat) => {
                let (play, _) = held(&mut self.matches, handle)?;
                let (effects, ending) = (reading::effects(play.effects()), reading::ending(play));
                format!(r#"{{"scene":{},"effects":{effects},"ending":{ending}}}"#, reading::scene(play, seat))
            }
            Request::Save(handle) => {
                let (snapshot, handle) = (held(&mut self.matches, handle)?.0.save(), self.new_handle());
                self.snapshots.insert(handle, snapshot);
                handle.to_string()
            }
            Request::Restore(handle, snapshot) => {
                let (play, _) = held(&mut self.matches, handle)?;
                play.restore(held(&mut self.snapshots, snapshot)?).map_err(|error| error.to_string())?;
                NOTHING.into()
            }
            Request::Checksum(handle) => {
                text_of(&reading::checksum(held(&mut self.matches, handle)?.0.checksum()))
            }
            Request::Predict(rules, seat, frames) => {
                let (predictor, handle) =
                    (Predictor::new(self.game_for(game, &rules)?, &rules, seat, frames)?, self.new_handle());
                self.predictors.insert(handle, predictor);
                handle.to_string()
            }
            Request::Hear(handle, fixed) => {
                held(&mut self.predictors, handle)?.hear(fixed);
                NOTHING.into()
            }
            Request::Act(handle, frame, report) => {
                let predictor = held(&mut self.predictors, handle)?;
                predictor.report(frame, &report)?;
                unsent(predictor)
            }
            Request::ShowFrom(handle, frame) => {
                held(&mut self.predictors, handle)?.show_from(frame);
                NOTHING.into()
            }
            Request::Advance(handle, target, allowance) => {
                advance(held(&mut self.predictors, handle)?, target, allowance)
            }
            Request::Guess(handle) => {
                let predictor = held(&mut self.predictors, handle)?;
                let seat = predictor.seat();
                reading::scene(predictor.guess(), Some(seat))
            }
            Request::Settle(handle) => {
                let predictor = held(&mut self.predictors, handle)?;
                predictor.roll_back();
                text_of(&reading::checksum(predictor.fixed().public_checksum().0))
            }
        })
    }

    fn new_handle(&mut self) -> Handle {
        self.latest = self.latest.wrapping_add(1);
        self.latest
    }

    fn game_for(&mut self, game: &'static Game, rules: &Rules) -> Result<&'static Game, String> {
        if rules.parameters.is_empty() {
            return Ok(game);
        }
        if let Some(&(_, game)) = self.games.iter().find(|(parameters, _)| *parameters == rules.parameters) {
            return Ok(game);
        }
        let values = Vec::from_iter(rules.parameters.iter().map(|(name, value)| (&**name, &**value)));
        let game = game.with_parameters(&values).map_err(|error| error.to_string())?;
        self.games.push((rules.parameters.clone(), game));
        Ok(game)
    }
}

/// The shape is `Progress` in page/predicting.js.
fn advance(predictor: &mut Predictor, target: u64, allowance: u64) -> String {
    match predictor.advance(target, allowance) {
        Err(Diverged(frames)) => format!(r#"{{"divergedAt":{frames}}}"#),
        Ok(progress) => format!(
            r#"{{"fixedFrames":{},"hasCaughtUp":{},"replayed":{},"effects":{},"fault":{},"messages":{}}}"#,
            predictor.fixed().frame(),
            predictor.has_caught_up(),
            progress.replayed,
            reading::effects(&progress.effects),
            reading::error(progress.fault.as_ref()),
            unsent(predictor),
        ),
    }
}

fn unsent(predictor: &mut Predictor) -> String {
    reading::list(predictor.take_unsent().iter().map(|(frame, sent)| Move::message(sent, *frame)))
}
