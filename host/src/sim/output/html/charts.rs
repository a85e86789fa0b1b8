//! Chooses what to plot.

use super::plot::{Chart, MAX_SERIES, Series, Shape};
use crate::sim::output::details::{group_label, grouped_keys, groups_of, in_natural_order};
use crate::sim::output::document::point_name;
use crate::sim::output::overview::{duel_of, ranking, shares};
use crate::sim::output::summary::{Findings, Mean, Summary};
use crate::sim::statistics::estimate::Estimate;
use crate::sim::values::Scalar;

/// Of one kind. The tables have everything.
const MAX_CHARTS: usize = 16;
const MAX_ROWS: usize = 40;

/// An estimate, with the series that it belongs to and its value on the axis.
type Mark = (String, Scalar, Option<Estimate>);

/// An estimate for each series.
type Named = Vec<(String, Option<Estimate>)>;

pub fn of(summary: &Summary) -> Vec<Chart> {
    let mut charts = Vec::new();
    for findings in summary.points.iter().filter(|findings| duel_of(findings).is_none()).take(MAX_CHARTS) {
        charts.extend(ratings(&joined(["Elo ratings".into(), point_name(summary, findings)]), findings));
    }
    if summary.results.plan.sweep.is_empty() {
        charts.extend(of_point(summary, &summary.points[0]));
    } else {
        charts.extend(of_sweep(summary));
    }
    for event in &summary.results.plan.events {
        let keys = grouped_keys(summary, event).into_iter();
        charts.extend(keys.flat_map(|key| by_group(summary, event, key)).take(MAX_CHARTS));
    }
    charts
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn in_percent(share: Option<Estimate>) -> Option<Estimate> {
    share.map(|Estimate { value, low, high }| Estimate {
        value: 100.0 * value,
        low: 100.0 * low,
        high: 100.0 * high,
    })
}

fn estimate(mean: &Mean) -> Option<Estimate> {
    Some(Estimate::around(mean.mean?, mean.se.unwrap_or(0.0)))
}

fn exactly(value: f64) -> Estimate {
    Estimate::around(value, 0.0)
}

/// Lines if the axis is of numbers, and else rows; in several charts if the series outnumber the colours.
fn chart(title: &str, axis: &str, marks: impl Iterator<Item = Mark>) -> Vec<Chart> {
    let marks: Vec<_> = marks.filter_map(|(name, at, estimate)| Some((name, at, estimate?))).collect();
    let is_numeric = marks.iter().all(|(_, at, _)| matches!(at, Scalar::Number(_)));
    let (mut series, mut labels) = (Vec::<Series>::new(), Vec::new());
    for (name, at, estimate) in marks {
        let place = match at {
            Scalar::Number(number) if is_numeric => number as f64,
            _ => match place_of(&mut labels, |label| *label == at, || at.clone()) {
                place @ ..MAX_ROWS => place as f64,
                _ => continue,
            },
        };
        let own = place_of(
            &mut series,
            |series| series.name == name,
            || Series { name: name.clone(), marks: Vec::new() },
        );
        series[own].marks.push((place, estimate));
    }
    let title =
        if labels.len() > MAX_ROWS { format!("{title} (the first {MAX_ROWS})") } else { title.into() };
    let labels: Vec<_> = labels.iter().take(MAX_ROWS).map(Scalar::to_string).collect();
    let mut series = series.into_iter();
    let portions = std::iter::from_fn(|| Some(series.by_ref().take(MAX_SERIES).collect::<Vec<_>>()));
    let shape = |series| {
        if is_numeric { Shape::Lines(axis.into(), series) } else { Shape::Rows(labels.clone(), series) }
    };
    let portions = portions.take_while(|portion| !portion.is_empty()).take(MAX_CHARTS);
    portions.map(|series| Chart { title: title.clone(), shape: shape(series) }).collect()
}

fn place_of<Item>(items: &mut Vec<Item>, is_it: impl Fn(&Item) -> bool, new: impl FnOnce() -> Item) -> usize {
    items.iter().position(is_it).unwrap_or_else(|| {
        items.push(new());
        items.len() - 1
    })
}

fn ratings(title: &str, findings: &Findings) -> Vec<Chart> {
    let marks = ranking(findings).into_iter().flat_map(|rating| {
        let declared = rating.declared.map(|declared| exactly(declared as f64));
        [("fitted", rating.fitted), ("declared", declared)]
            .map(|(name, estimate)| (name.into(), Scalar::Text(rating.who.label()), estimate))
    });
    chart(title, "", marks)
}

fn of_point(summary: &Summary, findings: &Findings) -> Vec<Chart> {
    let tally = &findings.point.tally;
    let row = |label, estimate| (String::new(), Scalar::Text(label), estimate);
    let outcomes = shares(findings, summary.results.plan.swap).into_iter();
    let mut charts = chart("Outcomes, %", "", outcomes.map(|(label, _, rate)| row(label, in_percent(rate))));
    charts.push(Chart { title: "Match length, in ticks".into(), shape: Shape::histogram(&tally.ticks) });
    let per_match = |count| Some(exactly(count as f64 / findings.counts.matches as f64));
    let effects = tally.effects.entries.iter().map(|(name, &count)| row(name.clone(), per_match(count)));
    charts.extend(chart("Effects per match", "", effects));
    let of_events = tally.events.entries.iter().filter(|_| summary.results.plan.by.is_empty());
    let of_events = of_events.map(|(name, events)| (format!("Event {name}"), &events.keys));
    for (subject, measures) in [("Final state".into(), &tally.collected)].into_iter().chain(of_events) {
        let histograms =
            in_natural_order(measures.entries.keys().map(String::as_str)).into_iter().map(|key| Chart {
                title: format!("{subject}: {key}"),
                shape: Shape::histogram(&measures.entries[key].numbers),
            });
        charts.extend(histograms.take(MAX_CHARTS));
    }
    charts
}

/// The first swept constant is the axis, and the others tell the series apart.
fn of_sweep(summary: &Summary) -> Vec<Chart> {
    let plan = &summary.results.plan;
    let axis = &plan.sweep[0].name;
    let over_sweep = |title: &str, estimates: &dyn Fn(&Findings) -> Named| {
        let marks = summary.points.iter().flat_map(|findings| {
            let values = plan.swept(&findings.point.parameters);
            let others = plan.sweep.iter().zip(&values).skip(1);
            let others = joined(others.map(|(sweep, value)| format!("{}={value}", sweep.name)));
            let mark = move |(name, estimate)| {
                (joined([name, others.clone()]), Scalar::of_word(&values[0]), estimate)
            };
            estimates(findings).into_iter().map(mark)
        });
        chart(&format!("{title}, by {axis}"), axis, marks)
    };
    let single = |title: &str, estimate: &dyn Fn(&Findings) -> Option<Estimate>| {
        over_sweep(title, &|findings| vec![(String::new(), estimate(findings))])
    };
    let mut charts = Vec::new();
    if let Some(duel) = duel_of(&summary.points[0]) {
        let seat = if plan.swap { "" } else { " as player1" };
        let title = format!("Score of {}{seat}, %", duel.sides[0].who.label());
        charts.extend(single(&title, &|findings| in_percent(duel_of(findings)?.lead.score)));
    }
    if plan.swap {
        charts.extend(single("Score of the first seat, %", &|findings| {
            in_percent(findings.first_seat.as_ref()?.score)
        }));
    }
    if plan.sweep.len() == 1 {
        charts.extend(over_sweep("Outcomes, %", &|findings| {
            shares(findings, plan.swap)
                .into_iter()
                .map(|(label, _, rate)| (label, in_percent(rate)))
                .collect()
        }));
    }
    charts.extend(single("Mean match length in ticks", &|findings| estimate(&findings.lengths.mean)));
    let keys =
        in_natural_order(summary.points.iter().flat_map(|findings| findings.collected.keys().copied()));
    let of_key =
        |key| single(&format!("Mean of {key}"), &|findings| estimate(&findings.collected.get(key)?.mean));
    charts.extend(keys.into_iter().flat_map(of_key).take(MAX_CHARTS));
    charts
}

/// The first key of `--by` is the axis, and the others and the sweep tell the series apart.
fn by_group(summary: &Summary, event: &str, key: &str) -> Vec<Chart> {
    let axis = &summary.results.plan.by[0];
    let marks = summary.points.iter().flat_map(|findings| {
        groups_of(findings, event).iter().filter_map(move |group| {
            let (at, others) = group.by.split_first()?;
            let name =
                joined([point_name(summary, findings)].into_iter().chain(others.iter().map(group_label)));
            Some((name, at.clone()?, group.keys.get(key).and_then(estimate)))
        })
    });
    chart(&format!("Event {event}: mean of {key}, by {axis}"), axis, marks)
}
