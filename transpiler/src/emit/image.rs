//! Lays the top-level values out as the words with which every heap begins.

use std::sync::Arc;

use rulec_runtime::private::{self as runtime, Arr, Heap, Key, Layout, Obj, Operand, Result, Schema, Value};

use crate::layout::Classes;
use crate::typed::Game;
use rulec_runtime::private::{Constant, Constants, Container};

pub(super) struct Image {
    pub words: Vec<i64>,
    /// Missing for those that the game does not reach.
    pub globals: Vec<Value>,
}

pub(super) fn build(game: &Game, classes: &Classes, constants: &Constants) -> Image {
    let layouts: Vec<_> =
        classes.all.iter().map(|class| runtime::Class { layout: class.layout, keys: &class.keys }).collect();
    let mut heap = Heap::new(Arc::new(Schema::new(&game.texts.literals(), &layouts)), &[]);
    heap.guards.memory = usize::MAX;
    let globals =
        fill(&mut heap, game, classes, constants).expect("these values fitted in the evaluator's heap");
    Image { words: heap.words().to_vec(), globals }
}

fn fill(heap: &mut Heap, game: &Game, classes: &Classes, constants: &Constants) -> Result<Vec<Value>> {
    // All are allocated before any is filled, since they may refer to each other.
    let mut places = Vec::new();
    for (container, site) in constants.containers.iter().zip(&game.container_sites) {
        places.push(match (container, site.map(|site| classes.of_site(site))) {
            (_, None) => Value::MISSING,
            (Container::Array(items), _) => {
                Arr::from_values(items.iter().map(|_| Value::MISSING), 0, heap)?.value()
            }
            (Container::Object(fields), Some(class)) if classes[class].layout == Layout::Table => {
                Obj::table(fields.len() as u32, 0, heap)?.value()
            }
            (Container::Object(_), Some(class)) => {
                Obj::empty(runtime::ClassId(class.0 as u32), 0, heap)?.value()
            }
        });
    }
    let value = |constant: &Constant| match constant {
        Constant::Missing => Value::MISSING,
        Constant::Null => Value::NULL,
        Constant::Boolean(value) => value.value(),
        Constant::Number(word) => word.value(),
        Constant::String(text) => game.texts.find(text).map_or(Value::MISSING, Operand::value),
        Constant::Container(index) => places[*index],
    };
    for (container, place) in
        constants.containers.iter().zip(&places).filter(|(_, place)| place.is_reference())
    {
        match container {
            Container::Array(items) => {
                (0..).zip(items).for_each(|(index, item)| place.as_array().put(index, value(item), heap));
            }
            Container::Object(fields) => {
                for (key, item) in fields {
                    let key = Key::of_string(heap.intern(key, 0)?, heap);
                    place.as_object().write(key, value(item), 0, heap)?;
                }
            }
        }
    }
    Ok(constants.globals.iter().map(value).collect())
}
