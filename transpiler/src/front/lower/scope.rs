//! Declares names, and finds what each use refers to.

use super::{Lowerer, STAND_IN, advice};
use crate::api::Builtin;
use crate::diagnostics::{Fault, closest};
use crate::front::parse::span_of;
use crate::ir::{ExpressionKind, FunctionId, GlobalId, LocalId};
use crate::limits::MAX_FAULTS_SHOWN;
use crate::source::Span;
use std::collections::HashMap;
use swc_ecma_ast as ast;

/// To suggest a name for a misspelt one, at most this many names are compared, the innermost first.
const MOST_NAMES_COMPARED: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Binding {
    Function(FunctionId),
    Global(GlobalId),
    Let(LocalId),
    Const(LocalId),
    /// The name's declaration was refused, so its uses are not reported as further faults.
    Refused,
}

pub(super) struct Declared<'a> {
    name: &'a str,
    pub binding: Binding,
    pub span: Span,
    /// Whether lowering has passed the name's declaration, so that the name has a value.
    pub is_ready: bool,
    /// The entry of the same name that this one hides.
    hidden: Option<usize>,
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    entries: Vec<Declared<'a>>,
    visible: HashMap<&'a str, usize>,
    /// Where each open scope starts in `entries`.
    starts: Vec<usize>,
}

impl<'a> Scopes<'a> {
    pub fn enter(&mut self) {
        self.starts.push(self.entries.len());
    }

    pub fn leave(&mut self) {
        for entry in self.entries.drain(self.starts.pop().unwrap_or(0)..) {
            match entry.hidden {
                Some(index) => self.visible.insert(entry.name, index),
                None => self.visible.remove(entry.name),
            };
        }
    }

    pub fn find(&self, name: &str) -> Option<&Declared<'a>> {
        self.visible.get(name).map(|&index| &self.entries[index])
    }

    pub fn find_in_innermost(&mut self, name: &str) -> Option<&mut Declared<'a>> {
        let index = *self.visible.get(name)?;
        (Some(&index) >= self.starts.last()).then(|| &mut self.entries[index])
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.entries.iter().rev().take(MOST_NAMES_COMPARED).map(|entry| entry.name)
    }

    /// How many names are declared in the open scopes.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_outermost(&self) -> bool {
        self.starts.len() == 1
    }

    fn add(&mut self, name: &'a str, binding: Binding, span: Span) {
        let hidden = self.visible.insert(name, self.entries.len());
        let is_ready = matches!(binding, Binding::Function(_) | Binding::Refused);
        self.entries.push(Declared { name, binding, span, is_ready, hidden });
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn declare(&mut self, identifier: &'a ast::Ident, binding: Binding) {
        let (name, span) = (identifier.sym.as_str(), span_of(identifier));
        self.check_declared_name(identifier);
        let Some(earlier) = self.scopes.find_in_innermost(name) else {
            let is_reserved = name == "undefined" || name == "arguments";
            if is_reserved {
                self.refuse(span.clone(), format!("the name `{name}` is not allowed"), "choose another name");
            }
            return self.scopes.add(name, if is_reserved { Binding::Refused } else { binding }, span);
        };
        let was = std::mem::replace(&mut earlier.binding, Binding::Refused);
        let line = self.source.name_line_at(earlier.span.start);
        if was != Binding::Refused && binding != Binding::Refused {
            let help = "give one of them another name";
            self.refuse(span, format!("`{name}` is already declared on {line}"), help);
        }
    }

    /// Declares what `statement` declares. A name is in scope from the start of its block.
    pub(super) fn hoist(&mut self, statement: &'a ast::Stmt) {
        match statement {
            ast::Stmt::Decl(ast::Decl::Var(declaration)) => self.hoist_variables(declaration),
            ast::Stmt::Decl(
                ast::Decl::Fn(ast::FnDecl { ident, .. }) | ast::Decl::Class(ast::ClassDecl { ident, .. }),
            ) => {
                self.declare(ident, Binding::Refused);
            }
            _ => {}
        }
    }

    pub(super) fn hoist_variables(&mut self, declaration: &'a ast::VarDecl) {
        for declarator in &declaration.decls {
            let holds_function = declarator.init.as_ref().is_some_and(|value| {
                matches!(value.unwrap_parens(), ast::Expr::Fn(_) | ast::Expr::Arrow(_) | ast::Expr::Class(_))
            });
            match &declarator.name {
                ast::Pat::Ident(name) if declaration.kind == ast::VarDeclKind::Var => {
                    self.excused.insert(&name.id.sym);
                    self.declare(&name.id, Binding::Refused);
                }
                ast::Pat::Ident(name) if !holds_function => {
                    let binding = if self.scopes.is_outermost() {
                        self.globals.push(name.id.sym.to_string());
                        self.global_spans.push(span_of(declarator));
                        Binding::Global(GlobalId(self.globals.len() - 1))
                    } else if declaration.kind == ast::VarDeclKind::Const {
                        Binding::Const(self.new_local(&name.id.sym))
                    } else {
                        Binding::Let(self.new_local(&name.id.sym))
                    };
                    self.check_variable_name(&name.id);
                    self.declare(&name.id, binding);
                }
                pattern => self.declare_refused(pattern),
            }
        }
    }

    pub(super) fn declare_parameter(&mut self, pattern: &'a ast::Pat) {
        let name = pattern.as_ident().map(|name| &name.id);
        let local = self.new_local(name.map_or("refused", |name| &name.sym));
        match name {
            Some(name) => {
                self.declare(name, Binding::Let(local));
                self.initialise(pattern);
            }
            None => {
                self.refuse_pattern(pattern);
                self.declare_refused(pattern);
            }
        }
    }

    pub(super) fn declare_refused(&mut self, pattern: &'a ast::Pat) {
        match pattern {
            ast::Pat::Ident(name) => self.declare(&name.id, Binding::Refused),
            ast::Pat::Array(array) => {
                array.elems.iter().flatten().for_each(|item| self.declare_refused(item))
            }
            ast::Pat::Rest(rest) => self.declare_refused(&rest.arg),
            ast::Pat::Assign(defaulted) => self.declare_refused(&defaulted.left),
            ast::Pat::Object(object) => {
                for property in &object.props {
                    match property {
                        ast::ObjectPatProp::KeyValue(pair) => self.declare_refused(&pair.value),
                        ast::ObjectPatProp::Assign(short) => self.declare(&short.key.id, Binding::Refused),
                        ast::ObjectPatProp::Rest(rest) => self.declare_refused(&rest.arg),
                    }
                }
            }
            ast::Pat::Invalid(_) | ast::Pat::Expr(_) => {}
        }
    }

    /// Marks the declaration of `pattern` as passed, and gives its variable unless it is refused.
    pub(super) fn initialise(&mut self, pattern: &'a ast::Pat) -> Option<LocalId> {
        let ast::Pat::Ident(name) = pattern else {
            self.refuse_pattern(pattern);
            return None;
        };
        let declared = self.scopes.find_in_innermost(&name.id.sym)?;
        declared.is_ready = true;
        match declared.binding {
            Binding::Let(local) | Binding::Const(local) => Some(local),
            Binding::Global(global) => Some(LocalId(global.0)),
            Binding::Function(_) | Binding::Refused => None,
        }
    }

    /// Finds what a name refers to, and refuses it if it is undeclared or used before its declaration. `member` is the
    /// property that is read from it.
    pub(super) fn resolve(&mut self, identifier: &'a ast::Ident, member: Option<&str>) -> Binding {
        self.check_name(identifier);
        let binding = self.look_up(identifier, member);
        if binding == Binding::Refused {
            self.stand_ins.push(span_of(identifier).start);
        }
        binding
    }

    fn look_up(&mut self, identifier: &'a ast::Ident, member: Option<&str>) -> Binding {
        let (name, span) = (identifier.sym.as_str(), span_of(identifier));
        let Some(declared) = self.scopes.find(name) else {
            if advice::is_global(name) {
                self.refuse_global(identifier, member, None);
                return Binding::Refused;
            }
            let fault = self.not_declared(name, span);
            self.undeclared.push((name, fault));
            return Binding::Refused;
        };
        let is_early = match declared.binding {
            Binding::Let(_) | Binding::Const(_) => !declared.is_ready,
            // Any other use of a global before its declaration is found later, when the top level runs.
            Binding::Global(_) => !declared.is_ready && self.is_top_level() && self.current.conditions == 0,
            Binding::Function(_) | Binding::Refused => false,
        };
        let is_captured = self.inside.outer_names.is_some_and(|outer| self.scopes.visible[name] < outer);
        if !is_early || is_captured {
            return declared.binding;
        }
        let line = self.source.name_line_at(declared.span.start);
        let help = match declared.hidden {
            Some(_) => format!("it hides the outer `{name}` in its whole block: give it another name"),
            None => "move the declaration above this use".into(),
        };
        self.refuse(span, format!("`{name}` is used before its declaration on {line}"), help);
        Binding::Refused
    }

    pub(super) fn is_function(&self, identifier: &ast::Ident) -> bool {
        matches!(self.scopes.find(&identifier.sym), Some(Declared { binding: Binding::Function(_), .. }))
    }

    pub(super) fn variable(&mut self, identifier: &'a ast::Ident) -> ExpressionKind {
        let name = identifier.sym.as_str();
        let is_builtin = self.scopes.find(name).is_none() && Builtin::named(name).is_some();
        match if is_builtin { None } else { Some(self.resolve(identifier, None)) } {
            Some(Binding::Let(local) | Binding::Const(local)) => ExpressionKind::Local(local),
            Some(Binding::Global(global)) => ExpressionKind::Global(global),
            Some(Binding::Refused) => STAND_IN,
            Some(Binding::Function(_)) | None => self.refuse(
                span_of(identifier),
                format!("`{name}` is a function, and cannot be used as a value"),
                format!(
                    "call it: `{name}(...)`; to choose between functions, keep a string and test it with `if`"
                ),
            ),
        }
    }

    fn not_declared(&self, name: &str, span: Span) -> Fault {
        let builtins = Builtin::ALL.iter().map(|builtin| builtin.name());
        let help = match name {
            "undefined" => return Fault::new(span, "`undefined` is not allowed", advice::NO_VALUE),
            "arguments" => {
                return Fault::new(
                    span,
                    "`arguments` is not allowed",
                    "name each parameter, or pass an array",
                );
            }
            "g" | "m" => format!("add `{name}` to this function's parameters, and pass it in each call"),
            _ if self.undeclared.len() < MAX_FAULTS_SHOWN
                && let Some(meant) = closest(name, self.scopes.names().chain(builtins)) =>
            {
                format!("did you mean `{meant}`?")
            }
            _ => "declare it with `const`, `let` or `function`, in this block or one around it".into(),
        };
        Fault::new(span, format!("`{name}` is not declared"), help)
    }
}
