//! The link between an entity and its rigid body in rapier.

use rapier3d::prelude::{ColliderHandle, RigidBodyHandle, Rotation};

use crate::value::Obj;

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub entity: Obj,
    pub rigid: RigidBodyHandle,
    pub collider: ColliderHandle,
    /// How many bodies the round made before it.
    pub age: u64,
    pub is_fixed: bool,
    /// Whether it is listed in `Simulation::pushed`.
    pub is_pushed: bool,
    /// The rotation that the entity's fields show. They are rewritten only when it changes, because `facing` is
    /// costly to work out and many bodies never turn.
    pub rotation: Rotation,
}
