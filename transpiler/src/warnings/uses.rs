//! What each operation does with an operand that is missing.

use crate::api::{ApiMethod, Builtin, Method, Uses};
use crate::ir::{Bitwise, Operator};
use crate::typed::{Expression, Operation};
use crate::types::Kinds;

/// How a missing value is used, in order from the least harmful use to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    /// It is tested for being true, or goes where it is not followed.
    #[default]
    Tested,
    /// It is put in an array or an object.
    Stored,
    /// Another value stands in for it, as in `x || 1`.
    Defaulted,
    /// It is compared or used as a key. That does not fail, but always comes out the same.
    Compared,
    /// It is compared by `<` or the like with a value that varies. `x > 0` may be meant as a test for missing, but
    /// `x > y` hardly is.
    Ordered,
    /// It becomes the string `undefined`.
    Joined,
    /// It stops the match.
    Computed,
}

pub(super) fn use_of(expression: &Expression, index: usize) -> Use {
    let operation = &expression.operation;
    if let Operation::Binary(operator) = operation {
        return use_by_operator(*operator, &expression.operands[1 - index]);
    }
    let is_write = matches!(operation, Operation::Set | Operation::SetInPlace);
    let is_access = is_write || *operation == Operation::Get;
    match (operation, index) {
        (Operation::ToNumber | Operation::Receiver(_), _) => Use::Computed,
        (_, 0) if is_access => Use::Computed,
        (_, 1) if is_write && expression.operands[0].ty.is_array() => Use::Computed,
        (_, 1) if is_write => Use::Joined,
        (_, 1) if is_access => Use::Compared,
        (Operation::Builtin(builtin), _)
            if index < needed_by_builtin(*builtin)
                || builtin.facts().argument(index).contains(Uses::INTEGER) =>
        {
            Use::Computed
        }
        (Operation::Method(Method::Api(method)), _) if index <= needed_by_method(*method) => Use::Computed,
        (Operation::Method(method), 1..) if method.facts().operand(index).contains(Uses::COMPARES) => {
            Use::Compared
        }
        (Operation::Method(Method::Api(ApiMethod::Random)), 1) => Use::Compared,
        (Operation::Object { .. } | Operation::Array(_), _) => Use::Stored,
        (_, 2) if is_write => Use::Stored,
        // Inference turns `x || 1` and `x ? x : 1` into a `Sequence` if `x` is always missing.
        (Operation::Sequence, 0) => Use::Defaulted,
        _ => Use::Tested,
    }
}

fn use_by_operator(operator: Operator, other: &Expression) -> Use {
    match operator {
        Operator::Plus if other.ty.has_strings() => Use::Joined,
        Operator::Plus | Operator::Arithmetic(_) => Use::Computed,
        // `x | 0` and `x === true` are ways to give an optional value its default.
        Operator::Bitwise(Bitwise::Or) if other.ty.numbers.as_point() == Some(0.0) => Use::Defaulted,
        Operator::Equal | Operator::NotEqual if other.ty.is_only(Kinds::NULLISH | Kinds::BOOLEAN) => {
            Use::Defaulted
        }
        Operator::Compare(_) if !other.ty.is_single() => Use::Ordered,
        Operator::Bitwise(_) | Operator::Compare(_) | Operator::Equal | Operator::NotEqual => Use::Compared,
    }
}

/// How many of its first arguments the function cannot do without.
pub(super) fn needed_by_builtin(builtin: Builtin) -> usize {
    use Builtin::*;
    match builtin {
        Log => 0,
        Abs | Min | Max | Sqrt | Range | Has | Keys => 1,
        Div | Normalize => 2,
    }
}

/// How many of its first arguments the method cannot do without. The receiver is not counted.
pub(super) fn needed_by_method(method: ApiMethod) -> usize {
    use ApiMethod::*;
    let all = method.facts().parameters.len();
    match method {
        Entity | EntitiesOfKind | Touching | Destroy | Random | Spawn | DynamicBody | FixedBody
        | KinematicBody => 0,
        Effect | LockRotations | RayHit => all - 1,
        EndRound | WinMatch | DrawMatch | Deal | Dealt | Deck | Show | Shown | Peek | View | Rotate | Sin
        | Cos | Atan2 | ApplyForce | ApplyImpulse | ApplyImpulseAt | SetVelocity | SetAngularVelocity
        | Teleport | SetFacing | SetNextPosition | SetNextFacing | SetGravity | Contacts => all,
    }
}
