//! The rules that belong to no card: shuffling, paying, endings, conservation, and a person's input.

use rulec_runtime::Input;
use serde_json::{Value, json};

use crate::figures::game_with;
use crate::position::{Position, check};

#[test]
fn the_discards_are_shuffled_only_when_a_card_must_be_drawn() {
    check("", "hand: Smithy; deck: 3 Estate; discard: Gold; begin; deck = nothing; discard = Gold");
    check("", "hand: Smithy; deck: 2 Estate; discard: 2 Duchy; begin; hand = 2 Estate, Duchy; deck = Duchy");
    check("", "hand: Smithy; deck: Estate; begin; hand = Estate; play = Smithy");
}

#[test]
fn a_purchase_needs_a_card_in_the_pile_and_goes_to_the_discards() {
    check(
        "",
        "supply Moat: 0; hand: Gold; deck: 5 Estate; begin; buy Moat; coins = 3; buy Silver; discard = Gold, Silver",
    );
}

#[test]
fn coffers_pay_what_coins_cannot_and_are_kept() {
    check(
        "",
        "coffers: 3; hand: Silver; begin; buy Gold; coins = 2; buy Silver; coffers = 2; pass; coffers = 2",
    );
}

#[test]
fn the_last_province_ends_the_game_after_the_turn() {
    check(
        "",
        "supply Province: 1; begin; coins: 10; buys: 2; buy Province; winner = undecided;
         buy Estate; ending = provinces; scores = [7, 0]; winner = player1; tieBreak = false",
    );
}

#[test]
fn three_empty_piles_end_the_game() {
    let script = "supply Moat: 0; supply Estate: 1; supply Curse: 1; rival deck: Province;
        begin; coins: 2; buy Estate; pass; winner = undecided;
        hand: Witch; begin; pass; ending = piles; winner = player2";
    check("", script);
}

#[test]
fn on_equal_points_fewer_turns_win() {
    check("", "supply Province: 0; begin; pass; winner = player2; tieBreak = true");
    check("", "supply Province: 0; rival begin; pass; winner = player1; tieBreak = true");
    check("", "begin; pass; supply Province: 0; pass; winner = neither; tieBreak = false");
}

#[test]
fn a_card_that_vanishes_or_changes_is_a_fault() {
    let table = || Position::new(game_with(""));
    table().run("deck: 9 Copper; lose; begin; pass; faults = 1");
    // The census finds Copper and Gold wrong, both in the player's cards and in the game's.
    table().run("deck: 9 Copper; forge Gold; begin; pass; faults = 0; supply Province: 0; pass; faults = 4");
}

#[test]
fn each_purchase_and_each_turn_is_reported() {
    let mut table = Position::new(game_with(""));
    table.run("hand: 2 Smithy, 3 Gold; coffers: 2; begin; buy Province");
    let effects = table
        .play
        .effects()
        .iter()
        .map(|it| json!([it.name, it.data.as_ref().unwrap().parse::<Value>().unwrap()]));
    let turn = json!({
        "owner": "player1", "turn": 1, "coins": 9, "played": 1, "unplayed": 1, "held": 0, "gains": 1,
        "cards": 6, "coffers": 2, "provinces": 1, "points": 6,
    });
    let buy = json!({ "owner": "player1", "turn": 1, "item": "Province" });
    assert_eq!(effects.collect::<Vec<_>>(), [json!(["buy", buy]), json!(["turn", turn])]);
}

/// The data of the latest frame's effects of this name.
fn reported(table: &Position, name: &str) -> Vec<Value> {
    let effects = table.play.effects().iter().filter(|it| it.name == name);
    effects.map(|it| it.data.as_ref().unwrap().parse().unwrap()).collect()
}

#[test]
fn an_action_held_back_is_told_from_one_that_is_stranded() {
    for (hand, unplayed, held) in [("Smithy, 3 Gold", 1, 1), ("2 Smithy", 1, 0), ("Lookout, Village", 1, 1)] {
        let mut table = Position::new(game_with("CUSTOM=Patient Smithy"));
        table.run(&format!("as Custom; hand: {hand}; begin; pass"));
        let turn = &reported(&table, "turn")[0];
        assert_eq!([&turn["unplayed"], &turn["held"]], [unplayed, held], "{hand}");
    }
}

#[test]
fn each_seat_reports_its_result() {
    for (script, won, by_tie_break) in [
        ("supply Province: 0; begin; pass", [false, true], [false, true]),
        ("supply Province: 0; rival begin; pass", [true, false], [true, false]),
        ("supply Province: 0; deck: Estate; begin; pass", [true, false], [false, false]),
        ("begin; pass; supply Province: 0; pass", [false, false], [false, false]),
    ] {
        let mut table = Position::new(game_with(""));
        table.run(script).run(&format!("tieBreakWins = {by_tie_break:?}"));
        let results = reported(&table, "result");
        let column = |key| results.iter().map(|result| result[key].clone()).collect::<Vec<_>>();
        assert_eq!(column("owner"), ["player1", "player2"]);
        assert_eq!(column("won"), won, "{script}");
        assert_eq!(column("tieBreakWin"), by_tie_break, "{script}");
    }
}

#[test]
fn a_person_chooses_with_the_arrows_and_has_thirty_seconds() {
    let mut table = Position::new(game_with(""));
    table.run("begin; coins: 9; buys: 2").press(&["ArrowRight", "ArrowRight", "Enter"]);
    table.run("discard = Gold");
    for _ in 1..900 {
        table.play.step([Input::IDLE; 2]).unwrap();
    }
    table.run("current = 0").play.step([Input::IDLE; 2]).unwrap();
    table.run("current = 1");
}

#[test]
fn a_watcher_sees_only_what_lies_face_up() {
    let mut table = Position::new(game_with(""));
    table.run("hand: Gold, Estate; deck: 2 Copper; begin");
    let view: Value = table.play.view().parse().unwrap();
    let player = &view["players"][0];
    assert_eq!([&player["play"], &player["hand"], &player["deck"]], [&json!(["Gold"]), &json!(1), &json!(2)]);
}
