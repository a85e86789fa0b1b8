//! What each subcommand does.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use anyhow::{Context, Result, ensure};
use rulec_transpiler::Options;

use crate::arguments::{Command, PassedOn};
use crate::game_file::GameFile;
use crate::variant::Variant;
use crate::{native, parameters, terminal};

pub fn execute(command: Command) -> Result<ExitCode> {
    match command {
        Command::Check { game, portable } => check(&game, &Options::default().portable(portable))?,
        Command::Emit { game, parameters, variant } => terminal::output(
            GameFile::read(&game)?.with_parameters(parameters.names).with_variant(variant).compile()?.rust(),
        )?,
        Command::Build { game, output, parameters, variant } => {
            build(&game, parameters.names, variant, &output.unwrap_or_else(|| default_output(&game)))?
        }
        Command::PassedOn(command) => return pass_on(&command),
    }
    Ok(ExitCode::SUCCESS)
}

fn check(game: &Path, options: &Options) -> Result<()> {
    for note in GameFile::read(game)?.check(options)?.notes() {
        terminal::note(note);
    }
    terminal::status("Checked", game.display());
    Ok(())
}

fn default_output(game: &Path) -> PathBuf {
    let mut name = game.file_stem().unwrap_or_default().to_owned();
    name.push(std::env::consts::EXE_SUFFIX);
    name.into()
}

fn build(game: &Path, parameters: Vec<String>, variant: Variant, output: &Path) -> Result<()> {
    let file = GameFile::read(game)?.with_parameters(parameters).with_variant(variant);
    let cannot_write = || format!("cannot write the program to {}", output.display());
    let folder = output_folder(output).with_context(cannot_write)?;
    let is_the_game =
        fs::canonicalize(output).is_ok_and(|output| fs::canonicalize(game).ok() == Some(output));
    ensure!(!is_the_game, "{}: it is the game itself; name another file with -o", cannot_write());
    install(&native::program(&file)?, folder, output).with_context(cannot_write)?;
    terminal::status("Built", output.display());
    Ok(())
}

/// Finds the usual mistakes in `-o` before the build, which may take a minute.
fn output_folder(output: &Path) -> Result<&Path> {
    ensure!(!output.is_dir(), "it is a folder; name a file with -o");
    ensure!(output.is_file() || !output.exists(), "it is not a regular file");
    let folder = output.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    Ok(folder)
}

/// Replaces `output` in one step, so that it is never half written and may be running meanwhile.
fn install(program: &Path, folder: &Path, output: &Path) -> io::Result<()> {
    let mut program = File::open(program)?;
    let mut copy = tempfile::Builder::new().prefix(".rulec").tempfile_in(folder)?;
    io::copy(&mut program, copy.as_file_mut())?;
    copy.as_file().set_permissions(program.metadata()?.permissions())?;
    copy.persist(output)?;
    Ok(())
}

fn pass_on(PassedOn { game, arguments }: &PassedOn) -> Result<ExitCode> {
    let file = GameFile::read(game)?.with_parameters(parameters::needed_by(arguments));
    let (variant, arguments) = Variant::needed_by(arguments)?;
    let program = native::program(&file.with_variant(variant))?;
    // The program needs the path for the commands that it suggests.
    hand_over(process::Command::new(&program).args(arguments).env("RULEC_GAME_PATH", game))
        .with_context(|| format!("cannot start {}", program.display()))
}

/// Becomes the program, so that signals and the exit status are its own.
#[cfg(unix)]
fn hand_over(program: &mut process::Command) -> io::Result<ExitCode> {
    use std::os::unix::process::CommandExt;
    Err(program.arg0("rulec").exec())
}

#[cfg(not(unix))]
fn hand_over(program: &mut process::Command) -> io::Result<ExitCode> {
    let code = program.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(ExitCode::from(code.unwrap_or(crate::FAILED)))
}
