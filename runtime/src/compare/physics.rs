//! What a checksum covers of physics: the state that entities show only rounded, or not at all.

use rapier3d::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::parts::{Name, Part, number};
use crate::physics::Physics;
use crate::physics::simulation::Simulation;
use crate::value::Operand;

impl Physics {
    /// Appends the parts that describe the bodies. A match that has no simulation gets the same parts as in a build
    /// without the `physics` feature, so that its checksum is the same in both.
    pub fn list_parts(&self, parts: &mut Vec<Part>) {
        parts.push(number("hasPhysics", self.simulation.is_some().into()));
        let Some(simulation) = &self.simulation else { return };
        let engine = &simulation.engine;
        parts.extend([
            number("the digest of gravity", Digest::default().reals(engine.gravity.to_array()).0),
            number("bodiesMade", simulation.made),
            number("bodies.length", simulation.bodies.len() as u64),
        ]);
        for (place, body) in simulation.bodies.iter().enumerate() {
            let (rigid, collider) = (&engine.bodies[body.rigid], &engine.colliders[body.collider]);
            parts.push(Part::Root(Name("bodies", Some(place)), body.entity.value()));
            let digests = [
                ("the digest of the spec of bodies", spec(rigid, collider)),
                ("the digest of the pose of bodies", pose(rigid.position())),
                ("the digest of the next pose of bodies", pose(rigid.next_position())),
                ("the digest of the motion of bodies", motion(rigid)),
            ];
            parts.extend(digests.map(|(name, digest)| Part::Number(Name(name, Some(place)), digest.0)));
        }
        parts.push(number("the digest of the contacts", contacts(simulation).0));
    }
}

/// Digests what a body was made from: its kind, shape, mass and so on. The entity has these fields too, but the game
/// may have overwritten them there.
fn spec(rigid: &RigidBody, collider: &Collider) -> Digest {
    let kinds = [rigid.body_type() as u8, collider.shape().shape_type() as u8];
    let switches = [rigid.is_ccd_enabled(), collider.is_sensor()];
    Digest::default()
        .words(kinds.map(u64::from))
        .words(switches.map(u64::from))
        .reals(collider.shape().compute_local_aabb().maxs.to_array())
        .reals([collider.mass(), collider.friction(), collider.restitution()])
        .reals([rigid.linear_damping(), rigid.angular_damping(), rigid.gravity_scale()])
}

fn pose(pose: &Pose) -> Digest {
    Digest::default().reals(pose.translation.to_array()).reals(pose.rotation.to_array())
}

fn motion(rigid: &RigidBody) -> Digest {
    Digest::default()
        .reals(rigid.linvel().to_array())
        .reals(rigid.angvel().to_array())
        .reals(rigid.user_force().to_array())
        .reals([rigid.activation().time_since_can_sleep])
        .words([rigid.is_sleeping().into(), rigid.is_enabled().into(), rigid.locked_axes().bits().into()])
}

/// Digests the contacts between bodies. That includes their impulses, because rapier's solver starts the next step
/// from them.
fn contacts(simulation: &Simulation) -> Digest {
    let (colliders, phase) = (&simulation.engine.colliders, &simulation.engine.narrow_phase);
    let age = |handle| colliders.get(handle).map_or(u64::MAX, |collider| collider.user_data as u64);
    let mut digest = Digest::default().words([simulation.began.len() as u64]);
    digest = simulation.began.iter().copied().fold(digest, Digest::words);
    for (first, second, overlap) in phase.intersection_pairs() {
        digest = digest.words([age(first), age(second), overlap.into()]);
    }
    for pair in phase.contact_pairs() {
        digest =
            digest.words([age(pair.collider1), age(pair.collider2), pair.has_any_active_contact().into()]);
        for point in pair.solver_manifolds().iter().flat_map(|manifold| &manifold.points) {
            let ContactData { warmstart_impulse, warmstart_twist_impulse, .. } = point.data;
            digest = digest.reals([point.dist, warmstart_impulse, warmstart_twist_impulse]);
            digest = digest.reals(point.data.warmstart_tangent_world.to_array());
        }
    }
    digest
}

#[derive(Clone, Copy, Default)]
struct Digest(u64);

impl Digest {
    fn words<const N: usize>(self, words: [u64; N]) -> Digest {
        Digest(xxh3_64_with_seed(words.map(u64::to_le_bytes).as_flattened(), self.0))
    }

    /// Adds floats, counting all NaNs as one value and −0 as 0. Processors differ in the bits of a NaN, and in the
    /// sign that `min` and `max` give a zero.
    fn reals<const N: usize>(self, reals: [f32; N]) -> Digest {
        self.words(reals.map(|real| if real.is_nan() { u64::MAX } else { (real + 0.0).to_bits().into() }))
    }
}
