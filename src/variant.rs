//! Builds other than the usual one: without some of the optimiser's passes, for profiling, or with only what one command needs.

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
    pub extent: Extent,
}

/// How much a program holds. The less it holds, the sooner it is built.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The fast copy of the game's code, and every command except those that need one of the extents below.
    Plain,
    /// The same as `Plain`, and also `--report`.
    WithReport,
    /// The checked copy in place of the fast one, and the server.
    Server,
    /// Both copies, and every command.
    #[default]
    Whole,
    /// The fast copy as WebAssembly, without any command.
    Module,
}

impl Extent {
    /// The extents whose program can be used for this one, with the same results and speed. This one comes first.
    pub fn substitutes(self) -> &'static [Extent] {
        match self {
            Extent::Plain => &[Extent::Plain, Extent::WithReport],
            Extent::WithReport => &[Extent::WithReport],
            Extent::Server => &[Extent::Server, Extent::Whole],
            Extent::Whole => &[Extent::Whole],
            Extent::Module => &[Extent::Module],
        }
    }

    pub fn has_server(self) -> bool {
        matches!(self, Extent::Server | Extent::Whole)
    }

    /// The cargo features of `rulec-host` that the program needs.
    pub fn features(self) -> &'static [&'static str] {
        match self {
            Extent::Plain | Extent::Module => &[],
            Extent::WithReport => &["report"],
            // A server gets the same features as the whole program, so that the two share one compiled `rulec-host`.
            Extent::Server | Extent::Whole => &["report", "server"],
        }
    }

    fn copies(self) -> Copies {
        match self {
            Extent::Plain | Extent::WithReport | Extent::Module => Copies::OnlyFast,
            Extent::Server => Copies::OnlyChecked,
            Extent::Whole => Copies::Both,
        }
    }
}

impl Variant {
    pub fn apply(&self, options: Options) -> Options {
        let options = options.copies(self.extent.copies());
        let options = if self.is_profiled { options.profile() } else { options };
        let without =
            |options: Options, name: &String| options.without_pass(name).expect("the name was checked");
        self.without_pass.iter().fold(options, without)
    }
}

fn parse_pass(name: &str) -> Result<String, String> {
    Options::default().without_pass(name).map(|_| name.into())
}
