//! A match: how to start it, advance it and read it.

mod driven;
mod frame;
mod shared;
mod snapshot;

use std::collections::BTreeMap;
use std::fmt;

use crate::compare::{self, Difference};
use crate::compiled::{Bot, Entry, Rules};
use crate::console::Console;
use crate::context::Context;
use crate::effects::{Effect, EffectLog};
use crate::error::Error;
use crate::fault::{ErrorKind, GameError};
use crate::g;
use crate::game::Game;
use crate::input::Input;
use crate::json::Json;
use crate::pick::Pick;
use crate::progress::{EntryPoint, Outcome, Phase};
use crate::settings::{Player, Seat, Settings};
pub use snapshot::Snapshot;

/// One play of a game, advanced in frames of 1/30 s. It has no clock, and does no input or output.
pub struct Match {
    game: &'static Game,
    /// The fast copy of the game's code, or the checked one.
    rules: &'static Rules,
    /// The `bot` of each seat, which is the game's own unless a guest sits there.
    bots: [&'static Entry<Bot>; 2],
    context: Context,
    runs_visual_state: bool,
    /// The most budget that one call has spent, for each entry point.
    most_spent: [i64; EntryPoint::ALL.len()],
    /// What each seat gave `tick` in the latest frame. It is `None` unless an inspector watches.
    received: Option<[Option<Json>; 2]>,
    /// What `controls` last returned for each seat.
    picks: [Pick; 2],
}

// `Words` holds a `PhantomPinned`, but only to steer the optimiser. A match is safe to move.
impl Unpin for Match {}

impl Match {
    /// Starts round 1. If `setup` fails, the match is over at once, with the error as its outcome.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchOpponent`]; or [`Error::Game`] if integers are strict and the top level overflows.
    pub fn new(game: &'static Game, settings: &Settings) -> Result<Match, Error> {
        let mut new = Match {
            game,
            rules: &game.compiled.rules,
            bots: [&game.compiled.rules.bot; 2],
            context: Context::new(game.prepared(), settings),
            runs_visual_state: false,
            most_spent: [0; _],
            received: None,
            picks: Default::default(),
        };
        new.restart(settings)?;
        Ok(new)
    }

    /// Becomes a new match of the same game, in the memory that it already has.
    ///
    /// # Errors
    ///
    /// Those of [`Match::new`], after which the old match is as it was.
    pub fn restart(&mut self, settings: &Settings) -> Result<(), Error> {
        check_settings(self.game, settings)?;
        self.context.heap.clear();
        self.begin(settings);
        Ok(())
    }

    fn begin(&mut self, settings: &Settings) {
        self.rules = match (settings.checked_heap, &self.game.compiled.checked_rules) {
            (false, _) => &self.game.compiled.rules,
            (true, checked) => {
                checked.as_ref().expect("only a program that cannot serve lacks the checked copy")
            }
        };
        self.context.kept.clear();
        self.context.workspace.thread.has_failed = false;
        self.context.heap.set_guards(settings.guards());
        self.context.world.reset(settings);
        self.context.world.guests = self.game.compiled.guests_of(settings);
        self.seat_bots();
        self.context.effects = settings.effects.then(EffectLog::default);
        self.context.console = settings.console.then(Console::default);
        self.runs_visual_state = settings.visual_state && self.game.has_visual_state();
        self.most_spent = [0; _];
        self.start();
    }

    fn seat_bots(&mut self) {
        let Rules { bot, guest_bots, .. } = self.rules;
        self.bots = self.context.world.guests.map(|guest| guest.map_or(bot, |guest| &guest_bots[guest]));
    }

    /// Advances by one frame, unless the match is over. A CPU's input is ignored, and so are both in a still frame.
    ///
    /// # Errors
    ///
    /// [`Error::Game`] if the game has failed, now or earlier; [`Error::InputOutOfRange`].
    pub fn step(&mut self, inputs: [&Input; 2]) -> Result<(), Error> {
        for seat in Seat::BOTH.into_iter().filter(|seat| self.players()[seat.index()] == Player::Person) {
            inputs[seat.index()].check(seat)?;
        }
        self.advance(self.frame() + 1, inputs);
        match self.outcome() {
            Some(Outcome::Error(error)) => Err(Error::Game(error.clone())),
            _ => Ok(()),
        }
    }

    /// Advances until the match is over or has finished `frame` frames, while people do nothing.
    pub fn play_until(&mut self, frame: u64) -> Option<&Outcome> {
        self.advance(frame, [self.game.idle_input(); 2]);
        self.outcome()
    }

    /// The game being played.
    pub fn game(&self) -> &'static Game {
        self.game
    }

    /// Who sits in each seat.
    pub fn players(&self) -> [Player; 2] {
        self.context.world.players
    }

    /// The frames finished, still ones too; and so the number of the next.
    pub fn frame(&self) -> u64 {
        self.context.world.clock.frame
    }

    /// `g.tick`: the played frames finished.
    pub fn tick(&self) -> u64 {
        self.context.world.clock.tick
    }

    /// `g.round`, from 1.
    pub fn round(&self) -> u64 {
        self.context.world.clock.round
    }

    /// What the next frame will be.
    pub fn phase(&self) -> Phase {
        self.context.world.clock.phase
    }

    /// `None` while the match goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.context.world.outcome.as_ref()
    }

    /// `g.state`.
    pub fn state(&self) -> Json {
        Json::of(self.context.world.roots.state, &self.context)
    }

    /// What a picture is drawn from: the state, or if the game has `visualState`, its latest result.
    /// That is `null` before a round's first played frame, and while [`Settings::visual_state`] is off.
    pub fn view(&self) -> Json {
        if self.game.has_visual_state() {
            Json::of(self.context.world.roots.view, &self.context)
        } else {
            self.state()
        }
    }

    /// The live entities, oldest first.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Json> {
        self.context.world.entities.iter().map(|entity| Json::of_entity(entity, &self.context))
    }

    /// [`Match::entities`] in one text, a line each, which costs a server far less. `None` if that would take
    /// more than `max_bytes`, or if one would be truncated.
    #[doc(hidden)]
    pub fn entity_lines(&self, max_bytes: usize) -> Option<String> {
        Json::lines_of_entities(self.context.world.entities.iter(), max_bytes, &self.context)
    }

    /// The effects of the latest call that started or advanced the match, in order.
    pub fn effects(&self) -> &[Effect] {
        self.context.effects.as_ref().map_or(&[], |log| &log.latest)
    }

    /// What `console.log` has printed since this was last called, if the settings asked for it.
    #[doc(hidden)]
    pub fn take_console(&mut self) -> Console {
        self.context.take_console()
    }

    /// A seat's `m.memo`, if a person sits there and the game has `controls`.
    pub fn memo(&self, seat: Seat) -> Option<Json> {
        let memo = self.context.world.roots.memos[seat.index()];
        memo.is_object().then(|| Json::of(memo, &self.context))
    }

    /// Every pile by name, with the cards that a seat may see, or with `None`, those that everyone may.
    pub fn piles(&self, seat: Option<Seat>) -> BTreeMap<String, Vec<Option<u8>>> {
        g::visible_piles(seat, &self.context).collect()
    }

    /// The entry point that ran last, and if that is `bot` or `controls`, for which seat. After an error,
    /// a server needs it to tell whose cards the message may hold.
    #[doc(hidden)]
    pub fn latest_call(&self) -> (EntryPoint, Seat) {
        (self.context.entry, self.context.seat)
    }

    /// A hash of all that decides the match's future, but for memos, which a remote peer does not have. It is
    /// the same on every machine and in every build. It covers hidden cards, so a server keeps it to itself.
    pub fn checksum(&self) -> u64 {
        self.checksum_and_size().0
    }

    /// [`Match::checksum`], and about how many values went into it, which is a measure of what it cost.
    #[doc(hidden)]
    pub fn checksum_and_size(&self) -> (u64, u64) {
        compare::checksum(&self.context)
    }

    /// The first field in which the matches differ, among all that a checksum covers, the memos and the view.
    pub fn difference(&self, other: &Match) -> Option<Difference> {
        compare::difference(
            [&self.context, &other.context],
            self.runs_visual_state && other.runs_visual_state,
        )
    }

    /// The most that one finished call of an entry point has spent of its 2,000,000 statements and calls.
    pub fn most_spent(&self, entry: EntryPoint) -> u64 {
        self.most_spent[entry as usize] as u64
    }

    /// The bytes that the match holds for arrays, objects and strings, used or not.
    pub fn memory(&self) -> usize {
        self.context.reserved_bytes()
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Match")
            .field("game", &self.game.file_name())
            .field("frame", &self.frame())
            .field("phase", &self.phase())
            .finish_non_exhaustive()
    }
}

fn check_settings(game: &Game, settings: &Settings) -> Result<(), Error> {
    if let Some(line) = game.prepared().first_overflow.filter(|_| settings.strict_integers) {
        let message = "a result at the top level is outside ±(2^53 − 1)".into();
        return Err(Error::Game(GameError { kind: ErrorKind::Overflow, line, message }));
    }
    let Some(count) = game.meta().opponents.as_ref().map(Vec::len) else { return Ok(()) };
    for (seat, player) in Seat::BOTH.into_iter().zip(settings.players) {
        match player {
            Player::Cpu(index) if index as usize >= count => {
                return Err(Error::NoSuchOpponent { seat, index, count });
            }
            _ => {}
        }
    }
    Ok(())
}
