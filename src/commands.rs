//! What each of `rulec`'s own subcommands does.

mod build;
mod check;
mod dev;
mod emit;
mod new;
mod site;
mod test;

use std::process::ExitCode;

use anyhow::Result;

use crate::arguments::{self, Command};
use crate::game_file::GameFile;
use crate::variant::{Extent, Variant};
use crate::{native, terminal};

pub fn execute(command: Command) -> Result<ExitCode> {
    match command {
        Command::New { folder } => new::start_game(&folder)?,
        Command::Check(flags) => return check::check(&flags),
        Command::Dev { game, flags } => return dev::dev(&game, &flags),
        Command::Test(flags) => return test::test(&flags),
        Command::Verify { game: path, flags } => {
            let variant = Variant { extent: Extent::Plain, ..Variant::default() };
            let game = GameFile::read(&path)?.built_with(flags.parameters(), variant);
            let (interpreted, program) = (game.interpret()?, native::program(&game)?);
            return Ok(rulec_host::for_rulec::verify(interpreted.game, &path, &program, &flags).into());
        }
        Command::Emit { source, output, check, ir } => {
            let game = GameFile::read(&source.game)?
                .built_with(source.parameters, source.variant)
                .with_guests(source.guests)?;
            match output {
                Some(output) if check => return emit::compare(&game, &output),
                Some(output) => emit::write(&game, &output)?,
                None if ir => _ = terminal::output(&game.lowered_ir()?)?,
                None => _ = terminal::output(game.compile()?.rust())?,
            }
        }
        Command::Build { source, output, web, predict } => {
            let game = GameFile::read(&source.game)?
                .built_with(source.parameters, source.variant)
                .with_guests(source.guests)?
                .with_view()?;
            match web {
                Some(folder) => site::build(&game, &folder)?,
                None => build::build(game, output, predict)?,
            }
        }
        Command::Cache { clear: true } => terminal::status("Cleared", native::clear_cache()?.display()),
        Command::Cache { clear: false } => {
            terminal::output(&format!("{}\n", native::cache_folder()?.display()))?;
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut arguments::grammar(), "rulec", &mut script);
            terminal::output(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
