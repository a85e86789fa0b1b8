//! `rulec test`: runs a game's own tests with the interpreter, once or at every save.

mod junit;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rulec_host::for_rulec::{read_seat, translated};
use rulec_transpiler::{TestResult, Tests, read_source};

use crate::arguments::TestFlags;
use crate::game_file::GameFile;
use crate::terminal::{self, Reader};
use crate::watch::watch;

/// One test that has run.
struct Case {
    name: String,
    result: TestResult,
    time: Duration,
}

pub fn test(flags: &TestFlags) -> Result<ExitCode> {
    if let Some(stem) = flags.game.to_str().and_then(|path| path.strip_suffix(".test.js")) {
        bail!("{stem}.test.js holds tests; name the game itself, such as {stem}.js");
    }
    GameFile::read(&flags.game)?;
    let path = flags.tests.clone().map_or_else(|| tests_beside(&flags.game), Ok)?;
    if let Some(report) = &flags.junit {
        junit::check_destination(report).with_context(|| cannot_write(report))?;
    }
    if flags.watch {
        return watch(&[&flags.game, &path], || Ok(run_all(&path, flags)?.1)).map(|()| ExitCode::SUCCESS);
    }
    let (has_passed, _) = run_all(&path, flags)?;
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn tests_beside(game: &Path) -> Result<PathBuf> {
    let candidates = [game.with_extension("test.js"), game.with_file_name("game.test.js")];
    candidates.iter().find(|path| path.exists()).cloned().with_context(|| {
        format!(
            "there is no {}. Write one beside the game, such as: function testSetup(g) {{ assertEqual(g.round, 1); }}",
            candidates[1].display()
        )
    })
}

fn cannot_write(report: &Path) -> String {
    format!("cannot write the JUnit report to {}", report.display())
}

/// Runs the tests. Returns whether they all passed, and whether stdout still has a reader.
fn run_all(path: &Path, flags: &TestFlags) -> Result<(bool, Reader)> {
    let game = GameFile::read(&flags.game)?;
    let source = read_source(path).with_context(|| format!("cannot read {}", path.display()))?;
    let names = [game.path, path].map(Path::to_string_lossy);
    let (cases, has_passed, reader) =
        match rulec_transpiler::load_tests([&names[0], &names[1]], [&game.source, &source]) {
            Ok(tests) => {
                let cases = run_chosen(&tests, flags.filter.as_deref().unwrap_or_default())?;
                let failed = cases.iter().filter(|case| case.result.failure.is_some()).count();
                let reader = terminal::output(&summary(
                    cases.len() - failed,
                    failed,
                    tests.names().count() - cases.len(),
                ))?;
                (cases, failed == 0, reader)
            }
            Err(diagnostics) => {
                terminal::refusal(&diagnostics);
                // Write a failing report, or a passing one from an earlier run would be left in place.
                let result = TestResult { failure: Some(diagnostics.to_string()), output: String::new() };
                (vec![Case { name: "check".into(), result, time: Duration::ZERO }], false, Reader::Present)
            }
        };
    if let Some(report) = &flags.junit {
        fs::write(report, junit::document(&names[1], &cases)?).with_context(|| cannot_write(report))?;
    }
    Ok((has_passed, reader))
}

/// Prints each test's result as soon as it has one.
fn run_chosen(tests: &Tests, filter: &str) -> Result<Vec<Case>> {
    let chosen =
        tests.names().enumerate().filter(|(_, name)| name.to_lowercase().contains(&filter.to_lowercase()));
    let mut cases = Vec::new();
    for (index, name) in chosen {
        let start = Instant::now();
        let result = tests.run(index, &read_seat);
        let verdict = if result.failure.is_some() { "FAILED" } else { "ok" };
        let verdict = translated(verdict);
        let details = result
            .output
            .lines()
            .map(String::from)
            .chain(result.failure.iter().flat_map(|failure| failure.lines()).map(translated));
        let details: String = details.map(|line| format!("        {line}\n")).collect();
        terminal::output(&format!("{verdict:<6}  {name}\n{details}"))?;
        cases.push(Case { name: name.into(), result, time: start.elapsed() });
    }
    let names = || Vec::from_iter(tests.names().take(20)).join(", ");
    ensure!(!cases.is_empty(), "no test has {filter:?} in its name; the file has {}", names());
    Ok(cases)
}

fn summary(passed: usize, failed: usize, skipped: usize) -> String {
    let skipped = if skipped > 0 { format!(", {skipped} left out by the filter") } else { String::new() };
    format!("\n{}\n", translated(format_args!("{passed} passed, {failed} failed{skipped}")))
}
