//! Sorts estimates into the series and rows of charts.

use super::plot::{Chart, Dot, MAX_SERIES, Series, Shape};
use crate::sim::output::summary::Distribution;
use crate::sim::statistics::estimate::Estimate;
use crate::sim::values::Scalar;

/// The most charts of one kind. The tables still have everything.
pub const MAX_CHARTS: usize = 16;
const MAX_ROWS: usize = 40;
/// A mean of fewer values is marked as unsure.
const LEAST_OBSERVATIONS: u64 = 5;

#[derive(Clone, Copy)]
pub struct Plotted {
    pub estimate: Estimate,
    pub is_unsure: bool,
}

pub struct Mark {
    pub series: String,
    /// Its value on the axis, which has room for it even if there is nothing to plot.
    pub at: Scalar,
    pub plotted: Option<Plotted>,
}

impl Plotted {
    /// An estimate without ends comes from a single match.
    pub fn new(estimate: Estimate) -> Plotted {
        let is_unsure = !estimate.low.is_finite() || !estimate.high.is_finite();
        if is_unsure {
            Plotted { is_unsure, ..Plotted::exactly(estimate.value) }
        } else {
            Plotted { estimate, is_unsure }
        }
    }

    pub fn exactly(value: f64) -> Plotted {
        Plotted { estimate: Estimate::around(value, 0.0), is_unsure: false }
    }

    pub fn percent(share: Estimate) -> Plotted {
        Plotted::new(share.map(|share| 100.0 * share))
    }

    pub fn mean(distribution: &Distribution) -> Option<Plotted> {
        let Distribution { mean, se, count, .. } = *distribution;
        let is_unsure = se.is_none() || count < LEAST_OBSERVATIONS;
        Some(Plotted { estimate: Estimate::around(mean?, se.unwrap_or(0.0)), is_unsure })
    }

    pub fn unsure_if(self, has_cause: bool) -> Plotted {
        Plotted { is_unsure: self.is_unsure || has_cause, ..self }
    }
}

impl Mark {
    pub fn row(label: &str, plotted: Option<Plotted>) -> Mark {
        Mark { series: String::new(), at: Scalar::Text(label.into()), plotted }
    }
}

/// Draws lines if the axis has numbers, and rows otherwise. It makes several charts if there are more series than
/// colours. A title that contains ", %" marks a chart of percentages.
pub fn chart(title: &str, axis: &str, marks: impl Iterator<Item = Mark>) -> Vec<Chart> {
    let marks = Vec::from_iter(marks);
    let is_numeric = marks.iter().all(|mark| matches!(mark.at, Scalar::Number(_)));
    let (mut series, mut labels) = (Vec::<Series>::new(), Vec::new());
    for Mark { series: name, at, plotted } in marks {
        let place = match at {
            Scalar::Number(number) if is_numeric => number as f64,
            _ => match place_of(&mut labels, MAX_ROWS, |label| *label == at, || at.clone()) {
                Some(place) => place as f64,
                None => continue,
            },
        };
        let new = || Series { name: name.clone(), dots: Vec::new() };
        let Some(own) = place_of(&mut series, MAX_CHARTS * MAX_SERIES, |series| series.name == name, new)
        else {
            continue;
        };
        series[own].dots.push(Dot { place, plotted });
    }
    let is_percent = title.contains(", %");
    let title =
        if labels.len() == MAX_ROWS { format!("{title} (at most {MAX_ROWS} rows)") } else { title.into() };
    let labels: Vec<_> = labels.iter().map(Scalar::to_string).collect();
    let count = series.len().div_ceil(MAX_SERIES);
    let (size, mut series) = (series.len().div_ceil(count.max(1)), series.into_iter());
    let part = |number| {
        let series = series.by_ref().take(size).collect();
        let shape =
            if is_numeric { Shape::Lines(axis.into(), series) } else { Shape::Rows(labels.clone(), series) };
        Chart {
            title: if count > 1 { format!("{title} ({number} of {count})") } else { title.clone() },
            shape,
            is_percent,
        }
    };
    (1..=count).map(part).collect()
}

/// Adds the item if it is new and there is room.
fn place_of<Item>(
    items: &mut Vec<Item>,
    room: usize,
    is_it: impl Fn(&Item) -> bool,
    new: impl FnOnce() -> Item,
) -> Option<usize> {
    items.iter().position(is_it).or_else(|| {
        (items.len() < room).then(|| {
            items.push(new());
            items.len() - 1
        })
    })
}
