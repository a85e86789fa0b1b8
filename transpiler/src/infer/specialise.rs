//! Chooses the functions that are inferred anew for every call.
//!
//! A copy keeps the kinds, bounds and allocations of one caller apart from another's, which is what makes
//! helpers such as `filled(n, value)` or `copy(thing)` cost nothing. Only small functions are copied, counted
//! with the copies inside them, so the program grows by at most a constant factor.
//!
//! ```text
//! before: function filled(n, value: Value) -> Array     one copy, for `filled(9, 0)` and `filled(2, "")`
//! after:  function filled(n, value: Number) -> Array
//!         function filled(n, value: String) -> Array
//! ```

use crate::ir::{ExpressionKind, FunctionId, Program, walk_block};
use crate::passes::{Pass, Passes};

/// Limits on the size of a function that is copied, in expressions. The first limit is used under which the program
/// grows to at most `MAX_GROWTH` times its size.
const SIZE_LIMITS: [usize; 3] = [110, 50, 20];
const MAX_GROWTH: usize = 4;
/// Any program may grow to this many expressions, even if that is more than `MAX_GROWTH` allows.
const SMALL_PROGRAM: usize = 12_000;

#[derive(Default)]
struct Outline {
    size: usize,
    calls: Vec<FunctionId>,
}

pub(super) fn copied_functions(program: &Program, passes: &Passes) -> Vec<bool> {
    let none = vec![false; program.functions.len()];
    if !passes.has(Pass::Specialise) {
        return none;
    }
    let mut call_counts = vec![0; program.functions.len()];
    let outlines: Vec<_> = (program.functions.iter())
        .map(|function| {
            let mut outline = Outline::default();
            walk_block(&function.body, &mut |expression| {
                outline.size += 1;
                if let ExpressionKind::Call(callee, _) = expression.kind {
                    outline.calls.push(callee);
                }
            });
            outline.calls.iter().for_each(|callee| call_counts[callee.0] += 1);
            outline
        })
        .collect();
    let allowance =
        SMALL_PROGRAM.max(MAX_GROWTH * outlines.iter().map(|outline| outline.size).sum::<usize>());

    let choose = |limit| {
        let mut plan =
            Plan { outlines: &outlines, call_counts: &call_counts, limit, sizes: vec![None; outlines.len()] };
        let copied: Vec<_> = (0..outlines.len()).map(|index| plan.is_copied(index)).collect();
        let roots = (0..outlines.len()).filter(|&index| !copied[index] || call_counts[index] == 0);
        (roots.map(|index| plan.size(index)).sum::<usize>() <= allowance).then_some(copied)
    };
    SIZE_LIMITS.into_iter().find_map(choose).unwrap_or(none)
}

struct Plan<'program> {
    outlines: &'program [Outline],
    call_counts: &'program [usize],
    limit: usize,
    sizes: Vec<Option<usize>>,
}

impl Plan<'_> {
    fn is_copied(&mut self, function: usize) -> bool {
        self.call_counts[function] <= 1 || self.size(function) <= self.limit
    }

    /// The size of the function in expressions, including the copies of the functions that it calls.
    fn size(&mut self, function: usize) -> usize {
        if let Some(size) = self.sizes[function] {
            return size;
        }
        let mut size = self.outlines[function].size;
        for callee in &self.outlines[function].calls {
            if self.is_copied(callee.0) {
                size += self.size(callee.0);
            }
        }
        *self.sizes[function].insert(size)
    }
}
