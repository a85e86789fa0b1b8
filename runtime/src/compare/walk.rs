//! Turns values into a sequence of tokens that does not depend on how the compiler or the collector laid them out.
//!
//! An object's keys are visited in sorted order, and those that hold missing are skipped. An array or object is
//! written out in full where it is first met, and as its serial number after that. This records sharing and cycles,
//! and takes linear time.
//!
//! The exception is a *flat* object, which holds no array or object and is not an entity. The compiler may copy such
//! an object, so only its content counts, and not whether it is shared.

use std::collections::hash_map::Entry;
use std::hash::BuildHasherDefault;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::heap::{Heap, Key};
use crate::number;
use crate::value::{Obj, Operand, Str, Unpacked, Value};
use crate::word_hasher::WordMap;

/// The digest of a longer string, or of a flat object with more entries, is remembered, because the same value may
/// be met any number of times.
const CHEAP_BYTES: usize = 128;
const CHEAP_ENTRIES: usize = 8;

/// Replays store checksums, so the numbers here and the digests below are part of that format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Missing = 0,
    Null = 1,
    Boolean = 2,
    Number = 3,
    String = 4,
    Array = 5,
    Object = 6,
    Entity = 7,
    FlatObject = 8,
    MetBefore = 9,
}

/// A kind of value, and a detail that depends on the kind: a number's bits as a double, the digest of a string or a
/// flat object, how many items or entries follow, or the serial number of a container that was met before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Token(pub Kind, pub u64);

/// One value, and the key that it stands under if its container is an object.
#[derive(Debug, Clone, Copy)]
pub(super) struct Visit {
    pub key: Option<Token>,
    pub token: Token,
    pub value: Value,
}

/// How a container holds a value.
#[derive(Debug, Clone, Copy)]
pub(super) enum Link {
    Index(usize),
    Key(Key),
}

struct Open {
    container: Value,
    /// Where an object's entries begin in `Walk::entries`.
    first: usize,
    count: usize,
    visited: usize,
}

pub(super) struct Walk<'heap> {
    heap: &'heap Heap,
    open: Vec<Open>,
    /// The sorted entries of every open object.
    entries: Vec<(Key, Value)>,
    /// How many of the containers in `open` enclose the value that was visited last.
    depth: usize,
    /// The token to give when a value is met again, by the value's word.
    met: WordMap<Token>,
    containers: u64,
    /// How many values and keys have been spelled out, with a long string counting as several.
    pub size: u64,
}

/// Folds tokens into 64 bits.
#[derive(Default)]
pub(super) struct Digest(u64);

impl Digest {
    pub fn add(&mut self, Token(kind, detail): Token) {
        let mut bytes = [kind as u8; 9];
        bytes[1..].copy_from_slice(&detail.to_le_bytes());
        self.0 = xxh3_64_with_seed(&bytes, self.0);
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}

impl<'heap> Walk<'heap> {
    pub fn new(heap: &'heap Heap) -> Walk<'heap> {
        let met = WordMap::with_capacity_and_hasher(64, BuildHasherDefault::default());
        Walk { heap, open: Vec::new(), entries: Vec::new(), depth: 0, met, containers: 0, size: 0 }
    }

    /// Starts to walk a root value. `next` must have finished the previous root.
    pub fn start(&mut self, root: Value) -> Visit {
        self.depth = 0;
        Visit { key: None, token: self.visit(root), value: root }
    }

    pub fn next(&mut self) -> Option<Visit> {
        while let Some(finished) = self.open.pop_if(|open| open.visited == open.count) {
            self.entries.truncate(finished.first);
        }
        self.depth = self.open.len();
        let open = self.open.last_mut()?;
        let place = open.visited;
        open.visited += 1;
        let (key, value) = if open.container.is_array() {
            (None, open.container.as_array().item(place as i64, self.heap))
        } else {
            let (key, value) = self.entries[open.first + place];
            (Some(self.primitive(key.value())), value)
        };
        Some(Visit { key, token: self.visit(value), value })
    }

    /// Makes `next` go through the flat object that was just visited.
    pub fn enter(&mut self, object: Obj) {
        let first = self.push_entries(object);
        self.open.push(Open {
            container: object.value(),
            first,
            count: self.entries.len() - first,
            visited: 0,
        });
    }

    /// The indexes and keys that lead from the root to the value that was visited last.
    pub fn path(&self) -> impl Iterator<Item = Link> {
        self.open[..self.depth].iter().map(|open| match open.container.is_array() {
            true => Link::Index(open.visited - 1),
            false => Link::Key(self.entries[open.first + open.visited - 1].0),
        })
    }

    fn visit(&mut self, value: Value) -> Token {
        if !value.is_reference() {
            return self.primitive(value);
        }
        self.size += 1;
        if let Some(&token) = self.met.get(&value.word()) {
            return token;
        }
        let (kind, first, count) = if value.is_array() {
            (Kind::Array, self.entries.len(), value.as_array().length(self.heap) as usize)
        } else {
            let first = self.push_entries(value.as_object());
            let is_entity = self.heap.is_entity(value.as_object());
            if !is_entity && !self.entries[first..].iter().any(|(_, held)| held.is_reference()) {
                return self.flat_object(value.as_object(), first);
            }
            (if is_entity { Kind::Entity } else { Kind::Object }, first, self.entries.len() - first)
        };
        self.met.insert(value.word(), Token(Kind::MetBefore, self.containers));
        self.containers += 1;
        self.open.push(Open { container: value, first, count, visited: 0 });
        Token(kind, count as u64)
    }

    /// Appends the object's entries to `entries` in sorted order, and returns the index of the first.
    fn push_entries(&mut self, object: Obj) -> usize {
        let (heap, first) = (self.heap, self.entries.len());
        let all = (0..object.entry_count(heap)).filter_map(|place| object.entry(place, heap));
        self.entries.extend(all.filter(|(_, value)| !value.is_missing()));
        self.entries[first..].sort_unstable_by_key(|&(key, _)| order_of(key, heap));
        first
    }

    fn flat_object(&mut self, object: Obj, first: usize) -> Token {
        let mut digest = Digest::default();
        for place in first..self.entries.len() {
            let (key, value) = self.entries[place];
            digest.add(self.primitive(key.value()));
            digest.add(self.primitive(value));
        }
        self.entries.truncate(first);
        let token = Token(Kind::FlatObject, digest.finish());
        if object.entry_count(self.heap) > CHEAP_ENTRIES {
            self.met.insert(object.value().word(), token);
        }
        token
    }

    fn primitive(&mut self, value: Value) -> Token {
        self.size += 1;
        match value.unpack() {
            Unpacked::Null => Token(Kind::Null, 0),
            Unpacked::Boolean(truth) => Token(Kind::Boolean, truth.into()),
            Unpacked::Number(number) => Token(Kind::Number, number::decode(number).to_bits()),
            Unpacked::String(string) => self.string(string),
            _ => Token(Kind::Missing, 0),
        }
    }

    fn string(&mut self, string: Str) -> Token {
        let text = self.heap.text(string).as_bytes();
        if text.len() <= CHEAP_BYTES {
            return Token(Kind::String, xxh3_64(text));
        }
        match self.met.entry(string.value().word()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => {
                self.size += (text.len() / CHEAP_BYTES) as u64;
                *unknown.insert(Token(Kind::String, xxh3_64(text)))
            }
        }
    }
}

/// The sort key of an object's key: integers come first in ascending order, and then strings by their UTF-8.
pub(super) fn order_of(key: Key, heap: &Heap) -> Result<i64, &str> {
    match key.value() {
        name if name.is_string() => Err(heap.text(name.as_string())),
        index => Ok(index.as_number()),
    }
}
