//! Assembles statements and loops.

use super::{Assembler, Label};
use crate::ir::{Line, LocalId, Statement, StatementKind};
use crate::machine::bytecode::{Op, Register};

impl<'ir> Assembler<'ir> {
    pub(super) fn block(&mut self, statements: &'ir [Statement]) {
        let outer = self.current.in_scope.len();
        for statement in statements {
            self.spend(statement.line);
            self.briefly(|this| this.statement(statement));
        }
        self.leave_scope(outer);
    }

    fn statement(&mut self, statement: &'ir Statement) {
        let line = statement.line;
        match &statement.kind {
            StatementKind::Let(variables) => {
                for (local, value) in variables {
                    self.store(value, self.local(*local));
                    self.declare(*local);
                }
            }
            StatementKind::Evaluate(expression) => self.effect(expression),
            StatementKind::If { test, then, otherwise } => {
                let (skip, end) = (self.new_label(), self.new_label());
                self.branch(test, false, skip);
                self.block(then);
                if !otherwise.is_empty() {
                    self.emit_jump(Op::Jump { address: end }, line);
                }
                self.place(skip, line);
                self.block(otherwise);
                self.place(end, line);
            }
            StatementKind::ForOf { item, array: written, body } => {
                let (state, array) = (self.temporaries(2), self.operand(written));
                self.emit(Op::StartArray { state, array }, written.line);
                self.name_operands(&[written], &[array]);
                self.for_each(*item, body, line, |item, address| Op::NextItem { state, item, address });
            }
            StatementKind::ForRange { item, arguments, line: call_line, body } => {
                let (state, written) = (self.temporaries(3), Vec::from_iter(arguments));
                self.paid_call(&written, *call_line, |arguments| Op::StartRange { state, arguments });
                self.for_each(*item, body, line, |item, address| Op::NextNumber { state, item, address });
            }
            StatementKind::Loop { start, test, update, body } => {
                let outer = self.current.in_scope.len();
                start.iter().for_each(|start| self.statement(start));
                let entry = self.new_label();
                self.repeat(entry, None, body, line, |this, again| {
                    update.iter().for_each(|update| this.effect(update));
                    this.place(entry, line);
                    match test {
                        Some(test) => this.branch(test, true, again),
                        None => this.emit_jump(Op::Jump { address: again }, line),
                    }
                });
                self.leave_scope(outer);
            }
            StatementKind::Break | StatementKind::Continue => {
                // The parser refuses either one outside a loop.
                let &(next, end) = self.current.loops.last().expect("a loop is open");
                let address = if matches!(statement.kind, StatementKind::Break) { end } else { next };
                self.emit_jump(Op::Jump { address }, line);
            }
            StatementKind::Return(value) => {
                let value = self.operand(value);
                self.emit_jump(Op::Return { value }, line);
            }
        }
    }

    fn for_each(
        &mut self,
        item: LocalId,
        body: &'ir [Statement],
        line: Line,
        next: impl FnOnce(Register, Label) -> Op,
    ) {
        let entry = self.new_label();
        self.repeat(entry, Some(item), body, line, |this, again| {
            this.place(entry, line);
            this.emit_jump(next(this.local(item), again), line);
        });
    }

    /// The test comes after the body, so that an iteration takes one jump. `go_on` assembles it: it places `entry`,
    /// and jumps to the label that it is given if there is another iteration.
    fn repeat(
        &mut self,
        entry: Label,
        item: Option<LocalId>,
        body: &'ir [Statement],
        line: Line,
        go_on: impl FnOnce(&mut Self, Label),
    ) {
        let (again, next, end) = (self.new_label(), self.new_label(), self.new_label());
        self.emit_jump(Op::Jump { address: entry }, line);
        self.place(again, line);
        let outer = self.current.in_scope.len();
        item.into_iter().for_each(|item| self.declare(item));
        self.spend(line);
        self.current.loops.push((next, end));
        self.block(body);
        self.current.loops.pop();
        self.leave_scope(outer);
        self.place(next, line);
        go_on(self, again);
        self.place(end, line);
    }
}
