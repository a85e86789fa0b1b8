//! A person who touches the screen and presses keys at random.

use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rulec_runtime::{Input, KeyState, Meta, Orientation, Ray, Touch};

const CODES: [&str; 14] = [
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "KeyW",
    "KeyA",
    "KeyS",
    "KeyD",
    "KeyZ",
    "KeyX",
    "Space",
    "Enter",
    "Digit1",
    "Digit2",
];
const MAX_FINGERS: usize = 2;
/// How far a finger may slide in a frame.
const MAX_SLIDE: i64 = 60;

pub struct Monkey {
    generator: Xoshiro128StarStar,
    input: Input,
    fingers_used: i64,
}

impl Monkey {
    pub fn new(seed: u64, meta: &Meta) -> Monkey {
        let mut input = Input::default();
        if meta.orientation == Orientation::Landscape {
            (input.w, input.h) = (input.h, input.w);
        }
        Monkey { generator: Xoshiro128StarStar::seed_from_u64(seed), input, fingers_used: 0 }
    }

    /// The input for the next frame.
    pub fn act(&mut self) -> Input {
        self.move_fingers();
        self.move_keys();
        self.input.clone()
    }

    fn move_fingers(&mut self) {
        let (w, h) = (self.input.w, self.input.h);
        let mut touches = std::mem::take(&mut self.input.touches);
        touches.retain(|touch| !touch.released);
        for touch in &mut touches {
            touch.x = (touch.x + self.below(2 * MAX_SLIDE + 1) - MAX_SLIDE).clamp(0, w);
            touch.y = (touch.y + self.below(2 * MAX_SLIDE + 1) - MAX_SLIDE).clamp(0, h);
            (touch.pressed, touch.released) = (false, self.one_in(6));
        }
        if touches.len() < MAX_FINGERS && self.one_in(3) {
            let mut touch = Touch::default();
            self.fingers_used += 1;
            (touch.id, touch.sx, touch.sy) = (self.fingers_used, self.below(w), self.below(h));
            (touch.x, touch.y, touch.pressed, touch.released) = (touch.sx, touch.sy, true, self.one_in(4));
            touches.push(touch);
        }
        for touch in &mut touches {
            // From a camera that looks straight down.
            touch.ray = Ray {
                ox: 0,
                oy: 30_000,
                oz: 0,
                dx: (touch.x - w / 2) / 2,
                dy: -1000,
                dz: (touch.y - h / 2) / 2,
            };
        }
        self.input.touches = touches;
    }

    fn move_keys(&mut self) {
        let mut keys = std::mem::take(&mut self.input.keys);
        keys.retain(|key| !key.released);
        for key in &mut keys {
            (key.pressed, key.released) = (false, self.one_in(5));
        }
        let code = CODES[self.below(CODES.len() as i64) as usize];
        if self.one_in(3) && keys.iter().all(|key| key.code != code) {
            let mut key = KeyState::held(code);
            key.pressed = true;
            keys.push(key);
        }
        self.input.keys = keys;
    }

    fn below(&mut self, bound: i64) -> i64 {
        i64::from(self.generator.next_u32()) % bound
    }

    fn one_in(&mut self, count: i64) -> bool {
        self.below(count) == 0
    }
}
