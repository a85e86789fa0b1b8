//! Compiles a game with a fault of the kind that a wrong pass would make, for the server's tests.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const GAME: &str = "tests/cases/commands/misread.js";
const CHECKED_READ: &str = ".read::<i64>(";

pub fn compile() -> Result<(), Box<dyn Error>> {
    let compiled = rulec_transpiler::compile("misread.js", &fs::read(GAME)?, &Default::default())?;
    let (before, after) = compiled.rust().split_once(CHECKED_READ).ok_or("the read to spoil is gone")?;
    // In a user's build, the fast copy has no debug assertions, and this fault may crash it. The tests' build has them,
    // and would catch the fault. So we simulate the crash, by aborting wherever the fast copy is entered.
    let crash = "let budget = &mut Tally::default(); if !CHECKED { ::std::process::abort(); }";
    let spoiled =
        format!("{before}.item_as::<i64>({after}").replace("let budget = &mut Tally::default();", crash);
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("rulec-planted.rs"), spoiled)?)
}
