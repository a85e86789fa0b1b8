//! Tests once, before a loop, that its arrays are long enough for the indexes inside. The loop is then written
//! twice: without tests of those indexes, and as it is.

use std::collections::BTreeMap;

use super::size::Sizes;
use crate::ir::LocalId;
use crate::typed::{LoopForm, Operation, Statement, walk_block};
use crate::types::{Interval, Site};

const MIN_TRIPS: f64 = 4.0;
const MAX_SIZE: usize = 450;
/// A larger bound most likely comes from widening, and no array will be that long.
const INDEXES: Interval = Interval { low: 0.0, high: 1000.0 };

/// `steady` are the locals whose length is fixed around the block, and `depth` the loops that can be around it.
pub(super) fn choose(
    block: &mut [Statement],
    steady: &[LocalId],
    depth: usize,
    sites: &[Site],
    sizes: &Sizes,
) {
    for statement in block {
        let Statement::Loop(repeated) = statement else {
            statement.parts_mut().1.into_iter().for_each(|inner| choose(inner, steady, depth, sites, sizes));
            continue;
        };
        let steady = [steady, &repeated.steady_arrays].concat();
        if depth > 0
            && repeated.form == LoopForm::Plain
            && repeated.trips >= MIN_TRIPS
            && sizes.of(&repeated.body) <= MAX_SIZE
        {
            repeated.tested_lengths = needed_lengths(&repeated.body, &steady, sites);
        }
        if repeated.tested_lengths.is_empty() {
            choose(&mut repeated.body, &steady, depth + 1, sites, sizes);
        }
    }
}

fn needed_lengths(body: &[Statement], steady: &[LocalId], sites: &[Site]) -> BTreeMap<LocalId, i64> {
    let mut lengths = BTreeMap::new();
    walk_block(body, &mut |expression| {
        if let (Operation::Get, [array, index]) = (&expression.operation, &expression.operands[..])
            && let Some(local) = array.as_local().filter(|local| steady.contains(local))
            && index.ty.is_number()
            && index.ty.numbers.is_inside(INDEXES)
            && !array.ty.arrays.iter().all(|site| sites[site.0].covers(&index.ty))
        {
            let length = lengths.entry(local).or_default();
            *length = (index.ty.numbers.high as i64 + 1).max(*length);
        }
    });
    lengths
}
