//! Turns a client's reports of what is down into a frame's input, with every press and release since the last.

use rulec_runtime::{Game, Input, KeyState, Ray, Touch};
use serde::{Deserialize, Serialize};

const SHORT_SIDE: i64 = 1000;
const MAX_LONG_SIDE: i64 = 10_000;
const MAX_TOUCHES: usize = 10;
const MAX_KEYS: usize = 16;
const MAX_CODE_BYTES: usize = 32;
/// The largest coordinate of a ray's origin that `g.rayHit` accepts. A larger one would let a player end a match with
/// an error.
const MAX_RAY_ORIGIN: u64 = 4_000_000;
const MAX_RAY_DIRECTION: u64 = 1 << 31;

/// What is down on a device now. A side of the screen that is left out stays as it was.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub w: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dp: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub touches: Vec<Finger>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<String>,
}

impl Report {
    pub fn holds_something(&self) -> bool {
        !(self.touches.is_empty() && self.keys.is_empty())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a touch: { id, x, y, ray }")]
pub struct Finger {
    pub id: i64,
    pub x: i64,
    pub y: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ray: Ray,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone)]
pub struct Device {
    input: Input,
    has_told_size: bool,
    /// The client's id for each of the input's touches. The game sees a new number for each press.
    client_ids: Vec<i64>,
    presses: i64,
}

impl Device {
    pub fn new(game: &Game) -> Device {
        Device { input: game.idle_input().clone(), has_told_size: false, client_ids: Vec::new(), presses: 0 }
    }

    /// A device on which the fingers and keys of `input` are down, after so many presses of fingers.
    pub fn holding(input: Input, presses: i64) -> Device {
        Device {
            client_ids: input.touches.iter().map(|touch| touch.id).collect(),
            input,
            has_told_size: true,
            presses,
        }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// If the report breaks a rule, this changes nothing and gives the rule.
    pub fn report(&mut self, report: &Report) -> Result<(), &'static str> {
        let require = |holds: bool, rule| if holds { Ok(()) } else { Err(rule) };
        let side = |given: Option<u16>, known| given.map_or(known, i64::from);
        let tells_size = report.w.is_some() || report.h.is_some();
        // If a client's first report of its size has only one of `w` and `h`, the other is taken from an upright
        // screen.
        let known = if tells_size && !self.has_told_size { Input::IDLE } else { &self.input };
        let (w, h) = (side(report.w, known.w), side(report.h, known.h));
        let is_screen = w.min(h) == SHORT_SIDE && w.max(h) <= MAX_LONG_SIDE;
        require(is_screen, "the shorter of w and h is 1000, and the longer at most 10000")?;
        require(report.dp != Some(0), "dp is above 0")?;
        require(report.touches.len() <= MAX_TOUCHES, "an input has at most 10 touches")?;
        require(report.keys.len() <= MAX_KEYS, "an input has at most 16 keys")?;
        require(report.keys.iter().all(|code| is_code(code)), "a key's code is 1 to 32 letters and digits")?;
        let are_rays = report.touches.iter().all(|finger| is_ray(finger.ray));
        require(are_rays, "a ray's origin is within ±4,000,000, and its direction within ±2^31")?;

        (self.input.w, self.input.h) = (w, h);
        self.has_told_size |= tells_size;
        self.input.dp = report.dp.map(i64::from).or(self.input.dp);
        self.set_touches(&report.touches);
        self.set_keys(&report.keys);
        Ok(())
    }

    pub fn release_all(&mut self) {
        self.set_touches(&[]);
        self.set_keys(&[]);
    }

    /// The report that makes another device hold what this one does. A touch whose id JavaScript might round gets a
    /// negative one in its place.
    pub fn held(&self) -> Report {
        let Input { w, h, dp, touches, keys, .. } = &self.input;
        let finger = |(&Touch { id: press, x, y, ray, .. }, &id): (&Touch, &i64)| Finger {
            id: u32::try_from(id).map_or(-press, i64::from),
            x,
            y,
            ray,
        };
        Report {
            w: u16::try_from(*w).ok(),
            h: u16::try_from(*h).ok(),
            dp: dp.and_then(|dp| u16::try_from(dp).ok()),
            touches: touches
                .iter()
                .zip(&self.client_ids)
                .filter(|(touch, _)| !touch.released)
                .map(finger)
                .collect(),
            keys: keys.iter().filter(|key| !key.released).map(|key| key.code.clone()).collect(),
        }
    }

    /// Removes the screen's size from a report if this device already has that size.
    pub fn shorten(&self, report: &mut Report) {
        let [w, h, dp] = [report.w, report.h, report.dp].map(|side| side.map(i64::from));
        if (w, h, dp) == (Some(self.input.w), Some(self.input.h), self.input.dp) {
            (report.w, report.h, report.dp) = (None, None, None);
        }
    }

    /// Forgets the presses and releases, which a frame has now had.
    pub fn next_frame(&mut self) {
        let mut touches = self.input.touches.iter();
        self.client_ids.retain(|_| touches.next().is_some_and(|touch| !touch.released));
        forget_presses(&mut self.input);
    }

    fn set_touches(&mut self, fingers: &[Finger]) {
        let Input { w, h, touches, .. } = &mut self.input;
        for (touch, &id) in touches.iter_mut().zip(&self.client_ids) {
            touch.released |= fingers.iter().all(|finger| finger.id != id);
        }
        for finger in fingers {
            let (x, y) = (finger.x.clamp(0, *w), finger.y.clamp(0, *h));
            let mut known = touches.iter().zip(&self.client_ids);
            let place =
                known.position(|(touch, &id)| id == finger.id && !touch.released).unwrap_or_else(|| {
                    let mut touch = Touch::default();
                    self.presses += 1;
                    (touch.id, touch.sx, touch.sy, touch.pressed) = (self.presses, x, y, true);
                    touches.push(touch);
                    self.client_ids.push(finger.id);
                    touches.len() - 1
                });
            let touch = &mut touches[place];
            (touch.x, touch.y, touch.ray) = (x, y, finger.ray);
        }
    }

    fn set_keys(&mut self, codes: &[String]) {
        let keys = &mut self.input.keys;
        for key in keys.iter_mut() {
            key.released |= codes.iter().all(|code| *code != key.code);
        }
        for code in codes {
            if keys.iter().all(|key| key.released || key.code != *code) {
                let mut key = KeyState::held(code);
                key.pressed = true;
                keys.push(key);
            }
        }
    }
}

/// Makes an input what the next frame gets if nothing changes on the device.
pub fn forget_presses(input: &mut Input) {
    input.touches.retain_mut(|touch| {
        touch.pressed = false;
        !touch.released
    });
    input.keys.retain_mut(|key| {
        key.pressed = false;
        !key.released
    });
}

fn is_code(code: &str) -> bool {
    (1..=MAX_CODE_BYTES).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

fn is_ray(Ray { ox, oy, oz, dx, dy, dz }: Ray) -> bool {
    let within = |parts: [i64; 3], limit| parts.iter().all(|part| part.unsigned_abs() <= limit);
    within([ox, oy, oz], MAX_RAY_ORIGIN) && within([dx, dy, dz], MAX_RAY_DIRECTION)
}
