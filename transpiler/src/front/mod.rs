//! Turns the bytes of a game.js into a program and its constants, or into diagnostics.

use crate::constants::Constants;
use crate::ir::Program;
use crate::{Diagnostics, Options};

pub(crate) struct Game {
    pub text: String,
    pub program: Program,
    pub constants: Constants,
    pub notes: Vec<String>,
}

pub(crate) fn accept(file_name: &str, _bytes: &[u8], _options: &Options) -> Result<Game, Diagnostics> {
    Err(Diagnostics { text: format!("{file_name}: this version cannot read games yet") })
}
