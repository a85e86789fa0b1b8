//! Advice for the globals that JavaScript has and a game does not.

use super::{Arguments, Lowerer, number_in, unspread};
use crate::front::parse::span_of;
use crate::source::Span;
use swc_ecma_ast as ast;

const LARGEST: &str = "9007199254740991";
const ONLY_DIGITS: &str = "It takes a string of digits, with or without `-`, and gives 0 for \"\". Any \
                           other string stops the match";

/// Each typed array, and how it converts a `value` that is stored in it.
const TYPED_ARRAYS: &[(&str, &str)] = &[
    ("Int8Array", "value << 24 >> 24"),
    ("Uint8Array", "value & 255"),
    ("Uint8ClampedArray", "min(max(value, 0), 255)"),
    ("Int16Array", "value << 16 >> 16"),
    ("Uint16Array", "value & 65535"),
    ("Int32Array", "value | 0"),
    ("Uint32Array", "value >>> 0"),
    ("Float32Array", "value * 1"),
    ("Float64Array", "value * 1"),
];

fn stored_in(name: &str) -> Option<&'static str> {
    TYPED_ARRAYS.iter().find(|(array, _)| *array == name).map(|&(_, stored)| stored)
}

pub(in crate::front::lower) fn is_global(name: &str) -> bool {
    let has_members = ["Math", "Object", "Array", "Number", "String", "Boolean", "parseInt", "parseFloat"];
    has_members.contains(&name) || stored_in(name).is_some() || whatever_the_use(name).is_some()
}

fn whatever_the_use(name: &str) -> Option<&'static str> {
    Some(match name {
        "console" | "alert" | "print" => {
            "write `console.log(value);` as a statement of its own, inside a function"
        }
        "NaN" | "isNaN" | "isFinite" => {
            "a result that is infinite or not a number stops the match, so test the operands beforehand, \
             and use `null` for no value"
        }
        "Infinity" => {
            "write `9007199254740991`, the largest exact integer. It serves in comparisons, but unlike \
             infinity it changes when something is added or subtracted"
        }
        "Date" | "performance" | "setTimeout" | "setInterval" => {
            "the rules have no clock: count ticks in `g.state`, of which 30 are a second"
        }
        "Map" | "Set" | "WeakMap" | "WeakSet" => {
            "use an object, with `o[key] = value`, `has(o, key)` and `keys(o)`. Its keys become strings, \
             so 1 and \"1\" are one key and an object cannot be one, and `keys` lists integer keys first, \
             ascending"
        }
        "JSON" | "structuredClone" => {
            "copy with `slice` and `keys`, in a function of your own. Those copy one level, so copy each \
             array and object inside too"
        }
        "window" | "document" | "globalThis" | "THREE" => {
            "the rules cannot reach the page: keep state in `g.state`, and draw in visual.js"
        }
        "require" | "module" | "exports" => {
            "keep the whole game in this one file: the entry points are found by name"
        }
        _ => return None,
    })
}

impl Lowerer<'_> {
    /// Advice for a global. It also takes the member that is read from the global, and the arguments if there is a
    /// call.
    pub(in crate::front::lower) fn for_global(
        &self,
        (name, member): (&str, Option<&str>),
        arguments: Option<&Arguments>,
        covered: &mut Vec<Span>,
    ) -> String {
        let values = arguments.and_then(unspread).unwrap_or_default();
        let first = values.first().map_or("value".into(), |value| self.operand(value));
        match (name, member) {
            _ if let Some(help) = whatever_the_use(name) => help.into(),
            ("Math", None) => {
                "call each function where it is needed, without `Math`: the built-in ones are `div`, \
                 `abs`, `min`, `max`, `sqrt` and `normalize`"
                    .into()
            }
            ("Math", Some(function)) => self.for_math(function, arguments, covered),
            ("Object", _) => self.for_object(member, arguments.unwrap_or_default()),
            ("String", None) => {
                self.write(&format!("(\"\" + {first})"), "An array or an object stops the match")
            }
            ("String", Some(_)) => "a string cannot be made from codes: look it up in an array, as in \
                                    `[\"a\", \"b\", \"c\"][code - 97]`"
                .into(),
            ("Boolean", _) => self.write(&format!("!!{first}"), ""),
            ("parseInt", _) | ("Number", Some("parseInt")) => match values[..] {
                [_, radix, ..] if number_in(radix) != Some(10.0) => {
                    "only decimal digits can be read: keep the number itself, or look the text up in an \
                     object"
                        .into()
                }
                [value, ..] if self.divides(value) => {
                    self.for_math("trunc", arguments.map(|it| &it[..1]), covered)
                }
                _ => self.write(&format!("({first} * 1)"), ONLY_DIGITS),
            },
            ("parseFloat", _) | ("Number", None | Some("parseFloat")) => {
                self.write(&format!("({first} * 1)"), ONLY_DIGITS)
            }
            ("Number", Some(member)) => self.for_number(member, &values, covered),
            (_, Some("isArray")) => self.write(
                &format!("@hasLength({})", values.first().map_or("value", |value| self.item(value))),
                "It is also true for a string that is not empty, and for an object with a `length`. To \
                 tell those apart, keep a field such as `kind` beside the value",
            ),
            _ => self.for_new_array(name, member, arguments.unwrap_or_default()),
        }
    }

    fn divides(&self, value: &ast::Expr) -> bool {
        let sign = |binary: &ast::BinExpr| self.operator_after(span_of(&binary.left), "/");
        value.unwrap_parens().as_bin().is_some_and(|binary| self.is_slash(&sign(binary)))
    }

    fn for_number(&self, member: &str, values: &[&ast::Expr], covered: &mut Vec<Span>) -> String {
        let stands_in = "It is the furthest exact integer, which serves in comparisons but not in arithmetic";
        match (member, values) {
            ("MAX_SAFE_INTEGER", _) => self.write(LARGEST, ""),
            ("MIN_SAFE_INTEGER", _) => self.write(&format!("(-{LARGEST})"), ""),
            ("MAX_VALUE" | "POSITIVE_INFINITY", _) => self.write(LARGEST, stands_in),
            ("NEGATIVE_INFINITY", _) => self.write(&format!("(-{LARGEST})"), stands_in),
            ("isInteger", [value])
                if let Some(division) = value.unwrap_parens().as_bin().filter(|_| self.divides(value)) =>
            {
                covered.push(self.operator_after(span_of(&division.left), "/"));
                self.write(
                    &format!("({} % {} === 0)", self.operand(&division.left), self.operand(&division.right)),
                    "",
                )
            }
            ("isInteger" | "isSafeInteger" | "isFinite" | "isNaN" | "NaN", _) => {
                "every number in a game is whole and finite, so a number needs no test. To tell it from no \
                 value, use `null` for that, and compare with `=== null`"
                    .into()
            }
            _ => "there are no fractions: the smallest step is 1, and numbers can be compared exactly".into(),
        }
    }

    fn for_object(&self, member: Option<&str>, arguments: &Arguments) -> String {
        let all = if arguments.is_empty() { "o".into() } else { self.items(arguments) };
        match (member, arguments) {
            (None, []) => self.write("{}", ""),
            (Some("keys" | "getOwnPropertyNames"), _) => self.write(&format!("@keys({all})"), ""),
            (Some("values"), _) => self.write(&format!("@valuesOf({all})"), ""),
            (Some("entries"), _) => self.write(&format!("@entriesOf({all})"), ""),
            (Some("hasOwn"), _) => self.write(&format!("@has({all})"), ""),
            (Some("assign"), [target, sources @ ..]) => {
                self.write(&format!("@assignAll({}, [{}])", self.text_of(target), self.items(sources)), "")
            }
            (Some("freeze" | "seal"), _) => self.write(
                &all,
                "A top-level value is frozen anyway. Any other can then be changed, where JavaScript would \
                 ignore the write",
            ),
            (Some("create"), [parent]) if parent.expr.is_null() => self.write("{}", ""),
            (Some("fromEntries"), _) => {
                format!(
                    "start from `const o = {{}};`, and write `for (const pair of {all}) {{ o[pair[0]] = \
                     pair[1]; }}`"
                )
            }
            _ => "an object has only its own plain keys, and inherits nothing: write `{ key: value }`, and \
                  go through its keys with `keys(o)`"
                .into(),
        }
    }

    /// For `Array` and the typed arrays, with or without `new`.
    fn for_new_array(&self, name: &str, member: Option<&str>, arguments: &Arguments) -> String {
        let caveat = typed_caveat(name);
        let copy = |list: &ast::Expr| format!("[].concat({})", self.item(list));
        let length = arguments.first().and_then(|first| length_in(&first.expr));
        match (member, unspread(arguments).as_deref()) {
            (Some("from"), Some(&[source, callback])) => {
                self.for_array_from(source, length, callback, &caveat)
            }
            (Some("from"), Some([_])) if let Some(length) = length => self.for_blank_array(name, length),
            (Some("from"), Some([list])) => {
                self.write(&copy(list), if caveat.is_empty() { "It copies only an array" } else { &caveat })
            }
            (None, Some([only])) if only.is_array() && name != "Array" => {
                self.write(self.item(only), &caveat)
            }
            (None, Some([only]))
                if !matches!(
                    only.unwrap_parens(),
                    ast::Expr::Array(_) | ast::Expr::Lit(ast::Lit::Str(_))
                ) =>
            {
                self.for_blank_array(name, only)
            }
            (None | Some("of"), _) => self.write(&format!("[{}]", self.items(arguments)), &caveat),
            _ => "start from `[]`, and `push` each item in a loop".into(),
        }
    }

    fn for_blank_array(&self, name: &str, length: &ast::Expr) -> String {
        let count = self.item(length);
        if name == "Array" {
            return self.write(
                &format!("@filled({count})"),
                "Its items are missing values, which `has` and `keys` find",
            );
        }
        let copying =
            if number_in(length).is_some() { "" } else { ". To copy an array instead, use `slice`" };
        self.write(&format!("@filled({count}, 0)"), &(typed_caveat(name) + copying))
    }

    /// For `new Array(n).fill(value)`, which gets one suggestion.
    pub(super) fn for_filled_array(
        &self,
        array: &ast::Expr,
        value: &ast::Expr,
        covered: &mut Vec<Span>,
    ) -> Option<String> {
        let (class, arguments, place) = match array.unwrap_parens() {
            ast::Expr::New(new) => (&new.callee, new.args.as_deref()?, span_of(new)),
            ast::Expr::Call(call) => (call.callee.as_expr()?, &call.args[..], span_of(&call.callee)),
            _ => return None,
        };
        let name = class.as_ident().filter(|_| self.is_foreign(class))?.sym.as_str();
        let (&[length], true) = (&unspread(arguments)?[..], name == "Array" || stored_in(name).is_some())
        else {
            return None;
        };
        covered.push(place);
        Some(
            self.write(&format!("@filled({}, {})", self.item(length), self.item(value)), &typed_caveat(name)),
        )
    }
}

fn typed_caveat(name: &str) -> String {
    let Some(stored) = stored_in(name) else { return String::new() };
    let rounding = if name == "Float32Array" { ", and it does not round a value past 16777216" } else { "" };
    format!(
        "A plain array keeps any value as it is: where one may not fit a `{name}`, store `{stored}`. A \
         write past its end makes it longer{rounding}"
    )
}

/// The `n` of `{ length: n }`.
fn length_in(expression: &ast::Expr) -> Option<&ast::Expr> {
    let [only] = &expression.unwrap_parens().as_object()?.props[..] else { return None };
    let pair = only.as_prop()?.as_key_value()?;
    (pair.key.as_ident()?.sym == "length").then_some(&*pair.value)
}
