//! Stores any double that is a whole number in one `i64`.
//!
//! Within ±2^53 a number is itself. A larger one is `±(2^53 + bits(|x|) − bits(2^53))`, which stays under
//! 2^62 and keeps order, so comparison, `abs`, `min` and `max` need no decoding.

/// Every integer up to this magnitude is exactly a double.
pub const EXACT: i64 = 1 << 53;
/// A game's angles are thousandths of a degree.
pub(crate) const RADIANS_PER_UNIT: f64 = std::f64::consts::PI / 180_000.0;
const BIAS: i64 = (EXACT as f64).to_bits() as i64 - EXACT;

#[inline(always)]
pub const fn is_exact(number: i64) -> bool {
    number.wrapping_add(EXACT) as u64 <= 2 * EXACT as u64
}

#[inline]
pub fn decode(number: i64) -> f64 {
    if is_exact(number) {
        return number as f64;
    }
    f64::from_bits((number.abs() + BIAS) as u64 | (number & i64::MIN) as u64)
}

/// Encodes a double, which must be finite. A fraction is dropped.
#[inline]
pub fn encode(double: f64) -> i64 {
    if double.abs() <= EXACT as f64 {
        return double as i64;
    }
    let magnitude = double.abs().to_bits() as i64 - BIAS;
    if double < 0.0 { -magnitude } else { magnitude }
}

/// Rounds to the nearest integer, with halves away from zero. It avoids `f64::round`, which is a library call on
/// baseline x86-64.
#[inline]
pub(crate) fn round(double: f64) -> i64 {
    encode(double + 0.499_999_999_999_999_94_f64.copysign(double))
}

/// `a % b`, by integer division where the operands allow it, since `fmod` works a bit at a time.
#[inline]
pub(crate) fn remainder(a: f64, b: f64) -> f64 {
    const LIMIT: f64 = (1u64 << 63) as f64;
    if a.abs() < LIMIT && b.abs() < LIMIT && b != 0.0 { (a as i64 % b as i64) as f64 } else { a % b }
}

/// JavaScript's ToInt32.
#[inline]
pub(crate) fn low_bits(double: f64) -> i32 {
    remainder(double, 4_294_967_296.0) as i64 as i32
}

/// Appends the number as JavaScript prints it.
pub fn print(number: i64, text: &mut String) {
    match number {
        0..=9 => text.push(char::from(b'0' + number as u8)),
        _ if is_exact(number) => text.push_str(itoa::Buffer::new().format(number)),
        _ => text.push_str(ryu_js::Buffer::new().format_finite(decode(number))),
    }
}

/// The number that a string converts to: only `-?[0-9]+` and the empty string do. It may be infinite.
pub(crate) fn parse(text: &str) -> Option<f64> {
    match text {
        "" => Some(0.0),
        _ if is_digits(text.strip_prefix('-').unwrap_or(text)) => text.parse().ok(),
        _ => None,
    }
}

/// The integer that prints as `text`, if there is one within ±2^53.
pub fn parse_canonical(text: &str) -> Option<i64> {
    let is_canonical = text.len() <= 17 && text != "-0" && is_index(text.strip_prefix('-').unwrap_or(text));
    is_canonical.then(|| text.parse().ok())?.filter(|&number| is_exact(number))
}

/// Whether `text` is digits without a leading zero, of any length.
pub(crate) fn is_index(text: &str) -> bool {
    is_digits(text) && (text.len() == 1 || !text.starts_with('0'))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
