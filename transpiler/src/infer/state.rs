//! Follows `g.state` from statement to statement, as if it were a local that every call passes on and gives back.
//!
//! So after `g.state = { hp: 9 }` or `g.state.hp = 9` in `setup`, `tick` knows that `g.state.hp` is there. Without
//! this, every read would have to allow for the empty object with which a match starts.

use rulec_runtime::private::Str;

use super::context::{Reach, StateUse};
use super::inference::Inference;
use super::walker::Walker;
use crate::api::ApiProperty;
use crate::typed::{Expression, InstanceId, Operation};
use crate::types::{Kinds, Set, Type};

impl Inference<'_> {
    /// What the state may be after a call of the instance.
    pub(super) fn state_after(&self, id: InstanceId, before: &Type) -> Type {
        let StateUse { at_exit, reach, .. } = &self.contexts[id.0].state;
        match reach {
            Reach::Ignores => before.clone(),
            // The state is still the caller's object. `at_exit` may also hold the states of other callers, so only
            // its sure keys are taken, which hold after every call.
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

    /// Updates the type of `g.state` after a call has returned.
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

    /// Records that the state surely has these keys, if the expression `holder` is known to have given the state.
    /// Nothing may have replaced the state since `holder` ran.
    pub fn note_keys_of_state(&mut self, holder: &Expression, keys: &Set<Str>) {
        let is_read_of_state = matches!((&holder.operation, &holder.operands[..]), (Operation::Get, [api, key])
            if api.ty.is_only(Kinds::API)
                && key.ty.as_string().is_some_and(|it| self.inference.texts.text(it) == ApiProperty::State.name()));
        // The runtime makes only one object at this site in a match. So if `holder` and the state both come from it,
        // they are the same object.
        let first = Set::of(self.inference.host.sites.state);
        if is_read_of_state || holder.ty.is_object() && holder.ty.objects == first {
            let state = self.read_state();
            if is_read_of_state || state.objects == first {
                self.flow.set(self.state, state.with_sure_keys(keys));
            }
        }
    }
}
