//! What stays the same throughout a loop, or throughout a call.

use std::collections::{BTreeMap, BTreeSet};

use crate::lowered::{Operand, Statement, Surroundings, VariableId, Writes, changing_variables, walk};
use crate::types::Type;

pub(super) struct Steady {
    pub writes: Writes,
    changing: BTreeSet<VariableId>,
    /// For each variable that the code uses and does not change, the union of the claims of all its uses.
    claims: BTreeMap<VariableId, Type>,
}

impl Steady {
    pub fn in_code(code: &[Statement], surroundings: Surroundings<'_>) -> Steady {
        let (changing, mut claims) = (changing_variables(code), BTreeMap::<_, Type>::new());
        walk(code, &mut |statement| {
            for operand in statement.operands() {
                if let Some(id) = operand.variable().filter(|id| !changing.contains(id)) {
                    claims.entry(id).or_default().add(&operand.claim);
                }
            }
        });
        Steady { writes: Writes::of(code, surroundings), changing, claims }
    }

    /// Whether the operand has one value throughout.
    pub fn is_fixed(&self, operand: &Operand) -> bool {
        operand.variable().is_none_or(|id| !self.changing.contains(&id))
    }

    /// What a variable that the code does not change is known to hold before the code starts.
    ///
    /// A claim can become narrower than that only through an earlier use inside the code, such as a test. The first
    /// such use still claims everything that was possible at the start, so the union of all the claims holds there.
    pub fn claim_at_start(&self, id: VariableId) -> Option<&Type> {
        self.claims.get(&id)
    }

    /// Whether the operand is fixed, and its claim holds before the code starts.
    pub fn holds_at_start(&self, operand: &Operand) -> bool {
        operand
            .variable()
            .is_none_or(|id| self.claim_at_start(id).is_some_and(|it| it.is_inside(&operand.claim)))
    }
}
