//! `serve --predict`.

use std::{fs, thread};

use rulec_runtime::Seat;
use rulec_web::predictor::Diverged;
use serde_json::{Value, json};

use crate::client::Client;
use crate::predicting::{Predicting, predicting_server, replay_in};
use crate::process::{Server, execute, game};

fn state_of(player: &Predicting) -> Value {
    serde_json::from_str(player.predictor.fixed().state().as_str()).unwrap()
}

/// Gives the replay's text, and the result of playing it.
#[track_caller]
fn replayed(name: &str, folder: &tempfile::TempDir) -> (String, Value) {
    let path = replay_in(folder.path());
    let (status, out, err) = execute(name, &["replay", &path, "--json"]);
    assert_eq!(status, 0, "{err}");
    (fs::read_to_string(path).unwrap(), serde_json::from_str(&out).unwrap())
}

#[test]
fn two_clients_roll_back_and_end_with_the_servers_match() {
    let (server, folder) = predicting_server("bomber", "--max-frames 170");
    // The second names only frames that have passed, so all of its moves are late.
    let [first, second] = server.pair_by_protocol_2();
    let players = [(first, 6, 7), (second, 0, 11)].map(|(client, lead, period)| {
        thread::spawn(move || {
            let mut player = client.predict(game("bomber"), lead);
            let keys = ["ArrowUp", "ArrowLeft", "Space", "ArrowDown", "ArrowRight"];
            for (frame, key) in (0..150).step_by(period).zip(keys.into_iter().cycle()) {
                player.reach(frame);
                player.hold(&[key]);
            }
            assert_eq!(player.result()["outcome"], "timeout");
            player
        })
    });
    let [first, second] = players.map(|player| player.join().unwrap());
    assert!(first.replayed > 0);
    let (text, result) = replayed("bomber", &folder);
    assert!(text.contains(r#""version":1"#) && text.contains("ArrowLeft"));
    assert_eq!([state_of(&first), state_of(&second)], [result["state"].clone(), result["state"].clone()]);
    let scenes = first.client.transcript.iter().filter(|text| text.contains(r#""type":"frame""#));
    assert!(scenes.count() < 100, "a client that predicts is sent no scenes");
}

#[test]
fn a_client_of_protocol_1_plays_against_one_that_predicts() {
    for (name, key) in [("bomber", "ArrowLeft"), ("parlour", "KeyA")] {
        let (server, folder) = predicting_server(name, "");
        let mut old = server.join("new", json!({}));
        assert_eq!(old.welcome.get("predicts"), None);
        old.send(
            json!({ "type": "input", "w": 1000, "h": 1700, "touches": [{ "id": i64::MAX, "x": 1, "y": 2 }] }),
        );
        let mut new = server.join_by_protocol_2(old.room(), json!({})).predict(game(name), 4);
        new.reach(62);
        old.tap(key);
        new.hold(&[key]);
        new.reach(new.predictor.fixed().frame() + 30);
        old.send(json!({ "type": "leave" }));
        assert_eq!(new.result()["winner"], "player2");
        old.assert_closed(1000, "left");
        assert!(old.transcript.iter().skip(1).all(|text| text.starts_with(r#"{"type":"frame""#)));
        assert_eq!(replayed(name, &folder).1["state"], state_of(&new));
        assert!(name == "bomber" || state_of(&new)["presses"] == json!({ "player1": 1, "player2": 1 }));
    }
}

#[test]
fn only_picks_leave_a_device_and_the_replay_records_them() {
    let (server, folder) = predicting_server("parlour", "");
    let [mut first, mut second] =
        server.pair_by_protocol_2().map(|client| client.predict(game("parlour"), 3));
    second.reach(5);
    second.hold(&["KeyR"]);
    while second.predictor.fixed().piles(None)["right"][0].is_none() {
        second.follow().unwrap();
    }
    let memo: Value =
        serde_json::from_str(second.predictor.guess().memo(Seat::Player2).unwrap().as_str()).unwrap();
    second.hold(&["KeyW"]);
    assert_eq!([second.result(), first.result()].map(|end| end["winner"].clone()), ["player2"; 2]);

    let [seen, held] =
        [&first, &second].map(|it| it.predictor.fixed().piles(Some(it.predictor.seat()))["right"].clone());
    assert_eq!((seen.iter().flatten().count(), held.iter().flatten().count()), (1, 8));
    assert_eq!((json!(seen[0]), json!(held[0])), (memo["card"].clone(), memo["card"].clone()));
    let (text, result) = replayed("parlour", &folder);
    assert!(
        text.contains(r#""version":2"#)
            && text.contains(r#""picks":{"player2":[6]}"#)
            && !text.contains("KeyR")
    );
    assert_eq!(result["winner"], "player2");
}

#[test]
fn rules_that_count_on_a_pick_in_every_frame_survive_a_silent_player() {
    let (server, folder) = predicting_server("relay", "");
    let [first, silent] = server.pair_by_protocol_2();
    let mut player = first.predict(game("relay"), 5);
    player.hold(&["KeyA", "KeyB"]);
    assert_eq!(player.result()["error"], Value::Null);
    let (text, result) = replayed("relay", &folder);
    assert!(text.contains(r#""picks":{"player1":[2,0]}"#));
    assert_eq!((&result["frames"], &result["state"]), (&json!(131), &state_of(&player)));
    assert_eq!(player.effects.iter().filter(|effect| effect.name == "step").count(), 8);
    drop(silent);
}

/// All that player1 and a spectator are sent, and the cards that player2 is sent.
fn play_with_hidden_cards(server: &Server) -> ([String; 3], Value) {
    let [mut player, mut holder] = server.pair_by_protocol_2();
    let mut spectator = server.join_by_protocol_2(player.room(), json!({ "watch": true }));
    let mut play = |player: &mut Client, frames: std::ops::Range<u64>| {
        for frame in frames {
            let pick = |pick: u64| json!({ "type": "pick", "frame": frame, "pick": [pick] });
            player.send(pick(if frame == 3 { 6 } else { 0 }));
            holder.send(pick(u64::from(frame == 33)));
            while player.next_of("fixed")["frames"] != frame + 1 {}
        }
    };
    play(&mut player, 0..31);
    let mut rejoined = server.join_by_protocol_2(player.room(), json!({ "token": player.welcome["token"] }));
    player.assert_closed(4005, "rejoined");
    play(&mut rejoined, 31..34);
    assert!(rejoined.next_of("end")["checksum"].is_string());
    assert_eq!(spectator.result().get("checksum"), None);
    let cards = holder.next_of("fixed")["entries"][0]["reveals"].take();
    ([&player, &rejoined, &spectator].map(Client::bytes), cards)
}

#[test]
fn matches_that_differ_only_in_hidden_cards_send_the_others_the_same_bytes() {
    let (server, _folder) = predicting_server("parlour", "--lockstep --seed 7");
    let [(first, first_cards), (second, second_cards)] = [(); 2].map(|()| play_with_hidden_cards(&server));
    assert_eq!(first, second);
    assert!(
        first[0].contains(r#""frames":30,"entries""#)
            && first[0].contains("checksum")
            && first[0].contains("reveals")
    );
    assert_eq!(first_cards[0].as_array().map(Vec::len), Some(8));
    assert_ne!(first_cards, second_cards);
    assert!(!first[2].contains("seed"), "a spectator gets only scenes");
}

#[test]
fn a_player_who_rejoins_catches_up_from_the_moves_alone() {
    // With so small a queue, the past comes in several messages.
    let (server, _folder) = predicting_server("bomber", "--max-queue 8K");
    let [mut first, mut second] = server.pair_by_protocol_2().map(|client| client.predict(game("bomber"), 2));
    for frame in 0..70 {
        first.reach(frame);
        first.hold(&[["ArrowUp", "ArrowLeft"][frame as usize % 2]]);
    }
    let client =
        server.join_by_protocol_2(first.client.room(), json!({ "token": first.client.welcome["token"] }));
    assert_eq!((&client.welcome["predicts"], &client.scene["phase"]), (&json!(true), &json!("playing")));
    let mut rejoined = client.predict(game("bomber"), 2);
    rejoined.follow().unwrap();
    assert!(!rejoined.predictor.has_caught_up());
    rejoined.reach(100);
    second.client.send(json!({ "type": "leave" }));
    assert_eq!(rejoined.result()["reason"], "forfeit");
}

#[test]
fn a_match_whose_moves_outgrow_their_memory_is_rejoined_by_scenes() {
    let (server, _folder) = predicting_server("parlour", "--max-memory 128K --max-rate 1000");
    let [mut first, mut second] = server.pair_by_protocol_2();
    for frame in 0..40 {
        first.send(json!({ "type": "pick", "frame": frame, "pick": vec![1u64 << 52; 64] }));
    }
    while second.next_of("fixed")["frames"].as_u64() < Some(41) {}
    let mut rejoined = server.join_by_protocol_2(first.room(), json!({ "token": first.welcome["token"] }));
    assert_eq!(rejoined.welcome["predicts"], false);
    rejoined.assert_can_win();
}

#[test]
fn a_long_past_waits_for_a_connection_that_is_slow() {
    let flags = "--max-queue 400K --max-message 8K --max-rate 9000 --max-frames 200";
    let (server, _folder) = predicting_server("bomber", flags);
    let [mut first, mut second] = server.pair_by_protocol_2();
    let ray =
        json!({ "ox": 4000000, "oy": 4000000, "oz": 4000000, "dx": 1 << 30, "dy": 1 << 30, "dz": 1 << 30 });
    let touches = Vec::from_iter((0..10).map(|id| json!({ "id": id, "x": 1, "y": 1, "ray": ray })));
    // About 1.3 MB of moves, which is more than the queue and the system's buffers hold.
    for frame in 0..110 {
        first.together(vec![json!({ "type": "input", "frame": frame, "touches": touches }); 10]);
        first.next_of("fixed");
        second.next_of("fixed");
    }
    let mut rejoined = server.join_by_protocol_2(first.room(), json!({ "token": first.welcome["token"] }));
    while second.next_of("fixed")["frames"].as_u64() < Some(150) {}
    while rejoined.next_of("fixed")["frames"].as_u64() < Some(150) {}
    assert!(rejoined.bytes().len() > 1_200_000);
}

#[test]
fn a_pick_that_is_only_repeated_does_not_keep_a_room_open() {
    let (server, _folder) = predicting_server("parlour", "--idle-timeout 1s");
    let [mut first, _second] = server.pair_by_protocol_2();
    first.next_of("start");
    first.together((0..90).map(|frame| json!({ "type": "pick", "frame": frame, "pick": [0] })));
    let end = loop {
        match first.next() {
            end if end["type"] == "end" => break end,
            fixed if fixed["type"] == "fixed" => {
                let frame = fixed["frames"].as_u64().unwrap() + 89;
                assert!(frame < 400, "the match goes on");
                first.send(json!({ "type": "pick", "frame": frame, "pick": [0] }));
            }
            _ => {}
        }
    };
    assert_eq!(end["reason"], "idle");
}

#[test]
fn a_client_finds_that_its_match_differs_and_its_report_is_logged() {
    let (server, _folder) = predicting_server("relay", "");
    let [first, _second] = server.pair_by_protocol_2();
    let mut player = first.predict(game("relay"), 0);
    let start = player.client.transcript.iter().find(|text| text.contains(r#""type":"start""#)).unwrap();
    let mut rules = serde_json::from_str::<Value>(start).unwrap()["rules"].take();
    rules["seed"] = "1".into();
    let rules = serde_json::from_value(rules).unwrap();
    player.predictor = rulec_web::predictor::Predictor::new(game("relay"), &rules, Seat::Player1, 0).unwrap();
    assert_eq!(std::iter::repeat_with(|| player.follow()).find_map(Result::err), Some(Diverged(30)));
    player.client.send(json!({ "type": "diverged", "frame": 30 }));
    let line = server.await_log("client_diverged");
    assert_eq!((&line["seat"], &line["frames"]), (&json!("player1"), &json!(30)));
    server.await_metric("rulec_divergences_total", 1.0);
}

#[test]
fn a_ping_is_answered_with_the_next_frame() {
    let (server, _folder) = predicting_server("parlour", "--lockstep");
    let [mut first, mut second] = server.pair_by_protocol_2();
    for client in [&mut first, &mut second] {
        client.next_of("start");
        client.send(json!({ "type": "pick", "frame": 0, "pick": [] }));
    }
    first.next_of("fixed");
    first.send(json!({ "type": "ping", "time": 1234 }));
    assert_eq!(first.next_of("pong"), json!({ "type": "pong", "time": 1234, "frame": 1 }));
}

#[test]
fn moves_that_break_a_rule_are_refused_with_it() {
    let pick = |frame: u64, pick: Value| json!({ "type": "pick", "frame": frame, "pick": pick });
    let input = |frame: u64| json!({ "type": "input", "frame": frame });
    let parlour = [
        (vec![pick(91, json!([1]))], 4010, "early"),
        (vec![pick(u64::MAX, json!([1]))], 4010, "early"),
        (vec![pick(9, json!([0])), pick(8, json!([0]))], 4010, "before that of the last"),
        (vec![pick(0, json!([1.5]))], 4000, "up to 64 integers"),
        (vec![pick(0, json!(vec![0; 65]))], 4000, "up to 64 integers"),
        (vec![json!({ "type": "pick", "pick": [1] })], 4000, "lacks a `frame`"),
        (vec![input(0)], 4000, "send its pick"),
        (vec![json!({ "type": "ping", "time": 1 }); 1000], 4006, "messages a second"),
    ];
    let bomber = [
        (vec![pick(0, json!([1]))], 4000, "send the input"),
        (vec![json!({ "type": "input" })], 4000, "lacks a `frame`"),
        (vec![json!({ "type": "input", "frame": 0, "keys": ["<b>"] })], 4000, "letters and digits"),
    ];
    for (name, cases) in [("parlour", &parlour[..]), ("bomber", &bomber)] {
        let (server, _folder) = predicting_server(name, "--lockstep");
        for (messages, code, reason) in cases {
            let [mut first, _second] = server.pair_by_protocol_2();
            first.next_of("start");
            first.together(messages.clone());
            let close = first.next_of("close");
            assert!(close["code"] == *code && close["reason"].as_str().unwrap().contains(reason), "{close}");
        }
        let [mut old, _other] = server.pair();
        old.send(input(0));
        old.assert_closed(4000, "only for a client that predicts");
    }
}

#[test]
fn nothing_is_predicted_against_a_cpu_or_without_the_flag() {
    let (server, _folder) = predicting_server("parlour", "");
    let mut client = server.join_by_protocol_2("new", json!({ "players": ["human", "cpu:0"] }));
    assert_eq!(client.welcome["predicts"], false);
    client.assert_can_win();
    assert!(!client.bytes().contains("seed"));
    let module = server.get("/game.wasm");
    assert!(
        module.head.contains("application/wasm") && server.get("/game").body.contains(r#""predicts":true"#)
    );

    let server = Server::start("");
    let mut client = server.connect("new");
    client.send(json!({ "type": "join", "protocol": 2 }));
    client.assert_closed(4001, "protocol 1");
    assert_eq!(server.get("/game.wasm").status, 404);
}

#[test]
fn a_missing_module_or_that_of_another_game_is_refused_at_the_start() {
    let (status, _, err) = execute("parlour", &["serve", "--predict"]);
    assert!(status == 2 && err.contains("rulec build --predict"), "{err}");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, rulec_web::stamp(game("bomber"))).unwrap();
    let (status, _, err) =
        execute("parlour", &["serve", "--predict", "--module", file.path().to_str().unwrap()]);
    assert!(status == 2 && err.contains("not built from this game.js"), "{err}");
}
