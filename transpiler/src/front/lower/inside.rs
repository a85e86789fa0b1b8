//! Looks for more faults inside refused functions, classes and top-level statements.
//!
//! Their code is lowered as part of the function around it, which is refused anyway, and the result is dropped.

use super::advice::Target;
use super::scope::Binding;
use super::{Lowerer, STAND_IN};
use crate::front::call_graph;
use crate::front::parse::span_of;
use crate::ir::{Expression, ExpressionKind, LocalId};
use swc_ecma_ast as ast;

const ENTRY_POINTS: [&str; 5] = ["setup", "tick", "bot", "visualState", "controls"];

#[derive(Clone, Copy)]
pub(super) enum Body<'a> {
    Block(&'a [ast::Stmt]),
    Value(&'a ast::Expr),
}

type Parts<'a> = (Vec<&'a ast::Pat>, Body<'a>);

/// What a refused function is for.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Role {
    #[default]
    Function,
    /// A method. The help for its definition has already said what becomes of `this`.
    Method,
    /// A callback, which runs as part of the function around it.
    Callback,
}

/// Where the code that is being lowered stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Inside<'a> {
    /// The name of the innermost function, unless that is a callback.
    pub name: Option<&'a str>,
    role: Role,
    /// How many names were in scope outside the innermost refused function. Using one of them before its declaration is
    /// not a fault, because the function may be called after they all have values.
    pub outer_names: Option<usize>,
    is_this_explained: bool,
}

impl<'a> Inside<'a> {
    pub fn function(name: &'a str) -> Self {
        Self { name: Some(name), ..Self::default() }
    }

    pub fn is_function(&self) -> bool {
        self.outer_names.is_some()
    }
}

fn parts(function: &ast::Function) -> Parts<'_> {
    let parameters = function.params.iter().map(|parameter| &parameter.pat).collect();
    (parameters, Body::Block(function.body.as_ref().map_or(&[], |body| &body.stmts)))
}

/// The parameters and the body of an arrow or a function expression.
pub(super) fn parts_of(expression: &ast::Expr) -> Option<Parts<'_>> {
    match expression.unwrap_parens() {
        ast::Expr::Fn(function) => Some(parts(&function.function)),
        ast::Expr::Arrow(arrow) => Some((
            arrow.params.iter().collect(),
            match &*arrow.body {
                ast::ArrowFunctionBody::FunctionBody(body) => Body::Block(&body.stmts),
                ast::ArrowFunctionBody::Expr(value) => Body::Value(value),
            },
        )),
        _ => None,
    }
}

impl<'a> Lowerer<'a> {
    fn look_inside(&mut self, (parameters, body): Parts<'a>, name: Option<&'a str>, role: Role) {
        let (outer, calls, stray) = (self.inside, self.current.calls.sites.len(), self.stray.take());
        let entry_point = name.filter(|name| self.scopes.is_outermost() && ENTRY_POINTS.contains(name));
        let outer_names = Some(self.scopes.len());
        self.inside = match role {
            Role::Callback => Inside { outer_names, ..outer },
            _ => Inside {
                name,
                role,
                outer_names,
                is_this_explained: role == Role::Method || outer.is_this_explained,
            },
        };
        if let Some(name) = entry_point.filter(|_| role == Role::Function && !parameters.is_empty()) {
            self.api_roots
                .push(((self.function_id(), LocalId(self.current.locals.len())), name == "controls"));
        }
        self.scopes.enter();
        parameters.into_iter().for_each(|parameter| self.declare_parameter(parameter));
        match body {
            Body::Block(statements) => self.statements(statements, &mut vec![]),
            Body::Value(value) => _ = self.expression(value),
        }
        self.scopes.leave();
        if role != Role::Callback {
            self.current.calls.sites.truncate(calls);
        }
        (self.inside, self.stray) = (outer, stray);
    }

    pub(super) fn look_inside_function(
        &mut self,
        function: &'a ast::Function,
        name: Option<&'a str>,
        role: Role,
    ) {
        self.look_inside(parts(function), name, role);
    }

    /// Looks for faults in a value. If it is an arrow or a function expression, only faults inside it are reported.
    pub(super) fn look_inside_value(&mut self, value: &'a ast::Expr, name: Option<&'a str>, role: Role) {
        let Some(parts) = parts_of(value) else {
            self.expression(value);
            return;
        };
        self.nested(1, value, |this| {
            match value.unwrap_parens().as_fn_expr().and_then(|it| it.ident.as_ref()) {
                Some(own) if name != Some(&own.sym) || role == Role::Method => {
                    this.scopes.enter();
                    this.declare(own, Binding::Refused);
                    this.look_inside(parts, name.or(Some(&own.sym)), role);
                    this.scopes.leave();
                }
                _ => this.look_inside(parts, name, role),
            }
        });
    }

    /// Refuses an arrow or a function expression. `name` is the variable that it is assigned to, or a method's key.
    pub(super) fn refuse_function(
        &mut self,
        function: &'a ast::Expr,
        name: Option<&'a str>,
        role: Role,
    ) -> ExpressionKind {
        let function = function.unwrap_parens();
        let help = match (name, parts_of(function)) {
            (Some(name), Some((parameters, _))) if role == Role::Method => {
                self.for_definition(None, name, &parameters)
            }
            _ => self.for_function(function, name),
        };
        self.look_inside_value(function, name, role);
        let kind = if function.is_arrow() { "arrow functions" } else { "function expressions" };
        self.refuse(span_of(function), format!("{kind} are not allowed"), help)
    }

    /// Lowers a value that is given to `name`. If it is a function, the help uses that name.
    pub(super) fn named_value(
        &mut self,
        value: &'a ast::Expr,
        (name, role): (Option<&'a str>, Role),
        lower: impl FnOnce(&mut Self) -> Expression,
    ) -> Expression {
        if name.is_none() || parts_of(value).is_none() {
            return lower(self);
        }
        let kind = self.refuse_function(value, name, role);
        self.written(value, kind)
    }

    pub(super) fn look_inside_class(&mut self, class: &'a ast::Class) {
        if let Some(parent) = class.super_class.as_ref().filter(|parent| !parent.is_ident()) {
            self.expression(parent);
        }
        for member in &class.body {
            match member {
                ast::ClassMember::Constructor(constructor) => {
                    let parameters =
                        constructor.params.iter().filter_map(|it| Some(&it.as_param()?.pat)).collect();
                    let body = Body::Block(constructor.body.as_ref().map_or(&[], |body| &body.stmts));
                    self.look_inside((parameters, body), None, Role::Method);
                }
                ast::ClassMember::Method(method) => self.look_inside_method(&method.key, &method.function),
                ast::ClassMember::PrivateMethod(method) => {
                    self.look_inside_function(&method.function, None, Role::Method)
                }
                ast::ClassMember::ClassProp(ast::ClassProp { value: Some(value), .. })
                | ast::ClassMember::PrivateProp(ast::PrivateProp { value: Some(value), .. }) => {
                    self.look_inside(
                        parts_of(value).unwrap_or((vec![], Body::Value(value))),
                        None,
                        Role::Method,
                    );
                }
                ast::ClassMember::StaticBlock(block) => {
                    self.look_inside((vec![], Body::Block(&block.body.stmts)), None, Role::Method);
                }
                _ => {}
            }
        }
    }

    pub(super) fn look_inside_method(&mut self, key: &'a ast::PropName, function: &'a ast::Function) {
        if let Some(computed) = key.as_computed() {
            self.expression(&computed.expr);
        }
        self.look_inside_function(function, key.as_ident().map(|name| name.sym.as_str()), Role::Method);
    }

    /// Only the first `this` of a function is a fault, since its help covers the others.
    pub(super) fn refuse_this(&mut self, this: &ast::ThisExpr) -> ExpressionKind {
        self.stand_ins.push(span_of(this).start);
        if std::mem::replace(&mut self.inside.is_this_explained, true) {
            return STAND_IN;
        }
        self.refuse(span_of(this), "`this` is not allowed", self.for_this())
    }

    /// Checks whether a refused function calls itself. Such functions are not in the call graph, so only direct
    /// recursion is found.
    pub(super) fn check_own_call(&mut self, name: &str, role: Role, call: &ast::CallExpr) {
        if self.inside.is_function() && self.inside.name == Some(name) && self.inside.role == role {
            self.faults.push(call_graph::calls_itself(name, "", span_of(call)));
        }
    }

    /// Refuses three kinds of assignment: one to a `prototype` and, at the top level, one to a property of a function,
    /// and one that stores a function in a property. Returns whether the assignment was one of these.
    pub(super) fn refuse_definition(&mut self, assignment: &'a ast::AssignExpr) -> bool {
        let (Some(target), value) = (Target::of(assignment), &*assignment.right) else { return false };
        let (title, name) = match target {
            Target::Prototype(_) => ("a `prototype` is not allowed", None),
            Target::Shared(_, name) => ("a `prototype` is not allowed", Some(name)),
            Target::Static(..) if !self.scopes.is_outermost() => return false,
            Target::Static(_, name) if parts_of(value).is_some() => {
                ("a function cannot be stored in a property", Some(name))
            }
            Target::Static(owner, _)
                if matches!(self.scopes.find(owner).map(|it| it.binding), Some(Binding::Function(_))) =>
            {
                ("a function cannot have properties", None)
            }
            Target::Static(..) => return false,
        };
        self.refuse(span_of(&assignment.left), title, self.for_target(target, value));
        // Any other value that is assigned to a `prototype` only names functions. Mending the assignment removes it.
        let goes_away = matches!(target, Target::Prototype(_)) && !value.is_object();
        if !goes_away && !value.as_ident().is_some_and(|name| self.is_function(name)) {
            self.look_inside_value(value, name, Role::Method);
        }
        true
    }

    pub(super) fn refuse_stray_statement(&mut self, statement: &'a ast::Stmt) {
        const TITLE: &str = "the top level holds only `const`, `let` and `function`";
        match statement.as_expr().map(|statement| statement.expr.unwrap_parens()) {
            Some(ast::Expr::Lit(_)) => {
                self.refuse(span_of(statement), TITLE, "remove it");
                return;
            }
            Some(ast::Expr::Assign(assignment)) if self.refuse_definition(assignment) => return,
            _ => {}
        }
        self.stray = Some(Stray::default());
        self.scopes.enter();
        self.statement(statement, &mut vec![]);
        self.scopes.leave();
        let assigned = self.stray.take().and_then(|stray| stray.assigned);
        self.refuse(span_of(statement), TITLE, self.for_stray_statement(assigned));
    }
}

/// A refused statement at the top level, while it is lowered.
#[derive(Default)]
pub(super) struct Stray<'a> {
    /// A top-level name that it assigns to, which the statement's own help deals with.
    pub assigned: Option<&'a str>,
}
