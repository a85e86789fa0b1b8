//! A person who touches the screen and presses keys at random.

use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rulec_runtime::{Devices, Input, KeyState, Meta, Orientation, Ray, Touch};

use crate::players::Entrant;

/// The keys that most games read, and that are pressed most.
const COMMON_CODES: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown KeyW KeyA KeyS KeyD KeyZ KeyX Space Enter";
/// Keys that a browser keeps for itself, such as Escape, Control and Alt, never reach a game on vsbox.
const OTHER_CODES: &str = "Tab Backspace ShiftLeft ShiftRight \
                           Comma Period Slash Semicolon Quote Minus Equal BracketLeft BracketRight NumpadEnter";
/// The lengths of a screen's long side, from a phone to a tablet, when the short side is 1000.
const LONG_SIDES: [i64; 5] = [2164, 2333, 1778, 1600, 1333];
const DPS: [i64; 3] = [320, 393, 820];
/// How far a finger may slide in a frame.
const SLIDES: [i64; 3] = [3, 60, 250];

/// A simulated person. The seed also decides its device and its habits, since taps, long presses and swipes uncover
/// different faults.
pub struct Monkey {
    generator: Xoshiro128StarStar,
    input: Input,
    fingers_used: i64,
    max_fingers: usize,
    max_slide: i64,
    /// For about how many frames it holds a finger or a key.
    patience: i64,
    /// Whether its device has a keyboard, which a phone does not.
    has_keys: bool,
}

/// The monkeys of one match. They follow from its seed, so that `run` repeats a match of `sim`.
pub struct Monkeys([Option<Monkey>; 2]);

impl Monkeys {
    pub fn new(entrants: [Entrant; 2], seed: u64, meta: &Meta) -> Monkeys {
        // The salts keep the monkeys' random numbers apart from the game's, which are seeded with the seed and its
        // complement.
        let seeds = [0x6d6f_6e6b_6579_2031, 0x3220_7965_6b6e_6f6d].map(|salt| seed ^ salt);
        Monkeys(
            [0, 1].map(|seat| (entrants[seat] == Entrant::Monkey).then(|| Monkey::new(seeds[seat], meta))),
        )
    }

    pub fn any(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    /// The inputs of the next frame: the monkeys' own, and `others` in the other seats.
    pub fn act<'frame>(&'frame mut self, others: [&'frame Input; 2]) -> [&'frame Input; 2] {
        let [first, second] = self.0.each_mut().map(|monkey| monkey.as_mut().map(Monkey::next_input));
        [first.unwrap_or(others[0]), second.unwrap_or(others[1])]
    }
}

impl Monkey {
    pub fn new(seed: u64, meta: &Meta) -> Monkey {
        let mut generator = Xoshiro128StarStar::seed_from_u64(seed);
        let mut pick = |choices: &[i64]| choices[generator.next_u32() as usize % choices.len()];
        let mut input = Input::default();
        input.h = pick(&LONG_SIDES);
        if meta.orientation == Orientation::Landscape {
            (input.w, input.h) = (input.h, input.w);
        }
        input.dp = (pick(&[0, 1]) == 1).then(|| pick(&DPS));
        let (max_fingers, max_slide, patience) =
            (pick(&[1, 2, 2, 5]) as usize, pick(&SLIDES), pick(&[2, 6, 6, 40]));
        let has_keys = meta.devices != Devices::Mobile;
        Monkey { generator, input, fingers_used: 0, max_fingers, max_slide, patience, has_keys }
    }

    /// The input for the next frame.
    pub fn act(&mut self) -> Input {
        self.next_input().clone()
    }

    fn next_input(&mut self) -> &Input {
        self.move_fingers();
        if self.has_keys {
            self.move_keys();
        }
        &self.input
    }

    fn move_fingers(&mut self) {
        let (w, h) = (self.input.w, self.input.h);
        let mut touches = std::mem::take(&mut self.input.touches);
        touches.retain(|touch| !touch.released);
        for touch in &mut touches {
            touch.x = (touch.x + self.slide()).clamp(0, w);
            touch.y = (touch.y + self.slide()).clamp(0, h);
            (touch.pressed, touch.released) = (false, self.one_in(self.patience));
        }
        if touches.len() < self.max_fingers && self.one_in(3) {
            let mut touch = Touch::default();
            self.fingers_used += 1;
            (touch.id, touch.sx, touch.sy) = (self.fingers_used, self.below(w), self.below(h));
            (touch.x, touch.y, touch.pressed, touch.released) = (touch.sx, touch.sy, true, self.one_in(4));
            touches.push(touch);
        }
        for touch in &mut touches {
            // The ray comes from a camera that looks straight down.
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
            (key.pressed, key.released) = (false, self.one_in(self.patience));
        }
        if keys.len() <= self.max_fingers
            && self.one_in(3)
            && let code = self.code()
            && keys.iter().all(|key| key.code != code)
        {
            let mut key = KeyState::held(code);
            key.pressed = true;
            keys.push(key);
        }
        self.input.keys = keys;
    }

    fn code(&mut self) -> String {
        match self.below(12) {
            0 | 1 => format!("Key{}", char::from(b'A' + self.below(26) as u8)),
            2 | 3 => format!("Digit{}", self.below(10)),
            4 => format!("Numpad{}", self.below(10)),
            5 => self.word_of(OTHER_CODES),
            _ => self.word_of(COMMON_CODES),
        }
    }

    fn word_of(&mut self, list: &str) -> String {
        let words: Vec<_> = list.split(' ').collect();
        words[self.below(words.len() as i64) as usize].into()
    }

    fn slide(&mut self) -> i64 {
        self.below(2 * self.max_slide + 1) - self.max_slide
    }

    fn below(&mut self, bound: i64) -> i64 {
        i64::from(self.generator.next_u32()) % bound
    }

    fn one_in(&mut self, count: i64) -> bool {
        self.below(count) == 0
    }
}
