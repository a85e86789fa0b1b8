//! Converts rapier's floats to a game's integers, which count thousandths.

use rapier3d::math::Rotation;

use crate::bounds::MAX_READING;
use crate::number::{self, RADIANS_PER_UNIT};
use crate::value::{Operand, Value};

pub(crate) fn facing(rotation: Rotation) -> Value {
    let [x, y, z, w] = rotation.to_array().map(f64::from);
    angle(libm::atan2(2.0 * (x * z - w * y) + 0.0, 1.0 - 2.0 * (y * y + z * z)))
}

#[inline]
pub(crate) fn thousandths(real: impl Into<f64>) -> Value {
    reading(real.into() * 1000.0)
}

#[inline]
pub(crate) fn angle(radians: impl Into<f64>) -> Value {
    reading(radians.into() / RADIANS_PER_UNIT)
}

#[inline]
fn reading(double: f64) -> Value {
    if double.abs() <= MAX_READING {
        return number::round(double).value();
    }
    std::hint::cold_path();
    // The cast turns NaN into 0.
    (double.clamp(-MAX_READING, MAX_READING) as i64).value()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readings_round_away_from_zero_and_stay_within_what_the_compiler_assumes() {
        let limit = 1_000_000_000_000_000;
        let reals = [0.0625, -0.0625, -0.0001, 2e12, f32::MIN, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
        assert_eq!(reals.map(|real| thousandths(real).word()), [63, -63, 0, limit, -limit, limit, -limit, 0]);
    }
}
