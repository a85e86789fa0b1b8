//! Writes out loops over short top-level tables, so that each copy has its item as a constant, and branches of
//! its own for the processor to learn. Loops over ranges are left to rustc, which chooses better.

use super::size::Sizes;
use crate::typed::{Head, Loop, LoopForm, Statement};
use crate::types::{Interval, Origin, Site};

const MAX_COPIES: f64 = 9.0;
const MAX_SIZE: usize = 400;

/// `depth` is how many loops can be around the block. Only a loop inside another is worth the code.
pub(super) fn choose(block: &mut [Statement], depth: usize, sites: &[Site], sizes: &Sizes) {
    for statement in block {
        let inside = depth + usize::from(matches!(statement, Statement::Loop(_)));
        statement.parts_mut().1.into_iter().for_each(|inner| choose(inner, inside, sites, sizes));
        if let Statement::Loop(repeated) = statement
            && depth > 0
            && repeated.form == LoopForm::Plain
            && let Some(copies) = exact_trips(repeated, sites)
            && copies * sizes.of(&repeated.body) <= MAX_SIZE
        {
            repeated.form = LoopForm::Unrolled(copies);
        }
    }
}

fn exact_trips(repeated: &Loop, sites: &[Site]) -> Option<usize> {
    let Head::Items { array, .. } = &repeated.head else { return None };
    let tables = || array.ty.arrays.iter().map(|site| &sites[site.0]);
    let length = tables().fold(Interval::EMPTY, |all, table| all.join(table.length())).as_point()?;
    let is_short_table =
        tables().all(|table| table.origin == Origin::TopLevel) && (2.0..=MAX_COPIES).contains(&length);
    is_short_table.then_some(length as usize)
}
