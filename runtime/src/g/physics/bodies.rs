//! Makes a body from its spec.

use rapier3d::prelude::*;

use super::quantities::{self, POSITION, Quantity, VELOCITY};
use crate::context::Context;
use crate::fault::{ErrorKind, Line, Result};
use crate::g::arguments::{bad_argument, check_may_change};
use crate::g::entities::add_entity;
use crate::heap::{Heap, Key};
use crate::names;
use crate::physics::fields::Publisher;
use crate::value::{Obj, Operand, Str, Value};

const MAX_BODIES: usize = 20_000;

/// A key of a spec, its default, and its range.
struct Setting(Str, i64, Quantity);

const RADIUS: Setting = Setting(names::RADIUS, 500, Quantity::new("a body's radius", 1, 1_000_000));
const WIDTH: Setting = Setting(names::WIDTH, 1000, Quantity::new("a body's width", 1, 1_000_000));
const HEIGHT: Setting = Setting(names::HEIGHT, 1000, Quantity::new("a body's height", 1, 1_000_000));
const DEPTH: Setting = Setting(names::DEPTH, 1000, Quantity::new("a body's depth", 1, 1_000_000));
const MASS: Setting = Setting(names::MASS, 1000, Quantity::new("a body's mass", 1, 1_000_000_000));
const FRICTION: Setting = Setting(names::FRICTION, 500, Quantity::new("a body's friction", 0, 10_000));
const RESTITUTION: Setting = Setting(names::RESTITUTION, 0, Quantity::new("a body's restitution", 0, 2000));
const DAMPING: Setting = Setting(names::DAMPING, 0, Quantity::new("a body's damping", 0, 100_000));
const ANGULAR_DAMPING: Setting =
    Setting(names::ANGULAR_DAMPING, 0, Quantity::new("a body's angularDamping", 0, 100_000));
const GRAVITY_SCALE: Setting =
    Setting(names::GRAVITY_SCALE, 1000, Quantity::signed("a body's gravityScale", 100_000));

pub fn dynamic_body(spec: Value, line: Line, cx: &mut Context) -> Result<Obj> {
    check_may_change("dynamicBody", line, cx)?;
    add_body(RigidBodyType::Dynamic, spec, line, cx)
}

pub fn fixed_body(spec: Value, line: Line, cx: &mut Context) -> Result<Obj> {
    check_may_change("fixedBody", line, cx)?;
    add_body(RigidBodyType::Fixed, spec, line, cx)
}

pub fn kinematic_body(spec: Value, line: Line, cx: &mut Context) -> Result<Obj> {
    check_may_change("kinematicBody", line, cx)?;
    add_body(RigidBodyType::KinematicPositionBased, spec, line, cx)
}

fn add_body(body_type: RigidBodyType, fields: Value, line: Line, cx: &mut Context) -> Result<Obj> {
    if !fields.is_object() && !fields.is_missing() {
        return Err(bad_argument("a body's spec", "an object", fields, line, cx));
    }
    let mut spec = Spec { fields, line, heap: &mut cx.heap };
    let (rigid, collider) = (spec.rigid_body(body_type)?, spec.collider()?);
    let entity = add_entity(fields, true, line, cx)?;
    let (simulation, heap) = (cx.world.physics.simulation.get_or_insert_default(), &mut cx.heap);
    if simulation.bodies.len() >= MAX_BODIES {
        let message = format!("there may be only {MAX_BODIES} bodies at once");
        return Err(heap.fail(ErrorKind::Memory, line, message));
    }
    // Add the body's fields now, in their fixed order. A `Publisher` only overwrites values, and would not record
    // the order of new keys.
    for name in names::BODY_FIELDS {
        entity.write(Key::named(name), 0.value(), line, heap)?;
    }
    let rigid = simulation.add(entity, rigid, collider);
    let mut publisher = Publisher { entity, shapes: &cx.game.physics, line, heap };
    publisher.position(rigid)?;
    publisher.rotation(rigid)?;
    publisher.velocities(rigid)?;
    Ok(entity)
}

struct Spec<'heap> {
    /// An object, or missing.
    fields: Value,
    line: Line,
    heap: &'heap mut Heap,
}

impl Spec<'_> {
    fn rigid_body(&mut self, body_type: RigidBodyType) -> Result<RigidBody> {
        let position = self.vector([names::X, names::Y, names::Z], &POSITION)?;
        let velocity = self.vector([names::VX, names::VY, names::VZ], &VELOCITY)?;
        let rotation = quantities::turn(self.get(names::FACING, 0), self.line, self.heap)?;
        Ok(RigidBodyBuilder::new(body_type)
            .pose(Pose::from_parts(position, rotation))
            .linvel(if body_type.is_dynamic() { velocity } else { Vector::ZERO })
            .ccd_enabled(self.get(names::CCD, false).is_truthy())
            .linear_damping(self.real(&DAMPING)?)
            .angular_damping(self.real(&ANGULAR_DAMPING)?)
            .gravity_scale(self.real(&GRAVITY_SCALE)?)
            .build())
    }

    fn collider(&mut self) -> Result<ColliderBuilder> {
        Ok(self
            .shape()?
            .mass(self.real(&MASS)?)
            .friction(self.real(&FRICTION)?)
            .restitution(self.real(&RESTITUTION)?)
            .sensor(self.get(names::SENSOR, false).is_truthy())
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED))
    }

    fn shape(&mut self) -> Result<ColliderBuilder> {
        let shape = self.get(names::SHAPE, names::BALL);
        Ok(match shape.is_string().then(|| shape.as_string()) {
            Some(names::BALL) => ColliderBuilder::ball(self.real(&RADIUS)?),
            Some(names::BOX) => {
                ColliderBuilder::cuboid(self.half(&WIDTH)?, self.half(&HEIGHT)?, self.half(&DEPTH)?)
            }
            Some(names::CYLINDER) => ColliderBuilder::cylinder(self.half(&HEIGHT)?, self.real(&RADIUS)?),
            Some(names::CAPSULE) => ColliderBuilder::capsule_y(self.half(&HEIGHT)?, self.real(&RADIUS)?),
            _ => {
                let wanted = r#""ball", "box", "cylinder" or "capsule""#;
                return Err(bad_argument("a body's shape", wanted, shape, self.line, self.heap));
            }
        })
    }

    fn vector(&mut self, keys: [Str; 3], quantity: &Quantity) -> Result<Vector> {
        quantity.vector(keys.map(|key| self.get(key, 0)), self.line, self.heap)
    }

    fn half(&mut self, size: &Setting) -> Result<f32> {
        Ok(self.real(size)? / 2.0)
    }

    fn real(&mut self, Setting(key, default, quantity): &Setting) -> Result<f32> {
        quantity.real(self.get(*key, *default), self.line, self.heap)
    }

    fn get(&self, key: Str, default: impl Operand) -> Value {
        let given = self.fields.is_object().then(|| self.fields.as_object().read(Key::named(key), self.heap));
        given.filter(|value| !value.is_missing()).unwrap_or(default.value())
    }
}
