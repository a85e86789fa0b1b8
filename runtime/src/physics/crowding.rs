//! Stops a match with an error when too many bodies are close together. The time and memory of such a step would
//! grow with the square of the number of bodies.

use std::collections::VecDeque;

use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};

use super::body::Body;
use super::engine::{Engine, SECONDS_PER_STEP};
use crate::fault::{ErrorKind, Line, Result};
use crate::heap::Heap;

const MAX_PAIRS: usize = 250_000;
/// In metres: about how far around a body rapier looks for others.
const MARGIN: f32 = 0.05;
/// rapier's own cap, in metres a second.
const MAX_SPEED: f32 = 400.0;

/// Keeps an upper bound on the number of pairs of nearby bodies, so that the pairs seldom need to be counted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Crowding {
    /// How many pairs the last count found.
    pairs: usize,
    /// How many times a body has been made, teleported or turned since the last count.
    placements: usize,
}

impl Crowding {
    pub fn note_placement(&mut self) {
        self.placements = self.placements.saturating_add(1);
    }

    #[inline]
    pub fn check(
        &mut self,
        bodies: &VecDeque<Body>,
        engine: &Engine,
        line: Line,
        heap: &mut Heap,
    ) -> Result<()> {
        if bodies.len() * bodies.len() / 2 <= MAX_PAIRS {
            return Ok(());
        }
        let moved = self.placements.saturating_add(bodies.iter().filter(|body| !body.is_fixed).count());
        if moved.saturating_mul(bodies.len()) <= MAX_PAIRS - self.pairs {
            return Ok(());
        }
        let pairs = count_pairs(bodies, engine);
        if pairs > MAX_PAIRS {
            let message = format!(
                "more than {MAX_PAIRS} pairs of the {} bodies are close enough to touch; spread them out",
                bodies.len()
            );
            return Err(heap.fail(ErrorKind::Memory, line, message));
        }
        *self = Crowding { pairs, placements: 0 };
        Ok(())
    }
}

/// Counts the pairs of bodies that may touch in the coming step, and stops counting once it passes `MAX_PAIRS`.
#[inline(never)]
fn count_pairs(bodies: &VecDeque<Body>, engine: &Engine) -> usize {
    let boxes: Vec<_> = bodies.iter().filter_map(|body| swept_box(body, engine)).collect();
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
    let pairs =
        (0..).zip(&boxes).flat_map(|(own, aabb)| tree.intersect_aabb(aabb).filter(move |&other| other > own));
    pairs.take(MAX_PAIRS + 1).count()
}

/// Where the body may be during the coming step. `None` for one that rapier leaves out.
fn swept_box(body: &Body, engine: &Engine) -> Option<Aabb> {
    let rigid = &engine.bodies[body.rigid];
    let now = engine.colliders[body.collider].shape().compute_aabb(rigid.position()).loosened(MARGIN);
    let push = rigid.user_force() * rigid.mass_properties().local_mprops.inv_mass * SECONDS_PER_STEP;
    let travel = (rigid.linvel() + push).clamp_length_max(MAX_SPEED) * SECONDS_PER_STEP;
    let is_simulated = rigid.is_enabled() && travel.is_finite() && now.extents().is_finite();
    is_simulated.then(|| now.merged(&now.translated(travel)))
}
