//! Converts a game's arguments, which count thousandths, to rapier's floats.

use rapier3d::math::{Rotation, Vector};

use crate::fault::{Line, Result};
use crate::g::arguments::{bad_argument, within};
use crate::heap::Heap;
use crate::number::{self, RADIANS_PER_UNIT};
use crate::value::{Operand, Value};

/// What an argument is called in a message, and its range.
pub(super) struct Quantity {
    name: &'static str,
    low: i64,
    high: i64,
}

pub(super) const POSITION: Quantity = Quantity::signed("a position", 4_000_000);
pub(super) const VELOCITY: Quantity = Quantity::signed("a velocity", 400_000);

impl Quantity {
    pub const fn new(name: &'static str, low: i64, high: i64) -> Quantity {
        Quantity { name, low, high }
    }

    pub const fn signed(name: &'static str, limit: i64) -> Quantity {
        Quantity::new(name, -limit, limit)
    }

    #[inline]
    pub fn integer(&self, value: Value, line: Line, heap: &mut Heap) -> Result<f64> {
        Ok(within(self.name, value, self.low, self.high, line, heap)? as f64)
    }

    #[inline]
    pub fn integers(&self, [x, y, z]: [Value; 3], line: Line, heap: &mut Heap) -> Result<[f64; 3]> {
        Ok([self.integer(x, line, heap)?, self.integer(y, line, heap)?, self.integer(z, line, heap)?])
    }

    #[inline]
    pub fn real(&self, value: Value, line: Line, heap: &mut Heap) -> Result<f32> {
        self.integer(value, line, heap).map(real)
    }

    #[inline]
    pub fn vector(&self, parts: [Value; 3], line: Line, heap: &mut Heap) -> Result<Vector> {
        Ok(Vector::from_array(self.integers(parts, line, heap)?.map(real)))
    }
}

fn real(thousandths: f64) -> f32 {
    (thousandths / 1000.0) as f32
}

/// Converts an angle to a rotation about the y axis. The quaternion is not normalised.
pub(super) fn turn(angle: Value, line: Line, heap: &mut Heap) -> Result<Rotation> {
    if !angle.is_number() {
        return Err(bad_argument("an angle", "an integer", angle, line, heap));
    }
    // Adding 0 turns −0 into 0.
    let reduced = number::remainder(number::decode(angle.as_number()), 360_000.0) + 0.0;
    let half = reduced * RADIANS_PER_UNIT / 2.0;
    Ok(Rotation::from_xyzw(0.0, (0.0 - libm::sin(half)) as f32, 0.0, libm::cos(half) as f32))
}
