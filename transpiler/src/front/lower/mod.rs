//! Checks the syntax tree against the allow-list while lowering it. A refused part leaves a stand-in, so
//! that the rest is still checked.

mod advice;
mod assignment;
mod call;
mod early_errors;
mod expression;
mod inside;
mod literal;
mod refused;
mod scope;
mod shrinking;
mod statement;
mod test_library;

use super::api_flow::{ApiFlow, Variable};
use super::call_graph::{self, Calls};
use super::controls_keys;
use super::parse::{Parsed, span_of};
use super::reliance::{Ground, Reliance};
use super::scan::is_in_word;
use super::with_tests::is_test;
use crate::api::Builtin;
use crate::diagnostics::{Fault, closest};
use crate::ir::{
    Entries, Expression, ExpressionKind, Function, FunctionId, Line, Literal, LocalId, Statement,
};
use crate::limits::{MAX_CALL_DEPTH, MAX_DEPTH};
use crate::source::{Source, Span};
use advice::{Kind, OwnMethods};
use inside::{Inside, Stray};
use scope::{Binding, Declared, Scopes};
use shrinking::Shrinking;
use std::collections::HashSet;
use swc_common::Spanned;
use swc_ecma_ast as ast;

/// The parts of a program. They are complete only if no fault was found.
pub(super) struct Lowered {
    pub functions: Vec<Function>,
    pub globals: Vec<String>,
    /// The top level, which has only `Let` statements. Its first locals are the globals, in the same order, and it
    /// reads them as `Global`.
    pub top_level: Function,
    pub entries: Option<Entries>,
    /// The text of each function, and of each global's declarator.
    pub function_spans: Vec<Span>,
    pub global_spans: Vec<Span>,
    pub reliances: Vec<Reliance>,
    /// Where a name is used whose declaration is refused.
    pub stand_ins: Vec<usize>,
    /// Whether running the functions could exhaust the stack.
    pub is_too_deep: bool,
}

struct Lowerer<'a> {
    source: &'a Source,
    /// The text as the parser saw it, without comments.
    code: &'a str,
    faults: &'a mut Vec<Fault>,
    reliances: Vec<Reliance>,
    flow: ApiFlow,
    scopes: Scopes<'a>,
    /// How many parameters each function has.
    arities: Vec<usize>,
    globals: Vec<String>,
    global_spans: Vec<Span>,
    /// The names that refused or unparsed code may declare. Uses of undeclared names wait in `undeclared` until all of
    /// these are known, so that they are not reported wrongly.
    excused: HashSet<&'a str>,
    undeclared: Vec<(&'a str, Fault)>,
    stand_ins: Vec<usize>,
    shrinking: Shrinking<'a>,
    is_portable: bool,
    warnings: &'a mut Vec<Fault>,
    /// The places of the faults that the help for another fault mends too.
    covered: Vec<Span>,
    own_methods: OwnMethods<'a>,
    /// For each function, the kind of value that it returns, if that is certain.
    returned_kinds: Vec<Option<Kind>>,
    /// The first parameters of entry points that are written as refused functions, and whether each is `m`.
    api_roots: Vec<(Variable, bool)>,
    inside: Inside<'a>,
    stray: Option<Stray<'a>>,
    current: Current,
}

/// The function being lowered. The top level comes after the last function.
#[derive(Default)]
struct Current {
    index: usize,
    locals: Vec<String>,
    calls: Calls,
    depth: usize,
    is_too_deep: bool,
    is_strict: bool,
    /// How many `&&`, `||` and `?:` may skip this point.
    conditions: usize,
    /// How many assignments to variables have been lowered.
    assignments: usize,
}

pub(super) fn lower<'a>(
    source: &'a Source,
    code: &'a str,
    parsed: &'a Parsed,
    is_portable: bool,
    faults: &'a mut Vec<Fault>,
    warnings: &'a mut Vec<Fault>,
) -> Lowered {
    let unread_words = parsed.unread.iter().flat_map(|part| code[part.clone()].split(|it| !is_in_word(it)));
    let lowerer = Lowerer {
        source,
        code,
        faults,
        reliances: vec![],
        flow: ApiFlow::default(),
        scopes: Scopes::default(),
        arities: vec![],
        globals: vec![],
        global_spans: vec![],
        excused: unread_words.collect(),
        undeclared: vec![],
        stand_ins: vec![],
        shrinking: Shrinking::default(),
        is_portable,
        warnings,
        covered: vec![],
        own_methods: OwnMethods::default(),
        returned_kinds: vec![],
        api_roots: vec![],
        inside: Inside::default(),
        stray: None,
        current: Current::default(),
    };
    lowerer.program(&parsed.statements)
}

impl<'a> Lowerer<'a> {
    fn program(mut self, statements: &'a [ast::Stmt]) -> Lowered {
        self.scopes.enter();
        let declarations = self.declare_top_level(statements);

        self.current =
            Current { index: declarations.len(), locals: self.globals.clone(), ..Current::default() };
        let body = statements.iter().filter_map(|statement| self.top_level_statement(statement)).collect();
        let top = std::mem::take(&mut self.current);
        let top_level =
            Function { name: "top level".into(), line: 1, parameters: 0, locals: top.locals, body };

        let (functions, mut calls): (Vec<Function>, Vec<Calls>) = declarations
            .iter()
            .enumerate()
            .map(|(index, declaration)| self.function(index, declaration))
            .unzip();
        calls.push(top.calls);
        let is_too_deep = call_graph::check(&functions, &calls, self.faults) > MAX_CALL_DEPTH;

        let [setup, tick, bot] =
            ["setup(g)", "tick(g, input)", "bot(g, owner)"].map(|heading| self.entry_point(heading, true));
        let [visual_state, controls] =
            ["visualState(g)", "controls(m, input)"].map(|heading| self.entry_point(heading, false));
        let tests = functions.iter().enumerate().filter(|(_, it)| is_test(&it.name, it.line, self.source));
        let roots: Vec<(Variable, bool)> = [setup, tick, bot, visual_state, controls]
            .into_iter()
            .flatten()
            .chain(tests.map(|(index, _)| FunctionId(index)))
            .filter(|function| self.arities[function.0] > 0)
            .map(|function| ((function, LocalId(0)), Some(function) == controls))
            .chain(std::mem::take(&mut self.api_roots))
            .collect();
        if let Some(controls) = controls.filter(|controls| self.arities[controls.0] > 1) {
            let inputs = self.flow.reached_from(vec![(controls, LocalId(1))]);
            self.reliances.extend(controls_keys::unguarded_reads(&functions, &inputs));
        }
        std::mem::take(&mut self.flow).check(self.source, &roots, self.faults, &mut self.reliances);

        let undeclared = std::mem::take(&mut self.undeclared).into_iter();
        self.faults
            .extend(undeclared.filter(|(name, _)| !self.excused.contains(name)).map(|(_, fault)| fault));
        let covered: HashSet<&Span> = self.covered.iter().collect();
        self.faults.retain(|fault| !covered.contains(&fault.span));
        for span in std::mem::take(&mut self.shrinking).found() {
            let help = |this: &Self| this.write("list = list.slice(0, n)", advice::NEW_ARRAY);
            self.extension_with(span, "assigning to `length`", help);
        }
        let entries = setup.zip(tick).zip(bot);
        Lowered {
            functions,
            globals: self.globals,
            top_level,
            entries: entries.map(|((setup, tick), bot)| Entries { setup, tick, bot, visual_state, controls }),
            function_spans: declarations.iter().map(|declaration| span_of(&declaration.function)).collect(),
            global_spans: self.global_spans,
            reliances: self.reliances,
            stand_ins: self.stand_ins,
            is_too_deep,
        }
    }

    /// Gives the functions, in the order of their ids.
    fn declare_top_level(&mut self, statements: &'a [ast::Stmt]) -> Vec<&'a ast::FnDecl> {
        let mut functions = vec![];
        for statement in statements {
            self.own_methods.note(statement);
            if let ast::Stmt::Decl(ast::Decl::Fn(declaration)) = statement {
                self.declare(&declaration.ident, Binding::Function(FunctionId(functions.len())));
                self.arities.push(declaration.function.params.len());
                self.returned_kinds.push(Kind::returned_by(&declaration.function));
                functions.push(declaration);
            } else {
                self.hoist(statement);
            }
        }
        if let Some(Declared { binding: Binding::Function(_), span, .. }) = self.scopes.find("meta") {
            self.refuse(
                span.clone(),
                "`meta` must be an object, not a function",
                "write `const meta = { ... };`",
            );
        }
        self.refuse_names_that_change_the_game();
        for builtin in Builtin::ALL {
            if let Some(declared) = self.scopes.find(builtin.name()) {
                let what = format!("a game's own `{}`", builtin.name());
                self.extension(declared.span.clone(), what, "give it another name");
            }
        }
        functions
    }

    fn top_level_statement(&mut self, statement: &'a ast::Stmt) -> Option<Statement> {
        match statement {
            ast::Stmt::Empty(_) | ast::Stmt::Decl(ast::Decl::Fn(_)) => return None,
            ast::Stmt::Decl(_) => {
                let mut lowered = vec![];
                self.statement(statement, &mut lowered);
                return lowered.pop();
            }
            _ => {}
        }
        self.refuse_stray_statement(statement);
        None
    }

    fn function(&mut self, index: usize, declaration: &'a ast::FnDecl) -> (Function, Calls) {
        let function = &declaration.function;
        self.current = Current { index, ..Current::default() };
        self.inside = Inside::function(&declaration.ident.sym);
        self.check_heading(declaration);
        let heading = span_of(function).start..span_of(&declaration.ident).end;
        if function.is_async {
            self.refuse(heading, "`async` is not allowed", refused::WAIT_IN_STATE);
        } else if function.is_generator {
            self.refuse(heading, "generators are not allowed", "return an array of the values");
        } else if function
            .body
            .as_ref()
            .is_none_or(|body| !self.code[..span_of(body).start].trim_end().ends_with(')'))
        {
            // The parser lets a `;` stand before the body, or in its place.
            self.refuse(
                heading,
                "syntax error: this function has no body",
                "write `{` right after its parameters",
            );
        }
        self.scopes.enter();
        for parameter in &function.params {
            self.declare_parameter(&parameter.pat);
        }
        let mut body = vec![];
        self.statements(function.body.as_ref().map_or(&[], |body| &body.stmts), &mut body);
        self.scopes.leave();
        let Current { locals, calls, .. } = std::mem::take(&mut self.current);
        let name = declaration.ident.sym.to_string();
        (Function { name, line: self.line(function), parameters: function.params.len(), locals, body }, calls)
    }

    fn entry_point(&mut self, heading: &str, is_required: bool) -> Option<FunctionId> {
        let name = heading.split('(').next().unwrap_or(heading);
        let write = format!("`function {heading} {{ ... }}`");
        match self.scopes.find(name).map(|declared| (declared.binding, declared.span.clone())) {
            Some((Binding::Function(function), _)) => return Some(function),
            Some((Binding::Refused, _)) => {}
            Some((_, span)) => {
                let title = format!("`{name}` is the name of an entry point, and must be a function");
                self.refuse(span, title, format!("write {write}, or give this value another name"));
            }
            None if is_required && !self.excused.contains(name) => {
                let help = match closest(name, self.scopes.names()) {
                    Some(written) => format!("rename `{written}`, or add {write}"),
                    None => format!("add {write}"),
                };
                self.refuse(0..0, format!("the game has no function `{name}`"), help);
            }
            None => {}
        }
        None
    }

    fn function_id(&self) -> FunctionId {
        FunctionId(self.current.index)
    }

    fn is_top_level(&self) -> bool {
        self.current.index == self.arities.len()
    }

    fn line(&self, node: &impl Spanned) -> Line {
        self.source.line_at(span_of(node).start)
    }

    fn written(&self, node: &impl Spanned, kind: ExpressionKind) -> Expression {
        Expression { line: self.line(node), span: span_of(node), kind }
    }

    fn new_local(&mut self, name: &str) -> LocalId {
        self.current.locals.push(name.into());
        LocalId(self.current.locals.len() - 1)
    }

    /// Gives the stand-in for a refused expression.
    fn refuse(&mut self, span: Span, title: impl Into<String>, help: impl Into<String>) -> ExpressionKind {
        self.faults.push(Fault::new(span, title, help));
        STAND_IN
    }

    fn extension(&mut self, span: Span, what: impl Into<String>, help: &'static str) {
        self.extension_with(span, what, |_| help.into());
    }

    /// Notes the use of an extension. The help is written only under `--portable`, since nothing else shows it.
    fn extension_with(&mut self, span: Span, what: impl Into<String>, help: impl FnOnce(&Self) -> String) {
        let help = if self.is_portable { help(self) } else { String::new() };
        self.reliances.push(Reliance { span, ground: Ground::Extension, what: what.into(), help });
    }

    /// Runs `lower` with the nesting depth increased, unless that would pass the limit.
    fn nested<T>(
        &mut self,
        levels: usize,
        node: &impl Spanned,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if self.current.depth + levels > MAX_DEPTH {
            if !std::mem::replace(&mut self.current.is_too_deep, true) {
                self.refuse(
                    span_of(node),
                    format!("the code is nested deeper than the limit of {MAX_DEPTH} levels"),
                    "each `else if` and each operator in a row is a level: split the chain, or use a table",
                );
            }
            return None;
        }
        self.current.depth += levels;
        self.current.calls.depth = self.current.calls.depth.max(self.current.depth);
        let lowered = lower(self);
        self.current.depth -= levels;
        Some(lowered)
    }
}

const STAND_IN: ExpressionKind = ExpressionKind::Literal(Literal::Missing);

fn boxed(line: Line, kind: ExpressionKind) -> Box<Expression> {
    Box::new(Expression::implied(line, kind))
}
