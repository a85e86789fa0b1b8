//! `sim`: the sum of single runs, on any number of threads.

use crate::*;

fn tally(flags: &str) -> Value {
    let mut tally = execute(&format!("sim --json {flags}")).result();
    assert!(tally.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
    tally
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
        assert_eq!(tally(&flags), expected);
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
fn a_person_is_told_how_to_repeat_the_first_error() {
    let ran = execute("sim --p2 cpu:Faulty");
    assert_eq!(ran.status, 0);
    let seed = ran.out.split_once("--seed ").unwrap().1.split(':').next().unwrap();
    execute(&format!("run --p2 cpu:Faulty --seed {seed}")).assert_ends(1, "relay.js:42");
}
