//! Gives an array literal room for the items that will be added to it.

use std::collections::HashMap;

use crate::api::{ArrayMethod, Method};
use crate::typed::{Game, Operation, Statement, walk_block_mut};
use crate::types::SiteId;

/// For growth that cannot be counted.
const GUESS: f64 = 6.0;
/// Room that is never used still spreads the heap over more of the cache.
const MAX_CERTAIN: f64 = 512.0;
const MAX_UNCERTAIN: f64 = 20.0;

/// Where a statement stands.
#[derive(Clone, Copy)]
struct Place {
    /// The most times that it runs in one call.
    runs: f64,
    /// How many `if` statements are around it.
    branches: usize,
}

pub(super) fn choose(game: &mut Game) {
    let mut growth = HashMap::new();
    for instance in &game.instances {
        count(&instance.body, Place { runs: 1.0, branches: 0 }, &mut HashMap::new(), &mut growth);
    }
    for instance in &mut game.instances {
        walk_block_mut(&mut instance.body, &mut |expression| {
            if let Operation::Array { site, capacity } = &mut expression.operation {
                let longest = game.sites[site.0].length().high;
                let wanted = f64::from(*capacity)
                    + growth.get(site).map_or(GUESS, |&added: &f64| added.min(MAX_CERTAIN));
                *capacity = wanted.min(longest) as u32;
            }
        });
    }
}

fn count(
    block: &[Statement],
    place: Place,
    made: &mut HashMap<SiteId, Place>,
    growth: &mut HashMap<SiteId, f64>,
) {
    for statement in block {
        let (expressions, blocks) = statement.parts();
        for expression in expressions {
            expression.walk(&mut |expression| match expression.operation {
                Operation::Array { site, .. } => drop(made.insert(site, place)),
                Operation::Method(Method::Array(ArrayMethod::Push)) => {
                    for (site, origin) in expression.operands[0]
                        .ty
                        .arrays
                        .iter()
                        .filter_map(|site| Some((site, made.get(&site)?)))
                    {
                        let added = match place.runs / origin.runs {
                            runs if runs <= MAX_CERTAIN && place.branches == origin.branches => runs,
                            runs if runs <= MAX_CERTAIN => runs.min(MAX_UNCERTAIN),
                            _ => MAX_UNCERTAIN,
                        };
                        *growth.entry(site).or_default() += added * (expression.operands.len() - 1) as f64;
                    }
                }
                _ => {}
            });
        }
        let inside = match statement {
            Statement::Loop(repeated) => Place { runs: place.runs * repeated.trips.clamp(1.0, 1e6), ..place },
            _ => Place { branches: place.branches + 1, ..place },
        };
        blocks.into_iter().for_each(|inner| count(inner, inside, made, growth));
    }
}
