//! Builds other than the usual one: without some of the optimiser's passes, for profiling, or with one copy of the code.

use clap::Args;
use rulec_transpiler::{Copies, Options};

#[derive(Args, Debug, Default, Clone)]
pub struct Variant {
    /// Switch off a pass of the optimiser, to measure its worth; may be repeated
    #[arg(long, value_name = "NAME", hide = true, value_parser = parse_pass)]
    pub without_pass: Vec<String>,
    #[arg(skip)]
    pub is_profiled: bool,
    #[arg(skip)]
    pub copies: Copies,
}

impl Variant {
    pub fn apply(&self, options: Options) -> Options {
        let options = options.copies(self.copies);
        let options = if self.is_profiled { options.profile() } else { options };
        let without =
            |options: Options, name: &String| options.without_pass(name).expect("the name was checked");
        self.without_pass.iter().fold(options, without)
    }
}

fn parse_pass(name: &str) -> Result<String, String> {
    Options::default().without_pass(name).map(|_| name.into())
}
