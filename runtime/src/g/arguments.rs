//! The checks that the methods of `g` and `m` share.

use crate::context::Context;
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::heap::Heap;
use crate::progress::EntryPoint;
use crate::value::{Str, Value};

#[inline(always)]
pub(crate) fn check_may_change(method: &str, line: Line, cx: &mut Context) -> Result<()> {
    match cx.entry {
        EntryPoint::Setup | EntryPoint::Tick => Ok(()),
        _ => Err(forbidden(method, "setup and tick", line, cx)),
    }
}

#[cold]
pub(super) fn forbidden(method: &str, callers: &str, line: Line, cx: &mut Context) -> Stop {
    let message = format!("{} cannot call g.{method}; only {callers} can", cx.entry);
    cx.fail(ErrorKind::Forbidden, line, message)
}

/// Checks that an argument is an integer from `low` to `high`. Both must be within ±2^53. Only numbers have words in
/// that range, so comparing the word also tests the kind.
#[inline(always)]
pub(crate) fn within(
    what: &str,
    value: Value,
    low: i64,
    high: i64,
    line: Line,
    heap: &mut Heap,
) -> Result<i64> {
    if (low..=high).contains(&value.word()) {
        Ok(value.as_number())
    } else {
        Err(out_of_bounds(what, value, low, high, line, heap))
    }
}

#[inline(always)]
pub(super) fn text(what: &str, value: Value, line: Line, heap: &mut Heap) -> Result<Str> {
    if value.is_string() {
        Ok(value.as_string())
    } else {
        Err(bad_argument(what, "a string", value, line, heap))
    }
}

#[cold]
fn out_of_bounds(what: &str, value: Value, low: i64, high: i64, line: Line, heap: &mut Heap) -> Stop {
    bad_argument(what, &format!("an integer from {low} to {high}"), value, line, heap)
}

#[cold]
pub(crate) fn bad_argument(what: &str, wanted: &str, given: Value, line: Line, heap: &mut Heap) -> Stop {
    let message = format!("{what} must be {wanted}, not {}", heap.describe(given));
    heap.fail(ErrorKind::Api, line, message)
}
