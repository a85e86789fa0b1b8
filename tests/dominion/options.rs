//! Each option, and each condition of a strategy's rules. figures.rs has them in whole games.

use std::collections::BTreeSet;

use rulec_runtime::{Game, Match, Outcome, Player, Settings};
use serde_json::Value;

use crate::figures::{game_with, opponent, try_game_with};
use crate::table::{Table, check};

/// The effects of this name, and the final state.
fn play(game: &'static Game, seed: u64, seats: [&str; 2], effect: &str) -> (Vec<Value>, Value) {
    let mut settings = Settings::new(seed, seats.map(|name| Player::Cpu(opponent(game, name) as _)));
    settings.visual_state = false;
    let mut play = Match::new(game, &settings).unwrap();
    let outcome = play.play_until(10_000);
    assert!(matches!(outcome, Some(Outcome::Win(_) | Outcome::Draw)), "{seats:?}, seed {seed}: {outcome:?}");
    let effects = play
        .effects()
        .iter()
        .filter(|it| it.name == effect)
        .map(|it| it.data.as_ref().unwrap().parse().unwrap());
    (effects.collect(), play.state().parse().unwrap())
}

/// The values that a key takes in the turns of two-turn games.
fn first_turns(options: &str, key: &str) -> BTreeSet<String> {
    let game = game_with(&format!("TURN_CAP=2; {options}"));
    let of_seed = |seed| play(game, seed, ["Basic"; 2], "turn").0;
    (0..60)
        .map(|seed| of_seed(seed).iter().map(|turn| turn[key].to_string().replace('"', " ")).collect())
        .collect()
}

#[test]
fn openings_fix_the_first_two_hands() {
    assert_eq!(first_turns("OPENING_1=4/3; OPENING_2=2/5", "coins"), ["4235".to_owned()].into());
    assert_eq!(first_turns("OPENING_1=5/2; OPENING_2=3/4", "coins"), ["5324".to_owned()].into());
    assert_eq!(first_turns("MODE=solo", "coins"), ["25", "34", "43", "52"].map(str::to_owned).into());
}

#[test]
fn a_given_deck_takes_its_cards_from_the_supply() {
    let game = game_with("OPENING_1=Smithy/Silver; OPENING_2=Silver/Silver; SMITHIES=10");
    let (buys, state) = play(game, 1, ["Smithy", "Basic"], "buy");
    let names = Table::new(game_with("")).names;
    for (card, pile, given) in [("Smithy", 10, 1), ("Silver", 40, 3)] {
        let bought = buys.iter().filter(|buy| buy["item"] == card).count();
        assert_eq!(
            state["supply"][names.iter().position(|name| name == card).unwrap()],
            pile - given - bought
        );
    }
    assert_eq!(state["faults"], 0);
}

#[test]
fn the_first_player_can_be_chosen() {
    let [first, second] = [" player1  player2 ".repeat(2), " player2  player1 ".repeat(2)];
    assert_eq!(first_turns("", "owner"), [first.clone()].into());
    assert_eq!(first_turns("FIRST_PLAYER=player2", "owner"), [second.clone()].into());
    assert_eq!(first_turns("FIRST_PLAYER=random", "owner"), [first, second].into());
}

#[test]
fn the_piles_of_provinces_follow_the_mode() {
    check("", "supply Province = 8");
    check("PROVINCES=12", "supply Province = 12");
    check("MODE=solo", "supply Province = 4");
    check("MODE=race", "begin; coins: 8; buy Province; supply Province = 3; rival supply Province = 4");
    check(
        "MODE=race; PROVINCES=8",
        "rival begin; coins: 8; buy Province; supply Province = 8; rival supply Province = 7",
    );
}

#[test]
fn a_race_is_won_by_finishing_in_an_earlier_round() {
    let finish =
        "supply Province: 1; rival supply Province: 1; rival deck: 4 Duchy; begin; coins: 8; buy Province";
    check("MODE=race", &format!("{finish}; winner = undecided; pass; ending = provinces; winner = player1"));
    check("MODE=race", &format!("{finish}; coins: 8; buy Province; scores = [6, 18]; winner = player2"));
}

#[test]
fn solo_has_no_rival_and_is_won_by_ending_the_game() {
    check(
        "MODE=solo",
        "hand: 2 Village, Witch, Militia, Council Room; begin; played = 5; supply Curse = 10; pass; turns = 2",
    );
    check("MODE=solo", "supply Province: 1; begin; coins: 8; buy Province; winner = player1");
}

#[test]
fn the_turn_cap_ends_a_game_as_it_stands() {
    check(
        "TURN_CAP=1",
        "rival deck: Estate; begin; pass; winner = undecided; pass; ending = cap; winner = player2",
    );
    check("TURN_CAP=2; MODE=solo", "deck: Estate; begin; pass; pass; ending = cap; winner = neither");
}

/// Checks what the opponent buys with so many coins, after the steps.
#[track_caller]
fn buys(options: &str, opponent: &str, steps: &str, coins: u32, bought: &str) {
    check(options, &format!("as {opponent}; {steps}; coins: {coins}; buys: 2; cpu; discard = {bought}"));
}

#[test]
fn each_opponent_buys_so_many_of_its_card() {
    for (opponent, option, card) in [
        ("Smithy", "SMITHIES", "Smithy"),
        ("Witch", "WITCHES", "Witch"),
        ("Laboratory", "LABORATORIES", "Laboratory"),
        ("Wharf", "WHARVES", "Wharf"),
        ("Council Room", "COUNCIL_ROOMS", "Council Room"),
        ("Basic+X", "X=Market; X_COPIES", "Market"),
        ("Money+X", "X=Festival; X_COPIES", "Festival"),
        ("Money+Y", "Y=Moat; Y_COPIES", "Moat"),
    ] {
        let options = format!("{option}=3");
        buys(&options, opponent, &format!("deck: 2 {card}; begin"), 5, card);
        buys(&options, opponent, &format!("deck: 2 {card}; begin"), 6, "Gold");
        buys(&options, opponent, &format!("deck: 3 {card}; begin"), 5, "Silver");
    }
    buys("X=Harem", "Money+X", "begin", 6, "Harem");
}

#[test]
fn money_turns_green_as_the_provinces_run_out() {
    for (options, left, coins, bought) in [
        ("", 5, 6, "Gold"),
        ("", 4, 6, "Duchy"),
        ("", 3, 4, "Silver"),
        ("", 2, 4, "Estate"),
        ("DUCHY_AT=5", 5, 6, "Duchy"),
        ("ESTATE_AT=3", 3, 4, "Estate"),
    ] {
        buys(options, "Money", &format!("supply Province: {left}; begin"), coins, bought);
    }
    buys("", "Basic", "supply Province: 1; begin", 5, "Silver");
}

#[test]
fn a_rule_heeds_its_conditions() {
    buys("", "Engine", "begin", 8, "Gold");
    buys("", "Engine", "deck: Gold; begin", 8, "Province");
    buys("", "Engine", "turns: 3; begin", 3, "Chapel");
    buys("", "Engine", "turns: 4; begin", 3, "Silver");
    buys("", "Engine", "turns: 1; begin", 4, "Silver");
    buys("", "Engine", "turns: 2; begin", 4, "Militia");
}

#[test]
fn a_cpu_uses_events_and_projects_when_they_help() {
    check(
        "CUSTOM=Borrow",
        "as Custom; deck: 9 Estate; begin; coins: 7; cpu; cpu; discard = Province; hand = 4 Estate",
    );
    buys("CUSTOM=Borrow", "Custom", "begin", 6, "Gold");
    buys("CUSTOM=Borrow", "Custom", "begin", 3, "Silver");
    check(
        "CUSTOM=Save",
        "as Custom; hand: 3 Gold, Silver; deck: 5 Estate; begin; cpu; cpu; hand = Silver, 5 Estate; points = 11",
    );
    check("CUSTOM=Save", "as Custom; hand: 2 Gold, Silver; begin; coins = 8; cpu; points = 6");
    check(
        "CUSTOM=Plan",
        "as Custom; hand: Estate; begin; coins: 7; buys: 3; cpu; coins: 4; cpu; trash = Estate",
    );
    check(
        "CUSTOM=Star Chart",
        "as Custom; owns Star Chart; hand: Market; discard: 9 Gold, Witch; begin; played = 2",
    );
    buys("X=Trade", "Money+X", "hand: 2 Estate; begin", 5, "2 Silver");
    buys("X=Trade", "Money+X", "hand: 2 Duchy; begin", 5, "Silver");
}

#[test]
fn junk_and_stewards_follow_their_options() {
    check("KEEP_MONEY=1", "hand: Chapel, 3 Copper; begin; trash = 2 Copper");
    check("ESTATE_AT=8", "hand: Chapel, Estate; begin; trash = nothing");
    check("STEWARD_CHOICE=coins", "hand: Steward, 2 Estate; deck: Gold; begin; coins = 2; hand = 2 Estate");
    check("STEWARD_CHOICE=cards", "hand: Steward, 2 Estate; deck: 3 Duchy; begin; hand = 2 Estate, 2 Duchy");
}

#[test]
fn a_careful_cpu_does_not_end_the_game_to_lose() {
    let behind = |points| format!("supply Province: 1; rival deck: {points} Estate; begin");
    buys("", "Money", &behind(7), 8, "Province");
    buys("AVOID_LOSING=true", "Money", &behind(7), 8, "Duchy");
    buys("AVOID_LOSING=true", "Money", &behind(6), 8, "Duchy");
    buys("AVOID_LOSING=true", "Money", &format!("rival turns: 1; {}", behind(6)), 8, "Province");
    let last_pile = "supply Moat: 0; supply Curse: 0; supply Gold: 1; rival deck: Estate; begin";
    buys("AVOID_LOSING=true", "Basic", last_pile, 6, "Silver");
}

#[test]
fn a_bad_option_is_named() {
    for (options, complaint) in [
        ("MODE=duel", "MODE cannot be duel"),
        ("FIRST_PLAYER=2", "FIRST_PLAYER cannot be 2"),
        ("OPENING_2=6/1", "OPENING_2 cannot be 6/1"),
        ("X=Smith", "X cannot be Smith"),
        ("Y=Plan", "a rule for Plan needs its card"),
        ("CUSTOM=Best", "CUSTOM cannot be Best"),
        ("STEWARD_CHOICE=all", "STEWARD_CHOICE cannot be all"),
        ("TURN_CAP=0", "TURN_CAP must be at least 1"),
        ("PROVINCES=-1", "PROVINCES must be at least 0"),
    ] {
        let message = try_game_with(options).unwrap_err().to_string();
        assert!(message.contains(complaint), "{message}");
    }
}

#[test]
fn whole_games_with_every_item_lose_no_card() {
    let names = Table::new(game_with("")).names;
    let names: Vec<_> = names.iter().filter(|name| !["Plan", "Banquet"].contains(&name.as_str())).collect();
    let customs = ["Gear", "Borrow", "Save", "Plan", "Star Chart", "Banquet"];
    for (index, x) in names.iter().enumerate() {
        let (y, custom) = (names[(index + 17) % names.len()], customs[index % customs.len()]);
        let mode = ["shared", "race", "solo", "shared", "shared"][index % 5];
        let options = format!("MODE={mode}; X={x}; X_COPIES=4; Y={y}; Y_COPIES=3; CUSTOM={custom}");
        let game = game_with(&options);
        for (seed, rival) in (0..6).zip(["Money+Y", "Custom", "Engine"].iter().cycle()) {
            assert_eq!(
                play(game, seed, ["Money+X", rival], "fault").1["faults"],
                0,
                "{options}, seed {seed}"
            );
        }
    }
}
