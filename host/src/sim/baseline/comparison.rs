//! How a run's figures differ from its baseline's, and which of the differences are beyond chance.

use serde::Serialize;
use serde_json::Value;

use super::Baseline;
use crate::figures;
use crate::locale::translated;
use crate::sim::goal::{Unit, estimate_in};
use crate::sim::output::summary::{Contest, Findings, figures_of};
use crate::sim::output::table::{Cell, INTERVAL, Table, with_interval};
use crate::sim::plan::Plan;
use crate::sim::statistics::difference;
use crate::sim::statistics::estimate::{Estimate, Sample};
use crate::text::counted;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    file: String,
    /// How many differences are beyond chance.
    changed: usize,
    #[serde(serialize_with = "by_path")]
    figures: Vec<Change>,
    #[serde(skip)]
    pub notes: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    #[serde(skip)]
    subject: Subject,
    before: f64,
    after: f64,
    difference: Estimate,
    /// `None` if either run has too few distinct matches to tell.
    beyond_chance: Option<bool>,
}

/// A figure that is worth comparing.
struct Subject {
    path: String,
    label: String,
    unit: Unit,
}

fn by_path<S: serde::Serializer>(changes: &[Change], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(changes.iter().map(|change| (&change.subject.path, change)))
}

impl Baseline {
    pub fn compare(&self, findings: &Findings, plan: &Plan) -> Comparison {
        let now = figures_of(findings);
        let change = |subject: Subject| {
            let (before, after) = (read(&self.figures, &subject.path)?, read(&now, &subject.path)?);
            let difference = difference::between(before, after);
            Some(Change {
                subject,
                before: before.value,
                after: after.value,
                difference,
                beyond_chance: None,
            })
        };
        let subjects = subjects(findings);
        let count = subjects.len();
        let mut changes = Vec::from_iter(subjects.into_iter().filter_map(change));
        let is_incomplete = changes.len() < count;
        // A rate that is zero in both runs is left out. Each comparison makes the test stricter for the others, and
        // this one says nothing.
        changes.retain(|change| {
            !change.subject.path.ends_with("Rate") || change.before > 0.0 || change.after > 0.0
        });
        let verdicts =
            difference::beyond_chance(&Vec::from_iter(changes.iter().map(|change| change.difference)));
        changes.iter_mut().zip(&verdicts).for_each(|(change, &verdict)| change.beyond_chance = verdict);
        let is_same = |earlier: &Plan| {
            (&earlier.fingerprint, &earlier.set, earlier.deal_delay)
                == (&plan.fingerprint, &plan.set, plan.deal_delay)
        };
        let notes = [
            (
                self.plan.as_ref().is_some_and(is_same),
                "the baseline is the same game with the same constants; --set baseline:NAME=VALUE gives a game as the baseline its own",
            ),
            (
                self.figures["seed"].is_null(),
                "the baseline does not name its first seed, so it is taken to be this run's",
            ),
            (self.figures["seedMatters"] == false, "in the baseline, the seed makes no difference"),
            (is_incomplete, "a figure that only one of the runs has is not compared"),
        ];
        Comparison {
            file: self.name.clone(),
            changed: verdicts.iter().filter(|&&verdict| verdict == Some(true)).count(),
            figures: changes,
            notes: notes.into_iter().filter(|&(applies, _)| applies).map(|(_, note)| note.into()).collect(),
        }
    }
}

fn read(all: &Value, path: &str) -> Option<Estimate> {
    // The output of an earlier release has only the counts of faults.
    let counted = || {
        let count = all[path.strip_suffix("Rate")?.to_owned() + "s"].as_u64()?;
        let matches = all["matches"].as_u64()?;
        let legs = matches.checked_div(all["seeds"].as_u64()?)?;
        Sample([matches.checked_sub(count)?, 0, 0, 0, count]).pooled_estimate(legs as usize)
    };
    figures::find(all, path).map_or_else(|_| counted(), |figure| estimate_in(figure, all))
}

fn subjects(findings: &Findings) -> Vec<Subject> {
    let mut subjects = Vec::new();
    let mut add = |path: &str, label: &str, unit| {
        subjects.push(Subject { path: path.into(), label: label.into(), unit })
    };
    if let Contest::Duel(duel) = &findings.contest
        && duel.sides[0].who != duel.sides[1].who
    {
        add("score", &translated(format_args!("score of {}", duel.sides[0].who.label())), Unit::Share);
    }
    if findings.first_seat.is_some() {
        add("firstSeat.score", &translated("score of the first seat"), Unit::Share);
    }
    for (path, label) in [("drawRate", "draws"), ("timeoutRate", "timeouts"), ("errorRate", "errors")] {
        add(path, &translated(label), Unit::Share);
    }
    add("lengths", &translated("ticks"), Unit::Plain);
    for (key, _) in findings.collected.iter().filter(|(_, it)| it.count > 0) {
        add(&format!("collected.{key}"), key, Unit::Plain);
    }
    for (event, keys) in findings.events.iter().map(|(event, it)| (event, &it.keys)) {
        for (key, _) in keys.iter().filter(|(_, it)| it.count > 0) {
            add(&format!("events.{event}.keys.{key}"), &format!("{event}: {key}"), Unit::Plain);
        }
    }
    subjects
}

impl Comparison {
    pub fn table(&self) -> Table {
        let row = |change: &Change| {
            let show = change.subject.unit.shown();
            let verdict = match change.beyond_chance {
                Some(true) => "beyond chance",
                Some(false) if change.difference.value == 0.0 => "the same",
                Some(false) if change.difference.low > 0.0 || change.difference.high < 0.0 => {
                    "may be chance, among so many"
                }
                Some(false) => "may be chance",
                None => "too few distinct matches to tell",
            };
            let [before, after] = [change.before, change.after].map(|value| Cell::number(Some(value), show));
            let [difference, interval] = with_interval(Some(change.difference), show);
            vec![
                Cell::text(&change.subject.label),
                before,
                after,
                difference,
                interval,
                Cell::phrase(verdict),
            ]
        };
        let title = format!(
            "Against {}, allowing for {} at once",
            self.file,
            counted(self.figures.len() as u64, "comparison")
        );
        let header = ["", "baseline", "now", "difference", INTERVAL, "verdict"];
        Table::new("baseline", &title, &header.map(translated), self.figures.iter().map(row).collect())
    }
}
