//! `+ - * %`: exact up to 2^53, and past it, rounded as JavaScript rounds.

use super::convert::simple_double;
use super::operator::Arithmetic;
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::heap::{Heap, truncated};
use crate::number::{self, EXACT};
use crate::value::{Operand, Str, Value};

/// What `drift` and `accept` return for a failed operation. No number has this word.
const FAILED: i64 = i64::MIN;

/// `+` on any values.
#[inline(always)]
pub fn plus(a: impl Operand, b: impl Operand, line: Line, heap: &mut Heap) -> Result<Value> {
    match quick(Arithmetic::Add, a, b) {
        Some(sum) => Ok(sum.value()),
        None => plus_slowly::<false>(a.value(), b.value(), line, heap),
    }
}

/// The same as `plus`, but a string that it gives may be loose, as with [`join_loosely`].
#[inline(always)]
pub fn plus_loosely(a: impl Operand, b: impl Operand, line: Line, heap: &mut Heap) -> Result<Value> {
    match quick(Arithmetic::Add, a, b) {
        Some(sum) => Ok(sum.value()),
        None => plus_slowly::<true>(a.value(), b.value(), line, heap),
    }
}

#[inline(never)]
fn plus_slowly<const IS_LOOSE: bool>(a: Value, b: Value, line: Line, heap: &mut Heap) -> Result<Value> {
    if !a.is_string() && !b.is_string() {
        return convert_and_apply(Arithmetic::Add, a, b, line, heap).map(Operand::value);
    }
    if a.is_reference() || b.is_reference() {
        return Err(failure(Arithmetic::Add, a, b, line, heap));
    }
    let string = if IS_LOOSE { heap.join_loosely([a, b], line) } else { heap.join_again([a, b], line) };
    string.map(Operand::value)
}

/// A chain of `+` on primitive values, of which one of the first two is a string.
#[inline(always)]
pub fn join<const N: usize>(parts: [Value; N], line: Line, heap: &mut Heap) -> Result<Str> {
    heap.join_again(parts, line)
}

/// The same as `join`, but the result may be loose: it must not be compared for equality by its word,
/// used as a key, or given to `g` as a name, an id or a kind.
#[inline(always)]
pub fn join_loosely<const N: usize>(parts: [Value; N], line: Line, heap: &mut Heap) -> Result<Str> {
    heap.join_loosely(parts, line)
}

/// An operation on any values, which converts strings to numbers.
#[inline(always)]
pub fn arithmetic(
    operator: Arithmetic,
    a: impl Operand,
    b: impl Operand,
    line: Line,
    heap: &mut Heap,
) -> Result<i64> {
    match quick(operator, a, b) {
        Some(result) => Ok(result),
        None => convert_and_apply(operator, a.value(), b.value(), line, heap),
    }
}

/// The old value of `x++`, once the addition has succeeded.
pub fn to_number(value: Value, heap: &Heap) -> i64 {
    if value.is_number() { value.as_number() } else { number::encode(heap.double(value)) }
}

macro_rules! operations {
    ($($operator:ident $checked:ident $slowly:ident $exact:ident $symbol:tt;)*) => {$(
        /// The operation on operands that are known not to be strings.
        #[inline(always)]
        pub fn $checked(a: impl Operand, b: impl Operand, line: Line, heap: &mut Heap) -> Result<i64> {
            match quick(Arithmetic::$operator, a, b) {
                Some(result) => Ok(result),
                None => $slowly(a, b, line, heap),
            }
        }

        /// The slow path of the operation, for code that has already found that the operands are not small numbers.
        #[inline(always)]
        pub fn $slowly(a: impl Operand, b: impl Operand, line: Line, heap: &mut Heap) -> Result<i64> {
            match drift::<{ Arithmetic::$operator as u8 }>(a.value(), b.value(), heap.guards.strict_integers) {
                FAILED => Err(failure(Arithmetic::$operator, a.value(), b.value(), line, heap)),
                result => Ok(result),
            }
        }

        /// The operation where the compiler has shown that the result is exact if both operands are numbers, and
        /// that any other operand is an error.
        #[inline(always)]
        pub fn $exact(a: impl Operand, b: impl Operand, line: Line, heap: &mut Heap) -> Result<i64> {
            if a.is_number() && b.is_number() {
                Ok(a.value().as_number() $symbol b.value().as_number())
            } else {
                Err(failure(Arithmetic::$operator, a.value(), b.value(), line, heap))
            }
        }
    )*};
}

operations! {
    Add add add_slowly add_exact +;
    Subtract sub sub_slowly sub_exact -;
    Multiply mul mul_slowly mul_exact *;
    Remainder rem rem_slowly rem_exact %;
}

/// Whether all the values are numbers from −2^bits to below 2^bits.
#[inline(always)]
pub fn fit<const N: usize>(bits: u32, values: [Value; N]) -> bool {
    let (mut all, mut index) = (0, 0);
    while index < N {
        all |= values[index].word().wrapping_add(1 << bits) as u64;
        index += 1;
    }
    all < 2 << bits
}

/// `%`, for numbers from 0 to 2^32 − 1, where the machine divides faster.
#[inline(always)]
pub fn rem_u32(a: i64, b: i64) -> i64 {
    (a as u32 % b as u32).into()
}

/// A double, or a value that converts to one: a number, a boolean or `null` as itself, and missing as NaN.
pub trait Double {
    fn double(self) -> f64;
}

impl Double for f64 {
    #[inline(always)]
    fn double(self) -> f64 {
        self
    }
}

impl<T: Operand> Double for T {
    #[inline(always)]
    fn double(self) -> f64 {
        if self.excess() == 0 { self.value().word() as f64 } else { simple_double(self.value()) }
    }
}

#[inline(always)]
pub fn apply_to_doubles(
    operator: Arithmetic,
    a: impl Double,
    b: impl Double,
    line: Line,
    heap: &mut Heap,
) -> Result<f64> {
    let (a, b) = (a.double(), b.double());
    let result = in_doubles(operator, a, b);
    if result.abs() < limit(heap.guards.strict_integers) {
        return Ok(result);
    }
    let [a, b] = [a, b].map(|it| if it.is_nan() { Value::MISSING } else { number::encode(it).value() });
    Err(failure(operator, a, b, line, heap))
}

/// `dividend % divisor`. The divisor must be within ±2^53, and not 0.
#[inline(always)]
pub fn remainder_of_double(dividend: f64, divisor: i64) -> i64 {
    match truncated(dividend) {
        Some(whole) => whole % divisor,
        None => (dividend % divisor as f64) as i64,
    }
}

#[inline(always)]
pub fn bits_of_double(double: f64) -> i32 {
    truncated(double).map_or_else(|| number::low_bits(double), |whole| whole as i32)
}

#[inline(always)]
fn limit(is_strict: bool) -> f64 {
    if is_strict { EXACT as f64 } else { f64::INFINITY }
}

/// The result, if the operands are numbers and nothing is near 2^53.
#[inline(always)]
fn quick(operator: Arithmetic, a: impl Operand, b: impl Operand) -> Option<i64> {
    let (x, y) = (a.value().word(), b.value().word());
    let (is_small, result) = match operator {
        Arithmetic::Add => (a.excess() | b.excess() == 0, x.wrapping_add(y)),
        Arithmetic::Subtract => (a.excess() | b.excess() == 0, x.wrapping_sub(y)),
        Arithmetic::Multiply => {
            // A small product has small factors, unless one is 0, and then the other need only be a number.
            let (product, overflowed) = x.overflowing_mul(y);
            (!overflowed && product.excess() == 0 && a.is_number() && b.is_number(), product)
        }
        Arithmetic::Remainder if a.excess() | b.excess() == 0 && y != 0 => (true, x.wrapping_rem(y)),
        Arithmetic::Remainder => (false, 0),
    };
    if is_small {
        Some(result)
    } else {
        std::hint::cold_path();
        None
    }
}

/// Computes in doubles, for operands that the quick path turned down, and returns `FAILED` for an error. It takes no
/// heap, and is generic so that it is compiled in the game's crate. rustc can then see that it changes nothing in
/// the heap, and keeps values in registers across the call.
#[inline(never)]
#[cold]
fn drift<const OPERATOR: u8>(a: Value, b: Value, is_strict: bool) -> i64 {
    let operator = [Arithmetic::Add, Arithmetic::Subtract, Arithmetic::Multiply, Arithmetic::Remainder];
    accept(in_doubles(operator[OPERATOR as usize], simple_double(a), simple_double(b)), is_strict)
}

#[inline(always)]
fn in_doubles(operator: Arithmetic, a: f64, b: f64) -> f64 {
    match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Remainder => number::remainder(a, b),
    }
}

#[inline(always)]
fn accept(result: f64, is_strict: bool) -> i64 {
    if result.abs() < limit(is_strict) { number::encode(result) } else { FAILED }
}

fn convert_and_apply(operator: Arithmetic, a: Value, b: Value, line: Line, heap: &mut Heap) -> Result<i64> {
    heap.touch_digits(a, line)?;
    heap.touch_digits(b, line)?;
    match accept(in_doubles(operator, heap.double(a), heap.double(b)), heap.guards.strict_integers) {
        FAILED => Err(failure(operator, a, b, line, heap)),
        result => Ok(result),
    }
}

#[cold]
fn failure(operator: Arithmetic, a: Value, b: Value, line: Line, heap: &mut Heap) -> Stop {
    let (kind, complaint) = match in_doubles(operator, heap.double(a), heap.double(b)) {
        _ if a.is_reference() || b.is_reference() => (ErrorKind::Type, "cannot be computed"),
        result if result.is_nan() => (ErrorKind::Nan, "is not a number"),
        result if result.is_infinite() => (ErrorKind::Nan, "is infinite"),
        _ => (ErrorKind::Overflow, "is past 2^53 - 1, where integers stop being exact"),
    };
    let message = format!("{} {} {} {complaint}", heap.describe(a), operator.symbol(), heap.describe(b));
    heap.fail(kind, line, message)
}
