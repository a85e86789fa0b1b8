//! Unrolls inner loops over short top-level tables. Each copy of the body then has its item as a constant, and has
//! its own branches, which the processor predicts separately. Other loops are left to rustc, which chooses better.
//!
//! ```text
//! before: loop i = count 0, 4                   after: loop i = unrolled count 0, 4
//!           step = Item(Static) STEPS, i                 step = Item(Static) STEPS, i
//! ```

use super::size;
use crate::lowered::{
    Function, Head, Kind, Loop, Memory, Op, Operand, Statement, Surroundings, any_statement,
};

const MAX_COPIES: f64 = 9.0;
const MAX_SIZE: usize = 400;

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    function.loop_depth.inspect(|&depth| choose(&mut function.body, depth, surroundings));
}

/// `depth` is how many loops can be around the block. Only a loop inside another is worth the code.
fn choose(block: &mut [Statement], depth: usize, surroundings: Surroundings<'_>) {
    for statement in block {
        let inside = depth + usize::from(matches!(statement.kind, Kind::Loop(_)));
        statement.blocks_mut().into_iter().for_each(|inner| choose(inner, inside, surroundings));
        if let Kind::Loop(repeated) = &mut statement.kind
            && depth > 0
            && trips_over_table(repeated)
                .is_some_and(|it| it * size::of(&repeated.body, surroundings) <= MAX_SIZE)
            && let Head::Count { from, to, is_unrolled, .. } = &mut repeated.head
        {
            for bound in [from, to] {
                *bound = Operand::only_value_of(&bound.claim).expect("the count is fixed");
            }
            *is_unrolled = true;
        }
    }
}

fn trips_over_table(repeated: &Loop) -> Option<usize> {
    let Head::Count { index, from, to, .. } = &repeated.head else { return None };
    let trips = to.claim.numbers.as_point()? - from.claim.numbers.as_point()?;
    let reads_table = |statement: &Statement| {
        let read =
            statement.instruction().filter(|it| matches!(it.op, Op::Item { memory: Memory::Static, .. }));
        read.is_some_and(|read| read.operands[1].is(*index))
    };
    let is_short = (2.0..=MAX_COPIES).contains(&trips) && to.claim.numbers.is_small();
    (is_short && any_statement(&repeated.body, &reads_table)).then_some(trips as usize)
}
