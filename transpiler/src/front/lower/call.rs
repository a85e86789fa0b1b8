//! Lowers calls of the game's functions, of built-ins and of methods.

use super::inside::Role;
use super::scope::Binding;
use super::{Lowerer, STAND_IN};
use crate::api::{Builtin, Method, Standing};
use crate::front::api_flow::Usage;
use crate::front::call_graph::CallSite;
use crate::front::parse::span_of;
use crate::front::reliance::{Ground, Reliance};
use crate::ir::{Expression, ExpressionKind, FunctionId, LocalId};
use swc_ecma_ast as ast;

impl<'a> Lowerer<'a> {
    pub(super) fn call(&mut self, call: &'a ast::CallExpr) -> ExpressionKind {
        self.check_count(&call.args);
        // A call of `super` is not reported, because the help for its class already covers it.
        if call.callee.is_super_() && self.inside.is_function() {
            return self.check_arguments(&call.args);
        }
        let ast::Callee::Expr(callee) = &call.callee else {
            return self.refuse(
                span_of(&call.callee),
                "`import` is not allowed",
                "keep the whole game in this one file",
            );
        };
        if let Some(test_call) = self.test_call(callee.unwrap_parens(), call) {
            return test_call;
        }
        if self.current.index == self.arities.len() {
            let help = "write the value out, or compute it in `setup` and keep it in `g.state`";
            self.extension(span_of(callee), "a call at the top level", help);
        }
        match callee.unwrap_parens() {
            ast::Expr::Ident(name) if self.is_foreign(callee.unwrap_parens()) => {
                self.refuse_global(name, None, Some(&call.args));
                self.check_arguments(&call.args)
            }
            ast::Expr::Ident(name) => self.named_call(name, call),
            ast::Expr::Member(ast::MemberExpr { obj, prop: ast::MemberProp::Ident(name), .. }) => {
                self.method_call(obj, name, call)
            }
            other => {
                let faults = self.faults.len();
                self.expression(other);
                if self.faults.len() == faults {
                    let help = "call a function by its name, and choose between functions with `if`; \
                                a line that starts with `(` needs a `;` before it";
                    self.refuse(span_of(other), "a computed value cannot be called", help);
                }
                self.check_arguments(&call.args)
            }
        }
    }

    /// Lowers `console.log(...)`, which must be a whole statement. Gives `None` for any other statement.
    pub(super) fn log_call(&mut self, statement: &'a ast::Expr) -> Option<Expression> {
        let call = statement.unwrap_parens().as_call()?;
        let callee = call.callee.as_expr()?.unwrap_parens().as_member()?;
        if !callee.obj.is_ident_ref_to("console")
            || !callee.prop.is_ident_with("log")
            || !self.is_foreign(&callee.obj)
        {
            return None;
        }
        self.extension(
            span_of(callee),
            "`console.log`",
            "remove the statement, but keep any argument that changes something",
        );
        let arguments = self.nested(1, call, |this| this.arguments(call, "passed to `console.log`"));
        Some(self.written(call, ExpressionKind::Builtin(Builtin::Log, arguments.unwrap_or_default())))
    }

    fn named_call(&mut self, identifier: &'a ast::Ident, call: &'a ast::CallExpr) -> ExpressionKind {
        let name = identifier.sym.as_str();
        if let (None, Some(builtin)) = (self.scopes.find(name), Builtin::named(name)) {
            return self.builtin_call(builtin, call);
        }
        match self.resolve(identifier, None) {
            Binding::Function(callee) => return self.function_call(callee, call),
            Binding::Refused => self.check_own_call(name, Role::Function, call),
            Binding::Global(_) | Binding::Let(_) | Binding::Const(_) => {
                let help = match Builtin::named(name) {
                    Some(_) => "it hides the built-in function: give the variable another name",
                    None => "call a top-level function by its own name",
                };
                self.refuse(
                    span_of(identifier),
                    format!("`{name}` is a variable, and cannot be called"),
                    help,
                );
            }
        }
        self.check_arguments(&call.args)
    }

    fn function_call(&mut self, callee: FunctionId, call: &'a ast::CallExpr) -> ExpressionKind {
        self.current.calls.sites.push(CallSite { callee, span: span_of(call), depth: self.current.depth });
        self.refuse_spread(&call.args, |this| this.for_spread_in_call(call));
        let mut arguments = vec![];
        for (index, argument) in call.args.iter().enumerate() {
            let value = self.expression(&argument.expr);
            if index < self.arities[callee.0] {
                self.flow.copy(self.function_id(), &value, (callee, LocalId(index)));
            }
            arguments.push(value);
        }
        ExpressionKind::Call(callee, arguments)
    }

    fn builtin_call(&mut self, builtin: Builtin, call: &'a ast::CallExpr) -> ExpressionKind {
        let (name, count, span) = (builtin.name(), call.args.len(), span_of(call));
        match builtin.standing(count) {
            Standing::Confirmed | Standing::Assumed => {}
            Standing::Named => {
                self.reliances.push(Reliance {
                    span,
                    ground: Ground::OurSignature,
                    what: format!("`{name}`"),
                    help: String::new(),
                });
            }
            Standing::Ours => {
                let help = self.portable_builtin(builtin, &call.args);
                let what = format!("`{name}` with {count} argument{}", if count == 1 { "" } else { "s" });
                self.reliances.push(Reliance { span, ground: Ground::OurApi, what, help });
            }
        }
        ExpressionKind::Builtin(builtin, self.arguments(call, "passed to a built-in function"))
    }

    fn method_call(
        &mut self,
        target: &'a ast::Expr,
        name: &'a ast::IdentName,
        call: &'a ast::CallExpr,
    ) -> ExpressionKind {
        if let Some(global) = target.as_ident().filter(|_| self.is_foreign(target)) {
            self.refuse_global(global, Some(&name.sym), Some(&call.args));
            return self.check_arguments(&call.args);
        }
        let unknown = self.for_refused_method(target, &name.sym, call);
        let receiver = match unknown.is_some() && self.names_function(target, &name.sym) {
            true => self.written(target, STAND_IN),
            false => self.expression(target),
        };
        if !self.check_key(&name.sym, span_of(name)) {
            return self.check_arguments(&call.args);
        }
        let first = call.args.first().map(|first| first.expr.unwrap_parens());
        let first_is_string = matches!(first, Some(ast::Expr::Lit(ast::Lit::Str(_)) | ast::Expr::Tpl(_)));
        let usage =
            Usage::Call { name: name.sym.to_string(), arguments: call.args.len(), first_is_string, unknown };
        self.record(&receiver, span_of(target), usage, span_of(name));
        let Some(method) = Method::named(&name.sym) else { return self.check_arguments(&call.args) };
        if let Method::Array(method) = method {
            self.shrinking.note_array(target);
            if method.standing() == Standing::Ours {
                let help = |this: &Self| this.portable_method(method, target, &call.args);
                self.extension_with(span_of(name), format!("`{}`", method.name()), help);
            }
        }
        let arguments = self.arguments(call, "passed to a method");
        ExpressionKind::Method { receiver: Box::new(receiver), method, arguments }
    }

    pub(super) fn arguments(&mut self, call: &'a ast::CallExpr, used: &'static str) -> Vec<Expression> {
        self.refuse_spread(&call.args, |this| this.for_spread_in_call(call));
        call.args.iter().map(|argument| self.value(&argument.expr, used)).collect()
    }

    /// Looks for faults in the arguments of a refused call. A callback is not a fault of its own, because mending the
    /// call removes it.
    pub(super) fn check_arguments(&mut self, arguments: &'a [ast::ExprOrSpread]) -> ExpressionKind {
        for argument in arguments {
            match argument.expr.unwrap_parens() {
                ast::Expr::Arrow(_) | ast::Expr::Fn(_) => {
                    self.look_inside_value(&argument.expr, None, Role::Callback)
                }
                ast::Expr::Ident(name) if Builtin::named(&name.sym).is_some() => {}
                ast::Expr::Ident(name) => _ = self.resolve(name, None),
                other => _ = self.expression(other),
            }
        }
        STAND_IN
    }
}
