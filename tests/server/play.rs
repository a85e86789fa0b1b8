//! Finding a match, playing it, and leaving it.

use serde_json::{Value, json};

use crate::process::Server;

#[test]
fn two_people_play_by_room_code_while_a_third_watches() {
    let server = Server::start("--room-prefix eu1");
    let mut host = server.join("new", json!({ "name": "Host", "looks": { "hat": "blue", "table": "elm" } }));
    assert_eq!((&host.scene["phase"], &host.scene["players"]["player2"]), (&json!("waiting"), &Value::Null));
    assert!(host.room().starts_with("EU1-"));
    let mut spectator = server.watch(&host);
    let mut guest = server.join(&host.room().to_lowercase(), json!({ "looks": { "table": "elm" } }));
    assert_eq!(
        [&host, &guest, &spectator].map(|it| &it.welcome["seat"]),
        [&json!("player1"), &json!("player2"), &Value::Null]
    );
    server.knock(host.room(), json!({})).assert_closed(4003, "taken");
    server.knock("NOWHERE", json!({})).assert_closed(4002, "no such room");

    guest.tap("KeyE");
    spectator.until(|scene| scene["phase"] == "break" && scene["framesLeft"] == 45);
    assert_eq!(spectator.scene["view"]["presses"], json!({ "player1": 0, "player2": 1 }));
    let players = json!({
        "player1": { "cpu": null, "name": "Host", "looks": { "hat": "blue", "table": "elm" }, "connected": true },
        "player2": { "cpu": null, "name": null, "looks": { "hat": "red" }, "connected": true },
    });
    assert_eq!(spectator.scene["players"], players);
    guest.until(|scene| scene["round"] == 2);
    guest.tap("KeyW");
    for client in [&mut host, &mut guest, &mut spectator] {
        let end =
            json!({ "type": "end", "outcome": "win", "winner": "player2", "reason": null, "error": null });
        assert_eq!(client.result(), end);
        assert_eq!(client.transcript.concat().matches("<em>start</em>").count(), 2, "once for each round");
    }
    server.await_metric("rulec_rooms", 0.0);
}

#[test]
fn the_next_two_meet_but_not_somebody_who_has_gone() {
    let server = Server::start("");
    drop(server.join("next", json!({})));
    server.await_metric("rulec_rooms", 0.0);
    let [first, second, third] = [(); 3].map(|()| server.join("next", json!({})));
    assert!(first.room() == second.room() && second.room() != third.room());
    assert_eq!([&second.scene["phase"], &third.scene["phase"]], ["playing", "waiting"]);
}

#[test]
fn a_person_chooses_a_cpu_and_a_side_or_watches_two() {
    let server = Server::start("--max-frames 20");
    let mut person = server.join("new", json!({ "players": ["cpu:0", "human"] }));
    let cpu = json!({ "cpu": 0, "name": "<b>Quiet</b>", "looks": { "hat": "red", "table": "oak" }, "connected": true });
    assert_eq!((&person.welcome["seat"], &person.scene["players"]["player1"]), (&json!("player2"), &cpu));
    assert_eq!(person.result()["outcome"], "timeout");
    assert_eq!(server.join("new", json!({ "players": ["cpu:0", "cpu:0"] })).welcome["seat"], Value::Null);
    server.knock("new", json!({ "players": ["human", "cpu:2"] })).assert_closed(4000, "no such opponent");
    server.knock("new", json!({ "looks": { "hat": "green" } })).assert_closed(4000, "green");
}

#[test]
fn a_frame_without_changes_has_nothing_but_its_number() {
    let server = Server::start("--lockstep");
    let mut client = server.against_cpu();
    let mut play = |keys: &[&str]| {
        client.hold(keys);
        client.next()
    };
    play(&[]);
    assert_eq!(play(&[]), json!({ "type": "frame", "frame": 2 }));
    assert_eq!(play(&["KeyA"])["patch"]["view"], json!({ "presses": { "player1": [1] } }));
}

#[test]
fn no_press_or_release_between_two_frames_is_lost() {
    let server = Server::start("--lockstep");
    let mut client = server.against_cpu();
    let finger =
        |x: i64| json!({ "type": "input", "w": 1800, "h": 1000, "touches": [{ "id": 7, "x": x, "y": 5 }] });
    let keys = |keys: &[&str]| json!({ "type": "input", "keys": keys });
    let mut play = |reports: &[Value], list: &str, fields: &[&str]| -> Value {
        client.together(reports.to_vec());
        client.next();
        let items = client.scene["memo"]["input"][list].as_array().unwrap().iter();
        items.map(|item| fields.iter().map(|&field| item[field].clone()).collect::<Value>()).collect()
    };

    let of_touch = ["id", "sx", "x", "pressed", "released"];
    let flick_and_press = [finger(10), finger(90), keys(&[]), finger(5000)];
    assert_eq!(
        play(&flick_and_press, "touches", &of_touch),
        json!([[1, 10, 90, true, true], [2, 1800, 1800, true, false]])
    );
    assert_eq!(play(&[finger(40)], "touches", &of_touch), json!([[2, 1800, 40, false, false]]));
    assert_eq!(play(&[keys(&[])], "touches", &of_touch), json!([[2, 1800, 40, false, true]]));

    let of_key = ["code", "pressed", "released"];
    let twice = [keys(&["KeyA"]), keys(&[]), keys(&["KeyA", "KeyA"])];
    assert_eq!(play(&twice, "keys", &of_key), json!([["KeyA", true, true], ["KeyA", true, false]]));
    assert_eq!(play(&[keys(&["KeyA"])], "keys", &of_key), json!([["KeyA", false, false]]));
    assert_eq!(play(&[keys(&[])], "keys", &of_key), json!([["KeyA", false, true]]));
    assert_eq!(play(&[keys(&[])], "keys", &of_key), json!([]));
}

#[test]
fn a_burst_of_more_than_a_frame_takes_is_spread_over_frames() {
    let server = Server::start("");
    let mut client = server.against_cpu();
    client.together((0..200).map(|count| json!({ "type": "input", "keys": &["KeyA"][count % 2..] })));
    client.assert_can_win();
    assert_eq!(client.scene["view"]["presses"]["player1"], 101);
}

#[test]
fn a_player_rejoins_after_a_drop_and_while_the_old_socket_lives() {
    let server = Server::start("--max-connections 2 --grace 1h");
    let [mut first, mut second] = server.pair();
    first.hold(&["KeyA"]);
    first.until(|scene| scene["memo"]["input"]["keys"][0]["code"] == "KeyA");
    let welcome = first.welcome.clone();
    drop(first);
    second.until(|scene| scene["players"]["player1"]["connected"] == false);

    let mut again = server.rejoin(&welcome);
    assert_eq!((&again.welcome, &again.scene["view"]["presses"]["player1"]), (&welcome, &json!(1)));
    again.until(|scene| scene["memo"]["input"]["keys"] == json!([]));
    second.until(|scene| scene["players"]["player1"]["connected"] == true);
    let mut replacement = server.rejoin(&welcome);
    again.assert_closed(4005, "rejoined");
    replacement.assert_can_win();
}

#[test]
fn a_player_who_missed_the_end_can_come_back_for_it() {
    let server = Server::start("--grace 1h");
    let [first, mut second] = server.pair();
    second.assert_can_win();
    assert_eq!(server.rejoin(&first.welcome).result()["winner"], "player2");
    server.await_metric("rulec_rooms", 0.0);
}

#[test]
fn leaving_and_staying_away_forfeit() {
    let forfeit = |winner| json!({ "type": "end", "outcome": "win", "winner": winner, "reason": "forfeit", "error": null });
    let server = Server::start("--grace 1h");
    let [mut first, mut second] = server.pair();
    first.send(json!({ "type": "leave" }));
    first.assert_closed(1000, "left");
    assert_eq!(second.result(), forfeit("player2"));

    let server = Server::start("--grace 200ms");
    let [mut first, _] = server.pair();
    assert_eq!(first.result(), forfeit("player1"));
    server.await_metric("rulec_rooms", 0.0);
}

#[test]
fn idle_rooms_expire() {
    let server = Server::start("--idle-timeout 300ms");
    let (mut waiting, mut playing) = (server.join("new", json!({})), server.against_cpu());
    waiting.assert_closed(4009, "without a match");
    assert_eq!(playing.result()["reason"], "idle");

    let server = Server::start("--grace 200ms");
    drop(server.join("new", json!({ "players": ["cpu:0", "cpu:0"] })));
    assert_eq!(server.await_log("match_ended")["reason"], "idle");
}
