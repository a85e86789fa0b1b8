//! Writes the advice on what to use in place of refused code.
//!
//! A suggestion either computes what the refused code does in JavaScript, or says where it differs.
//! `tests/advice/` applies the suggestions and compares the results.
//!
//! In suggested code, `@name` stands for a built-in function or one from `helpers.js`. [`Lowerer::write`] drops
//! the mark, adds the helper's text, and sees to it that the game's own names do not get in the way.

mod arithmetic;
mod callbacks;
mod equality;
mod globals;
mod literals;
mod methods;
mod objects;
mod operators;
mod portable;
mod statements;

pub(super) use equality::{Kind, NO_VALUE};
pub(super) use globals::is_global;
pub(super) use objects::{OwnMethods, Target};
pub(super) use portable::NEW_ARRAY;

use super::Lowerer;
use super::scope::Binding;
use crate::front::parse::span_of;
use crate::front::scan::is_in_word;
use crate::source::ends_line;
use swc_common::Spanned;
use swc_ecma_ast as ast;

const HELPERS: &str = include_str!("helpers.js");

/// Longer code is neither quoted nor looked into, so that each help takes a bounded time.
const LONGEST_QUOTE: usize = 160;
const NOT_QUOTED: &str = "...";

/// If a name is taken, a number is added to it. This many numbers are tried.
const MOST_NAMES_TRIED: usize = 20;

type Arguments = [ast::ExprOrSpread];

/// The text of a helper, from its name on.
fn helper(name: &str) -> Option<&'static str> {
    let text = &HELPERS[HELPERS.find(&format!("function {name}("))? + "function ".len()..];
    Some(&text[..text.find("\n}")? + 2])
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|character| !is_in_word(character)).any(|it| it == word)
}

fn is_short(node: &impl Spanned) -> bool {
    span_of(node).len() <= LONGEST_QUOTE
}

/// Whether the expression only reads, so that it can safely be evaluated twice.
fn is_plain(expression: &ast::Expr) -> bool {
    is_short(expression)
        && match expression.unwrap_parens() {
            ast::Expr::Ident(_) | ast::Expr::Lit(_) | ast::Expr::This(_) => true,
            ast::Expr::Member(member) => is_plain_member(member),
            ast::Expr::Unary(unary) => is_plain(&unary.arg),
            ast::Expr::Bin(binary) => is_plain(&binary.left) && is_plain(&binary.right),
            _ => false,
        }
}

fn is_plain_member(member: &ast::MemberExpr) -> bool {
    is_plain(&member.obj) && member.prop.as_computed().is_none_or(|key| is_plain(&key.expr))
}

/// Whether the expression can stand beside an operator without parentheses.
fn binds_tightly(expression: &ast::Expr) -> bool {
    use ast::Expr::*;
    matches!(expression, Ident(_) | Lit(_) | This(_) | Member(_) | Call(_) | Paren(_) | Array(_) | Tpl(_))
}

fn number_in(expression: &ast::Expr) -> Option<f64> {
    Some(expression.unwrap_parens().as_lit()?.as_num()?.value)
}

/// The arguments, unless one is spread.
fn unspread(arguments: &Arguments) -> Option<Vec<&ast::Expr>> {
    arguments.iter().map(|argument| argument.spread.is_none().then_some(&*argument.expr)).collect()
}

impl<'a> Lowerer<'a> {
    fn text_of(&self, node: &impl Spanned) -> &'a str {
        let text = self.source.text().get(span_of(node));
        text.filter(|text| is_short(node) && !text.contains(ends_line)).unwrap_or(NOT_QUOTED)
    }

    /// The expression's text, in a form that can stand between commas.
    fn item(&self, expression: &ast::Expr) -> &'a str {
        let bare = expression.unwrap_parens();
        self.text_of(if bare.is_seq() { expression } else { bare })
    }

    fn items(&self, nodes: &[impl Spanned]) -> String {
        match nodes {
            [first, .., last] if span_of(last).end - span_of(first).start > LONGEST_QUOTE => {
                NOT_QUOTED.into()
            }
            _ => nodes.iter().map(|node| self.text_of(node)).collect::<Vec<_>>().join(", "),
        }
    }

    /// The expression's text, in a form that can stand beside an operator.
    fn operand(&self, expression: &ast::Expr) -> String {
        let text = self.text_of(expression);
        if binds_tightly(expression) { text.into() } else { format!("({text})") }
    }

    /// A name like `wanted` that is neither in scope nor a word of `beside`.
    fn free_name(&self, wanted: &str, beside: &str) -> String {
        numbered(wanted, |name| self.scopes.find(name).is_none() && !has_word(beside, name))
    }

    /// A help that suggests `code`. The `caveat` is empty, or whole sentences without the last full stop.
    pub(super) fn write(&self, code: &str, caveat: &str) -> String {
        self.explain(&format!("write `{code}`"), caveat, "")
    }

    /// Joins the parts of a help, and puts `lines` of code or the helpers that it names below them.
    fn explain(&self, opening: &str, caveat: &str, lines: &str) -> String {
        let mut needs = Needs::default();
        let [opening, caveat, mut lines] = [opening, caveat, lines].map(|text| self.unmark(text, &mut needs));
        let mut sentences = vec![opening];
        for (name, line) in needs.hidden {
            sentences.push(format!("First rename the `{name}` of {line}, which hides the built-in function"));
        }
        sentences.extend((!caveat.is_empty()).then_some(caveat));
        if !lines.is_empty() {
            sentences.push(match self.is_top_level() && !self.inside.is_function() {
                true => "Compute the constant in a function, and put these lines first:".into(),
                false => "Put these lines first, where they run exactly when the call did:".into(),
            });
        } else if !needs.helpers.is_empty() {
            sentences.push("Add this to the top level:".into());
            lines = needs.helpers.join("\n");
        }
        sentences.join(". ") + if lines.is_empty() { "" } else { "\n" } + &lines
    }

    fn unmark(&self, text: &str, needs: &mut Needs) -> String {
        let mut parts = text.split('@');
        let mut result = parts.next().unwrap_or_default().to_string();
        for part in parts {
            let (name, rest) = part.split_at(part.find('(').unwrap_or(0));
            if crate::api::Builtin::named(name).is_some() {
                self.note_hidden(name, false, needs);
                result += name;
            } else if let Some(text) = helper(name) {
                result += &self.name_helper(name, &text[name.len()..], needs);
            } else {
                // This `@` is not a mark. It comes from a string in the game's own code, so it is kept.
                result = result + "@" + name;
            }
            result += rest;
        }
        result
    }

    /// Picks a name for a helper function, and adds the helper to `needs` unless the game already has it. `definition`
    /// is the helper's text after its name.
    fn name_helper(&self, wanted: &str, definition: &str, needs: &mut Needs) -> String {
        let is_added = |name: &str| {
            self.scopes.find(name).is_some_and(|it| self.source.text()[it.span.end..].starts_with(definition))
        };
        let name = numbered(wanted, |name| self.scopes.find(name).is_none() || is_added(name));
        let text = format!("function {name}{definition}");
        if !is_added(&name) && !needs.helpers.contains(&text) {
            needs.helpers.push(text);
            for builtin in crate::api::Builtin::ALL.iter().filter(|it| has_word(definition, it.name())) {
                self.note_hidden(builtin.name(), true, needs);
            }
        }
        name
    }

    fn note_hidden(&self, builtin: &str, is_at_top_level: bool, needs: &mut Needs) {
        let Some(declared) = self.scopes.find(builtin) else { return };
        let hidden = (builtin.to_string(), self.source.name_line_at(declared.span.start));
        let is_local = matches!(declared.binding, Binding::Let(_) | Binding::Const(_));
        if !(is_local && is_at_top_level || needs.hidden.contains(&hidden)) {
            needs.hidden.push(hidden);
        }
    }
}

/// What else the game must change for a suggestion to work.
#[derive(Default)]
struct Needs {
    helpers: Vec<String>,
    /// The built-in functions that the game's own names hide, each with the line that declares the hiding name.
    hidden: Vec<(String, String)>,
}

fn numbered(wanted: &str, is_free: impl Fn(&str) -> bool) -> String {
    let others = (2..MOST_NAMES_TRIED).map(|number| format!("{wanted}{number}"));
    std::iter::once(wanted.to_string()).chain(others).find(|name| is_free(name)).unwrap_or(wanted.into())
}
