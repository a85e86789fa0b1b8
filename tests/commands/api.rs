//! The Rust API, on a compiled game.

use rulec_runtime::{
    Error, ErrorKind, Input, KeyState, Match, Outcome, Phase, Player, Seat, Settings, Snapshot,
};

use crate::*;

fn start() -> Match {
    Match::new(&GAME, &Settings::new(1, [Player::Person, Player::Cpu(0)])).unwrap()
}

#[test]
fn meta_has_its_defaults() {
    let expected = json!({
        "countdown": 3,
        "view": { "width": 300, "height": 200 },
        "frameColor": "#123",
        "orientation": "landscape",
        "devices": "mobile",
        "interpolate": null,
        "opponents": [
            { "name": "Steady", "description": null, "rating": 1100 },
            { "name": "Wild\u{1b}[2J", "description": null, "rating": 900 },
            { "name": "Faulty", "description": "Slips.", "rating": 1500 },
        ],
        "looks": [{
            "id": "hat", "name": "Hat", "owner": "player2",
            "options": [{ "id": "red", "name": "Red", "description": null }],
        }],
        "sounds": { "start": { "self": "@bell", "other": "@bell" }, "step": { "self": "step.wav", "other": null } },
    });
    assert_eq!(json!(GAME.meta()), expected);
}

#[test]
fn a_seat_sees_only_its_own_cards_and_memo() {
    let mut play = start();
    assert_eq!((play.phase(), play.view().as_str()), (Phase::Countdown { frames_left: 3 }, "null"));
    play.play_until(4);
    let [first, second, spectator] =
        [Some(Seat::Player1), Some(Seat::Player2), None].map(|seat| play.piles(seat)["cards"].clone());
    assert_eq!([&first, &second].map(|cards| cards.iter().flatten().count()), [2, 1]);
    assert_eq!((first[1], &second), (second[1], &spectator));
    assert_eq!(json!(Seat::BOTH.map(|seat| play.memo(seat))), json!([{ "card": first[0] }, null]));
    assert!(play.view().parse::<Value>().unwrap()["lead"].is_i64());
}

#[test]
fn errors_are_values_and_a_restore_undoes_one() {
    let refused = Match::new(&GAME, &Settings::new(1, [Player::Person, Player::Cpu(3)])).unwrap_err();
    assert!(matches!(refused, Error::NoSuchOpponent { seat: Seat::Player2, index: 3, count: 3, .. }));

    let mut play = start();
    play.play_until(10);
    let snapshot = play.save();
    let mut crash = Input::default();
    crash.keys.push(KeyState::held("Crash"));
    let Err(Error::Game(error)) = play.step([&crash, Input::IDLE]) else { panic!("the step should fail") };
    assert_eq!((error.kind, error.line), (ErrorKind::Nan, 42));
    assert_eq!(play.step([Input::IDLE; 2]), Err(Error::Game(error.clone())));
    assert_eq!(play.outcome(), Some(&Outcome::Error(error)));
    play.restore(&snapshot).unwrap();
    assert!(matches!(play.play_until(1000), Some(Outcome::Win(_))));
}

#[test]
fn matches_and_snapshots_cross_threads() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let (mut play, snapshot): (Match, Snapshot) = shared((start(), start().save()));
    let checksum = std::thread::spawn(move || {
        play.play_until(50);
        play.restore(&snapshot).map(|()| play.checksum())
    });
    assert_eq!(checksum.join().unwrap(), Ok(start().checksum()));
}
