//! The `bench` command. The tests that need Node.js are ignored here, and run by .ci/run.

use serde_json::{Value, json};

use crate::{Ran, Scratch};

rulec_runtime::include_game!(commands_metered);
rulec_runtime::include_game!(commands_wasteful);
rulec_runtime::include_game!(examples_sumo);
rulec_runtime::include_game!(profiled_metered);
rulec_runtime::include_game!(profiled_minichess);

use commands_metered::GAME as METERED;

fn bench(game: &'static rulec_runtime::Game, flags: &str) -> Ran {
    Scratch::new().execute_with(game, &format!("bench --seconds 0 {flags}"))
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

fn length_of(seed: u64) -> u64 {
    Scratch::new().execute_with(&METERED, &format!("run --json --seed {seed}")).result()["ticks"]
        .as_u64()
        .unwrap()
}

#[test]
fn the_costliest_call_has_its_seed_and_frame() {
    let result = bench(&METERED, "--matches 6 --seed 11 --json").result();
    let seed = (11..17).rev().max_by_key(|&seed| length_of(seed)).unwrap();
    // Five statements; and `burn`'s statement, call, two statements, and two for each iteration.
    let spent = 5 + 4 + 2 * 10 * length_of(seed);
    let budget = &result["budget"];
    assert_eq!(column(&budget["costliest"], "entry"), json!(["setup", "tick", "bot", "visualState"]));
    let tick = &budget["costliest"][1];
    assert_eq!(
        [&tick["spent"], &tick["seed"], &tick["frame"]],
        [&json!(spent), &json!(seed.to_string()), &json!(3)]
    );
    assert_eq!(budget["topLevel"], 15);
    assert_eq!(result["ticks"], (11..17).map(length_of).sum::<u64>());
}

#[test]
fn each_part_that_ran_is_timed() {
    let parts = |game, flags| bench(game, flags).result()["timing"]["parts"].clone();
    let ticks = length_of(1);
    let with_person = parts(&METERED, "--matches 1 --p2 monkey --json");
    assert_eq!(column(&with_person, "name"), json!(["setup", "tick", "bot", "visualState", "controls"]));
    assert_eq!(column(&with_person, "calls"), json!([1, ticks, ticks, ticks, ticks]));
    let without_view = parts(&crate::examples_build_script::GAME, "--matches 1 --json");
    assert_eq!(column(&without_view, "name"), json!(["setup", "tick", "bot"]));
    let with_bodies = parts(&examples_sumo::GAME, "--matches 1 --max-frames 120 --json");
    assert_eq!(column(&with_bodies, "name"), json!(["setup", "tick", "bot", "visualState", "physics"]));
}

#[test]
fn a_call_over_the_budget_is_named() {
    let ran = bench(&METERED, "--matches 2 --p1 cpu:1");
    assert!(ran.out.contains("An error stopped 2 matches, first with --seed 1, frame 3: "), "{}", ran.out);
    assert!(ran.out.contains("too much  >100%  --seed 1, frame 3"), "{}", ran.out);
}

#[test]
fn a_match_without_a_played_frame_is_reported() {
    let ran = bench(&METERED, "--max-frames 0");
    assert!(ran.status == 0 && !ran.out.contains("NaN") && !ran.out.contains("median"), "{}", ran.out);
    bench(&METERED, "--max-frames 1000001").assert_ends(2, "up to 1000000 frames");
}

#[test]
fn slow_places_give_the_line_and_the_cause() {
    let places = &bench(&METERED, "--matches 1 --json").result()["slowPlaces"];
    assert_eq!(
        [column(places, "kind"), column(places, "lines")],
        [json!(["string", "table"]), json!([[23], [23]])]
    );
    assert!(places[1]["reason"].as_str().unwrap().contains("line 23 gives it keys"));
}

#[test]
fn slow_places_include_copies_and_gaps_in_nested_loops() {
    let places = &bench(&commands_wasteful::GAME, "--matches 1 --json").result()["slowPlaces"];
    assert_eq!(
        [column(places, "kind"), column(places, "lines")],
        [json!(["array", "gaps"]), json!([[16], [17]])]
    );
}

#[test]
fn a_profile_counts_each_function_and_finds_the_lines_that_never_ran() {
    let profile = &bench(&profiled_metered::GAME, "--profile --matches 1 --json").result()["profile"];
    let iterations = 10 * length_of(1);
    assert_eq!(
        profile["functions"][0],
        json!({ "name": "burn", "line": 15, "calls": 1, "spent": 2 + 2 * iterations })
    );
    assert_eq!(profile["lines"][0], json!({ "line": 17, "spent": 1 + 2 * iterations }));
    assert_eq!(profile["neverRan"], json!([25, 26, 32, 40]));
    let text = bench(&profiled_metered::GAME, "--profile --matches 1 --p2 monkey").out;
    assert!(text.contains("Never ran: 3 of ") && text.contains("25-26 |  s.sum = unused(s.sum);"), "{text}");
}

#[test]
fn a_profile_adds_up_to_the_budget_that_was_spent() {
    for game in [&profiled_metered::GAME, &profiled_minichess::GAME] {
        let result =
            bench(game, "--profile --matches 1 --p2 monkey --max-frames 200 --seed 2 --json").result();
        let totals = column(&result["budget"]["costliest"], "total");
        let spent: u64 = totals.as_array().unwrap().iter().filter_map(Value::as_u64).sum();
        assert!(spent > 100);
        assert_eq!(result["profile"]["spent"], spent);
    }
}

#[test]
fn timing_and_profiling_each_need_their_own_build() {
    bench(&METERED, "--profile")
        .assert_ends(2, "run `rulec bench tests/cases/commands/metered.js --profile`");
    bench(&profiled_metered::GAME, "").assert_ends(2, "built for --profile");
}

#[test]
fn a_stored_result_of_version_1_is_a_baseline() {
    let scratch = Scratch::new();
    let stored = include_str!("version-1.bench.json");
    let compare = |content: &str, flags: &str| {
        scratch.write("before.json", content);
        scratch.execute_with(&METERED, &format!("bench --seconds 0 --baseline @before.json {flags}"))
    };
    let halved = stored.replace(r#""topLevel":15"#, r#""topLevel":30"#);
    let text = compare(&halved, "--matches 2").out;
    assert!(
        text.contains("ticks a second") && text.contains("-50.0%") && !text.contains("other matches"),
        "{text}"
    );
    let compared = &compare(stored, "--matches 3 --json").result()["baseline"];
    assert!(compared["note"].as_str().unwrap().contains("other matches: --matches 2 --seed 1"));
    assert_eq!(compared["changes"][0]["name"], "ticks a second");

    compare(&stored.replace(r#""version":1"#, r#""version":2"#), "").assert_ends(2, "of version 2");
    compare(&stored.replace("budget", "other"), "").assert_ends(2, "damaged: missing field `budget`");
    compare(&stored[..100], "").assert_ends(2, "not what `bench --json` prints");
    bench(&METERED, "--baseline @absent.json").assert_ends(2, "absent.json: cannot read it");
}

#[test]
fn an_engine_must_be_there_and_needs_cpus() {
    bench(&METERED, "--against @absent").assert_ends(2, "it is not installed");
    bench(&METERED, "--against node --p1 human").assert_ends(2, "needs a CPU in each seat");
}

#[cfg(unix)]
#[test]
fn an_engine_that_fails_or_disagrees_is_reported() {
    let scratch = Scratch::new();
    let against = |script: &str, flags: &str| {
        // Written by another process, since a file that this one holds open while a test forks cannot be run.
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > engine && chmod +x engine"#;
        let mut shell = std::process::Command::new("sh");
        assert!(
            shell.args(["-c", write, "sh", script]).current_dir(scratch.0.path()).status().unwrap().success()
        );
        scratch.execute_with(&METERED, &format!("bench --seconds 0 --matches 1 --against @engine {flags}"))
    };
    let draw = r#"echo '{"seconds":1,"results":[{"outcome":"draw","winner":null,"ticks":3}]}'"#;
    against(draw, "").assert_ends(1, "with --seed 1, draw after 3 ticks there, and win for player1 after");
    against(draw, "--p1 cpu:1").assert_ends(2, "--seed 1 fails one");
    against("echo broken >&2; exit 3", "").assert_ends(2, "it gave no results (exit status: 3)\n  broken");
}

#[test]
#[ignore = "needs Node.js, and `npm ci`"]
fn node_plays_the_same_matches() {
    for (game, flags) in [
        (&METERED, "--matches 20 --seed 18446744073709551610"),
        (&examples_sumo::GAME, "--matches 1 --max-frames 400"),
    ] {
        let ran = bench(game, &format!("--against node --json {flags}"));
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
        assert_eq!(column(&ran.result()["against"], "difference"), json!([null]));
    }
}

#[test]
fn a_heap_near_the_servers_limit_is_warned_of() {
    for (opponent, is_near) in [("Modest", false), ("Greedy", true)] {
        let flags = format!("--matches 1 --max-frames 0 --p1 cpu:{opponent}");
        let result = bench(&crate::commands_history::GAME, &format!("{flags} --json")).result();
        assert_eq!(result["serverMemory"], json!({ "limit": 64 << 20, "isNear": is_near }));
        let text = bench(&crate::commands_history::GAME, &flags).out;
        assert_eq!(text.contains("Warning: the heap reached 38.1 MiB, and `serve` ends"), is_near, "{text}");
    }
}
