//! Changes the numbers in a piece of code, so that it can follow other code in one program.

use crate::ir::{Expression, ExpressionKind, GlobalId, Line, LocalId, Statement, StatementKind};

#[derive(Clone, Copy)]
pub(super) struct Renumbering<'maps> {
    pub local: &'maps dyn Fn(LocalId) -> LocalId,
    pub global: &'maps dyn Fn(GlobalId) -> GlobalId,
    /// How many functions, lines and bytes come before the code's own.
    pub functions: usize,
    pub lines: Line,
    pub bytes: usize,
}

impl Renumbering<'_> {
    pub fn block(&self, block: &mut [Statement]) {
        for statement in block {
            statement.line += self.lines;
            match &mut statement.kind {
                StatementKind::Let(bindings) => {
                    for (local, value) in bindings {
                        *local = (self.local)(*local);
                        self.expression(value);
                    }
                }
                StatementKind::Evaluate(value) | StatementKind::Return(value) => self.expression(value),
                StatementKind::If { test, then, otherwise } => {
                    self.expression(test);
                    self.block(then);
                    self.block(otherwise);
                }
                StatementKind::ForOf { item, array, body } => {
                    *item = (self.local)(*item);
                    self.expression(array);
                    self.block(body);
                }
                StatementKind::ForRange { item, arguments, line, body } => {
                    (*item, *line) = ((self.local)(*item), *line + self.lines);
                    arguments.iter_mut().for_each(|argument| self.expression(argument));
                    self.block(body);
                }
                StatementKind::Loop { start, test, update, body } => {
                    self.block(start.as_deref_mut().map_or(&mut [], std::slice::from_mut));
                    test.iter_mut().chain(update).for_each(|part| self.expression(part));
                    self.block(body);
                }
                StatementKind::Break | StatementKind::Continue => {}
            }
        }
    }

    fn expression(&self, expression: &mut Expression) {
        use ExpressionKind::*;
        expression.line += self.lines;
        if !expression.span.is_empty() {
            expression.span = expression.span.start + self.bytes..expression.span.end + self.bytes;
        }
        match &mut expression.kind {
            Local(local) | Assign(local, _) | With { temporary: local, .. } => *local = (self.local)(*local),
            Global(global) | Define(global, _) => *global = (self.global)(*global),
            Call(callee, _) => callee.0 += self.functions,
            _ => {}
        }
        let operands: Vec<&mut Expression> = match &mut expression.kind {
            Literal(_) | Local(_) | Global(_) => vec![],
            Assign(_, operand) | Define(_, operand) | ToNumber(operand) | Not(operand) => vec![operand],
            With { value: a, body: b, .. }
            | Then(a, b)
            | Get { target: a, key: b }
            | Binary(_, a, b)
            | And(a, b)
            | Or(a, b) => vec![a, b],
            Set { target: a, key: b, value: c } | Conditional { test: a, then: b, otherwise: c } => {
                vec![a, b, c]
            }
            Array(operands) | Call(_, operands) | Builtin(_, operands) | Test(_, operands) => {
                operands.iter_mut().collect()
            }
            Object(fields) => fields.iter_mut().map(|(_, value)| value).collect(),
            Method { receiver, arguments, .. } => [&mut **receiver].into_iter().chain(arguments).collect(),
        };
        operands.into_iter().for_each(|operand| self.expression(operand));
    }
}
