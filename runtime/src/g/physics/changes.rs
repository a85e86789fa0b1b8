//! The methods of `g` that push and place bodies. Each copies back to the body's entity only the fields that it can
//! have changed.

#![allow(clippy::too_many_arguments, reason = "the parameters are those of the JavaScript methods")]

use rapier3d::prelude::*;

use super::quantities::{self, POSITION, Quantity, VELOCITY};
use crate::context::Context;
use crate::entities::Entities;
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::g::arguments::{bad_argument, check_may_change};
use crate::heap::{Heap, Key};
use crate::names;
use crate::number::RADIANS_PER_UNIT;
use crate::physics::fields::Publisher;
use crate::physics::simulation::Simulation;
use crate::value::Value;

const FORCE: Quantity = Quantity::signed("a force", 1_000_000_000_000);
const IMPULSE: Quantity = Quantity::signed("an impulse", 1_000_000_000_000);
const SPIN: Quantity = Quantity::signed("an angular velocity", 100_000_000);
const GRAVITY: Quantity = Quantity::signed("gravity", 1_000_000);

pub fn apply_force(entity: Value, x: Value, y: Value, z: Value, line: Line, cx: &mut Context) -> Result<()> {
    let mut target = Target::of("applyForce", entity, line, cx)?;
    let force = target.vector(&FORCE, [x, y, z])?;
    target.rigid().add_force(force, true);
    let body = &mut target.simulation.bodies[target.place];
    if !std::mem::replace(&mut body.is_pushed, true) {
        target.simulation.pushed.push(body.rigid);
    }
    Ok(())
}

pub fn apply_impulse(
    entity: Value,
    x: Value,
    y: Value,
    z: Value,
    line: Line,
    cx: &mut Context,
) -> Result<()> {
    let mut target = Target::of("applyImpulse", entity, line, cx)?;
    let impulse = target.vector(&IMPULSE, [x, y, z])?;
    target.change_velocities(|rigid| rigid.apply_impulse(impulse, true))
}

pub fn apply_impulse_at(
    entity: Value,
    x: Value,
    y: Value,
    z: Value,
    point_x: Value,
    point_y: Value,
    point_z: Value,
    line: Line,
    cx: &mut Context,
) -> Result<()> {
    let mut target = Target::of("applyImpulseAt", entity, line, cx)?;
    let impulse = target.vector(&IMPULSE, [x, y, z])?;
    let point = target.vector(&POSITION, [point_x, point_y, point_z])?;
    target.change_velocities(|rigid| rigid.apply_impulse_at_point(impulse, point, true))
}

pub fn set_velocity(entity: Value, x: Value, y: Value, z: Value, line: Line, cx: &mut Context) -> Result<()> {
    let mut target = Target::of("setVelocity", entity, line, cx)?;
    let velocity = target.vector(&VELOCITY, [x, y, z])?;
    target.change_velocities(|rigid| rigid.set_linvel(velocity, true))
}

pub fn set_angular_velocity(
    entity: Value,
    x: Value,
    y: Value,
    z: Value,
    line: Line,
    cx: &mut Context,
) -> Result<()> {
    let mut target = Target::of("setAngularVelocity", entity, line, cx)?;
    let spin = SPIN.integers([x, y, z], line, target.publisher.heap)?;
    let spin = Vector::from_array(spin.map(|rate| (rate * RADIANS_PER_UNIT) as f32));
    target.change_velocities(|rigid| rigid.set_angvel(spin, true))
}

pub fn teleport(entity: Value, x: Value, y: Value, z: Value, line: Line, cx: &mut Context) -> Result<()> {
    let mut target = Target::of("teleport", entity, line, cx)?;
    let position = target.vector(&POSITION, [x, y, z])?;
    target.rigid().set_translation(position, true);
    let Target { simulation, place, mut publisher } = target;
    simulation.crowding.note_placement();
    publisher.position(&simulation.engine.bodies[simulation.bodies[place].rigid])
}

pub fn set_facing(entity: Value, angle: Value, line: Line, cx: &mut Context) -> Result<()> {
    let mut target = Target::of("setFacing", entity, line, cx)?;
    let rotation = target.turn(angle)?;
    target.rigid().set_rotation(rotation, true);
    let Target { simulation, place, mut publisher } = target;
    simulation.crowding.note_placement();
    let body = &mut simulation.bodies[place];
    body.rotation = rotation;
    publisher.rotation(&simulation.engine.bodies[body.rigid])
}

pub fn lock_rotations(entity: Value, locked: Value, line: Line, cx: &mut Context) -> Result<()> {
    let mut target = Target::of("lockRotations", entity, line, cx)?;
    target.rigid().lock_rotations(locked.is_missing() || locked.is_truthy(), true);
    Ok(())
}

pub fn set_next_position(
    entity: Value,
    x: Value,
    y: Value,
    z: Value,
    line: Line,
    cx: &mut Context,
) -> Result<()> {
    let mut target = Target::of("setNextPosition", entity, line, cx)?;
    let position = target.vector(&POSITION, [x, y, z])?;
    target.rigid().set_next_kinematic_translation(position);
    Ok(())
}

pub fn set_next_facing(entity: Value, angle: Value, line: Line, cx: &mut Context) -> Result<()> {
    let mut target = Target::of("setNextFacing", entity, line, cx)?;
    let rotation = target.turn(angle)?;
    target.rigid().set_next_kinematic_rotation(rotation);
    Ok(())
}

pub fn set_gravity(x: Value, y: Value, z: Value, line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("setGravity", line, cx)?;
    let gravity = GRAVITY.vector([x, y, z], line, cx)?;
    cx.world.physics.simulation.get_or_insert_default().engine.gravity = gravity;
    Ok(())
}

/// The live body that a method was called on.
struct Target<'cx> {
    simulation: &'cx mut Simulation,
    place: usize,
    publisher: Publisher<'cx>,
}

impl<'cx> Target<'cx> {
    #[inline]
    fn of(method: &str, entity: Value, line: Line, cx: &'cx mut Context) -> Result<Target<'cx>> {
        check_may_change(method, line, cx)?;
        let heap = &mut cx.heap;
        if let Some(simulation) = &mut cx.world.physics.simulation
            && let Some(place) = simulation.place_of(entity)
        {
            let publisher = Publisher { entity: entity.as_object(), shapes: &cx.game.physics, line, heap };
            return Ok(Target { simulation, place, publisher });
        }
        Err(not_a_live_body(method, entity, &cx.world.entities, line, heap))
    }

    fn vector(&mut self, quantity: &Quantity, parts: [Value; 3]) -> Result<Vector> {
        quantity.vector(parts, self.publisher.line, self.publisher.heap)
    }

    fn turn(&mut self, angle: Value) -> Result<Rotation> {
        quantities::turn(angle, self.publisher.line, self.publisher.heap).map(Rotation::normalize)
    }

    fn rigid(&mut self) -> &mut RigidBody {
        &mut self.simulation.engine.bodies[self.simulation.bodies[self.place].rigid]
    }

    fn change_velocities(&mut self, change: impl FnOnce(&mut RigidBody)) -> Result<()> {
        let rigid = &mut self.simulation.engine.bodies[self.simulation.bodies[self.place].rigid];
        change(rigid);
        self.publisher.velocities(rigid)
    }
}

#[cold]
fn not_a_live_body(method: &str, given: Value, live: &Entities, line: Line, heap: &mut Heap) -> Stop {
    if !given.is_object() || !heap.is_entity(given.as_object()) {
        return bad_argument(&format!("g.{method}'s first argument"), "a body", given, line, heap);
    }
    let id = heap.describe(given.as_object().read(Key::named(names::ID), heap));
    let reason = if live.place_of(given.as_object()).is_some() {
        "was made by g.spawn"
    } else {
        "was destroyed, or is of an earlier round"
    };
    heap.fail(ErrorKind::Api, line, format!("g.{method} needs a live body, but the entity {id} {reason}"))
}
