//! Clients that ask for less: `quiet`, `rate` and `compact`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::client::Client;
use crate::process::Server;

/// The scene and the effects of each frame that it is sent, to the end of the match.
fn follow(client: &mut Client) -> BTreeMap<u64, (Value, Value)> {
    let mut frames = BTreeMap::new();
    while let message = client.next()
        && let Some(frame) = message["frame"].as_u64()
    {
        let effects = frames.remove(&frame).map_or(message["effects"].clone(), |(_, effects)| effects);
        frames.insert(frame, (client.scene.clone(), effects));
    }
    frames
}

#[test]
fn every_form_gives_the_same_scenes_and_all_effects() {
    let server = Server::spawn(&mut Server::command("", "bomber serve --max-frames 157", &[]));
    let mut host = server.join("new", json!({ "players": ["cpu:1", "cpu:0"] }));
    let wishes = [
        json!({ "compact": true }),
        json!({ "rate": 10 }),
        json!({ "rate": 1, "quiet": true, "compact": true }),
    ];
    let mut watchers = wishes.map(|mut wishes| {
        wishes["watch"] = true.into();
        server.join(host.room(), wishes)
    });
    let (all, seen) = (follow(&mut host), watchers.each_mut().map(follow));
    let with_effects =
        Vec::from_iter(all.iter().filter(|(_, (_, effects))| !effects.is_null()).map(|(frame, _)| frame));
    for frames in &seen {
        assert!(frames.iter().all(|(frame, shown)| all[frame] == *shown) && frames.contains_key(&157));
        assert!(!with_effects.is_empty() && with_effects.iter().all(|frame| frames.contains_key(frame)));
    }
    assert!(
        (20..52).all(|third| seen[1].contains_key(&(3 * third))) && seen[1].len() < 75 && seen[2].len() < 30
    );
    assert!(watchers[0].bytes().len() * 4 < host.bytes().len() * 3);
}

#[test]
fn a_quiet_client_hears_of_changes_and_otherwise_once_a_second() {
    let server = Server::start("--max-frames 100");
    let mut player = server.join("new", json!({ "players": ["human", "cpu:0"], "quiet": true }));
    while player.next()["frame"].as_u64() < Some(40) {}
    let idle = player.transcript.len();
    // Its socket has long been quiet too, and must still be heard.
    player.tap("KeyA");
    player.until(|scene| scene["view"]["presses"]["player1"] == 1);
    player.result();
    assert!(idle <= 6 && player.transcript.len() <= idle + 7, "{:?}", player.transcript);
    server.knock("new", json!({ "rate": 7 })).assert_closed(4000, "`rate` is 30");
    server.knock("new", json!({ "rate": 0 })).assert_closed(4000, "`rate` is 30");
}

#[test]
fn a_seat_is_sent_no_other_seats_cards_when_messages_are_shared() {
    let server = Server::start("");
    let mut first = server.join("new", json!({ "quiet": true, "compact": true }));
    let mut second = server.join(first.room(), json!({ "quiet": true, "compact": true }));
    second.until(|scene| scene["piles"]["right"][7].is_number());
    second.assert_can_win();
    first.result();
    assert!(first.scene["piles"]["right"][7].is_null() && first.scene["piles"]["left"][0].is_number());
}
