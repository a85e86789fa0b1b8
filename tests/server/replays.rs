//! `--replays`, and `replay --view`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::process::{Server, execute};

fn recording(shell: &str, words: &str, folder: &Path) -> Server {
    Server::spawn(&mut Server::command(shell, words, &["--replays", folder.to_str().unwrap()]))
}

fn files_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().to_owned()).collect()
}

#[test]
fn patches_rebuild_every_frame_of_the_match_and_the_viewer_seeks_to_any() {
    let folder = TempDir::new().unwrap();
    let server = recording("", "bomber serve --max-frames 165", folder.path());
    let mut client = server.join("new", json!({ "players": ["human", "cpu:1"] }));
    client.hold(&["ArrowUp"]);
    let mut seen = vec![(client.scene.clone(), Value::Null)];
    while seen.len() <= 165 {
        let effects = client.next()["effects"].take();
        seen.push((client.scene.clone(), effects));
        if seen.len() % 16 == 0 {
            client.tap("Space");
        }
    }
    assert_eq!(client.result()["outcome"], "timeout");

    let file = &files_in(folder.path())[0];
    let (status, trace, err) = execute("bomber", &["replay", file, "--trace"]);
    assert_eq!((status, &*err), (0, ""));
    let lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let frames: Vec<_> = lines.filter(|line| line["frame"].is_u64()).collect();
    assert!(frames.len() > 60 && trace.contains("explode"));
    for line in frames {
        let (scene, effects) = &seen[line["frame"].as_u64().unwrap() as usize + 1];
        assert_eq!((&scene["view"], &scene["entities"]), (&line["visual"], &line["entities"]));
        assert_eq!(effects.as_array().unwrap_or(&Vec::new()), line["effects"].as_array().unwrap());
    }

    let mut viewer = Server::spawn(&mut Server::command("", "bomber replay --view", &[file]));
    assert!(viewer.get("/game").body.contains(r#""replayFrames":165"#));
    for frame in (0..=165).rev().step_by(5).chain(60..165) {
        let messages: Value =
            serde_json::from_str(&viewer.get(&format!("/replay/player1/{frame}")).body).unwrap();
        let (scene, effects) = &seen[frame];
        assert_eq!(
            (&messages[0]["patch"]["entities"][0], &messages[0]["effects"]),
            (&scene["entities"], effects)
        );
        assert_eq!(messages[1]["type"] == "end", frame == 165);
    }
    assert_eq!(viewer.get("/replay/player1/166").status, 404);
    viewer.signal("INT");
    assert_eq!(viewer.exit_status(), Some(0));
}

#[test]
fn after_a_kill_every_file_replays_with_its_cards() {
    let folder = TempDir::new().unwrap();
    let mut server = recording("", "parlour serve", &folder.path().join("made"));
    let [_first, mut second] = server.pair();
    second.tap("KeyA");
    second.until(|scene| scene["view"]["presses"]["player2"] == 1);
    for _ in 0..31 {
        second.next();
    }
    let _just_started = server.against_cpu();
    server.signal("KILL");
    assert_eq!(server.exit_status(), None);

    let files = files_in(&folder.path().join("made"));
    assert_eq!(files.len(), 2);
    for file in &files {
        let (status, result, err) = execute("parlour", &["replay", file, "--json"]);
        assert!(status == 0 && err.contains("cut off"), "{err}");
        assert_eq!(result.contains(r#""player2":1"#), file.contains(second.room()));
    }
    let file = files.iter().find(|file| file.contains(second.room())).unwrap();
    let viewer = Server::spawn(&mut Server::command("", "parlour replay --view", &[file]));
    let shows_hand =
        |to| viewer.get(&format!("/replay/{to}/5")).body.contains(&second.scene["piles"].to_string());
    assert_eq!(["player1", "player2", "spectator"].map(shows_hand), [false, true, false]);
}

#[test]
fn a_full_disk_is_logged_and_stops_no_match() {
    // No file may pass this many blocks of 512 bytes: too few for a header, or for a match.
    for blocks in [0, 1] {
        let folder = TempDir::new().unwrap();
        let server = recording(&format!("ulimit -f {blocks}"), "parlour serve", folder.path());
        let mut client = server.against_cpu();
        client.hold(&["KeyA"]);
        let failure = server.await_log("replay_failed");
        assert!(failure["room"] == client.room() && failure["level"] == "error", "{failure}");
        client.assert_can_win();
        assert_eq!(server.metric("rulec_replay_failures_total"), Some(1.0));
        let statuses: Vec<_> =
            files_in(folder.path()).iter().map(|file| execute("parlour", &["replay", file]).0).collect();
        assert_eq!(statuses, vec![0; blocks]);
    }
}

#[test]
fn a_replay_tells_of_a_forfeit() {
    let folder = TempDir::new().unwrap();
    let server = recording("", "bomber serve", folder.path());
    let mut first = server.join("new", json!({ "players": ["human", "cpu:0"] }));
    first.next();
    first.send(json!({ "type": "leave" }));
    first.assert_closed(1000, "left");
    server.await_metric("rulec_rooms", 0.0);
    let (status, _, err) = execute("bomber", &["replay", &files_in(folder.path())[0]]);
    assert_eq!(
        (status, &*err),
        (0, "note: the server ended the match here (forfeit), and gave it to player2\n")
    );
}
