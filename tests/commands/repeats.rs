//! Runs in which the seed makes little or no difference.

use crate::*;

#[test]
fn one_match_over_and_over_decides_no_test_and_has_no_interval() {
    let command = "sim --p1 cpu:2 --p2 cpu:1 --sprt --set SIDES=1 --set HEAD_START=0";
    let (figures, text) = (figures_of_race(command), race(command).out);
    assert_eq!((&figures["sprt"]["verdict"], &figures["seedMatters"]), (&json!("undecided"), &json!(false)));
    assert!(figures["seeds"] == 100 && figures["lengths"]["se"].is_null());
    assert!(text.contains("the seed makes no difference") && text.contains("to vary the openings"), "{text}");
    assert!(!text.contains("95% interval"), "{text}");
    // A script that knows nothing of `seedMatters` gets the interval of a single match.
    let mirror = figures_of_race("sim --matches 5000 --set SIDES=1");
    assert!(mirror["firstSeat"]["score"]["low"].as_f64().unwrap() < 0.25);
}

#[test]
fn a_small_game_of_chance_is_still_a_fair_sample() {
    let command = "sim --matches 400 --set SIDES=2 --set GOAL=1 --set HEAD_START=0";
    let (figures, text) = (figures_of_race(command), race(command).out);
    assert_eq!((&figures["seedMatters"], &figures["repeats"][0]["distinct"]), (&json!(true), &json!(3)));
    assert!(
        text.contains("few distinct matches: 3 in the first 100 seeds") && text.contains("95% interval"),
        "{text}"
    );
    assert!(figures["firstSeat"]["score"]["low"].as_f64().unwrap() > 0.4);
}

#[test]
fn a_varied_game_gets_no_note_and_a_short_run_no_verdict() {
    let text = race("sim --matches 200").out;
    assert!(!text.contains("note:"), "{text}");
    assert!(figures_of_race("sim --matches 3 --set SIDES=1")["seedMatters"].is_null());
}

#[test]
fn a_sweep_names_the_points_and_shards_agree() {
    let (scratch, command) = (Scratch::new(), "sim --matches 150 --sweep SIDES=1,6");
    assert!(race(command).out.contains("makes no difference with SIDES=1:"));
    for shard in 0..4 {
        scratch.race(&format!("{command} --shard {shard}/4 --out @{{shard}}")).assert_ends(0, "");
    }
    assert_eq!(scratch.race("merge @0 @1 @2 @3 --json").figures(), figures_of_race(command));
}

#[test]
fn a_tournament_gives_the_first_seat_at_each_level_from_mirror_matches() {
    let figures = figures_of_race("tournament --matches 50");
    assert_eq!(figures["matches"], 3 * 2 * 50);
    for level in 0..3 {
        let mirror = figures_of_race(&format!("sim --matches 50 --p1 cpu:{level} --p2 cpu:{level}"));
        assert_eq!(figures["firstSeatByLevel"][level]["score"], mirror["firstSeat"]["score"]);
        assert_eq!(figures["firstSeatByLevel"][level]["wins"], mirror["wins"]);
    }
}
