//! What `sim` measures besides who wins, held against the traces of single runs.

use crate::*;

#[track_caller]
fn assert_describes(found: &Value, numbers: impl Iterator<Item = i64>) {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort();
    let count = numbers.len() as f64;
    let mean = numbers.iter().sum::<i64>() as f64 / count;
    let sd =
        (numbers.iter().map(|&number| (number as f64 - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
    assert_eq!(found["count"], numbers.len());
    for (key, expected) in [("mean", mean), ("sd", sd), ("se", sd / count.sqrt())] {
        assert_close(&found[key], expected);
    }
    if found.get("median").is_some() {
        let expected = [numbers[0], numbers[(numbers.len() - 1) / 2], numbers[numbers.len() - 1]];
        assert_eq!([&found["min"], &found["median"], &found["max"]], expected);
    }
}

#[test]
fn lengths_and_final_values_are_those_of_the_runs() {
    let results = runs_of_dice(50, "");
    let flags = "--collect score --collect score.player1 --collect g.state.sixes.length --collect sixes[0]";
    let figures = figures_of_dice(&format!("sim --matches 50 {flags}"));
    let collected = &figures["collected"];
    let states = || results.iter().map(|result| &result["state"]);
    assert_describes(&figures["lengths"], results.iter().map(|result| result["ticks"].as_i64().unwrap()));
    assert_describes(
        &collected["score.player1"],
        states().map(|state| state["score"]["player1"].as_i64().unwrap()),
    );
    assert_describes(
        &collected["g.state.sixes.length"],
        states().map(|state| state["sixes"].as_array().unwrap().len() as i64),
    );
    let first_six = |seat: &str| states().filter(|state| state["sixes"][0] == seat).count();
    assert_eq!(
        collected["sixes.0"]["values"],
        json!({ "player1": first_six("player1"), "player2": first_six("player2") })
    );
}

#[test]
fn events_are_those_of_the_traces() {
    let traces: String = (1..=30).map(|seed| dice(&format!("run --trace --seed {seed}")).out).collect();
    let lines = traces.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let effects: Vec<_> = lines.filter_map(|line| line["effects"].as_array().cloned()).flatten().collect();
    let rolls = || effects.iter().filter(|effect| effect["name"] == "roll").map(|effect| &effect["data"]);
    let die = |roll: &Value| roll["die"].as_i64().unwrap();

    let figures = figures_of_dice("sim --matches 30 --events roll --by turn,seat");
    assert_eq!(figures["effects"], json!({ "start": 30, "roll": rolls().count() }));
    assert_describes(&figures["events"]["roll"]["keys"]["die"], rolls().map(die));
    let group = &figures["events"]["roll"]["groups"][5];
    assert_eq!(group["by"], json!([3, "player2"]));
    assert_describes(
        &group["keys"]["die"],
        rolls().filter(|roll| roll["turn"] == 3 && roll["seat"] == "player2").map(die),
    );
}

#[test]
fn a_name_that_matches_nothing_is_pointed_out() {
    let ran = dice("sim --json --collect scores --events rol --by trun");
    for note in
        ["--collect scores: no final state", "--events rol: the game reported no", "--by trun: no event"]
    {
        ran.assert_ends(0, note);
    }
    assert_eq!(dice("sim --json --collect score --events roll --by turn").err, "");
}
