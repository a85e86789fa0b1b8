//! What a predictor shows before the server has spoken. The test plays the server, so nothing here depends on time.

use std::collections::BTreeMap;

use rulec_runtime::{Phase, Player, Seat, Settings};
use rulec_web::device::Report;
use rulec_web::predictor::{MAX_LEAD, Predictor, Progress};
use rulec_web::rules::Rules;
use serde_json::{Value, json};

use crate::process::game;

fn predictor(name: &str) -> Predictor {
    let rules = Rules::of(&Settings::new(1, [Player::Person; 2]), &BTreeMap::new());
    let mut predictor = Predictor::new(game(name), &rules, Seat::Player1, 0).unwrap();
    predictor.show_from(0);
    predictor
}

/// Tells it of the fixed frames, and lets it guess up to `target`.
fn hear(predictor: &mut Predictor, frames: u64, entries: Value, target: u64) -> Progress {
    predictor
        .hear(serde_json::from_str(&json!({ "frames": frames, "entries": entries }).to_string()).unwrap());
    predictor.advance(target, u64::MAX).unwrap()
}

fn hold(predictor: &mut Predictor, frame: u64, key: &str) {
    predictor.report(frame, &Report { keys: vec![key.into()], ..Report::default() }).unwrap();
}

/// It has its card, and is at frame 5.
fn dealt() -> Predictor {
    let mut predictor = predictor("parlour");
    hear(&mut predictor, 0, json!([]), 5);
    assert_eq!(predictor.guess().frame(), 0, "it waits for the card that it lacks");
    hear(&mut predictor, 1, json!([{ "frame": 0, "reveals": [[0]] }]), 5);
    assert_eq!(predictor.guess().frame(), 5);
    predictor
}

fn presses(predictor: &mut Predictor) -> Value {
    serde_json::from_str::<Value>(predictor.guess().state().as_str()).unwrap()["presses"].take()
}

#[test]
fn ones_own_move_shows_at_once_and_the_others_after_a_rollback() {
    let mut predictor = dealt();
    hold(&mut predictor, 5, "KeyA");
    assert_eq!(hear(&mut predictor, 2, json!([]), 6).replayed, 0);
    assert_eq!(presses(&mut predictor), json!({ "player1": 1, "player2": 0 }));
    let theirs = json!([{ "frame": 2, "moves": { "picks": [[], [0]] } }]);
    assert_eq!(hear(&mut predictor, 3, theirs, 6).replayed, 3);
    assert_eq!(presses(&mut predictor), json!({ "player1": 1, "player2": 1 }));
    // The server has put the move two frames later than it was meant for, and it still counts once.
    hear(&mut predictor, 7, json!([]), 10);
    assert_eq!(presses(&mut predictor)["player1"], 1);
    hear(&mut predictor, 8, json!([{ "frame": 7, "moves": { "picks": [[0], []] } }]), 12);
    assert_eq!(presses(&mut predictor)["player1"], 1);
    hear(&mut predictor, 8, json!([]), 1000);
    assert_eq!(predictor.guess().frame(), 8 + MAX_LEAD);
}

#[test]
fn an_ending_or_an_error_is_never_only_predicted() {
    for key in ["KeyW", "KeyF", "KeyE"] {
        let mut predictor = dealt();
        hold(&mut predictor, 5, key);
        hear(&mut predictor, 2, json!([]), 6);
        hear(&mut predictor, 3, json!([]), 12);
        let guess = predictor.guess();
        assert_eq!((guess.frame(), guess.phase(), guess.outcome()), (5, Phase::Playing, None), "{key}");
    }
}

#[test]
fn an_error_of_controls_is_told_once_it_is_fixed_and_the_match_goes_on() {
    let mut predictor = dealt();
    hold(&mut predictor, 5, "KeyC");
    assert_eq!(hear(&mut predictor, 2, json!([]), 6).fault, None);
    predictor.report(6, &Report::default()).unwrap();
    assert_eq!(hear(&mut predictor, 6, json!([]), 10).fault.map(|error| error.line), Some(36));
    assert_eq!((predictor.guess().frame(), predictor.guess().outcome()), (10, None));
}

#[test]
fn an_effect_comes_once_even_if_its_frame_moves() {
    let mut predictor = predictor("bomber");
    let drops = |progress: Progress| progress.effects.iter().filter(|effect| effect.name == "drop").count();
    hear(&mut predictor, 60, json!([]), 65);
    hold(&mut predictor, 65, "Space");
    assert_eq!(drops(hear(&mut predictor, 61, json!([]), 68)), 1);
    assert_eq!(drops(hear(&mut predictor, 67, json!([]), 72)), 0);
    let inputs = |frame: u64, inputs: Value| json!([{ "frame": frame, "moves": { "inputs": inputs } }]);
    assert_eq!(drops(hear(&mut predictor, 69, inputs(68, json!([[{ "keys": ["Space"] }], []])), 74)), 0);
    assert_eq!(drops(hear(&mut predictor, 70, inputs(69, json!([[], [{ "keys": ["Space"] }]])), 75)), 1);
}

#[test]
fn a_pick_that_comes_only_when_its_frame_is_played_again_is_sent_once() {
    for (question, answer) in [(1, 10), (2, 20)] {
        let mut predictor = predictor("answers");
        hear(&mut predictor, 1, json!([]), 8);
        predictor.take_unsent();
        hear(&mut predictor, 2, json!([{ "frame": 1, "moves": { "picks": [[], [question]] } }]), 9);
        for frames in 3..=6 {
            hear(&mut predictor, frames, json!([]), frames + 7);
        }
        hear(&mut predictor, 7, json!([{ "frame": 6, "moves": { "picks": [[answer], []] } }]), 14);
        hear(&mut predictor, 20, json!([]), 27);
        let sent = Vec::from_iter(predictor.take_unsent().iter().map(|(frame, sent)| sent.message(*frame)));
        assert_eq!(sent, [format!(r#"{{"type":"pick","frame":6,"pick":[{answer}]}}"#)]);
    }
}
