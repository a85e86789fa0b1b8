//! Starting, watching and stopping a server.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::process::{Server, execute};

#[test]
fn it_reports_its_health_its_metrics_and_its_game() {
    let server = Server::start("--max-frames 5");
    assert_eq!(server.await_log("listening")["address"], *server.address);
    assert_eq!(server.get("/healthz").body, "ok\n");
    for name in [r#"rulec_matches_ended_total{outcome="aborted"}"#, r#"rulec_closes_total{reason="rate"}"#] {
        assert_eq!(server.metric(name), Some(0.0));
    }
    let mut client = server.against_cpu();
    client.result();
    assert_eq!(server.await_log("match_ended")["room"], client.room());
    for name in ["_count", r#"_bucket{le="+Inf"}"#] {
        assert_eq!(server.metric(&format!("rulec_frame_lateness_seconds{name}")), Some(5.0));
    }
    assert_eq!(server.metric(r#"rulec_matches_ended_total{outcome="timeout"}"#), Some(1.0));
    assert_eq!(server.metric("rulec_sent_bytes_total"), Some(client.transcript.concat().len() as f64));

    let about: Value = serde_json::from_str(&server.get("/game").body).unwrap();
    assert_eq!((&about["protocol"], &about["meta"]["opponents"][1]["name"]), (&json!(1), &json!("Blabber")));
    let page = server.get("/");
    assert!(
        page.body.contains("main.js") && page.head.contains("content-security-policy: default-src 'self'")
    );
    assert!(server.get("/main.js").head.contains("text/javascript"));
}

#[test]
fn a_start_that_cannot_work_says_why() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let file = tempfile::NamedTempFile::new().unwrap();
    let cases: [(&[&str], &str); 6] = [
        (&[], "choose another port"),
        (&["--replays", file.path().to_str().unwrap()], "cannot record to"),
        (&["--set", "WIN=2"], "WIN"),
        (&["--grace", "30"], "such as 500ms"),
        (&["--allow-origin", "example.com"], "a scheme and a host"),
        (&["--room-prefix", "a/b"], "letters and digits"),
    ];
    for (flags, cause) in cases {
        let (status, _, err) = execute("parlour", &[&["serve", "--listen", &address], flags].concat());
        assert!(status == 2 && err.contains(cause), "{err}");
    }
    assert!(execute("parlour", &["serve", "--listen", "8080"]).2.contains("write HOST:PORT"));
}

#[test]
fn sigterm_refuses_new_matches_and_lets_running_ones_finish() {
    let mut server = Server::start("--drain-timeout 1h");
    let (playing, mut waiting) = (server.against_cpu(), server.join("new", json!({})));
    let mut late = server.connect("next");
    server.signal("TERM");
    waiting.assert_closed(1001, "shutting down");
    assert_eq!(server.get("/healthz").status, 503);
    late.send(json!({ "type": "join", "protocol": 1 }));
    late.assert_closed(1001, "shutting down");
    assert_eq!(server.status_of_upgrade("new", None), 503);
    let mut rejoined = server.rejoin(&playing.welcome);
    drop(playing);
    rejoined.assert_can_win();
    assert_eq!(server.exit_status(), Some(0));
    server.await_log("stopped");
}

#[test]
fn the_deadline_or_a_second_signal_ends_the_matches() {
    for (timeout, second_signal) in [("100ms", None), ("1h", Some("TERM"))] {
        let mut server = Server::start(&format!("--drain-timeout {timeout}"));
        let mut client = server.against_cpu();
        server.signal("TERM");
        server.await_log("draining");
        second_signal.into_iter().for_each(|name| server.signal(name));
        assert_eq!(client.result()["reason"], "shutdown");
        assert_eq!(server.exit_status(), Some(0));
    }
}

#[test]
fn a_wrong_version_of_websocket_is_told_the_right_one() {
    let headers = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 8\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";
    let server = Server::start("");
    let mut stream = server.stream();
    write!(stream, "GET /rooms/new HTTP/1.1\r\nHost: x\r\n{headers}\r\n").unwrap();
    let head = Vec::from_iter(
        BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
    );
    assert!(head[0].contains("400") && head.contains(&"sec-websocket-version: 13".into()), "{head:?}");
}

#[test]
fn the_version_names_the_game_and_its_fingerprint() {
    let about: Value = serde_json::from_str(&Server::start("").get("/game").body).unwrap();
    let (_, version, _) = execute("parlour", &["--version"]);
    assert!(
        version.contains("parlour.js") && version.contains(about["fingerprint"].as_str().unwrap()),
        "{version}"
    );
}

#[test]
fn the_files_for_deploying_give_flags_that_the_server_has() {
    let help = execute("parlour", &["serve", "--help"]).1;
    for file in ["game.service", "Containerfile", "fleet.yaml"] {
        let text = std::fs::read_to_string(format!("docs/deploy/{file}")).unwrap();
        let line = text
            .lines()
            .find(|line| line.contains("serve") && line.contains("--") && !line.starts_with('#'))
            .expect(file);
        let flags = line.split([' ', '"', ',', '[', ']']).filter(|word| word.starts_with("--"));
        flags.for_each(|flag| assert!(help.split_whitespace().any(|word| word == flag), "{file}: {flag}"));
    }
}
