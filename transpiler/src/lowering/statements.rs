//! Lowers statements.

use super::{Diverges, Lowered, Lowerer};
use crate::lowered::{Kind, Operand};
use crate::typed::Statement;

impl<'game> Lowerer<'game> {
    pub(super) fn statements(&mut self, block: &'game [Statement]) -> Lowered<()> {
        block.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &'game Statement) -> Lowered<()> {
        match statement {
            Statement::Line(line) => self.line = *line,
            Statement::Spend(cost) => self.spend(*cost),
            Statement::Let(local, value) => self.bind(*local, value)?,
            Statement::Evaluate(expression) => self.discard(expression)?,
            Statement::If { test, then, otherwise } => {
                let test = self.test(test)?;
                self.branch(test, |it| it.statements(then), |it| it.statements(otherwise))?;
            }
            Statement::Loop(repeated) => self.repeat(repeated)?,
            Statement::Break => return self.jump(self.exits().leave.clone()),
            Statement::Continue => return self.jump(self.exits().next.clone()),
            Statement::Return(value) => {
                let value = self.expression(value)?;
                return self.give(value);
            }
        }
        Ok(())
    }

    pub(super) fn give(&mut self, value: Operand) -> Lowered<()> {
        let value = self.function.result.map(|repr| self.convert(value, repr));
        self.jump(Kind::Return(value))
    }

    pub(super) fn jump(&mut self, jump: Kind) -> Lowered<()> {
        self.push(jump);
        Err(Diverges)
    }
}
