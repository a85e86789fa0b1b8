//! The tables of who won.

use super::summary::{Contest, Duel, Findings, Lead, Rating, Summary};
use super::table::{Table, percent, signed, with_interval};
use crate::sim::statistics::estimate::Estimate;
use crate::sim::statistics::sprt::{EloModel, Standing, Verdict};
use crate::text::grouped;

const INTERVAL: &str = "95% interval";

pub fn tables(summary: &Summary) -> Vec<Table> {
    let plan = &summary.results.plan;
    let mut tables = Vec::new();
    if plan.tournament {
        tables.extend([matrix(summary), ratings(summary)]);
    }
    tables.push(if plan.sweep.is_empty() { outcomes(summary) } else { outcomes_by_point(summary) });
    tables.extend([leads(summary), pairs(summary), test(summary)]);
    tables
}

pub fn duel_of<'summary, 'run>(findings: &'summary Findings<'run>) -> Option<&'summary Duel<'run>> {
    match &findings.contest {
        Contest::Duel(duel) => Some(duel),
        Contest::Tournament { .. } => None,
    }
}

/// The ways in which a match ends that are worth a rate: a label, a count and the rate of each.
pub fn shares(findings: &Findings, is_swapped: bool) -> Vec<(String, u64, Option<Estimate>)> {
    let Findings { counts, win_rates, .. } = findings;
    let sides = duel_of(findings).map(|duel| &duel.sides);
    let seats = [
        ("player1", counts.wins.player1, win_rates.player1),
        ("player2", counts.wins.player2, win_rates.player2),
    ];
    let mut shares = Vec::new();
    for side in sides.filter(|_| is_swapped).into_iter().flatten() {
        shares.push((format!("{} wins", side.who.label()), side.wins, side.win_rate));
    }
    for (place, (seat, wins, rate)) in seats.into_iter().enumerate() {
        let who = sides.filter(|_| !is_swapped).map(|sides| format!(": {}", sides[place].who.label()));
        shares.push((format!("{seat} wins{}", who.unwrap_or_default()), wins, rate));
    }
    shares.push(("draws".into(), counts.draws, findings.draw_rate));
    shares
}

fn outcomes(summary: &Summary) -> Table {
    Table::of_points(summary, "Outcomes", &["", "matches", "share", INTERVAL], |findings| {
        let counts = &findings.counts;
        let failures = [("timeouts".into(), counts.timeouts, None), ("errors".into(), counts.errors, None)];
        let row = |(label, count, rate): (String, u64, _)| {
            let [_, interval] = with_interval(rate, percent);
            vec![label, grouped(count), percent(count as f64 / counts.matches.max(1) as f64), interval]
        };
        shares(findings, summary.results.plan.swap).into_iter().chain(failures).map(row).collect()
    })
}

fn outcomes_by_point(summary: &Summary) -> Table {
    let is_swapped = summary.results.plan.swap;
    let labels = shares(&summary.points[0], is_swapped);
    let labels = labels.iter().map(|(label, ..)| label.as_str());
    let header: Vec<_> = ["matches"].into_iter().chain(labels).chain(["timeouts", "errors"]).collect();
    Table::of_points(summary, "Outcomes, ± half of the 95% interval", &header, |findings| {
        let cell = |rate: Estimate| format!("{} ± {:.1}", percent(rate.value), 50.0 * (rate.high - rate.low));
        let mut row = vec![grouped(findings.counts.matches)];
        row.extend(
            shares(findings, is_swapped).into_iter().map(|(.., rate)| rate.map(cell).unwrap_or_default()),
        );
        row.extend([findings.counts.timeouts, findings.counts.errors].map(grouped));
        vec![row]
    })
}

fn leads(summary: &Summary) -> Table {
    let header = ["", "score", INTERVAL, "Elo", INTERVAL];
    let is_fair = summary.points.iter().all(|findings| findings.first_seat.is_some());
    let advice = if is_fair { "" } else { " (--swap tells the seat's from the player's)" };
    Table::of_points(summary, &format!("Advantage, with a draw as half a win{advice}"), &header, |findings| {
        let between = duel_of(findings).filter(|duel| duel.sides[0].who != duel.sides[1].who).map(|duel| {
            let seating = if findings.first_seat.is_some() { "" } else { ", as player1" };
            (format!("{}{seating}", duel.sides[0].who.label()), &duel.lead)
        });
        let of_seat = findings.first_seat.as_ref().map(|lead| ("the first seat".into(), lead));
        let row = |(label, lead): (String, &Lead)| {
            [vec![label], with_interval(lead.score, percent).into(), with_interval(lead.elo, signed).into()]
                .concat()
        };
        between.into_iter().chain(of_seat).filter(|(_, lead)| lead.score.is_some()).map(row).collect()
    })
}

fn pairs(summary: &Summary) -> Table {
    Table::of_points(
        summary,
        "Seeds, by points from their two matches",
        &["", "0", "0.5", "1", "1.5", "2"],
        |findings| {
            let row = |duel: &Duel| {
                Some([duel.sides[0].who.label()].into_iter().chain(duel.pairs?.map(grouped)).collect())
            };
            duel_of(findings).and_then(row).into_iter().collect()
        },
    )
}

fn test(summary: &Summary) -> Table {
    let title = summary.results.plan.sprt.map(|sprt| {
        let model = if sprt.model == EloModel::Logistic { "logistic" } else { "normalised" };
        let (elo0, elo1) = (sprt.hypotheses.elo0, sprt.hypotheses.elo1);
        let sign = if sprt.hypotheses.two_sided { "±" } else { "" };
        format!("SPRT of {elo0} against {sign}{elo1} {model} Elo, alpha {}, beta {}", sprt.alpha, sprt.beta)
    });
    Table::of_points(summary, &title.unwrap_or_default(), &["verdict", "LLR", "bounds"], |findings| {
        let row = |duel: &Duel| {
            let standing @ Standing { llr, lower, upper, .. } = duel.sprt.as_ref()?;
            Some(vec![verdict(duel, standing), format!("{llr:.2}"), format!("{lower:.2} to {upper:.2}")])
        };
        duel_of(findings).and_then(row).into_iter().collect()
    })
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
    let seats: Vec<_> = widest.into_iter().flatten().map(|who| who.entrant.spell()).collect();
    let header: Vec<_> = [""].into_iter().chain(seats.iter().map(String::as_str)).collect();
    Table::of_points(summary, "Score of the row against the column", &header, |findings| {
        let Contest::Tournament { ratings, matrix, .. } = &findings.contest else { return Vec::new() };
        let row = |(rating, scores): (&Rating, &Vec<Option<f64>>)| {
            [rating.who.label()]
                .into_iter()
                .chain(scores.iter().map(|score| score.map_or("-".into(), percent)))
                .collect()
        };
        ratings.iter().zip(matrix).map(row).collect()
    })
}

/// A tournament's ratings, the highest first.
pub fn ranking<'summary, 'run>(findings: &'summary Findings<'run>) -> Vec<&'summary Rating<'run>> {
    let Contest::Tournament { ratings, .. } = &findings.contest else { return Vec::new() };
    let mut ranking: Vec<_> = ratings.iter().collect();
    let height = |rating: &Rating| rating.fitted.map_or(f64::MIN, |fitted| fitted.value);
    ranking.sort_by(|one, other| height(other).total_cmp(&height(one)));
    ranking
}

fn ratings(summary: &Summary) -> Table {
    let header = ["", "fitted", INTERVAL, "declared", "difference"];
    Table::of_points(
        summary,
        "Elo ratings, fitted to have the mean of the declared ones",
        &header,
        |findings| {
            let row = |&Rating { who, declared, fitted }: &Rating| {
                let [value, interval] = with_interval(fitted, |rating| format!("{rating:.0}"));
                let gap = fitted
                    .zip(declared)
                    .map(|(fitted, declared)| format!("{:+.0}", fitted.value.round() - declared as f64));
                let declared = declared.map(|rating| rating.to_string());
                vec![who.label(), value, interval, declared.unwrap_or_default(), gap.unwrap_or_default()]
            };
            ranking(findings).into_iter().map(row).collect()
        },
    )
}
