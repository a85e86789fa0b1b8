//! Advice for a method that no value has.

use super::{Arguments, Lowerer, is_plain, number_in, unspread};
use crate::api::{ApiMethod, ArrayMethod, Builtin};
use crate::diagnostics::closest;
use crate::source::Span;
use swc_ecma_ast as ast;

impl Lowerer<'_> {
    pub(in crate::front::lower) fn for_method(
        &self,
        (receiver, name): (&ast::Expr, &str),
        arguments: &Arguments,
        covered: &mut Vec<Span>,
    ) -> String {
        let values = unspread(arguments).unwrap_or_default();
        if let ("fill", &[value]) = (name, &values[..])
            && let Some(help) = self.for_filled_array(receiver, value, covered)
        {
            return help;
        }
        let standard = self
            .for_callback_method(receiver, name, &values)
            .or_else(|| self.for_standard_method(receiver, name, arguments));
        match (self.for_own_method(receiver, name, arguments), standard) {
            (Some(own), Some(standard)) => format!("{own}. For any other value, {standard}"),
            (Some(help), None) | (None, Some(help)) => help,
            (None, None) => self.for_unknown_method(receiver, name, arguments),
        }
    }

    fn for_standard_method(&self, receiver: &ast::Expr, name: &str, arguments: &Arguments) -> Option<String> {
        let (list, before_dot, all) = (self.item(receiver), self.operand(receiver), self.items(arguments));
        let nth = |index: usize, otherwise: &str| {
            arguments.get(index).map_or(otherwise, |it| self.text_of(it)).to_string()
        };
        let (code, caveat) = match (name, arguments) {
            ("join", _) => (format!("@joined({list}, {})", nth(0, "\",\"")), ""),
            ("fill", [_]) => (format!("@fillAll({list}, {all})"), ""),
            ("fill", _) => (format!("@fillPart({list}, {all})"), ""),
            ("at", [index]) if number_in(&index.expr).is_some() => (format!("{before_dot}[{all}]"), ""),
            ("at", _) => (format!("@itemAt({list}, {all})"), ""),
            ("lastIndexOf", [_]) => (format!("@lastIndex({list}, {all})"), ""),
            ("lastIndexOf", _) => (
                format!(
                    "@lastIndex({before_dot}.slice(0, {} + 1), {})",
                    arguments.get(1).map_or("from".into(), |it| self.operand(&it.expr)),
                    nth(0, "value")
                ),
                "That is the same only for a start that is not negative",
            ),
            ("flat", _) => {
                (format!("@flattened({list})"), "It opens one level, and every item must be an array")
            }
            ("toReversed", _) => (format!("[].concat({list}).reverse()"), ""),
            ("splice" | "toSpliced", _) => return Some(self.for_splice(receiver, name, arguments)),
            ("keys", []) => (
                format!("@range(0, {before_dot}.length)"),
                "That is for an array. For an object in place of a `Map`, `@keys(o)` gives the keys as \
                 strings",
            ),
            ("values", []) => (format!("@valuesOf({list})"), ""),
            ("entries", []) => {
                (format!("@entriesOf({list})"), "Each key is then a string, also an array's index")
            }
            ("length", _) => (format!("{before_dot}.length"), ""),
            ("hasOwnProperty", _) => (format!("@has({list}, {all})"), ""),
            ("has", [_]) => (format!("@has({list}, {all})"), IN_PLACE_OF_MAP),
            ("get", [_]) => (format!("{before_dot}[{all}]"), IN_PLACE_OF_MAP),
            ("set", [_, _]) => (format!("{before_dot}[{}] = {}", nth(0, ""), nth(1, "")), IN_PLACE_OF_MAP),
            ("add", [_]) => (format!("{before_dot}[{all}] = true"), IN_PLACE_OF_MAP),
            ("toString", []) => (format!("(\"\" + {before_dot})"), "An array or an object stops the match"),
            ("toFixed", []) => (format!("(\"\" + {before_dot})"), ""),
            ("toFixed", [digits]) if let Some(count @ 0.0..=20.0) = number_in(&digits.expr) => {
                let point = if count == 0.0 { "" } else { "." };
                let code = format!("({before_dot} + \"{point}{}\")", "0".repeat(count as usize));
                (code, "That is for a whole number. To show thousandths, split them with `div` and `%`")
            }
            ("toString" | "toFixed", _) => {
                return Some(
                    "`\"\" + n` gives only decimal digits: build any other form with `div` and `%`, in a \
                     loop"
                        .into(),
                );
            }
            ("call" | "apply" | "bind", _) => return Some(self.for_indirect_call(receiver, name, arguments)),
            (
                "charAt" | "charCodeAt" | "codePointAt" | "split" | "substring" | "substr" | "startsWith"
                | "endsWith" | "replace" | "replaceAll" | "repeat" | "padStart" | "padEnd" | "trim"
                | "toUpperCase" | "toLowerCase" | "localeCompare" | "match",
                _,
            ) => {
                return Some(
                    "a string has only comparison, `+` and `.length`; keep its parts in an array".into(),
                );
            }
            _ => return None,
        };
        Some(self.write(&code, caveat))
    }

    fn for_splice(&self, receiver: &ast::Expr, name: &str, arguments: &Arguments) -> String {
        let list = self.item(receiver);
        let start = arguments.first().map_or("0", |start| self.text_of(start));
        let count = match arguments {
            [] => "0",
            [_] => "9007199254740991",
            [_, count, ..] => self.text_of(count),
        };
        let code = format!(
            "@spliced({list}, {start}, {count}, [{}])",
            self.items(arguments.get(2..).unwrap_or_default())
        );
        if name == "toSpliced" {
            return self.write(&code, "");
        }
        let caveat = "It makes a new array: a variable needs `let` for that, and whatever else holds the \
                      old array does not see the change. It does not give the removed items, so read those \
                      first, with `slice`";
        let is_assignable = is_plain(receiver)
            && matches!(receiver.unwrap_parens(), ast::Expr::Ident(_) | ast::Expr::Member(_));
        self.write(&if is_assignable { format!("{list} = {code}") } else { code }, caveat)
    }

    fn for_indirect_call(&self, function: &ast::Expr, name: &str, arguments: &Arguments) -> String {
        let property =
            function.as_member().and_then(|member| member.prop.as_ident()).map(|it| it.sym.as_str());
        match (property, name, arguments) {
            (Some("hasOwnProperty"), "call", _) => {
                self.write(&format!("@has({})", self.items(arguments)), "")
            }
            (Some(extreme @ ("min" | "max")), "apply", [_, list]) => self.write(
                &format!("@{extreme}Of({})", self.text_of(list)),
                "For an empty list it gives no value, where JavaScript gives an infinity",
            ),
            _ => "call the function by its name, with each argument. If it uses `this`, give it a first \
                  parameter `self` in place of that"
                .into(),
        }
    }

    fn for_unknown_method(&self, receiver: &ast::Expr, name: &str, arguments: &Arguments) -> String {
        if Builtin::named(name).is_some() {
            return format!(
                "`{name}` is a built-in function, and not a method: pass it each value, as in `{name}(...)`"
            );
        }
        let of_arrays = || ArrayMethod::ALL.iter().map(|method| method.name());
        let own = format!(
            "make `{name}` a top-level function that takes the value first, and write `{}`",
            self.call_with_receiver(name, receiver, arguments)
        );
        match closest(name, of_arrays().chain(ApiMethod::ALL.iter().map(|method| method.name()))) {
            Some(meant) => format!("did you mean `{}.{meant}`? Otherwise {own}", self.operand(receiver)),
            None => format!("{own}. An array has only {}", of_arrays().collect::<Vec<_>>().join(", ")),
        }
    }
}

const IN_PLACE_OF_MAP: &str =
    "That is for a plain object in place of a `Map` or a `Set`, whose keys become strings";
