//! The values that a game's top level leaves. The transpiler computes them, unless they depend on a parameter.

mod constants;
mod freeze;
mod meta_check;
mod sound;
pub(crate) mod start_up;

pub use constants::{Constant, Constants, Container};
pub use freeze::freeze;
pub use meta_check::{MetaFault, Step, check_meta};
pub use start_up::Variable;
