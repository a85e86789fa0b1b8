//! Top-level constants that are set at start-up.

use rulec_runtime::{Error, ErrorKind, Game, Match, Outcome, Player, Settings};
use serde_json::{Value, json};

rulec_runtime::include_game!(pub commands_filling);
rulec_runtime::include_game!(commands_late_filling);
rulec_runtime::include_game!(commands_tuning);

fn tuned(values: &[(&str, &str)]) -> Result<&'static Game, String> {
    commands_tuning::GAME.with_parameters(values).map_err(|error| error.to_string())
}

fn start(game: &'static Game) -> Match {
    Match::new(game, &Settings::new(1, [Player::Person; 2])).unwrap()
}

fn state(game: &'static Game) -> Value {
    serde_json::from_str(start(game).state().as_str()).unwrap()
}

#[test]
fn unset_parameters_are_as_written() {
    let cell = |index: i32| json!({ "name": format!("cell{index}"), "at": 3 * index, "fixed": [10, 20] });
    let named = json!({ "cell0": false, "cell1": true });
    let expected = json!({ "area": 4, "cells": [cell(0), cell(1)], "isShared": true, "named": named });
    assert_eq!(state(&commands_tuning::GAME), expected);
    assert_eq!(state(tuned(&[]).unwrap()), expected);
    assert_eq!(
        commands_tuning::GAME.parameters().collect::<Vec<_>>(),
        ["AREA", "LABEL", "LOUD", "SIZE", "WAIT"]
    );
}

#[test]
fn what_depends_on_a_parameter_follows_it() {
    let game = tuned(&[("SIZE", "3"), ("LABEL", "升"), ("WAIT", "30")]).unwrap();
    assert_eq!(state(game)["area"], 9);
    assert_eq!(state(game)["named"], json!({ "升0": false, "升1": false, "升2": false }));
    assert_eq!((game.meta().countdown, &*game.meta().opponents.as_ref().unwrap()[0].name), (30, "升 3"));
    assert_eq!(state(tuned(&[("SIZE", "3"), ("AREA", "-1")]).unwrap())["area"], -1);
}

#[test]
fn what_start_up_makes_is_read_only() {
    let mut played = start(tuned(&[("LOUD", "true")]).unwrap());
    assert!(matches!(played.play_until(1), Some(Outcome::Error(error)) if error.kind == ErrorKind::Readonly));
}

#[test]
fn constants_that_fill_each_other_keep_their_order() {
    assert_eq!(state(&commands_filling::GAME), json!([[1, 2, 9], 1, 2, 5]));
    assert_eq!(
        state(commands_filling::GAME.with_parameters(&[("COUNT", "6")]).unwrap()),
        json!([[1, 6, 9], 1, 2, 9])
    );
}

#[test]
fn a_value_may_change_which_constants_a_function_fills() {
    let with = |extra| state(commands_late_filling::GAME.with_parameters(&[("EXTRA", extra)]).unwrap());
    assert_eq!(with("0"), json!([[1], { "hand": 5, "decks": [[7]] }, 1]));
    assert_eq!(with("1"), json!([[1, 0], { "hand": 5, "decks": [[7]] }, 2]));
    assert_eq!(with("2"), json!([[1, 0, 1], { "hand": 7, "decks": [[8]] }, 3]));
}

#[test]
fn an_overflow_at_start_up_stops_only_strict_matches() {
    let game = commands_filling::GAME.with_parameters(&[("COUNT", "10")]).unwrap();
    let mut settings = Settings::new(1, [Player::Person; 2]);
    assert!(Match::new(game, &settings).is_ok());
    settings.strict_integers = true;
    assert!(Match::new(&commands_filling::GAME, &settings).is_ok());
    assert!(matches!(Match::new(game, &settings), Err(Error::Game(error)) if error.line == 7));
}

#[test]
fn values_that_cannot_be_used_are_named() {
    for (name, value, complaint) in [
        ("SIZ", "1", "did you mean SIZE?"),
        ("SIZE", "1.5", "takes an integer"),
        ("SIZE", "9007199254740992", "takes an integer"),
        ("LOUD", "1", "takes true or false"),
        ("WAIT", "-1", "`meta.countdown` must be"),
        ("SIZE", "5", "line 14: LATE is used before its declaration"),
        ("SIZE", "3000000", "budget error"),
    ] {
        let message = tuned(&[(name, value)]).unwrap_err();
        assert!(
            message.starts_with(&format!("cannot set {name}={value}: ")) && message.contains(complaint),
            "{message}"
        );
    }
    assert!(crate::GAME.with_parameters(&[("SIZE", "1")]).is_err());
}
