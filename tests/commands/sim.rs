//! `sim`: the sum of single runs, on any number of threads.

use crate::*;

fn tally(flags: &str) -> Value {
    execute(&format!("sim --json {flags}")).figures()
}

#[test]
fn it_counts_what_run_gives_for_each_seed_even_past_the_last() {
    let first_seed = u64::MAX - 9;
    let seeds: Vec<_> = (0..30).map(|number| first_seed.wrapping_add(number)).collect();
    let run = |seed| execute(&format!("run --seed {seed} --p1 cpu:1 --p2 cpu:2 --json")).result();
    let results: Vec<_> = seeds.iter().map(run).collect();
    let count = |key: &str, wanted: &str| results.iter().filter(|result| result[key] == wanted).count();
    let failed = results.iter().position(|result| result["outcome"] == "error").unwrap();
    let mut first_error = results[failed]["error"].clone();
    first_error["seed"] = seeds[failed].to_string().into();
    let expected = json!({
        "matches": 30,
        "wins": { "player1": count("winner", "player1"), "player2": count("winner", "player2") },
        "draws": count("outcome", "draw"),
        "timeouts": 0,
        "errors": count("outcome", "error"),
        "ticks": results.iter().map(|result| result["ticks"].as_u64().unwrap()).sum::<u64>(),
        "firstError": first_error,
    });
    for threads in [1, 2, 7, 1_000_000] {
        let flags = format!("--matches 30 --seed {first_seed} --p1 cpu:1 --p2 cpu:2 --threads {threads}");
        let tally = tally(&flags);
        expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&tally[key], value, "{key}"));
    }
}

#[test]
fn batches_cover_every_match_once() {
    let tally = tally("--matches 2003 --threads 3 --max-frames 4");
    assert_eq!([&tally["timeouts"], &tally["ticks"]], [2003, 2003]);
}

#[test]
fn no_matches_is_no_error() {
    assert_eq!(tally("--matches 0")["ticks"], 0);
    assert!(execute("sim --matches 0").out.contains("0.0%"));
}

#[test]
fn swapping_pairs_the_two_matches_of_a_seed() {
    let (home, away) = (runs_of_dice(60, "--p1 cpu:2"), runs_of_dice(60, "--p2 cpu:2"));
    let halves = |result: &Value, seat: &str| {
        result["winner"].as_str().map_or(1, |winner| 2 * usize::from(winner == seat))
    };
    let mut pairs = [0; 5];
    home.iter()
        .zip(&away)
        .for_each(|(home, away)| pairs[halves(home, "player1") + halves(away, "player2")] += 1);
    let wins =
        |results: &[Value], seat: &str| results.iter().filter(|result| result["winner"] == seat).count();
    let of_first_seat: usize = home.iter().chain(&away).map(|result| halves(result, "player1")).sum();

    let figures = figures_of_dice("sim --matches 60 --p1 cpu:2 --swap");
    assert_eq!([&figures["seeds"], &figures["matches"]], [60, 120]);
    assert_eq!(figures["pairs"], json!(pairs));
    assert_eq!(figures["wins"]["player1"], wins(&home, "player1") + wins(&away, "player1"));
    assert_eq!(figures["sides"][0]["wins"], wins(&home, "player1") + wins(&away, "player2"));
    assert_eq!(figures["sides"][1]["wins"], wins(&home, "player2") + wins(&away, "player1"));
    assert_close(&figures["firstSeat"]["score"]["value"], of_first_seat as f64 / 240.0);
}

#[test]
fn a_mirror_match_gains_no_certainty_from_being_played_twice() {
    let [once, twice] = ["sim", "sim --swap"].map(figures_of_dice);
    assert_eq!([&once["winRates"], &once["firstSeat"]], [&twice["winRates"], &twice["firstSeat"]]);
    assert_eq!(figures_of_dice("sim --p1 cpu:1")["firstSeat"], Value::Null);
}

#[test]
fn intervals_hold_the_true_rate_about_19_times_in_20() {
    // Without a head start, the game is symmetric.
    let holds = |run: &u64| {
        let figures =
            figures_of_dice(&format!("sim --set HEAD_START=0 --matches 50 --seed {} --threads 1", run * 50));
        let score = &figures["firstSeat"]["score"];
        (score["low"].as_f64().unwrap()..score["high"].as_f64().unwrap()).contains(&0.5)
    };
    assert!((182..=197).contains(&(0..200).filter(holds).count()));
}

#[test]
fn a_test_stops_at_the_first_prefix_that_decides_it() {
    let test = |flags: &str| figures_of_dice(&format!("sim --sprt {flags}"));
    let decided = test("--p1 cpu:0 --p2 cpu:2 --threads 1");
    assert_eq!(decided["sprt"]["verdict"], "p2");
    assert_eq!(test("--p1 cpu:0 --p2 cpu:2 --threads 5"), decided);
    let seeds = decided["seeds"].as_u64().unwrap();
    assert!(seeds > 100, "it must pass the limit that a plain run has");
    assert_eq!(
        figures_of_dice(&format!("sim --swap --p2 cpu:2 --matches {seeds}"))["pairs"],
        decided["pairs"]
    );
    assert_eq!(test(&format!("--p2 cpu:2 --matches {}", seeds - 10))["sprt"]["verdict"], "undecided");

    for (flags, verdict) in [
        ("--p1 cpu:2", "p1"),
        ("--p1 cpu:0", "neither"),
        ("0,20 --p2 cpu:2", "neither"),
        ("0,20 --p1 cpu:2 --elo-model normalized", "p1"),
        ("--max-frames 1", "undecided"),
    ] {
        assert_eq!(test(flags)["sprt"]["verdict"], verdict, "{flags}");
    }
    assert!(dice("sim --sprt --p2 cpu:1").out.contains("cpu:1 (鍛冶屋) is stronger"));
}

/// Runs the command of each group of failures, and gives how many groups there are.
fn repeat_failures(flags: &str) -> usize {
    let figures = figures_of_dice(&format!("sim --matches 200 {flags}"));
    let failures = figures["failures"].as_array().unwrap();
    for failure in failures {
        let command = failure["command"].as_str().unwrap();
        assert!(dice(&format!("sim --matches 200 {flags}")).out.contains(command));
        let result = dice(&format!("{} --json", command.strip_prefix("game ").unwrap())).result();
        let kind = if result["error"].is_null() { &result["outcome"] } else { &result["error"]["kind"] };
        assert_eq!([kind, &result["error"]["line"]], [&failure["kind"], &failure["line"]], "{command}");
    }
    let count = |value: &Value| value.as_u64().unwrap();
    let grouped: u64 = failures.iter().map(|failure| count(&failure["count"])).sum();
    assert_eq!(grouped, count(&figures["errors"]) + count(&figures["timeouts"]));
    failures.len()
}

#[test]
fn each_group_of_failures_has_a_command_that_repeats_it() {
    assert_eq!(repeat_failures("--set FRAGILE=true --max-frames 8 --swap --p2 cpu:1 --seed 77"), 3);
}

#[test]
fn a_monkey_finds_a_fault_of_visual_state() {
    assert_eq!(repeat_failures("--p1 human --set SIDES=60 --set HEAD_START=-300"), 0);
    assert_eq!(repeat_failures("--p2 monkey"), 1);
    assert_eq!(repeat_failures("--p1 monkey --swap"), 1);
}

#[test]
fn monkeys_hold_the_screen_as_meta_says_with_and_without_dp() {
    let collected = &figures_of_dice("sim --p1 monkey --collect state")["collected"];
    assert_eq!(collected["state.screen.wide"]["min"], 1);
    assert_eq!(collected["state.screen.dp"]["min"], 0);
    for key in ["state.screen.dp", "state.fingers"] {
        assert!(collected[key]["max"].as_i64().unwrap() > 1, "{key}");
    }
}

#[test]
fn memory_does_not_grow_with_the_number_of_matches() {
    let scratch = Scratch::new();
    for flags in
        ["", "--swap --set FRAGILE=true --collect state --events roll --by turn,seat --csv @rows.csv"]
    {
        let peak = |matches: u32| {
            let command = format!("sim --threads 1 --json --matches {matches} {flags}");
            allocation_counter::measure(|| scratch.dice(&command).assert_ends(0, "")).bytes_max
        };
        peak(1);
        let few = peak(300);
        // The rows of a batch wait in memory, and a batch's length depends on the clock.
        let (many, slack) = if flags.is_empty() { (peak(5000), 4 << 10) } else { (peak(1500), 6 << 20) };
        assert!(many <= few + slack, "{few} bytes, then {many} with {flags}");
    }
}
