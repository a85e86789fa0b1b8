//! Hands each effect to a listener at the moment of the call, which costs far less than a log of JSON.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::fault::{Line, Result};
use crate::heap::Heap;
use crate::json::Json;
use crate::names;
use crate::number::is_exact;
use crate::value::{Str, Unpacked, Value};

/// Receives a match's effects as they happen. It hears an effect again if its frame is played again, so it suits
/// only a match that is never rewound.
pub trait EffectSink: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Hears of every effect, and says whether it wants the data too.
    fn count(&mut self, name: Str, texts: Texts<'_>) -> bool;

    /// Hears the data of the effect that it has just counted, with the frame and the round.
    fn take(&mut self, data: Data<'_>, moment: [u64; 2], texts: Texts<'_>);
}

pub enum Data<'effect> {
    /// An object whose values are all plain. Those that are `null` or missing are left out.
    Flat(&'effect [(Str, Plain)]),
    Other(&'effect Json),
}

#[derive(Clone, Copy)]
pub enum Plain {
    Truth(bool),
    /// Within ±2^53.
    Number(i64),
    Text(Str),
}

/// Reads the strings of an effect.
#[derive(Clone, Copy)]
pub struct Texts<'heap>(&'heap Heap);

impl<'heap> Texts<'heap> {
    pub fn text(self, string: Str) -> &'heap str {
        self.0.text(string)
    }

    /// A small number that stands for this text in every match of the game. It is `None` for a string that was made
    /// during a match, whose id may mean another text later.
    #[inline]
    pub fn lasting_number(self, string: Str) -> Option<usize> {
        (names::FIRST_ID..self.0.first_made_id())
            .contains(&string.0)
            .then(|| (string.0 - names::FIRST_ID) as usize)
    }
}

pub(crate) struct Listener {
    pub sink: Box<dyn EffectSink>,
    fields: Vec<(Str, Plain)>,
}

impl Listener {
    pub fn new(sink: Box<dyn EffectSink>) -> Listener {
        Listener { sink, fields: Vec::new() }
    }

    /// Passes one effect to the sink. Reading its name and data counts as bulk work, so that no game can keep the
    /// sink busy without end.
    pub fn hear(
        &mut self,
        name: Str,
        data: Value,
        moment: [u64; 2],
        line: Line,
        heap: &mut Heap,
    ) -> Result<()> {
        heap.touch(heap.text(name).len() as u32, line)?;
        if !self.sink.count(name, Texts(heap)) {
            return Ok(());
        }
        if let Some(cost) = self.flatten(data, heap) {
            heap.touch(cost.try_into().unwrap_or(u32::MAX), line)?;
            self.sink.take(Data::Flat(&self.fields), moment, Texts(heap));
        } else {
            let (json, cost) = Json::with_cost(data, heap);
            heap.touch(cost as u32, line)?;
            self.sink.take(Data::Other(&json), moment, Texts(heap));
        }
        Ok(())
    }

    /// Fills `fields` if the data is flat, and gives what that cost.
    fn flatten(&mut self, data: Value, heap: &Heap) -> Option<usize> {
        let object = data.is_object().then(|| data.as_object()).filter(|&object| !heap.is_entity(object))?;
        let places = object.entry_count(heap);
        let mut cost = places;
        self.fields.clear();
        for (key, value) in (0..places).filter_map(|place| object.entry(place, heap)) {
            let key = key.value().is_string().then(|| key.value().as_string())?;
            let plain = match value.unpack() {
                Unpacked::Missing | Unpacked::Null => continue,
                Unpacked::Boolean(truth) => Plain::Truth(truth),
                Unpacked::Number(number) if is_exact(number) => Plain::Number(number),
                Unpacked::String(text) => {
                    cost += heap.text(text).len();
                    Plain::Text(text)
                }
                _ => return None,
            };
            // A key that was made during the match can be of any length, which `cost` does not count. Such data goes
            // as JSON.
            Texts(heap).lasting_number(key)?;
            self.fields.push((key, plain));
        }
        Some(cost)
    }
}
