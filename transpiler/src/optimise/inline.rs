//! Forces small helpers inline. Their error paths make them look too large to rustc, although those paths hardly ever
//! run.
//!
//! ```text
//! before: function clamp(v, low, high)          after: inline function clamp(v, low, high)
//! ```

use super::size;
use crate::lowered::{Function, Surroundings, has_loop};

const MAX_SIZE: usize = 40;
const MAX_SIZE_IN_LOOPS: usize = 70;
const MAX_STRAIGHT_SIZE_IN_LOOPS: usize = 100;

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    let limit = match function.loop_depth {
        None => return,
        Some(0) => MAX_SIZE,
        Some(_) if has_loop(&function.body) => MAX_SIZE_IN_LOOPS,
        Some(_) => MAX_STRAIGHT_SIZE_IN_LOOPS,
    };
    function.is_inlined = function.call_count > 0 && size::of(&function.body, surroundings) <= limit;
}
