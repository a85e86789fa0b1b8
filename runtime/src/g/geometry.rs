//! Integer trigonometry. Angles are thousandths of a degree.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::arguments::{bad_argument, within};
use crate::bounds::MAX_COORDINATE;
use crate::context::Context;
use crate::fault::{Line, Result};
use crate::heap::Heap;
use crate::number::{self, RADIANS_PER_UNIT};
use crate::value::{Operand, Value};

const QUARTER_TURN: u32 = 90_000;
const HALF_TURN: u32 = 2 * QUARTER_TURN;
const TURN: u32 = 4 * QUARTER_TURN;
const SCALE: i64 = 1_000_000;

/// A cache of sines and cosines, times `SCALE`, for each angle up to an eighth of a turn. The sine is in the low 32
/// bits and the cosine in the high 32. An entry is 0 until it is first needed, so the table costs nothing at
/// start-up.
static WAVES: [AtomicU64; QUARTER_TURN as usize / 2 + 1] = [const { AtomicU64::new(0) }; _];

/// `g.rotate`. Returns the rotated `x` and `z`.
#[inline(always)]
pub fn rotate(x: Value, z: Value, angle: Value, line: Line, cx: &mut Context) -> Result<(i64, i64)> {
    let (x, z) = (coordinate(x, line, cx)?, coordinate(z, line, cx)?);
    Ok(turned(x, z, reduced(angle, line, cx)?))
}

#[inline]
fn turned(x: i64, z: i64, angle: u32) -> (i64, i64) {
    let (sine, cosine) = waves(angle);
    (divide_rounding(x * cosine - z * sine, SCALE), divide_rounding(x * sine + z * cosine, SCALE))
}

#[inline]
pub fn sin(angle: Value, line: Line, cx: &mut Context) -> Result<i64> {
    Ok(divide_rounding(waves(reduced(angle, line, cx)?).0, 1000))
}

#[inline]
pub fn cos(angle: Value, line: Line, cx: &mut Context) -> Result<i64> {
    Ok(divide_rounding(waves(reduced(angle, line, cx)?).1, 1000))
}

#[inline]
pub fn atan2(z: Value, x: Value, line: Line, cx: &mut Context) -> Result<i64> {
    let (z, x) = (coordinate(z, line, cx)?, coordinate(x, line, cx)?);
    Ok(number::round(libm::atan2(z as f64, x as f64) / RADIANS_PER_UNIT))
}

#[inline(always)]
fn coordinate(value: Value, line: Line, heap: &mut Heap) -> Result<i64> {
    within("a coordinate", value, -MAX_COORDINATE, MAX_COORDINATE, line, heap)
}

/// Reduces an angle to the same direction in `0..TURN`.
#[inline(always)]
fn reduced(angle: Value, line: Line, heap: &mut Heap) -> Result<u32> {
    if let Ok(near) = u32::try_from(angle.word().wrapping_add(i64::from(TURN) << 12)) {
        Ok(near % TURN)
    } else if number::is_exact(angle.word()) {
        Ok(angle.as_number().rem_euclid(TURN.into()) as u32)
    } else {
        reduced_in_doubles(angle, line, heap)
    }
}

#[cold]
fn reduced_in_doubles(angle: Value, line: Line, heap: &mut Heap) -> Result<u32> {
    if !angle.is_number() {
        return Err(bad_argument("an angle", "an integer", angle, line, heap));
    }
    Ok(number::decode(angle.as_number()).rem_euclid(TURN.into()) as u32)
}

/// Returns the sine and the cosine, times `SCALE`. It picks the quadrant without branching, because a game's angles
/// follow no pattern that the processor could predict.
#[inline(always)]
fn waves(angle: u32) -> (i64, i64) {
    let within_half = angle.min(TURN - angle);
    let within_quarter = within_half.min(HALF_TURN - within_half);
    let within_eighth = within_quarter.min(QUARTER_TURN - within_quarter);
    let pair = match WAVES[within_eighth as usize].load(Relaxed) {
        0 => compute_waves(within_eighth),
        stored => stored,
    };
    let pair = select_unpredictable(within_eighth == within_quarter, pair, pair.rotate_left(32));
    let (sine, cosine) = (i64::from(pair as u32), (pair >> 32) as i64);
    (
        select_unpredictable(angle > HALF_TURN, -sine, sine),
        select_unpredictable(within_half > QUARTER_TURN, -cosine, cosine),
    )
}

#[cold]
fn compute_waves(angle: u32) -> u64 {
    let sine =
        |angle: u32| number::round(libm::sin(f64::from(angle) * RADIANS_PER_UNIT) * SCALE as f64) as u64;
    let pair = sine(angle) | sine(QUARTER_TURN - angle) << 32;
    WAVES[angle as usize].store(pair, Relaxed);
    pair
}

/// Divides and rounds to the nearest integer, with halves away from zero. Dividing doubles would give the same
/// result, because no quotient here reaches 2^32.
#[inline(always)]
fn divide_rounding(dividend: i64, divisor: i64) -> i64 {
    (dividend + if dividend < 0 { -divisor / 2 } else { divisor / 2 }) / divisor
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sine_and_cosine_is_javascripts() {
        // In Node.js: h = (h * 31 + round(Math.sin(a * (Math.PI / 180000)) * 1e6) + 1e6) % 1000000007.
        const DIGEST: i64 = 939_431_817;
        let (sine, cosine) = (|angle| waves(angle).0, |angle| waves(angle).1);
        let digest = (0..TURN).fold(0, |digest, angle| (digest * 31 + sine(angle) + SCALE) % 1_000_000_007);
        assert_eq!(digest, DIGEST);
        assert!((0..TURN).all(|angle| cosine(angle) == sine((angle + QUARTER_TURN) % TURN)));
    }

    #[test]
    fn integer_rounding_agrees_with_doubles_beside_every_kind_of_half() {
        for quotient in [0, 1, 12_345, 1 << 31, 3_037_000_499] {
            for rest in [0, 1, 499_999, 500_000, 500_001, 999_999] {
                for dividend in [quotient * SCALE + rest, -quotient * SCALE - rest] {
                    assert_eq!(divide_rounding(dividend, SCALE), (dividend as f64 / 1e6).round() as i64);
                }
            }
        }
    }
}
