//! Gives an array literal room for the items that will be added to it.
//!
//! ```text
//! before: row = NewArray(capacity 0)            after: row = NewArray(capacity 8)
//!         loop count 0, 8                              loop count 0, 8
//!           ArrayMethod(Push) row, 0                     ArrayMethod(Push) row, 0
//! ```

use std::collections::HashMap;

use crate::api::{ArrayMethod, Uses};
use crate::lowered::{Function, Instruction, Kind, Op, Statement, Surroundings, walk_instructions_mut};
use crate::types::SiteId;

/// The room that is added if this function has no write to the array that can be counted.
const GUESS: f64 = 6.0;
/// The most room that is added for writes that surely run, and for those that may not. There are limits because
/// unused room still spreads the heap over more of the cache.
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

#[derive(Default)]
struct Survey {
    made: HashMap<SiteId, Place>,
    /// How many items an array of each site is expected to gain.
    growth: HashMap<SiteId, f64>,
}

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    let mut survey = Survey::default();
    survey.block(&function.body, Place { runs: 1.0, branches: 0 });
    walk_instructions_mut(&mut function.body, &mut |instruction| {
        if let Op::NewArray { site, capacity } = &mut instruction.op {
            let added = survey.growth.get(site).map_or(GUESS, |added| added.min(MAX_CERTAIN));
            let wanted = f64::from(*capacity).max(instruction.operands.len() as f64 + added);
            *capacity = wanted.min(surroundings.game.site(*site).length().high) as u32;
        }
    });
}

impl Survey {
    fn block(&mut self, block: &[Statement], place: Place) {
        for statement in block {
            let inside = match &statement.kind {
                Kind::Run(instruction) => {
                    self.instruction(instruction, place);
                    continue;
                }
                Kind::Loop(repeated) => Place { runs: place.runs * repeated.trips.clamp(1.0, 1e6), ..place },
                Kind::If { .. } => Place { branches: place.branches + 1, ..place },
                _ => place,
            };
            statement.blocks().into_iter().for_each(|inner| self.block(inner, inside));
        }
    }

    fn instruction(&mut self, instruction: &Instruction, place: Place) {
        let count = match instruction.op {
            Op::NewArray { site, .. } => {
                self.made.insert(site, place);
                return;
            }
            Op::SetItem => 1,
            Op::ArrayMethod(ArrayMethod::Push) => {
                instruction.uses().filter(|(_, uses)| uses.contains(Uses::KEEPS)).count()
            }
            _ => return,
        };
        for site in instruction.operands[0].claim.arrays.iter() {
            let Some(origin) = self.made.get(&site) else { continue };
            let added = match place.runs / origin.runs {
                runs if runs <= MAX_CERTAIN && place.branches == origin.branches => runs,
                runs => runs.min(MAX_UNCERTAIN),
            };
            *self.growth.entry(site).or_default() += added * count as f64;
        }
    }
}
