//! A run's figures in words and tables, which a terminal and a web page both show.

use rulec_runtime::Game;

use super::summary::{Findings, Summary};
use super::table::{Medium, Table};
use super::{details, events, notes, overview, sweep};
use crate::arguments::spell_delay;
use crate::locale::translated;
use crate::sim::shard::Shard;
use crate::text::{counted, excerpt, placed_error};

/// All of its text is printable. Only the notes have yet to be translated.
pub struct Document {
    pub headline: String,
    pub tables: Vec<Table>,
    pub failures: Vec<FailureText>,
    pub notes: Vec<String>,
}

pub struct FailureText {
    pub title: String,
    /// The details, which take several lines.
    pub detail: String,
    pub command: String,
    pub inspect: Option<String>,
}

/// As in `SMITHIES=2 OPENING=5/2`.
pub fn point_name(summary: &Summary, findings: &Findings) -> String {
    let plan = &summary.results.plan;
    let values = plan.sweep.iter().zip(plan.swept(&findings.point.parameters));
    excerpt(&values.map(|(sweep, value)| format!("{}={value}", sweep.name)).collect::<Vec<_>>().join(" "))
}

pub fn compose(summary: &Summary, game: &Game, medium: Medium) -> Document {
    let mut tables = Vec::from_iter(summary.baseline.as_ref().map(|comparison| comparison.table()));
    tables.extend((!summary.results.plan.sweep.is_empty()).then(|| sweep::table(summary)));
    tables.extend(overview::tables(summary, medium));
    // If every match ends in the same way, as in a one-player game, the report puts the other figures first.
    let place = if overview::is_one_sided(summary) && medium == Medium::Page { 0 } else { tables.len() };
    let measures = details::tables(summary, medium).into_iter().chain(events::tables(summary, medium));
    tables.splice(place..place, measures);
    tables.retain(|table| !table.rows.is_empty());
    if medium != Medium::Spreadsheet {
        tables = tables.into_iter().map(Table::without_blank_columns).collect();
    }
    Document {
        headline: headline(summary),
        tables,
        failures: failures(summary, game),
        notes: notes::of(summary),
    }
}

fn headline(summary: &Summary) -> String {
    let (results, plan) = (summary.results, &summary.results.plan);
    let first_seed = plan.seed.wrapping_add(results.shard.part_of(plan.matches).start);
    let mut line =
        translated(format_args!("{} from seed {first_seed}", counted(summary.totals.matches, "match")));
    line.extend(plan.swap.then(|| translated(", each seed from both seats")));
    line.extend(plan.set.iter().map(|(name, value)| format!(", {}", excerpt(&format!("{name}={value}")))));
    line.extend(
        spell_delay(plan.deal_delay).map(|delay| translated(format_args!(", deals {delay} ticks late"))),
    );
    line.extend(
        (results.shard != Shard::WHOLE).then(|| translated(format_args!(", shard {}", results.shard))),
    );
    let ticks = counted(summary.totals.ticks as u64, "tick");
    format!("{line}: {}", translated(format_args!("{ticks} in {:.3} s", results.seconds)))
}

pub fn failures(summary: &Summary, game: &Game) -> Vec<FailureText> {
    let mut texts = Vec::new();
    for findings in &summary.points {
        let point = Some(point_name(summary, findings)).filter(|name| !name.is_empty());
        let point = point.map(|name| translated(format_args!(" with {name}"))).unwrap_or_default();
        for failure in &findings.failures {
            let (count, first) = (failure.count, &failure.first);
            let (title, detail) = match first.line {
                None => (counted(count, "timeout"), excerpt(first.message)),
                Some(line) => {
                    let own_code =
                        || game.source().lines().nth(line.saturating_sub(1) as usize).unwrap_or_default();
                    let place = (first.file.unwrap_or(game.file_name()), line);
                    let file = first.file.map(|file| format!(" of {}", excerpt(file))).unwrap_or_default();
                    (
                        format!("{} on line {line}{file}", counted(count, "error")),
                        placed_error(
                            first.message,
                            first.kind,
                            place,
                            first.code.unwrap_or_else(|| own_code()),
                        ),
                    )
                }
            };
            texts.push(FailureText {
                title: translated(title) + &point,
                detail: translated(detail),
                command: failure.command.clone(),
                inspect: failure.inspect.clone(),
            });
        }
    }
    texts
}
