//! Lowers numbers, strings, templates, arrays and objects.

use super::inside::Role;
use super::{Lowerer, STAND_IN, boxed};
use crate::front::api_flow::Usage;
use crate::front::parse::span_of;
use crate::ir::{Expression, ExpressionKind, Line, Literal, Operator};
use crate::source::Span;
use swc_ecma_ast as ast;

const FORBIDDEN_KEYS: [&str; 3] = ["__proto__", "constructor", "prototype"];
const WITHOUT_N: &str =
    "remove the `n`. A number is exact only up to 9007199254740992, and is rounded past that";
const IN_AN_OBJECT: &str = "stored in an object";

impl<'a> Lowerer<'a> {
    pub(super) fn literal(&mut self, literal: &'a ast::Lit) -> ExpressionKind {
        ExpressionKind::Literal(match literal {
            ast::Lit::Null(_) => Literal::Null,
            ast::Lit::Bool(boolean) => Literal::Boolean(boolean.value),
            ast::Lit::Num(number) => Literal::Number(self.number(number)),
            ast::Lit::Str(string) => Literal::String(self.string(string)),
            ast::Lit::BigInt(_) => {
                return self.refuse(span_of(literal), "BigInt is not allowed", WITHOUT_N);
            }
            ast::Lit::Regex(_) | ast::Lit::JSXText(_) => return self.refuse_unknown(span_of(literal)),
        })
    }

    fn number(&mut self, number: &ast::Number) -> f64 {
        let (span, value) = (span_of(number), number.value);
        let written = number.raw.as_deref().unwrap_or_default();
        if value.is_infinite() {
            self.refuse(span, "this number is too large", "integers are exact up to 9007199254740992");
        } else if value.fract() != 0.0 {
            self.refuse(span, "there are no fractions: every number is an integer", self.for_fraction(value));
        } else if written.contains('.') {
            self.refuse(span, "a number cannot have a decimal point", format!("write `{value}`"));
        } else if let [b'0', b'0'..=b'9', ..] = written.as_bytes() {
            let help =
                format!("write `{value}`, which is how JavaScript reads it: a leading 0 can mean octal");
            self.refuse(span, "a number cannot start with 0", help);
        } else {
            if !written.bytes().all(|digit| digit.is_ascii_digit()) {
                self.extension_with(span, "a number that is not plain decimal digits", |_| {
                    format!("write `{value}`")
                });
            }
            return value;
        }
        0.0
    }

    fn string(&mut self, string: &ast::Str) -> String {
        self.check_string(span_of(string));
        self.text(string.value.as_str(), span_of(string))
    }

    fn text(&mut self, well_formed: Option<&str>, span: Span) -> String {
        if well_formed.is_none() {
            let help = "write the character itself, or its whole code point as in `\\u{1F600}`";
            self.refuse(span, "this string has half a surrogate pair", help);
        }
        well_formed.unwrap_or_default().into()
    }

    pub(super) fn template(&mut self, template: &'a ast::Tpl, line: Line) -> ExpressionKind {
        self.extension_with(span_of(template), "a template literal", |this| this.portable_template(template));
        let join = |left, right| ExpressionKind::Binary(Operator::Plus, boxed(line, left), right);
        let lower = |this: &mut Self| {
            let mut joined = STAND_IN;
            for (index, part) in template.quasis.iter().enumerate() {
                if has_digit_escape(&part.raw) {
                    let help = "write the character itself, or `\\\\` for a backslash";
                    this.refuse(span_of(part), "syntax error: a template cannot escape a digit", help);
                }
                let text = this.text(part.cooked.as_ref().and_then(|text| text.as_str()), span_of(template));
                if index == 0 {
                    joined = ExpressionKind::Literal(Literal::String(text));
                } else if !text.is_empty() {
                    joined = join(joined, boxed(line, ExpressionKind::Literal(Literal::String(text))));
                }
                if let Some(value) = template.exprs.get(index) {
                    joined = join(joined, Box::new(this.value(value, "put in a string")));
                }
            }
            joined
        };
        self.nested(2 * template.exprs.len(), template, lower).unwrap_or(STAND_IN)
    }

    pub(super) fn array(&mut self, array: &'a ast::ArrayLit) -> ExpressionKind {
        if array.elems.iter().any(Option::is_none) {
            self.refuse(
                span_of(array),
                "an array cannot have a hole",
                "write `null` there, which unlike a hole is `=== null`, or remove the comma if it is a slip",
            );
        }
        self.refuse_spread(array.elems.iter().flatten(), |this| this.for_spread_in_array(array));
        let lower = |item: &'a ast::ExprOrSpread| self.value(&item.expr, "stored in an array");
        ExpressionKind::Array(array.elems.iter().flatten().map(lower).collect())
    }

    pub(super) fn object(&mut self, object: &'a ast::ObjectLit) -> ExpressionKind {
        if let Some(spread) = object.props.iter().find(|property| property.is_spread()) {
            self.refuse(span_of(spread), "spread is not allowed", self.for_spread_in_object(object));
        }
        ExpressionKind::Object(
            object.props.iter().filter_map(|property| self.property(object, property)).collect(),
        )
    }

    fn property(
        &mut self,
        object: &ast::ObjectLit,
        property: &'a ast::PropOrSpread,
    ) -> Option<(String, Expression)> {
        let property = match property {
            ast::PropOrSpread::Prop(property) => &**property,
            ast::PropOrSpread::Spread(spread) => {
                self.expression(&spread.expr);
                return None;
            }
        };
        match property {
            ast::Prop::KeyValue(pair) => {
                let name = pair.key.as_ident().map(|name| name.sym.as_str());
                self.shrinking.note_value(name, &pair.value);
                let key = self.key(object, pair);
                let value = self.named_value(&pair.value, (name, Role::Method), |this| {
                    this.value(&pair.value, IN_AN_OBJECT)
                });
                key.map(|key| (key, value))
            }
            ast::Prop::Shorthand(name) => Some(self.shorthand(name)),
            _ => {
                self.refuse_property(property);
                None
            }
        }
    }

    fn shorthand(&mut self, name: &'a ast::Ident) -> (String, Expression) {
        let span = span_of(name);
        self.extension_with(span.clone(), "a shorthand property", |_| format!("write `{0}: {0}`", name.sym));
        self.check_key(&name.sym, span.clone());
        let kind = self.variable(name);
        let value = self.written(name, kind);
        self.record(&value, span.clone(), Usage::Escape(IN_AN_OBJECT), span);
        (name.sym.to_string(), value)
    }

    fn key(&mut self, object: &ast::ObjectLit, pair: &'a ast::KeyValueProp) -> Option<String> {
        let span = span_of(&pair.key);
        let name = match &pair.key {
            ast::PropName::Ident(name) => name.sym.to_string(),
            ast::PropName::Str(string) => self.string(string),
            ast::PropName::Num(number) => key_of(self.number(number)),
            ast::PropName::BigInt(_) => {
                self.refuse(span, "BigInt is not allowed", WITHOUT_N);
                return None;
            }
            ast::PropName::Computed(computed) => {
                let help = self.for_computed_key(object, &computed.expr, &pair.value);
                self.refuse(span, "computed keys are not allowed", help);
                self.expression(&computed.expr);
                return None;
            }
        };
        self.check_key(&name, span).then_some(name)
    }

    /// Whether a property may have this name.
    pub(super) fn check_key(&mut self, name: &str, span: Span) -> bool {
        let is_forbidden = FORBIDDEN_KEYS.contains(&name);
        if is_forbidden {
            let help = "for a key of your own, choose another name. Nothing is inherited: to tell kinds of \
                        object apart, keep a field such as `kind`";
            self.refuse(span, format!("the property name `{name}` is not allowed"), help);
        }
        !is_forbidden
    }
}

/// Whether a backslash is followed by a digit, other than in a lone `\0`. That is invalid, but the parser lets some
/// through.
fn has_digit_escape(written: &str) -> bool {
    let mut escapes = written.split("\\\\").flat_map(|part| part.split('\\').skip(1));
    escapes.any(|escape| matches!(escape.as_bytes(), [b'1'..=b'9', ..] | [b'0', b'0'..=b'9', ..]))
}

/// How JavaScript prints a whole number that is not negative.
fn key_of(value: f64) -> String {
    if value < 1e21 { value.to_string() } else { format!("{value:e}").replace('e', "e+") }
}
