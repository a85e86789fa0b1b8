//! The inspector of `rulec dev` and `replay --view`: one match that can be paused, rewound and played on.
//!
//! It shows everything, including hidden cards. So although it uses the same page as `serve`, `serve` has none of its
//! routes.

mod flags;
mod guesses;
mod history;
mod journal;
mod moment;
mod routes;
mod session;
mod timeline;
mod workshop;

use std::io::Write;
use std::sync::mpsc::Receiver;

use rulec_runtime::private::number;

use crate::caller::Caller;
use crate::failure::{Result, Status};
use crate::recording::Recording;
use crate::serve::routes::page::{Mode, Site};
use crate::serve::system::http::{self, Listening};
pub use flags::{DevFlags, ViewFlags};
use session::Session;
pub use workshop::Edition;
use workshop::Workshop;

struct Inspector {
    /// `None` until `rulec dev` has accepted a game.
    session: Option<Session>,
    workshop: Option<Workshop>,
    /// The position at which a page opens: the one that was last asked for.
    wanted: u64,
    /// The text that is shown in place of the calls that led to an error, since a compiled game does not know them.
    to_explain: String,
}

/// `words` are the operands and flags of the `replay` command that decide its match.
pub fn view(
    recording: &Recording,
    words: Vec<String>,
    flags: &ViewFlags,
    caller: &Caller,
    out: &mut dyn Write,
) -> Result<Status> {
    let (game, session, site) = (recording.game, Session::recorded(recording)?, Site::default());
    site.show(
        game,
        Site::files_of(game),
        &caller.game_name(game.file_name()),
        Mode::Replay(session.length()),
    );
    let command = caller.rulec_line("replay", game.file_name(), &[words, vec!["--view".into()]].concat());
    let to_explain = format!("To see the calls and values that led here: {command}");
    serve(
        Inspector { session: Some(session), workshop: None, wanted: 0, to_explain },
        &site,
        &flags.listen,
        out,
    )
}

/// Serves the inspector of `rulec dev`. The first edition must already be waiting in `editions`.
pub fn dev(
    editions: Receiver<Edition>,
    flags: &DevFlags,
    caller: &Caller,
    out: &mut dyn Write,
) -> Result<Status> {
    let (site, name, mut session) = (Site::default(), caller.game_name("game.js"), None);
    let mut workshop = Workshop {
        editions,
        flags: flags.clone(),
        site: site.clone(),
        name,
        number: 0,
        faults: None,
        warnings: None,
    };
    // A failure here ends the command, because saving a file could not fix a wrong flag.
    workshop.take_edition(&mut session)?;
    let wanted = if flags.at_end { number::EXACT as u64 } else { 0 };
    serve(
        Inspector { session, workshop: Some(workshop), wanted, to_explain: String::new() },
        &site,
        &flags.listen,
        out,
    )
}

fn serve(inspector: Inspector, site: &Site, address: &str, out: &mut dyn Write) -> Result<Status> {
    let Listening { runtime, listener, address, mut signals } = Listening::start(address)?;
    http::announce(address, out)?;
    runtime.spawn(http::accept(listener, routes::router(inspector, site, address), drop));
    runtime.block_on(signals.next());
    Ok(Status::Done)
}
