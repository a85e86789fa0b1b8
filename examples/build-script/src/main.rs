//! game.js as a program, with the `run` and `sim` commands.

rulec_runtime::include_game!(stones);

fn main() -> std::process::ExitCode {
    rulec_host::main(&stones::GAME)
}
