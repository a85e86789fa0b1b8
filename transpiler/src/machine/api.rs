//! Calls the members of `g` and `m`.
#![deny(clippy::wildcard_enum_match_arm)]

use rulec_runtime::private::{Context, Operand, Result, Value, g};

use super::builtins::{Arguments, vector};
use super::{long_strings, operations};
use crate::api::{ApiMethod, ApiProperty, Uses};
use crate::ir::Line;

/// `g.rayHit` takes the most.
const MOST_ARGUMENTS: usize = 8;

/// Reads a key that is the name of `property`. Any other object may have such a key too.
#[inline(always)]
pub(super) fn property(
    property: ApiProperty,
    target: Value,
    key: Value,
    line: Line,
    cx: &mut Context,
) -> Result<Value> {
    if !(target == Value::G && property.on_g() || target == Value::M && property.on_m()) {
        return operations::get(target, key, line, cx);
    }
    Ok(match property {
        ApiProperty::State => g::state(cx),
        ApiProperty::Round => g::round(cx).value(),
        ApiProperty::Tick => g::tick(cx).value(),
        ApiProperty::RoundTick => g::round_tick(cx).value(),
        ApiProperty::Cpu => g::cpu(cx).value(),
        ApiProperty::Entities => g::entities(line, cx)?.value(),
        ApiProperty::Memo => g::memo(cx).value(),
        ApiProperty::Owner => g::owner(cx).value(),
    })
}

#[inline(never)]
pub(super) fn method(
    method: ApiMethod,
    receiver: Value,
    arguments: Arguments<'_>,
    line: Line,
    cx: &mut Context,
) -> Result<Value> {
    if !(receiver == Value::G && method.on_g() || receiver == Value::M && method.on_m()) {
        return Err(receiver.no_method(method.name(), line, cx));
    }
    let mut values = [Value::MISSING; MOST_ARGUMENTS];
    for (index, (value, argument)) in values.iter_mut().zip(arguments.iter()).enumerate() {
        let must_intern =
            argument.is_loose_string() && method.facts().argument(index).contains(Uses::COMPARES);
        *value = if must_intern { long_strings::interned(argument, line, cx)? } else { argument };
    }
    if method.spawns() {
        long_strings::intern_names(values[0], line, cx)?;
    }
    macro_rules! call {
        ($function:ident $($index:literal)*) => {
            g::$function($(values[$index],)* line, cx)?
        };
    }
    macro_rules! physics {
        ($($call:tt)*) => {{
            #[cfg(not(feature = "physics"))]
            return Err(cx.fail(rulec_runtime::ErrorKind::Api, line, "this interpreter was built without physics"));
            #[cfg(feature = "physics")]
            $($call)*
        }};
    }
    let nothing = |()| Value::MISSING;
    Ok(match method {
        ApiMethod::Spawn => call!(spawn 0).value(),
        ApiMethod::Destroy => nothing(call!(destroy 0)),
        ApiMethod::Entity => call!(entity 0),
        ApiMethod::EntitiesOfKind => call!(entities_of_kind 0).value(),
        ApiMethod::EndRound => nothing(call!(end_round)),
        ApiMethod::WinMatch => nothing(call!(win_match 0)),
        ApiMethod::DrawMatch => nothing(call!(draw_match)),
        ApiMethod::Effect => nothing(call!(effect 0 1)),
        ApiMethod::Random => call!(random 0).value(),
        ApiMethod::Deal => nothing(call!(deal 0 1 2)),
        ApiMethod::Dealt => call!(dealt 0),
        ApiMethod::Deck => nothing(call!(deck 0 1)),
        ApiMethod::Show => nothing(call!(show 0 1 2)),
        ApiMethod::Shown => call!(shown 0),
        ApiMethod::Peek => call!(peek 0),
        ApiMethod::View => call!(view 0),
        ApiMethod::Rotate => vector(call!(rotate 0 1 2), line, cx)?,
        ApiMethod::Sin => call!(sin 0).value(),
        ApiMethod::Cos => call!(cos 0).value(),
        ApiMethod::Atan2 => call!(atan2 0 1).value(),
        ApiMethod::DynamicBody => physics!(call!(dynamic_body 0).value()),
        ApiMethod::FixedBody => physics!(call!(fixed_body 0).value()),
        ApiMethod::KinematicBody => physics!(call!(kinematic_body 0).value()),
        ApiMethod::ApplyForce => physics!(nothing(call!(apply_force 0 1 2 3))),
        ApiMethod::ApplyImpulse => physics!(nothing(call!(apply_impulse 0 1 2 3))),
        ApiMethod::ApplyImpulseAt => physics!(nothing(call!(apply_impulse_at 0 1 2 3 4 5 6))),
        ApiMethod::SetVelocity => physics!(nothing(call!(set_velocity 0 1 2 3))),
        ApiMethod::SetAngularVelocity => physics!(nothing(call!(set_angular_velocity 0 1 2 3))),
        ApiMethod::Teleport => physics!(nothing(call!(teleport 0 1 2 3))),
        ApiMethod::SetFacing => physics!(nothing(call!(set_facing 0 1))),
        ApiMethod::LockRotations => physics!(nothing(call!(lock_rotations 0 1))),
        ApiMethod::SetNextPosition => physics!(nothing(call!(set_next_position 0 1 2 3))),
        ApiMethod::SetNextFacing => physics!(nothing(call!(set_next_facing 0 1))),
        ApiMethod::SetGravity => physics!(nothing(call!(set_gravity 0 1 2))),
        ApiMethod::RayHit => physics!(call!(ray_hit 0 1 2 3 4 5 6 7)),
        ApiMethod::Contacts => physics!(call!(contacts).value()),
        ApiMethod::Touching => physics!(call!(touching 0 1).value()),
    })
}
