//! `--deal-delay`.

use crate::*;

rulec_runtime::include_game!(commands_late_deal);

fn late(scratch: &Scratch, command: &str) -> Ran {
    scratch.execute_with(&commands_late_deal::GAME, command)
}

fn state(flags: &str) -> Value {
    late(&Scratch::new(), &format!("run --json {flags}")).result()["state"].take()
}

#[test]
fn a_deal_comes_late_and_holds_the_same_numbers() {
    let (prompt, delayed) = (state(""), state("--deal-delay 5"));
    assert_eq!((&prompt["waits"], &delayed["waits"]), (&json!([1, 1, 1]), &json!([6, 6, 6])));
    assert_eq!((&prompt["rolls"], &prompt["open"]), (&delayed["rolls"], &delayed["open"]));
    let figures = late(&Scratch::new(), "sim --deal-delay 2..4 --collect waits --json").figures();
    assert!(figures["collected"]["waits.1"]["min"] == 3 && figures["collected"]["waits.1"]["max"] == 5);
}

#[test]
fn a_game_that_does_not_wait_stops() {
    let scratch = Scratch::new();
    late(&scratch, "run --set IS_PATIENT=false").assert_ends(0, "");
    late(&scratch, "run --set IS_PATIENT=false --deal-delay 1").assert_ends(1, "late-deal.js:17");
    let figures = late(&scratch, "sim --set IS_PATIENT=false --deal-delay 1..2 --json").figures();
    assert!(
        figures["errors"] == 100
            && figures["failures"][0]["command"].as_str().unwrap().ends_with("--deal-delay 1..2")
    );
    late(&scratch, "run --deal-delay 5..2").assert_ends(2, "expected ticks");
}

#[test]
fn snapshots_and_replays_hold_the_delays() {
    let scratch = Scratch::new();
    late(&scratch, "synctest --deal-delay 2..12").assert_ends(0, "");
    let played = late(&scratch, "run --seed 3 --deal-delay 2..40 --json --record @match").result();
    assert_eq!(late(&scratch, "replay @match --json").result(), played);
    assert_eq!(late(&scratch, "replay tests/commands/version-3.replay --json").result(), played);
    late(&scratch, "run --record @prompt").assert_ends(0, "");
    assert!(
        scratch.read("prompt").contains(r#""version":1"#) && !scratch.read("prompt").contains("dealDelay")
    );
}
