//! Chooses what to plot.

use super::marks::{MAX_CHARTS, Mark, Plotted, chart};
use super::plot::Chart;
use crate::locale::translated;
use crate::sim::census::{ByName, Measure};
use crate::sim::output::details::{commonest, in_natural_order};
use crate::sim::output::document::point_name;
use crate::sim::output::events::{grouped_keys, groups_of};
use crate::sim::output::overview::{Share, by_strength, duel_of, is_one_sided, shares};
use crate::sim::output::summary::{Distributions, Findings, GroupFindings, Lead, Summary};
use crate::sim::values::Scalar;

/// What one point has for each series.
type Named = Vec<(String, Option<Plotted>)>;

pub fn of(summary: &Summary) -> Vec<Chart> {
    let mut outcomes = Vec::new();
    for findings in summary.points.iter().filter(|findings| duel_of(findings).is_none()).take(MAX_CHARTS) {
        outcomes.extend(of_tournament(&point_name(summary, findings), findings));
    }
    let mut measures;
    if summary.results.plan.sweep.is_empty() {
        let shares = happened(summary, &summary.points[0])
            .map(|it| Mark::row(&it.label, it.rate.map(Plotted::percent)));
        outcomes.extend(chart("Outcomes, %", "", shares));
        measures = measures_of_point(summary, &summary.points[0]);
    } else {
        outcomes.extend(outcomes_of_sweep(summary));
        measures = measures_of_sweep(summary);
    }
    for event in summary.results.plan.events.iter().filter(|_| !summary.results.plan.by.is_empty()) {
        measures.extend(of_groups(summary, event));
    }
    // Where every match ends alike, as in a game for one, a plot of that would show nothing.
    if is_one_sided(summary) { measures } else { outcomes.into_iter().chain(measures).collect() }
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// The ways in which a match ends. Timeouts and errors are left out if the whole run had none.
fn happened(summary: &Summary, findings: &Findings) -> impl Iterator<Item = Share> + use<> {
    let mut shares = shares(findings, summary.results.plan.swap);
    let faults =
        shares.split_off(shares.len() - 2).into_iter().zip([summary.totals.timeouts, summary.totals.errors]);
    shares.into_iter().chain(faults.filter(|&(_, total)| total > 0).map(|(share, _)| share))
}

fn of_tournament(point: &str, findings: &Findings) -> Vec<Chart> {
    let ratings = by_strength(findings).into_iter().flat_map(|rating| {
        let fitted = rating.fitted.map(|fitted| Plotted::new(fitted.unless_fixed(findings.seed_matters)));
        [("fitted", fitted), ("declared", rating.declared.map(|declared| Plotted::exactly(declared as f64)))]
            .map(|(series, plotted)| Mark {
                series: translated(series),
                ..Mark::row(&rating.who.label(), plotted)
            })
    });
    let levels = findings.first_seat_by_level.iter().map(|level| {
        Mark::row(
            &level.who.label(),
            level.lead.score.map(|score| Plotted::percent(score.unless_fixed(level.seed_matters))),
        )
    });
    let mut charts = chart(&joined(["Elo ratings".into(), point.into()]), "", ratings);
    charts.extend(chart(
        &joined(["Score of the first seat where each plays itself, %".into(), point.into()]),
        "",
        levels,
    ));
    charts
}

fn per_match(count: u64, findings: &Findings) -> Option<Plotted> {
    (findings.counts.matches > 0).then(|| Plotted::exactly(count as f64 / findings.counts.matches as f64))
}

fn measures_of_point(summary: &Summary, findings: &Findings) -> Vec<Chart> {
    let census = &findings.point.census;
    let mut charts = distributions("Final state", &census.collected, &findings.collected);
    charts.push(Chart::histogram("Match length, in ticks".into(), &census.ticks));
    let effects =
        census.effects.entries.iter().map(|(name, &count)| Mark::row(name, per_match(count, findings)));
    charts.extend(chart("Effects per match", "", effects));
    for (name, events) in census.events.entries.iter().filter(|_| summary.results.plan.by.is_empty()) {
        charts.extend(distributions(
            &format!("Event {name}"),
            &events.keys,
            &findings.events[name.as_str()].keys,
        ));
    }
    charts
}

/// A histogram of each key's numbers, and the shares of its texts.
fn distributions(subject: &str, measures: &ByName<Measure>, described: &Distributions) -> Vec<Chart> {
    let of_key = |key: &str| {
        let share = |(text, count)| {
            Mark::row(text, Some(Plotted::exactly(100.0 * count as f64 / described[key].occurrences as f64)))
        };
        let mut charts =
            chart(&format!("{subject}: {key}, %"), "", commonest(&described[key]).into_iter().map(share));
        charts.extend(
            (described[key].count > 0)
                .then(|| Chart::histogram(format!("{subject}: {key}"), &measures.entries[key].numbers)),
        );
        charts
    };
    in_natural_order(described.keys().copied()).into_iter().flat_map(of_key).take(MAX_CHARTS).collect()
}

/// The swept constant that has the most numbers is the axis, and the others tell the series apart.
fn over_sweep(summary: &Summary, title: &str, of_point: &dyn Fn(&Findings) -> Named) -> Vec<Chart> {
    let plan = &summary.results.plan;
    let fitness = |&place: &usize| {
        let values = &plan.sweep[place].values;
        (values.iter().all(|value| matches!(Scalar::of_word(value), Scalar::Number(_))), values.len())
    };
    let axis = (0..plan.sweep.len()).rev().max_by_key(fitness).unwrap_or(0);
    let marks = summary.points.iter().flat_map(|findings| {
        let values = plan.swept(&findings.point.parameters);
        let others = plan.sweep.iter().zip(&values).enumerate().filter(|&(place, _)| place != axis);
        let others = joined(others.map(|(_, (sweep, value))| format!("{}={value}", sweep.name)));
        let mark = move |(name, plotted)| Mark {
            series: joined([name, others.clone()]),
            at: Scalar::of_word(&values[axis]),
            plotted,
        };
        of_point(findings).into_iter().map(mark)
    });
    chart(&format!("{title}, by {}", plan.sweep[axis].name), &plan.sweep[axis].name, marks)
}

/// Plots one figure over the sweep. A point with errors or timeouts is marked as unsure, since those may bias it.
fn one_over_sweep(
    summary: &Summary,
    title: &str,
    of_point: &dyn Fn(&Findings) -> Option<Plotted>,
) -> Vec<Chart> {
    over_sweep(summary, title, &|findings| {
        let has_faults = findings.counts.errors + findings.counts.timeouts > 0;
        vec![(String::new(), of_point(findings).map(|plotted| plotted.unsure_if(has_faults)))]
    })
}

fn outcomes_of_sweep(summary: &Summary) -> Vec<Chart> {
    let plan = &summary.results.plan;
    let score = |findings: &Findings, lead: &Lead| {
        Some(Plotted::percent(lead.score?.unless_fixed(findings.seed_matters)))
    };
    let mut charts = Vec::new();
    if let Some(duel) = duel_of(&summary.points[0]) {
        let title = format!(
            "Score of {}{}, %",
            duel.sides[0].who.label(),
            if plan.swap { "" } else { " as player1" }
        );
        charts.extend(one_over_sweep(summary, &title, &|findings| score(findings, &duel_of(findings)?.lead)));
    }
    if plan.swap {
        charts.extend(one_over_sweep(summary, "Score of the first seat, %", &|it| {
            score(it, it.first_seat.as_ref()?)
        }));
    }
    // With more than one swept constant, the wins would make too many series. The chart of scores shows them instead.
    let (title, skipped) = match plan.sweep.len() {
        1 => ("Outcomes, %", 0),
        _ => ("Timeouts and errors, %", shares(&summary.points[0], plan.swap).len() - 2),
    };
    charts.extend(over_sweep(summary, title, &|findings| {
        happened(summary, findings)
            .skip(skipped)
            .map(|share| (share.label, share.rate.map(Plotted::percent)))
            .collect()
    }));
    charts
}

fn measures_of_sweep(summary: &Summary) -> Vec<Chart> {
    let means = |subject: &str,
                 of: &dyn for<'summary, 'run> Fn(
        &'summary Findings<'run>,
    ) -> Option<&'summary Distributions<'run>>| {
        let keys = summary
            .points
            .iter()
            .filter_map(of)
            .flatten()
            .filter(|(_, it)| it.count > 0)
            .map(|(&key, _)| key);
        let of_key = |key| {
            one_over_sweep(summary, &format!("{subject} of {key}"), &|it| Plotted::mean(of(it)?.get(key)?))
        };
        Vec::from_iter(in_natural_order(keys).into_iter().flat_map(of_key).take(MAX_CHARTS))
    };
    let mut charts = means("Mean", &|findings| Some(&findings.collected));
    charts.extend(one_over_sweep(summary, "Mean match length in ticks", &|findings| {
        Plotted::mean(&findings.lengths)
    }));
    for event in summary.results.plan.events.iter().filter(|_| summary.results.plan.by.is_empty()) {
        let count = |findings: &Findings| {
            per_match(findings.events.get(&**event).map_or(0, |events| events.count), findings)
        };
        charts.extend(one_over_sweep(summary, &format!("Event {event}: count per match"), &count));
        charts.extend(means(&format!("Event {event}: mean"), &|findings| {
            Some(&findings.events.get(&**event)?.keys)
        }));
    }
    charts
}

/// The first key of `--by` is the axis, and the others and the sweep tell the series apart.
fn of_groups(summary: &Summary, event: &str) -> Vec<Chart> {
    let axis = &summary.results.plan.by[0];
    let by_group = |subject: &str, of_group: &dyn Fn(&GroupFindings, &Findings) -> Option<Plotted>| {
        let marks = summary.points.iter().flat_map(|findings| {
            groups_of(findings, event).iter().filter_map(move |group| {
                let (at, others) = group.by.split_first()?;
                let others = others.iter().map(|value| value.as_ref().map_or("-".into(), Scalar::to_string));
                let series = joined([point_name(summary, findings)].into_iter().chain(others));
                Some(Mark { series, at: at.clone()?, plotted: Some(of_group(group, findings)?) })
            })
        });
        chart(&format!("Event {event}: {subject}, by {axis}"), axis, marks)
    };
    let of_key = |key| by_group(&format!("mean of {key}"), &|group, _| Plotted::mean(group.keys.get(key)?));
    let means = grouped_keys(summary, event).into_iter().flat_map(of_key).take(MAX_CHARTS);
    means.chain(by_group("count per match", &|group, findings| per_match(group.count, findings))).collect()
}
