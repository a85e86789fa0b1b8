//! `run --record` and `replay`.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use rulec_runtime::Input;

use crate::*;

const RECORD: &str = "run --seed 5 --p1 human --inputs @inputs --record @replay";

/// In the other frames of a match of relay.js the person is idle on an upright screen, which a replay leaves out.
fn with_inputs(inputs: &[(u64, &str)]) -> Scratch {
    let idle = |frame| (frame, format!("{}\n", json!({ "frame": frame, "player1": Input::IDLE })));
    let lines = (0..131).map(idle).chain(inputs.iter().map(|&(frame, code)| (frame, pressing(frame, code))));
    let scratch = Scratch::new();
    scratch.write("inputs", BTreeMap::from_iter(lines).into_values().collect::<String>());
    scratch
}

fn recorded() -> (Scratch, String) {
    let scratch = with_inputs(&[(1, "KeyA"), (17, "KeyA"), (100, "KeyB")]);
    scratch.execute(RECORD).assert_ends(0, "");
    let replay = scratch.read("replay");
    (scratch, replay)
}

#[test]
fn a_replay_prints_what_run_printed_however_the_match_ended() {
    for code in ["KeyA", "Crash", "Blind", "Hoard"] {
        let scratch = with_inputs(&[(4, "KeyA"), (30, code)]);
        for flags in ["", "--max-frames 0", "--max-frames 30", "--max-frames 50"] {
            for output in ["", "--json", "--trace"] {
                let first = scratch.execute(&format!("{RECORD} --max-memory 512K {flags} {output}"));
                let again = scratch.execute(&format!("replay @replay {output}"));
                // Each names its own command for the calls behind an error.
                let [said_first, said_again] = [&first, &again].map(|ran| ran.err.split("rulec r").next());
                assert_eq!(
                    (again.status, &again.out, said_again),
                    (first.status, &first.out, said_first),
                    "{code}"
                );
            }
        }
    }
}

#[test]
fn an_error_in_visual_state_repeats_only_if_it_ran() {
    let scratch = with_inputs(&[(20, "Blind")]);
    let traced = scratch.execute(&format!("{RECORD} --trace"));
    assert_eq!(scratch.execute("replay @replay --json").result(), traced.result());
    scratch.execute(RECORD).assert_ends(0, "");
    let again = scratch.execute("replay @replay --trace");
    again.assert_ends(1, "It did not run in the recorded match");
    assert_eq!(again.out, traced.out);
}

#[test]
fn a_stored_file_of_version_1_still_plays() {
    let scratch = Scratch::new();
    scratch.write("replay", include_str!("version-1.replay"));
    let ran = scratch.execute("replay @replay --json");
    assert_eq!((ran.status, &*ran.err), (0, ""));
    assert_eq!(ran.result()["frames"], 131);
}

#[test]
fn a_stored_file_of_version_2_still_plays_and_only_that_version_has_picks() {
    let (scratch, stored) = (Scratch::new(), include_str!("version-2.replay"));
    scratch.write("replay", stored);
    let ran = scratch.execute("replay @replay --json");
    assert_eq!((ran.status, &*ran.err, &ran.result()["frames"]), (0, "", &131.into()));
    scratch.write("replay", stored.replace(r#""version":2"#, r#""version":1"#));
    scratch.execute("replay @replay").assert_ends(2, "`picks` is only for version 2");
}

#[test]
fn the_first_frame_that_differs_is_named() {
    let (scratch, replay) = recorded();
    let replay_of = |text: String| {
        scratch.write("replay", text);
        scratch.execute("replay @replay --json")
    };
    let moved = replay.replace(r#""frame":17"#, r#""frame":19"#);
    replay_of(moved.clone()).assert_ends(1, "differs from its recording, first at frame 17\n");
    replay_of(replay.replace("KeyB", "Crash")).assert_ends(1, "first at frame 100\nThere the game now fails");
    replay_of(replay.replace(r#""seed":"5""#, r#""seed":"6""#)).assert_ends(1, "before the first frame");
    let key = format!(r#""secretKey":"{}""#, "5a".repeat(32));
    replay_of(replay.replace(r#""secretKey":null"#, &key)).assert_ends(1, "before the first frame");

    let without_trail = |line| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        line.as_object_mut().unwrap().remove("trail");
        format!("{line}\n")
    };
    replay_of(replay.lines().map(without_trail).collect()).assert_ends(0, "");
    replay_of(moved.lines().map(without_trail).collect()).assert_ends(0, "");
    let altered = replay.replace(r#""frame":100,"player1""#, r#""frame":100,"player2""#);
    replay_of(altered.lines().map(without_trail).collect()).assert_ends(1, "in one of the frames 90 to 119");
}

#[test]
fn a_file_cut_anywhere_plays_as_far_as_it_goes() {
    let (scratch, replay) = recorded();
    let whole = scratch.execute("replay @replay --trace").out;
    let mut lengths = Vec::new();
    for end in (replay.find('\n').unwrap()..replay.len() - 1).step_by(23) {
        scratch.write("cut", &replay[..end]);
        let ran = scratch.execute("replay @cut --trace");
        ran.assert_ends(0, "the recording is cut off");
        let frames = ran.out.rsplit_once(r#"{"outcome""#).unwrap().0;
        assert!(whole.starts_with(frames));
        lengths.push(ran.result()["frames"].as_u64().unwrap());
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 18, 30, 60, 90, 101, 120]);
}

#[test]
fn a_file_that_is_not_this_games_replay_is_refused() {
    let (scratch, replay) = recorded();
    scratch.execute_with(&examples_build_script::GAME, "replay @replay").assert_ends(2, "another game");
    scratch.execute("replay @inputs").assert_ends(2, "inputs:1: this is not a replay");
    for (text, cause) in [
        (String::new(), "the file is empty"),
        (replay[..40].to_owned(), "cut off in its first line"),
        (r#"{"format":"rulec-replay","version":4,"all":"new"}"#.to_owned(), "format version 4"),
        (replay.replace("cpu:0", "cpu:7"), "replay:1: cpu:7: no such opponent"),
        (replay.replace("null", r#""abc""#), "replay:1: `secretKey`"),
        (replay.replace(r#""frames":60"#, r#""frames":6"#), "replay:5: frames must ascend"),
        (replay.replace(r#""frames":60"#, r#""frames":61"#), "replay:5: `trail`"),
        (replay.replace(r#""frames":60"#, "60"), "replay:5: "),
        (replay.repeat(2), "nothing may follow"),
    ] {
        scratch.write("replay", text);
        scratch.execute("replay @replay").assert_ends(2, cause);
    }
}

#[test]
fn recording_overwrites_only_a_replay() {
    let (scratch, _) = recorded();
    let inputs = scratch.read("inputs");
    scratch.execute("run --record @inputs").assert_ends(2, "it exists and is not a replay");
    assert_eq!(scratch.read("inputs"), inputs);
    scratch.execute("run --record @absent/replay").assert_ends(2, "cannot record to");
}

#[test]
fn a_recording_is_finished_after_the_pipe_closes() {
    // The hoard makes each line longer than any buffer.
    let scratch = with_inputs(&[(4, "Hoard")]);
    let command = format!("{RECORD} --trace --max-frames 7");
    assert_eq!(scratch.execute_into_failing_output(&command, ErrorKind::BrokenPipe), (0, String::new()));
    assert!(scratch.read("replay").ends_with("\"end\":\"timeout\"}\n"));
}

#[test]
fn a_limit_that_only_watched_effects_reach_is_replayed_or_explained() {
    let scratch = with_inputs(&[(4, "KeyA")]);
    let tight = format!("{RECORD} --max-bulk-items 5");
    let traced = scratch.execute(&format!("{tight} --trace"));
    assert_eq!(traced.result()["error"]["kind"], "budget");
    assert_eq!(scratch.execute("replay @replay --json").result(), traced.result());
    scratch.execute(&tight).assert_ends(0, "");
    scratch.execute("replay @replay --trace").assert_ends(1, "--trace and --events watch effects");
}

#[test]
fn an_ending_that_the_match_does_not_have_is_a_difference() {
    let scratch = with_inputs(&[(1, "KeyA")]);
    scratch.execute(&format!("{RECORD} --max-frames 10")).assert_ends(0, "");
    scratch.write("replay", scratch.read("replay").replace("timeout", "win"));
    scratch.execute("replay @replay").assert_ends(1, "differs from its recording");
}

fn history(scratch: &Scratch, command: &str) -> Ran {
    scratch.execute_with(&commands_history::GAME, command)
}

#[test]
fn a_large_state_is_hashed_seldom_and_still_checked() {
    let scratch = with_inputs(&[(1499, "KeyA"), (1510, "KeyA")]);
    let first = history(&scratch, &format!("{RECORD} --max-frames 2400 --json"));
    let again = history(&scratch, "replay @replay --json");
    assert_eq!((again.status, again.out, &*again.err), (0, first.out, ""));

    let replay = scratch.read("replay");
    let lines: Vec<Value> = replay.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let hashes_in = |frames: std::ops::Range<u64>| -> usize {
        let checkpoints =
            lines.iter().filter(|line| line["frames"].as_u64().is_some_and(|at| frames.contains(&at)));
        checkpoints.map(|line| line["trail"].as_str().map_or(1, |trail| trail.len() / 4)).sum()
    };
    assert_eq!([hashes_in(1..301), hashes_in(2251..2371)], [300, 120]);
    assert!((5..20).contains(&hashes_in(1000..2000)), "{}", hashes_in(1000..2000));

    scratch.write("replay", replay.replace(r#""frame":1510"#, r#""frame":1511"#));
    history(&scratch, "replay @replay").assert_ends(1, "first in one of the frames 1");
}

#[test]
fn a_cut_loses_at_most_a_second_of_a_match_with_a_large_state() {
    let scratch = with_inputs(&[(4, "Hoard")]);
    scratch.execute(RECORD).assert_ends(0, "");
    let replay = scratch.read("replay");
    let frames_without = |lines: usize| {
        let kept = replay.lines().take(replay.lines().count() - lines);
        scratch.write("cut", kept.map(|line| format!("{line}\n")).collect::<String>());
        let ran = scratch.execute("replay @cut --json");
        ran.assert_ends(0, "the recording is cut off");
        ran.result()["frames"].as_u64().unwrap()
    };
    assert_eq!([1, 2, 3, 4].map(frames_without), [120, 90, 60, 30]);
}

#[test]
fn the_trail_of_a_large_state_is_only_sampled() {
    let scratch = with_inputs(&[(4, "Hoard")]);
    scratch.execute(&format!("{RECORD} --max-frames 20")).assert_ends(0, "");
    let wrong_trail = format!(r#""trail":"{}","end""#, "0000".repeat(15));
    scratch.write("replay", scratch.read("replay").replace(r#""end""#, &wrong_trail));
    scratch.execute("replay @replay").assert_ends(0, "");
}
