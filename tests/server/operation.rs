//! Starting, watching and stopping a server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use serde_json::{Value, json};

use crate::process::{PATIENCE, Server, execute};

#[test]
fn it_reports_its_health_its_metrics_and_its_game() {
    let server = Server::start("--max-frames 5");
    assert_eq!(server.await_log("listening")["address"], *server.address);
    assert_eq!(server.get("/healthz").body, "ok\n");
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

/// Gives its port, and each request's first line. It fails the first, as a sidecar that is starting does.
fn mock_sidecar() -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    let (calls, received) = channel();
    thread::spawn(move || {
        for (count, stream) in listener.incoming().enumerate() {
            let mut stream = BufReader::new(stream.unwrap());
            let head: Vec<_> =
                (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let mut body = [0; 2];
            if stream.read_exact(&mut body).is_ok()
                && &body == b"{}"
                && head.contains(&"Content-Length: 2".into())
            {
                let _ = calls.send(head[0].replace(" HTTP/1.1", ""));
                let status = if count == 0 { "503 Service Unavailable" } else { "200 OK" };
                let _ = write!(stream.get_mut(), "HTTP/1.1 {status}\r\nContent-Length: 2\r\n\r\n{{}}");
            }
        }
    });
    (port, received)
}

#[test]
fn agones_hears_ready_health_and_shutdown_only_when_asked_for() {
    let (port, calls) = mock_sidecar();
    let start = |words| Server::spawn(Server::command("", words, &[]).env("AGONES_SDK_HTTP_PORT", &port));
    let mut unasked = start("parlour serve");
    unasked.against_cpu().assert_can_win();
    unasked.signal("TERM");
    assert_eq!((unasked.exit_status(), calls.try_recv().ok()), (Some(0), None));

    let mut server = start("parlour serve --agones");
    let first = [(); 4].map(|()| calls.recv_timeout(PATIENCE).unwrap());
    assert_eq!(first, ["POST /ready", "POST /ready", "POST /health", "POST /health"]);
    assert_eq!(server.await_log("agones_failed")["path"], "/ready");
    let mut client = server.against_cpu();
    server.signal("TERM");
    server.await_log("draining");
    assert!(calls.try_iter().all(|call| call == "POST /health"));
    client.assert_can_win();
    assert_eq!(server.exit_status(), Some(0));
    assert_eq!(calls.try_iter().last().as_deref(), Some("POST /shutdown"));

    let refused = Server::command("", "parlour serve --agones", &[]).output().unwrap();
    assert!(
        refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains("HTTP_PORT")
    );
}
