//! Finds the functions to assemble, and gives their constants the first registers.

use std::collections::HashMap;

use super::Assembler;
use crate::ir::{Expression, ExpressionKind, FunctionId, GlobalId, Literal, walk_block};
use crate::machine::bytecode::{Constant, Purpose, Register};

pub(super) struct Pool<'ir> {
    registers: HashMap<Identity<'ir>, Register>,
    is_surveyed: Vec<bool>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity<'ir> {
    Missing,
    Null,
    Boolean(bool),
    Number(u64),
    String(&'ir str),
    Global(GlobalId),
}

impl Pool<'_> {
    pub fn new(functions: usize) -> Self {
        Pool { registers: HashMap::new(), is_surveyed: vec![false; functions] }
    }
}

impl<'ir> Assembler<'ir> {
    /// Adds the function to `order`, after all that it calls.
    pub(super) fn survey_function(&mut self, id: FunctionId, order: &mut Vec<FunctionId>) {
        if std::mem::replace(&mut self.pool.is_surveyed[id.0], true) {
            return;
        }
        if !self.is_refused(id) {
            walk_block(&self.functions[id.0].body, &mut |part| self.survey(part, order));
        }
        order.push(id);
    }

    pub(super) fn survey(&mut self, expression: &'ir Expression, order: &mut Vec<FunctionId>) {
        match &expression.kind {
            ExpressionKind::Literal(literal) => _ = self.literal(literal),
            ExpressionKind::Global(global) if self.purpose == Purpose::Match => _ = self.global(*global),
            ExpressionKind::Object(entries) => entries.iter().for_each(|(key, _)| _ = self.string(key)),
            ExpressionKind::Call(callee, _) => self.survey_function(*callee, order),
            _ => {}
        }
    }

    pub(super) fn literal(&mut self, literal: &'ir Literal) -> Register {
        let identity = match literal {
            Literal::Missing => Identity::Missing,
            Literal::Null => Identity::Null,
            Literal::Boolean(boolean) => Identity::Boolean(*boolean),
            Literal::Number(number) => Identity::Number(number.to_bits()),
            Literal::String(text) => Identity::String(text),
        };
        self.constant(identity, || Constant::Literal(literal.clone()))
    }

    pub(super) fn string(&mut self, text: &'ir str) -> Register {
        self.constant(Identity::String(text), || Constant::Literal(Literal::String(text.into())))
    }

    pub(super) fn global(&mut self, global: GlobalId) -> Register {
        self.constant(Identity::Global(global), || Constant::Global(global))
    }

    fn constant(&mut self, identity: Identity<'ir>, make: impl FnOnce() -> Constant) -> Register {
        *self.pool.registers.entry(identity).or_insert_with(|| {
            assert!(
                self.code.names.is_empty(),
                "the survey finds every constant before any code is assembled"
            );
            self.code.constants.push(make());
            self.code.registers += 1;
            Register(self.code.registers - 1)
        })
    }
}
