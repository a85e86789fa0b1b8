//! The runtime's part in handling a game's top-level constants. The transpiler runs the top level, and uses `freeze`
//! to copy out the values and `meta_check` to check `meta`. Values that depend on a parameter cannot be known then,
//! so `start_up` computes them when the program starts.
//!
//! "Top-level constants" in docs/architecture.md tells the whole story.

mod constants;
mod freeze;
mod meta_check;
mod sound;
pub(crate) mod start_up;

pub use constants::{Constant, Constants, Container};
pub use freeze::freeze;
pub use meta_check::{MetaFault, Step, check_meta};
pub use start_up::Variable;
