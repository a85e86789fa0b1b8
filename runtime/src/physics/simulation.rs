//! One round's bodies, and the step that moves them.

use std::collections::VecDeque;

use rapier3d::prelude::*;

use super::body::Body;
use super::crowding::Crowding;
use super::engine::{Engine, Pair};
use super::fields::{Publisher, Shapes};
use crate::fault::{Line, Result};
use crate::heap::Heap;
use crate::value::{Obj, Value};

#[derive(Default)]
pub(crate) struct Simulation {
    pub engine: Engine,
    /// The live bodies, oldest first, which is also the order of their entities in the heap.
    pub bodies: VecDeque<Body>,
    /// How many bodies the round has made.
    pub made: u64,
    /// The pairs that began to touch in the last step.
    pub began: Vec<Pair>,
    /// The bodies that have a force for the coming step, in the order in which they got it.
    pub pushed: Vec<RigidBodyHandle>,
    /// How many bodies have been removed since the last step. rapier lists them as changed until the next step, so
    /// they still add to the cost of a ray.
    pub removed: usize,
    pub crowding: Crowding,
}

impl Clone for Simulation {
    fn clone(&self) -> Simulation {
        Simulation {
            engine: self.engine.clone(),
            bodies: self.bodies.clone(),
            began: self.began.clone(),
            pushed: self.pushed.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, other: &Simulation) {
        let Simulation { engine, bodies, made, began, pushed, removed, crowding } = other;
        self.engine.clone_from(engine);
        self.bodies.clone_from(bodies);
        self.began.clone_from(began);
        self.pushed.clone_from(pushed);
        (self.made, self.removed, self.crowding) = (*made, *removed, *crowding);
    }
}

impl Simulation {
    /// Where in `bodies` the value is, if it is a live body.
    #[inline]
    pub fn place_of(&self, entity: Value) -> Option<usize> {
        entity.is_object().then(|| self.place_of_object(entity.as_object()))?
    }

    #[inline]
    fn place_of_object(&self, entity: Obj) -> Option<usize> {
        self.bodies.binary_search_by_key(&entity.0, |body| body.entity.0).ok()
    }

    /// The pairs of `began` whose bodies both still live.
    pub fn live_contacts(&self) -> impl Iterator<Item = [Obj; 2]> {
        let entity = |age| {
            let place = self.bodies.binary_search_by_key(&age, |body| body.age).ok()?;
            Some(self.bodies[place].entity)
        };
        self.began.iter().filter_map(move |&[older, younger]| Some([entity(older)?, entity(younger)?]))
    }

    pub fn add(&mut self, entity: Obj, rigid: RigidBody, collider: ColliderBuilder) -> &RigidBody {
        let Engine { bodies, colliders, .. } = &mut self.engine;
        let (age, is_fixed, rotation) = (self.made, rigid.is_fixed(), *rigid.rotation());
        let rigid = bodies.insert(rigid);
        let collider = colliders.insert_with_parent(collider.user_data(age.into()), rigid, bodies);
        self.bodies.push_back(Body { entity, rigid, collider, age, is_fixed, is_pushed: false, rotation });
        self.made += 1;
        self.crowding.note_placement();
        &bodies[rigid]
    }

    pub fn remove(&mut self, entity: Obj, line: Line, heap: &mut Heap) -> Result<()> {
        if let Some(place) = self.place_of_object(entity) {
            // Removing from a deque moves the bodies between this one and the nearer end, which counts as bulk work.
            heap.touch(place.min(self.bodies.len() - 1 - place) as u32, line)?;
            self.engine.remove(self.bodies[place].rigid);
            self.bodies.remove(place);
            self.removed += 1;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn step(
        &mut self,
        pipeline: &mut Option<Box<PhysicsPipeline>>,
        shapes: &Shapes,
        line: Line,
        heap: &mut Heap,
    ) -> Result<()> {
        if self.made == 0 {
            return Ok(());
        }
        self.crowding.check(&self.bodies, &self.engine, line, heap)?;
        self.engine.step(pipeline.get_or_insert_default(), &mut self.began);
        self.removed = 0;
        for handle in self.pushed.drain(..) {
            if let Some(rigid) = self.engine.bodies.get_mut(handle) {
                rigid.reset_forces(false);
            }
        }
        for body in &mut self.bodies {
            body.is_pushed = false;
            if body.is_fixed {
                continue;
            }
            let rigid = &self.engine.bodies[body.rigid];
            let mut publisher = Publisher { entity: body.entity, shapes, line, heap };
            publisher.position(rigid)?;
            publisher.velocities(rigid)?;
            if body.rotation != *rigid.rotation() {
                body.rotation = *rigid.rotation();
                publisher.rotation(rigid)?;
            }
        }
        Ok(())
    }
}
