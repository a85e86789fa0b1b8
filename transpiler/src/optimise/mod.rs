//! Lowers a typed game, and runs the passes in the order of `passes.rs`. None changes a result.
//!
//! Each function goes through all the passes before its callers do, so a pass can rely on the final form of the
//! functions that it calls. Every pass accepts any well-formed function. If an earlier pass is switched off, a later
//! one only finds less to do.

mod budget;
mod bulk;
mod clone;
mod collect;
mod counted;
mod doubles;
mod guards;
mod hoist;
mod inline;
mod key_places;
mod lengths;
mod loose;
mod outline;
mod presize;
mod prune;
mod size;
mod slices;
mod static_tables;
mod steady;
mod unroll;

use crate::ir::Program;
use crate::layout::{self, Classes};
use crate::lowered::{Function, Op, Repr, Summary, Surroundings, Writes, any_statement, verify};
use crate::lowering::{self, Accepted};
use crate::options::Options;
use crate::passes::{Pass, Passes};
use crate::typed::{InstanceId, TypedGame};

/// What a pass works on.
enum Stage {
    /// The pass is part of inference, which asks whether it is switched on.
    Inference,
    /// It chooses how objects are stored, before anything is lowered.
    Layout(fn(&TypedGame, &mut Classes)),
    Lowered(fn(&mut Function, Surroundings<'_>)),
}

fn stage(pass: Pass) -> Stage {
    match pass {
        Pass::Specialise | Pass::Intervals | Pass::InPlace | Pass::Fills => Stage::Inference,
        Pass::ByValue => Stage::Layout(layout::by_value::choose),
        Pass::Embed => Stage::Layout(layout::embed::choose),
        Pass::StaticTables => Stage::Lowered(static_tables::run),
        Pass::LooseStrings => Stage::Lowered(loose::run),
        Pass::Doubles => Stage::Lowered(doubles::run),
        Pass::Presize => Stage::Lowered(presize::run),
        Pass::Hoist => Stage::Lowered(hoist::run),
        Pass::Counted => Stage::Lowered(counted::run),
        Pass::Bulk => Stage::Lowered(bulk::run),
        Pass::Clone => Stage::Lowered(clone::run),
        Pass::KeyPlaces => Stage::Lowered(key_places::run),
        Pass::Slices => Stage::Lowered(slices::run),
        Pass::Unroll => Stage::Lowered(unroll::run),
        Pass::Lengths => Stage::Lowered(lengths::run),
        Pass::Inline => Stage::Lowered(inline::run),
        Pass::Guards => Stage::Lowered(guards::run),
        Pass::Budget => Stage::Lowered(budget::run),
        Pass::Collect => Stage::Lowered(collect::run),
        Pass::Outline => Stage::Lowered(outline::run),
    }
}

/// Runs the passes that choose how objects are stored, and then merges and names the classes.
pub(crate) fn arrange(game: &TypedGame, program: &Program, classes: &mut Classes, passes: &Passes) {
    for pass in passes.in_order() {
        if let Stage::Layout(choose) = stage(pass) {
            choose(game, classes);
        }
    }
    classes.finish(game, program, Repr::stored);
}

/// Gives a finished function for each instance.
pub(crate) fn functions(
    game: &TypedGame,
    classes: &Classes,
    accepted: Accepted<'_>,
    options: &Options,
) -> Vec<Function> {
    let mut functions = Vec::new();
    for index in 0..game.instances.len() {
        let surroundings = Surroundings { game, classes, functions: &functions };
        let mut function = lowering::lower(InstanceId(index), accepted, surroundings);
        tidy_and_verify(&mut function, "lowering", surroundings, options);
        for pass in options.passes.in_order() {
            if let Stage::Lowered(run) = stage(pass) {
                run(&mut function, surroundings);
                tidy_and_verify(&mut function, pass.name(), surroundings, options);
            }
        }
        function.summary = summary(&function, surroundings);
        functions.push(function);
    }
    functions
}

pub(crate) fn tidy_and_verify(
    function: &mut Function,
    step: &str,
    surroundings: Surroundings<'_>,
    options: &Options,
) {
    prune::run(function);
    if options.verifies
        && let Err(complaint) = verify(function, surroundings)
    {
        let listing = crate::lowered::display(function, surroundings);
        panic!("the verifier rejects `{}` after {step}: {complaint}\n{listing}", function.name);
    }
}

fn summary(function: &Function, surroundings: Surroundings<'_>) -> Summary {
    let uses_budget =
        any_statement(&function.body, &|statement| match statement.instruction().map(|it| &it.op) {
            Some(Op::Spend(_) | Op::SpendEach(_) | Op::CheckBudget) => true,
            Some(Op::Call(callee)) => surroundings.functions[callee.0].takes_tally(),
            _ => false,
        });
    Summary {
        writes: Writes::of(&function.body, surroundings),
        uses_budget,
        may_collect: any_statement(&function.body, &|it| {
            it.instruction().is_some_and(|it| it.may_collect(surroundings))
        }),
        size: size::of(&function.body, surroundings),
        build_weight: outline::weight(&function.body, surroundings),
    }
}
