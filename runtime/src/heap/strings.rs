//! Strings. All but the loose ones are interned: the game's literals in the schema, and the rest in the heap.

use super::joins::{MAX_PARTS, Parts};
use super::{Heap, MAX_LENGTH};
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::short_text::ShortText;
use crate::string_table::{StringTable, hash};
use crate::value::{Str, Unpacked, Value};
use crate::{names, number};

/// How much of a string an error message shows.
const DESCRIBED_CHARACTERS: usize = 40;
pub(super) const SHORT_UNITS: i64 = 40;

impl Str {
    /// Whether an integer within ±2^53 prints as this interned string.
    #[inline]
    pub(crate) fn is_integer(self, heap: &Heap) -> bool {
        let (table, number) = heap.locate(self);
        table.is_integer(number)
    }

    /// In UTF-16 code units.
    #[inline]
    pub fn length(self, heap: &Heap) -> i64 {
        if let Some(number) = self.loose_number() {
            return heap.loose.units(number).into();
        }
        let (table, number) = heap.locate(self);
        table.units(number).into()
    }
}

impl Heap {
    #[inline]
    pub fn text(&self, string: Str) -> &str {
        if let Some(number) = string.loose_number() {
            return self.loose.text(number);
        }
        let (table, number) = self.locate(string);
        table.text(number)
    }

    pub fn intern(&mut self, text: &str, line: Line) -> Result<Str> {
        let hash = hash(text);
        if let Some(number) = self.strings.find(text, hash) {
            return Ok(Str(self.first_made_id() + number));
        }
        if let Some(number) = self.schema.literals.find(text, hash) {
            return Ok(Str(names::FIRST_ID + number));
        }
        self.add_string(text, hash, line)
    }

    fn add_string(&mut self, text: &str, hash: u32, line: Line) -> Result<Str> {
        if text.len() as i64 > MAX_LENGTH && text.encode_utf16().count() as i64 > MAX_LENGTH {
            return Err(self.string_too_long(line));
        }
        self.check_room_for_text(text.len(), line)?;
        Ok(Str(self.first_made_id() + self.strings.add(text, hash)))
    }

    /// Like `join`, but first looks in the cache of recent joins.
    #[inline(always)]
    pub(crate) fn join_again<const N: usize>(&mut self, parts: [Value; N], line: Line) -> Result<Str> {
        if N > MAX_PARTS {
            return self.join(&parts, line);
        }
        let key = Parts::new(parts);
        if let Some(known) = self.joins.find(key).filter(|known| known.loose_number().is_none()) {
            return Ok(known);
        }
        self.join_and_remember(&parts, key, line)
    }

    fn join_and_remember(&mut self, parts: &[Value], key: Parts, line: Line) -> Result<Str> {
        let string = self.join(parts, line)?;
        // Only short results are cached. Joining a long string counts toward the limit on bulk work, and a hit in
        // the cache would skip that count, so whether a match fails would depend on the cache.
        if string.length(self) <= SHORT_UNITS {
            self.joins.remember(key, string);
        }
        Ok(string)
    }

    /// Concatenates the string forms of primitive values.
    pub(crate) fn join(&mut self, parts: &[Value], line: Line) -> Result<Str> {
        let short = parts.iter().fold(ShortText::default(), |text, &part| text.then(self.short_text(part)));
        if short != ShortText::TOO_LONG {
            return self.intern_short(short, line);
        }
        let mut text = std::mem::take(&mut self.draft);
        text.clear();
        for &part in parts {
            self.print(part, &mut text);
            // A code unit takes at most three bytes.
            if text.len() as i64 > 3 * MAX_LENGTH {
                return Err(self.string_too_long(line));
            }
        }
        self.touch_text(text.len(), line)?;
        let string = self.intern(&text, line);
        self.keep_draft(text);
        string
    }

    #[inline(always)]
    fn short_text(&self, part: Value) -> ShortText {
        if !part.is_string() || part.is_loose_string() {
            return ShortText::of_number(part.word());
        }
        let (table, number) = self.locate(part.as_string());
        table.short_text(number)
    }

    #[inline(always)]
    fn intern_short(&mut self, short: ShortText, line: Line) -> Result<Str> {
        if let Some(number) = self.strings.find_short(short) {
            return Ok(Str(self.first_made_id() + number));
        }
        match self.schema.literals.find_short(short) {
            Some(number) => Ok(Str(names::FIRST_ID + number)),
            None => short.with_text(|text| self.add_string(text, short.hash(), line)),
        }
    }

    pub(super) fn keep_draft(&mut self, text: String) {
        if text.capacity() <= 1024 {
            self.draft = text;
        }
    }

    /// Counts the copying of this many bytes toward the limit on bulk work. A string short enough for the cache of
    /// joins counts as nothing.
    pub(super) fn touch_text(&mut self, bytes: usize, line: Line) -> Result<()> {
        self.touch(bytes.saturating_sub(3 * SHORT_UNITS as usize) as u32 / 8, line)
    }

    pub(super) fn check_room_for_text(&mut self, bytes: usize, line: Line) -> Result<()> {
        if self.used_bytes().saturating_add(bytes) > self.guards.memory.min(u32::MAX as usize) {
            return Err(self.out_of_memory(line));
        }
        self.pacing.note_strings(self.string_bytes());
        Ok(())
    }

    #[inline]
    pub(super) fn string_bytes(&self) -> usize {
        self.strings.bytes() + self.loose.bytes()
    }

    /// Appends the string form of a primitive value.
    #[inline]
    pub fn print(&self, value: Value, text: &mut String) {
        match value.unpack() {
            Unpacked::Number(number) => number::print(number, text),
            Unpacked::String(string) => text.push_str(self.text(string)),
            _ => text.push_str(self.text(names::OF_SIMPLE_VALUES[value.payload() as usize])),
        }
    }

    /// A value as an error message shows it.
    pub(crate) fn describe(&self, value: Value) -> String {
        match value.unpack() {
            Unpacked::Missing => "missing (no such property)".into(),
            Unpacked::Array(_) => "an array".into(),
            Unpacked::Object(_) => "an object".into(),
            Unpacked::Api => if value == Value::G { "g" } else { "m" }.into(),
            Unpacked::String(string) => match self.text(string).char_indices().nth(DESCRIBED_CHARACTERS) {
                Some((end, _)) => format!("{:?}...", &self.text(string)[..end]),
                None => format!("{:?}", self.text(string)),
            },
            Unpacked::Null | Unpacked::Boolean(_) | Unpacked::Number(_) => {
                let mut text = String::new();
                self.print(value, &mut text);
                text
            }
        }
    }

    /// The texts of the strings that this heap has interned, in the order of their ids. No string may have been
    /// collected yet.
    pub(crate) fn made_strings(&self) -> Vec<String> {
        (0..self.strings.count()).map(|number| self.strings.text(number).to_owned()).collect()
    }

    #[inline]
    pub(crate) fn first_made_id(&self) -> u32 {
        names::FIRST_ID + self.schema.literals.count()
    }

    /// The table that holds an interned string, and the string's number in it.
    #[inline]
    fn locate(&self, string: Str) -> (&StringTable, u32) {
        match string.0.checked_sub(self.first_made_id()) {
            Some(number) => (&self.strings, number),
            None => (&self.schema.literals, string.0 - names::FIRST_ID),
        }
    }

    #[cold]
    pub(super) fn string_too_long(&mut self, line: Line) -> Stop {
        self.fail(ErrorKind::Memory, line, "a string may hold at most 16,777,216 code units")
    }
}
