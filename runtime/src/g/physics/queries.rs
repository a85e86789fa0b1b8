//! The methods of `g` that ask about bodies.

use rapier3d::prelude::*;

use super::quantities::{POSITION, Quantity};
use crate::context::Context;
use crate::fault::{Line, Result};
use crate::heap::Capacity;
use crate::physics::engine::Engine;
use crate::physics::simulation::Simulation;
use crate::physics::units::thousandths;
use crate::value::{Arr, Obj, Operand, Value};

const DIRECTION: Quantity = Quantity::signed("a ray's direction", 1 << 31);
const REACH: Quantity = Quantity::new("a ray's maxDistance", 0, 1 << 31);

/// Testing a body against a ray counts as this many items of bulk work.
const ITEMS_PER_TEST: u32 = 16;

#[allow(clippy::too_many_arguments, reason = "the parameters are those of the JavaScript method")]
pub fn ray_hit(
    origin_x: Value,
    origin_y: Value,
    origin_z: Value,
    x: Value,
    y: Value,
    z: Value,
    max_distance: Value,
    except: Value,
    line: Line,
    cx: &mut Context,
) -> Result<Value> {
    let (shapes, heap) = (&cx.game.physics, &mut cx.heap);
    let origin = POSITION.vector([origin_x, origin_y, origin_z], line, heap)?;
    let [x, y, z] = DIRECTION.integers([x, y, z], line, heap)?;
    let reach = REACH.real(max_distance, line, heap)?;
    let length = (x * x + y * y + z * z).sqrt();
    let Some(simulation) = cx.world.physics.simulation.as_mut().filter(|_| length != 0.0) else {
        return Ok(Value::NULL);
    };
    heap.touch(((simulation.bodies.len() + simulation.removed) as u32).saturating_mul(ITEMS_PER_TEST), line)?;
    let ray = Ray::new(origin, Vector::from_array([x, y, z].map(|part| (part / length) as f32)));
    let Some((entity, hit)) = nearest(simulation, &ray, reach, except) else { return Ok(Value::NULL) };

    let distance = f64::from(hit.time_of_impact);
    let point = [0, 1, 2].map(|axis| f64::from(ray.origin[axis]) + f64::from(ray.dir[axis]) * distance);
    let normal = if distance == 0.0 { Vector::ZERO } else { hit.normal };
    let point = shapes.point.make(point.map(thousandths), line, heap)?;
    let normal = shapes.point.make(normal.to_array().map(thousandths), line, heap)?;
    let fields = [entity.value(), point.value(), normal.value(), thousandths(distance)];
    Ok(shapes.hit.make(fields, line, heap)?.value())
}

/// Finds the nearest body that the ray hits. It tests every body, because rapier's own search knows only where
/// bodies were after the last step, and the game may have made or moved some since.
fn nearest(
    simulation: &mut Simulation,
    ray: &Ray,
    reach: f32,
    except: Value,
) -> Option<(Obj, RayIntersection)> {
    let Engine { bodies, colliders, .. } = &mut simulation.engine;
    bodies.propagate_modified_body_positions_to_colliders(colliders);
    let hits = simulation.bodies.iter().filter(|body| body.entity.value() != except).filter_map(|body| {
        let collider = &colliders[body.collider];
        Some((body.entity, collider.shape().cast_ray_and_get_normal(collider.position(), ray, reach, true)?))
    });
    hits.reduce(|nearest, next| if next.1.time_of_impact < nearest.1.time_of_impact { next } else { nearest })
}

pub fn contacts(line: Line, cx: &mut Context) -> Result<Arr> {
    let (shapes, heap) = (&cx.game.physics, &mut cx.heap);
    let Some(simulation) = &cx.world.physics.simulation else { return Arr::of([], Capacity(0), line, heap) };
    let most = simulation.began.len() as u32;
    heap.touch(most.saturating_mul(ITEMS_PER_TEST), line)?;
    let list = Arr::of([], Capacity(most), line, heap)?;
    for pair in simulation.live_contacts() {
        list.push(shapes.contact.make(pair.map(Operand::value), line, heap)?, line, heap)?;
    }
    Ok(list)
}

pub fn touching(first: Value, second: Value, _: Line, cx: &mut Context) -> Result<bool> {
    let Some(simulation) = &cx.world.physics.simulation else { return Ok(false) };
    let collider = |entity| simulation.place_of(entity).map(|place| simulation.bodies[place].collider);
    let pair = collider(first).zip(collider(second));
    Ok(pair.is_some_and(|(first, second)| simulation.engine.are_touching(first, second)))
}
