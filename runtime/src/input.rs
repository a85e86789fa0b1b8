//! A person's input, and the objects that a game sees it as.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::fault::{Line, Result};
use crate::heap::{Heap, Shape};
use crate::names::*;
use crate::number;
use crate::pick::Pick;
use crate::schema::{HostClasses, Schema};
use crate::settings::Seat;
use crate::value::{Arr, Obj, Operand, Value};

/// What a person's device sends for one frame. The default is [`Input::IDLE`].
///
/// The screen's short side is 1000, and y grows downward from its top left corner.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an input: { w, h, dp, touches, keys }")]
#[non_exhaustive]
pub struct Input {
    /// The screen's width.
    pub w: i64,
    /// The screen's height.
    pub h: i64,
    /// The screen's short side in density-independent pixels, if the device tells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dp: Option<i64>,
    /// The fingers that are down, or were lifted in this frame.
    pub touches: Vec<Touch>,
    /// The keys that are down, or were released in this frame.
    pub keys: Vec<KeyState>,
    /// The result of running `controls` on the player's own device. If it is present, the game gets this pick, and
    /// `controls` does not run here.
    #[doc(hidden)]
    #[serde(skip)]
    pub pick: Option<Pick>,
}

/// A finger on the screen.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a touch: { id, x, y, sx, sy, ray, pressed, released }")]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as the finger is down.
    pub id: i64,
    /// Where it is, from the left.
    pub x: i64,
    /// Where it is, from the top.
    pub y: i64,
    /// Where it came down, from the left.
    pub sx: i64,
    /// Where it came down, from the top.
    pub sy: i64,
    /// The line from the camera through the finger.
    pub ray: Ray,
    /// Whether it came down in this frame.
    pub pressed: bool,
    /// Whether it was lifted in this frame.
    pub released: bool,
}

/// A line into the world, as `g.rayHit` takes it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a ray: { ox, oy, oz, dx, dy, dz }")]
pub struct Ray {
    /// The origin's x.
    pub ox: i64,
    /// The origin's y.
    pub oy: i64,
    /// The origin's z.
    pub oz: i64,
    /// The direction's x.
    pub dx: i64,
    /// The direction's y.
    pub dy: i64,
    /// The direction's z.
    pub dz: i64,
}

/// A key of the keyboard.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a key: { code, pressed, released }")]
#[non_exhaustive]
pub struct KeyState {
    /// A browser's `KeyboardEvent.code`, such as `"ArrowLeft"`.
    pub code: String,
    /// Whether it went down in this frame.
    pub pressed: bool,
    /// Whether it came up in this frame.
    pub released: bool,
}

impl KeyState {
    /// A key that is being held down.
    pub fn held(code: impl Into<String>) -> KeyState {
        KeyState { code: code.into(), pressed: false, released: false }
    }
}

impl Input {
    /// What someone who does nothing sends on an upright screen. [`Game::idle_input`](crate::Game::idle_input) suits any game.
    pub const IDLE: &'static Input =
        &Input { w: 1000, h: 2164, dp: Some(393), touches: Vec::new(), keys: Vec::new(), pick: None };

    pub(crate) const IDLE_LANDSCAPE: &'static Input =
        &Input { w: 2164, h: 1000, dp: Some(393), touches: Vec::new(), keys: Vec::new(), pick: None };

    #[doc(hidden)]
    pub fn of_pick(pick: Pick) -> Input {
        Input { pick: Some(pick), ..Input::default() }
    }

    /// Says whether [`Match::step`](crate::Match::step) would refuse this as `seat`'s input.
    ///
    /// # Errors
    ///
    /// [`Error::InputOutOfRange`].
    pub fn check(&self, seat: Seat) -> std::result::Result<(), Error> {
        let of_touches = self.touches.iter().flat_map(|&Touch { id, x, y, sx, sy, ray, .. }| {
            let Ray { ox, oy, oz, dx, dy, dz } = ray;
            let of_ray = [("ox", ox), ("oy", oy), ("oz", oz), ("dx", dx), ("dy", dy), ("dz", dz)];
            [("id", id), ("x", x), ("y", y), ("sx", sx), ("sy", sy)].into_iter().chain(of_ray)
        });
        let mut numbers =
            [("w", self.w), ("h", self.h), ("dp", self.dp.unwrap_or(0))].into_iter().chain(of_touches);
        match numbers.find(|&(_, number)| !number::is_exact(number)) {
            Some((field, _)) => Err(Error::InputOutOfRange { seat, field }),
            None => Ok(()),
        }
    }
}

impl Default for Input {
    fn default() -> Input {
        Input::IDLE.clone()
    }
}

#[derive(Debug)]
pub(crate) struct InputShapes {
    person: Shape<5>,
    person_without_dp: Shape<4>,
    touch: Shape<8>,
    ray: Shape<6>,
    key: Shape<3>,
}

impl InputShapes {
    pub fn new(classes: &HostClasses, schema: &Schema) -> InputShapes {
        InputShapes {
            person: Shape::new(classes.person, [W, H, DP, TOUCHES, KEYS], schema),
            person_without_dp: Shape::new(classes.person, [W, H, TOUCHES, KEYS], schema),
            touch: Shape::new(classes.touch, [ID, X, Y, SX, SY, RAY, PRESSED, RELEASED], schema),
            ray: Shape::new(classes.ray, [OX, OY, OZ, DX, DY, DZ], schema),
            key: Shape::new(classes.key, [CODE, PRESSED, RELEASED], schema),
        }
    }

    /// Makes the object that the game sees for a person's input. `input` must have passed [`Input::check`].
    pub fn make(&self, input: &Input, line: Line, heap: &mut Heap) -> Result<Obj> {
        let touches = array_of(&input.touches, |touch, heap| self.touch(touch, line, heap), line, heap)?;
        let keys = array_of(&input.keys, |key, heap| self.key(key, line, heap), line, heap)?;
        let (w, h) = (input.w.value(), input.h.value());
        match input.dp {
            Some(dp) => self.person.make([w, h, dp.value(), touches, keys], line, heap),
            None => self.person_without_dp.make([w, h, touches, keys], line, heap),
        }
    }

    fn touch(&self, touch: &Touch, line: Line, heap: &mut Heap) -> Result<Obj> {
        let Ray { ox, oy, oz, dx, dy, dz } = touch.ray;
        let ray = self.ray.make([ox, oy, oz, dx, dy, dz].map(Operand::value), line, heap)?.value();
        let [id, x, y, sx, sy] = [touch.id, touch.x, touch.y, touch.sx, touch.sy].map(Operand::value);
        self.touch.make([id, x, y, sx, sy, ray, touch.pressed.value(), touch.released.value()], line, heap)
    }

    fn key(&self, key: &KeyState, line: Line, heap: &mut Heap) -> Result<Obj> {
        let code = heap.intern(&key.code, line)?;
        self.key.make([code.value(), key.pressed.value(), key.released.value()], line, heap)
    }
}

fn array_of<Item>(
    items: &[Item],
    make: impl Fn(&Item, &mut Heap) -> Result<Obj>,
    line: Line,
    heap: &mut Heap,
) -> Result<Value> {
    let capacity = heap.array_length(items.len() as i64, line)?;
    let array = Arr::reserve(0, capacity, line, heap)?;
    for item in items {
        array.push(make(item, heap)?, line, heap)?;
    }
    Ok(array.value())
}
