//! Forces small helpers inline. Their checks make them look large to rustc, though little of that ever runs.

use super::size::{Sizes, has_loop};
use crate::typed::{Inlining, Instance};

const MAX_SIZE: usize = 40;
const MAX_SIZE_IN_LOOPS: usize = 70;
const MAX_STRAIGHT_SIZE_IN_LOOPS: usize = 100;

/// `depth` is how many loops can be around a call.
pub(super) fn choose(instance: &mut Instance, depth: usize, sizes: &Sizes) {
    let limit = match depth {
        0 => MAX_SIZE,
        _ if has_loop(&instance.body) => MAX_SIZE_IN_LOOPS,
        _ => MAX_STRAIGHT_SIZE_IN_LOOPS,
    };
    if sizes.of(&instance.body) <= limit {
        instance.inlining = Inlining::Always;
    }
}
