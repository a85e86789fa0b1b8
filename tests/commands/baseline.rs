//! `--baseline` with a file. tests/end_to_end/laboratory.rs gives it a game.

use crate::*;

#[test]
fn a_real_change_is_beyond_chance_and_the_rest_is_not() {
    let (scratch, flags) = (Scratch::new(), "--matches 600 --swap --p2 cpu:1 --collect unused");
    scratch.write("printed", scratch.race(&format!("sim {flags} --json --out @stored")).out);
    for file in ["stored", "printed"] {
        let command =
            format!("sim --swap --p2 cpu:1 --collect unused --set HEAD_START=-6 --baseline @{file} --json");
        let figures = scratch.race(&command).figures();
        let compared = &figures["baseline"]["figures"];
        assert!(
            figures["seeds"] == 600
                && compared["firstSeat.score"]["difference"]["high"].as_f64().unwrap() < -0.3
        );
        let verdicts = ["firstSeat.score", "score", "collected.unused"]
            .map(|path| compared[path]["beyondChance"].clone());
        assert_eq!(verdicts, [true, false, false]);
    }
    let gated = "sim --swap --p2 cpu:1 --baseline @stored --require baseline.changed==0";
    assert!(scratch.race(gated).out.contains("the same game with the same constants"));
    scratch.race(&format!("{gated} --set GOAL=70")).assert_ends(1, "baseline.changed is");
    let merged = scratch.race("merge @stored --baseline @printed --json").figures();
    assert_eq!(merged["baseline"]["changed"], 0);
}

#[test]
fn a_single_match_proves_no_difference() {
    let scratch = Scratch::new();
    scratch.race("sim --set SIDES=1 --out @stored").assert_ends(0, "");
    let figures = scratch.race("sim --set SIDES=1 --set HEAD_START=-1 --baseline @stored --json").figures();
    let change = &figures["baseline"]["figures"]["firstSeat.score"];
    assert!(change["before"] == 1.0 && change["after"] == 0.0 && change["beyondChance"].is_null());
}

#[test]
fn a_file_of_version_1_is_a_baseline() {
    let figures = figures_of_dice(
        "sim --swap --p2 cpu:1 --set FRAGILE=true --baseline tests/commands/version-1.results",
    );
    assert!(figures["seeds"] == 5 && figures["baseline"]["figures"]["score"]["difference"]["value"] == 0.0);
}

#[test]
fn other_seeds_and_other_files_are_refused() {
    let scratch = Scratch::new();
    scratch.race("sim --seed 5 --matches 20 --out @stored").assert_ends(0, "");
    for flags in ["", "--seed 5 --matches 21", "--seed 5 --swap", "--seed 5 --p2 cpu:1"] {
        let refused = scratch.race(&format!("sim --baseline @stored {flags}"));
        refused.assert_ends(2, "played with `--seed 5 --matches 20 --p1 cpu:0 --p2 cpu:0`");
    }
    scratch.write("tournament", race("tournament --json").out);
    scratch.race("sim --baseline @tournament").assert_ends(2, "two plain runs");
    scratch.write("other", "[1, 2]");
    scratch.race("sim --baseline @other").assert_ends(2, "neither a game.js nor");
    scratch.race("sim --baseline @old.js").assert_ends(2, "only `rulec sim`");
    scratch.race("sim --set baseline:GOAL=1").assert_ends(2, "needs a game as the baseline");
}
