//! The inspector's routes, under `rulec dev` and `replay --view`, held against `run --trace`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::served::Served;
use crate::{folder_with, rulec, run};

/// Each round has a countdown of 2 frames and 3 ticks. `FAILS` names the place of an error, in round 2 unless it says otherwise.
const GAME: &str = r#"const FAILS = "nowhere";
const STEP = 1;
const meta = { countdown: 2 };
function fail(place, round) { if (FAILS === place && round === 2 || FAILS === "first " + place) { return meta.absent * 2; } }
function setup(g) { g.effect("round", g.round); g.state.n = 0; fail("setup", g.round); }
function controls(m, input) { fail("controls", m.round); return [input.keys.length]; }
function bot(g, owner) { fail("bot", g.round); return { pick: [0], tick: g.tick }; }
function tick(g, input) {
  g.state.n += STEP + 10 * input.player1.pick[0];
  console.log("n", g.state.n);
  g.effect("count", g.state.n);
  fail("tick", g.round);
  if (g.roundTick === 2) { if (g.round === 1) { g.endRound(); } else { g.winMatch("player2"); } }
}
function visualState(g) { if (g.roundTick === 2) { fail("visualState", g.round); } return { shown: g.state.n }; }
"#;

fn start(folder: &Path, line: &str) -> Served {
    Served::start(rulec(folder, &Vec::from_iter(line.split(' '))).env("PATH", ""))
}

impl Served {
    /// Asks until the program has got there.
    fn moment(&self, mut ask: Value) -> Value {
        ask["audiences"] = json!(["player1"]);
        std::iter::repeat_with(|| self.post("/inspect", &ask))
            .find(|moment| moment["hasArrived"] == true)
            .unwrap()
    }

    fn at(&self, position: u64) -> Value {
        self.moment(json!({ "position": position }))
    }

    /// Replaces a file in one step, and gives the status that follows.
    fn save(&self, folder: &Path, name: &str, text: &str) -> Value {
        let before = self.await_json("/inspect/status", |_| true)["edition"].clone();
        fs::write(folder.join("saved"), text)
            .and_then(|()| fs::rename(folder.join("saved"), folder.join(name)))
            .unwrap();
        self.await_json("/inspect/status", |status| status["edition"] != before)
    }
}

/// Visits the frames backward, so that each one is sought.
#[track_caller]
fn assert_equals_trace(inspector: &Served, trace: &str) {
    let mut lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (result, last) = (lines.pop().unwrap(), inspector.at(1000));
    for key in ["outcome", "winner", "frames", "error"] {
        assert_eq!(last["ending"][key], result[key], "{key}");
    }
    let effects_of = |lines: &[Value]| {
        let numbered = lines
            .iter()
            .flat_map(|line| line["effects"].as_array().unwrap().iter().map(move |it| (line, it)));
        Value::from_iter(
            numbered
                .map(|(line, it)| json!({ "frame": line["frame"], "name": it["name"], "data": it["data"] })),
        )
    };
    assert_eq!(last["effects"], effects_of(&lines));
    for (index, line) in lines.iter().enumerate().rev() {
        let moment = inspector.at(line["frame"].as_u64().unwrap() + 1);
        assert_eq!(
            (&moment["state"], &moment["scenes"][0]["patch"]["view"][0]),
            (&line["state"], &line["visual"])
        );
        assert_eq!(moment["effects"], effects_of(&lines[..=index]));
    }
}

#[test]
fn frames_effects_and_the_ending_are_those_of_the_trace_with_an_error_in_each_entry_point() {
    for place in ["nowhere", "first setup", "setup", "controls", "bot", "tick", "visualState"] {
        let folder = folder_with(&[("game.js", &GAME.replace("nowhere", place))]);
        let trace = run(folder.path(), "run game.js --p1 monkey --seed 3 --trace --record match").out;
        assert_eq!(trace.contains(r#""outcome":"error""#), place != "nowhere");
        for command in ["dev game.js --p1 monkey --seed 3", "replay game.js match --view"] {
            let inspector = start(folder.path(), command);
            assert_equals_trace(&inspector, &trace);
            if let Some(report) = inspector.at(1000)["ending"]["report"].as_str() {
                let caller = format!("called by {}", place.trim_start_matches("first "));
                assert!(
                    ["4 | function fail", "meta.absent is missing", &caller]
                        .iter()
                        .all(|it| report.contains(it)),
                    "{report}"
                );
            }
        }
    }
}

#[test]
fn a_recorded_win_whose_visual_state_fails_is_shown_whole_with_a_note() {
    let folder = folder_with(&[("game.js", &GAME.replace("nowhere", "first visualState"))]);
    run(folder.path(), "run game.js --record match").expect(0, "");
    let inspector = start(folder.path(), "replay game.js match --view");
    let last = inspector.at(1000);
    assert_eq!(
        (&last["ending"]["winner"], last["effects"].as_array().unwrap().len()),
        (&json!("player2"), 8)
    );
    assert!(
        last["notes"][0].as_str().unwrap().contains("fails in 2 frames, first in frame 3"),
        "{}",
        last["notes"]
    );
    let shown = |position| inspector.at(position)["scenes"][0]["patch"]["view"][0]["shown"].clone();
    assert_eq!([5, 4, 3].map(shown), [3, 1, 1]);
}

#[test]
fn a_countdown_has_a_preview_unless_visual_state_fails_there() {
    for (start_of_view, expected) in
        [("", json!([{ "shown": 0 }])), ("g.roundTick || g.state.absent.x;", Value::Null)]
    {
        let game = GAME.replace(
            "function visualState(g) {",
            &format!("function visualState(g) {{ console.log(1); {start_of_view}"),
        );
        let folder = folder_with(&[("game.js", &game)]);
        let inspector = start(folder.path(), "dev game.js");
        for position in [0, 1, 50] {
            assert_eq!(inspector.at(position)["scenes"][0]["patch"]["preview"], expected);
        }
        assert_eq!(inspector.at(3)["scenes"][0]["patch"]["preview"], Value::Null);
        assert_eq!(inspector.at(2)["console"], json!([]));
        assert_eq!(inspector.at(1000)["ending"]["winner"], "player2");
    }
}

#[test]
fn playing_on_from_an_earlier_frame_forgets_the_later_ones() {
    let folder = folder_with(&[("game.js", GAME)]);
    run(folder.path(), "run game.js --p1 human --record match").expect(0, "");
    for command in ["dev game.js", "replay game.js match --view"] {
        let inspector = start(folder.path(), command);
        assert_eq!(inspector.at(1000)["length"], 55);
        let branched = inspector.moment(json!({ "position": 3, "branch": true }));
        assert_eq!((&branched["length"], &branched["ending"]), (&json!(3), &Value::Null));
        let next = inspector.moment(json!({ "position": 4, "reports": [[{ "keys": ["KeyA"] }], []] }));
        assert_eq!(next["newEffects"], json!([{ "frame": 3, "name": "count", "data": 12 }]));
        assert_eq!(
            next["console"],
            json!([{ "frame": 2, "line": 10, "text": "n 1" }, { "frame": 3, "line": 10, "text": "n 12" }])
        );
        assert_eq!(next["received"], json!([{ "pick": [1] }, { "pick": [0], "tick": 1 }]));
        assert_eq!(next["sent"][0]["keys"][0]["code"], "KeyA");
    }
}

#[test]
fn a_save_replays_the_match_so_far_and_a_refused_one_leaves_it_running() {
    let folder = folder_with(&[("game.js", "const x = 1 / 2;")]);
    let (folder, inspector) = (folder.path(), start(folder.path(), "dev game.js"));
    assert_eq!(inspector.get("/game").unwrap(), "null");
    assert_eq!(inspector.save(folder, "game.js", GAME)["faults"], Value::Null);
    inspector.at(2);
    assert_eq!(
        inspector.moment(json!({ "position": 3, "reports": [[{ "keys": ["KeyA"] }], []] }))["state"]["n"],
        11
    );

    let status = inspector.save(
        folder,
        "game.js",
        &GAME.replace("STEP = 1", "STEP = 5").replace("g.round); g.state", "g.state.nn * 1); g.state"),
    );
    assert!(status["warnings"].as_str().unwrap().contains("5 | function setup"), "{status}");
    assert_eq!(inspector.at(3)["ending"]["outcome"], "error");
    inspector.save(folder, "game.js", &GAME.replace("STEP = 1", "STEP = 5"));
    assert_eq!(inspector.at(3)["state"]["n"], 15);

    let status = inspector.save(folder, "game.js", &GAME.replace("STEP = 1", "STEP = 1 / 2"));
    assert!(status["faults"].as_str().unwrap().contains("2 | const STEP"), "{status}");
    assert_eq!(inspector.at(3)["state"]["n"], 15);
    inspector.save(folder, "game.js", GAME);
    inspector.save(folder, "view.js", "export function draw() {}");
    assert_eq!(inspector.get("/view.js").unwrap(), "export function draw() {}");
}

#[test]
fn sim_prints_the_command_that_opens_a_failing_seed() {
    let folder = folder_with(&[("game.js", GAME)]);
    let sim = "sim game.js --engine interpreter --seed 9 --matches 2 --p1 monkey --set FAILS=tick";
    let summary = run(folder.path(), sim).expect(0, "").out;
    let command = summary
        .lines()
        .find_map(|line| line.strip_prefix("  To inspect it in a browser: rulec "))
        .expect(&summary);
    let inspector = start(folder.path(), command);
    let last = inspector.at(inspector.await_json("/inspect/status", |_| true)["position"].as_u64().unwrap());
    assert_eq!(
        (&last["seed"], &last["ending"]["frames"], &last["ending"]["error"]["line"]),
        (&json!("9"), &json!(52), &json!(4))
    );
}

#[test]
fn a_wrong_flag_or_request_is_refused_and_so_is_another_site() {
    let folder = folder_with(&[("game.js", GAME)]);
    run(folder.path(), "dev game.js --p2 robot").expect(2, "a seat is human");
    let inspector = start(folder.path(), "dev game.js");
    let own = format!("Host: {}\r\n", inspector.address);
    for (headers, body, status) in [
        (&*own, r#"{"position":1}"#, 200),
        (&own, r#"{"position":-1}"#, 400),
        (&own, r#"{"position":1,"reports":[[{"w":5}],[]]}"#, 400),
        (&own, r#"{"position":0,"restart":{"seed":"x","players":["human","human"]}}"#, 400),
        (&format!("{own}Origin: http://example.com\r\n"), r#"{"position":1}"#, 403),
        ("Host: example.com\r\n", r#"{"position":1}"#, 403),
    ] {
        assert_eq!(
            inspector.request(&format!("POST /inspect HTTP/1.1\r\n{headers}"), body).0,
            status,
            "{headers}{body}"
        );
    }
}
