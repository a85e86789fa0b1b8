//! A table of a run's figures, and how a figure is written in one.

use super::summary::{Findings, Summary};
use crate::locale::translated;
use crate::sim::statistics::estimate::Estimate;
use crate::sim::values::Scalar;
use crate::text::{excerpt, grouped};

pub const INTERVAL: &str = "95% interval";

/// Where tables are shown. A terminal has the least room, and a spreadsheet takes everything.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Terminal,
    Page,
    Spreadsheet,
}

pub struct Table {
    /// What its CSV file is called, without the extension.
    pub name: String,
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default)]
pub struct Cell {
    /// The text that people see, with control characters already escaped.
    pub shown: String,
    pub exact: Exact,
}

/// A cell as a spreadsheet gets it.
#[derive(Clone, Default)]
pub enum Exact {
    #[default]
    Blank,
    Text(String),
    Number(f64),
    /// The ends of an interval around the cell to its left.
    Interval([f64; 2]),
    Estimate(Estimate),
}

impl Table {
    /// The title is translated here. The header may hold the game's own names, so the caller translates the rest of it.
    pub fn new(name: &str, title: &str, header: &[impl AsRef<str>], rows: Vec<Vec<Cell>>) -> Table {
        let header = header.iter().map(|heading| excerpt(heading.as_ref())).collect();
        Table { name: name.into(), title: excerpt(&translated(title)), header, rows }
    }

    /// The rows of every point, each after the values that the point has in the sweep.
    pub fn of_points(
        summary: &Summary,
        names: [&str; 2],
        header: &[&str],
        rows_of: impl Fn(&Findings) -> Vec<Vec<Cell>>,
    ) -> Table {
        Table::of_points_under(summary, names, &Vec::from_iter(header.iter().map(translated)), rows_of)
    }

    /// Like [`Table::of_points`], but does not translate the header.
    pub fn of_points_under(
        summary: &Summary,
        [name, title]: [&str; 2],
        header: &[String],
        rows_of: impl Fn(&Findings) -> Vec<Vec<Cell>>,
    ) -> Table {
        let plan = &summary.results.plan;
        let rows = summary.ranked().flat_map(|findings| {
            let swept = plan.swept(&findings.point.parameters);
            let swept = Vec::from_iter(swept.iter().map(|value| Cell::scalar(&Scalar::of_word(value))));
            rows_of(findings).into_iter().map(move |row| [swept.clone(), row].concat())
        });
        let header = plan.sweep.iter().map(|sweep| &sweep.name).chain(header);
        Table::new(name, title, &Vec::from_iter(header), rows.collect())
    }

    /// Takes out each column in which no row has anything.
    pub fn without_blank_columns(mut self) -> Table {
        for column in (0..self.header.len()).rev() {
            if self.rows.iter().filter_map(|row| row.get(column)).all(|cell| cell.shown.is_empty()) {
                self.header.remove(column);
                self.rows
                    .iter_mut()
                    .filter(|row| column < row.len())
                    .for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// Whether a column is set flush right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().filter_map(|row| row.get(column)).all(|cell| !matches!(cell.exact, Exact::Text(_)))
    }
}

impl Cell {
    pub fn text(text: impl AsRef<str>) -> Cell {
        Cell { shown: excerpt(text.as_ref()), exact: Exact::Text(text.as_ref().into()) }
    }

    /// For words of rulec's own, which are translated.
    pub fn phrase(english: impl std::fmt::Display) -> Cell {
        Cell::text(translated(english))
    }

    pub fn number(number: Option<f64>, show: impl Fn(f64) -> String) -> Cell {
        let finite = number.filter(|number| number.is_finite());
        finite.map_or_else(Cell::default, |number| Cell { shown: show(number), exact: Exact::Number(number) })
    }

    pub fn count(count: u64) -> Cell {
        Cell { shown: grouped(count), exact: Exact::Number(count as f64) }
    }

    pub fn integer(integer: Option<i64>) -> Cell {
        Cell::number(integer.map(|integer| integer as f64), |integer| integer.to_string())
    }

    pub fn share(part: u64, whole: u64) -> Cell {
        Cell::number(Some(part as f64 / whole.max(1) as f64), percent)
    }

    pub fn scalar(value: &Scalar) -> Cell {
        if let Scalar::Number(number) = value {
            Cell::integer(Some(*number))
        } else {
            Cell::text(value.to_string())
        }
    }

    /// Stands where a row can have no figure.
    pub fn dash() -> Cell {
        Cell { shown: "-".into(), exact: Exact::Blank }
    }

    /// An estimate without ends, which is what a single match gives, has no interval.
    pub fn interval(estimate: Option<Estimate>, show: impl Fn(f64) -> String) -> Cell {
        let Some(Estimate { low, high, .. }) = estimate else { return Cell::default() };
        let shown = match (low.is_finite(), high.is_finite()) {
            (true, true) => format!("{} to {}", show(low), show(high)),
            (true, false) => format!("{} or more", show(low)),
            (false, true) => format!("{} or less", show(high)),
            (false, false) => return Cell::default(),
        };
        Cell { shown: translated(shown), exact: Exact::Interval([low, high]) }
    }

    /// A share with half the width of its interval, as in `52.1% ± 3.0`.
    pub fn rate(estimate: Option<Estimate>) -> Cell {
        estimate.map_or_else(Cell::default, |estimate| {
            let reach = Some(50.0 * (estimate.high - estimate.low)).filter(|reach| reach.is_finite());
            let reach = reach.map(|reach| format!(" ± {reach:.1}")).unwrap_or_default();
            Cell { shown: percent(estimate.value) + &reach, exact: Exact::Estimate(estimate) }
        })
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn signed(elo: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{:+.1}", (elo * 10.0).round() / 10.0 + 0.0)
}

pub fn decimal(number: f64) -> String {
    format!("{number:.3}")
}

/// Cells for the value and for its interval.
pub fn with_interval(estimate: Option<Estimate>, show: fn(f64) -> String) -> [Cell; 2] {
    [Cell::number(estimate.map(|estimate| estimate.value), show), Cell::interval(estimate, show)]
}
