//! Translates many games in one process.

use rulec_transpiler::Options;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Job {
    source: String,
    without_pass: Option<String>,
    parameters: Vec<String>,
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
    let mut options = job.parameters.iter().fold(Options::default(), |options, name| options.parameter(name));
    if let Some(pass) = &job.without_pass {
        options = options.without_pass(pass)?;
    }
    let compiled = rulec_transpiler::compile("game.js", job.source.as_bytes(), &options);
    compiled.map(|game| game.rust().to_owned()).map_err(|faults| faults.to_string())
}
