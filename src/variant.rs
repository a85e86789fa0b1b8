//! Builds that are only for measuring: one without some of the optimiser's passes, and one for profiling.

use std::ffi::OsString;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use rulec_transpiler::Options;

#[derive(Args, Debug, Default)]
pub struct Variant {
    /// Switch off a pass of the optimiser, to measure its worth; may be repeated
    #[arg(long, value_name = "NAME", hide = true, value_parser = parse_pass)]
    without_pass: Vec<String>,
    #[arg(skip)]
    profile: bool,
}

impl Variant {
    /// What a command line for a compiled game needs, and the arguments that are left for the game.
    pub fn needed_by(arguments: &[OsString]) -> Result<(Variant, Vec<&OsString>)> {
        let (mut variant, mut left) = (Variant::default(), Vec::new());
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            let name = match word.to_str().and_then(|word| word.strip_prefix("--without-pass")) {
                Some("") => {
                    words.next().and_then(|name| name.to_str()).context("--without-pass needs a name")?
                }
                Some(rest) if let Some(name) = rest.strip_prefix('=') => name,
                _ => {
                    left.push(word);
                    continue;
                }
            };
            variant.without_pass.push(parse_pass(name).map_err(|message| anyhow!(message))?);
        }
        variant.profile =
            left.first().is_some_and(|&name| name == "bench") && left.iter().any(|&word| word == "--profile");
        Ok((variant, left))
    }

    pub fn apply(&self, options: Options) -> Options {
        let options = if self.profile { options.profile() } else { options };
        let without =
            |options: Options, name: &String| options.without_pass(name).expect("the name was checked");
        self.without_pass.iter().fold(options, without)
    }
}

fn parse_pass(name: &str) -> Result<String, String> {
    Options::default().without_pass(name).map(|_| name.into())
}
