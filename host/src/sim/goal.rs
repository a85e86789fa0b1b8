//! What `tune` aims at, and what `--rank` sorts by: a figure of `--json`, and where it should be.

use serde::Serialize;
use serde_json::Value;

use super::output::table::{decimal, percent, signed};
use super::statistics::estimate::Estimate;
use crate::figures;
use crate::paths::parse_path;
use crate::text::excerpt;

/// Several goals are weighted so that missing each by this fraction of its target is equally bad. For a score near 50%,
/// that is 2 percentage points, which corresponds to [`ELO_TOLERANCE`].
const TOLERANCE: f64 = 0.04;
const ELO_TOLERANCE: f64 = 14.0;
/// A lead in Elo is capped here, because no run of a usual size can tell greater leads apart.
const MAX_ELO: f64 = 1200.0;
/// The figures that only a tournament has.
const OF_TOURNAMENT: [&str; 4] = ["ratings", "matrix", "meetings", "firstSeatByLevel"];
const STATISTICS: [&str; 11] =
    ["count", "mean", "sd", "se", "min", "p5", "p25", "median", "p75", "p95", "max"];

#[derive(Clone)]
pub struct Goal {
    pub typed: String,
    /// The figure's path. `None` is for a ladder, which reads the gap between each of `meta.opponents` and the next.
    path: Option<String>,
    pub aim: Aim,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Highest,
    Lowest,
    Near(f64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Share,
    Elo,
    Plain,
}

/// One figure that a goal is about.
#[derive(Clone, Serialize)]
pub struct Reading {
    pub figure: String,
    #[serde(skip)]
    pub unit: Unit,
    /// The figure's value. If the figure has no interval, the estimate's ends are infinite.
    pub estimate: Option<Estimate>,
}

impl Unit {
    pub fn shown(self) -> fn(f64) -> String {
        match self {
            Unit::Share => percent,
            Unit::Elo => signed,
            Unit::Plain => decimal,
        }
    }

    fn of(path: &str) -> Unit {
        let steps = Vec::from_iter(path.split('.'));
        let has = |names: &[&str]| steps.iter().any(|step| names.contains(step));
        match steps[0] {
            "collected" | "events" | "effects" => Unit::Plain,
            _ if has(&["elo", "fitted"]) => Unit::Elo,
            _ if has(&["score", "matrix", "winRates"]) || steps.iter().any(|step| step.ends_with("Rate")) => {
                Unit::Share
            }
            _ => Unit::Plain,
        }
    }
}

impl Goal {
    pub fn parse(text: &str) -> Result<Goal, String> {
        let (name, aim) = text.rsplit_once('=').map_or((text, None), |(name, aim)| (name, Some(aim.trim())));
        let aim = aim.map(|aim| match aim {
            "max" => Ok(Aim::Highest),
            "min" => Ok(Aim::Lowest),
            _ => figures::parse_number(aim).map(Aim::Near).ok_or("after = comes a number, max or min"),
        });
        let (path, aim) = match (name.trim(), aim.transpose()?) {
            ("fair", None) => (Some("firstSeat.score".into()), Aim::Near(0.5)),
            ("strongest", None) => (Some("score".into()), Aim::Highest),
            ("fair" | "strongest", Some(_)) => return Err(format!("`{name}` takes no value")),
            ("ladder", None) => return Err("say how far apart the CPUs should be, as in ladder=200".into()),
            ("ladder", Some(aim)) => (None, aim),
            ("ticks", aim) => (Some("lengths".into()), aim.unwrap_or(Aim::Highest)),
            (path, aim) => (Some(parse_path(path)?), aim.unwrap_or(Aim::Highest)),
        };
        match aim {
            Aim::Near(share)
                if path.as_deref().map(Unit::of) == Some(Unit::Share) && !(0.0..=1.0).contains(&share) =>
            {
                Err("that figure is a share, so write it as 0.55 or as 55%".into())
            }
            _ => Ok(Goal { typed: text.into(), path, aim }),
        }
    }

    fn first_step(&self) -> Option<&str> {
        self.path.as_deref()?.split('.').next()
    }

    pub fn needs_tournament(&self) -> bool {
        self.first_step().is_none_or(|step| OF_TOURNAMENT.contains(&step))
    }

    pub fn needs_mirrors(&self) -> bool {
        self.first_step() == Some("firstSeatByLevel")
    }

    /// Whether it is about `--p1` against `--p2`.
    pub fn is_about_sides(&self) -> bool {
        matches!(self.first_step(), Some("score" | "elo" | "sides" | "pairs"))
    }

    pub fn is_about_first_seat(&self) -> bool {
        self.first_step() == Some("firstSeat")
    }

    pub fn needs_effects(&self) -> bool {
        matches!(self.first_step(), Some("effects" | "events"))
    }

    /// The path that `--collect` must be given for this goal's figure to exist.
    pub fn collected(&self) -> Option<&str> {
        let path = self.path.as_deref()?.strip_prefix("collected.")?;
        let path = path.split_once(".values.").map_or(path, |(path, _)| path);
        Some(
            path.rsplit_once('.')
                .filter(|(_, last)| STATISTICS.contains(last))
                .map_or(path, |(path, _)| path),
        )
    }

    /// The name that `--events` must be given for this goal's figure to exist.
    pub fn event(&self) -> Option<&str> {
        self.path.as_deref()?.strip_prefix("events.")?.split('.').next()
    }

    /// `figures` are those of one point.
    pub fn read(&self, figures: &Value) -> Result<Vec<Reading>, String> {
        let Some(path) = &self.path else { return read_ladder(figures) };
        let (figure, unit) = (figures::find(figures, path)?, Unit::of(path));
        let headline = figures::headline(figure);
        if !headline.is_number() && !headline.is_null() {
            return Err(format!("`{}` is not a number{}", excerpt(path), figures::parts(headline)));
        }
        let estimate = estimate_in(figure, figures)
            .map(|it| if unit == Unit::Elo && path.contains("elo") { bounded(it) } else { it });
        Ok(vec![Reading { figure: path.clone(), unit, estimate }])
    }

    /// How badly a value misses the goal. `size` is the figure's usual size among the candidates.
    fn loss(&self, value: f64, unit: Unit, size: f64) -> f64 {
        let tolerance = |size: f64| match unit {
            Unit::Elo => ELO_TOLERANCE,
            Unit::Share => TOLERANCE / 2.0,
            Unit::Plain => TOLERANCE * if size == 0.0 { 1.0 } else { size.abs() },
        };
        match self.aim {
            Aim::Highest => -value / tolerance(size),
            Aim::Lowest => value / tolerance(size),
            Aim::Near(target) => ((value - target) / tolerance(target)).powi(2),
        }
    }
}

fn bounded(elo: Estimate) -> Estimate {
    let end = |end: f64| if end.abs() < 9999.0 { end } else { end * f64::INFINITY };
    let value = elo.value.clamp(-MAX_ELO, MAX_ELO);
    Estimate { value, low: end(elo.low).min(value), high: end(elo.high).max(value) }
}

/// Reads an estimate, the mean of a distribution, or a bare number. `figures` are all those of its point.
pub fn estimate_in(figure: &Value, figures: &Value) -> Option<Estimate> {
    let (value, part) = (figures::headline(figure).as_f64()?, |name: &str| figure.get(name)?.as_f64());
    let of_mean = || {
        // The two matches of a seed, and all events in them, are not independent. So at most one observation is counted
        // for each seed.
        let observations = part("count")?.min(figures["seeds"].as_f64()?);
        (observations >= 30.0).then_some(Estimate::around(value, part("sd")? / observations.sqrt()))
    };
    let ends = part("low").zip(part("high")).map(|(low, high)| Estimate { value, low, high });
    Some(
        ends.or_else(of_mean)
            .unwrap_or(Estimate::without_ends(value))
            .unless_fixed(figures["seedMatters"].as_bool()),
    )
}

fn read_ladder(figures: &Value) -> Result<Vec<Reading>, String> {
    let ratings = figures["ratings"].as_array().ok_or("only a tournament has a ladder")?;
    let step = |two: &[Value]| {
        let [lower, upper] = [&two[0], &two[1]].map(|rating| estimate_in(&rating["fitted"], figures));
        // The two ratings depend on each other, so this is the widest that the interval can be.
        let gap = |(lower, upper): (Estimate, Estimate)| Estimate {
            value: upper.value - lower.value,
            low: upper.low - lower.high,
            high: upper.high - lower.low,
        };
        let seat = |rating: &Value| rating["seat"].as_str().unwrap_or_default().to_owned();
        Reading {
            figure: format!("{} over {}", seat(&two[1]), seat(&two[0])),
            unit: Unit::Elo,
            estimate: lower.zip(upper).map(gap),
        }
    };
    Ok(ratings.windows(2).map(step).collect())
}

/// Returns the indexes of the candidates, the best first. Each candidate has, for each goal, the figures that the goal
/// reads. Candidates with errors come last, and just before them come those that lack a figure. It fails, with the goal
/// and the cause, only if no candidate has some goal's figure.
///
/// Those with errors come last, and before them those that lack a figure. It fails, with the goal and the cause,
/// only if no candidate has some goal's figure.
pub fn rank<'flags>(
    goals: &[&'flags Goal],
    candidates: &[Vec<&Value>],
) -> Result<Vec<usize>, (&'flags Goal, String)> {
    let mut losses = vec![0.0; candidates.len()];
    for (number, &goal) in goals.iter().enumerate() {
        let readings = Vec::from_iter(candidates.iter().map(|figures| goal.read(figures[number])));
        if let Some(Err(cause)) = readings.first().filter(|_| readings.iter().all(Result::is_err)) {
            return Err((goal, cause.clone()));
        }
        let sizes =
            readings.iter().flatten().flatten().filter_map(|reading| Some(reading.estimate?.value.abs()));
        let size = sizes.clone().sum::<f64>() / sizes.count().max(1) as f64;
        for (loss, readings) in losses.iter_mut().zip(readings) {
            let of = |it: Reading| {
                it.estimate.map_or(f64::INFINITY, |estimate| goal.loss(estimate.value, it.unit, size))
            };
            *loss += readings.map_or(f64::INFINITY, |readings| readings.into_iter().map(of).sum());
        }
    }
    let is_about_errors = goals.iter().any(|goal| matches!(goal.first_step(), Some("errors" | "errorRate")));
    let has_errors =
        |place: usize| !is_about_errors && candidates[place].iter().any(|figures| figures["errors"] != 0);
    let mut order = Vec::from_iter(0..candidates.len());
    order.sort_by(|&one, &other| {
        has_errors(one).cmp(&has_errors(other)).then(losses[one].total_cmp(&losses[other]))
    });
    Ok(order)
}
