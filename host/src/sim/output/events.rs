//! The tables of `--events` and `--by`.

use super::details::{commonest, in_natural_order, spread_header, spread_row, text_rows, values};
use super::summary::{Distribution, Findings, GroupFindings, Summary};
use super::table::{Cell, Exact, Medium, Table, decimal, percent};
use crate::locale::translated;

/// How many of a group's texts one cell names.
const MAX_TEXTS_IN_CELL: usize = 3;

pub fn tables(summary: &Summary, medium: Medium) -> Vec<Table> {
    let mut tables = Vec::new();
    for event in &summary.results.plan.events {
        let (name, title) = (format!("event-{event}"), format!("Event {event}"));
        tables.extend(values(summary, [&name, &title], medium, |findings| {
            Some(&findings.events.get(&**event)?.keys)
        }));
        let grouped = Grouped { summary, event };
        tables.push(grouped.means());
        tables.extend(if medium == Medium::Spreadsheet { grouped.in_full() } else { grouped.in_brief() });
    }
    tables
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

fn distribution_of<'group, 'run>(
    group: &'group GroupFindings<'run>,
    key: &str,
) -> Option<&'group Distribution<'run>> {
    group.keys.get(key).or_else(|| group.texts.get(key))
}

/// The groups of one event.
struct Grouped<'summary, 'run> {
    summary: &'summary Summary<'run>,
    event: &'summary str,
}

impl Grouped<'_, '_> {
    /// Each row begins with the values of its group.
    fn table(
        &self,
        [name, subject]: [&str; 2],
        (own_header, keys): (&[&str], &[&str]),
        rows_of: impl Fn(&GroupFindings) -> Vec<Vec<Cell>>,
    ) -> Table {
        let (by, event) = (&self.summary.results.plan.by, self.event);
        let header = Vec::from_iter(
            by.iter()
                .cloned()
                .chain(own_header.iter().map(translated))
                .chain(keys.iter().map(|&key| key.into())),
        );
        let (name, title) =
            (format!("event-{event}-{name}"), format!("Event {event}: {subject} by {}", by.join(" and ")));
        Table::of_points_under(self.summary, [&name, &title], &header, |findings| {
            let rows = groups_of(findings, event).iter().flat_map(|group| {
                let values = Vec::from_iter(
                    group.by.iter().map(|value| value.as_ref().map_or_else(Cell::dash, Cell::scalar)),
                );
                rows_of(group).into_iter().map(move |row| [values.clone(), row].concat())
            });
            rows.collect()
        })
    }

    fn means(&self) -> Table {
        let (by, keys) = (&self.summary.results.plan.by, grouped_keys(self.summary, self.event));
        let within = (by.len() > 1).then(|| format!("share within {}", by[..by.len() - 1].join(" and ")));
        let header = Vec::from_iter(["count", "share"].into_iter().chain(within.as_deref()));
        self.table(["groups", "means"], (&header, &keys), |group| {
            let mut row = vec![Cell::count(group.count), Cell::number(Some(group.share), percent)];
            row.extend(within.as_ref().map(|_| Cell::number(group.share_within, percent)));
            row.extend(
                keys.iter().map(|key| Cell::number(group.keys.get(key).and_then(|it| it.mean), decimal)),
            );
            vec![row]
        })
    }

    fn keys_with_texts(&self) -> Vec<&str> {
        let groups = self.summary.points.iter().flat_map(|findings| groups_of(findings, self.event));
        let keys = groups.flat_map(|group| group.keys.iter().chain(&group.texts));
        in_natural_order(keys.filter(|(_, it)| it.values.is_some()).map(|(&key, _)| key))
    }

    /// A row for each group, and a column for each key.
    fn in_brief(&self) -> [Table; 2] {
        let table = |names, keys: &[&str], cell: fn(&Distribution) -> Option<Cell>| {
            self.table(names, (&[], keys), |group| {
                let row = Vec::from_iter(
                    keys.iter().map(|key| distribution_of(group, key).and_then(cell).unwrap_or_default()),
                );
                Vec::from_iter(Some(row).filter(|row| row.iter().any(|cell| !cell.shown.is_empty())))
            })
        };
        let percentiles = |it: &Distribution| {
            Some(Cell { shown: format!("{} / {} / {}", it.p5?, it.median?, it.p95?), exact: Exact::Blank })
        };
        let texts = |it: &Distribution| {
            let share = |(text, count)| format!("{text} {}", percent(count as f64 / it.occurrences as f64));
            Some(Cell::text(
                Vec::from_iter(commonest(it).into_iter().take(MAX_TEXTS_IN_CELL).map(share)).join(", "),
            ))
        };
        [
            table(["percentiles", "5% / median / 95%"], &grouped_keys(self.summary, self.event), percentiles),
            table(["group-texts", "commonest texts"], &self.keys_with_texts(), texts),
        ]
    }

    /// A row for each key or text of each group.
    fn in_full(&self) -> [Table; 2] {
        let medium = Medium::Spreadsheet;
        [
            self.table(["percentiles", "percentiles"], (spread_header(medium), &[]), |group| {
                group.keys.iter().filter_map(|(key, it)| spread_row(key, it, medium)).collect()
            }),
            self.table(["group-texts", "texts"], (&["key", "text", "count", "share"], &[]), |group| {
                group
                    .keys
                    .iter()
                    .chain(&group.texts)
                    .flat_map(|(key, it)| text_rows(key, it, medium))
                    .collect()
            }),
        ]
    }
}
