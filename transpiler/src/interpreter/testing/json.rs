//! Turns a test's values into a person's input, and JSON into a test's values.

use rulec_runtime::private::{self as runtime, Arr, Heap, Key, Obj, Operand, Value, number};
use rulec_runtime::{Input, KeyState, Touch};
use serde_json::{Value as Json, json};

/// Far more than any real input takes.
const MAX_INPUT_BYTES: usize = 1 << 16;

/// Turns a test's object into a person's input. A field that is left out has the value that it has for an idle
/// person. A touch with no `sx` and `sy` is taken to have started where it now is.
pub(super) fn input_of(value: Value, idle: &Input, heap: &Heap) -> Result<Input, String> {
    let text = rulec_runtime::Json::show(value, MAX_INPUT_BYTES, heap);
    let mut input: Json = serde_json::from_str(&text).map_err(|_| "it is too large")?;
    fill_in(&mut input, &json!(idle));
    for touch in input["touches"].as_array_mut().into_iter().flatten() {
        let start = |name| touch.get(name).cloned().unwrap_or(json!(0));
        let start = json!({ "sx": start("x"), "sy": start("y") });
        fill_in(touch, &start);
        fill_in(touch, &json!(Touch::default()));
    }
    for key in input["keys"].as_array_mut().into_iter().flatten() {
        fill_in(key, &json!(KeyState::default()));
    }
    serde_json::from_value(input).map_err(|error| error.to_string())
}

fn fill_in(given: &mut Json, defaults: &Json) {
    if let (Json::Object(given), Json::Object(defaults)) = (given, defaults) {
        for (key, default) in defaults {
            fill_in(given.entry(key).or_insert_with(|| default.clone()), default);
        }
    }
}

/// Makes a game's value from JSON. The recursion is safe, because the JSON parser has limited the depth.
pub(super) fn value_of(json: &Json, heap: &mut Heap) -> runtime::Result<Value> {
    Ok(match json {
        Json::Null => Value::NULL,
        Json::Bool(boolean) => boolean.value(),
        Json::Number(written) => number::encode(written.to_string().parse().unwrap_or_default()).value(),
        Json::String(text) => heap.intern(text, 0)?.value(),
        Json::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| value_of(item, heap)).collect::<Result<_, _>>()?;
            Arr::from_values(items.into_iter(), 0, heap)?.value()
        }
        Json::Object(fields) => {
            let entry = |(key, value): (&String, _)| {
                Ok((Key::of_string(heap.intern(key, 0)?, heap), value_of(value, heap)?))
            };
            let entries: Vec<_> = fields.iter().map(entry).collect::<runtime::Result<_>>()?;
            Obj::with_entries(&entries, 0, heap)?.value()
        }
    })
}
