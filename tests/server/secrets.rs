//! What a client must not learn, or do.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::client::Client;
use crate::process::Server;

/// Plays a match that ends with player2's `controls` quoting a card. Gives what player1 was sent before
/// and after rejoining, what a spectator was sent, and player2.
fn play_to_a_slip(server: &Server) -> ([String; 3], Client) {
    let [mut player, mut opponent] = server.pair();
    let mut spectator = server.watch(&player);
    let mut play = |player: &mut Client, keys: [&[&str]; 2]| {
        player.hold(keys[0]);
        opponent.hold(keys[1]);
        player.next();
    };
    play(&mut player, [&[], &["KeyA"]]);
    play(&mut player, [&["KeyR"], &[]]);
    let mut rejoined = server.rejoin(&player.welcome);
    player.assert_closed(4005, "rejoined");
    play(&mut rejoined, [&[], &[]]);
    play(&mut rejoined, [&[], &["KeyC"]]);
    for client in [&mut rejoined, &mut spectator] {
        assert_eq!(client.result()["error"], json!({ "kind": "nan", "line": 36, "message": null }));
        assert_eq!(client.scene["piles"]["left"], json!([0]), "the card that was shown to all");
    }
    ([&player, &rejoined, &spectator].map(Client::bytes), opponent)
}

#[test]
fn matches_that_differ_only_in_hidden_cards_send_the_others_the_same_bytes() {
    let server = Server::start("--lockstep");
    let [(first, mut first_holder), (second, mut second_holder)] = [(); 2].map(|()| play_to_a_slip(&server));
    assert_eq!(first, second);

    for holder in [&mut first_holder, &mut second_holder] {
        let message = holder.result()["error"]["message"].take();
        let card = &holder.scene["piles"]["right"][0];
        assert!(card.is_u64() && holder.scene["memo"]["card"] == *card);
        assert!(message.as_str().unwrap().contains(&card.to_string()), "{message}");
    }
    // Eight cards of 256 are the same once in 10^19 matches.
    assert_ne!(first_holder.scene["piles"], second_holder.scene["piles"]);
}

#[test]
fn the_message_of_a_bots_error_goes_only_to_the_log() {
    let server = Server::start("");
    let end = server.join("new", json!({ "players": ["human", "cpu:1"] })).result();
    assert_eq!(end["error"], json!({ "kind": "nan", "line": 43, "message": null }));
    assert!(server.await_log("match_ended")["error"]["message"].is_string());
}

#[test]
fn a_client_acts_only_for_its_own_seat() {
    let server = Server::start("");
    let ([mut first, mut second], [other, another]) = (server.pair(), server.pair());
    let tokens = [&first, &second, &other, &another].map(|client| client.welcome["token"].as_str().unwrap());
    assert!(HashSet::from(tokens).len() == 4 && tokens[0].len() == 32);
    for token in ["", &tokens[0][..31], &format!("{}0", tokens[0]), tokens[2]] {
        server.knock(first.room(), json!({ "token": token })).assert_closed(4004, "token");
    }
    let mut spectator = server.watch(&first);
    assert_eq!(spectator.welcome["token"], Value::Null);
    spectator.hold(&["KeyW"]);
    spectator.assert_closed(4000, "spectator");
    second.send(json!({ "type": "input", "seat": "player1", "keys": ["KeyW"] }));
    second.assert_closed(4000, "unknown field `seat`");

    first.assert_can_win();
    assert_eq!(first.scene["view"]["presses"], json!({ "player1": 1, "player2": 0 }));
    assert!(!first.transcript.concat().contains(second.welcome["token"].as_str().unwrap()));
}

#[test]
fn pages_of_other_origins_must_be_allowed() {
    let status = |server: &Server, origin: &str| server.status_of_upgrade("new", Some(origin));
    let server = Server::start("--allow-origin https://Games.example:443/");
    let own = format!("http://{}", server.address);
    assert_eq!([&own, "https://games.example"].map(|origin| status(&server, origin)), [101; 2]);
    let others = ["http://games.example", "https://games.example.test", "null"];
    assert_eq!(others.map(|origin| status(&server, origin)), [403; 3]);
    assert_eq!(status(&Server::start("--allow-origin *"), "https://any.example"), 101);
}
