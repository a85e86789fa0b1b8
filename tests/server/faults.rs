//! What goes wrong in one match or one client stays there.

use serde_json::json;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::process::Server;

#[test]
fn a_fault_ends_only_its_match() {
    let server = Server::start("--threads 1 --max-memory 3M --panic-on-key KeyP");
    let mut bystander = server.against_cpu();
    let end_after = |server: &Server, key| {
        let mut client = server.against_cpu();
        client.tap(key);
        client.result()
    };
    let error = &end_after(&server, "KeyF")["error"];
    assert!(
        error["kind"] == "nan" && error["line"] == 66 && error["message"].as_str().unwrap().contains("42")
    );
    assert_eq!(end_after(&server, "KeyM")["error"]["kind"], "memory");
    let end = end_after(&server, "KeyP");
    assert_eq!([&end["outcome"], &end["reason"]], ["aborted", "panic"]);
    assert!(server.await_log("panic")["message"].as_str().unwrap().contains("KeyP"));
    bystander.assert_can_win();

    assert_eq!(end_after(&Server::start(""), "KeyB")["reason"], "oversized");
}

#[test]
fn a_fault_of_the_optimiser_ends_only_the_match_that_meets_it() {
    let server = Server::spawn(&mut Server::command("", "planted serve --threads 1", &[]));
    let mut bystander = server.against_cpu();
    for key in ["KeyF", "KeyN"] {
        let mut client = server.against_cpu();
        client.tap(key);
        let end = client.result();
        assert_eq!([&end["outcome"], &end["reason"]], ["aborted", "panic"]);
        assert!(server.await_log("panic")["message"].as_str().unwrap().contains("a bug in rulec"));
    }
    bystander.assert_can_win();
    server.against_cpu().assert_can_win();
}

#[test]
fn a_match_that_hangs_in_a_frame_holds_up_no_other_nor_the_exit() {
    let mut server = Server::start("--threads 1 --max-bulk-items 1000000000000");
    let mut hanging = server.against_cpu();
    hanging.tap("KeyH");
    let mut other = server.against_cpu();
    for _ in 0..10 {
        assert_eq!(other.next()["type"], "frame");
    }
    other.assert_can_win();
    server.signal("INT");
    assert_eq!(server.exit_status(), Some(0));
    while let Ok(message) = hanging.socket.read() {
        assert!(!message.to_string().contains(r#""presses""#), "its frame has finished");
    }
}

#[test]
fn a_client_that_does_not_read_is_closed_and_the_match_goes_on() {
    let server = Server::start("--max-queue 200K --client-timeout 1h");
    let mut player = server.against_cpu();
    let mut spectator = server.watch(&player);
    player.tap("KeyS");
    while server.metric(r#"rulec_closes_total{reason="slow"}"#) == Some(0.0) {
        player.next();
        assert!(player.transcript.len() < 1000, "its queue is not bounded");
    }
    spectator.assert_closed(4007, "does not read");
    player.assert_can_win();
}

#[test]
fn a_silent_client_is_closed() {
    let server = Server::start("--client-timeout 1s");
    let (mut wordless, deaf) = (server.connect("new"), server.against_cpu());
    wordless.assert_closed(4008, "did not answer");
    assert_eq!(server.await_log("connection_closed")["reason"], "silent");
    server.await_metric("rulec_connections", 0.0);
    server.rejoin(&deaf.welcome).assert_can_win();
}

#[test]
fn a_bad_first_message_gets_its_reason() {
    let server = Server::start("");
    let join = |more: &str| format!(r#"{{"type":"join","protocol":1,{more}}}"#);
    let cases = [
        ("hello".into(), 4000, "expected value"),
        (r#"{"type":"input"}"#.into(), 4000, "`join`"),
        (r#"{"type":"join","protocol":2,"future":true}"#.into(), 4001, "protocol 1"),
        (join(r#""name":"a\u001b[2J""#), 4000, "control characters"),
        (join(&format!(r#""name":"{}""#, "n".repeat(25))), 4000, "24 characters"),
        (join(&format!(r#""{}":1"#, "あ".repeat(200))), 4000, "unknown field"),
        (join(r#""watch":true"#), 4000, "/rooms/CODE"),
        (join(&format!(r#""looks":{}"#, "[".repeat(3000))), 4000, "bad message"),
    ];
    let clients = cases.map(|(text, code, reason)| {
        let mut client = server.connect("new");
        client.socket.send(Message::text(text)).unwrap();
        (client, code, reason)
    });
    for (mut client, code, reason) in clients {
        client.assert_closed(code, reason);
    }
    assert_eq!(server.get("/rooms/new").status, 400);
}

#[test]
fn a_bad_later_message_gets_its_reason_and_the_seat_is_kept() {
    let server = Server::start("--max-message 1K");
    let input = |more: &str| Message::text(format!(r#"{{"type":"input",{more}}}"#));
    let far_ray =
        r#""touches":[{"id":1,"x":0,"y":0,"ray":{"ox":4000001,"oy":0,"oz":0,"dx":0,"dy":0,"dz":0}}]"#;
    let cases = [
        (Message::binary(vec![1]), 4000, "binary"),
        (Message::Frame(Frame::message(vec![0xff], OpCode::Data(Data::Text), true)), 4000, "UTF-8"),
        (Message::Frame(Frame::message(vec![], OpCode::Data(Data::Continue), true)), 4000, "ontinue"),
        (Message::text(r#"{"type":"shout"}"#), 4000, "unknown variant"),
        (Message::text(r#"{"type":"pick"}"#), 4000, "a client that predicts"),
        (input(r#""w":0"#), 4000, "1000"),
        (input(r#""dp":0"#), 4000, "dp"),
        (input(r#""keys":["<"]"#), 4000, "letters and digits"),
        (input(&format!(r#""keys":{}"#, json!(vec!["KeyA"; 17]))), 4000, "16 keys"),
        (input(r#""touches":[{"id":1,"x":0.5,"y":0}]"#), 4000, "floating point"),
        (input(far_ray), 4000, "origin"),
        (Message::text(" ".repeat(50_000)), 1009, "1024 bytes"),
    ];
    let mut client = server.against_cpu();
    for (message, code, reason) in cases {
        client.socket.send(message).unwrap();
        client.assert_closed(code, reason);
        client = server.rejoin(&client.welcome);
    }
    client.assert_can_win();
}

#[test]
fn too_many_messages_get_their_reason() {
    let server = Server::start("--max-rate 5");
    let mut client = server.against_cpu();
    client.together(vec![json!({ "type": "input" }); 300]);
    client.assert_closed(4006, "5 messages a second");
}

#[test]
fn each_limit_refuses_with_its_name_until_there_is_room() {
    let server = Server::start("--max-rooms 1 --max-spectators 1 --max-connections 3");
    let mut host = server.join("new", json!({}));
    server.knock("next", json!({})).assert_closed(1013, "rooms");
    let _spectator = server.watch(&host);
    server.knock(host.room(), json!({ "watch": true })).assert_closed(1013, "spectators");
    let mut guest = server.join(host.room(), json!({}));
    server.knock("new", json!({})).assert_closed(1013, "connections");
    assert_eq!(server.get("/healthz").status, 200);

    host.assert_can_win();
    guest.result();
    server.await_metric("rulec_rooms", 0.0);
    server.against_cpu().assert_can_win();
}
