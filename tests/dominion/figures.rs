//! Figures from other simulators, and how far the game is from each. benches/dominion.rs uses this too.

use std::fmt;

use rulec_runtime::{Game, Match, Outcome, Player, Seat, Settings};
use serde::Deserialize;

use Measure::*;

rulec_runtime::include_game!(staged_dominion);

/// Options are written `NAME=value; NAME=value`.
pub fn try_game_with(options: &str) -> Result<&'static Game, rulec_runtime::Error> {
    let values: Vec<_> = options.split("; ").filter_map(|option| option.split_once('=')).collect();
    staged_dominion::GAME.with_parameters(&values)
}

pub fn game_with(options: &str) -> &'static Game {
    try_game_with(options).unwrap()
}

pub fn opponent(game: &Game, name: &str) -> usize {
    game.meta().opponents.iter().flatten().position(|opponent| opponent.name == name).unwrap()
}

/// Of player1. All but `Turns` and `Coins` are percentages.
#[derive(Debug, Clone, Copy)]
enum Measure {
    Win,
    Tie,
    Loss,
    Turns,
    TieBreak,
    ThreePiles,
    /// Of the game's first two hands: the better one has at least so many coins.
    EitherHand(u32),
    BothHands(u32),
    Coins,
}

/// Who measured, and over how many games.
type Source = (&'static str, f64);

/// <https://github.com/rspeer/dominiate> at edc75b4: fixed seats, no filler piles, losing last buys allowed.
const DOMINIATE: Source = ("Dominiate", 1e4);
/// The same, with its default of refusing a buy that loses the game.
const CAREFUL_DOMINIATE: Source = ("Dominiate", 5e3);
/// The README of <https://github.com/evanofslack/pyminion>.
const PYMINION: Source = ("pyminion", 1e3);
/// <http://dominionstrategy.com/2011/03/09/basic-opening-probabilities/>, made exact by enumeration.
const EXACT: Source = ("enumeration", f64::INFINITY);

/// A small simulator that was written apart from the game, to check the published figures.
const fn check(games: f64) -> Source {
    ("check", games)
}

/// The options, the two seats, and what each source found.
type Experiment = (&'static str, [&'static str; 2], &'static [(Source, &'static [(Measure, f64)])]);

#[rustfmt::skip]
const EXPERIMENTS: &[Experiment] = &[
    ("", ["Basic", "Basic"], &[
        (DOMINIATE, &[(Win, 23.71), (Tie, 33.75), (Loss, 42.54), (Turns, 17.36), (TieBreak, 28.95)]),
        (check(2e5), &[(Win, 24.32), (Tie, 33.16), (Loss, 42.52), (Turns, 17.35), (TieBreak, 28.41)]),
    ]),
    ("", ["Money", "Money"], &[
        (DOMINIATE, &[(Win, 51.14), (Tie, 8.02), (Loss, 40.84), (Turns, 19.04)]),
        (check(2e5), &[(Win, 51.37), (Tie, 7.95), (Loss, 40.69), (Turns, 19.05)]),
    ]),
    ("", ["Smithy", "Money"], &[
        (DOMINIATE, &[(Win, 74.38), (Tie, 7.74), (Loss, 17.88), (Turns, 18.50)]),
        (check(2e5), &[(Win, 74.40), (Tie, 7.88), (Loss, 17.71), (Turns, 18.49)]),
    ]),
    ("", ["Witch", "Money"], &[
        (DOMINIATE, &[(Win, 92.59), (Tie, 1.63), (Loss, 5.78), (Turns, 20.59), (ThreePiles, 5.95)]),
        (check(2e5), &[(Win, 92.68), (Tie, 1.57), (Loss, 5.74), (Turns, 20.62)]),
    ]),
    ("", ["Wharf", "Money"], &[
        (DOMINIATE, &[(Win, 86.42), (Tie, 3.94), (Loss, 9.64), (Turns, 17.75)]),
        (check(2e5), &[(Win, 86.38), (Tie, 4.04), (Loss, 9.57), (Turns, 17.77)]),
    ]),
    ("AVOID_LOSING=true", ["Smithy", "Money"], &[
        (CAREFUL_DOMINIATE, &[(Win, 72.6), (Tie, 9.5), (Loss, 17.9), (Turns, 19.92)]),
    ]),
    ("CUSTOM=Smithy on 4", ["Basic", "Custom"], &[
        (PYMINION, &[(Win, 11.0), (Tie, 21.4), (Loss, 67.6)]),
        (check(1e5), &[(Win, 10.69), (Tie, 22.55), (Loss, 66.76)]),
    ]),
    ("CUSTOM=Smithy on 4; FIRST_PLAYER=player2", ["Basic", "Custom"], &[
        (check(1e5), &[(Win, 21.69), (Tie, 30.53), (Loss, 47.78)]),
    ]),
    ("DUCHY_AT=7", ["Money", "Money"], &[(check(1e5), &[(Win, 52.2), (Tie, 7.4), (Loss, 40.5)])]),

    ("MODE=solo", ["Basic"; 2], &[(check(2e5), &[(Turns, 16.800)])]),
    ("MODE=solo; OPENING_1=4/3", ["Basic"; 2], &[(check(2e5), &[(Turns, 16.615)])]),
    ("MODE=solo; OPENING_1=2/5", ["Basic"; 2], &[(check(2e5), &[(Turns, 17.669)])]),
    ("MODE=solo; PROVINCES=8", ["Basic"; 2], &[(check(1e5), &[(Turns, 25.952)])]),
    ("MODE=solo", ["Basic+X"; 2], &[(check(2e5), &[(Turns, 14.931)])]),
    ("MODE=solo; OPENING_1=3/4", ["Basic+X"; 2], &[(check(2e5), &[(Turns, 14.769)])]),
    ("MODE=solo; OPENING_1=5/2", ["Basic+X"; 2], &[(check(2e5), &[(Turns, 15.758)])]),
    ("MODE=solo; PROVINCES=8", ["Basic+X"; 2], &[(check(1e5), &[(Turns, 24.340)])]),
    ("MODE=solo; OPENING_1=4/3; X=Steward; STEWARD_CHOICE=coins", ["Basic+X"; 2], &[(check(5e4), &[(Turns, 16.64)])]),
    ("MODE=solo; OPENING_1=4/3; X=Steward; STEWARD_CHOICE=cards", ["Basic+X"; 2], &[(check(5e4), &[(Turns, 16.11)])]),
    ("MODE=solo; OPENING_1=3/4; CUSTOM=Banquet", ["Custom"; 2], &[(check(2e5), &[(Turns, 12.077)])]),
    ("MODE=solo; OPENING_1=3/4; CUSTOM=Banquet rush", ["Custom"; 2], &[(check(2e5), &[(Turns, 12.765)])]),
    ("MODE=solo; OPENING_1=Silver/Silver; TURN_CAP=2", ["Basic"; 2], &[
        (EXACT, &[(EitherHand(7), 8.838), (EitherHand(6), 42.424), (EitherHand(5), 91.162), (BothHands(5), 14.899), (Coins, 9.167)]),
    ]),
];

/// The part of the final state that is measured.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Final {
    players: Vec<Turned>,
    ending: String,
    tie_break: bool,
    faults: u32,
}

#[derive(Deserialize)]
struct Turned {
    turns: u32,
}

#[derive(Deserialize)]
struct TurnEffect {
    coins: u32,
}

impl Measure {
    fn needs_effects(self) -> bool {
        matches!(self, EitherHand(_) | BothHands(_) | Coins)
    }

    fn of(self, play: &Match, state: &Final) -> f64 {
        let percent = |happened: bool| if happened { 100.0 } else { 0.0 };
        let turns = play.effects().iter().filter(|effect| effect.name == "turn");
        let mut hands =
            turns.map(|effect| effect.data.as_ref().unwrap().parse::<TurnEffect>().unwrap().coins);
        match self {
            Win => percent(matches!(play.outcome(), Some(Outcome::Win(Seat::Player1)))),
            Tie => percent(matches!(play.outcome(), Some(Outcome::Draw))),
            Loss => percent(matches!(play.outcome(), Some(Outcome::Win(Seat::Player2)))),
            Turns => state.players[0].turns.into(),
            TieBreak => percent(state.tie_break),
            ThreePiles => percent(state.ending == "piles"),
            EitherHand(least) => percent(hands.any(|coins| coins >= least)),
            BothHands(least) => percent(hands.all(|coins| coins >= least)),
            Coins => hands.sum::<u32>().into(),
        }
    }
}

pub struct Comparison {
    title: String,
    theirs: f64,
    ours: f64,
    /// In standard errors of the difference, so both samples' errors count.
    gap: f64,
}

impl Comparison {
    pub fn agrees(&self) -> bool {
        self.gap.abs() <= 3.0
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:7.3} {:7.3} {:+5.1}  {}", self.ours, self.theirs, self.gap, self.title)
    }
}

/// Plays so many games of each experiment.
pub fn compare(games: u32) -> impl Iterator<Item = Comparison> {
    EXPERIMENTS.iter().flat_map(move |experiment| run(experiment, games))
}

fn run(&(options, seats, sources): &Experiment, games: u32) -> Vec<Comparison> {
    let figures = sources.iter().flat_map(|(source, found)| found.iter().map(move |it| (source, it.0, it.1)));
    let figures: Vec<_> = figures.collect();
    let game = game_with(options);
    let mut settings = Settings::new(0, seats.map(|name| Player::Cpu(opponent(game, name) as _)));
    settings.visual_state = false;
    settings.effects = figures.iter().any(|(_, measure, _)| measure.needs_effects());

    let mut play = Match::new(game, &settings).unwrap();
    let mut sums = vec![(0.0, 0.0); figures.len()];
    for seed in 1..=games {
        settings.seed = seed.into();
        play.restart(&settings).unwrap();
        play.play_until(10_000);
        let state: Final = play.state().parse().unwrap();
        assert_eq!(state.faults, 0, "{seats:?} {options}, seed {seed}");
        for ((_, measure, _), (sum, squares)) in figures.iter().zip(&mut sums) {
            let value = measure.of(&play, &state);
            *sum += value;
            *squares += value * value;
        }
    }

    let games = f64::from(games);
    let seats = if options.contains("solo") { seats[0].to_owned() } else { seats.join(" v ") };
    let comparisons = figures.iter().zip(sums).map(|(&((source, their_games), measure, theirs), sums)| {
        let ours = sums.0 / games;
        let variance = sums.1 / games - ours * ours;
        let gap = (ours - theirs) / (variance / games + variance / their_games).sqrt();
        Comparison { title: format!("{measure:?}, {seats} [{options}], {source}"), theirs, ours, gap }
    });
    comparisons.collect()
}
