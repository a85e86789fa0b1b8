//! Plays the same matches on a JavaScript engine, through the match in js/.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use rulec_runtime::Outcome;
use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use super::batch::{Batch, Finished, Round};
use super::measured::Rival;
use crate::failure::{Failure, Result};
use crate::players::Entrant;
use crate::text::{counted, excerpt, game_error};

macro_rules! modules {
    ($($name:literal)*) => { &[$((concat!($name, ".mjs"), include_str!(concat!("../../js/", $name, ".mjs")))),*] };
}

const MODULES: &[(&str, &str)] = modules!(
    "api" "batch" "builtins" "chance" "counted" "entities" "game" "geometry" "json" "match" "physics" "secrets" "values"
);
const RAPIER: &str = "@dimforge/rapier3d-deterministic-compat";
/// The version of rapier's JavaScript package that gives the same results as the runtime's rapier.
const RAPIER_VERSION: &str = "0.21.0";
const SHOWN_LINES: usize = 8;

/// A folder of scripts, which is removed afterwards.
pub struct Harness {
    folder: TempDir,
    duration: Duration,
}

#[derive(Deserialize)]
struct Answer {
    seconds: f64,
    results: Vec<MatchResult>,
}

#[derive(Deserialize)]
struct MatchResult {
    outcome: String,
    winner: Option<String>,
    ticks: u64,
}

impl Harness {
    /// Refuses at once what would fail later, since measuring takes a while.
    pub fn new(batch: &Batch, engines: &[PathBuf], duration: Duration) -> Result<Harness> {
        let [Entrant::Cpu(player1), Entrant::Cpu(player2)] = batch.entrants else {
            return Err(Failure::Refusal("--against needs a CPU in each seat".into()));
        };
        for engine in engines {
            Command::new(engine)
                .arg("--help")
                .stdin(Stdio::null())
                .output()
                .map_err(|error| cannot_start(engine, &error))?;
        }
        let rapier = batch.game.findings().uses_physics.then(find_rapier).transpose()?;
        let job = json!({
            "source": batch.game.source(),
            "seed": batch.settings.seed.to_string(),
            "cpu": { "player1": player1, "player2": player2 },
            "maxFrames": batch.max_frames,
            "matches": batch.matches,
            "seconds": duration.as_secs_f64(),
        });
        let world = if rapier.is_some() {
            r#"import { World } from "./physics.mjs";"#
        } else {
            "const World = null;"
        };
        let main = format!(
            "import {{ timeBatch }} from \"./batch.mjs\";\n{world}\nconsole.log(JSON.stringify(timeBatch({job}, World)));\n"
        );
        let write = || -> io::Result<Harness> {
            let harness =
                Harness { folder: tempfile::Builder::new().prefix("rulec-bench-").tempdir()?, duration };
            for (name, text) in MODULES.iter().chain(&[("main.mjs", &*main)]) {
                fs::write(
                    harness.folder.path().join(name),
                    text.replace(&format!("from \"{RAPIER}\""), "from \"./rapier.mjs\""),
                )?;
            }
            rapier.map_or(Ok(0), |module| fs::copy(module, harness.folder.path().join("rapier.mjs")))?;
            Ok(harness)
        };
        write().map_err(|error| {
            Failure::Refusal(format!("--against: cannot write in {}: {error}", env::temp_dir().display()))
        })
    }

    /// Times the batch on `engine`. rulec's own round, `ours`, is timed again afterwards, so that a moment when the
    /// machine was busy does not count against only one side.
    pub fn race(&self, engine: &Path, batch: &Batch, ours: &mut Round) -> Result<Rival> {
        let refuse = |cause: String| Failure::Refusal(format!("--against {}: {cause}", engine.display()));
        for (seed, ending) in batch.seeds().zip(&ours.endings) {
            if let Some(Outcome::Error(error)) = &ending.outcome {
                let error = game_error(batch.game, error);
                return Err(refuse(format!(
                    "an engine plays without checks, and --seed {seed} fails one: {error}"
                )));
            }
        }
        let mut command = Command::new(engine);
        let output = command.arg(self.folder.path().join("main.mjs")).stdin(Stdio::null()).output();
        let output = output.map_err(|error| cannot_start(engine, &error))?;
        let answer = serde_json::from_slice::<Answer>(&output.stdout).ok();
        let Some(answer) = answer.filter(|answer| answer.results.len() == ours.endings.len()) else {
            let said = String::from_utf8_lossy(&output.stderr);
            let said: String =
                said.lines().take(SHOWN_LINES).map(|line| format!("\n  {}", excerpt(line))).collect();
            let hint = if batch.game.findings().uses_physics {
                "; physics needs WebAssembly, so node or bun"
            } else {
                ""
            };
            return Err(refuse(format!("it gave no results ({}){hint}{said}", output.status)));
        };
        ours.seconds = ours.seconds.min(batch.fastest_round(self.duration)?.seconds);
        let difference =
            batch.seeds().zip(ours.endings.iter().zip(&answer.results)).find_map(|(seed, (own, theirs))| {
                let (own, theirs) = (MatchResult::from(own).described(), theirs.described());
                (own != theirs).then(|| format!("with --seed {seed}, {theirs} there, and {own} here"))
            });
        let ratio = answer.seconds / ours.seconds;
        Ok(Rival { engine: engine.display().to_string(), seconds: answer.seconds, ratio, difference })
    }
}

impl From<&Finished> for MatchResult {
    fn from(ending: &Finished) -> MatchResult {
        let (outcome, winner) = crate::ending::Ending::of(ending.outcome.as_ref());
        MatchResult {
            outcome: outcome.to_string(),
            winner: winner.map(|seat| seat.to_string()),
            ticks: ending.ticks,
        }
    }
}

impl MatchResult {
    fn described(&self) -> String {
        let winner = self.winner.as_ref().map(|seat| format!(" for {seat}")).unwrap_or_default();
        excerpt(&format!("{}{winner} after {}", self.outcome, counted(self.ticks, "tick")))
    }
}

fn cannot_start(engine: &Path, error: &io::Error) -> Failure {
    let cause = match error.kind() {
        ErrorKind::NotFound => {
            "it is not installed; name node, bun or qjs, or give the program's path".into()
        }
        _ => format!("cannot start it: {error}"),
    };
    Failure::Refusal(format!("--against {}: {cause}", engine.display()))
}

/// Looks for rapier's package where Node.js would: in `node_modules`, from the current folder upward.
fn find_rapier() -> Result<PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let has_version = |package: &PathBuf| {
        let manifest = fs::read(package.join("package.json")).unwrap_or_default();
        serde_json::from_slice::<serde_json::Value>(&manifest).is_ok_and(|it| it["version"] == RAPIER_VERSION)
    };
    let package = here.ancestors().map(|folder| folder.join("node_modules").join(RAPIER)).find(has_version);
    package.map(|package| package.join("dist/rapier.mjs")).ok_or_else(|| {
        Failure::Refusal(format!(
            "--against: this game has physics, for which an engine needs rapier; \
             run `npm install {RAPIER}@{RAPIER_VERSION}` in this folder or one above it"
        ))
    })
}
