//! Results on their way to a receiver that fails, hangs and returns.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::hmac;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::backend::{assert_described, path_of, with_api};
use crate::mock::{Call, Mock};
use crate::process::Server;

const SECRET: &[u8] = b"a secret that only the tests use";
pub const HANGS: u16 = 0;

/// It answers with the status that the test has set.
pub fn receiver(status: u16) -> (Mock, Arc<AtomicU16>) {
    let status = Arc::new(AtomicU16::new(status));
    let shared = Arc::clone(&status);
    (
        Mock::start(move |_| Some((shared.load(Relaxed), json!({}))).filter(|&(status, _)| status != HANGS)),
        status,
    )
}

pub fn reporting(words: &str, mock: &Mock, state: &Path) -> Command {
    let mut command = with_api(
        &format!("{words} --webhook http://127.0.0.1:{}/results --state", mock.port),
        &[state.to_str().unwrap()],
    );
    command.env("RULEC_WEBHOOK_SECRET", format!("whsec_{}", BASE64_STANDARD.encode(SECRET)));
    command
}

/// The next call's result, once its signature and its shape are checked.
#[track_caller]
pub fn next_result(mock: &Mock) -> Value {
    let call @ Call { headers, body, .. } = &mock.next();
    let signature =
        BASE64_STANDARD.decode(headers["webhook-signature"].strip_prefix("v1,").unwrap()).unwrap();
    let signed = format!("{}.{}.{body}", headers["webhook-id"], headers["webhook-timestamp"]);
    hmac::verify(&hmac::Key::new(hmac::HMAC_SHA256, SECRET), signed.as_bytes(), &signature).unwrap();
    assert_described(&["webhooks", "result", "post", "requestBody"], &call.json());
    assert!(call.line == "POST /results" && call.json()["id"] == headers["webhook-id"]);
    call.json()
}

#[test]
fn every_kind_of_ending_is_sent() {
    let ((mock, _), state) = (receiver(204), tempdir().unwrap());
    let server = Server::spawn(&mut reporting("parlour serve --panic-on-key KeyP", &mock, state.path()));
    let told = || {
        ["outcome", "winner", "reason"].map({
            let result = next_result(&mock);
            move |key| result[key].as_str().unwrap_or("-").to_owned()
        })
    };
    for (key, expected) in [
        ("KeyW", ["win", "player1", "-"]),
        ("KeyF", ["error", "-", "-"]),
        ("KeyP", ["aborted", "-", "panic"]),
    ] {
        let mut client = server.against_cpu();
        client.tap(key);
        assert_eq!(told(), expected);
    }
    let [mut leaver, _stayer] = server.pair();
    leaver.send(json!({ "type": "leave" }));
    assert_eq!(told(), ["win", "player2", "forfeit"]);
    server.call("DELETE", &path_of(&server.book(json!({}))), "");
    assert_eq!(told(), ["aborted", "-", "ended"]);
    server.await_metric("rulec_delivered_results_total", 5.0);
    assert_eq!(state.path().join("results").read_dir().unwrap().count(), 0);
}

#[test]
fn a_result_is_sent_again_until_it_is_acknowledged_also_after_a_kill() {
    let ((mock, status), state) = (receiver(500), tempdir().unwrap());
    let start =
        || Server::spawn(&mut reporting("parlour serve --webhook-timeout 300ms", &mock, state.path()));
    let server = start();
    server.against_cpu().assert_can_win();
    let result = next_result(&mock);
    status.store(HANGS, Relaxed);
    assert_eq!(next_result(&mock), result);
    assert!(server.await_log("webhook_failed")["message"].as_str().unwrap().contains("500"));
    assert!(server.await_log("webhook_failed")["message"].as_str().unwrap().contains("timeout"));
    server.kill();
    status.store(200, Relaxed);
    let server = start();
    assert_eq!(next_result(&mock), result);
    server.await_metric("rulec_delivered_results_total", 1.0);
    server.kill();
    assert_eq!(start().metric("rulec_waiting_results"), Some(0.0));
}

#[test]
fn a_receiver_that_hangs_delays_no_match_and_a_full_queue_refuses_rooms() {
    let ((mock, status), state) = (receiver(HANGS), tempdir().unwrap());
    let start = || {
        Server::spawn(&mut reporting(
            "parlour serve --webhook-timeout 1h --max-results 10",
            &mock,
            state.path(),
        ))
    };
    let server = start();
    for _ in 0..10 {
        server.against_cpu().assert_can_win();
        server.await_metric("rulec_rooms", 0.0);
    }
    server.knock("new", json!({})).assert_closed(1013, "results");
    assert_eq!(server.call("POST", "/api/rooms", "{}").0, 503);
    server.kill();
    status.store(200, Relaxed);
    let server = start();
    server.await_metric("rulec_delivered_results_total", 10.0);
    server.book(json!({}));
}

#[test]
fn a_result_that_the_disk_refuses_is_sent_all_the_same() {
    let ((mock, status), state) = (receiver(500), tempdir().unwrap());
    let server = Server::spawn(&mut reporting("parlour serve", &mock, state.path()));
    let mut client = server.against_cpu();
    std::fs::remove_dir_all(state.path()).unwrap();
    client.assert_can_win();
    server.await_log("state_failed");
    server.knock("new", json!({})).assert_closed(1013, "results");
    status.store(200, Relaxed);
    assert_eq!(next_result(&mock)["winner"], "player1");
    server.await_metric("rulec_waiting_results", 0.0);
    assert_eq!(server.call("POST", "/api/rooms", "{}").0, 503);
}

#[test]
fn a_webhook_without_what_it_needs_is_refused() {
    let ((mock, _), state) = (receiver(200), tempdir().unwrap());
    let complaint = |command: &mut Command| String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(
        complaint(reporting("parlour serve", &mock, state.path()).env_remove("RULEC_WEBHOOK_SECRET"))
            .contains("needs a secret")
    );
    assert!(complaint(&mut with_api("parlour serve --webhook http://127.0.0.1:1", &[])).contains("--state"));
    assert!(
        complaint(&mut with_api(
            "parlour serve --webhook results --state",
            &[state.path().to_str().unwrap()]
        ))
        .contains("needs a URL")
    );
}
