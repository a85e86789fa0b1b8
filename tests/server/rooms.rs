//! What a room does before and after its match: waiting, keeping the result, and rematches.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::client::Client;
use crate::process::{PATIENCE, Server};

/// Two players and a spectator who all stay, after player1 has won.
fn finished_room(server: &Server) -> [Client; 3] {
    let host = server.join("new", json!({ "stay": true, "name": "Host" }));
    let [guest, spectator] =
        [false, true].map(|watch| server.join(host.room(), json!({ "stay": true, "watch": watch })));
    let mut clients = [host, guest, spectator];
    clients[0].tap("KeyW");
    clients.iter_mut().for_each(|client| assert_eq!(client.after_frames()["winner"], "player1"));
    clients
}

impl Client {
    fn ask_for_rematch(&mut self) {
        self.send(json!({ "type": "rematch" }));
    }

    #[track_caller]
    fn await_rematch(&mut self) {
        assert_eq!(self.after_frames(), self.welcome);
        self.scene = json!({});
    }
}

#[test]
fn a_rematch_needs_both_and_keeps_the_seats_the_spectators_and_each_replay() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::spawn(&mut Server::command(
        "",
        "parlour serve --replays",
        &[folder.path().to_str().unwrap()],
    ));
    let [mut host, mut guest, mut spectator] = finished_room(&server);
    host.ask_for_rematch();
    spectator.until(|scene| scene["players"]["player1"]["rematch"] == true);
    assert_eq!(spectator.scene["phase"], "over");
    guest.ask_for_rematch();
    for client in [&mut host, &mut guest, &mut spectator] {
        client.await_rematch();
        client.until(|scene| scene["phase"] == "playing");
        assert_eq!(client.scene["view"]["presses"]["player1"], 0);
        assert!(
            client.scene["players"]["player1"]["name"] == "Host"
                && client.scene["players"]["player1"]["rematch"].is_null()
        );
    }
    // A second click must not count for the next time.
    guest.ask_for_rematch();
    guest.tap("KeyW");
    assert_eq!(spectator.after_frames()["winner"], "player2");
    assert!(spectator.scene["players"]["player2"]["rematch"].is_null());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    for mut client in [host, guest, spectator] {
        client.send(json!({ "type": "leave" }));
        while client.after_frames()["type"] != "close" {}
    }
    server.await_metric("rulec_rooms", 0.0);
}

#[test]
fn the_seat_of_someone_who_left_or_did_not_stay_goes_to_a_newcomer() {
    let server = Server::start("--grace 1h");
    let [mut host, mut guest, _spectator] = finished_room(&server);
    guest.send(json!({ "type": "leave" }));
    host.until(|scene| scene["players"]["player2"]["left"] == true);
    for _ in 0..2 {
        host.ask_for_rematch();
        host.await_rematch();
        host.until(|scene| scene["phase"] == "waiting" && scene["players"]["player2"].is_null());
        server.knock(host.room(), json!({ "token": guest.welcome["token"] })).assert_closed(4004, "token");
        guest = server.join(host.room(), json!({}));
        guest.assert_can_win();
        assert_eq!(host.after_frames()["winner"], "player2");
    }
}

#[test]
fn a_finished_room_waits_for_a_reload_but_not_for_ever() {
    let server = Server::start("--grace 1h");
    let welcome = finished_room(&server)[0].welcome.clone();
    server.await_metric("rulec_connections", 0.0);
    assert_eq!(server.rejoin(&welcome).result()["winner"], "player1");

    let server = Server::start("--grace 200ms");
    drop(finished_room(&server));
    server.await_metric("rulec_rooms", 0.0);

    let server = Server::start("--grace 200ms --idle-timeout 2s");
    finished_room(&server)[0].assert_closed(1000, "over");
}

#[test]
fn a_spectator_who_is_offline_at_the_end_gets_the_result() {
    let server = Server::start("--grace 1h");
    let mut player = server.against_cpu();
    drop(server.watch(&player));
    server.await_metric("rulec_connections", 1.0);
    player.assert_can_win();
    server.await_metric("rulec_closes_total{reason=\"over\"}", 1.0);
    assert_eq!(server.watch(&player).result()["winner"], "player1");
}

#[test]
fn a_waiting_room_outlasts_the_grace_period_of_its_host() {
    let server = Server::start("--grace 1ms");
    let welcome = server.join("new", json!({})).welcome;
    server.await_log("player_dropped");
    let mut guest = server.join(welcome["room"].as_str().unwrap(), json!({}));
    // Each of these takes a frame or two, which is far past the grace period.
    (0..3).for_each(|_| drop(server.watch(&guest)));
    assert_eq!(guest.scene["phase"], "waiting");
    let _host = server.rejoin(&welcome);
    guest.assert_can_win();
}

#[test]
fn input_neither_keeps_a_waiting_room_open_nor_piles_up_in_it() {
    let server = Server::start("--idle-timeout 500ms");
    let (mut host, began) = (server.join("new", json!({})), Instant::now());
    while server.metric("rulec_rooms") == Some(1.0) {
        assert!(began.elapsed() < PATIENCE, "the room does not expire");
        // The room may close between the look and the message.
        let _ = host.socket.send(json!({ "type": "input", "keys": ["KeyA"] }).to_string().into());
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(server.await_log("room_closed")["reason"], "expired");

    let server = Server::start("--lockstep");
    let mut host = server.join("new", json!({}));
    (0..5).for_each(|_| host.tap("KeyA"));
    server.await_metric("rulec_received_messages_total", 11.0);
    let mut guest = server.join(host.room(), json!({}));
    [&mut host, &mut guest].into_iter().for_each(|client| client.hold(&[]));
    host.until(|scene| scene["memo"]["input"]["keys"] == json!([]));
}

#[test]
fn nothing_of_the_inspector_is_on_a_server() {
    let server = Server::start("");
    for path in ["/inspect", "/inspect/status", "/replay/player1/0"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}
