//! The built-in functions. Those that work on numbers take arguments that `Value::integer` has already checked.

use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::heap::{Heap, Key};
use crate::value::{Arr, Operand, Value};
use crate::{names, number};

impl Value {
    /// Checks that an argument of the built-in `function` is a number.
    #[inline(always)]
    pub fn integer(self, function: &str, line: Line, heap: &mut Heap) -> Result<i64> {
        if self.is_number() {
            Ok(self.as_number())
        } else {
            Err(wrong_argument(function, "integers", self, line, heap))
        }
    }
}

#[cold]
fn wrong_argument(function: &str, wanted: &str, given: Value, line: Line, heap: &mut Heap) -> Stop {
    let message = format!("{function} takes {wanted}, not {}", heap.describe(given));
    heap.fail(ErrorKind::Type, line, message)
}

#[cold]
fn out_of_range(function: &str, arguments: &[i64], complaint: &str, line: Line, heap: &mut Heap) -> Stop {
    let arguments: Vec<_> = arguments.iter().map(|argument| heap.describe(argument.value())).collect();
    heap.fail(ErrorKind::Range, line, format!("{function}({}) {complaint}", arguments.join(", ")))
}

#[inline(always)]
pub fn div(a: impl Operand, b: impl Operand, line: Line, heap: &mut Heap) -> Result<i64> {
    let (dividend, divisor) = (a.value().as_number(), b.value().as_number());
    if divisor == 0 {
        return Err(out_of_range("div", &[dividend, 0], "divides by 0", line, heap));
    }
    Ok(if a.excess() | b.excess() == 0 {
        dividend.wrapping_div(divisor)
    } else {
        div_in_doubles(dividend, divisor)
    })
}

/// `div`, for numbers from 0 to 2^32 − 1, where the machine divides faster.
#[inline(always)]
pub fn div_u32(a: i64, b: i64) -> i64 {
    (a as u32 / b as u32).into()
}

#[inline]
#[cold]
fn div_in_doubles(a: i64, b: i64) -> i64 {
    number::encode(number::decode(a) / number::decode(b))
}

#[inline(always)]
pub fn abs(a: i64) -> i64 {
    a.wrapping_abs()
}

#[inline(always)]
pub fn min(a: i64, b: i64) -> i64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn max(a: i64, b: i64) -> i64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn sqrt(a: i64, line: Line, heap: &mut Heap) -> Result<i64> {
    // Below 2^52 the rounded root of a non-square never reaches the next integer.
    if (a as u64) < 1 << 52 {
        return Ok(i64::from((a as f64).sqrt() as u32));
    }
    if a < 0 {
        return Err(out_of_range("sqrt", &[a], "is the root of a negative number", line, heap));
    }
    Ok(large_root(a))
}

#[inline]
#[cold]
fn large_root(a: i64) -> i64 {
    if number::is_exact(a) { a.isqrt() } else { number::encode(number::decode(a).sqrt()) }
}

/// Scales a vector to `length`, and returns its new `x` and `z`.
#[inline(always)]
pub fn normalize(x: i64, z: i64, length: i64, line: Line, heap: &mut Heap) -> Result<(i64, i64)> {
    if !(number::is_exact(x) && number::is_exact(z) && number::is_exact(length)) {
        return Err(out_of_range("normalize", &[x, z, length], "has an argument past 2^53", line, heap));
    }
    Ok(with_length(x, z, length))
}

#[inline]
fn with_length(x: i64, z: i64, length: i64) -> (i64, i64) {
    if x | z == 0 {
        return (0, 0);
    }
    let (x, z, length) = (x as f64, z as f64, length as f64);
    let distance = (x * x + z * z).sqrt();
    (number::round(x * length / distance), number::round(z * length / distance))
}

/// The numbers of a `range`.
#[derive(Debug, Clone)]
pub struct Steps {
    next: i64,
    end: i64,
    step: i64,
}

impl Iterator for Steps {
    type Item = i64;

    #[inline(always)]
    fn next(&mut self) -> Option<i64> {
        let current = self.next;
        self.next += self.step;
        if self.step > 0 { current < self.end } else { current > self.end }.then_some(current)
    }
}

/// A `range` that is only looped over, and so needs no array.
#[inline(always)]
pub fn steps(from: i64, to: i64, step: i64, line: Line, heap: &mut Heap) -> Result<Steps> {
    if step == 0 || !(number::is_exact(from) && number::is_exact(to) && number::is_exact(step)) {
        let complaint = if step == 0 { "has a step of 0" } else { "has an argument past 2^53" };
        return Err(out_of_range("range", &[from, to, step], complaint, line, heap));
    }
    Ok(Steps { next: from, end: to, step })
}

pub fn range(from: i64, to: i64, step: i64, line: Line, heap: &mut Heap) -> Result<Arr> {
    let numbers = steps(from, to, step, line, heap)?;
    let count =
        heap.array_length((((to - from) * step.signum()).max(0) + step.abs() - 1) / step.abs(), line)?;
    heap.touch(count, line)?;
    let array = Arr::reserve(count, count, line, heap)?;
    let items = array.items(heap);
    for (index, number) in (0..).zip(numbers) {
        items.put(index, number, heap);
    }
    Ok(array)
}

#[inline(always)]
pub fn has(target: impl Operand, key: impl Operand, line: Line, heap: &mut Heap) -> Result<bool> {
    let target = target.value();
    if !target.is_reference() {
        return Err(wrong_argument("has", "an object or an array", target, line, heap));
    }
    let key = heap.key(key.value(), line)?;
    if target.is_object() {
        return Ok(target.as_object().has(key, heap));
    }
    Ok(key == Key::named(names::LENGTH) || target.as_array().items(heap).contains(key.value().word()))
}

pub fn keys(target: Value, line: Line, heap: &mut Heap) -> Result<Arr> {
    if target.is_object() {
        return target.as_object().keys(line, heap);
    }
    if !target.is_array() {
        return Err(wrong_argument("keys", "an object or an array", target, line, heap));
    }
    let indexes = range(0, target.as_array().length(heap), 1, line, heap)?;
    for index in 0..indexes.length(heap) {
        let text = heap.join(&[index.value()], line)?;
        indexes.items(heap).put(index, text, heap);
    }
    Ok(indexes)
}
