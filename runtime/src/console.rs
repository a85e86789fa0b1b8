//! What a game prints with `console.log`.

use crate::context::Context;
use crate::fault::Line;
use crate::json::Json;
use crate::value::Value;

/// One step of a match keeps this many bytes of text, so that printing in a long loop cannot fill the memory.
const MAX_BYTES: usize = 16 << 20;
/// A value that is longer than this is cut.
const MAX_VALUE_BYTES: usize = 1 << 16;

/// One call of `console.log`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Logged {
    pub line: Line,
    /// The arguments, with spaces between them. A string stands as it is, so it may hold control characters.
    pub text: String,
}

/// The calls of `console.log` since the console was last emptied. It is output and not part of the match's state, so
/// no snapshot holds it.
#[derive(Debug, Default)]
pub struct Console {
    pub calls: Vec<Logged>,
    /// How many later calls were dropped because the console was full.
    pub dropped: u64,
    bytes: usize,
}

/// `console.log`. It does nothing unless the match keeps a console. It never fails and counts toward no limit, so
/// keeping a console cannot change a match.
#[inline(always)]
pub fn log(values: &[Value], line: Line, cx: &mut Context) {
    if cx.console.is_some() {
        keep(values, line, cx);
    }
}

#[cold]
#[inline(never)]
fn keep(values: &[Value], line: Line, cx: &mut Context) {
    let Context { console: Some(console), heap, .. } = cx else { return };
    if console.bytes > MAX_BYTES {
        console.dropped += 1;
        return;
    }
    let shown = values.iter().map(|&value| match value.is_string() {
        true => crate::wording::first_characters(heap.text(value.as_string()), MAX_VALUE_BYTES).to_owned(),
        false => Json::show(value, MAX_VALUE_BYTES, heap),
    });
    let text = shown.collect::<Vec<_>>().join(" ");
    console.bytes += size_of::<Logged>() + text.len();
    console.calls.push(Logged { line, text });
}
