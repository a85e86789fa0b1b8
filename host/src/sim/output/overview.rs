//! The tables of who won.

use super::summary::{Contest, Duel, Findings, Lead, Level, Rating, Summary};
use super::table::{Cell, INTERVAL, Medium, Table, percent, signed, with_interval};
use crate::locale::translated;
use crate::sim::statistics::estimate::Estimate;
use crate::sim::statistics::sprt::{EloModel, Standing, Verdict};

/// A way in which a match ends.
pub struct Share {
    pub label: String,
    pub count: u64,
    pub rate: Option<Estimate>,
}

pub fn tables(summary: &Summary, medium: Medium) -> Vec<Table> {
    let plan = &summary.results.plan;
    let mut tables = Vec::new();
    if plan.tournament {
        tables.extend([matrix(summary), ratings(summary), levels(summary)]);
    }
    // On a terminal, a sweep's own table says this in short.
    if medium != Medium::Terminal || plan.sweep.is_empty() {
        tables.push(if plan.sweep.is_empty() { outcomes(summary) } else { outcomes_by_point(summary) });
        tables.extend([leads(summary), pairs(summary)]);
    }
    tables.push(test(summary));
    tables
}

pub fn duel_of<'summary, 'run>(findings: &'summary Findings<'run>) -> Option<&'summary Duel<'run>> {
    match &findings.contest {
        Contest::Duel(duel) => Some(duel),
        Contest::Tournament { .. } => None,
    }
}

/// Whether every match of the run has ended in the same way, and without a fault.
pub fn is_one_sided(Summary { totals, .. }: &Summary) -> bool {
    [totals.wins.player1, totals.wins.player2, totals.draws].contains(&totals.matches)
}

/// The wins, then the draws, the timeouts and the errors.
pub fn shares(findings: &Findings, is_swapped: bool) -> Vec<Share> {
    let Findings { counts, win_rates, .. } = findings;
    let sides = duel_of(findings).map(|duel| &duel.sides);
    let seats = [
        ("player1", counts.wins.player1, win_rates.player1),
        ("player2", counts.wins.player2, win_rates.player2),
    ];
    let mut shares = Vec::new();
    let mut add = |label: String, count, rate: Option<Estimate>| {
        shares.push(Share {
            label: translated(label),
            count,
            rate: rate.map(|rate| rate.unless_fixed(findings.seed_matters)),
        });
    };
    for side in sides.filter(|_| is_swapped).into_iter().flatten() {
        add(format!("{} wins", side.who.label()), side.wins, side.win_rate);
    }
    for (place, (seat, wins, rate)) in seats.into_iter().enumerate() {
        let who = sides.filter(|_| !is_swapped).map(|sides| format!(": {}", sides[place].who.label()));
        add(format!("{seat} wins{}", who.unwrap_or_default()), wins, rate);
    }
    add("draws".into(), counts.draws, findings.draw_rate);
    add("timeouts".into(), counts.timeouts, findings.timeout_rate);
    add("errors".into(), counts.errors, findings.error_rate);
    shares
}

fn outcomes(summary: &Summary) -> Table {
    Table::of_points(summary, ["outcomes", "Outcomes"], &["", "matches", "share", INTERVAL], |findings| {
        let row = |Share { label, count, rate }| {
            vec![
                Cell::text(label),
                Cell::count(count),
                Cell::share(count, findings.counts.matches),
                Cell::interval(rate, percent),
            ]
        };
        shares(findings, summary.results.plan.swap).into_iter().map(row).collect()
    })
}

fn outcomes_by_point(summary: &Summary) -> Table {
    let is_swapped = summary.results.plan.swap;
    let labels = shares(&summary.points[0], is_swapped);
    let header: Vec<_> =
        ["matches"].into_iter().chain(labels.iter().map(|share| share.label.as_str())).collect();
    Table::of_points(summary, ["outcomes", "Outcomes, ± half of the 95% interval"], &header, |findings| {
        let rates = shares(findings, is_swapped).into_iter().map(|share| Cell::rate(share.rate));
        vec![[Cell::count(findings.counts.matches)].into_iter().chain(rates).collect()]
    })
}

/// The score and the Elo, each with its interval.
fn lead_cells(lead: &Lead, seed_matters: Option<bool>) -> Vec<Cell> {
    let [score, elo] =
        [lead.score, lead.elo].map(|estimate| estimate.map(|it| it.unless_fixed(seed_matters)));
    [with_interval(score, percent), with_interval(elo, signed)].concat()
}

fn leads(summary: &Summary) -> Table {
    let is_fair = summary.points.iter().all(|findings| findings.first_seat.is_some());
    let advice = if is_fair { "" } else { " (--swap tells the seat's from the player's)" };
    let title = format!("Advantage, with a draw as half a win{advice}");
    Table::of_points(summary, ["advantage", &title], &["", "score", INTERVAL, "Elo", INTERVAL], |findings| {
        let between = duel_of(findings).filter(|duel| duel.sides[0].who != duel.sides[1].who).map(|duel| {
            let seating = if findings.first_seat.is_some() { "" } else { ", as player1" };
            (format!("{}{seating}", duel.sides[0].who.label()), &duel.lead)
        });
        let whose = if summary.results.plan.tournament {
            "the first seat, over all meetings"
        } else {
            "the first seat"
        };
        let of_seat = findings.first_seat.as_ref().map(|lead| (whose.into(), lead));
        let row = |(label, lead): (String, &Lead)| {
            [vec![Cell::phrase(label)], lead_cells(lead, findings.seed_matters)].concat()
        };
        between.into_iter().chain(of_seat).filter(|(_, lead)| lead.score.is_some()).map(row).collect()
    })
}

fn levels(summary: &Summary) -> Table {
    let header = ["", "score", INTERVAL, "Elo", INTERVAL, "timeouts", "errors"];
    Table::of_points(
        summary,
        ["first-seat", "The first seat, where each plays itself"],
        &header,
        |findings| {
            let row = |level: &Level| {
                let faults = [level.timeouts, level.errors]
                    .map(|count| if count > 0 { Cell::count(count) } else { Cell::default() });
                [
                    vec![Cell::text(level.who.label())],
                    lead_cells(&level.lead, level.seed_matters),
                    faults.into(),
                ]
                .concat()
            };
            findings.first_seat_by_level.iter().map(row).collect()
        },
    )
}

fn pairs(summary: &Summary) -> Table {
    let names = ["pairs", "Seeds, by points from their two matches"];
    Table::of_points(summary, names, &["", "0", "0.5", "1", "1.5", "2"], |findings| {
        let row = |duel: &Duel| {
            Some(
                [Cell::text(duel.sides[0].who.label())]
                    .into_iter()
                    .chain(duel.pairs?.map(Cell::count))
                    .collect(),
            )
        };
        duel_of(findings).and_then(row).into_iter().collect()
    })
}

fn test(summary: &Summary) -> Table {
    let title = summary.results.plan.sprt.map(|sprt| {
        let model = if sprt.model == EloModel::Logistic { "logistic" } else { "normalised" };
        let (elo0, elo1) = (sprt.hypotheses.elo0, sprt.hypotheses.elo1);
        let sign = if sprt.hypotheses.two_sided { "±" } else { "" };
        format!("SPRT of {elo0} against {sign}{elo1} {model} Elo, alpha {}, beta {}", sprt.alpha, sprt.beta)
    });
    Table::of_points(
        summary,
        ["sprt", &title.unwrap_or_default()],
        &["verdict", "LLR", "bounds"],
        |findings| {
            let row = |duel: &Duel| {
                let standing @ &Standing { llr, lower, upper, .. } = duel.sprt.as_ref()?;
                let figures = with_interval(Some(Estimate { value: llr, low: lower, high: upper }), |it| {
                    format!("{it:.2}")
                });
                Some([vec![Cell::phrase(verdict(duel, standing))], figures.into()].concat())
            };
            duel_of(findings).and_then(row).into_iter().collect()
        },
    )
}

fn verdict(duel: &Duel, standing: &Standing) -> String {
    let [first, second] = duel.sides.each_ref().map(|side| side.who.label());
    let hypotheses = standing.test.hypotheses;
    match standing.verdict {
        Verdict::P1 if hypotheses.elo0 < 0.0 => format!("H1: {first} is better than {} Elo", hypotheses.elo0),
        Verdict::P1 => format!("H1: {first} is stronger"),
        Verdict::P2 => format!("H1: {second} is stronger"),
        Verdict::Neither if hypotheses.two_sided => format!("H0: neither is {} Elo ahead", hypotheses.elo1),
        Verdict::Neither => format!("H0: {first} is not {} Elo ahead", hypotheses.elo1),
        Verdict::Undecided => "undecided".into(),
    }
}

fn matrix(summary: &Summary) -> Table {
    let widest =
        summary.points.iter().map(|findings| &findings.point.roster).max_by_key(|roster| roster.len());
    let seats: Vec<_> =
        widest.into_iter().flatten().map(|who| who.slot().map_or_else(|| who.spell(), Into::into)).collect();
    let header: Vec<_> = [""].into_iter().chain(seats.iter().map(String::as_str)).collect();
    Table::of_points(summary, ["matrix", "Score of the row against the column"], &header, |findings| {
        let Contest::Tournament { ratings, matrix, .. } = &findings.contest else { return Vec::new() };
        let row = |(rating, scores): (&Rating, &Vec<Option<f64>>)| {
            let scores =
                scores.iter().map(|&score| score.map_or_else(Cell::dash, |_| Cell::number(score, percent)));
            [Cell::text(rating.who.label())].into_iter().chain(scores).collect()
        };
        ratings.iter().zip(matrix).map(row).collect()
    })
}

/// A tournament's ratings, the highest first.
pub fn by_strength<'summary, 'run>(findings: &'summary Findings<'run>) -> Vec<&'summary Rating<'run>> {
    let Contest::Tournament { ratings, .. } = &findings.contest else { return Vec::new() };
    let mut ratings: Vec<_> = ratings.iter().collect();
    let height = |rating: &Rating| rating.fitted.map_or(f64::MIN, |fitted| fitted.value);
    ratings.sort_by(|one, other| height(other).total_cmp(&height(one)));
    ratings
}

fn ratings(summary: &Summary) -> Table {
    let names = ["ratings", "Elo ratings, fitted to have the mean of the declared ones"];
    Table::of_points(summary, names, &["", "fitted", INTERVAL, "declared", "difference"], |findings| {
        let row = |&Rating { who, declared, fitted }: &Rating| {
            let fitted = fitted.map(|fitted| fitted.unless_fixed(findings.seed_matters));
            let [value, interval] = with_interval(fitted, |rating| format!("{rating:.0}"));
            let gap = fitted.zip(declared).map(|(fitted, declared)| fitted.value.round() - declared as f64);
            vec![
                Cell::text(who.label()),
                value,
                interval,
                Cell::integer(declared),
                Cell::number(gap, |gap| format!("{gap:+.0}")),
            ]
        };
        by_strength(findings).into_iter().map(row).collect()
    })
}
