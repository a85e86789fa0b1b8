//! What to write in place of the names and methods that JavaScript has and a game does not.

use crate::api::{ApiMethod, ArrayMethod, Builtin};
use crate::diagnostics::closest;

pub(super) const TEST_FOR_MISSING: &str =
    "test for the key with `has(o, \"key\")`, or start it as `null` and compare with `=== null`";

/// For a global of JavaScript's, and the member that is read from it.
pub(super) fn for_global(name: &str, member: Option<&str>) -> Option<String> {
    let advice = match (name, member) {
        ("Math", Some(function @ ("abs" | "min" | "max" | "sqrt"))) => {
            return Some(format!("write `{function}(...)`, without `Math.`"));
        }
        ("Math", Some("floor" | "trunc" | "ceil" | "round")) => {
            "every number is already an integer, and `div(a, b)` divides toward zero"
        }
        ("Math", Some("random")) => "write `g.random(n)`, which gives 0 to n - 1",
        ("Math", Some("sin" | "cos" | "atan2" | "PI")) => {
            "use `g.rotate`, `g.sin`, `g.cos` or `g.atan2`; half a turn is 180000"
        }
        ("Math", Some("hypot")) => "write `sqrt(x * x + z * z)`",
        ("Math", Some("pow")) => "multiply: `x * x`, or in a loop",
        ("Math", _) => "the built-in functions are `div`, `abs`, `min`, `max`, `sqrt` and `normalize`",
        ("Object", Some("hasOwn")) => "write `has(o, key)`",
        ("Object", _) => "use `keys(o)`: `for (const key of keys(o)) { ... o[key] ... }`",
        ("Array", _) => "start from `[]` and `push` in a loop, or use `range(0, n)`",
        ("console" | "alert" | "print", _) => {
            "write `console.log(value);` as a statement of its own, inside a function"
        }
        ("NaN" | "isNaN", _) => "a result that is not a number stops the match; use `null` for no value",
        ("Infinity", _) => "use a large integer, such as 1000000000",
        ("Date" | "performance" | "setTimeout" | "setInterval", _) => {
            "count ticks in `g.state`: 30 are a second"
        }
        ("Map" | "Set", _) => "use an object, with `has(o, key)` and `keys(o)`",
        ("String", _) => "write `\"\" + value`",
        ("Number" | "parseInt" | "parseFloat", _) => "write `text * 1` for a string of digits",
        ("Boolean", _) => "write `!!value`",
        ("JSON" | "structuredClone", _) => "copy with `slice` and `keys`, in a function of your own",
        ("window" | "document" | "globalThis" | "THREE", _) => {
            "the rules cannot reach the page: keep state in `g.state`, and draw in visual.js"
        }
        ("require", _) => "keep the whole game in this one file",
        _ => return None,
    };
    Some(advice.into())
}

/// For a method that no value has. `list` is how the receiver is written.
pub(super) fn for_method(name: &str, list: &str) -> String {
    let each =
        |before: &str, body: &str| format!("write a loop:\n{before}for (const item of {list}) {{ {body} }}");
    match name {
        "map" | "flatMap" | "flat" => each("const result = [];\n", "result.push(...);"),
        "filter" => each("const kept = [];\n", "if (...) { kept.push(item); }"),
        "forEach" | "entries" | "values" => each("", "..."),
        "reduce" | "reduceRight" => each("let total = 0;\n", "total = total + item;"),
        "find" | "findLast" => each("let found = null;\n", "if (...) { found = item; break; }"),
        "some" => each("let any = false;\n", "if (...) { any = true; break; }"),
        "every" => each("let all = true;\n", "if (!(...)) { all = false; break; }"),
        "join" => each("let text = \"\";\n", "text = text + item;"),
        "findIndex" | "findLastIndex" | "lastIndexOf" => {
            format!(
                "write a loop:\nfor (const i of range(0, {list}.length)) {{ if (...) {{ found = i; break; }} }}"
            )
        }
        "fill" => format!("write a loop:\nfor (const i of range(0, {list}.length)) {{ {list}[i] = value; }}"),
        "splice" | "toSpliced" => format!(
            "build a new array of the items to keep:\nconst kept = [];\n\
             for (const item of {list}) {{ if (...) {{ kept.push(item); }} }}"
        ),
        "sort" | "toSorted" => format!(
            "sort with loops:\nconst a = {list};\nfor (const i of range(0, a.length)) {{\n  \
             for (const j of range(i + 1, a.length)) {{\n    \
             if (a[j] < a[i]) {{ const first = a[j]; a[j] = a[i]; a[i] = first; }}\n  }}\n}}"
        ),
        "at" => format!("write `{list}[i]`, or `{list}[{list}.length - 1]` for the last item"),
        "length" => format!("write `{list}.length`, without parentheses"),
        "hasOwnProperty" => format!("write `has({list}, key)`"),
        "toString" | "toFixed" => format!("write `\"\" + {list}`"),
        "charAt" | "charCodeAt" | "split" | "substring" | "substr" | "startsWith" | "endsWith"
        | "replace" | "repeat" | "padStart" | "padEnd" | "trim" | "toUpperCase" | "toLowerCase" => {
            "a string has only comparison, `+` and `.length`; keep its parts in an array".into()
        }
        _ if Builtin::named(name).is_some() => {
            format!("`{name}` is a built-in function: write `{name}(...)`")
        }
        _ => {
            let of_arrays = || ArrayMethod::ALL.iter().map(|method| method.name());
            match closest(name, of_arrays().chain(ApiMethod::ALL.iter().map(|method| method.name()))) {
                Some(meant) => format!("did you mean `{list}.{meant}`?"),
                None => format!(
                    "write a top-level function and pass the value to it; an array has only {}",
                    of_arrays().collect::<Vec<_>>().join(", ")
                ),
            }
        }
    }
}
