//! Works out the figures of a run from its counts.

use std::collections::BTreeMap;

use super::repeat::{incident, repeatable};
use super::summary::*;
use crate::caller::Caller;
use crate::contender::Contender;
use crate::sim::census::{ByName, Events, Group, Measure, SeatResult, SeatResults};
use crate::sim::plan::{Plan, Point, Results, pairs};
use crate::sim::statistics::estimate::{Estimate, Sample};
use crate::sim::statistics::spread::Spread;
use crate::sim::statistics::sprt::Standing;
use crate::sim::statistics::variety::Variety;
use crate::sim::statistics::{Merge, ratings};
use crate::sim::values::Scalar;

/// `file_name` is the game's, for the commands that the summary suggests.
pub fn summarise<'run>(results: &'run Results, file_name: &str, caller: &Caller) -> Summary<'run> {
    let Results { plan, points, .. } = results;
    Summary {
        results,
        totals: counts(points, plan),
        points: points.iter().map(|point| findings(point, plan, file_name, caller)).collect(),
        ranking: None,
        baseline: None,
    }
}

fn sum<'run>(all: impl Iterator<Item = &'run SeatResults>) -> SeatResults {
    let mut sum = SeatResults::default();
    all.for_each(|endings| sum.merge(endings.clone()));
    sum
}

fn counts(points: &[Point], plan: &Plan) -> Counts {
    let endings = sum(points.iter().flat_map(|point| &point.census.pairs));
    let count = |ending| endings.count(ending, plan.legs().len());
    Counts {
        matches: points.iter().map(|point| point.census.ticks.moments.count).sum(),
        wins: Seats { player1: count(SeatResult::Player1Wins), player2: count(SeatResult::Player2Wins) },
        draws: count(SeatResult::Draw),
        timeouts: count(SeatResult::Timeout),
        errors: count(SeatResult::Error),
        ticks: points.iter().map(|point| point.census.ticks.moments.sum).sum(),
    }
}

/// The endings of some seatings, and what is known of their variety.
struct Evidence<'run> {
    endings: &'run SeatResults,
    seed_matters: Option<bool>,
}

impl<'run> Evidence<'run> {
    fn new(endings: &'run SeatResults, seatings: Option<&[Variety]>) -> Evidence<'run> {
        let seatings = seatings.unwrap_or_default();
        let is_fixed = !seatings.is_empty() && seatings.iter().all(Variety::is_fixed);
        Evidence {
            endings,
            seed_matters: (is_fixed || seatings.iter().any(Variety::varies)).then_some(!is_fixed),
        }
    }

    fn is_fixed(&self) -> bool {
        self.seed_matters == Some(false)
    }

    /// The results to work from. If the seed makes no difference, all seeds count as one.
    fn observed(&self) -> SeatResults {
        if self.is_fixed() { self.endings.once() } else { self.endings.clone() }
    }
}

/// A sample of how often each seed's matches ended as `wanted`.
fn occurrences(endings: &SeatResults, wanted: SeatResult) -> Sample {
    endings.sample(|ending| Some(if ending == wanted { 2 } else { 0 }))
}

fn lead(score: Option<Estimate>) -> Lead {
    Lead { score, elo: score.map(Estimate::elo) }
}

fn findings<'run>(point: &'run Point, plan: &Plan, file_name: &str, caller: &Caller) -> Findings<'run> {
    let (Point { parameters, roster, census }, legs) = (point, plan.legs().len());
    let of_pair =
        |(pair, endings)| Evidence::new(endings, census.variety.get(pair * legs..(pair + 1) * legs));
    let meetings = Vec::from_iter(census.pairs.iter().enumerate().map(of_pair));
    let mut endings = sum(census.pairs.iter());
    let seed_matters = Evidence::new(&endings, census.variety.get(..census.pairs.len() * legs)).seed_matters;
    let is_fixed = seed_matters == Some(false);
    if is_fixed {
        endings = sum(Vec::from_iter(meetings.iter().map(Evidence::observed)).iter());
    }
    let rate = |wanted| occurrences(&endings, wanted).pooled_estimate(census.pairs.len());
    let is_fair = plan.swap || roster[0] == roster[1];
    let duels = pairs(roster.len()).zip(&meetings);
    let mut duels = duels.map(|(pair, evidence)| duel(pair.map(|place| &roster[place]), evidence, plan));
    let contest = match (!plan.tournament).then(|| duels.next()).flatten() {
        Some(duel) => Contest::Duel(Box::new(duel)),
        None => tournament(point, &meetings, duels.collect()),
    };
    let events =
        census.events.entries.iter().map(|(name, events)| (name.as_str(), event_findings(events, is_fixed)));
    Findings {
        point,
        parameters: parameters.iter().map(|(name, value)| (name.as_str(), Scalar::of_word(value))).collect(),
        seeds: census.seeds,
        seed_matters,
        repeats: repeats(point, plan),
        counts: counts(std::slice::from_ref(point), plan),
        win_rates: Seats { player1: rate(SeatResult::Player1Wins), player2: rate(SeatResult::Player2Wins) },
        draw_rate: rate(SeatResult::Draw),
        timeout_rate: rate(SeatResult::Timeout),
        error_rate: rate(SeatResult::Error),
        first_seat: is_fair
            .then(|| lead(endings.sample(SeatResult::half_points).pooled_estimate(census.pairs.len()))),
        first_seat_by_level: levels(point, legs),
        contest,
        lengths: distribution(&census.ticks, is_fixed),
        effects: plan.effects.then_some(&census.effects.entries),
        collected: distributions(&census.collected, is_fixed),
        events: events.collect(),
        failures: census
            .faults
            .iter()
            .map(|fault| repeatable(fault, point, plan, file_name, caller))
            .collect(),
        first_error: census.faults.iter().find(|fault| fault.line.is_some()).map(incident),
    }
}

fn repeats<'run>(point: &'run Point, plan: &Plan) -> Vec<Repeat<'run>> {
    let repeat = |(places, variety): ([usize; 2], &Variety)| {
        // The first seeds may all have given the same match while a later seed gave another. That is not reported as
        // one distinct match.
        let distinct = variety.few().filter(|&count| count > 1 || variety.is_fixed())?;
        let [player1, player2] = places.map(|place| Identity(&point.roster[place]));
        Some(Repeat { player1, player2, distinct, seeds: variety.seeds })
    };
    plan.seatings(point.roster.len()).into_iter().zip(&point.census.variety).filter_map(repeat).collect()
}

fn levels(Point { roster, census, .. }: &Point, legs: usize) -> Vec<Level<'_>> {
    let level = |(place, endings): (usize, &SeatResults)| {
        let seating = census.pairs.len() * legs + place;
        let evidence = Evidence::new(endings, census.variety.get(seating..=seating));
        let count = |ending| endings.count(ending, 1);
        Level {
            who: Identity(&roster[place]),
            wins: Seats { player1: count(SeatResult::Player1Wins), player2: count(SeatResult::Player2Wins) },
            draws: count(SeatResult::Draw),
            timeouts: count(SeatResult::Timeout),
            errors: count(SeatResult::Error),
            lead: lead(evidence.observed().sample(SeatResult::half_points).estimate()),
            seed_matters: evidence.seed_matters,
        }
    };
    census.mirrors.iter().enumerate().map(level).collect()
}

fn duel<'run>([first, second]: [&'run Contender; 2], evidence: &Evidence, plan: &Plan) -> Duel<'run> {
    let observed = evidence.observed();
    let side = |who, win| Side {
        who: Identity(who),
        wins: evidence.endings.by_side(plan.swap).count(win, plan.legs().len()),
        win_rate: occurrences(&observed.by_side(plan.swap), win).estimate(),
    };
    let scores = observed.scores(plan.swap);
    let standing = plan.sprt.map(|sprt| sprt.standing(scores));
    Duel {
        sides: [side(first, SeatResult::Player1Wins), side(second, SeatResult::Player2Wins)],
        lead: lead(scores.estimate()),
        pairs: plan.swap.then(|| evidence.endings.scores(true).0),
        sprt: standing.map(
            |standing| if evidence.is_fixed() { Standing::without_evidence(standing) } else { standing },
        ),
    }
}

fn tournament<'run>(point: &'run Point, meetings: &[Evidence], duels: Vec<Duel<'run>>) -> Contest<'run> {
    let size = point.roster.len();
    let meetings: Vec<_> = pairs(size).zip(meetings.iter().map(|it| it.observed().scores(true))).collect();
    let mut matrix = vec![vec![None; size]; size];
    for &([first, second], scores) in &meetings {
        matrix[first][second] = scores.estimate().map(|score| score.value);
        matrix[second][first] = matrix[first][second].map(|score| 1.0 - score);
    }
    let fitted = ratings::fit(size, &meetings, 0.0);
    // A monkey among the guests has no declared rating, so it is left out of the mean.
    let gaps =
        point.roster.iter().zip(&fitted).filter_map(|(who, fitted)| Some(who.rating? as f64 - fitted.value));
    let shift = gaps.clone().sum::<f64>() / gaps.count().max(1) as f64;
    let ratings = point.roster.iter().zip(fitted).zip(&matrix).map(|((who, fitted), scores)| Rating {
        who: Identity(who),
        declared: who.rating,
        fitted: scores.iter().any(Option::is_some).then(|| fitted.map(|rating| rating + shift)),
    });
    Contest::Tournament { ratings: ratings.collect(), matrix, meetings: duels }
}

/// Matches that are all the same give no standard error.
fn distribution(spread: &Spread, is_fixed: bool) -> Distribution<'_> {
    let [p5, p25, median, p75, p95] = [5, 25, 50, 75, 95].map(|percent| spread.percentile(percent));
    let moments = &spread.moments;
    Distribution {
        count: moments.count,
        mean: moments.mean(),
        sd: moments.deviation(),
        se: moments.error().filter(|_| !is_fixed),
        min: spread.min,
        p5,
        p25,
        median,
        p75,
        p95,
        max: spread.max,
        occurrences: moments.count,
        values: None,
    }
}

fn distributions(measures: &ByName<Measure>, is_fixed: bool) -> Distributions<'_> {
    let described = measures.entries.iter().map(|(key, Measure { count, numbers, texts })| {
        let values = Some(&texts.entries).filter(|texts| !texts.is_empty());
        (key.as_str(), Distribution { occurrences: *count, values, ..distribution(numbers, is_fixed) })
    });
    described.collect()
}

fn event_findings(events: &Events, is_fixed: bool) -> EventFindings<'_> {
    fn leading<Value>(by: &[Value]) -> &[Value] {
        by.split_last().map_or(&[], |(_, leading)| leading)
    }
    let mut siblings = BTreeMap::<_, u64>::new();
    events
        .groups
        .entries
        .iter()
        .for_each(|(by, group)| *siblings.entry(leading(by)).or_default() += group.count);
    // If groups were dropped, the last set of sibling groups may be incomplete, so its total is not used.
    if events.groups.is_cut {
        siblings.pop_last();
    }
    let groups = events.groups.entries.iter().map(|(by, Group { count, keys })| {
        let (numbers, texts) =
            distributions(keys, is_fixed).into_iter().partition::<Distributions, _>(|(_, it)| it.count > 0);
        GroupFindings {
            by,
            count: *count,
            share: *count as f64 / events.count as f64,
            share_within: siblings
                .get(leading(by))
                .filter(|_| by.len() > 1)
                .map(|&all| *count as f64 / all as f64),
            keys: numbers,
            texts,
        }
    });
    EventFindings {
        count: events.count,
        keys: distributions(&events.keys, is_fixed),
        groups: groups.collect(),
    }
}
