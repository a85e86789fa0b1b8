//! Compiles a game with a fault of the kind that a wrong pass would make, for the server's tests.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const GAME: &str = "tests/cases/commands/misread.js";
const CHECKED_READ: &str = ".read::<i64>(";

pub fn compile() -> Result<(), Box<dyn Error>> {
    let compiled = rulec_transpiler::compile("misread.js", &fs::read(GAME)?, &Default::default())?;
    let (before, after) = compiled.rust().split_once(CHECKED_READ).ok_or("the read to spoil is gone")?;
    // The tests' debug assertions would catch the fault in the fast copy too. A user's build has none, and may crash.
    // So this stands for that crash, wherever the fast copy is entered.
    let crash = "let budget = &mut Tally::default(); if !CHECKED { ::std::process::abort(); }";
    let spoiled =
        format!("{before}.item_as::<i64>({after}").replace("let budget = &mut Tally::default();", crash);
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("rulec-planted.rs"), spoiled)?)
}
