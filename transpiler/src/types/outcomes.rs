//! What the outcomes of a test show.

use super::{Interval, Kinds, Type};
use crate::ir::Comparison;

/// One thing for when a value is truthy, and one for when it is falsy.
#[derive(Debug, Clone, Default)]
pub(crate) struct ByTruth<T> {
    pub truthy: T,
    pub falsy: T,
}

impl<T> ByTruth<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByTruth<U> {
        ByTruth { truthy: change(self.truthy), falsy: change(self.falsy) }
    }

    pub fn as_ref(&self) -> ByTruth<&T> {
        ByTruth { truthy: &self.truthy, falsy: &self.falsy }
    }
}

/// What the two sides may be if the ordering holds, and if it does not.
pub(crate) fn ordering(a: &Type, operator: Comparison, b: &Type) -> ByTruth<(Type, Type)> {
    use Comparison::{Greater, GreaterOrEqual, Less, LessOrEqual};
    let (mirrored, negated, mirrored_negation) = match operator {
        Less => (Greater, GreaterOrEqual, LessOrEqual),
        LessOrEqual => (GreaterOrEqual, Greater, Less),
        Greater => (Less, LessOrEqual, GreaterOrEqual),
        GreaterOrEqual => (LessOrEqual, Less, Greater),
    };
    let side = |ours: &Type, operator, theirs: &Type| Type {
        numbers: satisfying(ours.numbers, operator, theirs.converted()),
        ..ours.clone()
    };
    // A comparison with missing is always false. So if the other side may be missing, a false result says nothing of
    // this side.
    let failing = |ours: &Type, operator, theirs: &Type| {
        if theirs.has(Kinds::MISSING) { ours.clone() } else { side(ours, operator, theirs) }
    };
    ByTruth {
        truthy: (side(a, operator, b).without(Kinds::MISSING), side(b, mirrored, a).without(Kinds::MISSING)),
        falsy: (failing(a, negated, b), failing(b, mirrored_negation, a)),
    }
}

/// The part of `left` for which `left <operator> right` can hold.
fn satisfying(left: Interval, operator: Comparison, right: Interval) -> Interval {
    left.meet(match operator {
        _ if right.is_empty() => Interval::EMPTY,
        Comparison::Less => Interval::new(f64::NEG_INFINITY, right.high - 1.0),
        Comparison::LessOrEqual => Interval::new(f64::NEG_INFINITY, right.high),
        Comparison::Greater => Interval::new(right.low + 1.0, f64::INFINITY),
        Comparison::GreaterOrEqual => Interval::new(right.low, f64::INFINITY),
    })
}
