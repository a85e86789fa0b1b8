//! Works out the figures of a run from its counts.

use super::summary::*;
use crate::arguments::{DEFAULT_MAX_FRAMES, unusual_flags};
use crate::caller::Caller;
use crate::sim::plan::{Contender, Plan, Point, Results, pairs};
use crate::sim::statistics::estimate::{Estimate, Sample};
use crate::sim::statistics::spread::{Moments, Spread};
use crate::sim::statistics::{Merge, ratings};
use crate::sim::tally::{ByName, Ending, Endings, Events, Fault, Group, Measure};
use crate::sim::values::Scalar;

/// `file_name` is the game's, for the commands that the summary suggests.
pub fn summarise<'run>(results: &'run Results, file_name: &str, caller: &Caller) -> Summary<'run> {
    let Results { plan, points, .. } = results;
    let totals = counts(points, plan);
    Summary {
        results,
        totals,
        points: points.iter().map(|point| findings(point, plan, file_name, caller)).collect(),
    }
}

fn all_endings(points: &[Point]) -> Endings {
    let mut sum = Endings::default();
    points.iter().flat_map(|point| &point.tally.pairs).for_each(|endings| sum.merge(endings.clone()));
    sum
}

fn counts(points: &[Point], plan: &Plan) -> Counts {
    let endings = all_endings(points);
    let count = |ending| endings.count(ending, plan.legs().len());
    Counts {
        matches: points.iter().map(|point| point.tally.ticks.moments.count).sum(),
        wins: Seats { player1: count(Ending::Player1Wins), player2: count(Ending::Player2Wins) },
        draws: count(Ending::Draw),
        timeouts: count(Ending::Timeout),
        errors: count(Ending::Error),
        ticks: points.iter().map(|point| point.tally.ticks.moments.sum).sum(),
    }
}

/// An observation of how often each seed ended so.
fn occurrences(endings: &Endings, wanted: Ending) -> Sample {
    endings.sample(|ending| Some(if ending == wanted { 2 } else { 0 }))
}

fn lead(score: Option<Estimate>) -> Lead {
    Lead { score, elo: score.map(Estimate::elo) }
}

fn findings<'run>(point: &'run Point, plan: &Plan, file_name: &str, caller: &Caller) -> Findings<'run> {
    let Point { parameters, roster, tally } = point;
    let endings = all_endings(std::slice::from_ref(point));
    let rate = |wanted| occurrences(&endings, wanted).pooled_estimate(tally.pairs.len());
    let is_fair = plan.swap || roster[0].entrant == roster[1].entrant;
    let mut duels = pairs(roster.len())
        .zip(&tally.pairs)
        .map(|(pair, endings)| duel(pair.map(|place| &roster[place]), endings, plan));
    let contest = match (!plan.tournament).then(|| duels.next()).flatten() {
        Some(duel) => Contest::Duel(Box::new(duel)),
        None => tournament(point, duels.collect()),
    };
    let repeatable = |fault| Repeatable {
        first: incident(fault),
        count: fault.count,
        command: caller.command_line("run", &words_to_run(fault, point, plan)),
        inspect: caller.rulec_line(
            "dev",
            file_name,
            &[match_words(fault, point, plan), vec!["--at-end".into()]].concat(),
        ),
    };
    Findings {
        point,
        parameters: parameters.iter().map(|(name, value)| (name.as_str(), Scalar::of_word(value))).collect(),
        seeds: tally.seeds,
        counts: counts(std::slice::from_ref(point), plan),
        win_rates: Seats { player1: rate(Ending::Player1Wins), player2: rate(Ending::Player2Wins) },
        draw_rate: rate(Ending::Draw),
        first_seat: is_fair
            .then(|| lead(endings.sample(Ending::half_points).pooled_estimate(tally.pairs.len()))),
        contest,
        lengths: distribution(&tally.ticks),
        effects: plan.effects.then_some(&tally.effects.entries),
        collected: distributions(&tally.collected),
        events: tally
            .events
            .entries
            .iter()
            .map(|(name, events)| (name.as_str(), event_findings(events)))
            .collect(),
        failures: tally.faults.iter().map(repeatable).collect(),
        first_error: tally.faults.iter().find(|fault| fault.line.is_some()).map(incident),
    }
}

fn duel<'run>([first, second]: [&'run Contender; 2], endings: &Endings, plan: &Plan) -> Duel<'run> {
    let (by_side, scores) = (endings.by_side(plan.swap), endings.scores(plan.swap));
    let side = |who, win| Side {
        who,
        wins: by_side.count(win, plan.legs().len()),
        win_rate: occurrences(&by_side, win).estimate(),
    };
    Duel {
        sides: [side(first, Ending::Player1Wins), side(second, Ending::Player2Wins)],
        lead: lead(scores.estimate()),
        pairs: plan.swap.then_some(scores.0),
        sprt: plan.sprt.map(|sprt| sprt.standing(scores)),
    }
}

fn tournament<'run>(point: &'run Point, duels: Vec<Duel<'run>>) -> Contest<'run> {
    let size = point.roster.len();
    let meetings: Vec<_> =
        pairs(size).zip(point.tally.pairs.iter().map(|endings| endings.scores(true))).collect();
    let mut matrix = vec![vec![None; size]; size];
    for &([first, second], scores) in &meetings {
        matrix[first][second] = scores.estimate().map(|score| score.value);
        matrix[second][first] = matrix[first][second].map(|score| 1.0 - score);
    }
    let declared: f64 = point.roster.iter().filter_map(|who| who.rating).map(|rating| rating as f64).sum();
    let fitted = ratings::fit(size, &meetings, declared / size as f64);
    let ratings = point.roster.iter().zip(fitted).zip(&matrix).map(|((who, fitted), scores)| Rating {
        who,
        declared: who.rating,
        fitted: scores.iter().any(Option::is_some).then_some(fitted),
    });
    Contest::Tournament { ratings: ratings.collect(), matrix, meetings: duels }
}

fn mean(moments: &Moments) -> Mean {
    Mean { count: moments.count, mean: moments.mean(), sd: moments.deviation(), se: moments.error() }
}

fn distribution(spread: &Spread) -> Distribution<'_> {
    let [p5, p25, median, p75, p95] = [5, 25, 50, 75, 95].map(|percent| spread.percentile(percent));
    Distribution {
        mean: mean(&spread.moments),
        min: spread.min,
        p5,
        p25,
        median,
        p75,
        p95,
        max: spread.max,
        occurrences: spread.moments.count,
        values: None,
    }
}

fn distributions(measures: &ByName<Measure>) -> Distributions<'_> {
    let described = measures.entries.iter().map(|(key, Measure { count, numbers, texts })| {
        let values = Some(&texts.entries).filter(|texts| !texts.is_empty());
        (key.as_str(), Distribution { occurrences: *count, values, ..distribution(numbers) })
    });
    described.collect()
}

fn event_findings(events: &Events) -> EventFindings<'_> {
    let groups = events.groups.entries.iter().map(|(by, Group { count, keys })| GroupFindings {
        by,
        count: *count,
        keys: keys.entries.iter().map(|(key, moments)| (key.as_str(), mean(moments))).collect(),
    });
    EventFindings { count: events.count, keys: distributions(&events.keys), groups: groups.collect() }
}

fn incident(fault: &Fault) -> Incident<'_> {
    Incident { seed: fault.seed.to_string(), kind: &fault.kind, line: fault.line, message: &fault.message }
}

/// The flags that decide the fault's first match.
fn match_words(fault: &Fault, point: &Point, plan: &Plan) -> Vec<String> {
    let [first, second] = fault.seats.map(|entrant| entrant.spell());
    let mut flags = vec![("--seed", fault.seed.to_string()), ("--p1", first), ("--p2", second)];
    flags.extend(point.parameters.iter().map(|(name, value)| ("--set", format!("{name}={value}"))));
    flags.extend(
        (plan.max_frames != DEFAULT_MAX_FRAMES).then(|| ("--max-frames", plan.max_frames.to_string())),
    );
    let mut words: Vec<_> = flags.into_iter().flat_map(|(flag, value)| [flag.into(), value]).collect();
    words.extend(unusual_flags(&plan.settings(fault.seed, fault.seats)));
    words
}

fn words_to_run(fault: &Fault, point: &Point, plan: &Plan) -> Vec<String> {
    let mut words = match_words(fault, point, plan);
    // Effects count toward the limits only while they are watched.
    words.extend((plan.effects && matches!(&*fault.kind, "memory" | "budget")).then(|| "--trace".into()));
    words
}
