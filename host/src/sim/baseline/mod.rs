//! `--baseline`: an earlier run on the same seeds, which is read from a file or played by another version of the game.

mod comparison;

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};

use rulec_runtime::Game;
use serde_json::Value;
use serde_json::value::RawValue;

use super::flags::SimFlags;
use super::output::analysis::summarise;
use super::output::summary::figures_of;
use super::plan::{FORMAT, Plan};
use super::shard::Shard;
use super::stored;
use crate::caller::Caller;
use crate::contender::Contender;
use crate::failure::{Failure, Result};
use crate::parameters::Assignments;
use crate::text::{excerpt, file_name};
pub use comparison::Comparison;

/// `--set baseline:NAME=VALUE` sets a constant in the baseline alone.
pub const BASELINE_PREFIX: &str = "baseline:";
const OTHER_KIND: &str = "it is neither a game.js nor what `sim --out` or `sim --json` has written";

pub struct Baseline {
    /// The baseline's path, as it was typed.
    name: String,
    /// The baseline's figures, as `--json` prints them.
    figures: Value,
    /// `None` if the baseline was read from the output of `--json`, which has no plan.
    plan: Option<Plan>,
}

fn is_game(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("js"))
}

/// Picks, from all that `--set` gives, the constants that apply to this run. The run may itself be another run's
/// baseline.
pub fn constants_of_run(game: &Game, set: Assignments, flags: &SimFlags) -> Result<Assignments> {
    let (own, mut shared): (Assignments, Assignments) =
        set.into_iter().partition(|(name, _)| name.starts_with(BASELINE_PREFIX));
    if let Some(name) = own.keys().next().filter(|_| !flags.baseline.as_deref().is_some_and(is_game)) {
        return Err(Failure::Refusal(format!(
            "--set {}: that needs a game as the baseline, as in --baseline old.js",
            excerpt(name)
        )));
    }
    if flags.as_baseline {
        // The older file may lack a constant of the newer one.
        shared.retain(|name, _| game.parameters().any(|known| known == name));
        shared.extend(own.into_iter().map(|(name, value)| (name[BASELINE_PREFIX.len()..].into(), value)));
    }
    Ok(shared)
}

impl Baseline {
    /// Plays a game, with the flags in `words`, or reads a file.
    pub fn obtain(path: &Path, words: &[OsString], caller: &Caller) -> Result<Baseline> {
        if !is_game(path) {
            return Baseline::read(path, caller);
        }
        let cure =
            "only `rulec sim` can play another game; give this program what `sim --out` wrote for that one";
        let (rulec, _) = caller.rulec_and_game().ok_or_else(|| refusal(path, cure))?;
        let mut command = Command::new(rulec);
        let operand =
            if path.to_string_lossy().starts_with('-') { Path::new(".").join(path) } else { path.into() };
        command.arg("sim").arg(operand).arg("--as-baseline").envs(crate::locale::variable());
        command
            .args(["--engine", if caller.interpreter.is_some() { "native" } else { "interpreter" }])
            .args(&words[2..]);
        let output =
            command.stderr(Stdio::inherit()).output().map_err(|error| refusal(path, &error.to_string()))?;
        if !output.status.success() {
            return Err(refusal(path, "it could not be played"));
        }
        Baseline::of_results(path, &output.stdout, caller)
    }

    pub fn read(path: &Path, caller: &Caller) -> Result<Baseline> {
        let file = File::open(path).map_err(|error| refusal(path, &error.to_string()))?;
        let text: Box<RawValue> =
            stored::read_json(BufReader::new(file), OTHER_KIND).map_err(|cause| refusal(path, &cause))?;
        match serde_json::from_str::<Value>(text.get()) {
            Ok(json) if json["format"] == FORMAT => Baseline::of_results(path, text.get().as_bytes(), caller),
            Ok(figures) if figures["matches"].is_u64() && figures["wins"].is_object() => {
                Ok(Baseline { name: file_name(path), figures, plan: None })
            }
            _ => Err(refusal(path, OTHER_KIND)),
        }
    }

    fn of_results(path: &Path, bytes: &[u8], caller: &Caller) -> Result<Baseline> {
        let results = stored::parse(bytes).map_err(|cause| refusal(path, &cause))?;
        if results.shard != Shard::WHOLE {
            return Err(refusal(path, "it is one shard; give what `merge --json` prints for all of them"));
        }
        let figures = figures_of(&summarise(&results, &results.plan.game, caller));
        Ok(Baseline { name: file_name(path), figures, plan: Some(results.plan) })
    }

    pub fn seeds(&self) -> u64 {
        self.figures["seeds"].as_u64().unwrap_or(0)
    }

    /// Refuses a run that does not play the same seeds with the same seats.
    pub fn fitting(self, plan: &Plan, roster: &[Contender]) -> Result<Baseline> {
        let refuse =
            |cause: &str| Err(Failure::Refusal(format!("cannot compare with {}: {cause}", self.name)));
        let seats = [0, 1].map(|side| self.figures["sides"][side]["seat"].as_str());
        let ([Some(first), Some(second)], false) = (seats, plan.tournament || !plan.sweep.is_empty()) else {
            return refuse("--baseline compares two plain runs of `sim`, and neither sweeps nor tournaments");
        };
        // The output of an earlier release does not name its seed.
        let seed = self.figures["seed"].as_str().map_or_else(|| plan.seed.to_string(), Into::into);
        let spell = |seed: &str, seeds: u64, [first, second]: [&str; 2], swap: bool| {
            let swap = if swap { " --swap" } else { "" };
            excerpt(&format!("--seed {seed} --matches {seeds} --p1 {first} --p2 {second}{swap}"))
        };
        let earlier = spell(&seed, self.seeds(), [first, second], self.figures["pairs"].is_array());
        let now =
            spell(&plan.seed.to_string(), plan.matches, [&roster[0].spell(), &roster[1].spell()], plan.swap);
        if earlier != now {
            return refuse(&format!("it was played with `{earlier}`, and this run has `{now}`"));
        }
        Ok(self)
    }
}

fn refusal(path: &Path, cause: &str) -> Failure {
    Failure::Refusal(format!("cannot compare with {}: {cause}", file_name(path)))
}
