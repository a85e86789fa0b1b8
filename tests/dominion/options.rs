//! Each option, and each condition of a strategy's rules. figures.rs has them in whole games.

use std::collections::BTreeSet;

use rulec_runtime::{Game, Match, Outcome, Player, Settings};
use serde_json::Value;

use crate::figures::{game_with, opponent, try_game_with};
use crate::position::{Position, check};

/// The effects of this name, and the final state.
pub fn play(game: &'static Game, seed: u64, seats: [&str; 2], effect: &str) -> (Vec<Value>, Value) {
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
    let names = Position::new(game_with("")).names;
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
fn a_deck_can_be_listed_in_any_names_and_in_order() {
    for deck in [
        "Gold / 4 Copper / Trader, 2 Estate, 2 Silver / Curse",
        "金貨/4銅貨/交易人、2屋敷、2銀貨/呪い",
        "金/銅銅銅銅/人屋屋銀+Silver/呪",
    ] {
        let game = game_with(&format!("MODE=solo; TURN_CAP=2; DECK_1={deck}"));
        for seed in 0..5 {
            let (turns, state) = play(game, seed, ["Basic"; 2], "turn");
            // Basic buys a Gold and a Silver, and the Trader turns an Estate into two Silvers.
            assert_eq!([&turns[0]["coins"], &turns[1]["coins"], &turns[1]["cards"]], [7, 4, 14], "{deck}");
            assert_eq!(state["faults"], 0);
        }
    }
    assert_eq!(first_turns("MODE=solo; DECK_1=9 Copper, Gold", "coins").len(), 2);
    let race = play(game_with("MODE=race; TURN_CAP=1; DECK_2=3 Province"), 1, ["Basic"; 2], "turn").1;
    let left =
        |seat: usize| &race["supply"][race["players"][seat]["provincePile"].as_u64().unwrap() as usize];
    assert_eq!([left(0), left(1)], [4, 1]);
}

#[test]
fn only_the_chosen_kingdom_is_on_sale() {
    let kingdom = "KINGDOM=Trade Route, Plan, Banquet, Silos";
    check(kingdom, "supply Trade Route = 10; supply Smithy = 0; supply Gold = 30; supply Curse = 10");
    check(
        kingdom,
        "begin; coins: 10; buys: 9; buy Smithy; buy Trade; buy Pageant; buy Plan for Smithy; buy Banquet for Smithy;
         coins = 10; buy Trade Route; buy Silos; buy Plan for Trade Route; coins = 0; pass; winner = undecided",
    );
    buys("KINGDOM=none", "Smithy", "begin", 4, "Silver");
    buys("KINGDOM=Plan; CUSTOM=Plan", "Custom", "begin", 4, "Silver");
    let state = play(game_with("KINGDOM=none; DECK_1=7 Copper, 12 Smithy"), 1, ["Money"; 2], "fault").1;
    assert_eq!(state["faults"], 0);
}

#[test]
fn an_item_can_be_chosen_by_its_japanese_names() {
    buys("X=市場", "Money+X", "begin", 5, "Market");
    buys("Y=ギ", "Money+Y", "begin", 5, "Merchant Guild");
}

#[test]
fn a_strategy_decides_how_its_cards_are_played() {
    let hand = "hand: Council Room, Militia; begin";
    check("", &format!("{hand}; play = Council Room"));
    check("CUSTOM=Militia first", &format!("as Custom; {hand}; play = Militia"));
    check("CUSTOM=Militia first", "as Custom; hand: Steward, 2 Estate; begin; coins = 2");
    check("CUSTOM=Patient Smithy", "as Custom; hand: Smithy, 2 Gold, Silver; begin; hand = Smithy");
    check("CUSTOM=Patient Smithy", "as Custom; hand: Smithy, 2 Gold, Copper; begin; played = 1");
    for script in [
        "hand: Smithy; deck: 2 Estate; begin; played = 0",
        "hand: Smithy; deck: 3 Estate; begin; played = 1",
        "hand: Smithy, Moat; deck: 2 Estate; begin; play = Moat",
        "hand: Moat; deck: 4 Estate; begin; played = 0",
        "hand: Monastery, Estate; begin; buy Copper; trash = nothing",
        "hand: Chapel, 3 Copper; begin; trash = 2 Copper",
        "rival hand: Smithy; rival begin; played = 1",
    ] {
        check("CUSTOM=Test holds", &format!("as Custom; {script}"));
    }
}

#[test]
fn a_rule_can_depend_on_the_rivals_points() {
    for (own, rival, bought) in
        [(4, 1, "Moat"), (3, 1, "nothing"), (1, 4, "Chapel"), (0, 2, "Village"), (2, 0, "Smithy")]
    {
        let steps = format!("deck: {own} Estate; rival deck: {rival} Estate; begin");
        buys("CUSTOM=Test points", "Custom", &steps, 4, bought);
    }
    buys("CUSTOM=Test points; MODE=solo", "Custom", "deck: Duchy; begin", 4, "Moat");
    for (lead, left, bought) in [(-1, 2, "Province"), (0, 2, "Duchy"), (0, 3, "Province")] {
        let steps = format!("supply Province: {left}; rival deck: Estate; begin");
        buys(&format!("CUSTOM=Penultimate; LEAD={lead}"), "Custom", &steps, 8, bought);
    }
}

#[test]
fn a_solo_game_can_be_played_to_a_score() {
    check(
        "MODE=solo; TARGET_POINTS=4",
        "supply Province = 8; begin; coins: 5; buy Duchy; winner = undecided;
         coins: 2; buy Estate; ending = points; winner = player1",
    );
    check(
        "MODE=solo; TARGET_POINTS=7; PROVINCES=1",
        "begin; coins: 8; buy Province; ending = provinces; winner = neither",
    );
}

/// How much of a refusal rulec quotes.
const QUOTED: usize = 30;

#[test]
fn a_bad_option_is_refused_with_the_valid_ones() {
    for (options, complaint) in [
        ("MODE=duel", r#"MODE cannot be "duel"; it is one of shared, race, solo"#),
        ("FIRST_PLAYER=2", r#"FIRST_PLAYER cannot be "2"; it is one of player1, player2, random"#),
        ("OPENING_2=6/1", r#"OPENING_2 cannot be "6/1"; it is one of random, 4/3, 3/4"#),
        ("NAMES=kanji", r#"NAMES cannot be "kanji"; it is one of english, japanese, short"#),
        ("X=Smith", r#"X cannot be "Smith"; it is one of Copper (銅貨, 銅), Silver"#),
        ("Y=Plan", "A rule for Plan needs an Action to mark"),
        ("CUSTOM=Best", r#"CUSTOM cannot be "Best"; it is one of "#),
        ("STEWARD_CHOICE=all", r#"STEWARD_CHOICE cannot be "all"; it is one of auto, cards, coins"#),
        ("TURN_CAP=0", "TURN_CAP cannot be 0; it must be at least 1"),
        ("PROVINCES=-1", "PROVINCES cannot be -1; it must be at least 0"),
        ("TARGET_POINTS=30", "TARGET_POINTS is for solo games; set MODE=solo as well"),
        ("KINGDOM=Moat, Smith", r#"KINGDOM cannot be "Moat, Smith"; after "Moat, " there must be one of"#),
        ("DECK_1=Silos", r#"DECK_1 cannot be "Silos"; at its start there must be one of Copper"#),
        ("DECK_1=Copper 7", r#"DECK_1 cannot be "Copper 7"; a number goes before a name"#),
        ("DECK_1=100 Copper", r#"DECK_1 cannot be "100 Copper"; a number of copies is at most 99"#),
        ("DECK_2=10 Moat", "The starting decks empty the Moat pile"),
        ("DECK_1=Gold; OPENING_1=4/3", "OPENING_1 and DECK_1 both give a starting deck"),
        ("CUSTOM=Test bad condition", r#"A rule cannot have "lead"; it may have buy, card, copies"#),
        ("CUSTOM=Test bad hold", "An entry of holds must name an Action or a Night card"),
        ("CUSTOM=Test bad key", r#"A strategy cannot have "hold"; it may have rules, order, holds"#),
    ] {
        let message = try_game_with(options).unwrap_err().to_string().replace('\\', "");
        let start: String = complaint.chars().take(QUOTED).collect();
        assert!(message.contains(&start), "{message}");
    }
}

#[test]
fn whole_games_with_every_item_lose_no_card() {
    let names = Position::new(game_with("")).names;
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
