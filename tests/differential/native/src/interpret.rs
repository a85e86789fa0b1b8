//! Plays many games with the interpreter in one process.

use std::collections::HashMap;

use rulec_differential::{Job, answer_jobs, play};
use rulec_transpiler::Options;
use serde::Deserialize;

#[derive(Deserialize)]
struct JobWithSource {
    source: String,
    play: Job,
}

fn main() {
    let mut games = HashMap::new();
    answer_jobs(|JobWithSource { source, play: job }| {
        let game = *games.entry(job.game).or_insert_with(|| {
            let options =
                job.parameters.keys().fold(Options::default(), |options, name| options.parameter(name));
            let interpreted = rulec_transpiler::interpret("game.js", source.as_bytes(), &options);
            interpreted.unwrap_or_else(|faults| panic!("{faults}")).game
        });
        play(game, &job)
    });
}
