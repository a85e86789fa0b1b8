//! Drives inference from the game's entry points, which it calls as a match would.

use super::host::seats;
use super::inference::Inference;
use crate::typed::{Entries, InstanceId, Mode};
use crate::types::{Cell, Kinds, Type};

impl Inference<'_> {
    /// Calls an entry point that may change the state, and adds what it leaves to `states`.
    fn enter(&mut self, id: InstanceId, arguments: &[Type], before: &Type, states: &mut Cell) -> Type {
        let result = self.call(id, arguments, before);
        states.absorb(&self.state_after(id, before));
        result
    }

    /// Infers the whole game, by calling its entry points in the order of a match, again and again until no type
    /// grows. Gives their instances, and the type of `g.state` after `setup`.
    pub fn run_entries(&mut self) -> (Entries, Type) {
        let functions = self.program.entries;
        let entries = Entries {
            setup: self.instantiate(functions.setup, Mode::Rules, false),
            bot: self.instantiate(functions.bot, Mode::Rules, false),
            guest_bots: (self.program.guests.iter())
                .map(|it| self.instantiate(it.bot, Mode::Rules, false))
                .collect(),
            tick: self.instantiate(functions.tick, Mode::Rules, false),
            visual_state: functions
                .visual_state
                .map(|function| self.instantiate(function, Mode::View, false)),
            controls: functions.controls.map(|function| self.instantiate(function, Mode::Controls, false)),
            start_up: (self.program.start_up.as_ref())
                .map(|it| self.instantiate(it.function, Mode::StartUp, false)),
        };
        let (host, g) = (self.host.sites, Type::from(Kinds::G));
        let mut state = Cell::default();
        let bots = Vec::from_iter([entries.bot].into_iter().chain(entries.guest_bots.iter().copied()));
        loop {
            let earlier = state.ty.clone();
            entries.start_up.map(|id| self.call(id, &[], &Kinds::MISSING.into()));
            // A later round's `setup` finds the state that the round before has left.
            self.enter(
                entries.setup,
                std::slice::from_ref(&g),
                &earlier.join(&Type::object(host.state)),
                &mut state,
            );
            let (mut wishes, mut input) = (Vec::new(), Type::default());
            for &bot in &bots {
                let wish = self.enter(bot, &[g.clone(), seats()], &state.ty.clone(), &mut state);
                input.add(&Type::objects(wish.objects.clone()).with_sure_keys(&wish.sure_keys));
                if !wish.is_object() && !wish.is_never() {
                    input.add(&Type::object(host.no_input));
                }
                wishes.push(wish);
            }
            input.add(&Type::object(if entries.controls.is_some() { host.pick } else { host.person }));
            let both = self.texts.keys(&seats());
            self.sites.update(host.inputs, |inputs| inputs.write(&both, &input, true));
            self.enter(entries.tick, &[g.clone(), Type::object(host.inputs)], &state.ty.clone(), &mut state);
            entries.visual_state.map(|id| self.call(id, std::slice::from_ref(&g), &state.ty));
            entries
                .controls
                .map(|id| self.call(id, &[Kinds::M.into(), Type::object(host.person)], &state.ty));

            // A later call may have caused an earlier entry point to be walked again, which can change the state that
            // it leaves. So the state that each one leaves is checked once more.
            let first = earlier.join(&Type::object(host.state));
            let later = bots.iter().copied().chain([entries.tick]).map(|id| (id, &earlier));
            let mut ends = [(entries.setup, &first)].into_iter().chain(later);
            let is_settled = ends.all(|(id, before)| self.state_after(id, before).is_inside(&state.ty));
            if self.has_given_up()
                || self.sites.stale.is_empty()
                    && bots.iter().zip(&wishes).all(|(id, wish)| self.contexts[id.0].result.ty == *wish)
                    && state.ty == earlier
                    && is_settled
            {
                return (entries, state.ty);
            }
            // Walk the stale instances from the newest to the oldest. That puts callees before their callers, so one
            // walk of a caller takes in the changes of many callees.
            for id in self.sites.stale.clone().into_iter().rev() {
                self.settle(id);
            }
        }
    }
}
