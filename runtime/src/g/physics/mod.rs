//! The methods of `g` that make, change and query bodies.

mod bodies;
mod changes;
mod quantities;
mod queries;

pub use bodies::{dynamic_body, fixed_body, kinematic_body};
pub use changes::*;
pub use queries::{contacts, ray_hit, touching};
