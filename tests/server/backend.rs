//! The backend's API and its tickets. Every answer is held against the OpenAPI description.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::client::Client;
use crate::process::{Server, execute};

pub const KEY: &str = "a-key-of-the-tests-0123456789";
static DESCRIPTION: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../host/src/serve/routes/openapi.json")).unwrap());

/// `steps` lead through the description to something that has a `content`.
#[track_caller]
pub fn assert_described(steps: &[&str], json: &Value) {
    let escape = |step: &&str| step.replace('/', "~1").replace('{', "%7B").replace('}', "%7D");
    let pointer = Vec::from_iter(steps.iter().map(escape)).join("/");
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.enable_format_assertions();
    compiler.add_resource("urn:api", DESCRIPTION.clone()).unwrap();
    let schema = compiler
        .compile(&format!("urn:api#/{pointer}/content/application~1json/schema"), &mut schemas)
        .expect(&pointer);
    schemas.validate(json, schema).unwrap_or_else(|error| panic!("{json}: {error:#}"));
}

pub fn with_api(words: &str, more: &[&str]) -> Command {
    let mut command = Server::command("", words, more);
    command.env("RULEC_API_KEY", KEY);
    command
}

fn start(flags: &str) -> Server {
    Server::spawn(&mut with_api(&format!("parlour serve {flags}"), &[]))
}

impl Server {
    #[track_caller]
    pub fn call_with(&self, key: &str, method: &str, path: &str, body: &str) -> (u16, Value) {
        let response = self.request(method, path, &format!("Authorization: Bearer {key}\r\n"), body);
        let json = serde_json::from_str(&response.body).expect(&response.body);
        let route = if path.starts_with("/api/rooms/") { "/api/rooms/{room}" } else { "/api/rooms" };
        assert_described(
            &["paths", route, &method.to_lowercase(), "responses", &response.status.to_string()],
            &json,
        );
        (response.status, json)
    }

    #[track_caller]
    pub fn call(&self, method: &str, path: &str, body: &str) -> (u16, Value) {
        self.call_with(KEY, method, path, body)
    }

    #[track_caller]
    pub fn book(&self, order: Value) -> Value {
        assert_described(&["paths", "/api/rooms", "post", "requestBody"], &order);
        let (status, room) = self.call("POST", "/api/rooms", &order.to_string());
        assert_eq!(status, 201, "{room}");
        room
    }

    pub fn read_room(&self, room: &Value) -> Value {
        self.call("GET", &path_of(room), "").1
    }

    pub fn present(&self, room: &Value, seat: usize) -> Client {
        self.join(code_of(room), json!({ "ticket": room["tickets"][seat] }))
    }
}

pub fn code_of(room: &Value) -> &str {
    room["room"].as_str().unwrap()
}

pub fn path_of(room: &Value) -> String {
    format!("/api/rooms/{}", code_of(room))
}

#[test]
fn a_backend_seats_its_users_and_learns_who_won() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::spawn(&mut with_api("parlour serve --replays", &[folder.path().to_str().unwrap()]));
    let order = json!({ "matchId": "決勝 #1", "users": ["u-1", "u-2"], "names": ["Aki", null] });
    let room = server.book(order.clone());
    assert_eq!(room["state"], "waiting");
    let mut second = server.present(&room, 1);
    let first = server
        .join(code_of(&room), json!({ "ticket": room["tickets"][0], "name": "Impostor", "stay": true }));
    assert_eq!((&first.welcome["seat"], &second.welcome["seat"]), (&json!("player1"), &json!("player2")));
    second.until(|scene| scene["phase"] == "playing" && scene["players"]["player1"]["name"] == "Aki");
    assert_eq!(server.call("GET", "/api/rooms", "").1["rooms"][0]["state"], "playing");
    second.assert_can_win();

    let result = server.read_room(&room)["result"].take();
    assert_eq!(
        (&result["winner"], &result["users"], &result["matchId"]),
        (&json!("player2"), &order["users"], &order["matchId"])
    );
    let logged = server.await_log("match_ended");
    assert_eq!((&logged["matchId"], &logged["users"]), (&order["matchId"], &order["users"]));
    let replay = folder.path().join(result["replay"].as_str().unwrap());
    assert!(
        std::fs::read_to_string(&replay).unwrap().contains(r#""matchId":"決勝 #1","users":["u-1","u-2"]"#)
    );
    assert_eq!(execute("parlour", &["replay", replay.to_str().unwrap()]).0, 0);
    let found = server.call("GET", "/api/rooms?matchId=%E6%B1%BA%E5%8B%9D%20%231", "").1;
    assert_eq!(found["rooms"][0]["result"], result);
}

#[test]
fn a_repeated_request_makes_no_second_room_even_after_the_end() {
    let (server, order) = (start(""), json!({ "matchId": "m", "players": ["human", "cpu:0"] }));
    let room = server.book(order.clone());
    assert_eq!(server.call("POST", "/api/rooms", &order.to_string()), (200, room.clone()));
    assert!(room["tickets"][1].is_null() && server.metric("rulec_rooms") == Some(1.0));
    assert_eq!(server.call("POST", "/api/rooms", r#"{"matchId":"m"}"#).0, 409);
    server.present(&room, 0).assert_can_win();
    server.await_metric("rulec_rooms", 0.0);
    let (status, again) = server.call("POST", "/api/rooms", &order.to_string());
    assert!(status == 200 && again["room"] == room["room"] && again["state"] == "over");
    assert_eq!(server.call("GET", "/api/rooms", "").1, json!({ "rooms": [] }));
}

#[test]
fn a_ticket_admits_one_user_to_one_seat_and_expires() {
    let server = start("--ticket-timeout 2s");
    let (room, other) = (server.book(json!({})), server.book(json!({})));
    let mut first = server.present(&room, 0);
    for ticket in [&room["tickets"][0], &other["tickets"][1], &json!("")] {
        server.knock(code_of(&room), json!({ "ticket": ticket })).assert_closed(4011, "ticket");
    }
    server.knock(code_of(&room), json!({})).assert_closed(4003, "taken");
    server.knock("new", json!({ "ticket": room["tickets"][1] })).assert_closed(4000, "/rooms/CODE");
    first.assert_closed(4009, "without a match");
    let result = server.read_room(&room)["result"].take();
    assert_eq!((&result["reason"], &result["joined"]), (&json!("expired"), &json!([true, false])));
    server.knock(code_of(&room), json!({ "ticket": room["tickets"][1] })).assert_closed(4002, "no such room");
}

#[test]
fn with_the_lobby_closed_only_tickets_and_tokens_get_in() {
    let server = start("--tickets-only");
    let room = server.book(json!({ "players": ["human", "cpu:0"] }));
    for (door, fields) in
        [("new", json!({})), ("next", json!({})), (code_of(&room), json!({ "watch": true }))]
    {
        server.knock(door, fields).assert_closed(4012, "ticket");
    }
    let first = server.present(&room, 0);
    server.rejoin(&first.welcome).assert_can_win();
}

#[test]
fn a_backend_ends_a_room_and_cpus_play_unwatched() {
    let server = start("--grace 100ms");
    let (cpus, waiting) = (server.book(json!({ "players": ["cpu:0", "cpu:0"] })), server.book(json!({})));
    let mut public = server.against_cpu();
    while public.next()["frame"].as_u64() < Some(10) {}
    for room in [&cpus, &waiting, &public.welcome] {
        let (status, ended) = server.call("DELETE", &path_of(room), "");
        assert!(status == 200 && ended["result"]["reason"] == "ended", "{ended}");
    }
    assert_eq!(public.result()["outcome"], "aborted");
    assert_eq!(server.call("DELETE", &path_of(&cpus), "").0, 200);
    assert_eq!(["GET", "DELETE"].map(|method| server.call(method, "/api/rooms/NONE", "").0), [404, 404]);
}

#[test]
fn every_route_needs_the_key_and_refuses_a_bad_request() {
    let server = start("--max-rooms 1");
    for (route, methods) in DESCRIPTION["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys().filter(|key| *key != "parameters") {
            let (method, path) = (method.to_uppercase(), route.replace("{room}", "NONE"));
            assert_eq!([&KEY[1..], ""].map(|key| server.call_with(key, &method, &path, "").0), [401, 401]);
            assert_eq!(server.request(&method, &path, "", "").status, 401);
        }
    }
    assert_eq!(serde_json::from_str::<Value>(&server.get("/api/openapi.json").body).unwrap(), *DESCRIPTION);
    for (body, cause) in [
        ("{", "EOF"),
        (r#"{"player":[]}"#, "unknown field"),
        (r#"{"players":["human","cpu:9"]}"#, "no such opponent"),
        (r#"{"matchId":"a\nb"}"#, "control characters"),
        (r#"{"players":["human","cpu:0"],"users":["a","b"]}"#, "a CPU's seat"),
    ] {
        let (status, answer) = server.call("POST", "/api/rooms", body);
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(server.call("POST", "/api/rooms", &" ".repeat(17_000)).0, 413);
    assert_eq!(server.call("GET", "/api/rooms?match=1", "").0, 400);
    assert_eq!([(); 2].map(|()| server.call("POST", "/api/rooms", "").0), [201, 503]);
}

#[test]
fn the_api_is_only_where_it_was_asked_for() {
    assert_eq!(Server::start("").request("POST", "/api/rooms", "", "{}").status, 404);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{feff}{KEY}\r\n")).unwrap();
    let words = "parlour serve --api-listen 127.0.0.1:0 --api-key-file";
    let mut server = Server::spawn(&mut Server::command("", words, &[file.path().to_str().unwrap()]));
    assert_eq!(server.request("POST", "/api/rooms", "", "{}").status, 404);
    server.address = server.await_log("listening")["api"].as_str().unwrap().into();
    server.book(json!({}));
    assert_eq!(server.get("/game").status, 404);
    for (command, cause) in [
        (&mut Server::command("", "parlour serve --tickets-only", &[]), "needs the API"),
        (with_api("parlour serve", &[]).env("RULEC_API_KEY", "short"), "16 to"),
    ] {
        assert!(String::from_utf8_lossy(&command.output().unwrap().stderr).contains(cause));
    }
}

#[test]
fn no_key_ticket_or_token_reaches_a_log_a_metric_a_file_or_another_client() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let server = Server::spawn(&mut with_api("parlour serve", &["--state", path, "--replays", path]));
    let room = server.book(json!({}));
    // The reason for refusing these quotes them.
    server.knock(code_of(&room), json!({ "watch": room["tickets"][0] })).assert_closed(4000, "bad message");
    server
        .knock(code_of(&room), json!({ room["tickets"][1].as_str().unwrap(): 1 }))
        .assert_closed(4000, "bad message");
    let (first, mut second) = (server.present(&room, 0), server.present(&room, 1));
    second.until(|scene| scene["phase"] == "playing");
    let mut seen = vec![
        server.get("/metrics").body,
        server.read_room(&room).to_string(),
        second.transcript.concat(),
        server.kill(),
    ];
    seen.extend(
        walkdir::WalkDir::new(path)
            .into_iter()
            .filter_map(|entry| std::fs::read_to_string(entry.ok()?.path()).ok()),
    );
    assert!(seen.len() >= 8 && seen[3].contains("bad message"));
    for secret in [&room["tickets"][0], &room["tickets"][1], &first.welcome["token"], &json!(KEY)] {
        assert!(!seen.concat().contains(&secret.as_str().unwrap()[..16]), "{secret}");
    }
}
