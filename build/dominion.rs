//! Compiles the Dominion example for its tests, with every option as a parameter and a stage for arranging cards.

use std::env;
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use rulec_transpiler::Options;

const GAME: &str = "examples/dominion/game.js";
const STAGE: &str = "tests/dominion/stage.js";
const STRATEGIES: &str = "tests/dominion/strategies.txt";

pub fn compile() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={STAGE}");
    println!("cargo::rerun-if-changed={STRATEGIES}");
    let game = fs::read_to_string(GAME)?;
    let options = game
        .lines()
        .take_while(|line| !line.starts_with("const meta"))
        .filter_map(|line| line.strip_prefix("const ")?.split(' ').next())
        .fold(Options::default().verify(), Options::parameter);

    let game = game.replace("function tick(", "function gameTick(");
    let game = game.replace("function controls(", "function gameControls(");
    let table = "const STRATEGIES = {\n";
    let game = game.replace(table, &(table.to_owned() + &fs::read_to_string(STRATEGIES)?));
    let staged = game + &fs::read_to_string(STAGE)?;
    let path = Path::new(&env::var("OUT_DIR")?).join("staged-dominion.js");
    let mut file = File::create(&path)?;
    file.write_all(staged.as_bytes())?;
    // Cargo watches this file too, and would run the script again if the file were newer than this run. So the file
    // gets the game's modification time.
    file.set_modified(fs::metadata(GAME)?.modified()?)?;
    rulec_transpiler::build::compile_game_with("staged_dominion", &path, &options);
    Ok(())
}
