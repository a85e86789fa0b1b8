//! The log of a game, and the three names of each item.

use std::collections::BTreeSet;

use crate::figures::game_with;
use crate::options::play;
use crate::position::Position;

fn log_of(options: &str, seats: [&str; 2]) -> Vec<String> {
    let lines = play(game_with(&format!("LOG=true; {options}")), 1, seats, "log").0;
    lines.iter().map(|line| line.as_str().unwrap().to_owned()).collect()
}

const ONE_TURN: &str = "MODE=solo; TURN_CAP=1; DECK_1=2 Smithy, 3 Copper / Gold, 2 Estate / 5 Copper";

#[test]
fn the_log_tells_hands_plays_purchases_and_the_result() {
    let expected = "\
Turn 1, player1 (Money)
  hand: 2 Smithy, 3 Copper
  plays Smithy
    draws Gold, 2 Estate
  has no Action left for Smithy
  plays Gold, 3 Copper
  has 6 coins and 1 Buy
  buys Duchy
  ends with 5 points and 14 cards

The game is over: the last turn has been played
  player1 (Money) has 5 points after 1 turn
    2 Smithy, Gold, 8 Copper, Duchy, 2 Estate
It is a draw";
    assert_eq!(log_of(ONE_TURN, ["Money"; 2]).join("\n"), expected);
}

#[test]
fn the_log_tells_of_attacks_and_of_cards_held_back() {
    let log = log_of("TURN_CAP=1; DECK_1=Militia; DECK_2=Trader, 2 Gold, 2 Estate", ["Basic"; 2]);
    assert_eq!(log[2..4], ["  plays Militia", "    player2 discards 2 Estate"]);
    assert!(log.contains(&"  holds back Trader".to_owned()), "{log:?}");
}

#[test]
fn the_log_can_use_japanese_names() {
    for (names, hand) in [("japanese", "  hand: 2 鍛冶屋, 3 銅貨"), ("short", "  hand: 鍛鍛銅銅銅")]
    {
        assert_eq!(log_of(&format!("{ONE_TURN}; NAMES={names}"), ["Money"; 2])[1], hand);
    }
}

#[test]
fn the_log_is_off_unless_asked_for_and_changes_no_game() {
    for x in ["Trader", "Gear", "Lookout", "Ratcatcher", "Silos", "City Gate", "Crop Rotation"] {
        let [(silence, plain), (log, mut logged)] = [false, true].map(|log| {
            play(game_with(&format!("LOG={log}; X={x}; CUSTOM=Save")), 1, ["Money+X", "Custom"], "log")
        });
        assert!(silence.is_empty() && !log.is_empty());
        logged["log"].take();
        assert_eq!(plain, logged, "{x}");
    }
}

#[test]
fn every_item_has_a_short_name_of_its_own_and_is_found_by_each_name() {
    let table = Position::new(game_with(""));
    let aliases: Vec<[String; 3]> = serde_json::from_value(table.state()["aliases"].take()).unwrap();
    let shorts: BTreeSet<_> = aliases.iter().map(|names| &*names[2]).collect();
    assert_eq!(shorts.len(), table.names.len());
    assert!(shorts.iter().all(|short| short.chars().count() == 1));
    assert!(aliases.contains(&["Merchant Guild", "商人ギルド", "ギ"].map(str::to_owned)));

    // Leave out every other item, so that a name which found its neighbour would show.
    for (language, first) in (0..3).flat_map(|language| [(language, 7), (language, 8)]) {
        let chosen: Vec<_> = aliases[first..].iter().step_by(2).map(|names| &*names[language]).collect();
        let others: Vec<_> = table.names[15 - first..].iter().step_by(2).collect();
        let game = game_with(&format!("KINGDOM={}", chosen.join(",")));
        let view: serde_json::Value = Position::new(game).play.view().parse().unwrap();
        assert_eq!(view["absent"], serde_json::json!(others));
    }
}
