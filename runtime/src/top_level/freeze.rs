//! Copies the top-level values out of the heap in which they were computed, into [`Constants`]. It works through a
//! queue and does not recurse, so no depth of nesting can overflow the stack.

use super::constants::{Constant, Constants, Container};
use crate::fault::Line;
use crate::heap::Heap;
use crate::value::{Unpacked, Value};
use std::collections::HashMap;
use std::sync::Arc;

struct Freezer<'a> {
    heap: &'a Heap,
    /// Every array and object that has been met so far. `positions` maps the word of each to its index here.
    met: Vec<Value>,
    positions: HashMap<i64, usize>,
    texts: HashMap<i64, Arc<str>>,
}

pub fn freeze(globals: &[Option<Value>], heap: &Heap, first_overflow: Option<Line>) -> Constants {
    let mut freezer = Freezer { heap, met: vec![], positions: HashMap::new(), texts: HashMap::new() };
    let globals = globals.iter().map(|global| freezer.constant(global.unwrap_or(Value::MISSING))).collect();
    let mut containers = vec![];
    while let Some(&value) = freezer.met.get(containers.len()) {
        containers.push(freezer.container(value));
    }
    Constants { globals, containers, first_overflow }
}

impl Freezer<'_> {
    fn constant(&mut self, value: Value) -> Constant {
        match value.unpack() {
            Unpacked::Missing | Unpacked::Api => Constant::Missing,
            Unpacked::Null => Constant::Null,
            Unpacked::Boolean(boolean) => Constant::Boolean(boolean),
            Unpacked::Number(number) => Constant::Number(number),
            Unpacked::String(_) => Constant::String(self.text(value)),
            Unpacked::Array(_) | Unpacked::Object(_) => {
                Constant::Container(*self.positions.entry(value.word()).or_insert_with(|| {
                    self.met.push(value);
                    self.met.len() - 1
                }))
            }
        }
    }

    fn container(&mut self, value: Value) -> Container {
        let heap = self.heap;
        if value.is_array() {
            return Container::Array(value.as_array().values(heap).map(|item| self.constant(item)).collect());
        }
        let entries = value.as_object().entries(heap).into_iter();
        Container::Object(
            entries.map(|(key, value)| (self.text(key.value()), self.constant(value))).collect(),
        )
    }

    fn text(&mut self, value: Value) -> Arc<str> {
        let print = || {
            let mut text = String::new();
            self.heap.print(value, &mut text);
            text.into()
        };
        self.texts.entry(value.word()).or_insert_with(print).clone()
    }
}
