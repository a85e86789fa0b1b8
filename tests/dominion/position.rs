//! Plays a script on an empty table. Its steps are separated by `;`, and concern player1 unless they begin
//! with `rival`. Cards are listed as in `Smithy, 3 Copper`, a deck from the top.
//!
//! | Step | Meaning |
//! |---|---|
//! | `hand: Smithy`, `coins: 5`, `supply Curse: 1` | Arranges a zone, a number or a pile |
//! | `owns Silos`, `as Witch` | Gives a project, or an opponent's strategy |
//! | `begin` | Plays a turn as far as the first purchase |
//! | `buy Gold`, `buy Plan for Smithy`, `pass`, `cpu` | One frame of whoever's turn it is, by keys or by the strategy |
//! | `hand = 3 Copper`, `coins = 2`, `supply Curse = 9`, `winner = player1` | Checks a field of the player, the turn or the state |

use rulec_runtime::{Game, Input, KeyState, Match, Outcome, Player, Seat, Settings, Touch};
use serde_json::{Value, json};

use crate::figures::{game_with, opponent};

const ZONES: [&str; 9] =
    ["deck", "hand", "play", "discard", "durations", "reveal", "tavern", "setAside", "trash"];

pub struct Position {
    pub play: Match,
    pub names: Vec<String>,
}

/// Plays the script, and checks that no card went astray.
#[track_caller]
pub fn check(options: &str, script: &str) {
    Position::new(game_with(options)).run(script).run("faults = 0");
}

impl Position {
    pub fn new(game: &'static Game) -> Position {
        let play = Match::new(game, &Settings::new(1, [Player::Person; 2])).unwrap();
        let mut table = Position { play, names: Vec::new() };
        table.stage(0, "clear", &[]);
        table.press(&["ArrowLeft"]);
        table.names = serde_json::from_value(table.state()["names"].take()).unwrap();
        table
    }

    #[track_caller]
    pub fn run(&mut self, script: &str) -> &mut Position {
        for (index, whole) in script.split(';').map(str::trim).enumerate() {
            let (seat, step) = whole.strip_prefix("rival ").map_or((0, whole), |step| (1, step));
            match step.split_once('=') {
                Some((field, expected)) => {
                    let (found, expected) = self.compare(seat, field.trim(), expected.trim());
                    assert_eq!(found, expected, "step {}: {whole}", index + 1);
                }
                None => self.perform(seat, step),
            }
        }
        self
    }

    fn perform(&mut self, seat: usize, step: &str) {
        let (word, rest) = step.split_once([':', ' ']).unwrap_or((step, ""));
        let rest = rest.trim();
        let values = match word {
            "buy" => return self.buy(rest),
            "pass" => return self.press(&["Space"]),
            "as" => {
                vec![opponent(self.play.game(), rest)]
            }
            "supply" => {
                let (card, size) = rest.split_once(": ").unwrap();
                vec![self.item(card), size.parse().unwrap()]
            }
            _ => rest.parse().map_or_else(
                |_| list(rest).iter().map(|name| self.item(name)).collect(),
                |number| vec![number],
            ),
        };
        self.stage(seat, word, &values);
    }

    /// Walks the cursor to the card that the item takes, if any, and then to the item.
    fn buy(&mut self, what: &str) {
        let (item, card) = what.split_once(" for ").unwrap_or((what, what));
        self.point_at(self.item(card));
        self.point_at(self.item(item));
        self.press(&["Enter"]);
    }

    fn point_at(&mut self, item: usize) {
        let mut input = Input::default();
        let rows = self.names.len().div_ceil(4) as i64;
        let mut touch = Touch::default();
        touch.x = (2 * (item as i64 % 4) + 1) * input.w / 8;
        touch.y = (2 * (item as i64 / 4) + 1) * (input.h - 240) / (2 * rows);
        touch.pressed = true;
        input.touches.push(touch);
        if self.play.memo(Seat::Player1).unwrap().parse::<Value>().unwrap()["cursor"] != item {
            self.play.step([&input; 2]).unwrap();
        }
    }

    fn compare(&self, seat: usize, field: &str, expected: &str) -> (Value, Value) {
        let state = self.state();
        let player = &state["players"][seat];
        let found = match field.strip_prefix("supply ") {
            Some("Province") => state["supply"][player["provincePile"].as_u64().unwrap() as usize].clone(),
            Some(card) => state["supply"][self.item(card)].clone(),
            None if field == "winner" => json!(winner(&self.play)),
            None => {
                let found = [player, &state["turn"], &state].into_iter().find_map(|it| it.get(field));
                found.unwrap_or_else(|| panic!("no field is named {field}")).clone()
            }
        };
        if !ZONES.contains(&field) {
            return (found, serde_json::from_str(expected).unwrap_or(json!(expected)));
        }
        let cards: Vec<usize> = serde_json::from_value(found).unwrap();
        let mut found: Vec<_> = cards.iter().rev().map(|&card| &*self.names[card]).collect();
        let mut expected = list(expected);
        if field != "deck" {
            found.sort_unstable();
            expected.sort_unstable();
        }
        (json!(found), json!(expected))
    }

    fn item(&self, name: &str) -> usize {
        self.names.iter().position(|known| known == name).unwrap_or_else(|| panic!("no item is named {name}"))
    }

    pub fn state(&self) -> Value {
        self.play.state().parse().unwrap()
    }

    fn stage(&mut self, seat: usize, word: &str, values: &[usize]) {
        let mut codes = vec!["stage".to_owned(), seat.to_string(), word.to_owned()];
        codes.extend(values.iter().map(usize::to_string));
        self.press(&codes);
    }

    /// Both seats press the same keys, and the game heeds the one whose turn it is.
    pub fn press(&mut self, codes: &[impl AsRef<str>]) {
        let mut input = Input::default();
        for code in codes {
            let mut key = KeyState::held(code.as_ref());
            key.pressed = true;
            input.keys.push(key);
        }
        assert!(self.play.outcome().is_none(), "the game is over");
        self.play.step([&input; 2]).unwrap();
    }
}

fn winner(play: &Match) -> String {
    match play.outcome() {
        None => "undecided".to_owned(),
        Some(Outcome::Win(seat)) => seat.to_string(),
        Some(Outcome::Draw) => "neither".to_owned(),
        Some(other) => panic!("{other:?}"),
    }
}

fn list(cards: &str) -> Vec<&str> {
    let items = cards.split(", ").filter(|item| !["", "nothing"].contains(item));
    items
        .flat_map(|item| {
            let counted = item.split_once(' ').and_then(|(count, name)| Some((name, count.parse().ok()?)));
            let (name, count) = counted.unwrap_or((item, 1));
            std::iter::repeat_n(name, count)
        })
        .collect()
}
