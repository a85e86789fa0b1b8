//! The strings that are known when compiling, with the ids that they will have at run time.

use std::collections::HashMap;
use std::sync::Arc;

use rulec_runtime::private::{Str, names, number};

use super::{Interval, Kinds, Strings, Type};

pub(crate) struct Texts {
    texts: Vec<Arc<str>>,
    ids: HashMap<Arc<str>, Str>,
}

/// The keys that a value may stand for. Those that are errors are left out.
#[derive(Debug, Default)]
pub(crate) struct Keys {
    pub names: Vec<Str>,
    /// Numbers, and strings that read as one.
    pub numbers: Interval,
    /// Any key at all.
    pub unknown: bool,
}

impl Keys {
    pub fn named(name: Str) -> Keys {
        Keys { names: vec![name], ..Keys::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.numbers.is_empty() && !self.unknown
    }

    pub fn may_be_number(&self) -> bool {
        !self.numbers.is_empty() || self.unknown
    }

    pub fn may_be(&self, name: Str) -> bool {
        self.unknown || self.names.contains(&name)
    }
}

impl Texts {
    pub fn new() -> Texts {
        let mut texts = Texts { texts: Vec::new(), ids: HashMap::new() };
        for text in names::TEXTS {
            texts.intern(text);
        }
        texts
    }

    pub fn intern(&mut self, text: &str) -> Str {
        self.find(text).unwrap_or_else(|| {
            let id = Str(names::FIRST_ID + self.texts.len() as u32);
            let text: Arc<str> = text.into();
            self.texts.push(text.clone());
            self.ids.insert(text, id);
            id
        })
    }

    pub fn find(&self, text: &str) -> Option<Str> {
        self.ids.get(text).copied()
    }

    pub fn text(&self, id: Str) -> &str {
        &self.texts[(id.0 - names::FIRST_ID) as usize]
    }

    /// The game's own strings, without those that the runtime already has.
    pub fn literals(&self) -> Vec<&str> {
        self.texts[names::TEXTS.len()..].iter().map(|text| &**text).collect()
    }

    /// Whether the string may be how some number prints, and so be the same key as that number. A wrong yes only
    /// loses precision, but the answer must never be a wrong no.
    pub fn reads_as_number(&self, id: Str) -> bool {
        let text = self.text(id);
        text.starts_with(|first: char| first == '-' || first.is_ascii_digit()) && text.parse::<f64>().is_ok()
    }

    /// The key that a string which reads as a number stands for. "1" is 1, but "01" is a key of its own, which is
    /// taken to be any number.
    pub fn as_index(&self, id: Str) -> Interval {
        number::parse_canonical(self.text(id)).map_or(Interval::ALL, |index| Interval::point(index as f64))
    }

    pub fn keys(&self, key: &Type) -> Keys {
        let mut keys = Keys { numbers: key.numbers, ..Keys::default() };
        match &key.strings {
            Strings::Any(_) => keys.unknown = true,
            Strings::Known(known) => {
                for id in known.iter().filter(|id| !names::FORBIDDEN.contains(id)) {
                    if self.reads_as_number(id) {
                        keys.numbers = keys.numbers.join(self.as_index(id))
                    } else {
                        keys.names.push(id)
                    }
                }
            }
        }
        keys.names.extend(Kinds::PRINTED.iter().filter(|(kind, _)| key.has(*kind)).map(|&(_, name)| name));
        keys
    }
}
