//! A run's figures in words and tables, which a terminal and a web page both show.

use rulec_runtime::Game;

use super::summary::{Findings, Summary};
use super::table::Table;
use super::{details, overview};
use crate::sim::shard::Shard;
use crate::sim::tally::{MAX_GROUPS, MAX_KEYS};
use crate::sim::values::is_within;
use crate::text::{counted, excerpt, grouped, placed_error};

/// All of its text is printable.
pub struct Document {
    pub headline: String,
    pub tables: Vec<Table>,
    pub failures: Vec<FailureText>,
    pub notes: Vec<String>,
}

pub struct FailureText {
    pub title: String,
    /// Of several lines.
    pub detail: String,
    pub command: String,
    pub inspect: String,
}

/// As in `SMITHIES=2 OPENING=5/2`.
pub fn point_name(summary: &Summary, findings: &Findings) -> String {
    let plan = &summary.results.plan;
    let values = plan.sweep.iter().zip(plan.swept(&findings.point.parameters));
    excerpt(&values.map(|(sweep, value)| format!("{}={value}", sweep.name)).collect::<Vec<_>>().join(" "))
}

pub fn compose(summary: &Summary, game: &Game) -> Document {
    let mut tables = overview::tables(summary);
    tables.extend(details::tables(summary));
    tables.retain(|table| !table.rows.is_empty());
    Document { headline: headline(summary), tables, failures: failures(summary, game), notes: notes(summary) }
}

fn headline(summary: &Summary) -> String {
    let (results, plan) = (summary.results, &summary.results.plan);
    let first_seed = plan.seed.wrapping_add(results.shard.part_of(plan.matches).start);
    let mut line = format!("{} from seed {first_seed}", counted(summary.totals.matches, "match"));
    line.extend(plan.swap.then_some(", each seed from both seats"));
    line.extend(plan.set.iter().map(|(name, value)| format!(", {}", excerpt(&format!("{name}={value}")))));
    line.extend((results.shard != Shard::WHOLE).then(|| format!(", shard {}", results.shard)));
    format!("{line}: {} in {:.3} s", counted(summary.totals.ticks as u64, "tick"), results.seconds)
}

fn failures(summary: &Summary, game: &Game) -> Vec<FailureText> {
    let mut texts = Vec::new();
    for findings in &summary.points {
        let point = Some(point_name(summary, findings)).filter(|name| !name.is_empty());
        let point = point.map(|name| format!(" with {name}")).unwrap_or_default();
        for failure in &findings.failures {
            let (count, first) = (failure.count, &failure.first);
            let (title, detail) = match first.line {
                None => (counted(count, "timeout"), excerpt(first.message)),
                Some(line) => (
                    format!("{} on line {line}", counted(count, "error")),
                    placed_error(game, first.message, first.kind, line),
                ),
            };
            texts.push(FailureText {
                title: title + &point,
                detail,
                command: failure.command.clone(),
                inspect: failure.inspect.clone(),
            });
        }
    }
    texts
}

fn notes(summary: &Summary) -> Vec<String> {
    let plan = &summary.results.plan;
    let tallies = || summary.results.points.iter().map(|point| &point.tally);
    let events = || tallies().flat_map(|tally| tally.events.entries.values());
    let mut notes = Vec::new();
    if summary.results.interrupted {
        let seeds = tallies().next_back().map_or(0, |tally| tally.seeds);
        let last = if plan.sweep.is_empty() { "" } else { " at the last point reached" };
        notes.push(format!(
            "interrupted; these are the results of the first {}{last}",
            counted(seeds, "seed")
        ));
    }
    if summary.totals.matches == 0 {
        return notes;
    }
    if summary.totals.errors + summary.totals.timeouts > 0 {
        notes.push("scores and Elo leave out each seed that had an error or a timeout".into());
    }
    for path in &plan.collect {
        if !tallies().flat_map(|tally| tally.collected.entries.keys()).any(|key| is_within(key, path)) {
            let cure = "`run --json` shows a final state, and `--collect state` takes all of it";
            notes.push(format!("--collect {}: no final state has a value there; {cure}", excerpt(path)));
        }
    }
    for name in
        plan.events.iter().filter(|&name| tallies().all(|tally| !tally.events.entries.contains_key(name)))
    {
        notes.push(format!("--events {}: the game reported no effect of that name", excerpt(name)));
    }
    for key in plan.by.iter().filter(|&key| events().all(|events| !events.keys.entries.contains_key(key))) {
        notes.push(format!("--by {}: no event has a value for that key", excerpt(key)));
    }
    let measures = || tallies().map(|tally| &tally.collected).chain(events().map(|events| &events.keys));
    if tallies().any(|tally| tally.effects.is_cut)
        || measures().any(|keys| keys.is_cut || keys.entries.values().any(|measure| measure.texts.is_cut))
    {
        notes.push(format!(
            "where there are more than {MAX_KEYS} names, keys or texts, only those that sort first are listed"
        ));
    }
    if events().any(|events| events.groups.is_cut) {
        notes
            .push(format!("--by: only the {} groups that sort first are listed", grouped(MAX_GROUPS as u64)));
    }
    notes
}
