//! `run`: its flags, its inputs file and its messages.

use std::io::ErrorKind;

use crate::*;

#[test]
fn a_seat_is_chosen_by_index_or_name() {
    let by_index = execute("run --p2 cpu:2 --json").out;
    assert_eq!(execute("run --p1 cpu:Steady --p2 cpu:faulty --json").out, by_index);
    assert_ne!(execute("run --json").out, by_index);
    execute("run --p1 cpu:3")
        .assert_ends(2, "--p1 cpu:3: no such opponent; the game has cpu:0 (Steady), cpu:1");
    execute("run --p2 robot").assert_ends(2, "--p2 robot: a seat is human, cpu:INDEX or cpu:NAME");
}

#[test]
fn wrong_flags_are_named() {
    for (command, named) in [
        ("run --seed -1", "--seed"),
        ("run --seed 18446744073709551616", "--seed"),
        ("run --max-memory lots", "64M"),
        ("run --inputs @absent", "cannot read"),
        ("sim --threads 0", "--threads"),
        ("synctest --distance 0", "--distance"),
        ("", "Usage"),
    ] {
        execute(command).assert_ends(2, named);
    }
    let help = execute("run --help");
    assert!(help.status == 0 && help.out.contains("--record"));
}

#[test]
fn the_frames_may_run_out_in_any_phase() {
    // The countdown is 3 frames, a round 40, and the break 45.
    for (frames, round, ticks) in [(0, 1, 0), (3, 1, 0), (43, 1, 40), (87, 1, 40), (88, 2, 40), (130, 2, 79)]
    {
        let result = execute(&format!("run --max-frames {frames} --json")).result();
        let found = json!([result["outcome"], result["frames"], result["round"], result["ticks"]]);
        assert_eq!(found, json!(["timeout", frames, round, ticks]));
    }
    assert_eq!(execute("run --max-frames 131 --json").result()["outcome"], "win");
}

#[test]
fn an_error_shows_its_operands_and_its_line() {
    let scratch = Scratch::new();
    scratch.write("inputs", pressing(5, "Crash"));
    let ran = scratch.execute("run --p1 human --inputs @inputs");
    ran.assert_ends(1, "missing (no such property) * 600 is not a number");
    ran.assert_ends(1, "relay.js:42\n   |\n42 | if (pick[1] === 1) s.pace = s.speed * 600;");
    assert!(ran.out.contains("5 frames"));
}

#[test]
fn the_limits_are_flags() {
    let scratch = Scratch::new();
    scratch.write("inputs", pressing(5, "Hoard"));
    let kind = |flag| {
        let command = format!("run --p1 human --inputs @inputs --max-frames 7 --json {flag}");
        scratch.execute(&command).result()["error"]["kind"].clone()
    };
    let kinds = ["", "--max-memory 512K", "--max-bulk-items 1000"].map(kind);
    assert_eq!(json!(kinds), json!([null, "memory", "budget"]));
}

#[test]
fn inputs_may_have_a_bom_crlf_and_blank_lines() {
    let scratch = Scratch::new();
    let plain = pressing(3, "KeyA") + &pressing(9, "KeyB");
    scratch.write("plain", &plain);
    scratch.write("windows", format!("\u{feff}{}", plain.replace('\n', "\r\n \r\n").trim_end()));
    let score = |flag| {
        let result = scratch.execute(&format!("run --p1 human --json {flag}")).result();
        result["state"]["score"]["player1"].as_i64().unwrap()
    };
    assert_eq!(["--inputs @plain", "--inputs @windows"].map(score), [score("") + 2; 2]);
}

#[test]
fn a_bad_input_names_its_line_and_cause() {
    let scratch = Scratch::new();
    let good = pressing(9, "KeyA");
    for (line, cause) in [
        (pressing(3, "KeyA"), "frame 3 follows frame 3"),
        (good.replace("1000", "10.5"), "floating point `10.5`"),
        (good.replace("1000", "9007199254740993"), "`w` in player1's input is outside ±2^53"),
        (good.replace("player1", "player3"), "unknown field `player3`"),
        (good.replace(r#""touches":[],"#, ""), "missing field `touches`"),
        (good[..30].to_owned(), "ends in the middle"),
        ("7".to_owned(), r#"expected an object such as {"frame""#),
    ] {
        scratch.write("inputs", pressing(3, "KeyA") + "\n" + &line);
        let ran = scratch.execute("run --p1 human --inputs @inputs --trace");
        ran.assert_ends(2, "inputs:3: ");
        ran.assert_ends(2, cause);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_file_that_was_saved_wrongly_gets_the_cause() {
    let scratch = Scratch::new();
    let good = pressing(9, "矢印");
    let spaced = format!("{good}{good}").replace('\n', "\r");
    for (content, cause) in [
        (&b"{\"\x96\xee\"}"[..], "save it as UTF-8"),
        (b"\xef\xbb\xbf\r\n", "the file is empty"),
        (spaced.as_bytes(), "CR alone"),
        ("｛}".as_bytes(), "`｛` (U+FF5B) is not JSON"),
        (r#"{"player1":{"keys":[{"code":"矢印",“pressed”"#.as_bytes(), "and spaces (column 34)"),
    ] {
        scratch.write("file", content);
        scratch.execute("run --p1 human --inputs @file").assert_ends(2, cause);
    }
    scratch.execute("run --p1 human --inputs @.").assert_ends(2, "cannot read");
    scratch.write("file", b"\xff\xfe{\0");
    for command in ["run --p1 human --inputs", "replay", "merge", "bench --baseline"] {
        scratch.execute(&format!("{command} @file")).assert_ends(2, "save it as UTF-8");
    }
}

#[test]
fn a_games_text_never_reaches_a_terminal_as_an_escape() {
    for command in ["run --p1 cpu:1", "run --trace", "sim --p1 cpu:1 --matches 1", "run --p1 cpu:9"] {
        let Ran { out, err, .. } = execute(command);
        let text = out + &err;
        assert!(text.contains("1b"), "{command}: {text}");
        assert!(!text.contains(|character: char| character.is_control() && character != '\n'), "{command}");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let scratch = Scratch::new();
    assert_eq!(scratch.execute_into_failing_output("run --trace", ErrorKind::BrokenPipe), (0, String::new()));
    let (status, err) = scratch.execute_into_failing_output("run --json", ErrorKind::StorageFull);
    assert!(status == 2 && err.contains("cannot write the output"));
}
