//! What the verifier knows at one place in a function.

use std::collections::BTreeMap;

use crate::lowered::{Function, Operand, Source, VariableId, Writes};
use crate::types::Type;

/// Something that holds of an array until it is resized.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fact {
    /// The variable holds the array's length.
    Length(VariableId),
    /// The variable holds where the array's items are.
    View(VariableId),
    /// This number is below the array's length.
    Below(Source),
    /// The variable holds what a read at this index gave. So the index is inside the array, unless that is missing.
    Read(VariableId, Source),
    /// The value is truthy. Unlike the other facts, this one is not only for arrays. It is needed because a type
    /// cannot leave 0 out of bounds such as −5 to 5.
    Truthy,
}

/// The default is for a place that no run reaches.
#[derive(Clone, Default)]
pub(super) struct Knowledge {
    is_reached: bool,
    /// The current type of each variable for which more is known here than its declared type says.
    types: BTreeMap<VariableId, Type>,
    /// The facts, each under the source of its array. The map's value is a use of that array, whose claim gives the
    /// sites that show which writes may resize it.
    facts: BTreeMap<(Source, Fact), Operand>,
}

impl Knowledge {
    pub fn at_start() -> Knowledge {
        Knowledge { is_reached: true, ..Knowledge::default() }
    }

    pub fn is_reached(&self) -> bool {
        self.is_reached
    }

    pub fn type_of(&self, id: VariableId, function: &Function) -> Type {
        if self.is_reached {
            self.types.get(&id).unwrap_or(&function[id].ty).clone()
        } else {
            Type::default()
        }
    }

    /// Takes the operand to be among these values. If it cannot be, no run gets here.
    pub fn narrow(&mut self, operand: &Operand, values: &Type, function: &Function) {
        let known = operand.variable().map_or_else(|| operand.claim.clone(), |id| self.type_of(id, function));
        match (known.meet(values), operand.variable()) {
            (narrowed, _) if narrowed.is_never() => *self = Knowledge::default(),
            (narrowed, Some(id)) if narrowed != known => drop(self.types.insert(id, narrowed)),
            _ => {}
        }
    }

    pub fn assign(&mut self, id: VariableId, ty: Type) {
        self.forget_variable(id);
        self.types.insert(id, ty);
    }

    pub fn learn(&mut self, fact: Fact, array: &Operand) {
        self.facts.insert((array.source, fact), array.clone());
    }

    /// Takes `index` to be below `limit`, which may be the length of an array.
    pub fn learn_below(&mut self, index: &Operand, limit: &Operand) {
        let is_length = |fact: &Fact| matches!(fact, Fact::Length(length) if limit.is(*length));
        let arrays: Vec<_> =
            self.facts.iter().filter(|((_, it), _)| is_length(it)).map(|(_, it)| it.clone()).collect();
        arrays.iter().for_each(|array| self.learn(Fact::Below(index.source), array));
    }

    pub fn facts_of(&self, array: &Operand) -> impl Iterator<Item = Fact> {
        let source = array.source;
        self.facts.keys().filter(move |(other, _)| *other == source).map(|&(_, fact)| fact)
    }

    pub fn forget_variable(&mut self, id: VariableId) {
        let source = Source::Variable(id);
        self.types.remove(&id);
        self.facts.retain(|&(array, fact), _| {
            array != source
                && match fact {
                    Fact::Length(variable) | Fact::View(variable) => variable != id,
                    Fact::Truthy => true,
                    Fact::Below(index) => index != source,
                    Fact::Read(variable, index) => variable != id && index != source,
                }
        });
    }

    pub fn forget_resized(&mut self, writes: &Writes) {
        self.facts.retain(|_, array| !writes.resizes(array));
    }

    /// Keeps what holds both here and in `other`, for a place that runs reach from either.
    pub fn join(&mut self, other: Knowledge) {
        if !self.is_reached {
            *self = other;
        } else if other.is_reached {
            self.types.retain(|id, ty| other.types.get(id).inspect(|theirs| ty.add(theirs)).is_some());
            self.facts.retain(|key, _| other.facts.contains_key(key));
        }
    }

    /// Adds all that `other` knows. Both must describe the same place in the function.
    pub fn meet(&mut self, other: &Knowledge, function: &Function) {
        if !other.is_reached {
            *self = Knowledge::default();
        }
        other.types.iter().for_each(|(&id, ty)| self.narrow(&function.operand(id), ty, function));
        self.facts.extend(other.facts.clone());
    }
}
