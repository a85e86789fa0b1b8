//! Writes the refusal of each construct outside the allow-list, and looks for more faults inside it.

use super::Lowerer;
use super::inside::Role;
use super::statement::keyword;
use crate::api::Method;
use crate::diagnostics::Fault;
use crate::front::parse::span_of;
use crate::ir::ExpressionKind;
use crate::source::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::{AssignOp, BinaryOp};

pub(super) const WAIT_IN_STATE: &str = "remove it; to wait, count ticks in `g.state`";
const NO_FRACTIONS: &str = ", because there are no fractions";

impl<'a> Lowerer<'a> {
    pub(super) fn refuse_statement(&mut self, statement: &'a ast::Stmt) {
        let (word, help) = match statement {
            ast::Stmt::Switch(switch) => {
                self.expression(&switch.discriminant);
                self.scopes.enter();
                switch.cases.iter().flat_map(|case| &case.cons).for_each(|inner| self.hoist(inner));
                for case in &switch.cases {
                    case.test.iter().for_each(|test| _ = self.expression(test));
                    case.cons.iter().for_each(|inner| self.statement(inner, &mut vec![]));
                }
                self.scopes.leave();
                ("switch", self.for_switch(switch))
            }
            ast::Stmt::DoWhile(repeat) => {
                self.body(&repeat.body);
                self.expression(&repeat.test);
                ("do", self.for_do(repeat))
            }
            ast::Stmt::Try(attempt) => {
                self.block(&attempt.block.stmts, &mut vec![]);
                if let Some(handler) = &attempt.handler {
                    self.scopes.enter();
                    handler.param.iter().for_each(|error| self.declare_refused(error));
                    self.block(&handler.body.stmts, &mut vec![]);
                    self.scopes.leave();
                }
                attempt.finalizer.iter().for_each(|last| self.block(&last.stmts, &mut vec![]));
                ("try", "an error always stops the match: test with `if` beforehand".into())
            }
            ast::Stmt::Throw(_) => (
                "throw",
                "return a value that says what went wrong, such as `null`, and test for it in each caller"
                    .into(),
            ),
            ast::Stmt::With(_) => ("with", "write the object's name before each property".into()),
            ast::Stmt::Debugger(_) => ("debugger", "remove it".into()),
            ast::Stmt::Decl(ast::Decl::Class(declaration)) => {
                self.look_inside_class(&declaration.class);
                ("class", self.for_class(&declaration.ident.sym, &declaration.class))
            }
            ast::Stmt::ForIn(each) => return self.refuse_for_in(each),
            ast::Stmt::Labeled(labelled) => {
                let help = "to leave nested loops, move them into a function and `return`, or set a flag";
                self.refuse(span_of(&labelled.label), "labels are not allowed", help);
                self.body(&labelled.body);
                return;
            }
            ast::Stmt::Decl(ast::Decl::Fn(declaration)) => {
                let heading = span_of(statement).start..span_of(&declaration.ident).end;
                let help = format!("move it to the top level. {}", Self::PASS_VARIABLES);
                self.refuse(heading, "a function cannot be declared inside a function", help);
                self.look_inside_function(
                    &declaration.function,
                    Some(&declaration.ident.sym),
                    Role::Function,
                );
                return;
            }
            _ => {
                self.refuse_unknown(span_of(statement));
                return;
            }
        };
        self.refuse(keyword(statement, word), format!("`{word}` is not allowed"), help);
    }

    fn refuse_for_in(&mut self, each: &'a ast::ForInStmt) {
        let help = self.for_for_in(each);
        self.refuse(span_of(each).start..span_of(&each.right).end + 1, "`for...in` is not allowed", help);
        self.expression(&each.right);
        self.scopes.enter();
        match &each.left {
            ast::ForHead::VarDecl(head) => head.decls.iter().for_each(|key| self.declare_refused(&key.name)),
            ast::ForHead::Pat(key) => self.declare_refused(key),
            ast::ForHead::UsingDecl(_) => {}
        }
        self.body(&each.body);
        self.scopes.leave();
    }

    pub(super) fn refuse_var(&mut self, declaration: &ast::VarDecl) {
        if declaration.kind == ast::VarDeclKind::Var {
            let help = "write `let`. Its variable starts afresh each time, and ends with its block. If it \
                        is used outside the block, declared twice, or keeps a value between turns of a \
                        loop, declare it once, at the start of the function";
            self.refuse(keyword(declaration, "var"), "`var` is not allowed", help);
        }
    }

    pub(super) fn refuse_pattern(&mut self, pattern: &'a ast::Pat) {
        if let ast::Pat::Assign(parameter) = pattern {
            self.refuse(span_of(pattern), "default parameters are not allowed", self.for_default(parameter));
            self.expression(&parameter.right);
            return;
        }
        let (title, help) = match pattern {
            ast::Pat::Rest(_) => ("rest parameters are not allowed", "take one parameter, and pass an array"),
            ast::Pat::Array(_) => {
                ("destructuring is not allowed", "read each item: `const first = list[0];`")
            }
            _ => ("destructuring is not allowed", "read each property: `const x = o.x;`"),
        };
        self.refuse(span_of(pattern), title, help);
    }

    /// Only the first spread of a list is a fault, since its help covers the whole list.
    pub(super) fn refuse_spread(
        &mut self,
        items: impl IntoIterator<Item = &'a ast::ExprOrSpread>,
        help: impl FnOnce(&Self) -> String,
    ) {
        if let Some(item) = items.into_iter().find(|item| item.spread.is_some()) {
            self.refuse(span_of(item), "spread is not allowed", help(self));
        }
    }

    pub(super) fn refuse_property(&mut self, property: &'a ast::Prop) {
        let (title, key, function) = match property {
            ast::Prop::Method(method) => ("methods are not allowed", &method.key, &method.function),
            ast::Prop::Getter(getter) => {
                ("getters and setters are not allowed", &getter.key, &getter.function)
            }
            ast::Prop::Setter(setter) => {
                ("getters and setters are not allowed", &setter.key, &setter.function)
            }
            _ => {
                self.refuse(span_of(property), "a property cannot be written with `=`", "write `key: value`");
                return;
            }
        };
        let parameters: Vec<_> = function.params.iter().map(|parameter| &parameter.pat).collect();
        let help = match key.as_ident().filter(|_| property.is_method()) {
            Some(name) => self.for_definition(None, &name.sym, &parameters),
            None => "write a top-level function that takes the object as `self`, in place of `this`, and \
                     call that wherever the property is used"
                .into(),
        };
        self.refuse(span_of(property), title, help);
        self.look_inside_method(key, function);
    }

    /// Refuses a global of JavaScript's. `member` is what is read from it, and `arguments` are given if that
    /// is called.
    pub(super) fn refuse_global(
        &mut self,
        global: &'a ast::Ident,
        member: Option<&str>,
        arguments: Option<&[ast::ExprOrSpread]>,
    ) {
        let (name, span) = (global.sym.as_str(), span_of(global));
        let help = self.covering(|this, covered| this.for_global((name, member), arguments, covered));
        self.stand_ins.push(span.start);
        self.undeclared.push((name, Fault::new(span, format!("`{name}` is not available in a game"), help)));
    }

    /// The help for a call that is a fault unless its receiver is `g` or `m`.
    pub(super) fn for_refused_method(
        &mut self,
        receiver: &ast::Expr,
        name: &str,
        call: &ast::CallExpr,
    ) -> Option<String> {
        let owner = receiver.as_ident().map(|owner| owner.sym.as_str());
        let is_refused = match Method::named(name) {
            None => true,
            _ if self.is_static(receiver, name) => true,
            Some(Method::Array(_)) => false,
            // `g` is not tracked into refused functions, so in those, only its name distinguishes it from the game's
            // own objects.
            Some(_) => self.own_methods.is_shared(name) && !matches!(owner, Some("g" | "m")),
        };
        if receiver.is_this() {
            self.check_own_call(name, Role::Method, call);
        }
        is_refused
            .then(|| self.covering(|this, covered| this.for_method((receiver, name), &call.args, covered)))
    }

    /// Whether the receiver only says which function is meant, as in `Deck.make()` or `Math.max.apply(...)`.
    pub(super) fn names_function(&self, receiver: &ast::Expr, method: &str) -> bool {
        let mut root = receiver;
        while let Some(member) = root.as_member().filter(|member| member.prop.is_ident()) {
            root = &member.obj;
        }
        let is_static = self.is_static(receiver, method);
        let is_indirect = matches!(method, "call" | "apply" | "bind");
        is_static
            || (is_indirect
                && root.as_ident().is_some_and(|name| self.is_function(name) || self.is_foreign(root)))
    }

    /// Writes a help that may mend other faults too. Those faults are then not reported.
    fn covering(&mut self, help: impl FnOnce(&Self, &mut Vec<Span>) -> String) -> String {
        let mut covered = std::mem::take(&mut self.covered);
        let help = help(self, &mut covered);
        self.covered = covered;
        help
    }

    pub(super) fn refuse_unknown(&mut self, span: Span) -> ExpressionKind {
        self.refuse(
            span,
            "this is not part of the game language",
            "write it with functions, loops and plain values",
        )
    }

    pub(super) fn refuse_expression(&mut self, expression: &'a ast::Expr) -> ExpressionKind {
        let (title, help): (_, String) = match expression {
            ast::Expr::Arrow(_) | ast::Expr::Fn(_) => {
                return self.refuse_function(expression, None, Role::Function);
            }
            ast::Expr::This(this) => return self.refuse_this(this),
            ast::Expr::Class(class) => {
                self.look_inside_class(&class.class);
                let name = class.ident.as_ref().map_or("Name", |name| &name.sym);
                ("`class` is not allowed", self.for_class(name, &class.class))
            }
            ast::Expr::SuperProp(_) => (
                "`super` is not allowed",
                "call the top-level function that the other kind's method becomes".into(),
            ),
            ast::Expr::Await(_) => ("`await` is not allowed", WAIT_IN_STATE.into()),
            ast::Expr::Yield(_) => {
                ("`yield` is not allowed", "push the value to an array, and return that".into())
            }
            ast::Expr::TaggedTpl(_) => {
                ("tagged templates are not allowed", "call the function with `(...)`".into())
            }
            ast::Expr::New(new) => {
                let arguments = new.args.as_deref().unwrap_or_default();
                self.check_arguments(arguments);
                let help = match new.callee.as_ident().filter(|_| self.is_foreign(&new.callee)) {
                    Some(class) => self.covering(|this, covered| {
                        this.for_global((&class.sym, None), Some(arguments), covered)
                    }),
                    None => self.for_new(new),
                };
                ("`new` is not allowed", help)
            }
            ast::Expr::Seq(sequence) => {
                sequence.exprs.iter().for_each(|part| _ = self.expression(part));
                ("the comma operator is not allowed", "write a statement for each part".into())
            }
            ast::Expr::OptChain(chain) => ("`?.` is not allowed", self.for_optional_chain(chain)),
            _ => return self.refuse_unknown(span_of(expression)),
        };
        self.refuse(span_of(expression), title, help)
    }

    pub(super) fn refuse_unary(&mut self, unary: &'a ast::UnaryExpr, sign: Span) -> ExpressionKind {
        self.check_operand(unary);
        self.refuse(sign, format!("`{}` is not allowed", unary.op), self.for_unary(unary))
    }

    /// Looks for faults in the operand. A bare name is not one, as `typeof name` is the usual test for an undeclared
    /// name.
    fn check_operand(&mut self, unary: &'a ast::UnaryExpr) {
        if !unary.arg.is_ident() {
            self.expression(&unary.arg);
        }
    }

    /// Refuses the `undefined` or the `typeof` at `place`, which is one side of a comparison.
    pub(super) fn refuse_missing_test(
        &mut self,
        binary: &'a ast::BinExpr,
        place: Span,
        help: String,
    ) -> ExpressionKind {
        let mut word = "undefined";
        for side in [binary.left.unwrap_parens(), binary.right.unwrap_parens()] {
            if span_of(side).start != place.start {
                self.expression(side);
            } else if let Some(unary) = side.as_unary() {
                self.check_operand(unary);
                word = "typeof";
            }
        }
        self.refuse(place, format!("`{word}` is not allowed"), help)
    }

    pub(super) fn refuse_binary(&mut self, binary: &'a ast::BinExpr, sign: Span) -> ExpressionKind {
        self.expression(&binary.left);
        if binary.op != BinaryOp::InstanceOf {
            self.expression(&binary.right);
        }
        let title = match binary.op {
            BinaryOp::Mod => format!("`/` is not allowed{NO_FRACTIONS}"),
            other => format!("`{other}` is not allowed"),
        };
        let help = self.covering(|this, covered| this.for_binary(binary, covered));
        self.refuse(sign, title, help)
    }

    pub(super) fn refuse_assignment(
        &mut self,
        assignment: &'a ast::AssignExpr,
        sign: Span,
    ) -> ExpressionKind {
        self.expression(&assignment.right);
        let title = match assignment.op {
            AssignOp::ModAssign => format!("`/=` is not allowed{NO_FRACTIONS}"),
            other => format!("`{other}` is not allowed"),
        };
        self.refuse(sign, title, self.for_assignment(assignment))
    }
}
