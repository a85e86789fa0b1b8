//! The `run` command: one match.

use std::io::Write;

use rulec_runtime::{Game, Player};

use crate::arguments::{RunFlags, start};
use crate::failure::{Result, Status, tell};
use crate::inputs::Script;
use crate::report::Report;

pub fn run(
    game: &'static Game,
    flags: &RunFlags,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let mut settings = flags.play.settings(game, &flags.limits)?;
    settings.visual_state = flags.output.trace;
    settings.effects = flags.output.trace;
    let script = flags.inputs.as_deref().map(Script::read).transpose()?.unwrap_or_default();
    if flags.inputs.is_some() && !settings.players.contains(&Player::Person) {
        tell(err, "note: both seats are CPUs, so --inputs has no effect; add --p1 human or --p2 human");
    }
    let mut play = start(game, &settings)?;
    let mut report = Report::new(&play, &flags.output, out);
    while play.outcome().is_none() && play.frame() < flags.play.max_frames {
        let inputs = script.at(play.frame());
        report.step(&mut play, inputs)?;
    }
    report.finish(&play, err)
}
