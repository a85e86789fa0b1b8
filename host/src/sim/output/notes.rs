//! What a reader must know before trusting a run's figures.

use super::document::point_name;
use super::summary::{Findings, Repeat, Summary};
use crate::sim::census::{MAX_GROUPS, MAX_KEYS};
use crate::sim::values::is_within;
use crate::text::{counted, excerpt, grouped};

/// How many seatings or points a note names.
const MAX_NAMED: usize = 3;
const HOW_TO_VARY: &str = "to vary the openings, let `setup` draw the starting position with g.random, \
                           or let `bot` make its first few moves at random";

pub fn of(summary: &Summary) -> Vec<String> {
    let plan = &summary.results.plan;
    let censuses = || summary.results.points.iter().map(|point| &point.census);
    let events = || censuses().flat_map(|census| census.events.entries.values());
    let mut notes = Vec::new();
    if summary.results.interrupted {
        let seeds = censuses().next_back().map_or(0, |census| census.seeds);
        let last = if plan.sweep.is_empty() { "" } else { " at the last point reached" };
        notes.push(format!(
            "interrupted; these are the results of the first {}{last}",
            counted(seeds, "seed")
        ));
    }
    if summary.totals.matches == 0 {
        return notes;
    }
    notes.extend(of_repeats(summary));
    notes.extend(summary.baseline.iter().flat_map(|comparison| comparison.notes.clone()));
    if summary.ranking.is_some() {
        notes.push("the best of many points owes something to luck; play it again with another --seed, or use `tune`".into());
    }
    if summary.totals.errors + summary.totals.timeouts > 0 {
        notes.push("scores and Elo leave out each seed that had an error or a timeout".into());
    }
    for path in &plan.collect {
        if !censuses().flat_map(|census| census.collected.entries.keys()).any(|key| is_within(key, path)) {
            let cure = "`run --json` shows a final state, and `--collect state` takes all of it";
            notes.push(format!("--collect {}: no final state has a value there; {cure}", excerpt(path)));
        }
    }
    for name in
        plan.events.iter().filter(|&name| censuses().all(|census| !census.events.entries.contains_key(name)))
    {
        notes.push(format!("--events {}: the game reported no effect of that name", excerpt(name)));
    }
    for (place, key) in plan.by.iter().enumerate() {
        let is_named = events().any(|events| events.keys.entries.contains_key(key));
        if !is_named
            && events()
                .flat_map(|events| events.groups.entries.keys())
                .all(|by| by.get(place).is_none_or(Option::is_none))
        {
            let cause = if key == "player" {
                "names a seat, as \"player1\" or \"player2\""
            } else {
                "has a value for that key"
            };
            notes.push(format!("--by {}: no event {cause}", excerpt(key)));
        }
    }
    let measures = || censuses().map(|census| &census.collected).chain(events().map(|events| &events.keys));
    if censuses().any(|census| census.effects.is_cut)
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

fn of_repeats(summary: &Summary) -> Vec<String> {
    let plan = &summary.results.plan;
    let (mut wholly_fixed, mut fixed, mut few) = (Vec::new(), Vec::new(), Vec::new());
    for findings in &summary.points {
        let point = Some(point_name(summary, findings)).filter(|name| !name.is_empty());
        let point = point.map(|name| format!(" with {name}")).unwrap_or_default();
        if findings.seed_matters == Some(false) {
            wholly_fixed.push(point);
            continue;
        }
        for Repeat { player1, player2, distinct, seeds } in distinct_seatings(findings) {
            let seating = format!("{} against {}{point}", player1.label(), player2.label());
            match distinct {
                1 => fixed.push(seating),
                _ => few.push(format!("{distinct} in the first {seeds} seeds of {seating}")),
            }
        }
    }
    let mut notes = Vec::new();
    if !wholly_fixed.is_empty() {
        let test = if plan.sprt.is_some() { ", and the test cannot decide" } else { "" };
        notes.push(format!(
            "the seed makes no difference{}: each seating played one match over and over, with the same inputs, \
             outcome and length. So there are no intervals{test}",
            listed(&wholly_fixed, ",")
        ));
    }
    if !fixed.is_empty() {
        notes.push(format!(
            "the seed makes no difference to {}: there, one match was played over and over",
            listed(&fixed, "; ")
        ));
    }
    notes.extend((!notes.is_empty()).then(|| HOW_TO_VARY.into()));
    if !few.is_empty() {
        let verdict =
            "A game with little chance repeats itself, and the figures are still a fair sample of it";
        notes.push(format!("there are few distinct matches: {}. {verdict}", listed(&few, "; ")));
    }
    notes
}

/// Under `--swap`, a player who meets itself has the same seating twice.
fn distinct_seatings<'summary, 'run>(findings: &'summary Findings<'run>) -> Vec<&'summary Repeat<'run>> {
    let mut repeats = Vec::from_iter(&findings.repeats);
    repeats.dedup_by_key(|repeat| (repeat.player1, repeat.player2));
    repeats
}

fn listed(items: &[String], separator: &str) -> String {
    let rest =
        items.len().checked_sub(MAX_NAMED).filter(|&rest| rest > 0).map(|rest| format!(", and {rest} more"));
    items[..items.len().min(MAX_NAMED)].join(separator) + &rest.unwrap_or_default()
}
