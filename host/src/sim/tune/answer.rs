//! What `tune` has found, and how it held on fresh seeds.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::locale::translated;
use crate::sim::goal::{Aim, Goal, Reading, Unit};
use crate::sim::output::table::{Cell, INTERVAL, Table, with_interval};
use crate::sim::statistics::difference;
use crate::sim::statistics::estimate::Estimate;
use crate::sim::values::Scalar;
use crate::text::{counted, grouped};

/// With `--json` it is printed as it is here.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer<'run> {
    /// The values of the varied constants.
    pub parameters: BTreeMap<&'run str, Scalar>,
    /// The `--set` flags, for a POSIX shell.
    pub flags: String,
    pub goals: Vec<Verdict<'run>>,
    /// Whether every goal is shown to be met.
    pub met: bool,
    /// The figures of the confirming run, as `sim --json` gives them. An interrupted search has none.
    pub confirmation: Option<Value>,
    /// The first seed of that run, as a string.
    pub seed: String,
    pub rounds: u64,
    pub candidates: usize,
    /// How many matches the search has played.
    pub matches: u64,
    pub interrupted: bool,
    pub seconds: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict<'run> {
    goal: &'run str,
    figure: String,
    #[serde(skip)]
    unit: Unit,
    #[serde(skip)]
    aim: Aim,
    as_written: Option<Estimate>,
    tuned: Option<Estimate>,
    /// For a goal with a target, whether the interval contains it. Otherwise, whether the result is clearly better than
    /// the game as written. `None` if there is no interval.
    pub met: Option<bool>,
}

impl<'run> Verdict<'run> {
    /// One for each figure of the goal.
    pub fn of(goal: &'run Goal, as_written: Option<&Value>, tuned: &Value) -> Vec<Verdict<'run>> {
        let mut earlier =
            as_written.and_then(|figures| goal.read(figures).ok()).unwrap_or_default().into_iter();
        let verdict = |Reading { figure, unit, estimate: tuned }| {
            let as_written = earlier.next().and_then(|reading| reading.estimate);
            let has_ends = |estimate: &Estimate| estimate.low.is_finite() || estimate.high.is_finite();
            let gain = as_written
                .zip(tuned)
                .map(|(before, after)| difference::between(before, after))
                .filter(has_ends);
            let met = match goal.aim {
                Aim::Near(target) => tuned.filter(has_ends).map(|it| (it.low..=it.high).contains(&target)),
                Aim::Highest => gain.map(|gain| gain.low > 0.0),
                Aim::Lowest => gain.map(|gain| gain.high < 0.0),
            };
            Verdict { goal: &goal.typed, figure, unit, aim: goal.aim, as_written, tuned, met }
        };
        let missing = || vec![Reading { figure: String::new(), unit: Unit::Plain, estimate: None }];
        goal.read(tuned).unwrap_or_else(|_| missing()).into_iter().map(verdict).collect()
    }

    fn row(&self) -> Vec<Cell> {
        let show = self.unit.shown();
        let verdict = match (self.aim, self.met, self.tuned) {
            (_, _, None) => "no value".into(),
            (_, None, _) => "no interval".into(),
            (Aim::Near(_), Some(true), _) => "the interval holds the target".into(),
            (Aim::Near(target), Some(false), Some(tuned)) => {
                format!("misses by {}", show((tuned.value - target).abs()).trim_start_matches('+'))
            }
            (_, Some(true), _) => "better than as written".into(),
            (_, Some(false), _) => "not shown to be better".into(),
        };
        let [as_written, tuned] = [self.as_written, self.tuned].map(|estimate| with_interval(estimate, show));
        [
            &[Cell::text(self.goal), Cell::text(&self.figure)],
            &as_written[..],
            &tuned,
            &[Cell::phrase(verdict)],
        ]
        .concat()
    }
}

impl Answer<'_> {
    /// `size` is how many combinations there are.
    pub fn headline(&self, size: u64) -> String {
        let all = if size == u64::MAX { "countless".into() } else { grouped(size) };
        let (tried, rounds, matches) =
            (grouped(self.candidates as u64), counted(self.rounds, "round"), counted(self.matches, "match"));
        translated(format_args!(
            "Tried {tried} of {all} combinations in {rounds}: {matches} in {:.3} s",
            self.seconds
        ))
    }

    pub fn table(&self, seeds: u64) -> Table {
        let title =
            format!("On {} that the search has not seen, from seed {}", counted(seeds, "seed"), self.seed);
        let header = ["goal", "figure", "as written", INTERVAL, "tuned", INTERVAL, "verdict"];
        Table::new("goals", &title, &header.map(translated), self.goals.iter().map(Verdict::row).collect())
            .without_blank_columns()
    }
}
