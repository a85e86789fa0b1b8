//! rapier's world, in a form that can be copied.

use std::sync::{Mutex, PoisonError};

use rapier3d::prelude::*;

pub(crate) const SECONDS_PER_STEP: f32 = 1.0 / 30.0;

/// Two bodies, each given by its `Body::age`, with the older first.
pub(crate) type Pair = [u64; 2];

#[derive(Clone)]
pub(crate) struct Engine {
    pub gravity: Vector,
    pub bodies: RigidBodySet,
    /// Each collider's `user_data` is the `Body::age` of its body.
    pub colliders: ColliderSet,
    pub narrow_phase: NarrowPhase,
    parameters: IntegrationParameters,
    broad_phase: BroadPhaseBvh,
    islands: IslandManager,
    ccd_solver: CCDSolver,
    impulse_joints: ImpulseJointSet,
    multibody_joints: MultibodyJointSet,
    soft_bodies: SoftBodySet,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine {
            gravity: Vector::new(0.0, -9.81, 0.0),
            bodies: RigidBodySet::new(),
            colliders: ColliderSet::new(),
            narrow_phase: NarrowPhase::new(),
            parameters: IntegrationParameters { dt: SECONDS_PER_STEP, ..IntegrationParameters::default() },
            broad_phase: BroadPhaseBvh::new(),
            islands: IslandManager::new(),
            ccd_solver: CCDSolver::new(),
            impulse_joints: ImpulseJointSet::new(),
            multibody_joints: MultibodyJointSet::new(),
            soft_bodies: SoftBodySet::new(),
        }
    }
}

impl Engine {
    pub fn remove(&mut self, body: RigidBodyHandle) {
        self.bodies.remove(
            body,
            &mut self.islands,
            &mut self.colliders,
            &mut self.impulse_joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            true,
        );
    }

    /// Advances by one frame, and overwrites `began` with the sorted pairs that began to touch.
    pub fn step(&mut self, pipeline: &mut PhysicsPipeline, began: &mut Vec<Pair>) {
        began.clear();
        pipeline.step(
            self.gravity,
            &self.parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.impulse_joints,
            &mut self.multibody_joints,
            &mut self.soft_bodies,
            &mut self.ccd_solver,
            &(),
            &Listener(Mutex::new(began)),
        );
        began.sort_unstable();
        began.dedup();
    }

    pub fn are_touching(&self, first: ColliderHandle, second: ColliderHandle) -> bool {
        let is_solved = |manifold: &ContactManifold| !manifold.data.solver_contacts.is_empty();
        let phase = &self.narrow_phase;
        phase.contact_pair(first, second).is_some_and(|pair| pair.manifolds().iter().any(is_solved))
            || phase.intersection_pair(first, second) == Some(true)
    }
}

/// Collects the pairs that begin to touch. The mutex is there only because rapier requires a listener that threads
/// can share.
struct Listener<'a>(Mutex<&'a mut Vec<Pair>>);

impl EventHandler for Listener<'_> {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        let age = |handle| colliders.get(handle).map(|collider| collider.user_data as u64);
        if let CollisionEvent::Started(first, second, _) = event
            && let (Some(first), Some(second)) = (age(first), age(second))
        {
            self.0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push([first.min(second), first.max(second)]);
        }
    }

    fn handle_contact_force_event(
        &self,
        _: Real,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: Real,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
