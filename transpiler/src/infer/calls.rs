//! Infers a call, by walking the callee until its types stop growing.

use super::inference::Inference;
use super::walker::{Walked, Walker};
use crate::typed::InstanceId;
use crate::types::{Kinds, Type};

impl Inference<'_> {
    /// Passes the arguments and the state to an instance, and gives the type of its result. A game has no recursion,
    /// so the callee is not in the middle of a walk, and can be walked at once.
    pub fn call(&mut self, id: InstanceId, arguments: &[Type], state: &Type) -> Type {
        let context = &mut self.contexts[id.0];
        if context.absorb_state(state) {
            self.sites.stale.insert(id);
        }
        let missing = Kinds::MISSING.into();
        for (index, parameter) in context.parameters.iter_mut().enumerate() {
            let argument = arguments.get(index).unwrap_or(&missing);
            if if context.is_shared { parameter.absorb(argument) } else { parameter.absorb_exactly(argument) }
            {
                self.sites.stale.insert(id);
            }
        }
        self.settle(id);
        self.contexts[id.0].result.ty.clone()
    }

    /// Walks the instance until it is no longer stale. If what it gives to its callers grows, they become stale.
    pub fn settle(&mut self, id: InstanceId) {
        while !self.has_given_up() && self.sites.stale.remove(&id) {
            let Walked { result, arguments, state, reach } = Walker::walk(self, id);
            let context = &mut self.contexts[id.0];
            let mut grew = context.result.absorb_exactly(&result) | context.absorb_exit(&state, reach);
            let cells = context.shown.truthy.iter_mut().chain(&mut context.shown.falsy);
            for (cell, ty) in cells.zip(arguments.truthy.iter().chain(&arguments.falsy)) {
                grew |= cell.absorb_exactly(ty);
            }
            if grew {
                self.sites.stale.extend(&context.callers);
            }
        }
    }
}
