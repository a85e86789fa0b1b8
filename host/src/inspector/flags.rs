//! The flags of `rulec dev` and of `replay --view`.

use clap::Args;

use crate::arguments::{LimitFlags, MatchFlags};
use crate::parameters::SetFlags;
use crate::serve::DEFAULT_ADDRESS;

#[derive(Args)]
pub struct ViewFlags {
    /// Then show the match in a browser page, with the inspector
    #[arg(long, conflicts_with_all = ["json", "trace"])]
    pub view: bool,
    /// Where the page is served, as HOST:PORT. Port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = DEFAULT_ADDRESS, requires = "view")]
    pub listen: String,
}

/// The flags of `rulec dev`.
#[derive(Args, Clone)]
pub struct DevFlags {
    /// Where the page is served, as HOST:PORT. Port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = DEFAULT_ADDRESS)]
    pub(super) listen: String,
    /// Who is player1: human, cpu:INDEX, cpu:NAME or monkey
    #[arg(long, value_name = "SEAT", default_value = "human")]
    pub(super) p1: String,
    /// Who is player2 [default: cpu:0, or human if the game has no opponents]
    #[arg(long, value_name = "SEAT")]
    pub(super) p2: Option<String>,
    /// Play the whole match first, and open the inspector at its last frame
    #[arg(long)]
    pub(super) at_end: bool,
    #[command(flatten)]
    pub(super) play: MatchFlags,
    #[command(flatten)]
    pub(super) set: SetFlags,
    #[command(flatten)]
    pub(super) limits: LimitFlags,
}

impl DevFlags {
    /// The constants that every edition of the game must be able to set.
    pub fn parameters(&self) -> Vec<String> {
        self.set.assignments().unwrap_or_default().into_keys().collect()
    }
}
