//! Lowers statements.

use super::inside::Role;
use super::scope::Binding;
use super::{Lowerer, STAND_IN};
use crate::api::Builtin;
use crate::front::parse::span_of;
use crate::ir::{Expression, ExpressionKind, Literal, LocalId, Statement, StatementKind};
use crate::source::Span;
use swc_common::Spanned;
use swc_ecma_ast as ast;

/// The keyword that `node` starts with.
pub(super) fn keyword(node: &impl Spanned, word: &str) -> Span {
    let start = span_of(node).start;
    start..start + word.len()
}

impl<'a> Lowerer<'a> {
    /// Lowers a block's statements in the scope that is open.
    pub(super) fn statements(&mut self, statements: &'a [ast::Stmt], into: &mut Vec<Statement>) {
        statements.iter().for_each(|statement| self.hoist(statement));
        for statement in statements {
            match self.redeclaration(statement) {
                Some(kind) => into.push(Statement { line: self.line(statement), kind }),
                None => self.statement(statement, into),
            }
        }
    }

    pub(super) fn block(&mut self, statements: &'a [ast::Stmt], into: &mut Vec<Statement>) {
        self.scopes.enter();
        self.statements(statements, into);
        self.scopes.leave();
    }

    /// Treats `x = value;` as the declaration of a new variable, if it is directly in the block that declares `x`. The
    /// old value can never be read again there. Without this, every use of `g` after `g = g.state;` would count as a
    /// use of the API.
    fn redeclaration(&mut self, statement: &'a ast::Stmt) -> Option<StatementKind> {
        let assignment = statement.as_expr()?.expr.as_assign().filter(|it| it.op == ast::AssignOp::Assign)?;
        let identifier = &assignment.left.as_ident()?.id;
        let name = identifier.sym.as_str();
        let declared = self.scopes.find_in_innermost(name)?;
        if !declared.is_ready || !matches!(declared.binding, Binding::Let(_)) {
            return None;
        }
        self.check_name(identifier);
        self.check_written_name(identifier);
        let value = self.nested(1, statement, |this| this.expression(&assignment.right))?;
        let local = self.new_local(name);
        self.scopes.find_in_innermost(name)?.binding = Binding::Let(local);
        self.flow.copy(self.function_id(), &value, (self.function_id(), local));
        Some(StatementKind::Let(vec![(local, value)]))
    }

    /// The body of an `if` or a loop.
    pub(super) fn body(&mut self, statement: &'a ast::Stmt) -> Vec<Statement> {
        let mut lowered = vec![];
        match statement {
            ast::Stmt::Block(block) => self.block(&block.stmts, &mut lowered),
            ast::Stmt::Decl(declaration) => {
                if declaration.as_var().is_some_and(|variables| variables.kind != ast::VarDeclKind::Var) {
                    self.refuse(
                        span_of(statement),
                        "a declaration needs a block here",
                        "put `{ }` around it",
                    );
                }
                self.block(std::slice::from_ref(statement), &mut lowered);
            }
            _ => self.statement(statement, &mut lowered),
        }
        lowered
    }

    pub(super) fn statement(&mut self, statement: &'a ast::Stmt, into: &mut Vec<Statement>) {
        let kind = self.nested(1, statement, |this| this.statement_kind(statement, into)).flatten();
        into.extend(kind.map(|kind| Statement { line: self.line(statement), kind }));
    }

    fn statement_kind(
        &mut self,
        statement: &'a ast::Stmt,
        into: &mut Vec<Statement>,
    ) -> Option<StatementKind> {
        Some(match statement {
            ast::Stmt::Empty(_) => return None,
            ast::Stmt::Block(block) => {
                self.block(&block.stmts, into);
                return None;
            }
            ast::Stmt::Decl(ast::Decl::Var(declaration)) => self.declaration(declaration),
            ast::Stmt::Expr(statement) => StatementKind::Evaluate(
                self.log_call(&statement.expr).unwrap_or_else(|| self.effect(&statement.expr)),
            ),
            ast::Stmt::If(branch) => StatementKind::If {
                test: self.expression(&branch.test),
                then: self.body(&branch.cons),
                otherwise: branch.alt.as_ref().map(|otherwise| self.body(otherwise)).unwrap_or_default(),
            },
            ast::Stmt::ForOf(each) => self.for_of(each),
            ast::Stmt::For(repeat) => self.for_loop(repeat),
            ast::Stmt::While(repeat) => {
                self.extension_with(keyword(repeat, "while"), "`while`", |this| {
                    this.portable_while(Some(&repeat.test), "")
                });
                let test = Some(self.expression(&repeat.test));
                StatementKind::Loop { start: None, test, update: None, body: self.body(&repeat.body) }
            }
            // The label can be ignored: we refuse a label where it is declared, and the parser refuses an undeclared
            // one.
            ast::Stmt::Break(_) => StatementKind::Break,
            ast::Stmt::Continue(_) => StatementKind::Continue,
            ast::Stmt::Return(exit) => StatementKind::Return(match &exit.arg {
                Some(value) => self.value(value, "returned"),
                None => Expression::implied(self.line(exit), ExpressionKind::Literal(Literal::Missing)),
            }),
            _ => {
                self.refuse_statement(statement);
                return None;
            }
        })
    }

    fn declaration(&mut self, declaration: &'a ast::VarDecl) -> StatementKind {
        self.refuse_var(declaration);
        let mut variables = vec![];
        for declarator in &declaration.decls {
            let value = match &declarator.init {
                Some(value) => {
                    let name = declarator.name.as_ident().map(|name| name.id.sym.as_str());
                    self.shrinking.note_value(name, value);
                    self.named_value(value, (name, Role::Function), |this| this.expression(value))
                }
                None => Expression::implied(self.line(declarator), ExpressionKind::Literal(Literal::Missing)),
            };
            if let Some(local) = self.initialise(&declarator.name) {
                self.flow.copy(self.function_id(), &value, (self.function_id(), local));
                variables.push((local, value));
            }
        }
        StatementKind::Let(variables)
    }

    fn for_loop(&mut self, repeat: &'a ast::ForStmt) -> StatementKind {
        self.extension_with(keyword(repeat, "for"), "`for (;;)`", |this| this.portable_for(repeat));
        self.scopes.enter();
        let start = repeat.init.as_ref().map(|start| {
            let kind = match start {
                ast::VarDeclOrExpr::VarDecl(declaration) => {
                    self.hoist_variables(declaration);
                    self.declaration(declaration)
                }
                ast::VarDeclOrExpr::Expr(expression) => StatementKind::Evaluate(self.effect(expression)),
            };
            Box::new(Statement { line: self.line(start), kind })
        });
        // The parser accepts a `for` without its second `;`, so that is checked here.
        if let Some(after) = repeat.test.as_ref().map(|test| self.operator_after(span_of(test), ";"))
            && self.code.get(after.clone()) != Some(";")
        {
            self.refuse(after, "syntax error: a `for` loop needs two `;`", "write `for (start; test; step)`");
        }
        let test = repeat.test.as_ref().map(|test| self.expression(test));
        let update = repeat.update.as_ref().map(|update| self.effect(update));
        let body = self.body(&repeat.body);
        self.scopes.leave();
        StatementKind::Loop { start, test, update, body }
    }

    fn for_of(&mut self, each: &'a ast::ForOfStmt) -> StatementKind {
        self.scopes.enter();
        // The loop's variable already hides an outer one in the array's expression.
        if let ast::ForHead::VarDecl(declaration) = &each.left {
            self.hoist_variables(declaration);
        }
        self.shrinking.note_array(&each.right);
        let array = self.value(&each.right, "looped over");
        let item = self.loop_variable(each);
        let body = self.body(&each.body);
        self.scopes.leave();
        match (item, array.kind) {
            (None, _) => StatementKind::Evaluate(Expression::implied(array.line, STAND_IN)),
            (Some(item), ExpressionKind::Builtin(Builtin::Range, arguments)) => {
                StatementKind::ForRange { item, arguments, line: array.line, body }
            }
            (Some(item), kind) => StatementKind::ForOf { item, array: Expression { kind, ..array }, body },
        }
    }

    fn loop_variable(&mut self, each: &'a ast::ForOfStmt) -> Option<LocalId> {
        let head = &each.left;
        if let ast::ForHead::VarDecl(declaration) = head {
            self.refuse_var(declaration);
            return self.initialise(&declaration.decls.first()?.name);
        }
        self.refuse(span_of(head), "a `for...of` loop must declare its variable", self.for_for_of(each));
        if let ast::ForHead::Pat(pattern) = head {
            self.declare_refused(pattern);
        }
        None
    }
}
