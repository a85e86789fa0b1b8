//! The conditions under which an operation may leave out a test, given the claims of its operands.
//!
//! Lowering asks these to choose an operation, and the verifier asks them again after each pass.

use rulec_runtime::private::names;

use super::Truth;
use crate::ir::{Arithmetic, Bitwise};
use crate::layout::Class;
use crate::typed::TypedGame;
use crate::types::{Interval, Kinds, Origin, Set, SiteId, Strings, Type};

/// Whether the machine's operation gives JavaScript's result, if both operands are numbers.
pub(crate) fn is_exact(operator: Arithmetic, left: &Type, right: &Type) -> bool {
    let (x, y) = (left.converted(), right.converted());
    x.is_safe()
        && y.is_safe()
        && x.arithmetic(operator, y).is_safe()
        && !(operator == Arithmetic::Remainder && y.contains(0.0))
}

/// Whether applying the operator to the whole 64-bit integers gives JavaScript's result, which uses only the low 32
/// bits.
pub(crate) fn works_on_words(operator: Bitwise, left: &Type, right: &Type) -> bool {
    let (x, y) = (left.numbers, right.numbers);
    let is_mask = |mask: Interval, other: Interval| {
        mask.is_inside(Interval::new(0.0, Interval::I32.high)) && other.is_safe()
    };
    let (fits, is_shift) = (x.join(y).is_inside(Interval::I32), y.is_inside(Interval::new(0.0, 31.0)));
    let scaled = x.arithmetic(Arithmetic::Multiply, Interval::point(y.high.exp2()));
    left.is_number()
        && right.is_number()
        && match operator {
            Bitwise::And => fits || is_mask(x, y) || is_mask(y, x),
            Bitwise::Or | Bitwise::Xor => fits,
            Bitwise::ShiftLeft => is_shift && scaled.is_inside(Interval::I32),
            Bitwise::ShiftRight => is_shift && fits,
            Bitwise::ShiftRightUnsigned => is_shift && x.is_inside(Interval::U32),
        }
}

/// Whether the test tells the truthy values of the type from its falsy ones.
pub(crate) fn tells_truth(truth: Truth, ty: &Type) -> bool {
    match truth {
        Truth::General => true,
        Truth::NotZero => ty.is_number(),
        Truth::Tagged => !ty.numbers.contains(0.0),
        Truth::IsTrue => ty.truthy().is_only(Kinds::TRUE),
        Truth::IsObject => ty.truthy().is_object(),
        Truth::IsObjectAmongTagged => ty.truthy().is_object() && !ty.has_numbers(),
    }
}

/// The numbers for which `Fit` with so many bits is true.
pub(crate) fn window(bits: u32) -> Interval {
    let limit = (1u64 << bits) as f64;
    Interval::new(-limit, limit - 1.0)
}

/// Whether the value is always a number, a boolean, `null` or missing, so that arithmetic on it never reads the heap.
pub(crate) fn is_scalar(ty: &Type) -> bool {
    !ty.has_strings() && !ty.has_references()
}

pub(crate) fn is_number_or_missing(ty: &Type) -> bool {
    ty.without(Kinds::MISSING).is_number() || ty.is_only(Kinds::MISSING)
}

/// Whether the key can be looked up in a record's table of slots with no other test. It must not be a number, a
/// container, a forbidden name or a string that is unknown when compiling.
pub(crate) fn is_plain_name(key: &Type) -> bool {
    let is_allowed = matches!(&key.strings, Strings::Known(known) if !names::FORBIDDEN.iter().any(|&name| known.contains(name)));
    is_allowed && !key.has_numbers() && !key.has_references()
}

/// Whether objects of an indexed class have a slot for each of these keys.
pub(crate) fn has_slots_for(class: &Class, key: &Type) -> bool {
    key.is_number() && key.numbers.is_inside(Interval::new(0.0, class.slot_count() as f64 - 1.0))
}

/// Whether each of the arrays always has an item at each of the indexes.
pub(crate) fn covers(arrays: &Type, index: &Type, game: &TypedGame) -> bool {
    arrays.arrays.iter().all(|site| game.site(site).covers(index))
}

/// Whether these containers are all in the game's static data.
pub(crate) fn are_static(sites: &Set<SiteId>, game: &TypedGame) -> bool {
    !sites.is_empty() && sites.iter().all(|site| game.site(site).origin == Origin::TopLevel)
}
