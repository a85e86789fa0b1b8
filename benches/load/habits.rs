//! What the benchmark's players do in each game.

use clap::ValueEnum;
use rand_xoshiro::rand_core::Rng;
use serde_json::Value;

/// The middle of bomber's stick on the default screen, and the four ways to push it.
const STICK: (i32, i32) = (250, 1894);
const PUSHES: [(i32, i32); 4] = [(120, 0), (-120, 0), (0, 120), (0, -120)];
const FRAMES_A_TURN: u32 = 15;
/// A player who walks at random dies by their own bombs, and more of them would make most frames still ones.
const FRAMES_A_BOMB: u32 = 600;
/// The middle of reversi's first square on the default screen, and the side of a square.
const CORNER: (i64, i64) = (80, 662);
const SQUARE: i64 = 120;
/// A player of reversi thinks for two to eight seconds.
const THINKING: std::ops::Range<u32> = 60..240;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Example {
    Bomber,
    Reversi,
}

pub enum Habit {
    /// Moves a finger on the stick in every frame, and now and then drops a bomb.
    Walking { push: (i32, i32), turns: u32 },
    /// Taps one of the squares that the view offers.
    Pondering { scene: Value, seat: Value, wait: Option<u32>, is_touching: bool },
}

impl Example {
    pub fn name(self) -> &'static str {
        if self == Example::Bomber { "bomber" } else { "reversi" }
    }

    pub fn habit(self) -> Habit {
        match self {
            Example::Bomber => Habit::Walking { push: PUSHES[0], turns: 0 },
            Example::Reversi => Habit::Pondering {
                scene: serde_json::json!({}),
                seat: Value::Null,
                wait: None,
                is_touching: false,
            },
        }
    }
}

impl Habit {
    pub fn hear(&mut self, text: &str) {
        let Habit::Pondering { scene, seat, .. } = self else { return };
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        message.get("seat").into_iter().for_each(|own| *seat = own.clone());
        message.get("patch").or(message.get(1)).into_iter().for_each(|patch| apply(scene, patch));
    }

    /// The fields of this frame's `input`, if there is one.
    pub fn act(&mut self, chance: &mut impl Rng) -> Option<String> {
        let mut below = |bound: u32| chance.next_u32() % bound;
        match self {
            Habit::Walking { push, turns } => {
                if below(FRAMES_A_TURN) == 0 {
                    *push = PUSHES[below(4) as usize];
                }
                *turns += 1;
                let (x, y) = (STICK.0 + push.0 + below(20) as i32, STICK.1 + push.1 + below(20) as i32);
                // The stick takes only a finger that comes down during play, so it is lifted every second.
                let (id, keys) = (*turns / 30, if below(FRAMES_A_BOMB) == 0 { r#""Space""# } else { "" });
                let ray = format!(r#"{{"ox":0,"oy":30000,"oz":0,"dx":{x},"dy":-10000,"dz":{y}}}"#);
                Some(format!(r#""touches":[{{"id":{id},"x":{x},"y":{y},"ray":{ray}}}],"keys":[{keys}]"#))
            }
            Habit::Pondering { is_touching: is_touching @ true, .. } => {
                *is_touching = false;
                Some(r#""touches":[]"#.into())
            }
            Habit::Pondering { scene, seat, wait, is_touching } => {
                *wait = wait.unwrap_or_else(|| THINKING.start + below(THINKING.len() as u32)).checked_sub(1);
                let view = wait.is_none().then(|| &scene["view"]).filter(|view| view["turn"] == *seat)?;
                let hints = view["hints"].as_array().filter(|hints| !hints.is_empty())?;
                let square = &hints[below(hints.len() as u32) as usize];
                let (x, y) =
                    (CORNER.0 + SQUARE * square[0].as_i64()?, CORNER.1 + SQUARE * square[1].as_i64()?);
                *is_touching = true;
                Some(format!(r#""touches":[{{"id":1,"x":{x},"y":{y}}}]"#))
            }
        }
    }
}

fn apply(value: &mut Value, patch: &Value) {
    let is_removal = |change: &Value| change.as_array().is_some_and(Vec::is_empty);
    match (&mut *value, patch) {
        (Value::Array(items), Value::Object(changes)) => {
            let mut changes = Vec::from_iter(
                changes.iter().filter_map(|(key, change)| Some((key.parse::<usize>().ok()?, change))),
            );
            changes.sort_by_key(|&(index, _)| std::cmp::Reverse(index));
            for (index, change) in changes {
                items.resize(items.len().max(index + 1), Value::Null);
                if is_removal(change) { drop(items.remove(index)) } else { apply(&mut items[index], change) }
            }
        }
        (_, Value::Object(changes)) => {
            changes.iter().for_each(|(key, change)| apply(&mut value[key], change))
        }
        (_, Value::Array(whole)) => *value = whole.first().cloned().unwrap_or_default(),
        (_, scalar) => *value = scalar.clone(),
    }
}
