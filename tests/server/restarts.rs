//! Matches that outlive their process.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::backend::with_api;
use crate::client::Client;
use crate::predicting::replay_in;
use crate::process::{Server, execute, game};
use crate::webhook::{HANGS, next_result, receiver, reporting};

/// It records into the state folder too.
fn start(words: &str, state: &Path) -> Server {
    let replays = state.join("replays");
    Server::spawn(&mut with_api(
        words,
        &["--state", state.to_str().unwrap(), "--replays", replays.to_str().unwrap()],
    ))
}

fn journal_of(client: &Client, state: &Path) -> PathBuf {
    state.join(format!("rooms/{}.frames", client.room()))
}

fn frame_of(client: &Client) -> u64 {
    let frame = |text: &String| serde_json::from_str::<Value>(text).ok()?["frame"].as_u64();
    client.transcript.iter().rev().find_map(frame).unwrap()
}

fn play_to(client: &mut Client, frame: u64) {
    while frame_of(client) < frame {
        assert_eq!(client.next()["type"], "frame");
    }
}

#[test]
fn after_a_kill_the_match_waits_for_its_players_and_goes_on_where_it_was() {
    let state = tempdir().unwrap();
    let server = start("parlour serve", state.path());
    let [mut first, mut second] = server.pair();
    second.hold(&["KeyR"]);
    first.until(|scene| scene["piles"]["right"][0].is_number());
    play_to(&mut first, 40);
    let (before, seen) = (first.scene.clone(), frame_of(&first));
    server.kill();

    let server = start("parlour serve", state.path());
    let resumed = server.await_log("match_resumed")["frames"].as_u64().unwrap();
    assert!(resumed + 15 >= seen, "{resumed} of {seen}");
    let mut first = server.rejoin(&first.welcome);
    assert_eq!((&first.scene["view"], &first.scene["piles"]), (&before["view"], &before["piles"]));
    assert_eq!([frame_of(&first), first.next()["frame"].as_u64().unwrap()], [resumed + 1; 2]);
    let mut second = server.rejoin(&second.welcome);
    assert_eq!(second.scene["memo"]["input"]["keys"][0]["released"], true);
    second.assert_can_win();
    assert_eq!(first.result()["winner"], "player2");
    let (status, replayed, _) = execute("parlour", &["replay", &replay_in(state.path()), "--json"]);
    assert!(status == 0 && replayed.contains(r#""player2":2"#), "{replayed}");
    server.await_metric("rulec_rooms", 0.0);
    assert_eq!(state.path().join("rooms").read_dir().unwrap().count(), 0);
}

#[test]
fn a_card_is_on_disk_before_anyone_sees_it() {
    let state = tempdir().unwrap();
    let server = start("parlour serve --lockstep", state.path());
    let mut client = server.against_cpu();
    for keys in [&[][..], &[], &["KeyR"], &["KeyR"]] {
        client.hold(keys);
        client.next();
    }
    // Nothing was pressed in the last frame, in which the card came.
    assert!(server.watch(&client).scene["piles"]["left"][0].is_number());
    server.kill();
    assert_eq!(start("parlour serve", state.path()).await_log("match_resumed")["frames"], 4);
}

#[test]
fn no_match_ends_twice_and_its_result_can_still_be_fetched() {
    let ((mock, _), state) = (receiver(HANGS), tempdir().unwrap());
    let start = || Server::spawn(&mut reporting("parlour serve", &mock, state.path()));
    let server = start();
    let [mut leaver, absent] = server.pair();
    let record = journal_of(&absent, state.path()).with_extension("json");
    let (running, welcome) = (fs::read(&record).unwrap(), absent.welcome.clone());
    drop(absent);
    leaver.send(json!({ "type": "leave" }));
    let result = next_result(&mock);
    server.kill();
    // As if the process had died between writing the result and writing the record.
    fs::write(&record, running).unwrap();
    let server = start();
    assert_eq!(next_result(&mock), result);
    assert_eq!(server.rejoin(&welcome).result()["reason"], "forfeit");
    assert!(server.metric("rulec_waiting_results") == Some(1.0) && !server.kill().contains("match_ended"));
}

#[test]
fn an_interrupt_hands_matches_tickets_and_ids_to_the_next_process() {
    let state = tempdir().unwrap();
    let mut server = start("parlour serve", state.path());
    let order = json!({ "matchId": "m", "players": ["human", "cpu:0"] });
    let (room, mut playing) = (server.book(order.clone()), server.against_cpu());
    let second = with_api("parlour serve --state", &[state.path().to_str().unwrap()]).output().unwrap();
    assert!(String::from_utf8_lossy(&second.stderr).contains("another server is using it"));
    server.signal("INT");
    playing.assert_closed(1012, "restarting");
    assert_eq!(server.exit_status(), Some(0));

    let server = start("parlour serve", state.path());
    assert_eq!(server.await_log("match_resumed")["frames"], frame_of(&playing));
    assert_eq!(server.call("POST", "/api/rooms", &order.to_string()).1["tickets"], room["tickets"]);
    server.present(&room, 0).assert_can_win();
    server.rejoin(&playing.welcome).assert_can_win();
    server.await_metric("rulec_rooms", 0.0);
    server.kill();
    let (status, again) = start("parlour serve", state.path()).call("POST", "/api/rooms", &order.to_string());
    assert!(status == 200 && again["result"]["winner"] == "player1");
}

#[test]
fn whoever_does_not_come_back_forfeits_unless_nobody_does() {
    let state = tempdir().unwrap();
    let server = start("parlour serve", state.path());
    let ([_gone, back], _both_gone) = (server.pair(), server.pair());
    server.kill();
    let server = start("parlour serve --grace 1500ms", state.path());
    assert_eq!(server.rejoin(&back.welcome).result()["winner"], "player2");
    let mut reasons = [(); 2].map(|()| server.await_log("match_ended")["reason"].to_string());
    reasons.sort();
    assert_eq!(reasons, [r#""abandoned""#, r#""forfeit""#]);
}

#[test]
fn a_predicted_match_resumes_with_the_same_checksums() {
    for name in ["bomber", "parlour"] {
        let state = tempdir().unwrap();
        let module = state.path().join("game.wasm");
        fs::write(&module, rulec_web::stamp(game(name))).unwrap();
        let words = format!("{name} serve --max-frames 100 --predict --module {}", module.display());
        let server = start(&words, state.path());
        let [first, second] = server.pair_by_protocol_2();
        let mut first = first.predict(game(name), 2);
        for (frame, key) in [(5, "KeyR"), (62, "Space"), (66, "ArrowLeft")] {
            first.reach(frame);
            first.hold(&[key]);
        }
        first.reach(75);
        server.kill();
        let server = start(&words, state.path());
        let back = [&first.client, &second].map(|it| {
            server.join_by_protocol_2(it.room(), json!({ "token": it.welcome["token"], "rate": 5 }))
        });
        for client in back {
            assert_eq!(client.predict(game(name), 0).result()["outcome"], "timeout");
        }
        assert_eq!(execute(name, &["replay", &replay_in(state.path())]).0, 0);
    }
}

#[test]
fn a_cut_journal_resumes_and_a_damaged_or_missing_one_aborts() {
    let state = tempdir().unwrap();
    let server = start("parlour serve", state.path());
    let mut clients = [(); 4].map(|()| server.against_cpu());
    clients.iter_mut().for_each(|client| play_to(client, 2));
    server.kill();
    let [cut, garbled, other, missing] = clients.each_ref().map(|client| journal_of(client, state.path()));
    fs::write(&cut, fs::read_to_string(&cut).unwrap() + r#"{"frame":"#).unwrap();
    fs::write(garbled, "?\n").unwrap();
    fs::write(other, "{\"frame\":0,\"checksum\":1}\n").unwrap();
    fs::remove_file(missing).unwrap();
    fs::write(state.path().join("rooms/BROKEN.json"), "{").unwrap();
    let server = start("parlour serve", state.path());
    server.await_log("state_damaged");
    clients[1..]
        .iter()
        .for_each(|client| assert_eq!(server.rejoin(&client.welcome).result()["reason"], "lost"));
    play_to(&mut server.rejoin(&clients[0].welcome), 32);
    server.kill();
    start("parlour serve", state.path()).rejoin(&clients[0].welcome).assert_can_win();
}

#[test]
fn another_game_does_not_take_over_unfinished_matches() {
    let state = tempdir().unwrap();
    let server = start("parlour serve", state.path());
    let client = server.against_cpu();
    server.kill();
    let refused = with_api("bomber serve --state", &[state.path().to_str().unwrap()]).output().unwrap();
    assert!(
        refused.status.code() == Some(2)
            && String::from_utf8_lossy(&refused.stderr).contains("1 unfinished match of another game")
    );
    assert_eq!(
        start("bomber serve --abort-stale", state.path()).rejoin(&client.welcome).result()["reason"],
        "lost"
    );
}

#[test]
fn a_state_folder_of_version_1_still_opens() {
    let ((mock, _), state) = (receiver(200), tempdir().unwrap());
    let stored = Path::new("tests/server/state-1");
    for file in walkdir::WalkDir::new(stored).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let copy = state.path().join(file.path().strip_prefix(stored).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).and_then(|()| fs::copy(file.path(), copy)).unwrap();
    }
    let server = Server::spawn(&mut reporting("relay serve", &mock, state.path()));
    assert_eq!(next_result(&mock)["matchId"], "over");
    let resumed = server.await_log("match_resumed");
    assert!(resumed["matchId"] == "running" && resumed["frames"].as_u64() > Some(0));
    let welcome = serde_json::from_str(&fs::read_to_string(stored.join("welcome.json")).unwrap()).unwrap();
    assert_eq!(server.rejoin(&welcome).scene["players"]["player1"]["name"], "Aki");
    server.kill();
    fs::write(state.path().join("rooms/NEW.json"), r#"{"format":"rulec-room","version":2}"#).unwrap();
    let refused = reporting("relay serve", &mock, state.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("format version 2"));
}
