//! Writes the top-level values into an empty heap. That heap's words are the *image*, with which every heap of the
//! game begins. The compiler and the interpreter both use this. See "Top-level constants" in docs/architecture.md.

use rulec_runtime::private::{
    Arr, ClassId, Constant, Constants, Container, Heap, Key, Obj, Operand, Result, Str, Value,
};

/// How an array or object is stored.
#[derive(Clone, Copy)]
pub(crate) enum Storage {
    /// The game never reaches it.
    LeftOut,
    /// An array, or an object as a hash table.
    Plain,
    Record(ClassId),
}

/// Writes the constants into `heap`, and gives the value of each global. `storage` says how to store the container
/// with some index, and `string` gives the game's string for a text, if it has one.
pub(crate) fn fill(
    heap: &mut Heap,
    constants: &Constants,
    storage: impl Fn(usize) -> Storage,
    string: impl Fn(&str, &mut Heap) -> Option<Str>,
) -> Vec<Value> {
    heap.guards.memory = usize::MAX;
    let mut try_to_fill = || -> Result<_> {
        // All are allocated before any is filled, since they may refer to each other.
        let containers = constants.containers.iter().enumerate();
        let places: Vec<_> =
            containers.map(|(index, it)| allocate(it, storage(index), heap)).collect::<Result<_>>()?;
        let value = |constant: &Constant, heap: &mut Heap| match constant {
            Constant::Missing => Value::MISSING,
            Constant::Null => Value::NULL,
            Constant::Boolean(value) => value.value(),
            Constant::Number(word) => word.value(),
            Constant::String(text) => string(text, heap).map_or(Value::MISSING, Operand::value),
            Constant::Container(index) => places[*index],
        };
        for (container, place) in
            constants.containers.iter().zip(&places).filter(|(_, place)| place.is_reference())
        {
            match container {
                Container::Array(items) => {
                    (0..)
                        .zip(items)
                        .for_each(|(index, item)| place.as_array().put(index, value(item, heap), heap));
                }
                Container::Object(fields) => {
                    for (key, item) in fields {
                        let key = Key::of_string(heap.intern(key, 0)?, heap);
                        place.as_object().write(key, value(item, heap), 0, heap)?;
                    }
                }
            }
        }
        Ok(constants.globals.iter().map(|global| value(global, heap)).collect())
    };
    try_to_fill().expect("these values fitted in the evaluator's heap")
}

fn allocate(container: &Container, storage: Storage, heap: &mut Heap) -> Result<Value> {
    Ok(match (container, storage) {
        (_, Storage::LeftOut) => Value::MISSING,
        (Container::Array(items), _) => {
            Arr::from_values(items.iter().map(|_| Value::MISSING), 0, heap)?.value()
        }
        (Container::Object(fields), Storage::Plain) => Obj::table(fields.len() as u32, 0, heap)?.value(),
        (Container::Object(_), Storage::Record(class)) => Obj::empty(class, 0, heap)?.value(),
    })
}
