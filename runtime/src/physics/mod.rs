//! Rigid bodies, on rapier. The order of calls into it decides its results, so none may be added or left out
//! that marks a body as changed.

mod crowding;
pub(crate) mod engine;
pub(crate) mod fields;
pub(crate) mod simulation;
pub(crate) mod units;

use rapier3d::pipeline::PhysicsPipeline;

use crate::fault::{Line, Result};
use crate::heap::{Collector, Heap};
use crate::value::Obj;
pub(crate) use fields::Shapes;
use simulation::Simulation;

/// A match's physics.
#[derive(Default)]
pub(crate) struct Physics {
    /// `None` until the round makes a body or sets gravity. Queries never start it, since `visualState`,
    /// which not every peer runs, may make them.
    pub simulation: Option<Box<Simulation>>,
    /// rapier's scratch memory. It decides nothing, so it outlives rounds and stays out of snapshots.
    pipeline: Option<Box<PhysicsPipeline>>,
}

impl Clone for Physics {
    fn clone(&self) -> Physics {
        Physics { simulation: self.simulation.clone(), pipeline: None }
    }

    fn clone_from(&mut self, other: &Physics) {
        self.simulation.clone_from(&other.simulation);
    }
}

impl Physics {
    pub fn clear(&mut self) {
        self.simulation = None;
    }

    /// Does nothing for an entity without a body.
    #[inline]
    pub fn remove(&mut self, entity: Obj, line: Line, heap: &mut Heap) -> Result<()> {
        let Some(simulation) = &mut self.simulation else { return Ok(()) };
        simulation.remove(entity, line, heap)
    }

    /// Comes after the entities, whose order in the heap is also that of the bodies.
    pub fn show_roots(&mut self, collector: &mut Collector<'_>) {
        if let Some(simulation) = &mut self.simulation {
            simulation.bodies.iter_mut().for_each(|body| collector.keep_object(&mut body.entity));
            debug_assert!(simulation.bodies.iter().is_sorted_by_key(|body| body.entity.0));
        }
    }

    /// Advances the bodies by a frame. Errors are reported at `line`.
    #[inline(always)]
    pub fn step(&mut self, shapes: &Shapes, line: Line, heap: &mut Heap) -> Result<()> {
        let Some(simulation) = &mut self.simulation else { return Ok(()) };
        simulation.step(&mut self.pipeline, shapes, line, heap)
    }
}
