//! A table of a run's figures, and how a figure is written in one.

use super::summary::{Findings, Summary};
use crate::sim::statistics::estimate::Estimate;
use crate::text::excerpt;

pub struct Table {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The rows of every point, each after the values that the point has in the sweep.
    pub fn of_points(
        summary: &Summary,
        title: &str,
        header: &[&str],
        rows_of: impl Fn(&Findings) -> Vec<Vec<String>>,
    ) -> Table {
        let plan = &summary.results.plan;
        let rows = summary.points.iter().flat_map(|findings| {
            let swept = plan.swept(&findings.point.parameters);
            rows_of(findings)
                .into_iter()
                .map(move |row| swept.iter().chain(&row).map(|cell| excerpt(cell)).collect())
        });
        let header = plan.sweep.iter().map(|sweep| sweep.name.as_str()).chain(header.iter().copied());
        Table { title: excerpt(title), header: header.map(excerpt).collect(), rows: rows.collect() }
    }

    /// Whether a column is set flush right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_number =
            |cell: &String| cell.chars().next().is_none_or(|first| "0123456789+-".contains(first));
        self.rows.iter().filter_map(|row| row.get(column)).all(is_number)
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub fn signed(elo: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{:+.1}", (elo * 10.0).round() / 10.0 + 0.0).replace("inf", "∞")
}

/// Cells for the value and for its interval.
pub fn with_interval(estimate: Option<Estimate>, show: fn(f64) -> String) -> [String; 2] {
    estimate.map_or_else(Default::default, |Estimate { value, low, high }| {
        [show(value), format!("{} to {}", show(low), show(high))]
    })
}
