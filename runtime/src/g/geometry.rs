//! Integer trigonometry. Angles are thousandths of a degree.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::arguments::{bad_argument, within};
use crate::context::Context;
use crate::fault::{Line, Result};
use crate::heap::Heap;
use crate::number;
use crate::value::{Operand, Value};

const QUARTER_TURN: u32 = 90_000;
const HALF_TURN: u32 = 2 * QUARTER_TURN;
const TURN: u32 = 4 * QUARTER_TURN;
pub(crate) const RADIANS_PER_UNIT: f64 = std::f64::consts::PI / HALF_TURN as f64;
const SCALE: i64 = 1_000_000;

/// A quarter wave of sines, scaled, plus 1. Each is 0 until it is first needed, so starting costs nothing.
static SINES: [AtomicI32; QUARTER_TURN as usize + 1] = [const { AtomicI32::new(0) }; _];

/// Gives `x` and `z`.
#[inline]
pub fn rotate(x: Value, z: Value, angle: Value, line: Line, cx: &mut Context) -> Result<(i64, i64)> {
    let (x, z) = (coordinate(x, line, cx)?, coordinate(z, line, cx)?);
    let angle = reduced(angle, line, cx)?;
    let (sine, cosine) = (sine(angle), cosine(angle));
    Ok((divide_rounding(x * cosine - z * sine, SCALE), divide_rounding(x * sine + z * cosine, SCALE)))
}

#[inline]
pub fn sin(angle: Value, line: Line, cx: &mut Context) -> Result<i64> {
    Ok(divide_rounding(sine(reduced(angle, line, cx)?), 1000))
}

#[inline]
pub fn cos(angle: Value, line: Line, cx: &mut Context) -> Result<i64> {
    Ok(divide_rounding(cosine(reduced(angle, line, cx)?), 1000))
}

#[inline]
pub fn atan2(z: Value, x: Value, line: Line, cx: &mut Context) -> Result<i64> {
    let (z, x) = (coordinate(z, line, cx)?, coordinate(x, line, cx)?);
    Ok(number::round(libm::atan2(z as f64, x as f64) / RADIANS_PER_UNIT))
}

#[inline(always)]
fn coordinate(value: Value, line: Line, heap: &mut Heap) -> Result<i64> {
    within("a coordinate", value, -(1 << 31), 1 << 31, line, heap)
}

/// The same direction, from 0 to below a turn.
#[inline(always)]
fn reduced(angle: Value, line: Line, heap: &mut Heap) -> Result<u32> {
    if number::is_exact(angle.word()) {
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

#[inline(always)]
fn sine(angle: u32) -> i64 {
    let is_negative = angle >= HALF_TURN;
    let within_half = if is_negative { angle - HALF_TURN } else { angle };
    let magnitude = quarter_wave(within_half.min(HALF_TURN - within_half));
    if is_negative { -magnitude } else { magnitude }
}

#[inline(always)]
fn cosine(angle: u32) -> i64 {
    sine(if angle < TURN - QUARTER_TURN { angle + QUARTER_TURN } else { angle - (TURN - QUARTER_TURN) })
}

#[inline(always)]
fn quarter_wave(angle: u32) -> i64 {
    match SINES[angle as usize].load(Relaxed) {
        0 => compute_sine(angle),
        stored => i64::from(stored) - 1,
    }
}

#[cold]
fn compute_sine(angle: u32) -> i64 {
    let sine = number::round(libm::sin(f64::from(angle) * RADIANS_PER_UNIT) * SCALE as f64);
    SINES[angle as usize].store(sine as i32 + 1, Relaxed);
    sine
}

/// Halves go away from zero. Doubles give the same, since no quotient here reaches 2^32.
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
