//! The tables of how matches went: their lengths, their effects and their final states.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::summary::{Distribution, Distributions, Findings, Summary};
use super::table::{Cell, Medium, Table, decimal};
use crate::locale::translated;
use crate::sim::values::Scalar;

/// The most texts that are shown for one key. JSON and a spreadsheet have them all.
const MAX_TEXTS_SHOWN: usize = 20;

pub fn tables(summary: &Summary, medium: Medium) -> Vec<Table> {
    let lengths = |findings: &Findings| {
        spread_row(&translated("ticks"), &findings.lengths, medium).into_iter().collect()
    };
    let mut tables = Vec::new();
    // On a terminal, a sweep's own table has the mean length.
    if medium != Medium::Terminal || summary.results.plan.sweep.is_empty() {
        tables.push(Table::of_points(summary, ["lengths", "Match length"], spread_header(medium), lengths));
    }
    tables.push(effects(summary));
    tables.extend(values(summary, ["state", "Final state"], medium, |findings| Some(&findings.collected)));
    tables
}

/// Sorts keys so that `hand.2` comes before `hand.10`, and removes duplicates.
pub fn in_natural_order<'run>(keys: impl Iterator<Item = &'run str>) -> Vec<&'run str> {
    let mut keys: Vec<_> = keys.collect::<BTreeSet<_>>().into_iter().collect();
    keys.sort_by_cached_key(|key| key.split('.').map(Scalar::of_word).collect::<Vec<_>>());
    keys
}

pub fn spread_header(medium: Medium) -> &'static [&'static str] {
    match medium {
        Medium::Spreadsheet => {
            &["key", "count", "mean", "se", "sd", "min", "5%", "25%", "median", "75%", "95%", "max"]
        }
        _ => &["", "count", "mean", "se", "sd", "min", "5%", "median", "95%", "max"],
    }
}

pub fn spread_row(label: &str, distribution: &Distribution, medium: Medium) -> Option<Vec<Cell>> {
    let Distribution { count, mean, se, sd, min, p5, p25, median, p75, p95, max, .. } = *distribution;
    let mut row = vec![Cell::text(label), Cell::count(count)];
    row.extend([mean, se, sd].map(|number| Cell::number(number, decimal)));
    match medium {
        Medium::Spreadsheet => row.extend([min, p5, p25, median, p75, p95, max].map(Cell::integer)),
        _ => row.extend([min, p5, median, p95, max].map(Cell::integer)),
    }
    (count > 0).then_some(row)
}

fn effects(summary: &Summary) -> Table {
    Table::of_points(summary, ["effects", "Effects"], &["", "count", "per match"], |findings| {
        let row = |(name, &count): (&String, &u64)| {
            let per_match = count as f64 / findings.counts.matches as f64;
            vec![Cell::text(name), Cell::count(count), Cell::number(Some(per_match), decimal)]
        };
        findings.effects.into_iter().flatten().map(row).collect()
    })
}

/// One table for the numbers, and one for the texts.
pub fn values(
    summary: &Summary,
    [name, title]: [&str; 2],
    medium: Medium,
    of: impl for<'summary, 'run> Fn(&'summary Findings<'run>) -> Option<&'summary Distributions<'run>>,
) -> [Table; 2] {
    let table =
        |names: [&str; 2], header: &[&str], rows_of: &dyn Fn(&str, &Distribution) -> Vec<Vec<Cell>>| {
            Table::of_points(summary, names, header, |findings| {
                let Some(all) = of(findings) else { return Vec::new() };
                in_natural_order(all.keys().copied())
                    .into_iter()
                    .flat_map(|key| rows_of(key, &all[key]))
                    .collect()
            })
        };
    let (texts_name, texts_title) = (format!("{name}-texts"), format!("{title}: texts"));
    [
        table([name, title], spread_header(medium), &|key, all| {
            spread_row(key, all, medium).into_iter().collect()
        }),
        table([&texts_name, &texts_title], &["", "text", "count", "share"], &|key, all| {
            text_rows(key, all, medium)
        }),
    ]
}

/// The texts with their counts, the commonest first.
pub fn commonest<'run>(distribution: &Distribution<'run>) -> Vec<(&'run str, u64)> {
    let mut texts =
        Vec::from_iter(distribution.values.into_iter().flatten().map(|(text, &count)| (&**text, count)));
    texts.sort_by_key(|&(_, count)| Reverse(count));
    texts
}

pub fn text_rows(key: &str, distribution: &Distribution, medium: Medium) -> Vec<Vec<Cell>> {
    let mut texts =
        Vec::from_iter(commonest(distribution).into_iter().map(|(text, count)| (text.to_owned(), count)));
    if texts.len() > MAX_TEXTS_SHOWN && medium != Medium::Spreadsheet {
        let rare = texts.split_off(MAX_TEXTS_SHOWN - 1);
        texts.push((format!("({} others)", rare.len()), rare.iter().map(|(_, count)| count).sum()));
    }
    let row = |(text, count)| {
        vec![
            Cell::text(key),
            Cell::text(text),
            Cell::count(count),
            Cell::share(count, distribution.occurrences),
        ]
    };
    texts.into_iter().map(row).collect()
}
