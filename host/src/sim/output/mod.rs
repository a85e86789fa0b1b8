//! Shows results: on a terminal, as JSON, as CSV and as a web page.

mod analysis;
pub mod csv;
mod details;
mod document;
pub mod file;
#[cfg(feature = "report")]
mod html;
mod overview;
mod summary;
mod table;
mod terminal;

use std::io::Write;

use rulec_runtime::Game;

use super::flags::SummaryFlags;
use super::plan::Results;
use super::shard::Shard;
use crate::caller::Caller;
use crate::failure::{Failure, Result, tell};
use crate::json::write_line;
use file::{Destination, Kind};

pub struct Presenter<'run> {
    game: &'static Game,
    caller: &'run Caller,
    json: bool,
    report: Option<Destination>,
}

impl<'run> Presenter<'run> {
    pub fn new(
        game: &'static Game,
        flags: &SummaryFlags,
        shard: Shard,
        caller: &'run Caller,
    ) -> Result<Self> {
        if flags.report.is_some() && !cfg!(feature = "report") {
            return Err(Failure::Refusal(
                "--report needs a program built with rulec-host's feature `report`".into(),
            ));
        }
        let report = flags.report.as_ref().map(|path| Destination::prepare(&shard.file(path), Kind::Report));
        Ok(Presenter { game, caller, json: flags.json, report: report.transpose()? })
    }

    pub fn report_file(&self) -> Option<&Destination> {
        self.report.as_ref()
    }

    pub fn present(&self, results: &Results, out: &mut dyn Write, err: &mut dyn Write) -> Result<()> {
        let summary = analysis::summarise(results, self.game.file_name(), self.caller);
        let document = document::compose(&summary, self.game);
        #[cfg(feature = "report")]
        let reported =
            self.report.as_ref().map(|file| file.write(|page| html::write(&summary, &document, page)));
        if self.json {
            write_line(&summary, out)?;
            out.flush()?;
            document.notes.iter().for_each(|note| tell(err, format_args!("note: {note}")));
        } else {
            terminal::write(&document, out)?;
        }
        #[cfg(feature = "report")]
        reported.transpose()?;
        Ok(())
    }
}
