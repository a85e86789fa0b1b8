//! Words the refusal of each construct outside the allow-list, and looks for more faults inside it.

use super::statement::keyword;
use super::{Lowerer, STAND_IN};
use crate::front::advice::{self, TEST_FOR_MISSING};
use crate::front::parse::span_of;
use crate::ir::ExpressionKind;
use crate::source::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::{AssignOp, BinaryOp};

pub(super) const WAIT_IN_STATE: &str = "remove it; to wait, count ticks in `g.state`";
const PLAIN_OBJECTS: &str = "write a function that returns an object literal, and functions that take it";
const TOP_LEVEL_FUNCTION: &str =
    "declare `function name(...) { ... }` at the top level, and pass it what it needs";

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
                ("switch", "write `if (x === 1) { ... } else if (x === 2) { ... }`")
            }
            ast::Stmt::DoWhile(repeat) => {
                self.body(&repeat.body);
                self.expression(&repeat.test);
                ("do", "write `for (const i of range(0, limit)) { ...; if (!(condition)) { break; } }`")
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
                ("try", "an error always stops the match: test with `if` beforehand")
            }
            ast::Stmt::Throw(_) => ("throw", "return a value that says what went wrong, such as `null`"),
            ast::Stmt::With(_) => ("with", "write the object's name before each property"),
            ast::Stmt::Debugger(_) => ("debugger", "remove it"),
            ast::Stmt::Decl(ast::Decl::Class(_)) => ("class", PLAIN_OBJECTS),
            ast::Stmt::ForIn(each) => return self.refuse_for_in(each),
            ast::Stmt::Labeled(labelled) => {
                let help = "to leave nested loops, move them into a function and `return`, or set a flag";
                self.refuse(span_of(&labelled.label), "labels are not allowed", help);
                self.body(&labelled.body);
                return;
            }
            ast::Stmt::Decl(ast::Decl::Fn(declaration)) => {
                let heading = span_of(statement).start..span_of(&declaration.ident).end;
                let help = "move it to the top level, and pass it the variables that it needs";
                self.refuse(heading, "a function cannot be declared inside a function", help);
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
        let help = format!("write `for (const key of keys({}))`", self.quote(&each.right, "o"));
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
            self.refuse(keyword(declaration, "var"), "`var` is not allowed", "write `let` or `const`");
        }
    }

    pub(super) fn refuse_pattern(&mut self, pattern: &ast::Pat) {
        let (title, help) = match pattern {
            ast::Pat::Assign(_) => ("default parameters are not allowed", "pass the value in every call"),
            ast::Pat::Rest(_) => ("rest parameters are not allowed", "take one parameter, and pass an array"),
            ast::Pat::Array(_) => {
                ("destructuring is not allowed", "read each item: `const first = list[0];`")
            }
            _ => ("destructuring is not allowed", "read each property: `const x = o.x;`"),
        };
        self.refuse(span_of(pattern), title, help);
    }

    pub(super) fn refuse_spread(&mut self, item: &ast::ExprOrSpread, help: &str) {
        if item.spread.is_some() {
            self.refuse(span_of(item), "spread is not allowed", help);
        }
    }

    pub(super) fn refuse_unknown(&mut self, span: Span) -> ExpressionKind {
        self.refuse(
            span,
            "this is not part of the game language",
            "write it with functions, loops and plain values",
        )
    }

    pub(super) fn refuse_expression(&mut self, expression: &'a ast::Expr) -> ExpressionKind {
        let (title, help) = match expression {
            ast::Expr::Arrow(_) => ("arrow functions are not allowed", TOP_LEVEL_FUNCTION),
            ast::Expr::Fn(_) => ("function expressions are not allowed", TOP_LEVEL_FUNCTION),
            ast::Expr::Class(_) => ("`class` is not allowed", PLAIN_OBJECTS),
            ast::Expr::This(_) => ("`this` is not allowed", "pass the object as a parameter"),
            ast::Expr::Await(_) => ("`await` is not allowed", WAIT_IN_STATE),
            ast::Expr::Yield(_) => ("`yield` is not allowed", "push the value to an array, and return that"),
            ast::Expr::TaggedTpl(_) => ("tagged templates are not allowed", "call the function with `(...)`"),
            ast::Expr::New(new) => {
                self.check_arguments(new.args.as_deref().unwrap_or_default());
                let advice = new.callee.as_ident().and_then(|class| advice::for_global(&class.sym, None));
                return self.refuse(
                    span_of(new),
                    "`new` is not allowed",
                    advice.unwrap_or(PLAIN_OBJECTS.into()),
                );
            }
            ast::Expr::Seq(sequence) => {
                sequence.exprs.iter().for_each(|part| _ = self.expression(part));
                ("the comma operator is not allowed", "write a statement for each part")
            }
            ast::Expr::OptChain(_) => ("`?.` is not allowed", "test each step first, as in `o && o.key`"),
            _ => return self.refuse_unknown(span_of(expression)),
        };
        self.refuse(span_of(expression), title, help)
    }

    pub(super) fn refuse_unary(&mut self, unary: &'a ast::UnaryExpr, sign: Span) -> ExpressionKind {
        // `typeof name` is the usual test for a name that does not exist.
        if !unary.arg.is_ident() {
            self.expression(&unary.arg);
        }
        let help = match unary.op {
            ast::UnaryOp::Delete => {
                "a key cannot be removed: set it to `null`, or build a new object without it"
            }
            ast::UnaryOp::Void => "write `null` for no value",
            _ => TEST_FOR_MISSING,
        };
        self.refuse(sign, format!("`{}` is not allowed", unary.op), help)
    }

    pub(super) fn refuse_binary(&mut self, binary: &'a ast::BinExpr, sign: Span) -> ExpressionKind {
        self.expression(&binary.left);
        if binary.op != BinaryOp::InstanceOf {
            self.expression(&binary.right);
        }
        let left = self.quote(binary.left.unwrap_parens(), "a");
        let right = self.quote(binary.right.unwrap_parens(), "b");
        let help = match binary.op {
            BinaryOp::Mod => {
                let help = format!("write `div({left}, {right})`, which rounds toward zero");
                return self.refuse(sign, "`/` is not allowed, because there are no fractions", help);
            }
            BinaryOp::EqEq | BinaryOp::NotEq
                if [left, right].iter().any(|it| ["null", "undefined"].contains(it)) =>
            {
                format!("write `{}= null`; for a key that may be missing, use `has(o, \"key\")`", binary.op)
            }
            BinaryOp::EqEq | BinaryOp::NotEq => format!("write `{}=`", binary.op),
            BinaryOp::NullishCoalescing => TEST_FOR_MISSING.into(),
            BinaryOp::In => format!("write `has({right}, {left})`"),
            BinaryOp::InstanceOf => "give the object a field such as `kind`, and compare that".into(),
            _ => "multiply: `x * x`, or in a loop".into(),
        };
        self.refuse(sign, format!("`{}` is not allowed", binary.op), help)
    }

    pub(super) fn refuse_assignment(
        &mut self,
        assignment: &'a ast::AssignExpr,
        sign: Span,
    ) -> ExpressionKind {
        self.expression(&assignment.right);
        let (target, value) = (self.quote(&assignment.left, "x"), self.quote(&assignment.right, "y"));
        let help = match assignment.op {
            AssignOp::ModAssign => {
                let help = format!("write `{target} = div({target}, {value})`, which rounds toward zero");
                self.refuse(sign, "`/=` is not allowed, because there are no fractions", help);
                return STAND_IN;
            }
            AssignOp::AndAssign => format!("write `if ({target}) {{ {target} = {value}; }}`"),
            AssignOp::OrAssign => format!("write `if (!{target}) {{ {target} = {value}; }}`"),
            AssignOp::NullishAssign => TEST_FOR_MISSING.into(),
            _ => format!("multiply: `{target} = {target} * {target}`, or in a loop"),
        };
        self.refuse(sign, format!("`{}` is not allowed", assignment.op), help)
    }
}
