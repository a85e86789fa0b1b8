//! The order of things in a round and in a frame.

use super::Match;
use crate::bounds::MAX_PICKED;
use crate::budget::Budget;
use crate::compiled::{Controls, Entry, VisualState};
use crate::context::Context;
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::g;
use crate::heap::{Collector, Heap};
use crate::input::Input;
use crate::json::Json;
use crate::kept;
use crate::pick::Pick;
use crate::progress::{EntryPoint, Outcome, Phase};
use crate::settings::{Player, Seat};
use crate::value::{Arr, Obj, Operand, Value};
use crate::world::Decision;

const BREAK_FRAMES: u32 = 45;

impl Match {
    pub(super) fn start(&mut self) {
        if let Err(stop) = self.make_first_values().and_then(|()| self.start_round()) {
            self.fail(stop);
        }
    }

    /// Plays until `end` frames have finished, with the same inputs in each.
    pub(super) fn advance(&mut self, end: u64, inputs: [&Input; 2]) {
        if let Some(log) = &mut self.context.effects {
            log.clear_latest();
        }
        if let Err(stop) = self.try_to_advance(end, inputs) {
            self.fail(stop);
        }
    }

    fn try_to_advance(&mut self, end: u64, inputs: [&Input; 2]) -> Result<()> {
        while self.frame() < end {
            match self.phase() {
                Phase::Playing => self.play_frame(inputs, end)?,
                Phase::Countdown { frames_left } => {
                    self.context.world.clock.phase = countdown(self.stand_still(frames_left, end));
                }
                Phase::Break { frames_left } => match self.stand_still(frames_left, end) {
                    0 => {
                        self.context.world.clock.round += 1;
                        self.start_round()?;
                    }
                    frames_left => self.context.world.clock.phase = Phase::Break { frames_left },
                },
                Phase::Over => break,
            }
        }
        Ok(())
    }

    /// Skips up to `frames` still frames at once, and returns how many are left over because `end` came first.
    fn stand_still(&mut self, frames: u32, end: u64) -> u32 {
        let passed = (end - self.frame()).min(frames.into());
        self.context.world.clock.frame += passed;
        frames - passed as u32
    }

    fn make_first_values(&mut self) -> Result<()> {
        let Context { heap, world, game, .. } = &mut self.context;
        let line = self.rules.setup.line;
        world.roots.state = game.state.make([], line, heap)?.value();
        let indexes = world.players.map(|player| match player {
            Player::Person => Value::NULL,
            Player::Cpu(index) => i64::from(index).value(),
        });
        world.roots.cpu = game.cpu.make(indexes, line, heap)?.value();
        heap.freeze(world.roots.cpu);
        Seat::BOTH.into_iter().try_for_each(|seat| self.make_memo(seat))
    }

    /// Gives a seat an empty memo, if a person sits there and the game has `controls`.
    pub(super) fn make_memo(&mut self, seat: Seat) -> Result<()> {
        let Context { heap, world, game, .. } = &mut self.context;
        if world.players[seat.index()] == Player::Person && self.rules.controls.is_some() {
            let memo = game.memo.make([], self.rules.setup.line, heap)?;
            heap.give_to_controls(memo);
            world.roots.memos[seat.index()] = memo.value();
        }
        Ok(())
    }

    fn start_round(&mut self) -> Result<()> {
        let setup = &self.rules.setup;
        self.context.world.clear_round();
        self.context.enter_rules();
        self.call(EntryPoint::Setup, setup.line, setup.call)?;
        self.context.world.clock.phase = countdown(self.context.game.meta.countdown);
        Ok(())
    }

    #[inline(always)]
    fn play_frame(&mut self, inputs: [&Input; 2], end: u64) -> Result<()> {
        let tick = &self.rules.tick;
        if !self.context.world.requests.is_empty() {
            g::deliver_requests(tick.line, &mut self.context)?;
        }
        let first = self.input_of(Seat::Player1, inputs[0])?;
        self.note_received(Seat::Player1, first);
        // The second seat's bot may start a collection, which would move the first seat's input.
        kept::keep([first.value()], &mut self.context);
        let second = self.input_of(Seat::Player2, inputs[1])?;
        self.note_received(Seat::Player2, second);
        let first: Obj = kept::reload(&mut self.context);
        let both =
            self.context.game.inputs.make([first.value(), second.value()], tick.line, &mut self.context)?;
        self.context.enter_rules();
        self.call(EntryPoint::Tick, tick.line, |budget, cx| (tick.call)(both, budget, cx))?;
        #[cfg(feature = "physics")]
        self.context.world.physics.step(&self.context.game.physics, tick.line, &mut self.context.heap)?;

        self.context.world.clock.tick += 1;
        self.context.world.clock.round_tick += 1;
        if self.runs_visual_state
            && let Some(visual_state) = &self.rules.visual_state
        {
            self.make_view(visual_state)?;
        }
        self.context.world.clock.frame += 1;
        if let Some(decision) = self.context.world.clock.decision {
            self.decide(decision);
        }
        if self.context.wants_collection() {
            self.collect(end);
        }
        Ok(())
    }

    #[inline(always)]
    fn input_of(&mut self, seat: Seat, input: &Input) -> Result<Obj> {
        self.context.seat = seat;
        if self.context.world.players[seat.index()] == Player::Person {
            return self.input_of_person(input);
        }
        let bot = self.bots[seat.index()];
        self.context.enter_rules();
        match self.call(EntryPoint::Bot, bot.line, |budget, cx| (bot.call)(seat.name(), budget, cx))? {
            wish if wish.is_object() => Ok(wish.as_object()),
            _ => self.context.game.no_input.make([], bot.line, &mut self.context),
        }
    }

    #[inline(always)]
    fn note_received(&mut self, seat: Seat, input: Obj) {
        if let Some(received) = &mut self.received {
            std::hint::cold_path();
            received[seat.index()] = Some(Json::of(input.value(), &self.context));
        }
    }

    #[inline(never)]
    fn input_of_person(&mut self, input: &Input) -> Result<Obj> {
        match &self.rules.controls {
            Some(controls) => self.pick(controls, input),
            None => self.context.game.person.make(input, self.rules.tick.line, &mut self.context),
        }
    }

    fn pick(&mut self, controls: &Entry<Controls>, input: &Input) -> Result<Obj> {
        if input.pick.is_none() {
            self.call_controls(controls, input)?;
        }
        let pick = input.pick.as_ref().unwrap_or(&self.picks[self.context.seat.index()]);
        let values = pick.0.iter().map(|&word| word.value());
        let pick = Arr::from_values(values, controls.line, &mut self.context)?;
        self.context.game.pick.make([pick.value()], controls.line, &mut self.context)
    }

    /// Runs `controls` for the current seat, and leaves its result in `picks`.
    pub(super) fn call_controls(&mut self, controls: &Entry<Controls>, input: &Input) -> Result<()> {
        let (game, line) = (self.context.game, controls.line);
        // The input is made after `enter_controls`, so that it counts as made by `controls`, which may therefore
        // write it.
        self.context.enter_controls();
        let input = game.person.make(input, line, &mut self.context)?;
        let result =
            self.call(EntryPoint::Controls, line, |budget, cx| (controls.call)(input, budget, cx))?;
        self.context.keep_for_controls();
        copy_pick(result, &mut self.picks[self.context.seat.index()], line, &mut self.context)
    }

    #[inline(never)]
    fn make_view(&mut self, visual_state: &Entry<VisualState>) -> Result<()> {
        self.context.enter_view();
        self.context.world.roots.view =
            self.call(EntryPoint::VisualState, visual_state.line, visual_state.call)?;
        Ok(())
    }

    /// Every call of game code goes through here.
    #[inline(always)]
    fn call<T>(
        &mut self,
        entry: EntryPoint,
        line: Line,
        function: impl FnOnce(&mut Budget, &mut Context) -> Result<T>,
    ) -> Result<T> {
        let mut budget = Budget::default();
        self.context.entry = entry;
        let result = function(&mut budget, &mut self.context)?;
        // `most_spent` never passes the limit, so a call that is over its budget also sets a new record. One
        // comparison therefore covers both cases.
        if budget.spent() > self.most_spent[entry as usize] {
            std::hint::cold_path();
            budget.check(line, &mut self.context)?;
            self.most_spent[entry as usize] = budget.spent();
        }
        Ok(result)
    }

    #[cold]
    fn decide(&mut self, decision: Decision) {
        self.context.world.clock.decision = None;
        match decision {
            Decision::EndRound => self.context.world.clock.phase = Phase::Break { frames_left: BREAK_FRAMES },
            Decision::Win(seat) => self.end(Outcome::Win(seat)),
            Decision::Draw => self.end(Outcome::Draw),
        }
    }

    #[cold]
    pub(super) fn fail(&mut self, stop: Stop) {
        let error = self.context.take_error(stop);
        self.context.kept.clear();
        self.end(Outcome::Error(error));
    }

    fn end(&mut self, outcome: Outcome) {
        self.context.world.clock.phase = Phase::Over;
        self.context.world.outcome = Some(outcome);
    }

    /// Collects garbage between frames. If more frames follow before `end`, the caller cannot take a snapshot in
    /// between, so more garbage may build up before the next collection.
    #[inline(never)]
    fn collect(&mut self, end: u64) {
        let Context { heap, world, workspace, .. } = &mut self.context;
        let goes_on = world.clock.frame < end;
        let roots = |collector: &mut Collector<'_>| {
            world.show_roots(collector);
            workspace.show_roots(collector);
        };
        if goes_on { heap.collect_seldom(roots) } else { heap.collect(roots) }
    }
}

fn countdown(frames_left: u32) -> Phase {
    if frames_left == 0 { Phase::Playing } else { Phase::Countdown { frames_left } }
}

fn copy_pick(result: Value, pick: &mut Pick, line: Line, heap: &mut Heap) -> Result<()> {
    if let Some(fault) = fault_of_pick(result, heap) {
        let message = format!("controls must return an array of up to 64 integers, not {fault}");
        return Err(heap.fail(ErrorKind::Api, line, message));
    }
    pick.0.clear();
    pick.0.extend(result.as_array().values(heap).map(Value::as_number));
    Ok(())
}

fn fault_of_pick(result: Value, heap: &Heap) -> Option<String> {
    if !result.is_array() {
        return Some(heap.describe(result));
    }
    let mut values = result.as_array().values(heap);
    if values.len() > MAX_PICKED {
        return Some(format!("an array of {}", values.len()));
    }
    let wrong = values.find(|value| !value.is_number())?;
    Some(format!("an array that holds {}", heap.describe(wrong)))
}
