//! The match that a test drives, through `match.start`, `match.step`, `match.effects` and `match.outcome`.

use rulec_runtime::private::wording::printable;
use rulec_runtime::private::{Budget, Context, Operand, Value, number};
use rulec_runtime::{Effect, Game, Input, Match, Outcome, Phase, Player, Seat, Settings};
use serde_json::json;

use super::{Failure, SeatReader, json, note_output, show, summary_of};
use crate::interpreter::Rules;

/// An hour, which is also where `run` ends a match.
const MAX_FRAMES: u64 = 108_000;
/// What a frame or a new match takes of the test's budget, so that a test that plays for ever ends too.
const FRAME_COST: i64 = 100;

pub(super) struct Play<'reader> {
    play: Match,
    rules: &'static Rules,
    read_seat: SeatReader<'reader>,
    /// The effects from the earlier frames of the latest `match.step`. The match itself keeps only those of its last
    /// frame.
    earlier_effects: Vec<Effect>,
    output: String,
}

fn complaint<T>(text: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Complaint(text.into()))
}

/// The same defaults as `run` has: seed 1, and the first opponent in both seats. A game with no opponents gets two
/// people.
fn default_settings(game: &Game) -> Settings {
    let has_cpu = game.meta().opponents.as_ref().is_none_or(|opponents| !opponents.is_empty());
    let mut settings = Settings::new(1, [if has_cpu { Player::Cpu(0) } else { Player::Person }; 2]);
    settings.console = true;
    settings
}

impl<'reader> Play<'reader> {
    pub fn new(game: &'static Game, rules: &'static Rules, read_seat: SeatReader<'reader>) -> Self {
        let play =
            Match::new(game, &default_settings(game)).expect("every game can start with these settings");
        Play { play, rules, read_seat, earlier_effects: Vec::new(), output: String::new() }
    }

    pub fn context(&mut self) -> &mut Context {
        self.play.context_for_test()
    }

    /// Gives what was printed.
    pub fn finish(mut self) -> String {
        note_output(self.play.take_console(), self.rules, &mut self.output);
        self.output
    }

    /// Fails if the match has ended in an error.
    pub fn check(&self) -> Result<(), Failure> {
        let Some(Outcome::Error(error)) = self.play.outcome() else { return Ok(()) };
        let mut explanation = self.play.explanation().unwrap_or_default();
        if explanation.is_empty() {
            explanation = format!("at {}\n", self.rules.place_of(error.line));
        }
        Err(Failure::Rules(format!("{}, in frame {}\n{explanation}", summary_of(error), self.play.frame())))
    }

    pub fn start(&mut self, options: Value) -> Result<(), Failure> {
        let [seed, first, second] = self.fields("match.start", options, ["seed", "player1", "player2"])?;
        let mut settings = default_settings(self.play.game());
        settings.seed = match seed {
            Value::MISSING => settings.seed,
            _ if (0..=number::EXACT).contains(&seed.word()) => seed.word() as u64,
            _ => {
                return complaint(format!("a seed is an integer from 0, not {}", show(seed, self.context())));
            }
        };
        for (player, seat) in
            settings.players.iter_mut().zip([first, second]).filter(|(_, it)| !it.is_missing())
        {
            let text = match seat.is_string() {
                true => self.context().text(seat.as_string()).to_owned(),
                false => show(seat, self.context()),
            };
            *player = (self.read_seat)(&text, self.play.game()).or_else(complaint)?;
        }
        note_output(self.play.take_console(), self.rules, &mut self.output);
        self.earlier_effects.clear();
        self.play.restart_for_test(&settings).or_else(|error| complaint(error.to_string()))?;
        self.check()
    }

    /// Plays until `tick` has run `frames` times, or the match ends. The frames of countdowns and breaks are played
    /// but not counted.
    pub fn step(&mut self, frames: Value, inputs: Value, budget: &mut Budget) -> Result<(), Failure> {
        let frames = match frames {
            Value::MISSING => 1,
            _ if frames.is_number() && frames.word() >= 0 => frames.word() as u64,
            _ => {
                let given = show(frames, self.context());
                return complaint(format!(
                    "match.step takes a number of frames and then the inputs, not {given}"
                ));
            }
        };
        self.check()?;
        if self.play.outcome().is_some() {
            return complaint("match.step cannot go on, because the match is over");
        }
        let given = self.fields("match.step", inputs, ["player1", "player2"])?;
        let [first, second] = Seat::BOTH.map(|seat| self.give(seat, given[seat.index()]));
        let result = self.play_frames(frames, [&first?, &second?], budget);
        // The explanation of an error is complete by now, so the context may change.
        self.context().workspace.given = [None; 2];
        result
    }

    fn play_frames(&mut self, frames: u64, inputs: [&Input; 2], budget: &mut Budget) -> Result<(), Failure> {
        let end = self.play.tick().saturating_add(frames);
        self.earlier_effects.clear();
        let mut is_first = true;
        while self.play.tick() < end && self.play.phase() != Phase::Over {
            if self.play.frame() >= MAX_FRAMES {
                return complaint("the match has not ended after 108,000 frames, which is an hour");
            }
            if !std::mem::take(&mut is_first) {
                self.earlier_effects.extend_from_slice(self.play.effects());
            }
            budget.spend(FRAME_COST);
            note_output(self.play.take_console(), self.rules, &mut self.output);
            let stepped = self.play.step(inputs);
            self.check()?;
            stepped.or_else(|error| complaint(error.to_string()))?;
        }
        Ok(())
    }

    /// Gives the input of a person in that seat. For a CPU, the value stands in for the result of `bot`.
    fn give(&mut self, seat: Seat, value: Value) -> Result<Input, Failure> {
        let idle = self.play.game().idle_input();
        match self.play.players()[seat.index()] {
            _ if value.is_missing() => {}
            _ if !value.is_object() => {
                return complaint(format!(
                    "the input of {seat} must be an object, not {}",
                    show(value, self.context())
                ));
            }
            Player::Cpu(_) => self.context().workspace.given[seat.index()] = Some(value),
            Player::Person => {
                let wrong = |reason: String| {
                    format!("{seat} is a person, and this is no person's input: {}", printable(&reason))
                };
                return json::input_of(value, idle, self.context())
                    .or_else(|reason| complaint(wrong(reason)));
            }
        }
        Ok(idle.clone())
    }

    /// The effects since the latest `match.start` or `match.step` began.
    pub fn effects(&mut self) -> Result<Value, Failure> {
        let effects: Vec<_> = self.earlier_effects.iter().chain(self.play.effects()).collect();
        let text = serde_json::to_string(&effects).expect("an effect is JSON");
        let effects =
            serde_json::from_str(&text).or_else(|_| complaint("an effect's data is nested too deeply"))?;
        self.value_of(&effects)
    }

    pub fn outcome(&mut self) -> Result<Value, Failure> {
        self.check()?;
        let outcome = match self.play.outcome() {
            Some(Outcome::Win(seat)) => json!(seat),
            Some(_) => json!("draw"),
            None => json!(null),
        };
        self.value_of(&outcome)
    }

    fn value_of(&mut self, json: &serde_json::Value) -> Result<Value, Failure> {
        json::value_of(json, self.context()).map_err(|stop| Failure::Error(self.context().take_error(stop)))
    }

    /// Reads an optional object that may have only these keys.
    fn fields<const N: usize>(
        &mut self,
        function: &str,
        object: Value,
        keys: [&str; N],
    ) -> Result<[Value; N], Failure> {
        let (cx, mut values) = (self.context(), [Value::MISSING; N]);
        let refuse = |given| complaint(format!("{function} takes {{ {} }}, not {given}", keys.join(", ")));
        if !object.is_object() {
            return if object.is_missing() { Ok(values) } else { refuse(show(object, cx)) };
        }
        for (key, value) in object.as_object().entries(cx) {
            let name = key.value().is_string().then(|| cx.text(key.value().as_string()));
            match keys.iter().position(|&known| Some(known) == name) {
                Some(index) => values[index] = value,
                None => return refuse(format!("the key {}", show(key.value(), cx))),
            }
        }
        Ok(values)
    }
}
