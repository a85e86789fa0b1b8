//! Shows results: on a terminal, as JSON, as CSV and as a web page.

pub mod analysis;
pub mod csv;
mod details;
pub mod document;
mod events;
pub mod file;
#[cfg(feature = "report")]
mod html;
pub mod notes;
mod overview;
mod repeat;
mod sheets;
pub mod summary;
mod sweep;
pub mod table;
pub mod terminal;

use std::io::Write;

use rulec_runtime::Game;

use super::baseline::Baseline;
use super::flags::SummaryFlags;
use super::plan::Results;
use super::shard::Shard;
use crate::caller::Caller;
use crate::failure::{Failure, Result, Status, tell};
use crate::json::write_line;
use crate::locale::in_english;
use file::{Destination, Kind};
use sheets::Sheets;
use summary::Summary;
use table::Medium;

pub struct Presenter<'run> {
    game: &'static Game,
    pub caller: &'run Caller,
    flags: &'run SummaryFlags,
    report: Option<Destination>,
    sheets: Option<Sheets>,
    pub baseline: Option<Baseline>,
}

impl<'run> Presenter<'run> {
    pub fn new(
        game: &'static Game,
        flags: &'run SummaryFlags,
        shard: Shard,
        caller: &'run Caller,
    ) -> Result<Self> {
        if flags.report.is_some() && !cfg!(feature = "report") {
            return Err(Failure::Refusal(
                "--report needs a program built with rulec-host's feature `report`".into(),
            ));
        }
        let report = flags.report.as_ref().map(|path| Destination::prepare(&shard.file(path), Kind::Report));
        let report = report.transpose()?;
        let sheets = flags.tables.as_ref().map(|folder| Sheets::prepare(&shard.file(folder))).transpose()?;
        Ok(Presenter { game, caller, flags, report, sheets, baseline: None })
    }

    pub fn report_file(&self) -> Option<&Destination> {
        self.report.as_ref()
    }

    /// Shows all that it can before it gives a failure, since the run may have taken hours.
    pub fn present(&self, results: &Results, out: &mut dyn Write, err: &mut dyn Write) -> Result<Status> {
        let mut summary = analysis::summarise(results, self.game.file_name(), self.caller);
        summary.baseline =
            self.baseline.as_ref().map(|baseline| baseline.compare(&summary.points[0], &results.plan));
        let mut outcome = self.flags.rank.as_ref().map_or(Ok(()), |goal| sweep::rank(&mut summary, goal));
        let compose = |medium| document::compose(&summary, self.game, medium);
        #[cfg(feature = "report")]
        if let Some(file) = &self.report {
            let name = self.caller.game_name(self.game.file_name());
            outcome =
                outcome.and(file.write(|page| html::write(&name, &summary, &compose(Medium::Page), page)));
        }
        if let Some(sheets) = &self.sheets {
            outcome = outcome.and(sheets.write(&in_english(|| compose(Medium::Spreadsheet)).tables));
        }
        let printed = if self.flags.json {
            let printed = write_line(&summary, out).and_then(|()| out.flush());
            notes::of(&summary).iter().for_each(|note| tell(err, format_args!("note: {note}")));
            printed
        } else {
            terminal::write(&compose(Medium::Terminal), out).and_then(|()| out.flush())
        };
        // A closed pipe, as from `head`, is no failure here. It would hide the exit status of a failed `--require`.
        let printed =
            printed.map_err(Failure::from).or_else(|it| if it.is_closed_pipe() { Ok(()) } else { Err(it) });
        outcome.and(printed)?;
        self.check_gates(&summary, err)
    }

    fn check_gates(&self, summary: &Summary, err: &mut dyn Write) -> Result<Status> {
        if self.flags.gates.is_empty() {
            return Ok(Status::Done);
        }
        let subject = |findings| match summary.results.plan.sweep.is_empty() {
            true => (String::new(), summary::figures_of(summary)),
            false => {
                (format!(" with {}", document::point_name(summary, findings)), summary::figures_of(findings))
            }
        };
        self.flags.gates.check(&Vec::from_iter(summary.points.iter().map(subject)), err)
    }
}
