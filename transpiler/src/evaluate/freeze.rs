//! Copies what the globals reach out of the heap. It works through a queue, so any depth will do.

use crate::constants::{Constant, Constants, Container};
use crate::ir::Line;
use rulec_runtime::private::{Heap, Unpacked, Value};
use std::collections::HashMap;
use std::sync::Arc;

struct Freezer<'a> {
    heap: &'a Heap,
    /// Every container that has been met, and by its word, its position here.
    met: Vec<Value>,
    positions: HashMap<i64, usize>,
    texts: HashMap<i64, Arc<str>>,
}

pub(super) fn freeze(globals: &[Option<Value>], heap: &Heap, first_overflow: Option<Line>) -> Constants {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn constants(code: &str) -> Constants {
        let game = format!("{code}\nfunction setup() {{}}\nfunction tick() {{}}\nfunction bot() {{}}");
        crate::front::accept("game.js", game.as_bytes(), &Default::default()).unwrap().constants
    }

    #[test]
    fn sharing_cycles_and_key_order_are_kept() {
        let constants =
            constants("const A = [], B = { b: A, 7: null }, GARBAGE = [[]].length, N = A.push(A);");
        let (a, b) = (Constant::Container(0), Constant::Container(1));
        assert_eq!(constants.globals, [a.clone(), b, Constant::Number(1), Constant::Number(1)]);
        let [Container::Array(items), Container::Object(entries)] = &constants.containers[..] else {
            panic!("{constants:?}");
        };
        assert_eq!(entries, &[("7".into(), Constant::Null), ("b".into(), a.clone())]);
        assert_eq!(items, &[a]);
    }

    #[test]
    fn the_first_overflow_is_noted_and_drifts() {
        let drifted = constants("const A = 9007199254740991;\nconst B = A + 2;\nconst C = B * 2;");
        assert_eq!((drifted.first_overflow, &drifted.globals[1]), (Some(2), &Constant::Number(1 << 53)));
        assert_eq!(constants("const A = 9007199254740992, B = -9007199254740991;").first_overflow, None);
        assert_eq!(constants("const A = -9007199254740992;").first_overflow, Some(1));
    }
}
