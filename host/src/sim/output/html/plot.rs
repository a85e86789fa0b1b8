//! Draws a chart as SVG.

use std::io;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::sim::statistics::estimate::Estimate;
use crate::sim::statistics::spread::{Spread, rounded};
use crate::text::printable;

/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
pub const MAX_SERIES: usize = COLOURS.len();
const WIDTH: u32 = 560;
const HEIGHT: u32 = 300;
const FONT: (&str, u32) = ("sans-serif", 16);
/// Of a half-width character, in pixels.
const CHARACTER_WIDTH: usize = 7;
const MAX_LABEL_WIDTH: usize = 30;
const MAX_BARS: i64 = 60;

pub struct Chart {
    pub title: String,
    pub shape: Shape,
}

pub enum Shape {
    /// Estimates over the numbers of a named axis.
    Lines(String, Vec<Series>),
    /// Estimates in named rows, whose places are numbered from 0.
    Rows(Vec<String>, Vec<Series>),
    /// Each has its ends, and its share in percent.
    Bars(Vec<(Range<f64>, f64)>),
}

pub struct Series {
    pub name: String,
    /// Each has its place on the axis.
    pub marks: Vec<(f64, Estimate)>,
}

type Canvas<'svg> = DrawingArea<SVGBackend<'svg>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

impl Shape {
    pub fn histogram(spread: &Spread) -> Shape {
        let (least, most) = (rounded(spread.min.unwrap_or(0)), spread.max.unwrap_or(0));
        // Bars as wide as a multiple of the values' common step all span equally many of them.
        let step = spread.histogram.keys().fold(0, |step, value| common_divisor(step, value - least)).max(1);
        let width = ((most - least) / step / MAX_BARS + 1) * step;
        let mut bars: Vec<(Range<f64>, f64)> = Vec::new();
        for (&value, &count) in &spread.histogram {
            let start = (least + (value - least) / width * width) as f64 - step as f64 / 2.0;
            let share = 100.0 * count as f64 / spread.moments.count as f64;
            match bars.last_mut().filter(|(ends, _)| ends.start == start) {
                Some((_, sum)) => *sum += share,
                None => bars.push((start..start + width as f64, share)),
            }
        }
        Shape::Bars(bars)
    }
}

fn common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

impl Chart {
    fn series(&self) -> &[Series] {
        match &self.shape {
            Shape::Lines(_, series) | Shape::Rows(_, series) => series,
            Shape::Bars(_) => &[],
        }
    }

    /// The names of the series, with their colours in CSS.
    pub fn legend(&self) -> impl Iterator<Item = (&str, String)> {
        let named = self.series().iter().zip(COLOURS).filter(|(series, _)| !series.name.is_empty());
        named.map(|(series, RGBColor(red, green, blue))| {
            (series.name.as_str(), format!("rgb({red},{green},{blue})"))
        })
    }

    /// `None` if there is nothing to draw.
    pub fn svg(&self) -> io::Result<Option<String>> {
        let height = match &self.shape {
            Shape::Bars(bars) if !bars.is_empty() => HEIGHT,
            _ if self.series().iter().all(|series| series.marks.is_empty()) => return Ok(None),
            Shape::Rows(labels, _) => 50 + 32 * labels.len() as u32,
            _ => HEIGHT,
        };
        let mut svg = String::new();
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        let drawn = match &self.shape {
            Shape::Lines(axis, series) => draw_lines(&canvas, axis, series),
            Shape::Rows(labels, series) => draw_rows(&canvas, labels, series),
            Shape::Bars(bars) => draw_bars(&canvas, bars),
        };
        drawn.and_then(|()| canvas.present()).map_err(io::Error::other)?;
        drop(canvas);
        Ok(Some(svg))
    }
}

/// A little more than the values need.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let margin = if high > low { (high - low) * 0.05 } else { 1.0 };
    // Floating point must be able to step from one tick to the next.
    let margin = margin.max(low.abs().max(high.abs()) * 1e-9);
    low - margin..high + margin
}

fn span_of_estimates(series: &[Series]) -> Range<f64> {
    span(
        series
            .iter()
            .flat_map(|series| &series.marks)
            .flat_map(|(_, estimate)| [estimate.low, estimate.high]),
    )
}

fn tick_label(value: &f64) -> String {
    if value.abs() >= 1e7 { format!("{value:.2e}") } else { ((value * 1e6).round() / 1e6 + 0.0).to_string() }
}

/// For an axis of integers.
fn whole_tick_label(value: &f64) -> String {
    if (value - value.round()).abs() < 1e-6 { tick_label(value) } else { String::new() }
}

/// Short enough for an axis. The library escapes it.
fn axis_label(text: &str) -> String {
    let (text, mut width) = (printable(text), 0);
    let fits = |character: &char| {
        width += character.width().unwrap_or(0);
        width <= MAX_LABEL_WIDTH
    };
    let label: String = text.chars().take_while(fits).collect();
    if label.len() < text.len() { label + "…" } else { label }
}

type Plane<'canvas, 'svg> = ChartContext<
    'canvas,
    SVGBackend<'svg>,
    Cartesian2d<plotters::coord::types::RangedCoordf64, plotters::coord::types::RangedCoordf64>,
>;

/// Axes for integers across and anything upward.
fn plane<'canvas, 'svg>(
    canvas: &'canvas Canvas<'svg>,
    [across, upward]: [Range<f64>; 2],
    names: [&str; 2],
) -> Result<Plane<'canvas, 'svg>, DrawingAreaErrorKind<io::Error>> {
    let mut frame = ChartBuilder::on(canvas);
    frame.margin(12).x_label_area_size(if names[0].is_empty() { 24 } else { 44 }).y_label_area_size(60);
    let mut plane = frame.build_cartesian_2d(across, upward)?;
    let mut mesh = plane.configure_mesh();
    mesh.x_labels(10).y_labels(7).max_light_lines(0).disable_x_mesh().bold_line_style(BLACK.mix(0.1));
    mesh.label_style(FONT).x_label_formatter(&whole_tick_label).y_label_formatter(&tick_label);
    mesh.x_desc(axis_label(names[0])).y_desc(names[1]).draw()?;
    Ok(plane)
}

fn draw_lines(canvas: &Canvas, axis: &str, series: &[Series]) -> Drawn {
    let across = span(series.iter().flat_map(|series| &series.marks).map(|&(place, _)| place));
    let mut plane = plane(canvas, [across, span_of_estimates(series)], [axis, ""])?;
    for (Series { marks, .. }, colour) in series.iter().zip(COLOURS) {
        let mut line: Vec<_> = marks.iter().map(|&(place, estimate)| (place, estimate.value)).collect();
        line.sort_by(|one, other| one.0.total_cmp(&other.0));
        let whiskers = marks.iter().map(|&(place, Estimate { low, high, .. })| [(place, low), (place, high)]);
        plane.draw_series(whiskers.map(|ends| PathElement::new(ends, colour)))?;
        plane.draw_series(line.iter().map(|&centre| Circle::new(centre, 3, colour.filled())))?;
        plane.draw_series([PathElement::new(line, colour.stroke_width(2))])?;
    }
    Ok(())
}

fn draw_rows(canvas: &Canvas, labels: &[String], series: &[Series]) -> Drawn {
    let labels: Vec<_> = labels.iter().map(|label| axis_label(label)).collect();
    let widest = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    let mut frame = ChartBuilder::on(canvas);
    frame.margin(12).x_label_area_size(24).y_label_area_size((widest * CHARACTER_WIDTH + 12) as u32);
    // The first row is at the top.
    let mut plane = frame.build_cartesian_2d(span_of_estimates(series), 0.5 - labels.len() as f64..0.5)?;
    let row_label = |height: &f64| {
        let label = labels.get(-height.round() as usize).filter(|_| (height - height.round()).abs() < 1e-6);
        label.cloned().unwrap_or_default()
    };
    let mut mesh = plane.configure_mesh();
    mesh.x_labels(7)
        .y_labels(labels.len() + 1)
        .max_light_lines(0)
        .disable_y_mesh()
        .bold_line_style(BLACK.mix(0.1));
    mesh.label_style(FONT).x_label_formatter(&tick_label).y_label_formatter(&row_label).draw()?;
    for (number, (Series { marks, .. }, colour)) in series.iter().zip(COLOURS).enumerate() {
        let shift = 0.5 * ((number as f64 + 0.5) / series.len() as f64 - 0.5);
        for &(place, Estimate { value, low, high }) in marks {
            let height = -place - shift;
            plane.draw_series([PathElement::new([(low, height), (high, height)], colour.stroke_width(2))])?;
            plane.draw_series([Circle::new((value, height), 4, colour.filled())])?;
        }
    }
    Ok(())
}

fn draw_bars(canvas: &Canvas, bars: &[(Range<f64>, f64)]) -> Drawn {
    let across = span(bars.iter().flat_map(|(ends, _)| [ends.start, ends.end]));
    let upward = 0.0..bars.iter().fold(0.0, |tallest, &(_, share)| share.max(tallest)) * 1.05;
    let bars = bars.iter().map(|(ends, share)| {
        let mut bar = Rectangle::new([(ends.start, 0.0), (ends.end, *share)], COLOURS[0].filled());
        bar.set_margin(0, 0, 0, 1);
        bar
    });
    plane(canvas, [across, upward], ["", "%"])?.draw_series(bars).map(drop)
}
