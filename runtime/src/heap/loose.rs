//! Loose strings, which are not interned, so that making one needs no hash and adding to one copies only
//! what is added.
//!
//! Two equal strings may have different words if either is loose. The compiler therefore makes one only where
//! nothing will compare it by its word or use it as a key. No loose string is empty.

use std::cmp::Reverse;

use super::joins::{MAX_PARTS, Parts};
use super::strings::SHORT_UNITS;
use super::{Heap, MAX_LENGTH};
use crate::fault::{Line, Result};
use crate::loose_table::Pieces;
use crate::names;
use crate::value::{Operand, Str, Value};

/// The limit on memory keeps the ids of interned strings below this.
const FIRST_LOOSE_ID: u32 = 1 << 31;

impl Str {
    /// Its number in the table of loose strings, if it is one.
    #[inline(always)]
    pub(super) fn loose_number(self) -> Option<u32> {
        self.0.checked_sub(FIRST_LOOSE_ID)
    }
}

impl Value {
    #[inline(always)]
    pub fn is_loose_string(self) -> bool {
        self.word() >> 31 == Str(FIRST_LOOSE_ID).value().word() >> 31
    }
}

impl Heap {
    /// Stops this heap from making loose strings. Start-up needs that, because an image can hold only interned
    /// strings.
    pub(crate) fn intern_every_join(&mut self) {
        self.interns_every_join = true;
    }

    /// The same text as `join` gives, in a string that may be loose.
    #[inline(always)]
    pub(crate) fn join_loosely<const N: usize>(&mut self, parts: [Value; N], line: Line) -> Result<Str> {
        if N > MAX_PARTS {
            return self.make_loose(&parts, line);
        }
        let key = Parts::new(parts);
        if let Some(known) = self.joins.find(key) {
            return Ok(known);
        }
        self.make_loose_and_remember(&parts, key, line)
    }

    fn make_loose_and_remember(&mut self, parts: &[Value], key: Parts, line: Line) -> Result<Str> {
        let string = self.make_loose(parts, line)?;
        if string.length(self) <= SHORT_UNITS {
            self.joins.remember(key, string);
        }
        Ok(string)
    }

    fn make_loose(&mut self, parts: &[Value], line: Line) -> Result<Str> {
        if self.interns_every_join {
            return self.join(parts, line);
        }
        let middle = self.longest_part(parts);
        let mut text = std::mem::take(&mut self.draft);
        text.clear();
        let (mut units, mut split) = (0, 0);
        for (index, &part) in parts.iter().enumerate() {
            let start = text.len();
            if middle.is_some_and(|(place, _)| place == index) {
                split = start;
            } else {
                self.print(part, &mut text);
            }
            // Every value but a string prints in ASCII, so its bytes are also its UTF-16 code units.
            units +=
                if part.is_string() { part.as_string().length(self) } else { (text.len() - start) as i64 };
            if units > MAX_LENGTH {
                return Err(self.string_too_long(line));
            }
        }
        let (before, after) = text.split_at(split);
        let pieces = Pieces { before, middle: middle.map(|(_, number)| number), after, units: units as u32 };
        let string = if units == 0 { Ok(names::EMPTY) } else { self.store_loose(pieces, line) };
        self.keep_draft(text);
        string
    }

    /// Finds the part that is best extended in place: the longest of the long loose strings, or the first if several
    /// are equally long. Returns its index in `parts` and its number in the table.
    fn longest_part(&self, parts: &[Value]) -> Option<(usize, u32)> {
        let loose = parts.iter().enumerate().filter(|(_, part)| part.is_loose_string());
        let numbers = loose.filter_map(|(place, part)| Some((place, part.as_string().loose_number()?)));
        numbers
            .filter(|&(_, number)| self.loose.is_long(number))
            .min_by_key(|&(_, number)| Reverse(self.loose.units(number)))
    }

    fn store_loose(&mut self, pieces: Pieces<'_>, line: Line) -> Result<Str> {
        let added = pieces.before.len() + pieces.after.len();
        let number = if self.loose.can_extend(pieces) {
            self.touch_text(added, line)?;
            self.check_room_for_text(pieces.after.len(), line)?;
            self.loose.extend(pieces)
        } else {
            let copied = pieces.middle.map_or(0, |number| self.loose.text(number).len());
            // A string that has had text put in front of it is likely to get more, so leave room there.
            let room = if pieces.before.is_empty() { 0 } else { copied / 2 };
            self.touch_text(added + copied, line)?;
            self.check_room_for_text(room + added + copied, line)?;
            self.loose.add(pieces, room)
        };
        Ok(Str(FIRST_LOOSE_ID + number))
    }
}
