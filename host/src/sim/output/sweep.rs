//! The table that has one row for each point of a sweep, and `--rank`.

use super::details::in_natural_order;
use super::overview::duel_of;
use super::summary::{Findings, Ranking, Summary, figures_of};
use super::table::{Cell, Table, decimal, percent, signed};
use crate::failure::{Failure, Result};
use crate::locale::translated;
use crate::sim::goal::{self, Goal, Unit};
use crate::sim::statistics::estimate::Estimate;
use crate::text::excerpt;

/// The most collected values that get a column here. The tables of the final state have them all.
const MAX_COLLECTED_COLUMNS: usize = 4;

const ALWAYS_SHOWN: [&str; 5] = ["score", "elo", "firstSeat.score", "drawRate", "lengths"];

/// Its title, and what makes its cell for a point.
type Column<'run> = (String, Box<dyn Fn(&Findings) -> Cell + 'run>);

pub fn rank(summary: &mut Summary, goal: &Goal) -> Result<()> {
    let figures = Vec::from_iter(summary.points.iter().map(figures_of));
    let ranked = goal::rank(&[goal], &Vec::from_iter(figures.iter().map(|figures| vec![figures])));
    let ranked =
        ranked.map_err(|(_, cause)| Failure::Refusal(format!("--rank {}: {cause}", excerpt(&goal.typed))))?;
    let order =
        ranked.into_iter().map(|place| (place, goal.read(&figures[place]).unwrap_or_default())).collect();
    summary.ranking = Some(Ranking { goal: goal.typed.clone(), order });
    Ok(())
}

pub fn table(summary: &Summary) -> Table {
    let (plan, totals) = (&summary.results.plan, &summary.totals);
    let rate = |findings: &Findings, rate: Option<Estimate>| {
        Cell::rate(rate.map(|it| it.unless_fixed(findings.seed_matters)))
    };
    let mut columns: Vec<Column> = Vec::new();
    columns.push((translated("matches"), Box::new(|it| Cell::count(it.counts.matches))));
    let duel = summary.points.iter().filter_map(duel_of).find(|duel| duel.sides[0].who != duel.sides[1].who);
    if let Some(duel) = duel {
        let title = format!("{}{}", duel.sides[0].who.label(), if plan.swap { "" } else { ", as player1" });
        columns.push((
            translated(title),
            Box::new(move |it| rate(it, duel_of(it).and_then(|duel| duel.lead.score))),
        ));
        let elo = |it: &Findings| Some(duel_of(it)?.lead.elo?.value);
        columns.push((translated("Elo"), Box::new(move |it| Cell::number(elo(it), signed))));
    }
    if summary.points.iter().any(|findings| findings.first_seat.is_some()) {
        columns.push((
            translated("first seat"),
            Box::new(move |it| rate(it, it.first_seat.as_ref().and_then(|lead| lead.score))),
        ));
    }
    columns.push((
        translated("draws"),
        Box::new(|it| Cell::number(it.draw_rate.map(|rate| rate.value), percent)),
    ));
    columns.push((
        translated("ticks"),
        Box::new(|it| Cell::number(it.lengths.mean, |mean| format!("{mean:.1}"))),
    ));
    if totals.timeouts + totals.errors > 0 {
        columns.push((translated("timeouts"), Box::new(|it| Cell::count(it.counts.timeouts))));
        columns.push((translated("errors"), Box::new(|it| Cell::count(it.counts.errors))));
    }
    let collected = summary.points.iter().flat_map(|it| &it.collected).filter(|(_, it)| it.count > 0);
    for key in in_natural_order(collected.map(|(&key, _)| key)).into_iter().take(MAX_COLLECTED_COLUMNS) {
        columns.push((
            key.into(),
            Box::new(move |it| Cell::number(it.collected.get(key).and_then(|it| it.mean), decimal)),
        ));
    }
    let order = summary.ranking.as_ref().map(|ranking| format!(", the best for {} first", ranking.goal));
    let title = format!("Scores ± half of the 95% interval, and means{}", order.unwrap_or_default());
    let header = Vec::from_iter(columns.iter().map(|(title, _)| title.clone()));
    let row = |findings: &Findings| vec![columns.iter().map(|(_, cell)| cell(findings)).collect()];
    let mut table = Table::of_points_under(summary, ["sweep", &title], &header, row);
    summary.ranking.iter().for_each(|ranking| add_readings(&mut table, ranking));
    table
}

/// Adds a column for each figure by which the points were ranked.
fn add_readings(table: &mut Table, ranking: &Ranking) {
    let widest = ranking.order.iter().map(|(_, readings)| readings).max_by_key(|readings| readings.len());
    if widest.into_iter().flatten().all(|reading| ALWAYS_SHOWN.contains(&&*reading.figure)) {
        return;
    }
    table.header.extend(widest.into_iter().flatten().map(|reading| excerpt(&reading.figure)));
    for (row, (_, readings)) in table.rows.iter_mut().zip(&ranking.order) {
        row.extend(
            readings.iter().map(|it| Cell::number(it.estimate.map(|it| it.value), Unit::shown(it.unit))),
        );
    }
}
