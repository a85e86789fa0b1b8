//! `tune`.

use crate::*;

fn number(figure: &Value) -> f64 {
    figure.as_f64().unwrap()
}

#[test]
fn it_finds_a_fair_start_and_a_length_and_sim_confirms_them() {
    let command =
        "tune --vary HEAD_START=-20..20 --vary GOAL=10..200 --goal fair --goal ticks=10 --matches 1500";
    let answer = figures_of_race(&format!("{command} --threads 1"));
    assert_eq!(answer, figures_of_race(&format!("{command} --threads 3")));
    // The seats are alike, and a step is 3.5 on average.
    assert!(
        answer["parameters"]["HEAD_START"] == 0
            && (33.0..=39.0).contains(&number(&answer["parameters"]["GOAL"])),
        "{answer}"
    );
    let (flags, seed) = (answer["flags"].as_str().unwrap(), answer["seed"].as_str().unwrap());
    let played = figures_of_race(&format!("sim {flags} --seed {seed} --matches 1500"));
    assert_eq!(played["firstSeat"]["score"], answer["goals"][0]["tuned"]);
    assert_eq!(played["lengths"], answer["confirmation"]["lengths"]);
    assert!(number(&answer["goals"][0]["asWritten"]["low"]) > 0.6 && seed.parse::<u64>().unwrap() > 1000);
}

#[test]
fn it_spaces_a_ladder() {
    let answer = figures_of_race(
        "tune --vary MIDDLE=0..100:4 --vary BEST=0..100:4 --goal ladder=100 --matches 1200 --set GOAL=30",
    );
    let gaps = [0, 1].map(|step| number(&answer["goals"][step]["tuned"]["value"]));
    assert!(gaps.iter().all(|gap| (gap - 100.0).abs() < 40.0), "{answer}");
}

#[test]
fn it_finds_the_strongest_bot_and_passes_over_one_that_fails() {
    let answer = figures_of_race(
        "tune --p1 cpu:2 --p2 cpu:2 --vary p1:STYLE=slow,broken,bold,steady --goal strongest --matches 600",
    );
    assert!(answer["flags"] == "--set p1:STYLE=bold" && answer["met"] == true, "{answer}");
}

#[test]
fn it_collects_what_a_goal_needs_and_says_when_that_is_out_of_reach() {
    let ran =
        race("tune --vary GOAL=10..14 --goal collected.score.player1=50 --matches 200 --require met==true");
    ran.assert_ends(1, "met is false");
    assert!(
        ["misses by", "a wider range", "\n--set GOAL=14\n"].iter().all(|text| ran.out.contains(text)),
        "{}",
        ran.out
    );
}

#[test]
fn one_match_over_and_over_meets_no_goal() {
    let ran = race("tune --vary HEAD_START=-1..1 --set SIDES=1 --goal fair --matches 100 --json");
    ran.assert_ends(0, "the seed makes no difference");
    assert!(ran.result()["goals"][0]["met"].is_null() && ran.result()["met"] == false);
}

#[test]
fn a_search_that_cannot_work_is_refused() {
    race("tune --vary BEST=0..9 --goal strongest").assert_ends(2, "both seats have the same player");
    race("tune --vary GOAL=a,b --goal fair").assert_ends(2, "GOAL");
    race("tune --vary GOAL=1..9 --set GOAL=2 --goal fair").assert_ends(2, "twice");
    race("tune --vary GOAL=1..9 --goal fare --matches 9").assert_ends(2, "there is no figure `fare`");
    race("tune --vary GOAL=1..9 --goal drawRate=5").assert_ends(2, "as 55%");
}
