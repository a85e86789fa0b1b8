//! Numbers for the keys and texts of one batch, so that counting an event hashes and copies no string.

use std::collections::HashMap;

use rulec_runtime::private::{Str, Texts};

use crate::sim::values::Scalar;

/// An index into [`Words`].
pub type Word = usize;

/// A [`Scalar`] whose text is a word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Truth(bool),
    Number(i64),
    Text(Word),
}

#[derive(Default)]
pub struct Words {
    texts: Vec<String>,
    by_text: HashMap<String, Word>,
    /// The words of the strings in the game's code, indexed by the number that the runtime gives each of them.
    lasting: Vec<Option<Word>>,
}

impl Words {
    pub fn text(&self, word: Word) -> &str {
        &self.texts[word]
    }

    pub fn of_text(&mut self, text: &str) -> Word {
        self.by_text.get(text).copied().unwrap_or_else(|| {
            self.by_text.insert(text.into(), self.texts.len());
            self.texts.push(text.into());
            self.texts.len() - 1
        })
    }

    #[inline(always)]
    pub fn of_string(&mut self, string: Str, texts: Texts<'_>) -> Word {
        match texts.lasting_number(string) {
            Some(number)
                if number < self.lasting.len()
                    && let Some(word) = self.lasting[number] =>
            {
                word
            }
            number => self.of_new_string(texts.text(string), number),
        }
    }

    fn of_new_string(&mut self, text: &str, lasting_number: Option<usize>) -> Word {
        let word = self.of_text(text);
        if let Some(number) = lasting_number {
            *grown(&mut self.lasting, number) = Some(word);
        }
        word
    }

    pub fn field(&mut self, value: &Scalar) -> Field {
        match *value {
            Scalar::Truth(truth) => Field::Truth(truth),
            Scalar::Number(number) => Field::Number(number),
            Scalar::Text(ref text) => Field::Text(self.of_text(text)),
        }
    }

    pub fn scalar(&self, field: Field) -> Scalar {
        match field {
            Field::Truth(truth) => Scalar::Truth(truth),
            Field::Number(number) => Scalar::Number(number),
            Field::Text(word) => Scalar::Text(self.text(word).into()),
        }
    }
}

/// The item with this index, for which the list grows if need be.
#[inline(always)]
pub fn grown<Item: Default>(list: &mut Vec<Item>, index: usize) -> &mut Item {
    if index >= list.len() {
        list.resize_with(index + 1, Item::default);
    }
    &mut list[index]
}
