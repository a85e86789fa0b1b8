//! Long strings, which the machine does not intern until it must.
//!
//! An interned string is stored once, so two of them are equal exactly if their 64-bit words are. But interning reads
//! the whole text, so each `log += line` would take time in proportion to the whole log. A long result of `+` is
//! therefore left *loose*, which means not interned, and is compared by its text. Short strings are always interned.

use rulec_runtime::private::{self as runtime, Arr, Context, Key, Operand, Result, Value, names};

use crate::ir::Line;

/// The length, in UTF-16 code units, from which a result of `+` is left loose.
const LONG: i64 = 200;

fn length_of(value: Value, cx: &Context) -> i64 {
    if value.is_string() { value.as_string().length(cx) } else { 0 }
}

#[inline(never)]
pub(super) fn plus(a: Value, b: Value, line: Line, cx: &mut Context) -> Result<Value> {
    match length_of(a, cx) + length_of(b, cx) {
        ..LONG => runtime::plus(a, b, line, cx),
        _ => runtime::plus_loosely(a, b, line, cx),
    }
}

/// JavaScript's `===`, for values that may be loose strings.
#[inline(always)]
pub(crate) fn are_equal(a: Value, b: Value, cx: &Context) -> bool {
    a == b || (a.is_loose_string() | b.is_loose_string()) && have_equal_text(a, b, cx)
}

#[cold]
fn have_equal_text(a: Value, b: Value, cx: &Context) -> bool {
    a.is_string() && b.is_string() && cx.text(a.as_string()) == cx.text(b.as_string())
}

/// An equal value that the runtime may compare by its word.
#[inline(always)]
pub(super) fn interned(value: Value, line: Line, cx: &mut Context) -> Result<Value> {
    if !value.is_loose_string() {
        return Ok(value);
    }
    let text = cx.text(value.as_string()).to_owned();
    Ok(cx.intern(&text, line)?.value())
}

/// Prepares for `indexOf` or `includes`, which compare words and not texts. If the array has items with the same text
/// as `wanted`, this makes them all the same string, and gives that string to search for.
pub(super) fn as_found_in(array: Arr, wanted: Value, cx: &mut Context) -> Value {
    if length_of(wanted, cx) < LONG {
        return wanted;
    }
    let places: Vec<_> =
        (0..array.length(cx)).filter(|&index| are_equal(array.item(index, cx), wanted, cx)).collect();
    let Some(found) = places.first().map(|&index| array.item(index, cx)) else { return wanted };
    for index in places {
        // A top-level array holds only interned strings, so it is never written here.
        if array.item(index, cx) != found {
            array.put(index, found, cx);
        }
    }
    found
}

/// Interns the two fields by which the runtime looks for an entity, in the object that is about to be spawned.
pub(super) fn intern_names(fields: Value, line: Line, cx: &mut Context) -> Result<()> {
    for key in [names::ID, names::KIND].map(Key::named).into_iter().filter(|_| fields.is_object()) {
        let name = fields.as_object().read(key, cx);
        if name.is_loose_string() {
            fields.as_object().write(key, interned(name, line, cx)?, line, cx)?;
        }
    }
    Ok(())
}
