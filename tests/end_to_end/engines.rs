//! Which engine plays, what `rulec` does without cargo, and `rulec verify`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::{Finished, STONES, finish, folder_with, rulec, run, unseen};

const TALKATIVE: &str = include_str!("../cases/commands/talkative.js");

/// With an empty cache too.
fn without_cargo(folder: &Path, line: &str) -> Finished {
    finish(rulec(folder, &Vec::from_iter(line.split(' '))).env("PATH", "").env("RULEC_CACHE_DIR", "cache"))
}

#[test]
fn one_match_needs_no_cargo_and_leaves_no_cache() {
    let folder =
        folder_with(&[("game.js", STONES), ("sumo.js", include_str!("../../examples/sumo/game.js"))]);
    let played = without_cargo(folder.path(), "run game.js --record match").expect(0, "");
    assert!(played.out.contains("wins") && played.err.is_empty(), "{played:?}");
    assert_eq!(without_cargo(folder.path(), "replay game.js match").expect(0, "").out, played.out);
    without_cargo(folder.path(), "run sumo.js --max-frames 120").expect(0, "");
    assert!(!folder.path().join("cache").exists());
}

#[test]
fn many_matches_fall_back_with_a_note_and_give_the_same_figures() {
    let folder = folder_with(&[("game.js", STONES)]);
    let figures = |finished: Finished| {
        let mut figures: Value = serde_json::from_str(&finished.out).expect("a line of JSON");
        figures["seconds"].take();
        figures
    };
    for command in ["sim", "tournament"] {
        let line = format!("{command} game.js --matches 20 --json");
        let interpreted =
            without_cargo(folder.path(), &line).expect(0, "cargo was not found, so the interpreter");
        assert_eq!(figures(interpreted), figures(run(folder.path(), &line).expect(0, "")));
        assert_eq!(without_cargo(folder.path(), &format!("{line} --engine interpreter")).err, "");
        without_cargo(folder.path(), &format!("{line} --engine native")).expect(2, "https://rustup.rs");
    }
}

#[test]
fn an_error_is_explained_alike_whether_or_not_a_build_is_at_hand() -> io::Result<()> {
    let source =
        unseen(&format!("{TALKATIVE}const N = one();\nfunction one() {{ console.log(1); return 1; }}\n"));
    let folder = folder_with(&[("game.js", &source)]);
    let run = |line| run(folder.path(), line);
    let interpreted = run("run game.js --p1 cpu:1 --record match").expect(1, "card.valeu is missing");
    assert!(interpreted.err.starts_with("top level, line 32: 1\nframe 0"), "{}", interpreted.err);
    let replayed = run("replay game.js match").expect(1, "called by bot");

    run("run game.js --engine native").expect(0, "Compiling game");
    assert_eq!(run("run game.js --p1 cpu:1 --record match").err, interpreted.err);
    assert_eq!(run("replay game.js match").err, replayed.err);

    // A pipe can be read only once, so the interpreter plays from the start.
    if cfg!(unix) {
        let mut piped = rulec(folder.path(), &["replay", "game.js", "/dev/stdin"]);
        let mut piped = piped.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        piped.stdin.take().expect("it is piped").write_all(&fs::read(folder.path().join("match"))?)?;
        Finished::from(piped.wait_with_output()?).expect(1, "called by bot");
    }
    Ok(())
}

#[test]
fn verify_agrees_on_a_sound_build_and_names_the_frame_and_field_of_a_wrong_one() -> io::Result<()> {
    let source = unseen(TALKATIVE);
    let wrong = source.replace("g.state.score += 1", "g.state.score += g.tick");
    let folder = folder_with(&[("right/game.js", &source), ("wrong/game.js", &wrong)]);
    let run = |line| run(folder.path(), line);
    run("build right/game.js -o first").expect(0, "");
    run("build wrong/game.js -o second").expect(0, "");
    let agreed = run("verify right/game.js").expect(0, "").out;
    assert!(
        agreed.contains("agree: 8 matches") && agreed.contains("first: rulec run right/game.js --p2 cpu:1"),
        "{agreed}"
    );

    // The other game's program stands in for one that rulec has compiled wrongly.
    let right = fs::read(folder.path().join("first"))?;
    for entry in fs::read_dir(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache/layout-1/programs"))? {
        let path = entry?.path();
        if path.metadata().is_ok_and(|it| it.len() == right.len() as u64)
            && fs::read(&path).is_ok_and(|it| it == right)
        {
            fs::copy(folder.path().join("second"), &path)?;
        }
    }
    run("verify right/game.js --p2 cpu:0")
        .expect(1, "first at frame 5: state.score is 4 when compiled, but 2 when interpreted");
    assert!(
        run("run right/game.js --json --max-frames 20").out.contains(r#""outcome":"timeout""#),
        "a build at hand is used"
    );
    Ok(())
}
