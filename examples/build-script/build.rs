//! Compiles game.js to Rust.

fn main() {
    rulec_transpiler::build::compile_game("stones", "game.js");
}
