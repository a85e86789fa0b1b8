//! Rigid bodies, simulated by rapier. Its results depend on the order in which bodies are marked as changed. So
//! adding, removing or reordering a call that marks a body can change how a match goes, even if the call sets no new
//! value.

mod body;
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
    /// `None` until the round makes a body or sets gravity. A query must never create it: `visualState` may make
    /// queries, and not every machine in a match runs `visualState`, so their checksums would differ.
    pub simulation: Option<Box<Simulation>>,
    /// rapier's scratch memory. It affects no result, so it is kept between rounds and left out of snapshots.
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

    /// Updates the bodies' entities in a collection. The entities must have been shown to the collector first, which
    /// keeps them, and so the bodies, sorted by position in the heap.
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
