//! Translates many games in one process.

use rulec_transpiler::{Copies, Options};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Job {
    source: String,
    without_pass: Option<String>,
    parameters: Vec<String>,
    /// Without optimisation, debug assertions check every access of the fast copy, so it is the only one needed.
    is_optimised: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Answer {
    Rust(String),
    Refusal(String),
}

fn main() {
    rulec_differential::answer_jobs(|job| translate(job).map_or_else(Answer::Refusal, Answer::Rust));
}

fn translate(job: Job) -> Result<String, String> {
    let options =
        Options::default().verify().copies(if job.is_optimised { Copies::Both } else { Copies::OnlyFast });
    let mut options = job.parameters.iter().fold(options, |options, name| options.parameter(name));
    if let Some(pass) = &job.without_pass {
        options = options.without_pass(pass)?;
    }
    let compiled = rulec_transpiler::compile("game.js", job.source.as_bytes(), &options);
    compiled.map(|game| game.rust().to_owned()).map_err(|faults| faults.to_string())
}
