//! The passes over the typed game. None changes a result.

mod budget;
mod by_value;
mod inline;
mod presize;
mod slices;

pub(crate) use budget::MAX_UNCHECKED_WORK;

use crate::ir::Program;
use crate::layout::Classes;
use crate::passes::{Pass, Passes};
use crate::typed::Game;

pub(crate) fn optimise(game: &mut Game, classes: &mut Classes, program: &Program, passes: &Passes) {
    if passes.has(Pass::ByValue) {
        by_value::choose(game, classes);
    }
    if passes.has(Pass::Inline) {
        inline::choose(game);
    }
    if passes.has(Pass::Presize) {
        presize::choose(game);
    }
    if passes.has(Pass::Slices) {
        slices::choose(game);
    }
    budget::place(game, program, passes.has(Pass::Budget));
}
