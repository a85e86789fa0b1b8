//! The Agones lifecycle, against a mock that keeps a GameServer as the sidecar does.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::mock::{Call, Mock};
use crate::process::Server;

/// It fails the first call, as a sidecar that is starting does.
fn sidecar() -> (Mock, Arc<Mutex<Value>>) {
    let status = json!({ "state": "Scheduled", "counters": { "rooms": { "capacity": "1" } } });
    let own = Arc::new(Mutex::new(json!({ "object_meta": { "annotations": {} }, "status": status })));
    let (shared, mut has_started) = (Arc::clone(&own), false);
    let mock = Mock::start(move |call| {
        let mut own = shared.lock().unwrap();
        match &*call.line {
            _ if !std::mem::replace(&mut has_started, true) => return Some((503, json!({}))),
            "POST /ready" => own["status"]["state"] = "Ready".into(),
            "POST /allocate" => own["status"]["state"] = "Allocated".into(),
            "PATCH /v1beta1/counters/rooms" => own["status"]["counters"]["rooms"] = call.json(),
            "GET /gameserver" => return Some((200, own.clone())),
            "POST /health" | "POST /shutdown" => {}
            _ => return Some((404, json!({}))),
        }
        Some((200, json!({})))
    });
    (mock, own)
}

fn start(mock: &Mock, flags: &str) -> Server {
    Server::spawn(
        Server::command("", &format!("parlour serve {flags}"), &[])
            .env("AGONES_SDK_HTTP_PORT", mock.port.to_string()),
    )
}

/// The next call that changes something.
fn next_change(mock: &Mock) -> String {
    let is_change = |call: &Call| !["GET /gameserver", "POST /health"].contains(&&*call.line);
    let call = std::iter::repeat_with(|| mock.next()).take(200).find(is_change).expect("something changes");
    if call.line.starts_with("PATCH") {
        format!("rooms {} of {}", call.json()["count"], call.json()["capacity"]).replace('"', "")
    } else {
        call.line
    }
}

#[test]
fn a_server_is_allocated_while_it_has_rooms_and_then_free_again() {
    let (mock, _) = sidecar();
    let server = start(&mock, "--agones --allocation-timeout 300ms --max-rooms 7");
    assert_eq!([(); 3].map(|()| next_change(&mock)), ["POST /ready", "POST /ready", "rooms 0 of 7"]);
    server.await_log("agones_unreachable");
    assert_eq!(server.await_log("agones_failed")["path"], "/ready");
    let mut client = server.against_cpu();
    assert_eq!([(); 2].map(|()| next_change(&mock)), ["POST /allocate", "rooms 1 of 7"]);
    client.assert_can_win();
    let mut after = [(); 2].map(|()| next_change(&mock));
    after.sort();
    assert_eq!(after, ["POST /ready", "rooms 0 of 7"]);
    assert!(
        std::iter::repeat_with(|| mock.next())
            .take(20)
            .any(|call| call.line == "POST /health" && call.body == "{}")
    );
}

#[test]
fn an_update_of_the_fleet_drains_an_allocated_server_and_shuts_it_down() {
    let (mock, own) = sidecar();
    let mut server = start(&mock, "--agones");
    let mut client = server.against_cpu();
    while next_change(&mock) != "rooms 1 of 1000" {}
    own.lock().unwrap()["object_meta"]["annotations"]["rulec/drain"] = "true".into();
    assert_eq!(next_change(&mock), "rooms 1 of 1");
    assert_eq!(server.status_of_upgrade("new", None), 503);
    client.assert_can_win();
    assert_eq!(server.exit_status(), Some(0));
    let rest = Vec::from_iter(mock.calls.try_iter().map(|call| call.line));
    assert!(rest.last().unwrap() == "POST /shutdown" && !rest.contains(&"POST /ready".into()), "{rest:?}");
}

#[test]
fn the_sidecar_is_called_only_when_that_is_asked_for() {
    let (mock, _) = sidecar();
    let mut unasked = start(&mock, "");
    unasked.against_cpu().assert_can_win();
    unasked.signal("TERM");
    assert!(unasked.exit_status() == Some(0) && mock.calls.try_recv().is_err());
    let refused = Server::command("", "parlour serve --agones", &[]).output().unwrap();
    assert!(
        refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains("HTTP_PORT")
    );
}
