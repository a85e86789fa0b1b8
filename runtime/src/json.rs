//! A game's values as JSON.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::heap::{Heap, Key};
use crate::value::{Obj, Operand, Unpacked, Value};
use crate::{names, number};

const MAX_DEPTH: usize = 500;
const MAX_CONTAINERS: usize = 1_000_000;
/// Few containers can still spell out terabytes, by sharing long arrays or strings.
const MAX_BYTES: usize = 1 << 28;

/// A copy of one of a game's values, as JSON text. With `serde_json` it serialises as the value itself.
///
/// Missing is left out of an object and is `null` elsewhere. An entity inside another value is
/// `{"$entity": id}`, and any other container inside itself is `"$cycle"`. A value more than 500 deep, of more
/// than 1,000,000 containers or of more than 256 MiB is `"$truncated"`, whole.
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
        Json::with_cost(value, heap).0
    }

    /// Also gives the bytes written, which a truncated result does not show.
    pub(crate) fn with_cost(value: Value, heap: &Heap) -> (Json, usize) {
        let mut writer = Writer::new(heap);
        writer.value(value);
        writer.finish()
    }

    /// An entity with its fields, and not as a reference.
    pub(crate) fn of_entity(entity: Obj, heap: &Heap) -> Json {
        let mut writer = Writer::new(heap);
        writer.open(entity.value());
        writer.finish().0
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

/// Keeps its own stack, so that no value can overflow the thread's.
struct Writer<'heap> {
    heap: &'heap Heap,
    text: String,
    /// The open containers, each with the place that comes next.
    ancestors: Vec<(Value, usize)>,
    containers: usize,
    /// The places left out, which cost time though they give no text.
    skipped: usize,
}

impl Writer<'_> {
    fn new(heap: &Heap) -> Writer<'_> {
        Writer { heap, text: String::new(), ancestors: Vec::new(), containers: 0, skipped: 0 }
    }

    fn finish(mut self) -> (Json, usize) {
        while let Some((container, next)) = self.ancestors.last_mut() {
            let (container, place) = (*container, *next);
            *next += 1;
            self.place(container, place);
            let cost = self.text.len() + self.skipped;
            if self.ancestors.len() > MAX_DEPTH || self.containers > MAX_CONTAINERS || cost > MAX_BYTES {
                return (Json(r#""$truncated""#.into()), cost);
            }
        }
        let cost = self.text.len() + self.skipped;
        (Json(self.text), cost)
    }

    fn place(&mut self, container: Value, place: usize) {
        if container.is_array() {
            let items = container.as_array().items(self.heap);
            if !items.contains(place as i64) {
                return self.close(']');
            }
            if place > 0 {
                self.text.push(',');
            }
            return self.value(items.item(place as i64, self.heap));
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
    for character in text.chars() {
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
