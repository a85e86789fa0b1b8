//! Infers statements.

use super::conditions::Fork;
use super::walker::Walker;
use crate::ir::{self, StatementKind};
use crate::typed::Statement;
use crate::types::ByTruth;

impl Walker<'_, '_> {
    pub fn block(&mut self, block: &[ir::Statement]) -> Vec<Statement> {
        let mut typed = Vec::new();
        for statement in block {
            if !self.flow.is_reached() {
                break;
            }
            typed.extend([Statement::Line(statement.line), Statement::Spend(1)]);
            self.statement(statement, &mut typed);
        }
        typed
    }

    pub fn statement(&mut self, statement: &ir::Statement, typed: &mut Vec<Statement>) {
        match &statement.kind {
            StatementKind::Let(bindings) => {
                for (local, value) in bindings {
                    let value = self.expression(value);
                    if value.ty.is_never() {
                        return typed.push(Statement::Evaluate(value));
                    }
                    self.declare(*local, value.ty.clone());
                    typed.push(Statement::Let(*local, value));
                }
            }
            StatementKind::Evaluate(expression) => {
                typed.push(Statement::Evaluate(self.expression(expression)))
            }
            StatementKind::If { test, then, otherwise } => self.branches(test, then, otherwise, typed),
            StatementKind::ForOf { item, array, body } => {
                typed.push(self.for_of(statement, *item, array, body))
            }
            StatementKind::ForRange { item, arguments, line, body } => {
                typed.push(self.for_range(statement, *item, arguments, *line, body));
            }
            StatementKind::Loop { start, test, update, body } => {
                if let Some(start) = start {
                    self.statement(start, typed);
                }
                if self.flow.is_reached() {
                    typed.push(self.while_loop(statement, test.as_ref(), update.as_ref(), body));
                }
            }
            StatementKind::Break => {
                self.exits.breaks =
                    std::mem::take(&mut self.exits.breaks).join(std::mem::take(&mut self.flow));
                typed.push(Statement::Break);
            }
            StatementKind::Continue => {
                self.exits.continues =
                    std::mem::take(&mut self.exits.continues).join(std::mem::take(&mut self.flow));
                typed.push(Statement::Continue);
            }
            StatementKind::Return(value) => {
                let Fork { value, truthy, falsy } = self.fork(value);
                self.give(&value.ty, ByTruth { truthy, falsy });
                typed.push(if value.ty.is_never() {
                    Statement::Evaluate(value)
                } else {
                    Statement::Return(value)
                });
            }
        }
    }

    fn branches(
        &mut self,
        test: &ir::Expression,
        then: &[ir::Statement],
        otherwise: &[ir::Statement],
        typed: &mut Vec<Statement>,
    ) {
        let Fork { value: test, truthy, falsy } = self.fork(test);
        let is_open = truthy.is_reached() && falsy.is_reached();
        self.flow = truthy;
        let then = self.block(then);
        let after_then = std::mem::replace(&mut self.flow, falsy);
        let otherwise = self.block(otherwise);
        self.flow = after_then.join(std::mem::take(&mut self.flow));
        if is_open {
            typed.push(Statement::If { test, then, otherwise });
        } else {
            typed.push(Statement::Evaluate(test));
            typed.extend(then.into_iter().chain(otherwise));
        }
    }
}
