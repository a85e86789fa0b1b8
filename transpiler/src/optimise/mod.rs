//! The passes over the typed game. None changes a result.

mod budget;
mod bulk;
mod by_value;
mod clone;
mod counted;
mod embed;
mod hoist;
mod inline;
mod lengths;
mod presize;
mod size;
mod slices;
mod unroll;

use crate::ir::Program;
use crate::layout::Classes;
use crate::passes::{Pass, Passes};
use crate::typed::{Game, InstanceId};

pub(crate) fn optimise(game: &mut Game, classes: &mut Classes, program: &Program, passes: &Passes) {
    if passes.has(Pass::Counted) {
        game.instances.iter_mut().for_each(|instance| counted::convert(&mut instance.body, &instance.locals));
    }
    if passes.has(Pass::ByValue) {
        by_value::choose(game, classes);
    }
    let depths = size::loop_depths(game);
    if passes.has(Pass::Embed) {
        embed::choose(game, classes, &depths);
    }
    if passes.has(Pass::Presize) {
        presize::choose(game);
    }
    if passes.has(Pass::Hoist) {
        hoist::apply(game, classes);
    }
    if passes.has(Pass::Slices) {
        slices::choose(game, program);
    }
    shape_hot_code(game, depths, passes);
    budget::place(game, program, passes.has(Pass::Budget));
}

/// These depend on the sizes of callees, so each function goes through all before the next.
fn shape_hot_code(game: &mut Game, depths: Vec<Option<usize>>, passes: &Passes) {
    let mut sizes = size::Sizes::default();
    for (index, (instance, depth)) in game.instances.iter_mut().zip(depths).enumerate() {
        if let Some(depth) = depth {
            if passes.has(Pass::Bulk) {
                bulk::choose(&mut instance.body, &game.sites);
            }
            if passes.has(Pass::Clone) {
                clone::choose(&mut instance.body, &instance.locals, &game.sites);
            }
            if passes.has(Pass::Unroll) {
                unroll::choose(&mut instance.body, depth, &game.sites, &sizes);
            }
            if passes.has(Pass::Lengths) {
                lengths::choose(&mut instance.body, &instance.steady_parameters, depth, &game.sites, &sizes);
            }
            let entries = game.entries;
            if passes.has(Pass::Inline)
                && ![entries.setup, entries.tick, entries.bot].contains(&InstanceId(index))
            {
                inline::choose(instance, depth, &sizes);
            }
        }
        sizes.add(instance);
    }
}
