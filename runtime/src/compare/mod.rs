//! Tells matches apart: by a checksum, or by naming the first field in which two differ.

mod parts;
#[cfg(feature = "physics")]
mod physics;
mod walk;

use std::cmp::Ordering;
use std::fmt::{self, Write};

use crate::context::Context;
use crate::heap::{Heap, Key};
use crate::value::{Operand, Value};
use parts::{Name, Part, Secrets};
use walk::{Digest, Kind, Link, Token, Visit, Walk};

/// The first place in which two matches differ. The wording of each field is for people, and may change.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The place, such as `state.hands[2].score`.
    pub path: String,
    /// What the match that was asked holds there.
    pub own: String,
    /// What the other holds.
    pub other: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} is {} in one match and {} in the other", self.path, self.own, self.other)
    }
}

/// Returns the match's checksum, and how many values went into it.
pub(crate) fn checksum(cx: &Context) -> (u64, u64) {
    digest_of(&parts::shared(cx, Secrets::Included), cx)
}

/// Like [`checksum`], but leaves out everything that depends on the secret key and has not been shown to everyone.
pub(crate) fn public_checksum(cx: &Context) -> (u64, u64) {
    digest_of(&parts::shared(cx, Secrets::LeftOut), cx)
}

fn digest_of(parts: &[Part], cx: &Context) -> (u64, u64) {
    let (mut walk, mut digest) = (Walk::new(cx), Digest::default());
    for &part in parts {
        match part {
            Part::Number(_, number) => digest.add(Token(Kind::Number, number)),
            Part::Root(_, root) => {
                digest.add(walk.start(root).token);
                while let Some(Visit { key, token, .. }) = walk.next() {
                    key.into_iter().chain([token]).for_each(|token| digest.add(token));
                }
            }
        }
    }
    (digest.finish(), parts.len() as u64 + walk.size)
}

pub(crate) fn difference(contexts: [&Context; 2], with_view: bool) -> Option<Difference> {
    let [own, other] = contexts
        .map(|cx| parts::shared(cx, Secrets::Included).into_iter().chain(parts::local(cx, with_view)));
    let heaps = contexts.map(|cx| &cx.heap);
    let mut pair = Pair { heaps, walks: heaps.map(Walk::new) };
    // The two lists of parts line up until the first number that differs, because each list's length is a part that
    // comes before its items.
    own.zip(other).find_map(|parts| match parts {
        (Part::Number(name, own), Part::Number(_, other)) if own != other => {
            Some(Difference { path: name.to_string(), own: own.to_string(), other: other.to_string() })
        }
        (Part::Root(name, own), Part::Root(_, other)) => pair.compare(name, [own, other]),
        _ => None,
    })
}

/// A walk through each of two heaps. They advance together, one value at a time.
struct Pair<'heap> {
    heaps: [&'heap Heap; 2],
    walks: [Walk<'heap>; 2],
}

impl Pair<'_> {
    fn compare(&mut self, name: Name, roots: [Value; 2]) -> Option<Difference> {
        let mut visits = [self.walks[0].start(roots[0]), self.walks[1].start(roots[1])];
        loop {
            let [own, other] = visits;
            if own.key != other.key {
                let (mut path, other_path) = (self.path(0), self.path(1));
                let (Some(Link::Key(own_key)), Some(&Link::Key(other_key))) = (path.pop(), other_path.last())
                else {
                    unreachable!("only an object's entries have keys");
                };
                return Some(self.lone_key(
                    name,
                    &path,
                    [Some((own_key, own.value)), Some((other_key, other.value))],
                ));
            }
            if own.token != other.token {
                if let Some(difference) = self.describe(name, visits) {
                    return Some(difference);
                }
                for (walk, visit) in self.walks.iter_mut().zip(visits) {
                    if visit.token.0 == Kind::FlatObject {
                        walk.enter(visit.value.as_object());
                    }
                }
            }
            visits = [self.walks[0].next()?, self.walks[1].next()?];
        }
    }

    /// Describes how two visited values differ. Returns `None` for two objects that have the same keys when one of
    /// them is flat: the difference is in one of their values, so the caller must look inside.
    fn describe(&self, name: Name, visits: [Visit; 2]) -> Option<Difference> {
        let path = self.path(0);
        let kinds = visits.map(|visit| visit.token.0);
        if visits.iter().all(|visit| visit.value.is_object()) && !kinds.contains(&Kind::MetBefore) {
            if let Some(entries) = self.first_unequal_keys(visits) {
                return Some(self.lone_key(name, &path, entries));
            }
            if kinds.contains(&Kind::FlatObject) && !kinds.contains(&Kind::Entity) {
                return None;
            }
        }
        let [own, other] = [0, 1].map(|side| match visits[side].token {
            Token(Kind::Array, length) => format!("an array of {length}"),
            Token(Kind::Entity, _) => "an entity".into(),
            Token(Kind::MetBefore, number) => format!("shared with an earlier place (container {number})"),
            _ => self.heaps[side].describe(visits[side].value),
        });
        Some(Difference { path: spell(name, &path, self.heaps[0]), own, other })
    }

    /// Sorts the keys of both objects, and returns the first pair of entries whose keys differ.
    fn first_unequal_keys(&self, visits: [Visit; 2]) -> Option<[Option<(Key, Value)>; 2]> {
        let entries = [0, 1].map(|side| {
            let mut entries = visits[side].value.as_object().entries(self.heaps[side]);
            entries.retain(|(_, value)| !value.is_missing());
            entries.sort_unstable_by_key(|&(key, _)| walk::order_of(key, self.heaps[side]));
            entries
        });
        let places = 0..entries[0].len().max(entries[1].len());
        places
            .map(|place| [0, 1].map(|side| entries[side].get(place).copied()))
            .find(|&pair| self.order(pair).is_ne())
    }

    /// Orders two entries by key. `None`, which means that an object has run out of entries, sorts last.
    fn order(&self, entries: [Option<(Key, Value)>; 2]) -> Ordering {
        let [own, other] =
            [0, 1].map(|side| entries[side].map(|(key, _)| walk::order_of(key, self.heaps[side])).ok_or(()));
        own.cmp(&other)
    }

    /// Reports a key that only one of two objects has. The two entries stand at the same place in sorted order, so
    /// the one with the earlier key is the one that the other object lacks.
    fn lone_key(&self, name: Name, path: &[Link], entries: [Option<(Key, Value)>; 2]) -> Difference {
        let side = usize::from(self.order(entries).is_gt());
        let (key, value) = entries[side].expect("an entry comes before none");
        let mut path = spell(name, path, self.heaps[0]);
        spell_link(Link::Key(key), self.heaps[side], &mut path);
        let mut held = ["absent".to_owned(), "absent".to_owned()];
        held[side] = self.heaps[side].describe(value);
        let [own, other] = held;
        Difference { path, own, other }
    }

    fn path(&self, side: usize) -> Vec<Link> {
        self.walks[side].path().collect()
    }
}

fn spell(name: Name, path: &[Link], heap: &Heap) -> String {
    let mut text = name.to_string();
    path.iter().for_each(|&link| spell_link(link, heap, &mut text));
    text
}

fn spell_link(link: Link, heap: &Heap, text: &mut String) {
    let is_word =
        |name: &str| name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
    let key = match link {
        Link::Index(index) => (index as i64).value(),
        Link::Key(key) => key.value(),
    };
    match key.is_string().then(|| heap.text(key.as_string())) {
        Some(name) if is_word(name) => write!(text, ".{name}"),
        _ => write!(text, "[{}]", heap.describe(key)),
    }
    .expect("a String takes any text");
}
