//! Follows `g.state` from statement to statement, as if it were a local that every call passes on and gives back.
//!
//! So after `g.state = { hp: 9 }` or `g.state.hp = 9` in `setup`, `tick` knows that `g.state.hp` is there. Without
//! this, every read would have to allow for the empty object with which a match starts.

use rulec_runtime::private::Str;

use super::walker::Walker;
use super::{Context, Inference};
use crate::api::ApiProperty;
use crate::typed::{Expression, InstanceId, Operation};
use crate::types::{Cell, Kinds, Set, Type};

/// What an instance has to do with `g.state`. Each part only grows.
#[derive(Default)]
pub(super) struct StateUse {
    /// What the state may be when a call starts.
    pub at_entry: Cell,
    /// What it may be when a call ends.
    at_exit: Cell,
    reach: Reach,
}

#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// Neither the instance nor its callees look at the state, so it need not be walked again when that grows.
    #[default]
    Ignores,
    /// They may read the state and add keys to it.
    Reads,
    Replaces,
}

impl Context {
    /// Takes in the state of a call, and says whether the instance must be walked again for it.
    pub(super) fn absorb_state(&mut self, state: &Type) -> bool {
        let is_first = self.state.at_entry.ty.is_never();
        self.state.at_entry.absorb(state) && (is_first || self.state.reach > Reach::Ignores)
    }

    /// Takes in what a walk found, and says whether callers must be walked again for it.
    pub(super) fn absorb_exit(&mut self, state: &Type, reach: Reach) -> bool {
        let has_grown =
            self.state.at_exit.absorb_exactly(state) && reach > Reach::Ignores || reach > self.state.reach;
        self.state.reach = reach.max(self.state.reach);
        has_grown
    }
}

impl Inference<'_> {
    /// What the state may be after a call of the instance.
    pub(super) fn state_after(&self, id: InstanceId, before: &Type) -> Type {
        let StateUse { at_exit, reach, .. } = &self.contexts[id.0].state;
        match reach {
            Reach::Ignores => before.clone(),
            // It is the same object. Other callers may have left their own in `at_exit`, but its keys hold for all.
            Reach::Reads => before.with_sure_keys(&at_exit.ty.sure_keys),
            Reach::Replaces => at_exit.ty.clone(),
        }
    }
}

impl Walker<'_, '_> {
    pub fn read_state(&mut self) -> Type {
        self.reach = self.reach.max(Reach::Reads);
        self.flow.get(self.state)
    }

    pub fn replace_state(&mut self, value: Type) {
        self.reach = Reach::Replaces;
        self.assigned.push(self.state);
        self.flow.set(self.state, value);
    }

    /// Follows a call that has returned.
    pub fn follow_call(&mut self, callee: InstanceId) {
        let after = self.inference.state_after(callee, &self.flow.get(self.state));
        match self.inference.contexts[callee.0].state.reach {
            Reach::Ignores => {}
            Reach::Reads => {
                self.read_state();
                self.flow.set(self.state, after);
            }
            Reach::Replaces => self.replace_state(after),
        }
    }

    /// Notes that the object which `holder` gave has these keys, in case it is the state. Nothing has replaced the
    /// state since `holder` ran.
    pub fn note_keys_of_state(&mut self, holder: &Expression, keys: &Set<Str>) {
        let is_read_of_state = matches!((&holder.operation, &holder.operands[..]), (Operation::Get, [api, key])
            if api.ty.is_only(Kinds::API)
                && key.ty.as_string().is_some_and(|it| self.inference.texts.text(it) == ApiProperty::State.name()));
        // A match makes only one object at the site of its first state.
        let first = Set::of(self.inference.host.sites.state);
        if is_read_of_state || holder.ty.is_object() && holder.ty.objects == first {
            let state = self.read_state();
            if is_read_of_state || state.objects == first {
                self.flow.set(self.state, state.with_sure_keys(keys));
            }
        }
    }
}
