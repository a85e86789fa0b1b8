//! A game's values as JSON.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::heap::{Heap, Key};
use crate::value::{Obj, Operand, Unpacked, Value};
use crate::{names, number};

const MAX_DEPTH: usize = 500;
const MAX_CONTAINERS: usize = 1_000_000;
/// The limit on containers is not enough by itself: a few containers that share long arrays or strings can print as
/// terabytes.
const MAX_BYTES: usize = 1 << 28;
/// The capacity with which a text starts. It is enough for most views, which a server writes in every frame.
const USUAL_BYTES: usize = 1000;
/// How many numbers of an array are written between two checks of the limits.
const NUMBERS_IN_A_RUN: usize = 256;

/// A copy of one of a game's values, as JSON text. With `serde_json` it serialises as the value itself.
///
/// Missing is left out of an object and is `null` elsewhere. An entity inside another value is
/// `{"$entity": id}`, and any other container inside itself is `"$cycle"`. A value more than 500 deep, of more
/// than 1,000,000 containers, or of more than 256 MiB or the match's memory limit, is `"$truncated"`, whole.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Json(String);

impl Json {
    /// The text, on one line and without control characters. The order of keys is not promised.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Reads the value as a type of yours, or as a `serde_json::Value`.
    ///
    /// # Errors
    ///
    /// If the value does not fit the type, or if the type reads it more than 127 levels deep.
    pub fn parse<'json, T: Deserialize<'json>>(&'json self) -> serde_json::Result<T> {
        serde_json::from_str(&self.0)
    }

    pub(crate) fn of(value: Value, heap: &Heap) -> Json {
        let mut writer = Writer::new(heap, heap.guards.memory);
        writer.text.reserve(USUAL_BYTES);
        writer.value(value);
        writer.finish().0
    }

    /// Returns the JSON and the cost of writing it, which is about the bytes written, even if the result is
    /// `"$truncated"`. The match's limit on memory is not applied; that is left to the caller.
    pub(crate) fn with_cost(value: Value, heap: &Heap) -> (Json, usize) {
        let mut writer = Writer::new(heap, MAX_BYTES);
        writer.value(value);
        writer.finish()
    }

    /// A value for a person to read: its JSON, which ends in `...` if it passes `max_bytes`. An entity shows its fields.
    #[doc(hidden)]
    pub fn show(value: Value, max_bytes: usize, heap: &Heap) -> String {
        let mut writer = Writer::new(heap, max_bytes);
        match value.unpack() {
            Unpacked::Missing => return "missing".into(),
            Unpacked::Api => return heap.describe(value),
            Unpacked::Object(_) => writer.open(value),
            _ => writer.value(value),
        }
        if !writer.write_what_is_open() || writer.text.len() > max_bytes {
            writer.text.truncate(writer.text.floor_char_boundary(max_bytes));
            writer.text.push_str("...");
        }
        writer.text
    }

    /// Writes an entity with all its fields, and not as `{"$entity": id}`.
    pub(crate) fn of_entity(entity: Obj, heap: &Heap) -> Json {
        let mut writer = Writer::new(heap, heap.guards.memory);
        writer.open(entity.value());
        writer.finish().0
    }

    /// The entities, each ending in a line feed, unless that takes more than `max_bytes`.
    pub(crate) fn lines_of_entities(
        entities: impl ExactSizeIterator<Item = Obj>,
        max_bytes: usize,
        heap: &Heap,
    ) -> Option<String> {
        let mut writer = Writer::new(heap, max_bytes);
        writer.text.reserve(if entities.len() == 0 { 0 } else { USUAL_BYTES });
        for entity in entities {
            writer.open(entity.value());
            writer.write_what_is_open().then(|| writer.text.push('\n'))?;
        }
        Some(writer.text)
    }
}

impl fmt::Display for Json {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.parse::<&RawValue>().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// Writes a value as JSON. It keeps its own stack and does not recurse, so that no depth of nesting can overflow the
/// thread's stack.
struct Writer<'heap> {
    heap: &'heap Heap,
    text: String,
    /// The open containers, each with the place that comes next.
    ancestors: Vec<(Value, usize)>,
    containers: usize,
    /// How many absent keys were passed over. They count toward the limit, because they take time although they add
    /// no text.
    skipped: usize,
    max_bytes: usize,
}

impl Writer<'_> {
    fn new(heap: &Heap, max_bytes: usize) -> Writer<'_> {
        let (text, max_bytes) = (String::new(), max_bytes.min(MAX_BYTES));
        Writer { heap, text, ancestors: Vec::new(), containers: 0, skipped: 0, max_bytes }
    }

    fn finish(mut self) -> (Json, usize) {
        let fits = self.write_what_is_open();
        let cost = self.text.len() + self.skipped;
        (Json(if fits { self.text } else { r#""$truncated""#.into() }), cost)
    }

    /// Writes the rest of every open container. Returns false if it had to stop at a limit.
    fn write_what_is_open(&mut self) -> bool {
        while let Some((container, next)) = self.ancestors.last_mut() {
            let (container, place) = (*container, *next);
            *next += 1;
            self.place(container, place);
            let cost = self.text.len() + self.skipped;
            if self.ancestors.len() > MAX_DEPTH || self.containers > MAX_CONTAINERS || cost > self.max_bytes {
                return false;
            }
        }
        true
    }

    fn place(&mut self, container: Value, place: usize) {
        if container.is_array() {
            let items = container.as_array().items(self.heap);
            if !items.contains(place as i64) {
                return self.close(']');
            }
            // Boards are long arrays of numbers, which need none of the bookkeeping.
            for place in place..place + NUMBERS_IN_A_RUN {
                if place > 0 {
                    self.text.push(',');
                }
                let item = items.item(place as i64, self.heap);
                if !(item.is_number() && items.contains(place as i64 + 1)) {
                    self.resume_at(place + 1);
                    return self.value(item);
                }
                number::print(item.as_number(), &mut self.text);
            }
            return self.resume_at(place + NUMBERS_IN_A_RUN);
        }
        let object = container.as_object();
        if place == object.entry_count(self.heap) {
            return self.close('}');
        }
        match object.entry(place, self.heap) {
            Some((key, value)) if !value.is_missing() => {
                self.key(key);
                self.value(value);
            }
            _ => self.skipped += 1,
        }
    }

    fn resume_at(&mut self, place: usize) {
        if let Some((_, next)) = self.ancestors.last_mut() {
            *next = place;
        }
    }

    fn key(&mut self, key: Key) {
        if !self.text.ends_with('{') {
            self.text.push(',');
        }
        if key.value().is_string() {
            quote(self.heap.text(key.value().as_string()), &mut self.text);
        } else {
            self.text.push('"');
            number::print(key.value().as_number(), &mut self.text);
            self.text.push('"');
        }
        self.text.push(':');
    }

    fn value(&mut self, value: Value) {
        match value.unpack() {
            Unpacked::Missing | Unpacked::Null | Unpacked::Api => self.text.push_str("null"),
            Unpacked::Boolean(_) | Unpacked::Number(_) => self.heap.print(value, &mut self.text),
            Unpacked::String(string) => quote(self.heap.text(string), &mut self.text),
            Unpacked::Object(object) if self.heap.is_entity(object) => {
                self.text.push_str(r#"{"$entity":"#);
                quote(
                    self.heap.text(object.read(Key::named(names::ID), self.heap).as_string()),
                    &mut self.text,
                );
                self.text.push('}');
            }
            _ if self.ancestors.iter().any(|&(ancestor, _)| ancestor == value) => {
                self.text.push_str(r#""$cycle""#)
            }
            Unpacked::Array(_) | Unpacked::Object(_) => self.open(value),
        }
    }

    fn open(&mut self, container: Value) {
        self.text.push(if container.is_array() { '[' } else { '{' });
        self.ancestors.push((container, 0));
        self.containers += 1;
    }

    fn close(&mut self, bracket: char) {
        self.text.push(bracket);
        self.ancestors.pop();
    }
}

/// Escapes every control character, and not only those that JSON must, since terminals obey the others too.
fn quote(text: &str, json: &mut String) {
    json.push('"');
    let plain = text.bytes().position(|byte| !matches!(byte, b' '..=b'~') || byte == b'"' || byte == b'\\');
    let (plain, rest) = text.split_at(plain.unwrap_or(text.len()));
    json.push_str(plain);
    for character in rest.chars() {
        match character {
            '"' => json.push_str("\\\""),
            '\\' => json.push_str("\\\\"),
            '\n' => json.push_str("\\n"),
            _ if character.is_control() => {
                write!(json, "\\u{:04x}", u32::from(character)).expect("a String takes any text");
            }
            _ => json.push(character),
        }
    }
    json.push('"');
}
