//! What the laboratory needs `rulec` for: other files as guests and as baselines.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{folder_with, run};

const RACE: &str = include_str!("../cases/commands/race.js");
const RIVAL: &str = include_str!("../cases/commands/rival.js");

fn figures(folder: &Path, line: &str) -> Value {
    let mut figures: Value =
        serde_json::from_str(&run(folder, &format!("{line} --json")).expect(0, "").out).unwrap();
    figures["seconds"].take();
    figures
}

#[test]
fn both_engines_seat_a_guest_and_notice_when_its_file_changes() {
    let folder = folder_with(&[("race.js", RACE), ("old/rival.js", RIVAL)]);
    let (folder, line) =
        (folder.path(), "sim race.js --swap --p1 cpu:2 --p2 old/rival.js:cpu:2 --set p1:BEST=30");
    let native = figures(folder, line);
    assert_eq!(native, figures(folder, &format!("{line} --engine interpreter")));
    fs::write(folder.join("old/rival.js"), RIVAL.replace("BEST = 70", "BEST = 30")).unwrap();
    assert!(native["score"]["value"] != 0.5 && figures(folder, line)["score"]["value"] == 0.5);
    run(folder, "run race.js --p2 old/rival.js:cpu:0").expect(1, "old/rival.js:11");
    run(folder, "run race.js --p2 absent.js:cpu:0").expect(2, "cannot read absent.js");
    run(folder, "run race.js --set p1:GOAL=3").expect(1, "`bot` never reads `GOAL`");
}

#[test]
fn every_example_plays_the_same_against_a_copy_of_its_own_file() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    for folder in fs::read_dir(examples)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|it| it.join("game.js").exists())
    {
        let line = "run game.js --engine interpreter --max-frames 150";
        assert_eq!(
            figures(&folder, line),
            figures(&folder, &format!("{line} --p2 game.js:cpu:0")),
            "{folder:?}"
        );
    }
}

#[test]
fn another_file_is_a_baseline_with_the_constants_that_it_has() {
    let old = RACE.replace("HEAD_START = 6", "BONUS = -6").replace("player1: HEAD_START", "player1: BONUS");
    let folder = folder_with(&[("race.js", RACE), ("old.js", &old)]);
    let (folder, line) = (
        folder.path(),
        "sim race.js --engine interpreter --set GOAL=30 --set HEAD_START=5 --baseline old.js",
    );
    let before = |flags: &str| {
        figures(folder, &format!("{line}{flags}"))["baseline"]["figures"]["firstSeat.score"]["before"].take()
    };
    let alone = |flags: &str| {
        figures(folder, &format!("sim old.js --engine interpreter {flags}"))["firstSeat"]["score"]["value"]
            .take()
    };
    assert_eq!(before(""), alone("--set GOAL=30"));
    assert_eq!(before(" --set baseline:BONUS=2 --set baseline:GOAL=9"), alone("--set BONUS=2 --set GOAL=9"));
    assert!(run(folder, line).expect(0, "old.js has no constant HEAD_START").out.contains("beyond chance"));
    run(folder, "sim race.js --engine interpreter --baseline absent.js").expect(2, "cannot read absent.js");
}
