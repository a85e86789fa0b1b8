//! The flags of `rulec dev` and of `replay --view`.

use clap::Args;
use serde::Serialize;

use crate::arguments::{DealFlags, LimitFlags, MatchFlags};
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
    pub(super) network: NetworkFlags,
    #[command(flatten)]
    pub(super) play: MatchFlags,
    #[command(flatten)]
    pub(super) deals: DealFlags,
    #[command(flatten)]
    pub(super) set: SetFlags,
    #[command(flatten)]
    pub(super) limits: LimitFlags,
}

/// The network conditions that the page simulates for each seat. Its shape is `Network` in page/moment.d.ts.
#[derive(Args, Clone, Serialize)]
pub struct NetworkFlags {
    /// Add this round trip, in milliseconds, to both seats, or to each as in 150,0
    #[arg(long, value_name = "MS", default_value = "0", value_parser = parse_times, help_heading = "A bad connection")]
    delay: [u16; 2],
    /// Let each round trip take up to so many milliseconds longer, at random
    #[arg(long, value_name = "MS", default_value = "0", value_parser = parse_times, help_heading = "A bad connection")]
    jitter: [u16; 2],
    /// Hide the delay as `serve --predict` does: a seat sees its own move at once, and guesses the other's
    #[arg(long, help_heading = "A bad connection")]
    predict: bool,
}

fn parse_times(text: &str) -> Result<[u16; 2], &'static str> {
    let read = |time: &str| time.trim().trim_end_matches("ms").parse().ok().filter(|&time| time <= 2000);
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    let times = read(first).zip(read(second)).map(Into::into);
    times.ok_or("expected milliseconds from 0 to 2000, such as 150, or one for each seat, such as 150,0")
}

impl DevFlags {
    /// The constants that every edition of the game must be able to set.
    pub fn parameters(&self) -> Vec<String> {
        self.set.assignments().unwrap_or_default().into_keys().collect()
    }
}
