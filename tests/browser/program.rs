//! The programs of several games in one, for the browser tests: the first argument names the game.

use std::process::ExitCode;
use std::{env, io};

rulec_runtime::include_game!(commands_parlour);
rulec_runtime::include_game!(examples_air_hockey);
rulec_runtime::include_game!(examples_reversi);
rulec_runtime::include_game!(examples_shooter);

fn main() -> ExitCode {
    let game = match env::args().nth(1).as_deref() {
        Some("parlour") => &commands_parlour::GAME,
        Some("air-hockey") => &examples_air_hockey::GAME,
        Some("reversi") => &examples_reversi::GAME,
        Some("shooter") => &examples_shooter::GAME,
        other => panic!("no such game: {other:?}"),
    };
    rulec_host::execute(game, env::args_os().skip(2), &mut io::stdout(), &mut io::stderr()).into()
}
