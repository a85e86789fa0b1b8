//! `--shard`, `--out` and `merge`.

use crate::*;

const EVERYTHING: &str = "--seed 18446744073709551600 --matches 41 --set FRAGILE=true --sweep SIDES=6,7 \
                          --max-frames 9 --collect state --events roll --by turn";

fn shards(scratch: &Scratch, command: &str, count: u32) {
    for index in 0..count {
        scratch.dice(&format!("{command} --shard {index}/{count} --out @{{shard}}.json")).assert_ends(0, "");
    }
}

#[test]
fn threads_and_shards_change_nothing() {
    for command in ["sim --p1 monkey", "sim --swap --p2 cpu:1", "tournament"] {
        let command = format!("{command} {EVERYTHING}");
        let whole = figures_of_dice(&format!("{command} --threads 1"));
        assert_eq!(figures_of_dice(&format!("{command} --threads 6")), whole);
        // Of 50 shards, some are empty.
        for count in [1, 3, 50] {
            let scratch = Scratch::new();
            shards(&scratch, &command, count);
            let files: String = (0..count).rev().map(|index| format!(" @{index}.json")).collect();
            assert_eq!(scratch.dice(&format!("merge --json {files}")).figures(), whole, "{command}");
        }
    }
}

#[test]
fn missing_repeated_and_mismatched_shards_are_refused() {
    let scratch = Scratch::new();
    shards(&scratch, "sim", 4);
    scratch.dice("merge @0.json @2.json").assert_ends(2, "of the 4 shards, these are missing: 1,3");
    scratch.dice("merge @0.json @1.json @2.json @3.json @1.json").assert_ends(2, "shard 1/4 is repeated");
    scratch.execute("merge @0.json").assert_ends(2, "it is of another game");
    for (command, difference) in [
        ("sim --shard 3/4 --seed 2", r#"`seed` is "2", but "1" in"#),
        ("sim --shard 3/5", "`shards` is 5, but 4 in"),
        ("sim --shard 3/4 --matches 101", "`matches`"),
        ("sim --shard 3/4 --p2 cpu:1", "`seats`"),
        ("sim --shard 3/4 --set SIDES=5", "`set`"),
        ("sim --shard 3/4 --collect score", "`collect`"),
        ("sim --shard 3/4 --max-frames 50", "`maxFrames`"),
        ("tournament --shard 3/4", "of another run"),
    ] {
        scratch.dice(&format!("{command} --out @3.json")).assert_ends(0, "");
        scratch.dice("merge @0.json @1.json @2.json @3.json").assert_ends(2, difference);
    }
}

#[test]
fn a_file_that_is_not_whole_is_refused() {
    let scratch = Scratch::new();
    shards(&scratch, "sim", 1);
    let good = scratch.read("0.json");
    for (bad, cause) in [
        (good[..good.len() / 2].to_owned(), "cut off"),
        (good.replace(r#""seeds":100"#, r#""seeds":101"#), "damaged"),
        (good.replace(r#""version":2"#, r#""version":3"#), "format version 3"),
        (dice("sim --json").out, "not a result file"),
    ] {
        scratch.write("bad", bad);
        scratch.dice("merge @bad").assert_ends(2, cause);
    }
    scratch.dice("merge @absent").assert_ends(2, "absent");
}

#[test]
fn a_wrong_shard_is_refused() {
    dice("sim --shard 4/4 --out @out").assert_ends(2, "counted from 0");
    dice("sim --shard 1 --out @out").assert_ends(2, "expected K/N");
    dice("sim --shard 0/4").assert_ends(2, "--out");
    dice("sim --shard 0/4 --out @out --sprt").assert_ends(2, "--sprt");
}

/// Every figure that `part` gives is the same in `whole`.
#[track_caller]
fn assert_holds(whole: &Value, part: &Value) {
    match part {
        Value::Null => {}
        Value::Object(members) => members.iter().for_each(|(key, member)| assert_holds(&whole[key], member)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(place, item)| assert_holds(&whole[place], item))
        }
        _ => assert_eq!(whole, part),
    }
}

#[test]
fn every_version_still_opens() {
    let stored = figures_of_dice("merge tests/commands/version-1.results");
    let flags =
        "--matches 5 --swap --p2 cpu:1 --set FRAGILE=true --collect score.player1 --events roll --by seat";
    let fresh = figures_of_dice(&format!("sim {flags}"));
    assert_eq!(figures_of_dice("merge tests/commands/version-2.results"), fresh);
    assert_holds(&fresh, &stored);
    assert!(stored["events"]["roll"]["groups"][1]["keys"]["die"]["sd"].is_f64());
    let scratch = Scratch::new();
    scratch.write("resaved", format!("\u{feff}{}\r\n", include_str!("version-1.results").trim_end()));
    assert_eq!(stored, scratch.dice("merge @resaved --json").figures());
}
