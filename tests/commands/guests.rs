//! The `bot` of another file, and constants for one seat's `bot` alone.

use crate::*;

const OUTCOME: [&str; 4] = ["wins", "score", "pairs", "lengths"];

fn outcome(command: &str) -> [Value; 4] {
    let figures = figures_of_race(command);
    OUTCOME.map(|key| figures[key].clone())
}

#[test]
fn a_guest_has_its_own_functions_and_constants_under_the_games_rules() {
    // The rival's best CPU has a luck of 70, and its second one of 5.
    assert_eq!(
        outcome("sim --swap --p1 cpu:1 --p2 rival.js:cpu:2"),
        outcome("sim --swap --p1 cpu:1 --p2 cpu:2 --set BEST=70")
    );
    assert_eq!(
        outcome("sim --swap --p1 cpu:2 --p2 rival.js:cpu:Plain --set MIDDLE=90"),
        outcome("sim --swap --p1 cpu:2 --p2 cpu:1")
    );
    let figures = figures_of_race("sim --sprt --p1 cpu:2 --p2 rival.js:cpu:2");
    assert_eq!(figures["sprt"]["verdict"], "p2");
    assert_eq!(
        (&figures["sides"][1]["seat"], &figures["sides"][1]["name"]),
        (&json!("rival.js:cpu:2"), &json!("Old best"))
    );
}

#[test]
fn a_seats_own_constant_follows_it_through_a_swap() {
    let apart = outcome("sim --swap --p1 cpu:2 --p2 cpu:2 --set p1:BEST=60 --set BEST=20");
    assert_eq!(apart, outcome("sim --swap --p1 cpu:1 --p2 cpu:2 --set MIDDLE=60 --set BEST=20"));
    // What is not set for the seat is the game's.
    let followed = outcome("sim --swap --p1 cpu:2 --p2 cpu:1 --set p1:STYLE=steady --set BEST=60");
    assert_eq!(followed, outcome("sim --swap --p1 cpu:2 --p2 cpu:1 --set BEST=60"));
}

#[test]
fn a_tournament_takes_guests_and_its_shards_merge() {
    let (scratch, command) =
        (Scratch::new(), "tournament --matches 60 --guest rival.js:cpu:2 --guest cpu:2 --set guest2:BEST=70");
    let figures = figures_of_race(command);
    assert_eq!(figures["matrix"][3][4], 0.5);
    assert!(
        figures["matrix"][0][3] == figures["matrix"][0][4]
            && figures["matrix"][0][3] != figures["matrix"][0][2]
    );
    for shard in 0..2 {
        scratch.race(&format!("{command} --shard {shard}/2 --out @{{shard}}")).assert_ends(0, "");
    }
    assert_eq!(scratch.race("merge @0 @1 --json").figures(), figures);
}

#[test]
fn an_error_in_a_guest_names_its_file_and_is_repeated_from_either_seat() {
    let figures = figures_of_race("sim --swap --matches 2 --p2 rival.js:cpu:0");
    let failure = &figures["failures"][0];
    assert_eq!(
        (&failure["file"], &failure["line"], &failure["count"]),
        (&json!("rival.js"), &json!(11), &json!(4))
    );
    assert!(race("sim --p2 rival.js:cpu:0").out.contains("11 | if (g.cpu[owner] === 0"));
    race("run --p2 rival.js:cpu:0").assert_ends(1, "--> rival.js:11");
    let swapped = figures_of_race("sim --swap --matches 1 --p1 cpu:1 --set p1:STYLE=broken");
    assert!(
        swapped["failures"][0]["command"]
            .as_str()
            .unwrap()
            .ends_with("--p1 cpu:1 --p2 cpu:0 --set p1:STYLE=broken")
    );
}

#[test]
fn what_cannot_be_seated_is_refused() {
    race("sim --p2 rival.js:cpu:7").assert_ends(2, "rival.js has cpu:0 (Clumsy)");
    race("sim --p1 rival.js:cpu:0").assert_ends(2, "--guest p1=rival.js");
    race("sim --p1 monkey --set p1:BEST=1").assert_ends(2, "only a CPU");
    race("sim --set guest2:BEST=1").assert_ends(2, "begins with p1: or p2:");
    race("run --p2 rival.js:cpu:1 --record @match").assert_ends(2, "a replay is of one file");
    race("synctest --p2 rival.js:cpu:1").assert_ends(2, "only run, sim, tournament and tune");
}
