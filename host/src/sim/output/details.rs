//! The tables of how matches went: lengths, effects, collected values and events.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::summary::{Distribution, Distributions, Findings, GroupFindings, Summary};
use super::table::{Table, percent};
use crate::sim::values::Scalar;
use crate::text::grouped;

const SPREAD: [&str; 10] = ["", "count", "mean", "se", "sd", "min", "5%", "median", "95%", "max"];
/// JSON has them all.
const MAX_TEXTS_SHOWN: usize = 20;

pub fn tables(summary: &Summary) -> Vec<Table> {
    let lengths = |findings: &Findings| spread_row("ticks", &findings.lengths).into_iter().collect();
    let mut tables = vec![Table::of_points(summary, "Match length", &SPREAD, lengths), effects(summary)];
    tables.extend(values(summary, "Final state", |findings| Some(&findings.collected)));
    for name in &summary.results.plan.events {
        let title = format!("Event {name}");
        tables.extend(values(summary, &title, |findings| Some(&findings.events.get(name.as_str())?.keys)));
        tables.push(groups(summary, name));
    }
    tables
}

/// Without repeats, and with `hand.2` before `hand.10`.
pub fn in_natural_order<'run>(keys: impl Iterator<Item = &'run str>) -> Vec<&'run str> {
    let mut keys: Vec<_> = keys.collect::<BTreeSet<_>>().into_iter().collect();
    keys.sort_by_cached_key(|key| key.split('.').map(Scalar::of_word).collect::<Vec<_>>());
    keys
}

fn decimal(number: Option<f64>) -> String {
    number.map(|number| format!("{number:.3}")).unwrap_or_default()
}

fn spread_row(label: &str, distribution: &Distribution) -> Option<Vec<String>> {
    let Distribution { mean, min, p5, median, p95, max, .. } = distribution;
    let mut row = vec![label.into(), grouped(mean.count)];
    row.extend([mean.mean, mean.se, mean.sd].map(decimal));
    row.extend([min, p5, median, p95, max].into_iter().flatten().map(i64::to_string));
    (mean.count > 0).then_some(row)
}

fn effects(summary: &Summary) -> Table {
    Table::of_points(summary, "Effects", &["", "count", "per match"], |findings| {
        let row = |(name, &count): (&String, &u64)| {
            vec![name.clone(), grouped(count), decimal(Some(count as f64 / findings.counts.matches as f64))]
        };
        findings.effects.into_iter().flatten().map(row).collect()
    })
}

/// One table for the numbers, and one for the texts.
fn values(
    summary: &Summary,
    title: &str,
    of: impl for<'summary, 'run> Fn(&'summary Findings<'run>) -> Option<&'summary Distributions<'run>>,
) -> [Table; 2] {
    let table = |title: &str, header: &[&str], rows_of: fn(&str, &Distribution) -> Vec<Vec<String>>| {
        Table::of_points(summary, title, header, |findings| {
            let Some(all) = of(findings) else { return Vec::new() };
            in_natural_order(all.keys().copied())
                .into_iter()
                .flat_map(|key| rows_of(key, &all[key]))
                .collect()
        })
    };
    [
        table(title, &SPREAD, |key, distribution| spread_row(key, distribution).into_iter().collect()),
        table(&format!("{title}: texts"), &["", "text", "count", "share"], text_rows),
    ]
}

fn text_rows(key: &str, distribution: &Distribution) -> Vec<Vec<String>> {
    let mut texts: Vec<_> =
        distribution.values.into_iter().flatten().map(|(text, &count)| (text.clone(), count)).collect();
    texts.sort_by_key(|&(_, count)| Reverse(count));
    if texts.len() > MAX_TEXTS_SHOWN {
        let rare = texts.split_off(MAX_TEXTS_SHOWN - 1);
        texts.push((format!("({} others)", rare.len()), rare.iter().map(|(_, count)| count).sum()));
    }
    let row = |(text, count)| {
        vec![key.into(), text, grouped(count), percent(count as f64 / distribution.occurrences as f64)]
    };
    texts.into_iter().map(row).collect()
}

pub fn groups_of<'summary, 'run>(
    findings: &'summary Findings<'run>,
    event: &str,
) -> &'summary [GroupFindings<'run>] {
    findings.events.get(event).map_or(&[], |events| &events.groups)
}

/// The keys that have a mean in some group of some point.
pub fn grouped_keys<'run>(summary: &Summary<'run>, event: &str) -> Vec<&'run str> {
    let groups = summary.points.iter().flat_map(|findings| groups_of(findings, event));
    in_natural_order(groups.flat_map(|group| group.keys.keys().copied()))
}

pub fn group_label(value: &Option<Scalar>) -> String {
    value.as_ref().map_or("-".into(), Scalar::to_string)
}

fn groups(summary: &Summary, event: &str) -> Table {
    let (by, keys) = (&summary.results.plan.by, grouped_keys(summary, event));
    let header: Vec<_> = by.iter().map(String::as_str).chain(["count"]).chain(keys.iter().copied()).collect();
    Table::of_points(summary, &format!("Event {event}: means by {}", by.join(" and ")), &header, |findings| {
        let row = |group: &GroupFindings| {
            let means = keys.iter().map(|key| decimal(group.keys.get(key).and_then(|mean| mean.mean)));
            group.by.iter().map(group_label).chain([grouped(group.count)]).chain(means).collect()
        };
        groups_of(findings, event).iter().map(row).collect()
    })
}
