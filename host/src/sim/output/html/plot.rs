//! Draws a chart as SVG.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;
use unicode_width::UnicodeWidthChar;

use super::marks::Plotted;
use crate::sim::statistics::estimate::Estimate;
use crate::sim::statistics::spread::{Spread, rounded};
use crate::text::excerpt;

/// Okabe and Ito's palette, whose colours colour-blind readers can tell apart.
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
/// About as wide as a phone's screen, so that the text keeps its size there.
const WIDTH: u32 = 360;
const HEIGHT: u32 = 250;
const FONT: (&str, u32) = ("sans-serif", 17);
const LINE_HEIGHT: u32 = 17;
/// The longest line of a label, in half-width characters.
const MAX_LINE_WIDTH: usize = 42;
/// What one series takes of a row's height.
const WHISKER_HEIGHT: u32 = 11;
const AXIS_HEIGHT: u32 = 28;
const LEAST_PERCENT_SPAN: f64 = 10.0;
const MAX_BARS: i64 = 60;

pub struct Chart {
    pub title: String,
    pub shape: Shape,
    pub is_percent: bool,
}

pub enum Shape {
    /// Estimates over the numbers of a named axis.
    Lines(String, Vec<Series>),
    /// Estimates in named rows, whose places are numbered from 0.
    Rows(Vec<String>, Vec<Series>),
    /// The bars of a histogram, each with its range and its share in percent.
    Bars(Vec<(Range<f64>, f64)>),
}

pub struct Series {
    pub name: String,
    pub dots: Vec<Dot>,
}

#[derive(Clone, Copy)]
pub struct Dot {
    /// The position along the axis.
    pub place: f64,
    pub plotted: Option<Plotted>,
}

type Canvas<'svg> = DrawingArea<SVGBackend<'svg>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

impl Chart {
    pub fn histogram(title: String, spread: &Spread) -> Chart {
        let (least, most) = (rounded(spread.min.unwrap_or(0)), spread.max.unwrap_or(0));
        // A bar's width is a multiple of the values' common step, so that every bar covers equally many possible
        // values.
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
        Chart { title, shape: Shape::Bars(bars), is_percent: false }
    }

    fn series(&self) -> &[Series] {
        match &self.shape {
            Shape::Lines(_, series) | Shape::Rows(_, series) => series,
            Shape::Bars(_) => &[],
        }
    }

    fn plotted(&self) -> impl Iterator<Item = Plotted> {
        self.series().iter().flat_map(|series| &series.dots).filter_map(|dot| dot.plotted)
    }

    pub fn has_unsure_marks(&self) -> bool {
        self.plotted().any(|plotted| plotted.is_unsure)
    }

    /// The range that the axis needs for the estimates. Percentages get extra room, so that a tiny difference does not
    /// look like a large one.
    fn span_of_estimates(&self) -> Range<f64> {
        let ends = || self.plotted().flat_map(|plotted| [plotted.estimate.low, plotted.estimate.high]);
        let Range { start, end } = span(ends());
        let lowest = ((start + end - LEAST_PERCENT_SPAN) / 2.0).clamp(0.0, 100.0 - LEAST_PERCENT_SPAN);
        span(ends().chain([lowest, lowest + LEAST_PERCENT_SPAN].into_iter().filter(|_| self.is_percent)))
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
            _ if self.plotted().next().is_none() => return Ok(None),
            Shape::Rows(labels, series) => {
                labels.iter().map(|label| row_height(label, series)).sum::<u32>() + AXIS_HEIGHT
            }
            _ => HEIGHT,
        };
        let mut svg = String::new();
        let canvas = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        let drawn = match &self.shape {
            Shape::Lines(axis, series) => draw_lines(&canvas, axis, series, self.span_of_estimates()),
            Shape::Rows(labels, series) => draw_rows(&canvas, labels, series, self.span_of_estimates()),
            Shape::Bars(bars) => draw_bars(&canvas, bars),
        };
        drawn.and_then(|()| canvas.present()).map_err(io::Error::other)?;
        drop(canvas);
        Ok(Some(svg))
    }
}

fn common_divisor(one: i64, other: i64) -> i64 {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

/// A range that is a little wider than the values need.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let margin = if high > low { (high - low) * 0.05 } else { 1.0 };
    // Floating point must be able to step from one tick to the next.
    let margin = margin.max(low.abs().max(high.abs()) * 1e-9);
    low - margin..high + margin
}

fn tick_label(value: &f64) -> String {
    if value.abs() >= 1e7 { format!("{value:.2e}") } else { ((value * 1e6).round() / 1e6 + 0.0).to_string() }
}

/// For an axis of integers.
fn whole_tick_label(value: &f64) -> String {
    if (value - value.round()).abs() < 1e-6 { tick_label(value) } else { String::new() }
}

/// Wraps text into lines that fit the chart. The plotting library escapes them.
fn wrapped(text: &str) -> Vec<String> {
    let (mut lines, mut line, mut width) = (Vec::new(), String::new(), 0);
    for character in excerpt(text).chars() {
        width += character.width().unwrap_or(0);
        if width > MAX_LINE_WIDTH {
            lines.push(std::mem::take(&mut line));
            width = character.width().unwrap_or(0);
        }
        line.push(character);
    }
    lines.push(line);
    lines
}

/// A row has its label above its whiskers.
fn row_height(label: &str, series: &[Series]) -> u32 {
    LINE_HEIGHT * wrapped(label).len() as u32 + WHISKER_HEIGHT * (series.len() as u32 + 1)
}

type Plane<'canvas, 'svg> = ChartContext<
    'canvas,
    SVGBackend<'svg>,
    Cartesian2d<plotters::coord::types::RangedCoordf64, plotters::coord::types::RangedCoordf64>,
>;

/// Draws the axes of a chart whose x values are integers and whose y values are any numbers.
fn plane<'canvas, 'svg>(
    canvas: &'canvas Canvas<'svg>,
    [across, upward]: [Range<f64>; 2],
    names: [&str; 2],
) -> Result<Plane<'canvas, 'svg>, DrawingAreaErrorKind<io::Error>> {
    let mut frame = ChartBuilder::on(canvas);
    frame
        .margin(8)
        .margin_right(16)
        .x_label_area_size(if names[0].is_empty() { 24 } else { 44 })
        .y_label_area_size(if names[1].is_empty() { 44 } else { 56 });
    let mut plane = frame.build_cartesian_2d(across, upward)?;
    let mut mesh = plane.configure_mesh();
    mesh.x_labels(7).y_labels(7).max_light_lines(0).disable_x_mesh().bold_line_style(BLACK.mix(0.1));
    mesh.label_style(FONT).x_label_formatter(&whole_tick_label).y_label_formatter(&tick_label);
    mesh.x_desc(wrapped(names[0]).swap_remove(0)).y_desc(names[1]).draw()?;
    Ok(plane)
}

/// Draws a whisker between two pixels, and a dot on it that is hollow if it is unsure.
fn draw_dot(
    canvas: &Canvas,
    [low, centre, high]: [(i32, i32); 3],
    is_unsure: bool,
    colour: RGBColor,
) -> Drawn {
    canvas.draw(&PathElement::new([low, high], colour))?;
    canvas.draw(&Circle::new(centre, 3, if is_unsure { WHITE.filled() } else { colour.filled() }))?;
    if is_unsure { canvas.draw(&Circle::new(centre, 3, colour)) } else { Ok(()) }
}

fn draw_lines(canvas: &Canvas, axis: &str, series: &[Series], upward: Range<f64>) -> Drawn {
    let across = span(series.iter().flat_map(|series| &series.dots).map(|dot| dot.place));
    let plane = plane(canvas, [across, upward], [axis, ""])?;
    let columns = BTreeSet::from_iter(
        series.iter().flat_map(|it| &it.dots).map(|dot| plane.backend_coord(&(dot.place, 0.0)).0),
    );
    let gap = columns
        .iter()
        .zip(columns.iter().skip(1))
        .map(|(left, right)| right - left)
        .min()
        .unwrap_or(i32::MAX);
    let spacing = (f64::from(gap) / 2.0 / series.len() as f64).min(4.0);
    for (number, (Series { dots, .. }, colour)) in series.iter().zip(COLOURS).enumerate() {
        // Series stand a little apart, so that equal ones do not hide each other, but never near the next place.
        let shift = (spacing * (number as f64 + 0.5 - series.len() as f64 / 2.0)).round() as i32;
        let pixel = |place, value| {
            let (x, y) = plane.backend_coord(&(place, value));
            (x + shift, y)
        };
        let mut dots = dots.clone();
        dots.sort_by(|one, other| one.place.total_cmp(&other.place));
        for unbroken in dots.split(|dot| dot.plotted.is_none()) {
            let line = unbroken.iter().filter_map(|dot| Some(pixel(dot.place, dot.plotted?.estimate.value)));
            canvas.draw(&PathElement::new(Vec::from_iter(line), colour.stroke_width(2)))?;
        }
        for Dot { place, plotted } in dots {
            let Some(Plotted { estimate: Estimate { value, low, high }, is_unsure }) = plotted else {
                continue;
            };
            draw_dot(canvas, [low, value, high].map(|value| pixel(place, value)), is_unsure, colour)?;
        }
    }
    Ok(())
}

fn draw_rows(canvas: &Canvas, labels: &[String], series: &[Series], across: Range<f64>) -> Drawn {
    let mut frame = ChartBuilder::on(canvas);
    frame.margin_left(16).margin_right(16).x_label_area_size(AXIS_HEIGHT);
    let mut plane = frame.build_cartesian_2d(across, 0.0..1.0)?;
    let mut mesh = plane.configure_mesh();
    mesh.x_labels(7).max_light_lines(0).disable_y_mesh().bold_line_style(BLACK.mix(0.1));
    mesh.label_style(FONT).x_label_formatter(&tick_label).draw()?;
    let mut top = 0;
    for (row, label) in labels.iter().enumerate() {
        let mut y = top + 2;
        for line in wrapped(label) {
            canvas.draw(&Text::new(line, (2, y as i32), FONT))?;
            y += LINE_HEIGHT;
        }
        for (Series { dots, .. }, colour) in series.iter().zip(COLOURS) {
            let pixel = |value| (plane.backend_coord(&(value, 0.0)).0, (y + WHISKER_HEIGHT / 2) as i32);
            for Plotted { estimate, is_unsure } in
                dots.iter().filter(|dot| dot.place == row as f64).filter_map(|dot| dot.plotted)
            {
                draw_dot(
                    canvas,
                    [estimate.low, estimate.value, estimate.high].map(pixel),
                    is_unsure,
                    colour,
                )?;
            }
            y += WHISKER_HEIGHT;
        }
        top += row_height(label, series);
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
