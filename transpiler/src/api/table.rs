//! The rows of the table. A row does not compile until it states every fact.

use rulec_runtime::private::{MAX_LENGTH, bounds::MAX_FRAMES};

use super::Callers::{self, All, Bot, Controls, G, Rules};
use super::Standing::{self, Assumed, Confirmed, Named, Ours};
use super::facts::Conduct::{self, Acts, Total};
use super::facts::Gives::{self, Any, Array, Boolean, Nothing, Number, Object, Vector};
use super::facts::{Facts, Uses};

/// Declares an enum with a variant for each row, so that a member is written down only once.
macro_rules! table {
    ($table:ident: $row:ty { $($variant:ident $name:literal => $value:expr,)* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $table {
            $($variant,)*
        }

        impl $table {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|member| member.name() == name)
            }

            /// The name in JavaScript.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(super) fn row(self) -> $row {
                match self {
                    $(Self::$variant => const { $value },)*
                }
            }
        }
    };
}

/// The call only looks at the argument's kind and, if it is a number, at its value.
const LOOKS: Uses = Uses::empty();
const INTEGER: Uses = Uses::INTEGER;
const READS: Uses = Uses::READS;
const KEEPS: Uses = Uses::KEEPS;
const COMPARES: Uses = Uses::COMPARES;
const RESIZES: Uses = Uses::READS.union(Uses::WRITES).union(Uses::RESIZES);
/// The argument is a body: the call finds it by its identity, and physics then writes its fields.
const MOVES: Uses = Uses::COMPARES.union(Uses::WRITES);
/// The argument is a name, which the match remembers in order to compare later names with it.
const NAMES: Uses = Uses::COMPARES.union(Uses::KEEPS);

const ANY_NUMBER: Gives = Number(f64::NEG_INFINITY, f64::INFINITY);
const NATURAL: Gives = Number(0.0, f64::INFINITY);
const LENGTH: Gives = Number(0.0, MAX_LENGTH as f64);
const BODY: Gives = Gives::Entity { is_body: true };

const PHYSICS: bool = true;
const PLAIN: bool = false;

type Parameters = &'static [(&'static str, Uses)];

const fn function(gives: Gives, conduct: Conduct, parameters: Parameters, rest: Option<Uses>) -> Facts {
    Facts { gives, conduct, receiver: Uses::empty(), parameters, rest }
}

const fn on_array(receiver: Uses, facts: Facts) -> Facts {
    Facts { receiver, ..facts }
}

/// Every method of `g` and `m` tests its arguments or its caller, and so may fail.
const fn member(gives: Gives, parameters: Parameters) -> Facts {
    function(gives, Acts, parameters, None)
}

// The columns are: how far vsbox's guide confirms the function; the number of arguments in the guide, if rulec accepts
// other numbers too; and the facts.
table!(Builtin: (Standing, Option<usize>, Facts) {
    Div "div" => (Confirmed, None, function(ANY_NUMBER, Acts, &[("a", INTEGER), ("b", INTEGER)], None)),
    Abs "abs" => (Assumed, None, function(NATURAL, Total, &[("a", INTEGER)], None)),
    Min "min" => (Assumed, Some(2), function(ANY_NUMBER, Total, &[("a", INTEGER)], Some(INTEGER))),
    Max "max" => (Assumed, Some(2), function(ANY_NUMBER, Total, &[("a", INTEGER)], Some(INTEGER))),
    Sqrt "sqrt" => (Named, None, function(NATURAL, Acts, &[("a", INTEGER)], None)),
    Normalize "normalize" =>
        (Named, Some(2), function(Vector, Acts, &[("x", INTEGER), ("z", INTEGER), ("length", INTEGER)], None)),
    Range "range" =>
        (Confirmed, Some(2), function(Array, Acts, &[("from", INTEGER), ("to", INTEGER), ("step", INTEGER)], None)),
    Has "has" => (Confirmed, None, function(Boolean, Acts, &[("object", READS), ("key", COMPARES)], None)),
    Keys "keys" => (Confirmed, None, function(Array, Acts, &[("object", Uses::LISTS_KEYS)], None)),
    Log "console.log" => (Ours, None, function(Nothing, Acts, &[], Some(READS))),
});

table!(ArrayMethod: (Standing, Facts) {
    Push "push" => (Confirmed, on_array(RESIZES, function(LENGTH, Acts, &[], Some(KEEPS)))),
    Slice "slice" => (Assumed, on_array(READS, function(Array, Acts, &[("from", LOOKS), ("to", LOOKS)], None))),
    Pop "pop" => (Ours, on_array(RESIZES, function(Any, Total, &[], None))),
    Shift "shift" => (Ours, on_array(RESIZES, function(Any, Total, &[], None))),
    Unshift "unshift" => (Ours, on_array(RESIZES, function(LENGTH, Acts, &[], Some(KEEPS)))),
    IndexOf "indexOf" =>
        (Ours, on_array(READS, function(Number(-1.0, MAX_LENGTH as f64), Acts, &[("item", COMPARES), ("from", LOOKS)], None))),
    Includes "includes" => (Ours, on_array(READS, function(Boolean, Acts, &[("item", COMPARES), ("from", LOOKS)], None))),
    Concat "concat" => (Ours, on_array(READS, function(Array, Acts, &[], Some(READS.union(KEEPS))))),
    Reverse "reverse" => (Ours, on_array(READS.union(Uses::WRITES).union(KEEPS), function(Array, Acts, &[], None))),
});

// The columns are: the property's standing on `g` and on `m`, or `None` where it is not a member; what it gives; and
// whether reading it can fail.
table!(ApiProperty: (Option<Standing>, Option<Standing>, Gives, Conduct) {
    State "state" => (Some(Confirmed), Some(Ours), Any, Total),
    Round "round" => (Some(Confirmed), Some(Ours), Number(1.0, MAX_FRAMES), Total),
    Tick "tick" => (Some(Ours), Some(Ours), Number(0.0, MAX_FRAMES), Total),
    RoundTick "roundTick" => (Some(Ours), None, Number(0.0, MAX_FRAMES), Total),
    Cpu "cpu" => (Some(Confirmed), None, Object, Total),
    Entities "entities" => (Some(Confirmed), None, Array, Acts),
    Memo "memo" => (None, Some(Confirmed), Object, Total),
    Owner "owner" => (None, Some(Ours), Gives::String, Total),
});

const PUSHED: Parameters = &[("entity", MOVES), ("x", LOOKS), ("y", LOOKS), ("z", LOOKS)];
const TURNED: Parameters = &[("entity", MOVES), ("angle", LOOKS)];

// The columns are: who may call the method; its standing; whether it needs physics; and the facts.
table!(ApiMethod: (Callers, Standing, bool, Facts) {
    Spawn "spawn" => (Rules, Confirmed, PLAIN, member(Gives::Entity { is_body: false }, &[("fields", READS)])),
    Destroy "destroy" => (Rules, Confirmed, PLAIN, member(Nothing, &[("entity", COMPARES)])),
    Entity "entity" => (G, Ours, PLAIN, member(Any, &[("id", COMPARES)])),
    EntitiesOfKind "entitiesOfKind" => (G, Confirmed, PLAIN, member(Array, &[("kind", COMPARES)])),
    EndRound "endRound" => (Rules, Confirmed, PLAIN, member(Nothing, &[])),
    WinMatch "winMatch" => (Rules, Confirmed, PLAIN, member(Nothing, &[("seat", COMPARES)])),
    DrawMatch "drawMatch" => (Rules, Confirmed, PLAIN, member(Nothing, &[])),
    Effect "effect" => (Rules, Confirmed, PLAIN, member(Nothing, &[("name", NAMES), ("data", READS)])),
    Random "random" => (Rules, Confirmed, PLAIN, member(Number(0.0, u32::MAX as f64), &[("n", LOOKS)])),
    Deal "deal" => (Rules, Confirmed, PLAIN, member(Nothing, &[("name", NAMES), ("count", LOOKS), ("n", LOOKS)])),
    Dealt "dealt" => (G, Confirmed, PLAIN, member(Any, &[("name", COMPARES)])),
    Deck "deck" => (Rules, Confirmed, PLAIN, member(Nothing, &[("name", NAMES), ("size", LOOKS)])),
    Show "show" =>
        (Rules, Confirmed, PLAIN, member(Nothing, &[("name", COMPARES), ("positions", READS), ("to", COMPARES)])),
    Shown "shown" => (All, Confirmed, PLAIN, member(Any, &[("name", COMPARES)])),
    Peek "peek" => (Bot, Confirmed, PLAIN, member(Any, &[("name", COMPARES)])),
    View "view" => (Controls, Confirmed, PLAIN, member(Any, &[("name", COMPARES)])),
    Rotate "rotate" => (G, Named, PLAIN, member(Vector, &[("x", LOOKS), ("z", LOOKS), ("angle", LOOKS)])),
    Sin "sin" => (G, Ours, PLAIN, member(Number(-1000.0, 1000.0), &[("angle", LOOKS)])),
    Cos "cos" => (G, Ours, PLAIN, member(Number(-1000.0, 1000.0), &[("angle", LOOKS)])),
    Atan2 "atan2" => (G, Ours, PLAIN, member(Number(-180_000.0, 180_000.0), &[("z", LOOKS), ("x", LOOKS)])),
    DynamicBody "dynamicBody" => (Rules, Named, PHYSICS, member(BODY, &[("spec", READS)])),
    FixedBody "fixedBody" => (Rules, Named, PHYSICS, member(BODY, &[("spec", READS)])),
    KinematicBody "kinematicBody" => (Rules, Named, PHYSICS, member(BODY, &[("spec", READS)])),
    ApplyForce "applyForce" => (Rules, Named, PHYSICS, member(Nothing, PUSHED)),
    ApplyImpulse "applyImpulse" => (Rules, Named, PHYSICS, member(Nothing, PUSHED)),
    ApplyImpulseAt "applyImpulseAt" => (Rules, Named, PHYSICS, member(Nothing, &[
        ("entity", MOVES), ("x", LOOKS), ("y", LOOKS), ("z", LOOKS), ("px", LOOKS), ("py", LOOKS), ("pz", LOOKS),
    ])),
    SetVelocity "setVelocity" => (Rules, Named, PHYSICS, member(Nothing, PUSHED)),
    SetAngularVelocity "setAngularVelocity" => (Rules, Named, PHYSICS, member(Nothing, PUSHED)),
    Teleport "teleport" => (Rules, Named, PHYSICS, member(Nothing, PUSHED)),
    SetFacing "setFacing" => (Rules, Named, PHYSICS, member(Nothing, TURNED)),
    LockRotations "lockRotations" => (Rules, Named, PHYSICS, member(Nothing, &[("entity", MOVES), ("locked", LOOKS)])),
    SetNextPosition "setNextPosition" => (Rules, Named, PHYSICS, member(Nothing, PUSHED)),
    SetNextFacing "setNextFacing" => (Rules, Named, PHYSICS, member(Nothing, TURNED)),
    SetGravity "setGravity" => (Rules, Ours, PHYSICS, member(Nothing, &[("x", LOOKS), ("y", LOOKS), ("z", LOOKS)])),
    RayHit "rayHit" => (G, Confirmed, PHYSICS, member(Any, &[
        ("ox", LOOKS), ("oy", LOOKS), ("oz", LOOKS), ("dx", LOOKS), ("dy", LOOKS), ("dz", LOOKS),
        ("maxDistance", LOOKS), ("except", COMPARES),
    ])),
    Contacts "contacts" => (G, Ours, PHYSICS, member(Array, &[])),
    Touching "touching" => (G, Ours, PHYSICS, member(Boolean, &[("a", COMPARES), ("b", COMPARES)])),
});
