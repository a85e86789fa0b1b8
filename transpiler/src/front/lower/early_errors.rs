//! Warns of what the parser accepts and a JavaScript engine refuses before it runs anything.

use super::Lowerer;
use crate::diagnostics::Fault;
use crate::front::escapes::legacy_escape;
use crate::front::parse::span_of;
use crate::source::Span;
use swc_ecma_ast as ast;

/// The reserved words. The parser accepts one as a name only if it is written with an escape.
const RESERVED: &str = "break case catch class const continue debugger default delete do else enum export \
                        extends false finally for function if import in instanceof new null return super \
                        switch this throw true try typeof var void while with";
const RESERVED_WHEN_STRICT: &str = "implements interface let package private protected public static yield";

/// V8 takes no more parameters or arguments than this.
const MOST_ARGUMENTS: usize = 65_534;

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

impl Lowerer<'_> {
    fn warn(&mut self, span: Span, reason: String, help: &str) {
        self.warnings.push(Fault::new(span, format!("a JavaScript engine refuses this: {reason}"), help));
    }

    /// Whether one of the strings that open the body is `"use strict"`, written without an escape.
    fn is_strict(&self, body: &[ast::Stmt]) -> bool {
        let mut directives = body.iter().map_while(|statement| statement.as_expr()?.expr.as_lit()?.as_str());
        directives.any(|text| matches!(&self.source.text()[span_of(text)], "\"use strict\"" | "'use strict'"))
    }

    /// Starts a function. Its `"use strict"` holds for its own name and its parameters too.
    pub(super) fn check_heading(&mut self, declaration: &ast::FnDecl) {
        let function = &declaration.function;
        self.current.is_strict = function.body.as_ref().is_some_and(|body| self.is_strict(&body.stmts));
        self.check_strict_name(&declaration.ident);
        self.check_written_name(&declaration.ident);
        self.check_count(&function.params);
    }

    /// Checks a name that is declared, read or assigned.
    pub(super) fn check_name(&mut self, identifier: &ast::Ident) {
        let (name, span) = (identifier.sym.as_str(), span_of(identifier));
        if span.len() != name.len() && is_among(RESERVED, name) {
            self.warn(span, format!("an escape cannot make `{name}` a name"), "choose another name");
        }
        self.check_strict_name(identifier);
    }

    fn check_strict_name(&mut self, identifier: &ast::Ident) {
        let (name, span) = (identifier.sym.as_str(), span_of(identifier));
        if self.current.is_strict && is_among(RESERVED_WHEN_STRICT, name) {
            let help = "choose another name, or remove the function's \"use strict\"";
            self.warn(span, format!("`{name}` is a reserved word after \"use strict\""), help);
        }
    }

    /// Checks a name that is declared or assigned.
    pub(super) fn check_written_name(&mut self, identifier: &ast::Ident) {
        if self.current.is_strict && identifier.sym == "eval" {
            let help = "choose another name, or remove the function's \"use strict\"";
            self.warn(
                span_of(identifier),
                "`eval` cannot be declared or assigned after \"use strict\"".into(),
                help,
            );
        }
    }

    pub(super) fn check_declared_name(&mut self, identifier: &ast::Ident) {
        self.check_name(identifier);
        self.check_written_name(identifier);
        if self.scopes.is_outermost() && matches!(&*identifier.sym, "Infinity" | "NaN") {
            let reason = format!("`{}` is already declared at the top level of every script", identifier.sym);
            self.warn(span_of(identifier), reason, "choose another name");
        }
    }

    /// Checks the name in a `let` or a `const`.
    pub(super) fn check_variable_name(&mut self, identifier: &ast::Ident) {
        if identifier.sym == "let" && !self.current.is_strict {
            self.warn(span_of(identifier), "a variable cannot be called `let`".into(), "choose another name");
        }
    }

    pub(super) fn check_string(&mut self, span: Span) {
        if self.current.is_strict
            && let Some(at) = legacy_escape(&self.source.text()[span.clone()])
        {
            let help = "write the character itself, or remove the function's \"use strict\"";
            self.warn(
                span.start + at..span.start + at + 2,
                "a digit cannot be escaped after \"use strict\"".into(),
                help,
            );
        }
    }

    /// Checks how many parameters a function has, or how many arguments a call has.
    pub(super) fn check_count(&mut self, list: &[impl swc_common::Spanned]) {
        if let Some(extra) = list.get(MOST_ARGUMENTS) {
            self.warn(
                span_of(extra),
                format!("V8 takes at most {MOST_ARGUMENTS} arguments"),
                "pass an array",
            );
        }
    }
}
