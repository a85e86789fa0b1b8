//! `--set` and `--sweep`.

use crate::*;

#[test]
fn each_point_of_a_grid_is_a_run_with_those_values() {
    let figures =
        figures_of_dice("sim --set MOTTO=go --sweep SIDES=4..8:4 --sweep HEAD_START=-3,0,3 --collect motto");
    let points = figures["sweep"].as_array().unwrap();
    let grid = [4, 8].into_iter().flat_map(|sides| [-3, 0, 3].map(|start| (sides, start)));
    assert_eq!((points.len(), &figures["matches"]), (6, &json!(600)));
    for (point, (sides, start)) in points.iter().zip(grid) {
        let flags = format!("--set SIDES={sides} --set HEAD_START={start} --set MOTTO=go");
        let mut alone = figures_of_dice(&format!("sim {flags} --collect motto"));
        alone.as_object_mut().unwrap().retain(|key, _| key != "interrupted" && key != "seed");
        assert_eq!(*point, alone);
        assert_eq!(point["parameters"], json!({ "SIDES": sides, "HEAD_START": start, "MOTTO": "go" }));
        assert_eq!(point["collected"]["motto"]["values"], json!({ "go": 100 }));
    }
    let wins = |place: usize| points[place]["wins"]["player1"].as_u64().unwrap();
    assert!(wins(0) < wins(1) && wins(1) < wins(2));
}

#[test]
fn a_wrong_value_is_refused_before_any_match() {
    for (command, cause) in [
        ("sim --sweep SIDES=6,many", "SIDES=many"),
        ("sim --set SIDES=6 --sweep SIDES=1..2", "SIDES is set or swept twice"),
        ("sim --sweep SIDES=1..40 --sweep HEAD_START=1..40", "more than 1000 points"),
        ("sim --sweep SIDES=8..1", "FIRST..LAST"),
        ("run --set SIDES", "--set"),
        ("run --set GOAL=1", "dice.js --parameter GOAL"),
    ] {
        let ran = dice(command);
        ran.assert_ends(2, cause);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_replay_holds_the_values_and_a_monkeys_input() {
    let scratch = Scratch::new();
    let ran = scratch.dice("run --set SIDES=20 --set MOTTO=go --p1 monkey --record @match --json");
    assert_eq!(ran.result()["state"]["motto"], "go");
    assert_ne!(ran.result()["state"]["fingers"], 0);
    assert_eq!(scratch.dice("replay @match --json").out, ran.out);
}
