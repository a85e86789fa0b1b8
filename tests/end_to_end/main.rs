//! Uses rulec as its users do: through the command, and through a crate's build script.

mod build;
mod build_script;
mod command;
#[path = "../conformance/compare.rs"]
mod compare;
mod engines;
mod first_minutes;
mod game_tests;
mod inspector;
#[cfg(unix)]
mod japanese;
mod laboratory;
mod manual;
mod prose;
mod served;
mod sim;
#[cfg(unix)]
mod tutorial;
mod variants;
#[cfg(unix)]
mod view_files;

use std::path::Path;
use std::process::Command;

use compare::Expectation;

/// A small game, whose results are in tests/expected/.
const STONES: &str = include_str!("../../examples/build-script/game.js");

/// A game with one fault, on line 2.
const REFUSED: &str =
    "function setup(g) {}\nfunction tick(g, input) { g.state = 1 / 2; }\nfunction bot(g) {}\n";

/// The same game in a file that no earlier `cargo test` has left in the cache.
fn unseen(source: &str) -> String {
    format!("{source}// {:?}\n", std::time::SystemTime::now())
}

/// What a process left behind.
#[derive(Debug)]
struct Finished {
    status: u8,
    out: String,
    err: String,
}

impl From<std::process::Output> for Finished {
    fn from(output: std::process::Output) -> Self {
        let status = output.status.code().and_then(|code| code.try_into().ok()).expect("it exits by itself");
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).expect("it is UTF-8"));
        Self { status, out, err }
    }
}

impl Finished {
    #[track_caller]
    fn expect(self, status: u8, part_of_stderr: &str) -> Self {
        assert!(self.status == status && self.err.contains(part_of_stderr), "{}\n{}", self.status, self.err);
        self
    }
}

fn finish(command: &mut Command) -> Finished {
    command.output().expect("the program starts").into()
}

/// `rulec` in `folder`, with a cache that stays warm from one `cargo test` to the next.
fn rulec(folder: &Path, arguments: &[&str]) -> Command {
    in_test_setting(Command::new(env!("CARGO_BIN_EXE_rulec")), folder, arguments)
}

/// `line` is the arguments, with a space between each two.
fn run(folder: &Path, line: &str) -> Finished {
    finish(&mut rulec(folder, &line.split(' ').collect::<Vec<_>>()))
}

fn in_test_setting(mut command: Command, folder: &Path, arguments: &[&str]) -> Command {
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE").env("CARGO_TERM_COLOR", "never");
    // Optimising the host would take minutes. The fuzzer tries optimised games.
    command.env_remove("CARGO_ENCODED_RUSTFLAGS").env("RUSTFLAGS", "-C opt-level=0");
    command.env("RULEC_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("rulec 試験 ").tempdir().expect("a temporary folder");
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().expect("it is in the folder")).expect("a writable folder");
        std::fs::write(path, content).expect("a writable folder");
    }
    folder
}

/// The code blocks in this language on a page of the manual.
fn samples(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).expect(page);
    let blocks = text.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())).collect()
}

/// Checks that `program` gives the JavaScript engine's results for [`STONES`].
fn assert_plays_stones(program: &Path) {
    for expectation in Expectation::all_of("examples/build-script") {
        let played = finish(Command::new(program).args(expectation.command.split(' ')));
        assert_eq!(expectation.check(played.status, &played.out), Ok(()), "{}", expectation.command);
    }
}
